#include "core/span.h"

#include "core/memory.h"
#include "core/simd.h"

const char *span_find(span text, span wanted)
{
	if (!wanted.size || !text.size)
		return wanted.size ? NULL : text.data;
	return memmem(text.data, text.size, wanted.data, wanted.size);
}

span span_after(span text, const char *wanted)
{
	const char *at = span_find(text, span_of(wanted));
	return at ? span_between(at + strlen(wanted), span_end(text)) : NO_SPAN;
}

const char *span_find_nocase(span text, const char *wanted)
{
	span needle = span_of(wanted);
	if (!needle.size)
		return text.data;
	char first = ascii_lower(wanted[0]);
	for (size_t i = 0; i + needle.size <= text.size; i++)
		if (ascii_lower(text.data[i]) == first &&
		    span_equal_nocase((span){text.data + i, needle.size},
				      needle))
			return text.data + i;
	return NULL;
}

span span_after_last(span text, char separator)
{
	const char *at =
		text.size ? memrchr(text.data, separator, text.size) : NULL;
	return at ? span_between(at + 1, span_end(text)) : text;
}

char *span_duplicate(span text)
{
	if (!text.data)
		return NULL;
	char *string = memcpy(xmalloc(text.size + 1), text.data, text.size);
	string[text.size] = '\0';
	return string;
}

int span_compare(span a, span b)
{
	size_t common = MINIMUM(a.size, b.size);
	int order = common ? memcmp(a.data, b.data, common) : 0;
	return order ? order : COMPARE(a.size, b.size);
}

span span_trim(span text)
{
	text = span_trim_start(text);
	while (text.size && ascii_is_space(text.data[text.size - 1]))
		text.size--;
	return text;
}

span span_cut(span *rest, char separator)
{
	span whole = *rest;
	const char *found = span_find_byte(whole, separator);
	*rest = found ? span_between(found + 1, span_end(whole)) : NO_SPAN;
	return found ? span_between(whole.data, found) : whole;
}

span span_next_word(span *rest)
{
	size_t start = 0;
	while (start < rest->size && ascii_is_space(rest->data[start]))
		start++;
	size_t end = start;
	while (end < rest->size && !ascii_is_space(rest->data[end]))
		end++;
	span word = span_skip(span_head(*rest, end), start);
	*rest = span_skip(*rest, end);
	return word;
}

bool span_has_digit(span text)
{
	size_t i = 0;
	for (; i + sizeof(bytes16) <= text.size; i += sizeof(bytes16))
		if (simd_mask((bytes16)(simd_load(text.data + i) - '0') < 10))
			return true;
	for (; i < text.size; i++)
		if (ascii_is_digit(text.data[i]))
			return true;
	return false;
}

bool span_has_word(span list, span word)
{
	if (!word.size || word.size > list.size)
		return false;
	/* Most places differ in their first byte, whatever its case. */
	char first = (char)(*word.data | 0x20);
	for (size_t i = 0; i <= list.size - word.size; i++) {
		if ((list.data[i] | 0x20) != first ||
		    (i && !ascii_is_space(list.data[i - 1])) ||
		    ascii_is_space(list.data[i]))
			continue;
		span rest = span_skip(list, i);
		if (span_equal_nocase(span_next_word(&rest), word))
			return true;
	}
	return false;
}

bool span_read_number(span text, int base, uint64_t *number)
{
	*number = 0;
	for (size_t i = 0; i < text.size; i++) {
		int digit = ascii_hex_value(text.data[i]);
		if (digit < 0 || digit >= base || *number >> 56)
			return false;
		*number = *number * (unsigned)base + (unsigned)digit;
	}
	return text.size;
}
