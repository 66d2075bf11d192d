#include "extract/outline/markdown_scan.h"

#include "core/memory.h"

span markdown_take_until(span *rest, char mark)
{
	span text = *rest;
	size_t at = 0, fence = 0; /* the backticks that opened the code */
	while (at < text.size && (fence || text.data[at] != mark)) {
		size_t run = 0;
		while (at + run < text.size && text.data[at + run] == '`')
			run++;
		if (run)
			fence = !fence ? run : fence == run ? 0 : fence;
		at += run ? run : !fence && text.data[at] == '\\' ? 2 : 1;
	}
	*rest = span_skip(text, at);
	return span_head(text, at);
}

/* The number of a note's mark, such as "[^1]", at the start; or 0. */
static uint64_t note_at(span text, size_t *size)
{
	enum { LONGEST_MARK = 12 };
	span rest = span_skip(span_head(text, LONGEST_MARK), strlen("[^"));
	span digits = span_cut(&rest, ']');
	uint64_t number;
	*size = digits.size + strlen("[^]");
	return span_starts(text, "[^") && rest.data &&
			       span_read_number(digits, 10, &number)
		       ? number
		       : 0;
}

void markdown_add_renumbered(struct buffer *out, span text,
			     uint64_t *note_count)
{
	uint64_t offset = *note_count, note;
	while (buffer_add(out, markdown_take_until(&text, '[')), text.size) {
		size_t size;
		if ((note = note_at(text, &size))) {
			buffer_printf(out, "[^%llu]",
				      (unsigned long long)note + offset);
			*note_count = MAXIMUM(*note_count, note + offset);
		} else {
			buffer_add_byte(out, '[');
			size = 1;
		}
		text = span_skip(text, size);
	}
}
