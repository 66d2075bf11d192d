#include "web/html/parser.h"

#include "core/limits.h"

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
	struct html_token token;
	for (tokenizer_next(&parser, &token); token.kind != TOKEN_EOF;
	     tokenizer_next(&parser, &token)) {
		process(&parser, &token);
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
