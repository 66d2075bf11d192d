/*
 * Finds where tokens are, and decodes nothing. The source ends with one of each
 * byte that a scan stops at, so no scan checks for the end as it goes.
 */
#include "core/simd.h"
#include "web/html/entity.h"
#include "web/html/parser.h"

#define SENTINELS "<>\"'"

enum { MOST_ATTRIBUTES = 1024 };

void tokenizer_start(struct parser *parser)
{
	struct buffer *source = &parser->document->source;
	char *end = buffer_reserve(source, 0);
	memset(end, 0, BUFFER_PADDING);
	memcpy(end, SENTINELS, sizeof SENTINELS);
	parser->at = source->data;
	parser->end = end;
}

static inline uint32_t offset_of(const struct parser *parser, const char *at)
{
	return (uint32_t)(at - parser->document->source.data);
}

/* Moves to the first white space, ">" or either of the two other bytes. */
static inline const char *skip_word(const char *at, unsigned char stop,
				    unsigned char other_stop)
{
	for (;; at += 16) {
		bytes16 bytes = simd_load(at);
		unsigned stops =
			simd_mask(simd_spaces(bytes) | (bytes == '>') |
				  (bytes == stop) | (bytes == other_stop));
		if (stops)
			return at + __builtin_ctz(stops);
	}
}

static inline uint64_t places_in_64(const char *at, unsigned char byte)
{
	uint64_t places = 0;
#pragma GCC unroll 4
	for (int i = 0; i < 64; i += 16)
		places |= (uint64_t)simd_mask(simd_load(at + i) == byte) << i;
	return places;
}

static inline const char *skip_to(const char *at, unsigned char stop)
{
	for (;; at += 64) {
		uint64_t stops = places_in_64(at, stop);
		if (stops)
			return at + __builtin_ctzll(stops);
	}
}

static inline const char *skip_space(const char *at)
{
	if (!ascii_is_space(*at))
		return at;
	for (;; at += 16) {
		unsigned stops = simd_mask(~simd_spaces(simd_load(at)));
		if (stops)
			return at + __builtin_ctz(stops);
	}
}

static inline const char *read_attribute(const struct parser *parser,
					 const char *at,
					 struct attribute *attribute)
{
	const char *name = at, *value;
	at = skip_word(at + 1, '/', '=');
	attribute->name_offset = offset_of(parser, name);
	attribute->name_size = (uint32_t)(at - name);
	/* For name="value", the second quote is sought from the name's start,
	 * so that the processor runs both scans at once. */
	uint64_t quotes = places_in_64(name, '"');
	if (!memcmp(at, "=\"", 2) && quotes &&
	    name + __builtin_ctzll(quotes) == at + 1) {
		quotes &= quotes - 1;
		value = at + 2;
		at = quotes ? name + __builtin_ctzll(quotes)
			    : skip_to(name + 64, '"');
		attribute->value_offset = offset_of(parser, value);
		attribute->value_size = (uint32_t)(at - value);
		return at + 1;
	}
	if (*at != '=' && *(at = skip_space(at)) != '=') {
		attribute->value_offset = attribute->name_offset;
		attribute->value_size = 0;
		return at;
	}
	at++;
	if (*at != '"')
		at = skip_space(at);
	bool quoted = *at == '"' || *at == '\'';
	value = at + quoted;
	at = quoted ? skip_to(value, (unsigned char)*at)
		    : skip_word(at, '>', '>');
	attribute->value_offset = offset_of(parser, value);
	attribute->value_size = (uint32_t)(at - value);
	return at + quoted;
}

/* Reads from a tag's name to its ">". A tag that the page cuts off is no tag.
 */
static inline void read_tag(struct parser *parser, const char *name,
			    struct html_token *token)
{
	struct document *document = parser->document;
	const char *at = skip_word(name, '/', '/');
	size_t first = document->attributes.count, count = 0;
	token->node = (struct node){
		.offset = offset_of(parser, name),
		.size = (uint32_t)(at - name),
		.first_attribute = (uint32_t)first,
		.tag = tag_find_padded(span_between(name, at)),
	};
	token->self_closing = false;
	while (*at != '>' && at < parser->end) {
		at += *at == ' ';
		if ((unsigned char)*at <= '>') {
			at = skip_space(at);
			if (*at == '>' || at >= parser->end)
				break;
			if (*at == '/') {
				token->self_closing = *++at == '>';
				continue;
			}
		}
		vector_reserve(&document->attributes, first + count + 1);
		at = read_attribute(parser, at,
				    &document->attributes.items[first + count]);
		count += count < MOST_ATTRIBUTES;
	}
	if (at >= parser->end) {
		token->kind = TOKEN_EOF;
		parser->at = parser->end;
		return;
	}
	parser->at = at + 1;
	token->node.attribute_count = (uint16_t)count;
	if (token->kind == TOKEN_START)
		document->attributes.count += count;
}

