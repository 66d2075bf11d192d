/*
 * The "in body" rules. With comments left out, the modes after the body add
 * nothing to these, so </body> and </html> change no mode.
 */
#include "web/html/parser.h"

static inline void close_paragraph(struct parser *parser)
{
	if (parser->open_counts[TAG_P])
		stack_close(parser, TAG_P, SCOPE_BUTTON);
}

static bool in_scope(struct parser *parser, enum tag tag)
{
	return stack_find_in_scope(parser, tag, SCOPE_DEFAULT);
}

static bool in_template(const struct parser *parser)
{
	return parser->open_counts[TAG_TEMPLATE];
}

static void insert_block(struct parser *parser, const struct html_token *token)
{
	close_paragraph(parser);
	tree_insert(parser, &token->node);
}

static node_id insert_inline(struct parser *parser,
			     const struct html_token *token)
{
	formatting_reopen(parser);
	return tree_insert(parser, &token->node);
}

static void insert_void(struct parser *parser, const struct html_token *token)
{
	formatting_reopen(parser);
	tree_insert_leaf(parser, &token->node);
}

/* A new <li>, <dd> or <dt> ends the open one. */
static void close_list_item(struct parser *parser, enum tag tag, enum tag twin)
{
	if (!parser->open_counts[tag] && !parser->open_counts[twin])
		return;
	for (size_t depth = parser->depth; depth; depth--) {
		const struct open_element *open = &parser->stack[depth];
		if (open->tag == tag || open->tag == twin) {
			stack_pop_from(parser, depth);
			return;
		}
		if ((open->traits & TRAIT_SPECIAL) &&
		    open->tag != TAG_ADDRESS && open->tag != TAG_DIV &&
		    open->tag != TAG_P)
			return;
	}
}

static void start_frameset(struct parser *parser,
			   const struct html_token *token)
{
	if (!parser->frameset_ok || !parser->open_counts[TAG_BODY])
		return;
	tree_detach(parser, parser->document->body);
	parser->document->body = 0;
	stack_pop_from(parser, 2);
	tree_insert(parser, &token->node);
	parser->mode = MODE_FRAMESET;
}

static void start_form(struct parser *parser, const struct html_token *token)
{
	if (parser->form && !in_template(parser))
		return;
	insert_block(parser, token);
	if (!in_template(parser))
		parser->form = parser_current(parser)->id;
}

static void start_option(struct parser *parser, const struct html_token *token)
{
	if (in_scope(parser, TAG_SELECT))
		stack_close_implied(parser, token->node.tag == TAG_OPTION
						    ? TAG_OPTGROUP
						    : TAG_DOCUMENT);
	else if (parser_current(parser)->tag == TAG_OPTION)
		stack_pop(parser);
	insert_inline(parser, token);
}

/* The start tags after which a <frameset> can no longer replace the body. */
static bool start_content(struct parser *parser, struct html_token *token)
{
	switch (token->node.tag) {
	case TAG_LI:
		close_list_item(parser, TAG_LI, TAG_LI);
		insert_block(parser, token);
		break;
	case TAG_DD:
	case TAG_DT:
		close_list_item(parser, TAG_DD, TAG_DT);
		insert_block(parser, token);
		break;
	case TAG_PRE:
	case TAG_LISTING:
		insert_block(parser, token);
		tokenizer_skip_line_break(parser);
		break;
	case TAG_BUTTON:
		stack_close(parser, TAG_BUTTON, SCOPE_DEFAULT);
		insert_inline(parser, token);
		break;
	case TAG_APPLET:
	case TAG_MARQUEE:
	case TAG_OBJECT:
		insert_inline(parser, token);
		formatting_add_marker(parser);
		break;
	case TAG_TABLE:
		if (!parser->document->quirks)
			close_paragraph(parser);
		tree_insert(parser, &token->node);
		parser->mode = MODE_TABLE;
		break;
	case TAG_IMAGE:
		token->node.tag = TAG_IMG;
		insert_void(parser, token);
		break;
	case TAG_AREA:
	case TAG_BR:
	case TAG_EMBED:
	case TAG_IMG:
	case TAG_KEYGEN:
	case TAG_WBR:
		insert_void(parser, token);
		break;
	case TAG_HR:
		close_paragraph(parser);
		if (in_scope(parser, TAG_SELECT))
			stack_close_implied(parser, TAG_DOCUMENT);
		tree_insert_leaf(parser, &token->node);
		break;
	case TAG_TEXTAREA:
		tokenizer_skip_line_break(parser);
		tree_insert_with_content(parser, token);
		break;
	case TAG_XMP:
		close_paragraph(parser);
		formatting_reopen(parser);
		tree_insert_with_content(parser, token);
		break;
	case TAG_IFRAME:
		tree_insert_with_content(parser, token);
		break;
	case TAG_SELECT:
		if (!stack_close(parser, TAG_SELECT, SCOPE_DEFAULT))
			insert_inline(parser, token);
		break;
	default:
		return false;
	}
	parser->frameset_ok = false;
	return true;
}

