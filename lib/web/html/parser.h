/*
 * The inside of the parser, which follows the HTML standard's tree construction
 * with scripting off. The files of this folder share it; nothing else may.
 *
 * While a tree is built, a node's `end` holds its last child.
 */
#ifndef WASH_PARSER_H
#define WASH_PARSER_H

#include "web/html/document.h"

enum html_token_kind { TOKEN_START, TOKEN_END, TOKEN_TEXT, TOKEN_EOF };

struct html_token {
	enum html_token_kind kind;
	bool self_closing;
	struct node node; /* as it would be inserted */
};

/* In the order that parser.c relies on: body, table modes, outer modes. */
enum html_mode {
	MODE_BODY,
	MODE_CELL,
	MODE_CAPTION,
	MODE_TABLE,
	MODE_TABLE_BODY,
	MODE_ROW,
	MODE_COLUMN_GROUP,
	MODE_TEMPLATE,
	MODE_BEFORE_HTML,
	MODE_BEFORE_HEAD,
	MODE_HEAD,
	MODE_HEAD_NOSCRIPT,
	MODE_AFTER_HEAD,
	MODE_FRAMESET,
};

/* What a foreign element has for its tag on the stack: no HTML rule names it.
 */
#define TAG_FOREIGN TAG_TEXT
/* Set on elements while they are on the stack. */
#define NODE_OPEN 0x80
#define NODE_FOREIGN (NODE_SVG | NODE_MATHML)
#define DETACHED UINT32_MAX

struct open_element {
	node_id id;
	uint16_t traits;
	uint8_t tag;
	uint8_t template_mode; /* of a <template> */
};

enum { FORMATTING_LIMIT = 2 * HTML_DEPTH_LIMIT };

struct parser {
	unsigned
		early_ends; /* of elements that would have swallowed the page */
	struct document *document;
	const char *at, *end;
	enum html_mode mode;
	bool frameset_ok, foster_parenting;
	bool reordered; /* nodes are no longer in document order */
	node_id form;
	size_t depth, element_count;
	/* Bounds the copies of formatting elements, and so time and memory. */
	int64_t copy_budget;
	size_t formatting_count;
	uint16_t open_counts[TAG_COUNT];
	struct open_element stack[HTML_DEPTH_LIMIT + 1]; /* from the document */
	node_id formatting[FORMATTING_LIMIT];            /* 0 is a marker */
};

/* A mode's rules return whether the token must be processed again. */
enum mode_outcome { MODE_DONE, MODE_AGAIN };

static inline struct node *parser_node(struct parser *parser, node_id id)
{
	return &parser->document->nodes.items[id];
}

static inline struct open_element *parser_current(struct parser *parser)
{
	return &parser->stack[parser->depth];
}

static inline bool token_is_start(const struct html_token *token, enum tag tag)
{
	return token->kind == TOKEN_START && token->node.tag == tag;
}

static inline bool token_is_end(const struct html_token *token, enum tag tag)
{
	return token->kind == TOKEN_END && token->node.tag == tag;
}

/* Whether the tag has the element's name. */
static inline bool token_names(struct parser *parser,
			       const struct html_token *token, node_id id)
{
	const struct document *document = parser->document;
	return html_tag(document, id) == token->node.tag &&
	       (token->node.tag != TAG_OTHER ||
		span_equal_nocase(html_name(document, id),
				  html_source(document, token->node.offset,
					      token->node.size)));
}

/* tokenizer.c */
void tokenizer_start(struct parser *parser);
/* Reads the content and the end tag of an element that holds only text. */
struct node tokenizer_read_content(struct parser *parser,
				   const struct html_token *token);
void tokenizer_skip_line_break(struct parser *parser);

/* doctype.c: `doctype` is what follows the keyword, up to the ">". */
bool doctype_is_quirky(span doctype);

/* tree.c */
static inline node_id tree_create(struct parser *parser, struct node node)
{
	node.parent = DETACHED;
	node.previous = node.end = 0;
	parser->element_count += node.tag >= TAG_OTHER;
	vector_push(&parser->document->nodes, node);
	return (node_id)parser->document->nodes.count - 1;
}

