#include "web/select/css_scan.h"

#include <utf8proc.h>

#include "core/memory.h"
#include "core/utf8.h"

void scan_fail_at(struct scanner *scanner, const char *place, const char *cause)
{
	if (!scanner->cause) {
		scanner->cause = cause;
		scanner->fault = place;
	}
	scanner->at = scanner->end;
}

bool scan_space(struct scanner *scanner)
{
	bool found = false;
	for (;;) {
		const char *start = scanner->at;
		if (ascii_is_space(scan_peek(scanner, 0))) {
			scanner->at++;
			found = true;
		} else if (scan_take(scanner, "/*")) {
			while (scanner->at < scanner->end &&
			       !(*scanner->at == '*' &&
				 scan_peek(scanner, 1) == '/'))
				scanner->at++;
			if (!scan_take(scanner, "*/"))
				scan_fail_at(scanner, start,
					     "this comment is not closed");
		} else {
			return found;
		}
	}
}

static bool is_line_end(char c)
{
	return c == '\n' || c == '\r' || c == '\f';
}

static bool starts_name(char c)
{
	return ascii_is_letter(c) || c == '_' || (unsigned char)c >= 0x80;
}

static bool continues_name(char c)
{
	return starts_name(c) || ascii_is_digit(c) || c == '-';
}

static bool is_escape(const struct scanner *scanner, size_t ahead)
{
	char next = scan_peek(scanner, ahead + 1);
	return scan_peek(scanner, ahead) == '\\' && next && !is_line_end(next);
}

static void skip_one_space(struct scanner *scanner)
{
	if (!scan_take(scanner, "\r\n") &&
	    ascii_is_space(scan_peek(scanner, 0)))
		scanner->at++;
}

/* Moves one byte, or one escape, to the word. */
static void take_character(struct scanner *scanner)
{
	bool escaped = is_escape(scanner, 0);
	scanner->at += escaped;
	if (!escaped || ascii_hex_value(*scanner->at) < 0) {
		buffer_add_byte(&scanner->word, *scanner->at++);
		return;
	}
	uint32_t code = 0;
	for (int i = 0; i < 6 && ascii_hex_value(scan_peek(scanner, 0)) >= 0;
	     i++)
		code = code * 16 + (uint32_t)ascii_hex_value(*scanner->at++);
	skip_one_space(scanner);
	bool valid = code && utf8proc_codepoint_valid((int32_t)code);
	utf8_add(&scanner->word, valid ? code : REPLACEMENT_CHARACTER);
}

static span finish_word(struct scanner *scanner)
{
	return arena_take(scanner->arena, &scanner->word);
}

span scan_identifier(struct scanner *scanner)
{
	size_t dash = scan_peek(scanner, 0) == '-';
	char first = scan_peek(scanner, dash);
	if (!starts_name(first) && first != '-' && !is_escape(scanner, dash))
		return NO_SPAN;
	while (continues_name(scan_peek(scanner, 0)) || is_escape(scanner, 0))
		take_character(scanner);
	return finish_word(scanner);
}

span scan_string(struct scanner *scanner)
{
	if (!scan_is_at(scanner, "'\""))
		return NO_SPAN;
	const char *quote = scanner->at++;
	for (char c; (c = scan_peek(scanner, 0)) != *quote;) {
		if (!c || is_line_end(c)) {
			scan_fail_at(scanner, quote,
				     "this quote is not closed");
			return finish_word(scanner);
		}
		if (c == '\\' && !is_escape(scanner, 0)) {
			scanner->at++;
			skip_one_space(scanner);
		} else {
			take_character(scanner);
		}
	}
	scanner->at++;
	return finish_word(scanner);
}

span scan_bare_text(struct scanner *scanner)
{
	size_t depth = 0;
	for (char c; (c = scan_peek(scanner, 0)) && (depth || c != ')');) {
		depth += (size_t)((c == '(') - (c == ')'));
		take_character(scanner);
	}
	while (scanner->word.size &&
	       ascii_is_space(scanner->word.data[scanner->word.size - 1]))
		scanner->word.size--;
	return finish_word(scanner);
}

static int64_t scan_sign(struct scanner *scanner)
{
	if (!scan_is_at(scanner, "+-"))
		return 1;
	return *scanner->at++ == '-' ? -1 : 1;
}

/* No page has more elements than the greatest number that this returns. */
static int64_t scan_digits(struct scanner *scanner)
{
	if (!ascii_is_digit(scan_peek(scanner, 0)))
		scan_fail(scanner, "expected a number");
	int64_t number = 0;
	while (ascii_is_digit(scan_peek(scanner, 0))) {
		number = number * 10 + (*scanner->at++ - '0');
		number = MINIMUM(number, INT32_MAX);
	}
	return number;
}

int64_t scan_integer(struct scanner *scanner)
{
	int64_t sign = scan_sign(scanner);
	return sign * scan_digits(scanner);
}

void scan_an_plus_b(struct scanner *scanner, int64_t *a, int64_t *b)
{
	*a = 2;
	*b = scan_take(scanner, "odd");
	if (*b || scan_take(scanner, "even"))
		return;
	*a = scan_sign(scanner);
	if (!scan_is_at(scanner, "nN"))
		*a *= scan_digits(scanner);
	if (!scan_take(scanner, "n")) {
		*b = *a;
		*a = 0;
		return;
	}
	scan_space(scanner);
	if (scan_is_at(scanner, "+-")) {
		*b = scan_sign(scanner);
		scan_space(scanner);
		*b *= scan_digits(scanner);
	}
}

void css_add_identifier(struct buffer *out, span name)
{
	size_t dash = span_starts(name, "-");
	for (size_t i = 0; i < name.size; i++) {
		char c = name.data[i];
		if (starts_name(c) || (c == '-' && name.size > 1) ||
		    (ascii_is_digit(c) && i > dash))
			buffer_add_byte(out, c);
		else if (c <= ' ' || c == '\'' || c == 0x7F ||
			 ascii_is_digit(c))
			buffer_printf(out, "\\%x ", (unsigned)c);
		else
			buffer_printf(out, "\\%c", c);
	}
}

/* Adds the text on one line, and returns its width on a terminal. */
static size_t add_flattened(struct buffer *out, span text)
{
	size_t width = 0;
	for (const char *at = text.data; at < span_end(text);) {
		uint32_t character = utf8_next(&at, span_end(text));
		character = MAXIMUM(character, ' ');
		utf8_add(out, character);
		width += (size_t)utf8proc_charwidth((int32_t)character);
	}
	return width;
}

void syntax_add_fault(struct buffer *out, span source, size_t offset,
		      const char *cause)
{
	enum { SHOWN_BEFORE = 100, SHOWN_AFTER = 60 };
	span before = span_head(source, offset);
	buffer_printf(out, "%s, at character %zu\n  ", cause,
		      utf8_count(before) + 1);
	if (offset > SHOWN_BEFORE)
		before = span_skip(
			before, utf8_head(before, offset - SHOWN_BEFORE).size);
	size_t width = add_flattened(out, before);
	add_flattened(out, utf8_head(span_skip(source, offset), SHOWN_AFTER));
	buffer_add_string(out, "\n  ");
	buffer_add_repeated(out, ' ', width);
	buffer_add_byte(out, '^');
}