static struct node text_node(const struct parser *parser, const char *start,
			     const char *end, uint8_t flags)
{
	return (struct node){.offset = offset_of(parser, start),
			     .size = (uint32_t)(end - start),
			     .tag = TAG_TEXT,
			     .flags = flags};
}

static struct node content_node(const struct parser *parser, const char *start,
				const char *end, uint8_t flags)
{
	return text_node(parser, start, end,
			 skip_space(start) >= end ? flags | NODE_BLANK : flags);
}

static inline bool opens_markup(const struct parser *parser, const char *at)
{
	return ascii_is_letter(at[1]) || at[1] == '!' || at[1] == '?' ||
	       (at[1] == '/' && at + 2 < parser->end);
}

static inline void read_text(struct parser *parser, struct html_token *token)
{
	const char *start = parser->at, *at = skip_space(start);
	const char *first_word = at;
	if (*at != '<')
		at = skip_to(at, '<');
	while (at < parser->end && !opens_markup(parser, at))
		at = skip_to(at + 1, '<');
	token->kind = TOKEN_TEXT;
	token->node =
		text_node(parser, start, at, at == first_word ? NODE_BLANK : 0);
	parser->at = at;
}

static const char *find_or_end(const struct parser *parser, const char *from,
			       char byte)
{
	const char *found =
		from < parser->end
			? memchr(from, byte, (size_t)(parser->end - from))
			: NULL;
	return found ? found : parser->end;
}

static void skip_past(struct parser *parser, const char *last)
{
	parser->at = last < parser->end ? last + 1 : parser->end;
}

static void skip_comment(struct parser *parser)
{
	const char *inside = parser->at + strlen("<!--"), *at = inside;
	for (; (at = find_or_end(parser, at, '>')) < parser->end; at++)
		if (!memcmp(at - 2, "--", 2) ||
		    (at - inside >= 3 && !memcmp(at - 3, "--!", 3)))
			break;
	skip_past(parser, at);
}

/* Reads what starts with "<!", "<?" or "</" and no name. True if it is text. */
static bool read_declaration(struct parser *parser, struct html_token *token)
{
	span rest = span_between(parser->at, parser->end);
	if (span_starts(rest, "<!--")) {
		skip_comment(parser);
		return false;
	}
	if (span_starts(rest, "<![CDATA[") &&
	    parser_current(parser)->tag == TAG_FOREIGN) {
		rest = span_skip(rest, strlen("<![CDATA["));
		const char *close = span_find(rest, span_of("]]>"));
		token->kind = TOKEN_TEXT;
		token->node =
			content_node(parser, rest.data,
				     close ? close : parser->end, NODE_RAW);
		skip_past(parser, close ? close + 2 : parser->end);
		return token->node.size;
	}
	const char *close = find_or_end(parser, parser->at, '>');
	if (parser->mode == MODE_BEFORE_HTML &&
	    span_starts_nocase(rest, "<!doctype"))
		parser->document->quirks = doctype_is_quirky(
			span_between(parser->at + strlen("<!doctype"), close));
	skip_past(parser, close);
	return false;
}

/* Nearly every end tag is the current element's, spelt the same. */
static inline bool read_expected_end(struct parser *parser,
				     struct html_token *token)
{
	const struct node *open =
		parser_node(parser, parser_current(parser)->id);
	const char *name = parser->at + 2;
	unsigned same = simd_mask(
		simd_load(name) ==
		simd_load(parser->document->source.data + open->offset));
	if ((unsigned)__builtin_ctz(~same) < open->size ||
	    name[open->size] != '>' || !open->size ||
	    name + open->size >= parser->end)
		return false;
	token->kind = TOKEN_END;
	token->node = (struct node){
		.offset = open->offset, .size = open->size, .tag = open->tag};
	parser->at = name + open->size + 1;
	return true;
}

