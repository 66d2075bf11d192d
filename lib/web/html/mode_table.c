/* The modes inside a table, and inside a template, which may hold table parts.
 */
#include "web/html/parser.h"

static bool is_section(enum tag tag)
{
	return tag == TAG_TBODY || tag == TAG_THEAD || tag == TAG_TFOOT;
}

static bool starts_part(const struct html_token *token)
{
	return token->kind == TOKEN_START &&
	       tag_has(token->node.tag, TRAIT_TABLE_PART);
}

static bool in_table_scope(struct parser *parser, enum tag tag)
{
	return stack_find_in_scope(parser, tag, SCOPE_TABLE);
}

/* Whether an end tag is of the table or a part, and so not for the body. */
static bool ends_part(const struct html_token *token)
{
	return token->kind == TOKEN_END &&
	       (tag_has(token->node.tag, TRAIT_TABLE_PART) ||
		token->node.tag == TAG_TABLE);
}

/* Closes whatever strayed into the part that the mode is for. */
static void return_to_part(struct parser *parser)
{
	while (!(parser_current(parser)->traits & TRAIT_TABLE_PART) &&
	       parser_current(parser)->tag != TAG_TABLE &&
	       parser_current(parser)->tag != TAG_TEMPLATE && parser->depth > 2)
		stack_pop(parser);
}

/* Opens a part from its tag, or as implied by a part that belongs in it. */
static enum mode_outcome open_part(struct parser *parser,
				   struct html_token *token, enum tag tag,
				   enum html_mode mode)
{
	return_to_part(parser);
	parser->mode = mode;
	if (token->node.tag != tag) {
		tree_insert_implied(parser, tag);
		return MODE_AGAIN;
	}
	tree_insert(parser, &token->node);
	if (mode == MODE_CELL || mode == MODE_CAPTION)
		formatting_add_marker(parser);
	return MODE_DONE;
}

/*
 * Closes the part that the mode is for, for its own end tag or for a token that
 * belongs further out. In a template there may be no such part.
 */
static enum mode_outcome close_part(struct parser *parser,
				    struct html_token *token,
				    enum html_mode outer)
{
	if (token->kind == TOKEN_END &&
	    !in_table_scope(parser, token->node.tag))
		return MODE_DONE;
	size_t depth = parser->depth;
	while (depth && !(parser->stack[depth].traits & TRAIT_TABLE_PART) &&
	       parser->stack[depth].tag != TAG_TEMPLATE)
		depth--;
	if (!depth || parser->stack[depth].tag == TAG_TEMPLATE)
		return MODE_DONE;
	bool own_end = token_is_end(token, parser->stack[depth].tag);
	stack_pop_from(parser, depth);
	if (parser->mode == MODE_CELL || parser->mode == MODE_CAPTION)
		formatting_clear_to_marker(parser);
	parser->mode = outer;
	return own_end ? MODE_DONE : MODE_AGAIN;
}

static enum mode_outcome start_part_of_table(struct parser *parser,
					     struct html_token *token)
{
	enum tag tag = token->node.tag;
	if (tag == TAG_CAPTION)
		return open_part(parser, token, tag, MODE_CAPTION);
	if (tag == TAG_COLGROUP || tag == TAG_COL)
		return open_part(parser, token, TAG_COLGROUP,
				 MODE_COLUMN_GROUP);
	return open_part(parser, token, is_section(tag) ? tag : TAG_TBODY,
			 MODE_TABLE_BODY);
}

static bool may_stay_in_table(struct parser *parser,
			      const struct html_token *token)
{
	if (token->kind == TOKEN_TEXT)
		return (token->node.flags & NODE_BLANK) &&
		       ((parser_current(parser)->traits & TRAIT_TABLE_PART) ||
			parser_current(parser)->tag == TAG_TABLE ||
			parser_current(parser)->tag == TAG_TEMPLATE);
	return token_is_start(token, TAG_INPUT) &&
	       span_is_nocase(token_attribute(parser, token, "type"), "hidden");
}

