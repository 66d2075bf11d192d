#include "page/embedded_html.h"

#include "web/html/entity.h"
#include "web/html/tag.h"

/* As in "my-card>" or "o:p>", but not in "dev/null". */
static bool is_whole_name(span text)
{
	size_t size = 0;
	while (size < text.size &&
	       (ascii_is_alnum(text.data[size]) || text.data[size] == '-' ||
		text.data[size] == ':'))
		size++;
	return size && span_starts(span_skip(text, size), ">");
}

bool embedded_html_is_markup(span text)
{
	if (span_starts(text, "<!"))
		return true;
	for (span rest = text; (rest = span_after(rest, "<")).size;) {
		bool is_end = span_starts(rest, "/"),
		     is_first = rest.size + 1 == text.size;
		span name = span_skip(rest, is_end);
		enum tag tag = tag_find(span_leading_alnum(name));
		/* A lone "<b and c>" may be prose, but an end tag is not. */
		if (tag == TAG_OTHER ? is_end && is_whole_name(name)
				     : is_end || is_first || tag == TAG_P ||
					       tag == TAG_BR)
			return true;
	}
	return false;
}

/* Prose may mention an escaped tag, so one alone is not enough. */
static bool is_escaped_markup(span text)
{
	return span_find_nocase(text, "&lt;/p&gt;") ||
	       (span_starts(text, "&lt;") && span_find(text, span_of("&lt;/")));
}

/* Publishers leave entities in plain text, so only "<" is escaped. */
static void add_paragraphs(struct buffer *out, span text)
{
	for (size_t i = 0; i < text.size; i++)
		if (text.data[i] == '<')
			buffer_add_string(out, "&lt;");
		else if (text.data[i] == '\n')
			buffer_add_string(out, "<p>");
		else
			buffer_add_byte(out, text.data[i]);
}

void embedded_html_add(struct buffer *out, span text)
{
	if (embedded_html_is_markup(text))
		buffer_add(out, text);
	else if (is_escaped_markup(text))
		entity_add_decoded(out, text, DECODE_TEXT);
	else
		add_paragraphs(out, text);
}
