/*
 * Finds where tokens are, and decodes nothing. The source ends with one of each
 * byte that a scan stops at, so no scan checks for the end as it goes. Texts
 * and tags are read inline, as part of the parser's loop.
 */
#ifndef WASH_TOKENIZER_H
#define WASH_TOKENIZER_H

#include <endian.h>

#include "core/simd.h"
#include "web/html/parser.h"

enum { MOST_ATTRIBUTES = 1024 };

/* Reads what starts with "<!", "<?" or "</" and no name. True if it is text. */
bool tokenizer_read_declaration(struct parser *parser,
				struct html_token *token);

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

/* Most names are a few letters, and a register finds their end soonest. */
static inline const char *skip_tag_name(const char *name)
{
	uint64_t bytes;
	memcpy(&bytes, name, sizeof bytes);
	uint64_t below_letters = ~le64toh(bytes) & 0x4040404040404040;
	const char *at = name + __builtin_ctzll(below_letters | 1ULL << 63) / 8;
	return ((*at == ' ') | (*at == '>')) ? at : skip_word(at, '/', '/');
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

/* Only white space lies between `from` and `name`. */
HOT_INLINE const char *read_attribute(const struct parser *parser,
				      const char *from, const char *name,
				      struct attribute *attribute)
{
	const char *at = skip_word(name + 1, '/', '='), *value;
	attribute->name_offset = offset_of(parser, name);
	attribute->name_size = (uint32_t)(at - name);
	/* For name="value", the second quote is sought from before the name,
	 * so that the processor runs both scans at once. */
	uint64_t quotes = places_in_64(from, '"');
	if (!memcmp(at, "=\"", 2) && quotes &&
	    from + __builtin_ctzll(quotes) == at + 1) {
		quotes &= quotes - 1;
		value = at + 2;
		at = quotes ? from + __builtin_ctzll(quotes)
			    : skip_to(from + 64, '"');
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
HOT_INLINE void read_tag(struct parser *parser, const char *name,
			 struct html_token *token)
{
	struct document *document = parser->document;
	const char *at = skip_tag_name(name);
	size_t first = document->attributes.count, count = 0;
	token->node = (struct node){
		.offset = offset_of(parser, name),
		.size = (uint32_t)(at - name),
		.first_attribute = (uint32_t)first,
		.tag = tag_find_padded(span_between(name, at)),
	};
	token->self_closing = false;
	while (*at != '>' && at < parser->end) {
		const char *from = at;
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
		struct attribute *attribute =
			&document->attributes.items[first + count];
		const char *start = at;
		at = read_attribute(parser, from, start, attribute);
		token->node.attribute_bits |=
			html_attribute_bit((span){start, attribute->name_size});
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

static inline struct node text_node(const struct parser *parser,
				    const char *start, const char *end,
				    uint8_t flags)
{
	return (struct node){.offset = offset_of(parser, start),
			     .size = (uint32_t)(end - start),
			     .tag = TAG_TEXT,
			     .flags = flags};
}

static inline bool opens_markup(const struct parser *parser, const char *at)
{
	return ascii_is_letter(at[1]) || at[1] == '!' || at[1] == '?' ||
	       (at[1] == '/' && at + 2 < parser->end);
}

HOT_INLINE void read_text(struct parser *parser, struct html_token *token)
{
	const char *start = parser->at, *at = skip_to(start, '<');
	const char *first_word = skip_space(start);
	while (at < parser->end && !opens_markup(parser, at))
		at = skip_to(at + 1, '<');
	token->kind = TOKEN_TEXT;
	token->node =
		text_node(parser, start, at, at == first_word ? NODE_BLANK : 0);
	parser->at = at;
}

/* Nearly every end tag is the current element's, spelt the same. */
HOT_INLINE bool read_expected_end(struct parser *parser,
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

HOT_INLINE void tokenizer_next(struct parser *parser, struct html_token *token)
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
		/* A copy, so that the token can stay in registers. */
		struct html_token text = {0};
		if (tokenizer_read_declaration(parser, &text)) {
			*token = text;
			return;
		}
	}
	token->kind = TOKEN_EOF;
}

#endif
