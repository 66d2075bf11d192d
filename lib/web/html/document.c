#include "web/html/document.h"

#include "web/html/entity.h"

void html_free(struct document *document)
{
	buffer_free(&document->source);
	vector_free(&document->nodes);
	vector_free(&document->attributes);
	arena_free(&document->arena);
	buffer_free(&document->scratch);
}

struct renumbering {
	node_id kept_before; /* which is the new id of a node that is kept */
	node_id sibling; /* the new id of itself or the last kept sibling before
			    it */
	bool kept;
};

/* Whether the node is all that separates the words before it from those after.
 */
static bool parts_words(const struct node *nodes, node_id id)
{
	const struct node *before = &nodes[nodes[id].previous];
	if (!nodes[id].previous || (before->flags & NODE_BLANK) ||
	    nodes[nodes[id].parent].tag == TAG_HTML)
		return false;
	for (node_id inner = id; inner < nodes[id].end; inner++)
		if (tag_has(nodes[inner].tag, TRAIT_BLOCK))
			return true;
	return false;
}

void html_remove(struct document *document, const node_id *ids, size_t count)
{
	if (!count)
		return;
	struct node *nodes = document->nodes.items;
	size_t total = document->nodes.count, next = 0;
	struct renumbering *map = xcalloc(total + 1, sizeof *map);
	node_id kept = 0, removed_until = 0;
	for (node_id id = 0; id < total; id++) {
		bool keep = id >= removed_until;
		while (next < count && ids[next] < id)
			next++;
		if (keep && id && next < count && ids[next] == id) {
			removed_until = nodes[id].end;
			keep = parts_words(nodes, id);
			if (keep)
				nodes[id] = (struct node){
					nodes[id].parent, nodes[id].previous,
					nodes[id].end, .tag = TAG_TEXT,
					.flags = NODE_BLANK};
		}
		map[id] = (struct renumbering){
			kept, keep ? kept : map[nodes[id].previous].sibling,
			keep};
		kept += keep;
	}
	map[total].kept_before = kept;
	for (node_id id = 0; id < total; id++) {
		struct node node = nodes[id];
		node.parent = map[node.parent].kept_before;
		node.previous = map[node.previous].sibling;
		node.end = map[node.end].kept_before;
		if (map[id].kept)
			nodes[map[id].kept_before] = node;
	}
	document->nodes.count = kept;
	document->head =
		map[document->head].kept ? map[document->head].kept_before : 0;
	document->body =
		map[document->body].kept ? map[document->body].kept_before : 0;
	free(map);
}

node_id html_next_element(const struct document *document, node_id id)
{
	do
		id = html_next(document, id);
	while (id && !html_is_element(document, id));
	return id;
}

node_id html_previous_element(const struct document *document, node_id id)
{
	do
		id = html_node(document, id)->previous;
	while (id && !html_is_element(document, id));
	return id;
}

node_id html_find(const struct document *document, node_id root, enum tag tag)
{
	html_each_descendant(id, document, root)
		if (html_tag(document, id) == tag)
			return id;
	return 0;
}

node_id html_ancestor(const struct document *document, node_id id, enum tag tag)
{
	do
		id = html_parent(document, id);
	while (id && html_tag(document, id) != tag);
	return id;
}

span html_name(const struct document *document, node_id id)
{
	const struct node *node = html_node(document, id);
	return node->tag == TAG_OTHER
		       ? html_source(document, node->offset, node->size)
		       : span_of(tag_name(node->tag));
}

void html_find_with_attribute(const struct document *document, const char *name,
			      node_list *found)
{
	span wanted = span_of(name);
	uint32_t bit = html_attribute_bit(wanted);
	const struct node *nodes = document->nodes.items;
	for (node_id id = 1, count = document->nodes.count; id < count; id++) {
		if (!((nodes[id].attribute_bits & bit) |
		      (nodes[id].tag == TAG_TEMPLATE)))
			continue;
		if (html_find_attribute(document, &nodes[id], wanted).data)
			vector_push(found, id);
		id = html_next_shown(document, id) - 1;
	}
}

bool html_attribute_is_repeat(const struct document *document, node_id id,
			      size_t index)
{
	struct node earlier = *html_node(document, id);
	earlier.attribute_count = (uint16_t)index;
	span name = html_attribute_name(document,
					html_attribute_at(document, id, index));
	return html_find_attribute(document, &earlier, name).data;
}

span html_decode_value(struct document *document, span raw)
{
	if (!span_find_byte(raw, '&') && !span_find_byte(raw, '\r'))
		return raw;
	entity_add_decoded(&document->scratch, raw, DECODE_VALUE);
	return arena_take(&document->arena, &document->scratch);
}

int node_compare_ids(const void *a, const void *b)
{
	node_id first = *(const node_id *)a, second = *(const node_id *)b;
	return COMPARE(first, second);
}
