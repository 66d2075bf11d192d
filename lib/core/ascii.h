/* Character classes that ignore the locale. */
#ifndef WASH_ASCII_H
#define WASH_ASCII_H

#include <stdbool.h>

/* HTML's white space: space, tab, line feed, form feed, carriage return. */
static inline bool ascii_is_space(char c)
{
	return (unsigned char)c <= ' ' && (0x100003600ULL >> c & 1);
}

static inline bool ascii_is_digit(char c)
{
	return (unsigned char)(c - '0') < 10;
}

static inline bool ascii_is_upper(char c)
{
	return (unsigned char)(c - 'A') < 26;
}

static inline bool ascii_is_letter(char c)
{
	return (unsigned char)((c | 0x20) - 'a') < 26;
}

static inline bool ascii_is_alnum(char c)
{
	return ascii_is_letter(c) || ascii_is_digit(c);
}

static inline char ascii_lower(char c)
{
	return ascii_is_upper(c) ? (char)(c | 0x20) : c;
}

/* Returns 0 to 15, or -1 for what is not a hexadecimal digit. */
static inline int ascii_hex_value(char c)
{
	if (ascii_is_digit(c))
		return c - '0';
	unsigned char letter = (unsigned char)((c | 0x20) - 'a');
	return letter < 6 ? letter + 10 : -1;
}

#endif
