#include "core/base64.h"

void base64_encode(struct buffer *out, span bytes)
{
	static const char alphabet[] = "ABCDEFGHIJKLMNOPQRSTUVWXYZ"
				       "abcdefghijklmnopqrstuvwxyz0123456789+/";
	size_t size = (bytes.size + 2) / 3 * 4;
	char *to = buffer_reserve(out, size);
	const unsigned char *from = (const unsigned char *)bytes.data;
	for (size_t i = 0; i < bytes.size; i += 3) {
		size_t left = bytes.size - i;
		uint32_t bits = (uint32_t)from[i] << 16 |
				(left > 1 ? (uint32_t)from[i + 1] << 8 : 0) |
				(left > 2 ? from[i + 2] : 0);
		*to++ = alphabet[bits >> 18];
		*to++ = alphabet[bits >> 12 & 63];
		*to++ = left > 1 ? alphabet[bits >> 6 & 63] : '=';
		*to++ = left > 2 ? alphabet[bits & 63] : '=';
	}
	out->size += size;
}

static int value_of(char digit)
{
	if (ascii_is_letter(digit))
		return ascii_is_upper(digit) ? digit - 'A' : digit - 'a' + 26;
	if (ascii_is_digit(digit))
		return digit - '0' + 52;
	return digit == '+' ? 62 : digit == '/' ? 63 : -1;
}

void base64_decode(struct buffer *out, span text)
{
	char *to = buffer_reserve(out, text.size);
	uint32_t bits = 0;
	int count = 0;
	for (size_t i = 0; i < text.size; i++) {
		int value = value_of(text.data[i]);
		if (text.data[i] == '=')
			count = 0;
		if (value < 0)
			continue;
		bits = bits << 6 | (uint32_t)value;
		if ((count += 6) >= 8)
			*to++ = (char)(bits >> (count -= 8));
	}
	out->size = (size_t)(to - out->data);
}
