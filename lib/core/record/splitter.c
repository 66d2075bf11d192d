#include "core/record/splitter.h"

#include "core/utf8.h"

struct split {
	struct splitter *splitter;
	span bytes;
	bool at_end;
	struct batch *batch;
};

enum splitter_answer splitter_sees_array(span text)
{
	enum { MOST_SPACE = 256 };
	if (!span_starts(text, "["))
		return ANSWER_NO;
	span rest = span_trim(span_head(span_skip(text, 1), MOST_SPACE));
	if (!rest.size)
		return text.size > MOST_SPACE ? ANSWER_NO : ANSWER_NOT_YET;
	return *rest.data == '{' || *rest.data == ']' ? ANSWER_YES : ANSWER_NO;
}

static void end_item(struct split *split)
{
	struct splitter *s = split->splitter;
	span text = span_trim(
		span_skip(span_head(split->bytes, s->scanned), s->start));
	if (text.size)
		vector_push(&split->batch->items,
			    (struct batch_item){
				    (size_t)(text.data - split->bytes.data),
				    text.size, s->first_line});
	s->start = s->scanned;
	s->state = SPLIT_BETWEEN;
}

/* Each step returns false when it needs more bytes. */

static bool step_between(struct split *split)
{
	struct splitter *s = split->splitter;
	span rest = span_skip(split->bytes, s->scanned);
	char next = *rest.data;
	enum splitter_answer array = s->kind == ITEM_RECORD && !s->in_array
					     ? splitter_sees_array(rest)
					     : ANSWER_NO;
	if (array == ANSWER_NOT_YET && !split->at_end)
		return false;
	if (array == ANSWER_YES || (s->in_array && next == ']')) {
		s->in_array = !s->in_array;
	} else if (span_starts(rest, UTF8_BOM)) {
		s->scanned += strlen(UTF8_BOM) - 1;
	} else if (!ascii_is_space(next) && !(s->in_array && next == ',')) {
		s->state = s->in_array ? SPLIT_BRACKETS : SPLIT_LINE;
		s->first_line = s->lines + 1;
		s->depth = 0;
		s->in_string = s->escaping = false;
		return true;
	}
	s->lines += next == '\n';
	s->start = ++s->scanned;
	return true;
}

static bool step_line(struct split *split)
{
	struct splitter *s = split->splitter;
	span rest = span_skip(split->bytes, s->scanned);
	const char *end = span_find_byte(rest, '\n');
	if (s->kind != ITEM_RECORD) {
		const char *old_mac_end = span_find_byte(
			end ? span_between(rest.data, end) : rest, '\r');
		end = old_mac_end ? old_mac_end : end;
	}
	s->scanned += end ? (size_t)(end - rest.data) : rest.size;
	if (!end)
		return false;
	span line = span_trim(span_between(split->bytes.data + s->start, end));
	if (s->kind == ITEM_RECORD && span_starts(line, "{") &&
	    !span_ends(line, "}")) {
		s->scanned = s->start;
		s->state = SPLIT_BRACKETS;
	} else {
		end_item(split);
	}
	return true;
}

/* Takes one byte of a record, and returns whether the record ends with it. */
static bool ends_record(struct splitter *s, char byte)
{
	if (s->in_string) {
		s->in_string = s->escaping || byte != '"';
		s->escaping = !s->escaping && byte == '\\';
		/* A line torn in a string must not swallow the next. */
		return byte == '\n';
	}
	s->in_string = byte == '"';
	s->depth += byte == '{' || byte == '[';
	return (byte == '}' || byte == ']') && s->depth && !--s->depth;
}

static bool step_brackets(struct split *split)
{
	struct splitter *s = split->splitter;
	const char *bytes = split->bytes.data;
	while (s->scanned < split->bytes.size) {
		char byte = bytes[s->scanned];
		/* A brace in the first column begins the next record. */
		bool torn = byte == '{' && s->depth && !s->in_array &&
			    s->scanned && bytes[s->scanned - 1] == '\n';
		bool bare_value_ends = s->in_array && !s->depth &&
				       !s->in_string &&
				       (byte == ',' || byte == ']');
		if (!torn && !bare_value_ends) {
			s->scanned++;
			s->lines += byte == '\n';
			if (!ends_record(s, byte))
				continue;
		}
		end_item(split);
		return true;
	}
	return false;
}

static bool step_any_line(struct split *split)
{
	struct splitter *s = split->splitter;
	const char *bytes = split->bytes.data;
	const char *end =
		span_find_byte(span_skip(split->bytes, s->scanned), '\n');
	s->scanned = end ? (size_t)(end + 1 - bytes) : split->bytes.size;
	s->first_line = s->lines + 1;
	if (!end)
		return false;
	span text =
		span_trim(utf8_skip_bom(span_between(bytes + s->start, end)));
	vector_push(&split->batch->items,
		    (struct batch_item){(size_t)(text.data - bytes), text.size,
					++s->lines});
	s->start = s->scanned;
	return true;
}

void splitter_run(struct splitter *splitter, span bytes, bool at_end,
		  struct batch *batch)
{
	struct split split = {splitter, bytes, at_end, batch};
	for (bool going = true; going && splitter->scanned < bytes.size;)
		going = splitter->by_line ? step_any_line(&split)
			: splitter->state == SPLIT_BETWEEN
				? step_between(&split)
			: splitter->state == SPLIT_LINE ? step_line(&split)
							: step_brackets(&split);
	if (at_end)
		end_item(&split);
}

void splitter_forget(struct splitter *splitter, size_t size)
{
	splitter->start -= MINIMUM(size, splitter->start);
	splitter->scanned -= size;
}
