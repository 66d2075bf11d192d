/* Comments, doctypes, and the elements that hold only text. */
#include "web/html/tokenizer.h"

#include "web/html/entity.h"

#define SENTINELS "<>\"'"

void tokenizer_start(struct parser *parser)
{
	struct buffer *source = &parser->document->source;
	char *end = buffer_reserve(source, 0);
	memset(end, 0, BUFFER_PADDING);
	memcpy(end, SENTINELS, sizeof SENTINELS);
	parser->at = source->data;
	parser->end = end;
}

static struct node content_node(const struct parser *parser, const char *start,
				const char *end, uint8_t flags)
{
	return text_node(parser, start, end,
			 skip_space(start) >= end ? flags | NODE_BLANK : flags);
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

bool tokenizer_read_declaration(struct parser *parser, struct html_token *token)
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
	if (!early && end < parser->end)
		read_tag(parser, end + strlen("</"),
			 &(struct html_token){TOKEN_END});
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
