#include "page/embedded_html.h"

#include "web/html/entity.h"
#include "web/html/tag.h"

static bool has_markup(span text)
{
	while ((text = span_after(text, "<")).size) {
		span name = span_skip(text, span_starts(text, "/"));
		/* A lone "<b and c>" may be prose, but an end tag is not. */
		enum tag tag = tag_find(span_leading_alnum(name));
		if (tag != TAG_OTHER &&
		    (name.size < text.size || tag == TAG_P || tag == TAG_BR))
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
	if (has_markup(text))
		buffer_add(out, text);
	else if (is_escaped_markup(text))
		entity_add_decoded(out, text, DECODE_TEXT);
	else
		add_paragraphs(out, text);
}
