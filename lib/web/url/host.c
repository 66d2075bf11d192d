#include "web/url/host.h"

#include <arpa/inet.h>

#include "core/libraries/icu.h"
#include "web/url/url.h"

/* DNS allows 253 bytes. Punycode takes quadratic time on far longer names. */
#define INTERNATIONAL_NAME_LIMIT 2048

/* Reads a decimal, 0x hexadecimal or 0 octal number. Saturates past 32 bits. */
static bool read_number(span text, uint64_t *number)
{
	if (!text.size)
		return false;
	int radix = text.data[0] == '0' ? 8 : 10;
	if (span_starts(text, "0x")) {
		radix = 16;
		text = span_skip(text, 2);
	}
	*number = 0;
	for (size_t i = 0; i < text.size; i++) {
		int digit = ascii_hex_value(text.data[i]);
		if (digit < 0 || digit >= radix)
			return false;
		if (*number <= UINT32_MAX)
			*number = *number * radix + digit;
	}
	return true;
}

bool host_ends_in_number(span host)
{
	host = host_without_final_dot(host);
	size_t start = host.size;
	bool all_digits = true;
	for (; start && host.data[start - 1] != '.'; start--)
		all_digits &= ascii_is_digit(host.data[start - 1]);
	uint64_t number;
	return start < host.size && ascii_is_digit(host.data[start]) &&
	       (all_digits || read_number(span_skip(host, start), &number));
}

/* The last of up to four numbers fills all the bytes that are left. */
static bool read_ipv4(span host, uint32_t *address)
{
	span rest = host_without_final_dot(host);
	*address = 0;
	for (int bits_left = 32; rest.data; bits_left -= 8) {
		uint64_t number;
		if (!bits_left || !read_number(span_cut(&rest, '.'), &number) ||
		    number >> (rest.data ? 8 : bits_left))
			return false;
		*address |= rest.data ? number << (bits_left - 8) : number;
	}
	return true;
}

/* inet_ntop would write some addresses with dots, which the standard bars. */
static bool add_ipv6(struct buffer *out, span host)
{
	char text[INET6_ADDRSTRLEN] = "";
	uint16_t groups[8];
	if (!span_ends(host, "]") || host.size - 2 >= sizeof text ||
	    span_find_byte(host, '\0'))
		return false;
	memcpy(text, host.data + 1, host.size - 2);
	if (inet_pton(AF_INET6, text, groups) != 1)
		return false;

	int gap = -1, gap_size = 1;
	for (int i = 0, zeros = 0; i < 8; i++) {
		zeros = groups[i] ? 0 : zeros + 1;
		if (zeros > gap_size) {
			gap_size = zeros;
			gap = i + 1 - zeros;
		}
	}
	buffer_add_byte(out, '[');
	for (int i = 0; i < 8; i++) {
		if (i == gap) {
			buffer_add_string(out, i ? ":" : "::");
			i += gap_size - 1;
		} else {
			buffer_printf(out, "%x%s", ntohs(groups[i]),
				      i < 7 ? ":" : "");
		}
	}
	buffer_add_byte(out, ']');
	return true;
}

static bool add_punycode(struct buffer *out, span name)
{
	/* The URL standard checks neither hyphens nor lengths. */
	const uint32_t tolerated =
		UIDNA_ERROR_EMPTY_LABEL | UIDNA_ERROR_LABEL_TOO_LONG |
		UIDNA_ERROR_DOMAIN_NAME_TOO_LONG | UIDNA_ERROR_LEADING_HYPHEN |
		UIDNA_ERROR_TRAILING_HYPHEN | UIDNA_ERROR_HYPHEN_3_4;
	if (name.size > INTERNATIONAL_NAME_LIMIT)
		return false;
	UErrorCode status = U_ZERO_ERROR;
	UIDNAInfo info = UIDNA_INFO_INITIALIZER;
	UIDNA *converter =
		icu()->uidna_openUTS46(UIDNA_CHECK_BIDI | UIDNA_CHECK_CONTEXTJ |
					       UIDNA_NONTRANSITIONAL_TO_ASCII,
				       &status);
	int32_t size = icu()->uidna_nameToASCII_UTF8(
		converter, name.data, (int32_t)name.size,
		buffer_reserve(out, INTERNATIONAL_NAME_LIMIT),
		INTERNATIONAL_NAME_LIMIT, &info, &status);
	icu()->uidna_close(converter);
	if (U_FAILURE(status) || info.errors & ~tolerated)
		return false;
	out->size += size;
	return true;
}

/* A name with escapes or unusual characters. */
static bool add_unusual_name(struct buffer *out, span host)
{
	struct buffer name = {0};
	url_add_decoded(&name, host);
	bool is_ascii = true, good = true;
	for (size_t i = 0; i < name.size; i++)
		is_ascii &= (unsigned char)name.data[i] < 0x80;

	size_t start = out->size;
	if (is_ascii)
		buffer_add_lower(out, buffer_span(&name));
	else
		good = add_punycode(out, buffer_span(&name));
	buffer_free(&name);
	for (size_t i = start; good && i < out->size; i++)
		good = out->data[i] > ' ' &&
		       !strchr("#%/:<>?@[\\]^|\x7F", out->data[i]);
	return good;
}

static bool add_name(struct buffer *out, span host)
{
	char *to = buffer_reserve(out, host.size);
	for (size_t i = 0; i < host.size; i++) {
		char c = host.data[i];
		if (ascii_is_letter(c))
			c |= 0x20;
		else if (c != '.' && c != '-' && !ascii_is_digit(c))
			return add_unusual_name(out, host);
		to[i] = c;
	}
	out->size += host.size;
	return true;
}

bool host_add(struct buffer *out, span host)
{
	if (span_starts(host, "["))
		return add_ipv6(out, host);
	size_t start = out->size;
	if (!add_name(out, host) || out->size == start)
		return false;
	span name = span_skip(buffer_span(out), start);
	if (!host_ends_in_number(name))
		return true;

	uint32_t address;
	if (!read_ipv4(name, &address))
		return false;
	out->size = start;
	for (int shift = 24; shift >= 0; shift -= 8) {
		buffer_add_integer(out, address >> shift & 0xFF);
		if (shift)
			buffer_add_byte(out, '.');
	}
	return true;
}