void tokenizer_next(struct parser *parser, struct html_token *token)
{
	for (const char *at; (at = parser->at) < parser->end;) {
		if (*at != '<' || !opens_markup(parser, at)) {
			read_text(parser, token);
			return;
		}
		bool closes = at[1] == '/';
		if (closes && read_expected_end(parser, token))
			return;
		if (ascii_is_letter(at[1 + closes])) {
			token->kind = closes ? TOKEN_END : TOKEN_START;
			read_tag(parser, at + 1 + closes, token);
			return;
		}
		if (read_declaration(parser, token))
			return;
	}
	token->kind = TOKEN_EOF;
}

static bool is_name(const struct parser *parser, const char *at,
		    const char *name)
{
	size_t size = strlen(name);
	return at + size < parser->end &&
	       span_is_nocase((span){at, size}, name) &&
	       (ascii_is_space(at[size]) || at[size] == '/' || at[size] == '>');
}

static const char *find_end_tag(const struct parser *parser, const char *name)
{
	const char *at = parser->at;
	while ((at = find_or_end(parser, at, '<')) < parser->end &&
	       !(at[1] == '/' && is_name(parser, at + 2, name)))
		at++;
	return at;
}

/*
 * Inside <!-- --> in a script, an inner <script> hides the next end tag.
 * Returns the real end tag, or else the comment's last byte.
 */
static const char *skip_script_comment(const struct parser *parser,
				       const char *at)
{
	for (bool nested = false; at < parser->end; at++) {
		if (*at == '>' && !memcmp(at - 2, "--", 2))
			break;
		if (*at != '<')
			continue;
		bool closes = at[1] == '/';
		if (!is_name(parser, at + 1 + closes, "script"))
			continue;
		if (closes && !nested)
			break;
		nested = !closes;
	}
	return at;
}

static const char *find_script_end(const struct parser *parser)
{
	const char *at = parser->at;
	for (; (at = find_or_end(parser, at, '<')) < parser->end; at++) {
		if (!memcmp(at, "<!--", 4))
			at = skip_script_comment(parser, at + 4);
		if (at >= parser->end ||
		    (!memcmp(at, "</", 2) && is_name(parser, at + 2, "script")))
			break;
	}
	return at;
}

/* Each has cost a search to the end of the page. */
#define EARLY_END_LIMIT 64

/* XHTML may be served as HTML, or saved with no word of what it was. */
static bool is_xhtml(const struct parser *parser)
{
	span opening = span_head(buffer_span(&parser->document->source), 1024);
	return span_find(opening, span_of("<?xml")) ||
	       span_find(opening, span_of("/1999/xhtml"));
}

/*
 * Where an element ends that the standard would let swallow the page: a <title>
 * that is not closed, or an XHTML <script/>. Otherwise NULL.
 */
static const char *find_early_end(const struct parser *parser,
				  const struct html_token *token, span content)
{
	bool is_title = token->node.tag == TAG_TITLE;
	if (token->self_closing && span_starts(span_trim_start(content), "<") &&
	    (is_xhtml(parser) || span_find_nocase(content, "<body")))
		return content.data;
	if (!is_title || !span_find_byte(content, '<') ||
	    !(span_find_nocase(content, "</head>") ||
	      span_find_nocase(content, "<body")))
		return NULL;
	return span_find_byte(content, '<');
}

struct node tokenizer_read_content(struct parser *parser,
				   const struct html_token *token)
{
	enum tag tag = token->node.tag;
	const char *start = parser->at;
	const char *end = tag == TAG_PLAINTEXT ? parser->end
			  : tag == TAG_SCRIPT
				  ? find_script_end(parser)
				  : find_end_tag(parser, tag_name(tag));
	const char *early = parser->early_ends < EARLY_END_LIMIT
				    ? find_early_end(parser, token,
						     span_between(start, end))
				    : NULL;
	parser->early_ends += !!early;
	parser->at = end = early ? early : end;
	if (!early)
		tokenizer_next(parser, &(struct html_token){0});
	bool has_entities = tag == TAG_TITLE || tag == TAG_TEXTAREA;
	return content_node(parser, start, end, has_entities ? 0 : NODE_RAW);
}

void tokenizer_skip_line_break(struct parser *parser)
{
	const char *at = parser->at;
	struct entity entity;
	if (*at == '&' &&
	    entity_read(span_between(at, parser->end), false, &entity) &&
	    entity.characters[0] == '\n')
		parser->at += entity.size;
	else
		parser->at += *at == '\r' ? 1 + (at[1] == '\n') : *at == '\n';
}
