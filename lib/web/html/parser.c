#include "web/html/parser.h"

#include "core/limits.h"
#include "web/html/tokenizer.h"

static enum mode_outcome in_mode(struct parser *parser,
				 struct html_token *token)
{
	if (parser->mode == MODE_BODY)
		return in_body(parser, token);
	if (parser->mode <= MODE_TEMPLATE)
		return in_table_mode(parser, token);
	return in_outer_mode(parser, token);
}

static void process(struct parser *parser, struct html_token *token)
{
	if (parser->depth + 3 > HTML_DEPTH_LIMIT &&
	    (token->kind == TOKEN_START || token_is_end(token, TAG_BR) ||
	     (token_is_end(token, TAG_P) &&
	      parser_current(parser)->tag != TAG_P)))
		stack_make_room(parser, token->node.tag);
	if (parser_current(parser)->tag == TAG_FOREIGN &&
	    in_foreign_content(parser, token))
		return;
	while (in_mode(parser, token) == MODE_AGAIN)
		;
}

/* Whether the rules for the body would only pop the current element. */
HOT_INLINE bool take_usual_end(struct parser *parser, enum tag tag)
{
	const struct open_element *open = parser_current(parser);
	if ((tag != open->tag) | (tag == TAG_OTHER) | (tag == TAG_FORM) |
	    (tag == TAG_BODY) |
	    !!(open->traits & (TRAIT_SCOPE | TRAIT_TABLE_PART)))
		return false;
	bool is_formatting = open->traits & TRAIT_FORMATTING;
	if (is_formatting & (formatting_last(parser) != open->id))
		return false;
	parser->formatting_count -= is_formatting;
	stack_pop(parser);
	return true;
}

/* Whether those rules would close and reopen nothing before this element. */
HOT_INLINE bool is_usual_start(struct parser *parser, enum tag tag)
{
	enum tag current = parser_current(parser)->tag;
	bool is_block =
		tag_has(tag, TRAIT_CONTAINER) | (tag == TAG_P) |
		((tag == TAG_LI) & (current == TAG_UL) & !parser->frameset_ok);
	bool is_span = (tag == TAG_SPAN) & !formatting_has_closed(parser);
	bool is_link = (tag == TAG_A) & !formatting_last(parser) &
		       (parser->formatting_count < FORMATTING_LIMIT);
	return (is_block & !parser->open_counts[TAG_P]) | is_span | is_link;
}

/*
 * Nine tokens in ten are in the body or a cell, and simply add or close a node.
 * Returns false for the others, which need the full rules.
 */
HOT_INLINE bool take_usual(struct parser *parser,
			   const struct html_token *token)
{
	node_id parent = parser_current(parser)->id;
	enum tag tag = token->node.tag;
	if ((parser->mode > MODE_CELL) |
	    (parser_current(parser)->tag == TAG_FOREIGN) |
	    (parser->depth + 3 > HTML_DEPTH_LIMIT))
		return false;
	if (token->kind == TOKEN_END)
		return take_usual_end(parser, tag);
	if (token->kind == TOKEN_TEXT) {
		if (formatting_has_closed(parser))
			return false;
		parser->frameset_ok &= !!(token->node.flags & NODE_BLANK);
		tree_append(parser, parent, tree_create(parser, token->node));
		return true;
	}
	if (!is_usual_start(parser, tag))
		return false;
	node_id id = tree_create(parser, token->node);
	tree_append(parser, parent, id);
	stack_push_as(parser, (struct open_element){id, tag_traits[tag], tag});
	if (tag == TAG_A)
		parser->formatting[parser->formatting_count++] = id;
	return true;
}

/* Even an empty page has its html, head and body. */
static void process_end(struct parser *parser)
{
	while (parser->open_counts[TAG_TEMPLATE])
		in_head(parser, &(struct html_token){.kind = TOKEN_END,
						     .node.tag = TAG_TEMPLATE});
	while (parser->mode >= MODE_BEFORE_HTML &&
	       in_outer_mode(parser, &(struct html_token){.kind = TOKEN_EOF}) ==
		       MODE_AGAIN)
		;
}

static bool build_tree(struct document *document)
{
	arena_reset(&document->arena);
	document->nodes.count = document->attributes.count = 0;
	document->head = document->body = 0;
	document->quirks = true;
	vector_push(&document->nodes, (struct node){.tag = TAG_DOCUMENT});

	struct parser parser = {
		.document = document,
		.mode = MODE_BEFORE_HTML,
		.frameset_ok = true,
		.copy_budget = (int64_t)(4 * document->source.size + MEGABYTE),
	};
	tokenizer_start(&parser);
	for (;;) {
		struct html_token token = {0};
		tokenizer_next(&parser, &token);
		if (token.kind == TOKEN_EOF)
			break;
		if (!take_usual(&parser, &token)) {
			struct html_token copy = token;
			process(&parser, &copy);
		}
		if (parser.element_count > PAGE_ELEMENT_LIMIT)
			return false;
	}
	process_end(&parser);
	tree_finish(&parser);
	return true;
}

bool html_parse_source(struct document *document)
{
	if (build_tree(document))
		return true;
	document->source.size = 0;
	build_tree(document);
	return false;
}

bool html_parse(struct document *document, span html)
{
	document->source.size = 0;
	buffer_add(&document->source, html);
	return html_parse_source(document);
}
