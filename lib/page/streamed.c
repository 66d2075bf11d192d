#include "page/streamed.h"

#include "core/table.h"

struct placing {
	struct document *document;
	struct table segments; /* by number; 0 once it has been placed */
	struct table waiting;  /* the numbers that have a placeholder */
	VECTOR(struct node) copy;
};

/* The number in an id such as "B:1a", if it has one of these letters. */
static span number_in(const struct document *document, node_id id,
		      const char *letters)
{
	span rest = html_raw_attribute(document, id, "id");
	span prefix = span_cut(&rest, ':');
	return prefix.size && rest.size &&
			       strchr(letters, prefix.data[prefix.size - 1])
		       ? rest
		       : NO_SPAN;
}

bool streamed_is_placeholder(const struct document *document, node_id template)
{
	return html_tag(document, template) == TAG_TEMPLATE &&
	       number_in(document, template, "BP").size;
}

/* What shows meanwhile lasts up to a comment, which the tree has left out. */
static node_id skip_fallback(const struct document *document,
			     node_id placeholder)
{
	node_id next = html_end(document, placeholder),
		end = html_end(document, html_parent(document, placeholder));
	if (!number_in(document, placeholder, "B").size || next == end)
		return next;
	span source = buffer_span(&document->source);
	span rest = span_head(
		span_skip(source, html_node(document, placeholder)->offset),
		64 << 10);
	const char *comment = span_find(rest, span_of("<!--/$-->"));
	while (comment && next < end &&
	       source.data + html_node(document, next)->offset < comment)
		next = html_end(document, next);
	return next;
}

static void copy_children(struct placing *placing, node_id from, node_id parent,
			  node_id *previous, int depth)
{
	struct document *document = placing->document;
	for (node_id id = from + 1; id < html_end(document, from);) {
		struct table_entry *segment =
			streamed_is_placeholder(document, id) &&
					depth < HTML_DEPTH_LIMIT / 4
				? table_find(&placing->segments,
					     number_in(document, id, "BP"))
				: NULL;
		if (segment && segment->value) {
			node_id content = (node_id)segment->value;
			segment->value = 0;
			copy_children(placing, content, parent, previous,
				      depth + 1);
			id = skip_fallback(document, id);
			continue;
		}
		span number = html_is_element(document, id)
				      ? number_in(document, id, "S")
				      : NO_SPAN;
		if (number.size && table_find(&placing->waiting, number) &&
		    (segment = table_find(&placing->segments, number))) {
			bool is_placed = !segment->value;
			segment->value = 0;
			if (is_placed) {
				id = html_end(document, id);
				continue;
			}
		}
		node_id copy = (node_id)placing->copy.count, last = 0;
		struct node node = *html_node(document, id);
		node.parent = parent;
		node.previous = *previous;
		vector_push(&placing->copy, node);
		if (depth < HTML_DEPTH_LIMIT)
			copy_children(placing, id, copy, &last, depth + 1);
		placing->copy.items[copy].end = (node_id)placing->copy.count;
		*previous = copy;
		id = html_end(document, id);
	}
}

void streamed_place(struct document *document)
{
	struct placing placing = {document};
	for (node_id id = 1; id < document->nodes.count; id++) {
		if (!html_is_element(document, id))
			continue;
		span number = number_in(document, id, "S");
		if (streamed_is_placeholder(document, id))
			table_add(&placing.waiting,
				  number_in(document, id, "BP"));
		else if (number.size && table_find(&placing.waiting, number))
			table_add(&placing.segments, number)->value = id;
	}
	if (placing.segments.entries.count) {
		vector_push(&placing.copy, *html_node(document, 0));
		copy_children(&placing, 0, 0, &(node_id){0}, 0);
		placing.copy.items->end = (node_id)placing.copy.count;
		memcpy(document->nodes.items, placing.copy.items,
		       placing.copy.count * sizeof(struct node));
		document->nodes.count = placing.copy.count;
		document->head = html_find(document, 0, TAG_HEAD);
		document->body = html_find(document, 0, TAG_BODY);
	}
	vector_free(&placing.copy);
	table_free(&placing.segments);
	table_free(&placing.waiting);
}
