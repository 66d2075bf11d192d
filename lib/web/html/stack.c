/* The stack of open elements. */
#include "web/html/parser.h"

/* The foreign elements that may hold HTML, and so bound a scope. */
static bool bounds_scope(const struct node *node)
{
	switch (node->tag) {
	case TAG_FOREIGNOBJECT:
	case TAG_DESC:
	case TAG_TITLE:
		return node->flags & NODE_SVG;
	case TAG_MI:
	case TAG_MO:
	case TAG_MN:
	case TAG_MS:
	case TAG_MTEXT:
	case TAG_ANNOTATION_XML:
		return node->flags & NODE_MATHML;
	default:
		return false;
	}
}

void stack_push(struct parser *parser, node_id id)
{
	struct node *node = parser_node(parser, id);
	struct open_element open = {id, tag_traits[node->tag], node->tag};
	if (node->flags & NODE_FOREIGN) {
		open.tag = TAG_FOREIGN;
		open.traits =
			bounds_scope(node) ? TRAIT_SPECIAL | TRAIT_SCOPE : 0;
	}
	stack_push_as(parser, open);
}

void stack_remove(struct parser *parser, size_t depth)
{
	struct open_element *stack = parser->stack, removed = stack[depth];
	memmove(stack + depth, stack + depth + 1,
		(parser->depth - depth) * sizeof *stack);
	*parser_current(parser) = removed;
	stack_pop(parser);
}

size_t stack_find(struct parser *parser, node_id id)
{
	size_t depth =
		parser_node(parser, id)->flags & NODE_OPEN ? parser->depth : 0;
	while (depth && parser->stack[depth].id != id)
		depth--;
	return depth;
}

static inline bool ends_scope(const struct open_element *open,
			      enum html_scope scope)
{
	if (scope == SCOPE_TABLE)
		return open->tag == TAG_TABLE || open->tag == TAG_TEMPLATE;
	return (open->traits & TRAIT_SCOPE) ||
	       (scope == SCOPE_BUTTON && open->tag == TAG_BUTTON) ||
	       (scope == SCOPE_LIST_ITEM &&
		(open->tag == TAG_OL || open->tag == TAG_UL));
}

size_t stack_find_in_scope(struct parser *parser, enum tag tag,
			   enum html_scope scope)
{
	if (!parser->open_counts[tag])
		return 0;
	for (size_t depth = parser->depth; depth; depth--) {
		if (parser->stack[depth].tag == tag)
			return depth;
		if (ends_scope(&parser->stack[depth], scope))
			break;
	}
	return 0;
}

bool stack_close(struct parser *parser, enum tag tag, enum html_scope scope)
{
	size_t depth = stack_find_in_scope(parser, tag, scope);
	if (depth)
		stack_pop_from(parser, depth);
	return depth;
}

void stack_close_implied(struct parser *parser, enum tag except)
{
	while ((parser_current(parser)->traits & TRAIT_IMPLIED_END) &&
	       parser_current(parser)->tag != except)
		stack_pop(parser);
}

static enum html_mode mode_for_stack(const struct parser *parser)
{
	for (size_t depth = parser->depth; depth; depth--)
		switch (parser->stack[depth].tag) {
		case TAG_TD:
		case TAG_TH:
			return MODE_CELL;
		case TAG_TR:
			return MODE_ROW;
		case TAG_TBODY:
		case TAG_THEAD:
		case TAG_TFOOT:
			return MODE_TABLE_BODY;
		case TAG_CAPTION:
			return MODE_CAPTION;
		case TAG_COLGROUP:
			return MODE_COLUMN_GROUP;
		case TAG_TABLE:
			return MODE_TABLE;
		case TAG_TEMPLATE:
			return parser->stack[depth].template_mode;
		case TAG_HEAD:
			return MODE_HEAD;
		case TAG_BODY:
			return MODE_BODY;
		case TAG_FRAMESET:
			return MODE_FRAMESET;
		default:
			break;
		}
	return MODE_AFTER_HEAD;
}

void stack_reset_mode(struct parser *parser)
{
	parser->mode = mode_for_stack(parser);
}

/* Closes the deepest elements, so that this one becomes their sibling. */
void stack_make_room(struct parser *parser, enum tag tag)
{
	/* A cell may imply its row and its section. */
	size_t needed = tag_has(tag, TRAIT_TABLE_PART) ? 3 : 1;
	while (parser->depth + needed > HTML_DEPTH_LIMIT) {
		struct open_element closed = *parser_current(parser);
		stack_pop(parser);
		if (!(closed.traits & (TRAIT_SCOPE | TRAIT_TABLE_PART)))
			continue;
		if ((closed.traits & TRAIT_SCOPE) && closed.tag != TAG_TABLE &&
		    closed.tag != TAG_SELECT && closed.tag != TAG_FOREIGN)
			formatting_clear_to_marker(parser);
		stack_reset_mode(parser);
	}
}