static inline void tree_append(struct parser *parser, node_id parent,
			       node_id id)
{
	struct node *node = parser_node(parser, id);
	node->parent = parent;
	node->previous = parser_node(parser, parent)->end;
	parser_node(parser, parent)->end = id;
}

void tree_detach(struct parser *parser, node_id id);
/* Adds a node under the open element at `depth`, or before its table. */
void tree_place(struct parser *parser, size_t depth, node_id id);
node_id tree_insert_leaf(struct parser *parser, const struct node *node);
node_id tree_insert(struct parser *parser, const struct node *element);
node_id tree_insert_implied(struct parser *parser, enum tag tag);
void tree_insert_with_content(struct parser *parser,
			      const struct html_token *token);
/* Takes the white space off the start of a text. True if nothing else is left.
 */
bool tree_take_space(struct parser *parser, struct html_token *token,
		     bool insert);
void tree_merge_attributes(struct parser *parser, node_id id,
			   const struct html_token *token);
span token_attribute(struct parser *parser, const struct html_token *token,
		     const char *name);
void tree_finish(struct parser *parser);

/* stack.c. Searches return a depth, or 0. */
enum html_scope { SCOPE_DEFAULT, SCOPE_BUTTON, SCOPE_LIST_ITEM, SCOPE_TABLE };
void stack_push(struct parser *parser, node_id id);
void stack_remove(struct parser *parser, size_t depth);
size_t stack_find(struct parser *parser, node_id id);
size_t stack_find_in_scope(struct parser *parser, enum tag tag,
			   enum html_scope scope);
/* Pops up to the element if it is in scope, and returns whether it was. */
bool stack_close(struct parser *parser, enum tag tag, enum html_scope scope);
void stack_close_implied(struct parser *parser, enum tag except);
void stack_reset_mode(struct parser *parser);
void stack_make_room(struct parser *parser, enum tag tag);

static inline void stack_push_as(struct parser *parser,
				 struct open_element open)
{
	parser_node(parser, open.id)->flags |= NODE_OPEN;
	parser->stack[++parser->depth] = open;
	parser->open_counts[open.tag]++;
}

static inline void stack_pop(struct parser *parser)
{
	const struct open_element *top = &parser->stack[parser->depth--];
	parser->open_counts[top->tag]--;
	parser_node(parser, top->id)->flags &= ~NODE_OPEN;
}

/* Pops the element at `depth` and all inside it. */
static inline void stack_pop_from(struct parser *parser, size_t depth)
{
	while (parser->depth >= depth)
		stack_pop(parser);
}

/* formatting.c */
void formatting_add(struct parser *parser, node_id id);
void formatting_add_marker(struct parser *parser);
void formatting_clear_to_marker(struct parser *parser);
void formatting_reopen_closed(struct parser *parser);
/* The "adoption agency". Returns false if it has no such element to close. */
bool formatting_close(struct parser *parser, enum tag tag);
void formatting_close_link(struct parser *parser);

/* 0 if there is none since the last marker. */
static inline node_id formatting_last(const struct parser *parser)
{
	return parser->formatting_count
		       ? parser->formatting[parser->formatting_count - 1]
		       : 0;
}

static inline bool formatting_has_closed(struct parser *parser)
{
	node_id last = formatting_last(parser);
	return last && !(parser_node(parser, last)->flags & NODE_OPEN);
}

static inline void formatting_reopen(struct parser *parser)
{
	if (formatting_has_closed(parser))
		formatting_reopen_closed(parser);
}

/* The modes, in mode_*.c */
enum mode_outcome in_body(struct parser *parser, struct html_token *token);
enum mode_outcome in_head(struct parser *parser, struct html_token *token);
enum mode_outcome in_outer_mode(struct parser *parser,
				struct html_token *token);
enum mode_outcome in_table_mode(struct parser *parser,
				struct html_token *token);
/* Returns false if the token is for the HTML rules after all. */
bool in_foreign_content(struct parser *parser, struct html_token *token);
void foreign_insert(struct parser *parser, struct html_token *token,
		    uint8_t namespace);

#endif
