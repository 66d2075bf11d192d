/* Formatting elements such as <b> and <a>, which reopen when misnested. */
#include "web/html/parser.h"

enum {
	MOST_ALIKE = 3,
	/* The standard has no such limit; it keeps each search short. */
	MOST_SINCE_MARKER = 48,
	NOT_LISTED = -1,
};

static void remove_entry(struct parser *parser, size_t index)
{
	memmove(parser->formatting + index, parser->formatting + index + 1,
		(--parser->formatting_count - index) * sizeof(node_id));
}

static void insert_entry(struct parser *parser, size_t index, node_id id)
{
	memmove(parser->formatting + index + 1, parser->formatting + index,
		(parser->formatting_count++ - index) * sizeof(node_id));
	parser->formatting[index] = id;
}

static void append_entry(struct parser *parser, node_id id)
{
	if (parser->formatting_count == FORMATTING_LIMIT)
		remove_entry(parser, 0);
	parser->formatting[parser->formatting_count++] = id;
}

static int find_entry(const struct parser *parser, node_id id)
{
	int index = (int)parser->formatting_count - 1;
	while (index >= 0 && parser->formatting[index] != id)
		index--;
	return index;
}

static int find_since_marker(struct parser *parser, enum tag tag)
{
	for (int index = (int)parser->formatting_count - 1;
	     index >= 0 && parser->formatting[index]; index--)
		if (parser_node(parser, parser->formatting[index])->tag == tag)
			return index;
	return NOT_LISTED;
}

static bool are_alike(const struct document *document, node_id a, node_id b)
{
	enum { MOST_COMPARED = 16 };
	const struct node *first = html_node(document, a),
			  *second = html_node(document, b);
	if (first->tag != second->tag ||
	    first->attribute_count != second->attribute_count ||
	    first->attribute_count > MOST_COMPARED)
		return false;
	for (size_t i = 0; i < first->attribute_count; i++) {
		const struct attribute *attribute =
			html_attribute_at(document, a, i);
		span other = html_find_attribute(
			document, second,
			html_attribute_name(document, attribute));
		if (!other.data ||
		    !span_equal(other,
				html_attribute_value(document, attribute)))
			return false;
	}
	return true;
}

void formatting_add(struct parser *parser, node_id id)
{
	size_t alike = 0, seen = 0;
	for (size_t index = parser->formatting_count;
	     index-- && parser->formatting[index];) {
		alike += are_alike(parser->document, parser->formatting[index],
				   id);
		if (alike == MOST_ALIKE || ++seen == MOST_SINCE_MARKER) {
			remove_entry(parser, index);
			break;
		}
	}
	append_entry(parser, id);
}

void formatting_add_marker(struct parser *parser)
{
	append_entry(parser, 0);
}

void formatting_clear_to_marker(struct parser *parser)
{
	while (parser->formatting_count &&
	       parser->formatting[--parser->formatting_count])
		;
}

/* Makes an empty copy of an element, and charges for the bytes it repeats. */
static node_id copy(struct parser *parser, node_id id)
{
	const struct document *document = parser->document;
	struct node node = *html_node(document, id);
	parser->copy_budget -= sizeof node;
	if (node.attribute_count) {
		const struct attribute *last = html_attribute_at(
			document, id, node.attribute_count - 1U);
		parser->copy_budget -=
			last->value_offset + last->value_size - node.offset;
	}
	node.flags = 0;
	return tree_create(parser, node);
}

static bool is_open(struct parser *parser, node_id id)
{
	return parser_node(parser, id)->flags & NODE_OPEN;
}

void formatting_reopen_closed(struct parser *parser)
{
	size_t index = parser->formatting_count;
	while (index && parser->formatting[index - 1] &&
	       !is_open(parser, parser->formatting[index - 1]))
		index--;
	for (; index < parser->formatting_count; index++) {
		if (parser->copy_budget < 0 ||
		    parser->depth + 1 >= HTML_DEPTH_LIMIT) {
			parser->formatting_count = index;
			break;
		}
		node_id id = copy(parser, parser->formatting[index]);
		tree_place(parser, parser->depth, id);
		stack_push(parser, id);
		parser->formatting[index] = id;
	}
}

static void move_children(struct parser *parser, node_id from, node_id to)
{
	node_id child = parser_node(parser, from)->end;
	parser_node(parser, to)->end = child;
	parser_node(parser, from)->end = 0;
	for (; child; child = parser_node(parser, child)->previous)
		parser_node(parser, child)->parent = to;
}

