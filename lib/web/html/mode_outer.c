/* The modes outside the body: up to its start, and in a page of frames. */
#include "web/html/parser.h"

/* Before the body, only these end tags are not ignored. */
static bool is_ignored_end(const struct html_token *token)
{
	return token->kind == TOKEN_END && !token_is_end(token, TAG_BODY) &&
	       !token_is_end(token, TAG_HTML) && !token_is_end(token, TAG_BR);
}

/* Opens <html> or <head>: from its tag, or implied by anything else. */
static enum mode_outcome before(struct parser *parser, struct html_token *token,
				enum tag tag, enum html_mode next)
{
	if (tree_take_space(parser, token, false) ||
	    (is_ignored_end(token) && !token_is_end(token, TAG_HEAD)))
		return MODE_DONE;
	bool given = token_is_start(token, tag);
	node_id id = given ? tree_insert(parser, &token->node)
			   : tree_insert_implied(parser, tag);
	if (tag == TAG_HEAD)
		parser->document->head = id;
	parser->mode = next;
	return given ? MODE_DONE : MODE_AGAIN;
}

static void start_template(struct parser *parser,
			   const struct html_token *token)
{
	tree_insert(parser, &token->node);
	formatting_add_marker(parser);
	parser->frameset_ok = false;
	parser->mode = MODE_TEMPLATE;
	parser_current(parser)->template_mode = MODE_TEMPLATE;
}

static void end_template(struct parser *parser)
{
	size_t open = parser->open_counts[TAG_TEMPLATE];
	if (!open)
		return;
	while (parser->open_counts[TAG_TEMPLATE] == open)
		stack_pop(parser);
	formatting_clear_to_marker(parser);
	stack_reset_mode(parser);
}

static bool starts_head_content(const struct html_token *token)
{
	return token->kind == TOKEN_START &&
	       tag_has(token->node.tag, TRAIT_HEAD_CONTENT);
}

enum mode_outcome in_head(struct parser *parser, struct html_token *token)
{
	if (token_is_start(token, TAG_TEMPLATE)) {
		start_template(parser, token);
	} else if (token_is_end(token, TAG_TEMPLATE)) {
		end_template(parser);
	} else if (starts_head_content(token)) {
		if (tag_has(token->node.tag, TRAIT_VOID))
			tree_insert_leaf(parser, &token->node);
		else
			tree_insert_with_content(parser, token);
	} else if (token_is_start(token, TAG_NOSCRIPT)) {
		tree_insert(parser, &token->node);
		parser->mode = MODE_HEAD_NOSCRIPT;
	} else if (token_is_end(token, TAG_HEAD) ||
		   !(tree_take_space(parser, token, true) ||
		     is_ignored_end(token) ||
		     token_is_start(token, TAG_HEAD))) {
		stack_pop(parser);
		parser->mode = MODE_AFTER_HEAD;
		return token_is_end(token, TAG_HEAD) ? MODE_DONE : MODE_AGAIN;
	}
	return MODE_DONE;
}

static enum mode_outcome in_head_noscript(struct parser *parser,
					  struct html_token *token)
{
	/* By the standard, a tracking pixel here ends the head early. No
	 * browser with scripts on does that, so the image stays inside. */
	if (token_is_start(token, TAG_IMG)) {
		tree_insert_leaf(parser, &token->node);
		return MODE_DONE;
	}
	if (starts_head_content(token) && !token_is_start(token, TAG_BASE) &&
	    !token_is_start(token, TAG_SCRIPT) &&
	    !token_is_start(token, TAG_TEMPLATE) &&
	    !token_is_start(token, TAG_TITLE))
		return in_head(parser, token);
	bool closes = token_is_end(token, TAG_NOSCRIPT);
	if (tree_take_space(parser, token, true) ||
	    token_is_start(token, TAG_HEAD) ||
	    token_is_start(token, TAG_NOSCRIPT) ||
	    (token->kind == TOKEN_END && !closes &&
	     !token_is_end(token, TAG_BR)))
		return MODE_DONE;
	stack_pop(parser);
	parser->mode = MODE_HEAD;
	return closes ? MODE_DONE : MODE_AGAIN;
}

static enum mode_outcome after_head(struct parser *parser,
				    struct html_token *token)
{
	if (tree_take_space(parser, token, true) || is_ignored_end(token) ||
	    token_is_start(token, TAG_HEAD))
		return MODE_DONE;
	if (starts_head_content(token)) {
		parser->reordered = true;
		stack_push(parser, parser->document->head);
		in_head(parser, token);
		stack_remove(parser, 2);
		return MODE_DONE;
	}
	if (token_is_start(token, TAG_FRAMESET)) {
		tree_insert(parser, &token->node);
		parser->mode = MODE_FRAMESET;
		return MODE_DONE;
	}
	bool given = token_is_start(token, TAG_BODY);
	parser->document->body = given ? tree_insert(parser, &token->node)
				       : tree_insert_implied(parser, TAG_BODY);
	parser->frameset_ok = !given;
	parser->mode = MODE_BODY;
	return given ? MODE_DONE : MODE_AGAIN;
}

static enum mode_outcome among_frames(struct parser *parser,
				      struct html_token *token)
{
	if (token->kind == TOKEN_TEXT) {
		while (!tree_take_space(parser, token, true)) {
			token->node.offset++;
			token->node.size--;
		}
	} else if (token_is_start(token, TAG_NOFRAMES)) {
		in_head(parser, token);
	} else if (!parser->open_counts[TAG_FRAMESET]) {
		return MODE_DONE;
	} else if (token_is_start(token, TAG_FRAMESET)) {
		tree_insert(parser, &token->node);
	} else if (token_is_start(token, TAG_FRAME)) {
		tree_insert_leaf(parser, &token->node);
	} else if (token_is_end(token, TAG_FRAMESET)) {
		stack_pop(parser);
	}
	return MODE_DONE;
}

enum mode_outcome in_outer_mode(struct parser *parser, struct html_token *token)
{
	if (parser->mode == MODE_BEFORE_HTML)
		return before(parser, token, TAG_HTML, MODE_BEFORE_HEAD);
	if (token_is_start(token, TAG_HTML))
		return in_body(parser, token);
	switch (parser->mode) {
	case MODE_BEFORE_HEAD:
		return before(parser, token, TAG_HEAD, MODE_HEAD);
	case MODE_HEAD:
		return in_head(parser, token);
	case MODE_HEAD_NOSCRIPT:
		return in_head_noscript(parser, token);
	case MODE_AFTER_HEAD:
		return after_head(parser, token);
	default:
		return among_frames(parser, token);
	}
}