static void start_other(struct parser *parser, struct html_token *token)
{
	enum tag tag = token->node.tag;
	switch (tag) {
	case TAG_INPUT:
		stack_close(parser, TAG_SELECT, SCOPE_DEFAULT);
		insert_void(parser, token);
		if (!span_is_nocase(token_attribute(parser, token, "type"),
				    "hidden"))
			parser->frameset_ok = false;
		break;
	case TAG_PARAM:
	case TAG_SOURCE:
	case TAG_TRACK:
		tree_insert_leaf(parser, &token->node);
		break;
	case TAG_FORM:
		start_form(parser, token);
		break;
	case TAG_OPTION:
	case TAG_OPTGROUP:
		start_option(parser, token);
		break;
	case TAG_RB:
	case TAG_RTC:
	case TAG_RP:
	case TAG_RT:
		if (in_scope(parser, TAG_RUBY))
			stack_close_implied(parser,
					    tag == TAG_RP || tag == TAG_RT
						    ? TAG_RTC
						    : TAG_DOCUMENT);
		tree_insert(parser, &token->node);
		break;
	case TAG_SVG:
	case TAG_MATH:
		formatting_reopen(parser);
		foreign_insert(parser, token,
			       tag == TAG_SVG ? NODE_SVG : NODE_MATHML);
		break;
	case TAG_PLAINTEXT:
		insert_block(parser, token);
		token->kind = TOKEN_TEXT;
		token->node = tokenizer_read_content(parser, token);
		if (token->node.size)
			insert_void(parser, token);
		break;
	case TAG_NOEMBED:
		tree_insert_with_content(parser, token);
		break;
	case TAG_HTML:
		if (!in_template(parser))
			tree_merge_attributes(parser, parser->stack[1].id,
					      token);
		break;
	case TAG_BODY:
		if (in_template(parser))
			break;
		parser->frameset_ok = false;
		tree_merge_attributes(parser, parser->document->body, token);
		break;
	case TAG_FRAMESET:
		start_frameset(parser, token);
		break;
	case TAG_FRAME:
	case TAG_HEAD:
		break;
	default:
		insert_inline(parser, token);
	}
}

static void start_formatting(struct parser *parser,
			     const struct html_token *token)
{
	if (token->node.tag == TAG_A) {
		formatting_close_link(parser);
	} else if (token->node.tag == TAG_NOBR) {
		formatting_reopen(parser);
		if (in_scope(parser, TAG_NOBR) &&
		    !formatting_close(parser, TAG_NOBR))
			stack_close(parser, TAG_NOBR, SCOPE_DEFAULT);
	}
	formatting_add(parser, insert_inline(parser, token));
}