static void replace_open(struct parser *parser, size_t depth, node_id id)
{
	parser_node(parser, parser->stack[depth].id)->flags &= ~NODE_OPEN;
	parser_node(parser, id)->flags |= NODE_OPEN;
	parser->stack[depth].id = id;
}

/*
 * Lifts a block out of the formatting element at `outer`, wrapped in copies of
 * the formatting between them. Returns the innermost copy, or 0.
 */
static node_id lift_block(struct parser *parser, size_t outer, size_t block)
{
	node_id lifted = parser->stack[block].id, innermost = 0;
	tree_detach(parser, lifted);
	for (size_t depth = block - 1; depth > outer; depth--) {
		int entry = find_entry(parser, parser->stack[depth].id);
		if (entry != NOT_LISTED && block - depth > MOST_ALIKE) {
			remove_entry(parser, (size_t)entry);
			entry = NOT_LISTED;
		}
		if (entry == NOT_LISTED) {
			stack_remove(parser, depth);
			continue;
		}
		node_id wrapper = copy(parser, parser->stack[depth].id);
		parser->formatting[entry] = wrapper;
		replace_open(parser, depth, wrapper);
		tree_append(parser, wrapper, lifted);
		lifted = wrapper;
		innermost = innermost ? innermost : wrapper;
	}
	tree_place(parser, outer - 1, lifted);
	return innermost;
}

/* Turns <b>1<p>2 into <b>1</b><p><b>2, with the new <b> open. */
static void adopt(struct parser *parser, size_t outer, size_t block)
{
	node_id element = parser->stack[outer].id,
		block_id = parser->stack[block].id;
	node_id innermost = lift_block(parser, outer, block);

	node_id inner = copy(parser, element);
	move_children(parser, block_id, inner);
	tree_append(parser, block_id, inner);

	int entry = find_entry(parser, element);
	remove_entry(parser, (size_t)entry);
	insert_entry(
		parser,
		(size_t)(innermost ? find_entry(parser, innermost) + 1 : entry),
		inner);

	replace_open(parser, outer, inner);
	block = stack_find(parser, block_id);
	struct open_element moved = parser->stack[outer];
	memmove(parser->stack + outer, parser->stack + outer + 1,
		(block - outer) * sizeof moved);
	parser->stack[block] = moved;
}

static bool scope_ends_after(const struct parser *parser, size_t depth)
{
	while (++depth <= parser->depth)
		if (parser->stack[depth].traits & TRAIT_SCOPE)
			return true;
	return false;
}

bool formatting_close(struct parser *parser, enum tag tag)
{
	enum { MOST_ROUNDS = 8 };
	if (parser_current(parser)->tag == tag) {
		int entry = find_entry(parser, parser_current(parser)->id);
		if (entry == NOT_LISTED ||
		    entry == find_since_marker(parser, tag)) {
			if (entry != NOT_LISTED)
				remove_entry(parser, (size_t)entry);
			stack_pop(parser);
			return true;
		}
	}
	for (int round = 0; round < MOST_ROUNDS; round++) {
		int entry = find_since_marker(parser, tag);
		if (entry == NOT_LISTED)
			return false;
		size_t outer = stack_find(parser, parser->formatting[entry]);
		if (outer && scope_ends_after(parser, outer))
			break;
		size_t block = outer + 1;
		while (outer && block <= parser->depth &&
		       !(parser->stack[block].traits & TRAIT_SPECIAL))
			block++;
		if (!outer || block > parser->depth ||
		    parser->copy_budget < 0) {
			if (outer)
				stack_pop_from(parser, outer);
			remove_entry(parser, (size_t)entry);
			break;
		}
		adopt(parser, outer, block);
	}
	return true;
}

/* Links do not nest: a new one ends the last, wherever that is. */
void formatting_close_link(struct parser *parser)
{
	int entry = find_since_marker(parser, TAG_A);
	if (entry == NOT_LISTED)
		return;
	node_id link = parser->formatting[entry];
	formatting_close(parser, TAG_A);
	if ((entry = find_entry(parser, link)) != NOT_LISTED)
		remove_entry(parser, (size_t)entry);
	size_t depth = stack_find(parser, link);
	if (depth)
		stack_remove(parser, depth);
}