static enum mode_outcome in_table(struct parser *parser,
				  struct html_token *token)
{
	if (starts_part(token))
		return start_part_of_table(parser, token);
	if (token_is_start(token, TAG_TABLE) ||
	    token_is_end(token, TAG_TABLE)) {
		if (!stack_close(parser, TAG_TABLE, SCOPE_TABLE))
			return MODE_DONE;
		stack_reset_mode(parser);
		return token->kind == TOKEN_START ? MODE_AGAIN : MODE_DONE;
	}
	if (token_is_start(token, TAG_STYLE) ||
	    token_is_start(token, TAG_SCRIPT) ||
	    token_is_start(token, TAG_TEMPLATE))
		return in_head(parser, token);
	if (token_is_start(token, TAG_FORM)) {
		if (!parser->form && !parser->open_counts[TAG_TEMPLATE])
			parser->form = tree_insert_leaf(parser, &token->node);
	} else if (may_stay_in_table(parser, token)) {
		tree_insert_leaf(parser, &token->node);
	} else if (!ends_part(token)) {
		parser->foster_parenting = true;
		in_body(parser, token);
		parser->foster_parenting = false;
	}
	return MODE_DONE;
}

static enum mode_outcome in_section(struct parser *parser,
				    struct html_token *token)
{
	if (starts_part(token) &&
	    (token->node.tag == TAG_TR || tag_is_cell(token->node.tag)))
		return open_part(parser, token, TAG_TR, MODE_ROW);
	if (starts_part(token) || ends_part(token))
		return close_part(parser, token, MODE_TABLE);
	return in_table(parser, token);
}

static enum mode_outcome in_row(struct parser *parser, struct html_token *token)
{
	if (starts_part(token) && tag_is_cell(token->node.tag))
		return open_part(parser, token, token->node.tag, MODE_CELL);
	if (starts_part(token) || ends_part(token))
		return close_part(parser, token, MODE_TABLE_BODY);
	return in_table(parser, token);
}

static enum mode_outcome in_column_group(struct parser *parser,
					 struct html_token *token)
{
	if (tree_take_space(parser, token, true) ||
	    token_is_end(token, TAG_COL))
		return MODE_DONE;
	if (token_is_start(token, TAG_HTML) ||
	    token_is_start(token, TAG_TEMPLATE) ||
	    token_is_end(token, TAG_TEMPLATE))
		return in_body(parser, token);
	if (token_is_start(token, TAG_COL)) {
		tree_insert_leaf(parser, &token->node);
		return MODE_DONE;
	}
	if (parser_current(parser)->tag != TAG_COLGROUP)
		return MODE_DONE;
	stack_pop(parser);
	parser->mode = MODE_TABLE;
	return token_is_end(token, TAG_COLGROUP) ? MODE_DONE : MODE_AGAIN;
}

/* A template's first element settles what kind of content it holds. */
static enum mode_outcome in_template(struct parser *parser,
				     struct html_token *token)
{
	enum tag tag = token->node.tag;
	if (token->kind == TOKEN_END && tag != TAG_TEMPLATE)
		return MODE_DONE;
	if (token->kind != TOKEN_START || tag_has(tag, TRAIT_HEAD_CONTENT))
		return in_body(parser, token);
	parser->mode = tag == TAG_COL       ? MODE_COLUMN_GROUP
		       : tag == TAG_TR      ? MODE_TABLE_BODY
		       : tag_is_cell(tag)   ? MODE_ROW
		       : starts_part(token) ? MODE_TABLE
					    : MODE_BODY;
	size_t depth = stack_find_in_scope(parser, TAG_TEMPLATE, SCOPE_TABLE);
	parser->stack[depth].template_mode = (uint8_t)parser->mode;
	return MODE_AGAIN;
}

enum mode_outcome in_table_mode(struct parser *parser, struct html_token *token)
{
	switch (parser->mode) {
	case MODE_TABLE:
		return in_table(parser, token);
	case MODE_TABLE_BODY:
		return in_section(parser, token);
	case MODE_ROW:
		return in_row(parser, token);
	case MODE_COLUMN_GROUP:
		return in_column_group(parser, token);
	case MODE_TEMPLATE:
		return in_template(parser, token);
	default:
		if (!starts_part(token) && !ends_part(token))
			return in_body(parser, token);
		return close_part(parser, token,
				  parser->mode == MODE_CELL ? MODE_ROW
							    : MODE_TABLE);
	}
}
