#include "fetch/source/http_head.h"

#include "fetch/source/media.h"

span http_head_find(span bytes)
{
	span rest = span_head(bytes, HTTP_HEAD_SIZE_LIMIT);
	for (;;) {
		span line = span_cut(&rest, '\n');
		if (!rest.data)
			return NO_SPAN;
		if (!line.size || span_is(line, "\r"))
			return span_between(bytes.data, rest.data);
	}
}

span http_head_unfold(span head, struct buffer *storage)
{
	if (!span_find(head, span_of("\n ")) &&
	    !span_find(head, span_of("\n\t")))
		return head;
	storage->size = 0;
	while (head.data) {
		bool goes_on =
			span_starts(head, " ") || span_starts(head, "\t");
		if (storage->size)
			buffer_add_byte(storage, goes_on ? ' ' : '\n');
		buffer_add(storage, span_trim(span_cut(&head, '\n')));
	}
	return buffer_span(storage);
}

span http_head_next(span *rest, const char *name)
{
	size_t size = strlen(name);
	while (rest->data) {
		span line = span_cut(rest, '\n');
		if (line.size > size && line.data[size] == ':' &&
		    span_starts_nocase(line, name))
			return span_trim(span_skip(line, size + 1));
	}
	return NO_SPAN;
}

/* As span_cut, but passes over what is in quotes or angle brackets. */
static span cut_item(span *rest, char separator)
{
	span whole = *rest;
	char closer = 0;
	for (size_t i = 0; i < whole.size; i++) {
		char byte = whole.data[i];
		if (closer == '"' && byte == '\\') {
			i++;
		} else if (closer) {
			closer = byte == closer ? '\0' : closer;
		} else if (byte == '"' || byte == '<') {
			closer = byte == '"' ? '"' : '>';
		} else if (byte == separator) {
			*rest = span_skip(whole, i + 1);
			return span_trim(span_head(whole, i));
		}
	}
	*rest = NO_SPAN;
	return span_trim(whole);
}

/* A repeat of the type does not take its character set away. */
static bool replaces_type(span item, span earlier)
{
	span type = media_type(item);
	if (!span_find_byte(type, '/') || span_is(type, "*/*"))
		return !earlier.data;
	return !span_equal_nocase(type, media_type(earlier)) ||
	       span_find_nocase(item, "charset");
}

span http_head_content_type(span head)
{
	span chosen = NO_SPAN;
	for (span list; (list = http_head_next(&head, "Content-Type")).data;) {
		while (list.data) {
			const char *start = list.data;
			span item = cut_item(&list, ',');
			/* Some servers write "text/html, charset=utf-8". */
			if (span_starts_nocase(item, "charset=") &&
			    chosen.data && span_end(chosen) + 1 == start)
				chosen = span_between(chosen.data,
						      span_end(item));
			else if (replaces_type(item, chosen))
				chosen = item;
		}
	}
	return chosen;
}

span http_head_parameter(span parameters, const char *name)
{
	while (parameters.data) {
		span value = cut_item(&parameters, ';');
		if (!span_is_nocase(span_trim(span_cut(&value, '=')), name))
			continue;
		value = span_trim(value);
		value = span_skip(value, span_starts(value, "\""));
		return span_cut(&value, '"');
	}
	return NO_SPAN;
}

span http_head_next_link(span head)
{
	for (span list; (list = http_head_next(&head, "Link")).data;) {
		while (list.data) {
			span link = cut_item(&list, ',');
			span target = span_cut(&link, '>');
			if (span_starts(target, "<") &&
			    span_has_word(http_head_parameter(link, "rel"),
					  span_of("next")))
				return span_skip(target, 1);
		}
	}
	return NO_SPAN;
}

bool http_head_has_whole_range(span head)
{
	span range = http_head_first(head, "Content-Range");
	uint64_t last, size;
	return span_is_nocase(span_cut(&range, '-'), "bytes 0") &&
	       span_read_number(span_cut(&range, '/'), 10, &last) &&
	       span_read_number(range, 10, &size) && last + 1 == size;
}
