/* The rules inside SVG and MathML. */
#include "web/html/parser.h"

void foreign_insert(struct parser *parser, struct html_token *token,
		    uint8_t namespace)
{
	token->node.flags = namespace;
	if (token->self_closing)
		tree_insert_leaf(parser, &token->node);
	else
		tree_insert(parser, &token->node);
}

/* Whether the current foreign element is one whose content is HTML. */
static bool holds_html(struct parser *parser)
{
	node_id id = parser_current(parser)->id;
	if (!(parser_current(parser)->traits & TRAIT_SCOPE))
		return false;
	if (html_tag(parser->document, id) != TAG_ANNOTATION_XML)
		return true;
	span encoding = html_raw_attribute(parser->document, id, "encoding");
	return span_is_nocase(encoding, "text/html") ||
	       span_is_nocase(encoding, "application/xhtml+xml");
}

static bool is_html_here(struct parser *parser, const struct html_token *token)
{
	const struct node *node =
		parser_node(parser, parser_current(parser)->id);
	if (!(parser_current(parser)->traits & TRAIT_SCOPE) ||
	    token->kind == TOKEN_END)
		return false;
	if (node->tag == TAG_ANNOTATION_XML)
		return token_is_start(token, TAG_SVG) || holds_html(parser);
	return (node->flags & NODE_SVG) ||
	       !(token_is_start(token, TAG_MGLYPH) ||
		 token_is_start(token, TAG_MALIGNMARK));
}

static bool breaks_out(struct parser *parser, const struct html_token *token)
{
	if (token->kind != TOKEN_START)
		return token_is_end(token, TAG_BR) ||
		       token_is_end(token, TAG_P);
	if (token->node.tag != TAG_FONT)
		return tag_has(token->node.tag, TRAIT_LEAVES_FOREIGN);
	return token_attribute(parser, token, "color").data ||
	       token_attribute(parser, token, "face").data ||
	       token_attribute(parser, token, "size").data;
}

static bool end_tag(struct parser *parser, const struct html_token *token)
{
	for (size_t depth = parser->depth;
	     parser->stack[depth].tag == TAG_FOREIGN; depth--)
		if (token_names(parser, token, parser->stack[depth].id)) {
			stack_pop_from(parser, depth);
			return true;
		}
	return false;
}

bool in_foreign_content(struct parser *parser, struct html_token *token)
{
	if (is_html_here(parser, token))
		return false;
	if (breaks_out(parser, token)) {
		while (parser_current(parser)->tag == TAG_FOREIGN &&
		       !holds_html(parser))
			stack_pop(parser);
		return false;
	}
	if (token->kind == TOKEN_END)
		return end_tag(parser, token);
	if (token->kind == TOKEN_START) {
		foreign_insert(
			parser, token,
			parser_node(parser, parser_current(parser)->id)->flags &
				NODE_FOREIGN);
	} else {
		parser->frameset_ok &= !!(token->node.flags & NODE_BLANK);
		tree_insert_leaf(parser, &token->node);
	}
	return true;
}
