/* Adds and moves nodes, and at the end puts them in document order. */
#include "web/html/parser.h"

void tree_detach(struct parser *parser, node_id id)
{
	struct node *node = parser_node(parser, id);
	if (node->parent == DETACHED)
		return;
	/* An open element is at or near the end of its siblings. */
	node_id *link = &parser_node(parser, node->parent)->end;
	while (*link != id)
		link = &parser_node(parser, *link)->previous;
	*link = node->previous;
	node->parent = DETACHED;
	parser->reordered = true;
}

/* What does not belong in a table goes before it. */
static void foster(struct parser *parser, node_id id)
{
	size_t depth = parser->depth;
	while (depth > 1 && parser->stack[depth].tag != TAG_TABLE &&
	       parser->stack[depth].tag != TAG_TEMPLATE)
		depth--;
	parser->reordered = true;
	if (parser->stack[depth].tag != TAG_TABLE) {
		tree_append(parser, parser->stack[depth].id, id);
		return;
	}
	struct node *table = parser_node(parser, parser->stack[depth].id);
	struct node *node = parser_node(parser, id);
	node->parent = table->parent;
	node->previous = table->previous;
	table->previous = id;
}

inline void tree_place(struct parser *parser, size_t depth, node_id id)
{
	enum tag tag = parser->stack[depth].tag;
	if (parser->foster_parenting &&
	    (tag == TAG_TABLE || tag == TAG_TBODY || tag == TAG_THEAD ||
	     tag == TAG_TFOOT || tag == TAG_TR))
		foster(parser, id);
	else
		tree_append(parser, parser->stack[depth].id, id);
}

inline node_id tree_insert_leaf(struct parser *parser, const struct node *node)
{
	node_id id = tree_create(parser, *node);
	tree_place(parser, parser->depth, id);
	return id;
}

node_id tree_insert(struct parser *parser, const struct node *element)
{
	node_id id = tree_insert_leaf(parser, element);
	stack_push(parser, id);
	return id;
}

node_id tree_insert_implied(struct parser *parser, enum tag tag)
{
	return tree_insert(parser, &(struct node){.tag = tag});
}

void tree_insert_with_content(struct parser *parser,
			      const struct html_token *token)
{
	node_id id = tree_insert_leaf(parser, &token->node);
	struct node text = tokenizer_read_content(parser, token);
	if (text.size)
		tree_append(parser, id, tree_create(parser, text));
}

bool tree_take_space(struct parser *parser, struct html_token *token,
		     bool insert)
{
	if (token->kind != TOKEN_TEXT)
		return false;
	struct node space = token->node;
	const char *text = parser->document->source.data + space.offset;
	for (space.size = 0;
	     space.size < token->node.size && ascii_is_space(text[space.size]);)
		space.size++;
	space.flags |= NODE_BLANK;
	if (insert && space.size)
		tree_insert_leaf(parser, &space);
	token->node.offset += space.size;
	token->node.size -= space.size;
	return !token->node.size;
}

span token_attribute(struct parser *parser, const struct html_token *token,
		     const char *name)
{
	return html_find_attribute(parser->document, &token->node,
				   span_of(name));
}

/* A second <html> or <body> tag gives the first its new attributes. */
void tree_merge_attributes(struct parser *parser, node_id id,
			   const struct html_token *token)
{
	enum { MOST_MERGED = 64 };
	struct document *document = parser->document;
	struct node *node = parser_node(parser, id);
	for (size_t i = 0; i < token->node.attribute_count &&
			   node->attribute_count < MOST_MERGED;
	     i++) {
		struct attribute added =
			document->attributes
				.items[token->node.first_attribute + i];
		if (html_find_attribute(document, node,
					html_attribute_name(document, &added))
			    .data)
			continue;
		size_t first = document->attributes.count;
		for (size_t old = 0; old < node->attribute_count; old++)
			vector_push(
				&document->attributes,
				document->attributes
					.items[node->first_attribute + old]);
		vector_push(&document->attributes, added);
		node->first_attribute = (uint32_t)first;
		node->attribute_count++;
		node->attribute_bits |= token->node.attribute_bits;
	}
}

struct forward_links {
	node_id first_child, next, copy;
};

static struct forward_links *link_forward(const struct node *nodes,
					  size_t count)
{
	struct forward_links *links = xcalloc(count, sizeof *links);
	for (node_id id = 1; id < count; id++) {
		if (nodes[id].parent == DETACHED)
			continue;
		if (nodes[id].previous)
			links[nodes[id].previous].next = id;
		else
			links[nodes[id].parent].first_child = id;
	}
	return links;
}

/* Builds the tree again by walking it. Moves may also have made it too deep. */
static void renumber(struct parser *parser)
{
	struct document *document = parser->document;
	size_t count = document->nodes.count;
	struct node *old = xmalloc(count * sizeof *old);
	memcpy(old, document->nodes.items, count * sizeof *old);
	struct forward_links *links = link_forward(old, count);

	document->nodes.count = 1;
	parser_node(parser, 0)->end = 0;
	size_t depth = 1;
	for (node_id id = links[0].first_child; id;) {
		node_id parent = links[old[id].parent].copy;
		links[id].copy = tree_create(parser, old[id]);
		tree_append(parser, parent, links[id].copy);
		if (links[id].first_child) {
			const struct node *last = &old[old[id].end];
			bool holds_one_text =
				last->tag == TAG_TEXT && !last->previous;
			if (depth++ >= HTML_DEPTH_LIMIT && !holds_one_text)
				links[id].copy = parent;
			id = links[id].first_child;
			continue;
		}
		for (; id && !links[id].next; depth--)
			id = old[id].parent;
		id = links[id].next;
	}
	document->head = links[document->head].copy;
	document->body = links[document->body].copy;
	free(links);
	free(old);
}

void tree_finish(struct parser *parser)
{
	stack_pop_from(parser, 1);
	if (parser->reordered)
		renumber(parser);
	struct node *nodes = parser->document->nodes.items;
	for (node_id id = (node_id)parser->document->nodes.count; id--;) {
		node_id last_child = nodes[id].end;
		node_id inner_end = nodes[last_child].end & -!!last_child;
		nodes[id].end = MAXIMUM(inner_end, id + 1);
	}
}
