/* The modes outside the body: up to its start, and in a page of frames. */
#include "html/parser.h"

/* Before the body, only these end tags are not ignored. */
static bool is_ignored_end(const struct token *token)
{
	return token->kind == TOKEN_END && !is_end(token, TAG_BODY) &&
	       !is_end(token, TAG_HTML) && !is_end(token, TAG_BR);
}

/* Opens <html> or <head>: from its tag, or implied by anything else. */
static enum outcome before(struct parser *parser, struct token *token,
			   enum tag tag, enum mode next)
{
	if (tree_take_space(parser, token, false) ||
	    (is_ignored_end(token) && !is_end(token, TAG_HEAD)))
		return DONE;
	bool given = is_start(token, tag);
	node_id id = given ? tree_insert(parser, &token->node)
			   : tree_insert_implied(parser, tag);
	if (tag == TAG_HEAD)
		parser->document->head = id;
	parser->mode = next;
	return given ? DONE : AGAIN;
}

static void start_template(struct parser *parser, const struct token *token)
{
	tree_insert(parser, &token->node);
	formatting_add_marker(parser);
	parser->frameset_ok = false;
	parser->mode = MODE_TEMPLATE;
	current(parser)->template_mode = MODE_TEMPLATE;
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

static bool starts_head_content(const struct token *token)
{
	return token->kind == TOKEN_START &&
	       tag_has(token->node.tag, TRAIT_HEAD_CONTENT);
}

enum outcome in_head(struct parser *parser, struct token *token)
{
	if (is_start(token, TAG_TEMPLATE)) {
		start_template(parser, token);
	} else if (is_end(token, TAG_TEMPLATE)) {
		end_template(parser);
	} else if (starts_head_content(token)) {
		if (tag_has(token->node.tag, TRAIT_VOID))
			tree_insert_leaf(parser, &token->node);
		else
			tree_insert_with_content(parser, token);
	} else if (is_start(token, TAG_NOSCRIPT)) {
		tree_insert(parser, &token->node);
		parser->mode = MODE_HEAD_NOSCRIPT;
	} else if (is_end(token, TAG_HEAD) ||
		   !(tree_take_space(parser, token, true) ||
		     is_ignored_end(token) || is_start(token, TAG_HEAD))) {
		stack_pop(parser);
		parser->mode = MODE_AFTER_HEAD;
		return is_end(token, TAG_HEAD) ? DONE : AGAIN;
	}
	return DONE;
}

static enum outcome in_head_noscript(struct parser *parser, struct token *token)
{
	/* By the standard, a tracking pixel here ends the head early. No
	 * browser with scripts on does that, so the image stays inside. */
	if (is_start(token, TAG_IMG)) {
		tree_insert_leaf(parser, &token->node);
		return DONE;
	}
	if (starts_head_content(token) && !is_start(token, TAG_BASE) &&
	    !is_start(token, TAG_SCRIPT) && !is_start(token, TAG_TEMPLATE) &&
	    !is_start(token, TAG_TITLE))
		return in_head(parser, token);
	bool closes = is_end(token, TAG_NOSCRIPT);
	if (tree_take_space(parser, token, true) || is_start(token, TAG_HEAD) ||
	    is_start(token, TAG_NOSCRIPT) ||
	    (token->kind == TOKEN_END && !closes && !is_end(token, TAG_BR)))
		return DONE;
	stack_pop(parser);
	parser->mode = MODE_HEAD;
	return closes ? DONE : AGAIN;
}

static enum outcome after_head(struct parser *parser, struct token *token)
{
	if (tree_take_space(parser, token, true) || is_ignored_end(token) ||
	    is_start(token, TAG_HEAD))
		return DONE;
	if (starts_head_content(token)) {
		parser->reordered = true;
		stack_push(parser, parser->document->head);
		in_head(parser, token);
		stack_remove(parser, 2);
		return DONE;
	}
	if (is_start(token, TAG_FRAMESET)) {
		tree_insert(parser, &token->node);
		parser->mode = MODE_FRAMESET;
		return DONE;
	}
	bool given = is_start(token, TAG_BODY);
	parser->document->body = given ? tree_insert(parser, &token->node)
				       : tree_insert_implied(parser, TAG_BODY);
	parser->frameset_ok = !given;
	parser->mode = MODE_BODY;
	return given ? DONE : AGAIN;
}

static enum outcome among_frames(struct parser *parser, struct token *token)
{
	if (token->kind == TOKEN_TEXT) {
		while (!tree_take_space(parser, token, true)) {
			token->node.offset++;
			token->node.size--;
		}
	} else if (is_start(token, TAG_NOFRAMES)) {
		in_head(parser, token);
	} else if (!parser->open_counts[TAG_FRAMESET]) {
		return DONE;
	} else if (is_start(token, TAG_FRAMESET)) {
		tree_insert(parser, &token->node);
	} else if (is_start(token, TAG_FRAME)) {
		tree_insert_leaf(parser, &token->node);
	} else if (is_end(token, TAG_FRAMESET)) {
		stack_pop(parser);
	}
	return DONE;
}

enum outcome in_outer_mode(struct parser *parser, struct token *token)
{
	if (parser->mode == MODE_BEFORE_HTML)
		return before(parser, token, TAG_HTML, MODE_BEFORE_HEAD);
	if (is_start(token, TAG_HTML))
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