static void start_tag(struct parser *parser, struct html_token *token)
{
	enum tag tag = token->node.tag;
	if (tag_has(tag, TRAIT_CONTAINER) || tag == TAG_P) {
		insert_block(parser, token);
	} else if (tag_has(tag, TRAIT_FORMATTING)) {
		start_formatting(parser, token);
	} else if (tag_has(tag, TRAIT_HEADING)) {
		close_paragraph(parser);
		if (parser_current(parser)->traits & TRAIT_HEADING)
			stack_pop(parser);
		tree_insert(parser, &token->node);
	} else if (tag_has(tag, TRAIT_HEAD_CONTENT)) {
		in_head(parser, token);
	} else if (!tag_has(tag, TRAIT_TABLE_PART) &&
		   !start_content(parser, token)) {
		start_other(parser, token);
	}
}

static void end_form(struct parser *parser)
{
	if (in_template(parser)) {
		stack_close(parser, TAG_FORM, SCOPE_DEFAULT);
		return;
	}
	size_t depth = stack_find_in_scope(parser, TAG_FORM, SCOPE_DEFAULT);
	if (depth && parser->stack[depth].id == parser->form) {
		stack_close_implied(parser, TAG_DOCUMENT);
		stack_remove(parser, depth);
	}
	parser->form = 0;
}

/* The end tag of any heading ends the open one. */
static void end_heading(struct parser *parser)
{
	size_t depth = parser->depth;
	while (!(parser->stack[depth].traits & (TRAIT_HEADING | TRAIT_SCOPE)))
		depth--;
	if (parser->stack[depth].traits & TRAIT_HEADING)
		stack_pop_from(parser, depth);
}

static void end_other(struct parser *parser, const struct html_token *token)
{
	if (!parser->open_counts[token->node.tag])
		return;
	for (size_t depth = parser->depth; depth; depth--) {
		const struct open_element *open = &parser->stack[depth];
		if (open->tag == token->node.tag &&
		    token_names(parser, token, open->id)) {
			stack_pop_from(parser, depth);
			return;
		}
		if (open->traits & TRAIT_SPECIAL)
			return;
	}
}

static void end_tag(struct parser *parser, struct html_token *token)
{
	enum tag tag = token->node.tag;
	switch (tag) {
	case TAG_P:
		if (!stack_close(parser, TAG_P, SCOPE_BUTTON))
			tree_insert_leaf(parser, &(struct node){.tag = TAG_P});
		break;
	case TAG_LI:
		stack_close(parser, TAG_LI, SCOPE_LIST_ITEM);
		break;
	case TAG_BUTTON:
	case TAG_DD:
	case TAG_DT:
	case TAG_LISTING:
	case TAG_PRE:
	case TAG_SELECT:
		stack_close(parser, tag, SCOPE_DEFAULT);
		break;
	case TAG_APPLET:
	case TAG_MARQUEE:
	case TAG_OBJECT:
		if (stack_close(parser, tag, SCOPE_DEFAULT))
			formatting_clear_to_marker(parser);
		break;
	case TAG_BR:
		token->node.attribute_count = 0;
		start_content(parser, token);
		break;
	case TAG_FORM:
		end_form(parser);
		break;
	case TAG_TEMPLATE:
		in_head(parser, token);
		break;
	case TAG_BODY:
	case TAG_HTML:
		break;
	default:
		if (tag_has(tag, TRAIT_CONTAINER))
			stack_close(parser, tag, SCOPE_DEFAULT);
		else if (tag_has(tag, TRAIT_HEADING))
			end_heading(parser);
		else if (!tag_has(tag, TRAIT_FORMATTING) ||
			 !formatting_close(parser, tag))
			end_other(parser, token);
	}
}

enum mode_outcome in_body(struct parser *parser, struct html_token *token)
{
	if (token->kind == TOKEN_TEXT) {
		parser->frameset_ok &= !!(token->node.flags & NODE_BLANK);
		insert_void(parser, token);
	} else if (token->kind == TOKEN_START) {
		start_tag(parser, token);
	} else if (token->kind == TOKEN_END) {
		end_tag(parser, token);
	}
	return MODE_DONE;
}
