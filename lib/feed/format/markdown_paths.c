#include "feed/format/markdown_paths.h"

#include "core/memory.h"
#include "core/utf8.h"
#include "text/words/character.h"

enum { LONGEST_NAME = 100, LONGEST_FOLDER = 500 };

void markdown_path_add_name(struct buffer *out, span text)
{
	size_t start = out->size;
	for (const char *at = text.data, *end = span_end(text);
	     at != end && out->size - start < LONGEST_NAME;) {
		uint32_t c = utf8_next(&at, end);
		bool is_inner = out->size > start && at != end;
		bool is_safe = character_class(c) <= CHARACTER_MARK ||
			       (is_inner && (c == '-' || c == '.'));
		utf8_add(out, is_safe ? c : '_');
	}
	span name = span_skip(buffer_span(out), start);
	/* Or a folder could take the place of a file. */
	if (!name.size || span_ends_nocase(name, ".md"))
		buffer_add_byte(out, '_');
}

static span without_ending(span name)
{
	static const char *const endings[] = {
		".html", ".htm", ".xhtml", ".shtml", ".mhtml", ".mht",
		".php",  ".asp", ".aspx",  ".jsp",   ".md"};
	for (size_t i = 0; i < COUNT_OF(endings); i++)
		if (name.size > strlen(endings[i]) &&
		    span_ends_nocase(name, endings[i]))
			return span_head(name, name.size - strlen(endings[i]));
	return name;
}

void markdown_path_add(struct buffer *out, const struct url *url)
{
	struct buffer name = {0};
	size_t start = out->size;
	if (!span_is(url->host, SAVED_PAGES_HOST)) {
		markdown_path_add_name(
			out, span_between(url->host.data, url->path.data));
		buffer_add_byte(out, '/');
	}
	for (span rest = url->path; rest.data;) {
		name.size = 0;
		url_add_decoded(&name, span_cut(&rest, '/'));
		if (!rest.data) {
			markdown_path_add_name(
				out,
				name.size ? without_ending(buffer_span(&name))
					  : span_of("index"));
		} else if (name.size && out->size - start < LONGEST_FOLDER) {
			markdown_path_add_name(out, buffer_span(&name));
			buffer_add_byte(out, '/');
		}
	}
	if (url->query.size) {
		buffer_add_byte(out, '_');
		name.size = 0;
		url_add_decoded(&name, url->query);
		markdown_path_add_name(out, buffer_span(&name));
	}
	buffer_free(&name);
}

void markdown_path_add_relative(struct buffer *out, span from, span to)
{
	size_t shared = 0;
	for (size_t i = 0;
	     i < MINIMUM(from.size, to.size) && from.data[i] == to.data[i]; i++)
		if (from.data[i] == '/')
			shared = i + 1;
	for (size_t i = shared; i < from.size; i++)
		if (from.data[i] == '/')
			buffer_add_string(out, "../");
	buffer_add(out, span_skip(to, shared));
}
