#include "page/heading_ids.h"

/* Empty anchors and a <header> may come before a section's heading. */
#define HEADING_REACH 8
#define HEADING_NODE_LIMIT 32

/* The element itself, or the heading that it opens with; or 0. */
static node_id heading_of(const struct document *document, node_id element)
{
	node_id end =
		MINIMUM(html_end(document, element), element + HEADING_REACH);

	for (node_id id = element; id < end; id++) {
		const struct node *node = html_node(document, id);

		if (tag_has(node->tag, TRAIT_HEADING))
			return id;
		if (node->tag == TAG_TEXT && !(node->flags & NODE_BLANK))
			break;
	}
	return 0;
}

static span from_letter(span text)
{
	while (text.size && !ascii_is_letter(*text.data))
		text = span_skip(text, 1);
	return text;
}

/* Takes the text's letters off the start of `id`. Absent if they differ. */
static span without_letters(span id, span text)
{
	while ((text = from_letter(text)).size) {
		const char *end = memchr(text.data, ';', MINIMUM(text.size, 8));

		if (end && text.data[-1] == '&') {
			text = span_skip(text, (size_t)(end - text.data));
			continue;
		}
		if (!id.size || (*id.data | 32) != (*text.data | 32))
			return NO_SPAN;
		id = from_letter(span_skip(id, 1));
		text = span_skip(text, 1);
	}
	return id;
}

/* Numbers and punctuation are left out of ids in many ways, so they pass. */
static bool spells(const struct document *document, node_id heading, span id)
{
	node_id end = MINIMUM(html_end(document, heading),
			      heading + HEADING_NODE_LIMIT);

	id = from_letter(id);
	for (node_id at = heading; id.size && at < end; at++)
		if (html_tag(document, at) == TAG_TEXT)
			id = without_letters(id, html_raw_text(document, at));
	return id.data && !id.size;
}

static bool is_one_word(span id)
{
	for (size_t i = 0; i < id.size; i++)
		if (!ascii_is_letter(id.data[i]))
			return false;
	return true;
}

bool id_is_from_heading(const struct document *document, node_id element,
			span id)
{
	enum tag tag = html_tag(document, element);
	node_id heading;

	if (tag == TAG_DT)
		return true;
	heading = heading_of(document, element);
	if (!heading || !spells(document, heading, id))
		return false;
	/* A template's <div id=comments> is headed "Comments" too. */
	return tag != TAG_DIV || !is_one_word(id) ||
	       span_find(html_raw_attribute(document, element, "class"),
			 span_of("section"));
}

bool heading_is_anchored(const struct document *document, node_id heading)
{
	node_id end =
		MINIMUM(html_end(document, heading), heading + HEADING_REACH);

	for (node_id at = heading; at < end; at++) {
		span id = html_raw_attribute(document, at, "id");

		if (from_letter(id).size && spells(document, heading, id))
			return true;
	}
	return false;
}
