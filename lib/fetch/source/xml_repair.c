/*
 * libxml2 can recover from errors, but then drops every later `&amp;`, and an
 * unclosed <br> shifts all that follows. So before it reads a listing:
 *
 * - named entities, HTML's too, and stray `&` and `<` become numeric references
 *   or plain characters, and control characters go;
 * - markup in titles, summaries and bodies becomes their text, since that is
 *   where raw HTML lurks;
 * - tags are balanced, and keep only the attributes that matter, in quotes;
 * - comments, declarations and the doctype go. Its internal entities are
 *   expanded here, as text and within a budget, so libxml2 never sees one.
 */
#include "core/table.h"
#include "core/utf8.h"
#include "fetch/source/listing_parts.h"
#include "web/html/entity.h"

/* libxml2 halts or crawls not far beyond these. */
enum {
	LONGEST_NAME = 100,
	MOST_NAMES = 5000,
	MOST_ATTRIBUTES = 8,
	DEPTH_LIMIT = 200
};

/* For the doctype's entities. Past these, a reference stays as it is written.
 */
enum { ENTITY_DEPTH_LIMIT = 8, ENTITY_ALLOWANCE = 1 << 20, ENTITY_COST = 16 };

/* A subscription's description may hold a bare `<`. */
enum { LONGEST_OUTLINE = 4096 };

struct repair {
	struct buffer *out;
	span rest;
	span open[DEPTH_LIMIT]; /* the names of the elements */
	size_t depth;
	struct table names;
	const char *searched;  /* for an end tag, in vain, up to here */
	struct table entities; /* to an index into `entity_values` */
	VECTOR(span) entity_values;
	size_t entity_budget, entity_depth;
};

static void add_literal(struct buffer *out, span text)
{
	char *to = buffer_reserve(out, text.size * strlen("&#60;"));
	for (size_t i = 0; i < text.size; i++) {
		char c = text.data[i];
		if (c == '<' || c == '&' || c == '>' || c == '"')
			to = mempcpy(to,
				     (char[]){'&', '#', (char)('0' + c / 10),
					      (char)('0' + c % 10), ';'},
				     5);
		else if ((unsigned char)c >= ' ')
			*to++ = c;
		else if (ascii_is_space(c) &&
			 !span_starts(span_skip(text, i), "\r\n"))
			*to++ = c == '\t' ? c : '\n';
	}
	out->size = (size_t)(to - out->data);
}

/* Returns what lies before the closer, and steps past both. */
static span take_until(span *rest, const char *closer)
{
	const char *end = span_find(*rest, span_of(closer));
	span taken = end ? span_between(rest->data, end) : *rest;
	*rest = span_skip(*rest, taken.size + strlen(closer));
	return taken;
}

static void add_as_text(struct repair *repair, span text);

static bool take_declared_entity(struct repair *repair, span *rest)
{
	span after = span_head(span_skip(*rest, 1), LONGEST_NAME);
	span name = span_cut(&after, ';');
	const struct table_entry *entity = table_find(&repair->entities, name);
	if (!entity || !after.data ||
	    repair->entity_depth == ENTITY_DEPTH_LIMIT)
		return false;
	span value = repair->entity_values.items[entity->value];
	if (value.size + ENTITY_COST > repair->entity_budget)
		return false;
	repair->entity_budget -= value.size + ENTITY_COST;
	repair->entity_depth++;
	add_as_text(repair, value);
	repair->entity_depth--;
	*rest = span_skip(*rest, name.size + 2);
	return true;
}

static void take_entity(struct repair *repair, span *rest)
{
	if (repair->entity_values.count && take_declared_entity(repair, rest))
		return;
	struct entity entity;
	char text[8];
	/* Without its semicolon, "&copy" is more likely part of a URL. */
	if (!entity_read(*rest, true, &entity) ||
	    rest->data[entity.size - 1] != ';')
		entity = (struct entity){1, {'&'}};
	size_t size = utf8_encode(text, entity.characters[0]);
	if (entity.characters[1])
		size += utf8_encode(text + size, entity.characters[1]);
	add_literal(repair->out, (span){text, size});
	*rest = span_skip(*rest, entity.size);
}

/* Takes characters and entities up to the next `<`. */
static void take_text(struct repair *repair, span *rest)
{
	while (rest->size && *rest->data != '<') {
		size_t size = 1;
		if (*rest->data == '&') {
			take_entity(repair, rest);
			continue;
		}
		while (size < rest->size && rest->data[size] != '<' &&
		       rest->data[size] != '&')
			size++;
		add_literal(repair->out, span_head(*rest, size));
		*rest = span_skip(*rest, size);
	}
}

/* Takes a CDATA section, or else the `<` alone, as text. */
static void take_bracket(struct repair *repair, span *rest)
{
	static const char opener[] = "<![CDATA[";
	bool is_section = span_starts(*rest, opener);
	*rest = span_skip(*rest, is_section ? strlen(opener) : 1);
	add_literal(repair->out,
		    is_section ? take_until(rest, "]]>") : span_of("<"));
}

static void add_as_text(struct repair *repair, span text)
{
	for (take_text(repair, &text); text.size; take_text(repair, &text))
		take_bracket(repair, &text);
}

static span take_name(span *rest)
{
	size_t size = 0;
	*rest = span_trim(*rest);
	while (size < rest->size &&
	       (ascii_is_alnum(rest->data[size]) ||
		(size && strchr("-_.:", rest->data[size]) && rest->data[size])))
		size++;
	span name = span_head(*rest, size);
	*rest = span_trim(span_skip(*rest, size));
	return name;
}

/* Where the element's end tag starts; NULL if its entry has none. */
static const char *find_end_tag(struct repair *repair, span name)
{
	span rest = repair->rest;
	if (rest.data < repair->searched)
		return NULL;
	for (const char *at; (at = span_find_byte(rest, '<'));) {
		rest = span_between(at + 1, span_end(rest));
		if (span_starts(rest, "![CDATA[")) {
			take_until(&rest, "]]>");
			continue;
		}
		bool is_end = span_starts(rest, "/");
		span tag = span_head(span_skip(rest, is_end), LONGEST_NAME);
		span found = take_name(&tag);
		if (is_end && span_equal_nocase(found, name))
			return at;
		if (span_is(found, "item") || span_is(found, "entry")) {
			repair->searched = at;
			return NULL;
		}
	}
	repair->searched = span_end(rest);
	return NULL;
}

/* Takes all up to the element's end tag or, with none, up to the next tag. */
static span take_content(struct repair *repair, span name)
{
	span *rest = &repair->rest;
	const char *start = rest->data, *end = find_end_tag(repair, name);
	if (!end && span_starts(*rest, "<![CDATA["))
		take_until(rest, "]]>");
	if (!end && !(end = span_find_byte(*rest, '<')))
		end = span_end(*rest);
	*rest = span_between(end, span_end(*rest));
	return span_between(start, end);
}

/* The tag that starts here, or absent if another starts before it ends. */
static span find_tag(span rest)
{
	char quote = 0;
	size_t lenient = span_starts(rest, "<outline ") ? LONGEST_OUTLINE : 0;
	for (size_t i = 1; i < rest.size; i++) {
		char c = rest.data[i];
		if (c == '<' && !(quote && i < lenient))
			break;
		if (c == '>' && !quote)
			return span_head(rest, i + 1);
		if (c == quote)
			quote = 0;
		else if (!quote && (c == '"' || c == '\''))
			quote = c;
	}
	return NO_SPAN;
}

static void take_attributes(struct repair *repair, span rest)
{
	static const char wanted[] =
		"href rel type isPermaLink xml:base url length fileSize medium term label xmlUrl";
	span name;
	for (int count = 0;
	     count < MOST_ATTRIBUTES && (name = take_name(&rest)).size;) {
		if (!span_starts(rest, "="))
			continue;
		rest = span_trim(span_skip(rest, 1));
		char quote = rest.size ? *rest.data : 0;
		bool is_quoted = quote == '"' || quote == '\'';
		rest = span_skip(rest, is_quoted);
		span value = is_quoted ? span_cut(&rest, quote)
				       : span_next_word(&rest);
		if (!span_is_among(name, wanted))
			continue;
		buffer_printf(repair->out, " %.*s=\"", SPAN_FORMAT(name));
		count++;
		add_as_text(repair, value);
		buffer_add_byte(repair->out, '"');
	}
}

/* In raw markup, `&lt;` stands for a character; elsewhere it starts a tag. */
static void add_body(struct repair *repair, span content)
{
	span start = span_trim_start(content);
	if (span_starts(start, "<") &&
	    !span_find(content, span_of("<![CDATA[")))
		add_literal(repair->out, content);
	else
		add_as_text(repair, content);
}

static void take_start_tag(struct repair *repair, span inside)
{
	static const char bodies[] =
		"description summary content content:encoded subtitle "
		"media:description itunes:summary itunes:subtitle dc:description";
	bool is_empty = span_ends(inside, "/");
	inside.size -= is_empty;
	span name = take_name(&inside);
	if (repair->depth == DEPTH_LIMIT || name.size > LONGEST_NAME ||
	    !(repair->names.entries.count < MOST_NAMES
		      ? table_add(&repair->names, name)
		      : table_find(&repair->names, name)))
		return;
	buffer_add_byte(repair->out, '<');
	buffer_add(repair->out, name);
	take_attributes(repair, inside);
	buffer_add_string(repair->out, is_empty ? "/>" : ">");
	if (is_empty)
		return;
	bool is_title = span_is(name, "title");
	if (!is_title && !span_is_among(name, bodies)) {
		repair->open[repair->depth++] = name;
		return;
	}
	span content = take_content(repair, name);
	if (is_title)
		add_as_text(repair, content);
	else
		add_body(repair, content);
	/* Its own end tag, if it has one, then closes nothing. */
	buffer_printf(repair->out, "</%.*s>", SPAN_FORMAT(name));
}

static void take_end_tag(struct repair *repair, span inside)
{
	span name = take_name(&inside);
	size_t depth = repair->depth;
	while (depth && !span_equal_nocase(repair->open[depth - 1], name))
		depth--;
	while (depth && repair->depth >= depth) {
		buffer_add_string(repair->out, "</");
		buffer_add(repair->out, repair->open[--repair->depth]);
		buffer_add_byte(repair->out, '>');
	}
}

static void take_tag(struct repair *repair, span tag)
{
	span inside = {tag.data + 1, tag.size - 2};
	repair->rest = span_skip(repair->rest, tag.size);
	if (span_starts(inside, "/"))
		take_end_tag(repair, span_skip(inside, 1));
	else
		take_start_tag(repair, inside);
}

/* An entity that names a file or a URL has no quoted value here, so is left
 * out. */
static void take_declaration(struct repair *repair)
{
	span *rest = &repair->rest;
	if (span_starts(*rest, "<!ENTITY")) {
		*rest = span_skip(*rest, strlen("<!ENTITY"));
		span name = take_name(rest);
		if (span_starts(*rest, "\"") || span_starts(*rest, "'")) {
			const char quote[] = {*rest->data, 0};
			*rest = span_skip(*rest, 1);
			table_add(&repair->entities, name)->value =
				repair->entity_values.count;
			vector_push(&repair->entity_values,
				    take_until(rest, quote));
		}
	}
	/* The doctype's own declarations follow its `[`. */
	while (rest->size && *rest->data != '>' && *rest->data != '[')
		*rest = span_skip(*rest, 1);
	*rest = span_skip(*rest, 1);
}

static void take_markup(struct repair *repair)
{
	span *rest = &repair->rest;
	char next = rest->size > 1 ? rest->data[1] : 0;
	span tag = ascii_is_letter(next) || next == '/' ? find_tag(*rest)
							: NO_SPAN;
	if (tag.data)
		take_tag(repair, tag);
	else if (span_starts(*rest, "<!--"))
		take_until(rest, "-->");
	else if (next == '?')
		take_until(rest, ">");
	else if (next == '!' && !span_starts(*rest, "<!["))
		take_declaration(repair);
	else
		take_bracket(repair, rest);
}

void xml_add_repaired(struct buffer *out, span text)
{
	struct repair repair = {out, text, .searched = text.data,
				.entity_budget = ENTITY_ALLOWANCE + text.size};
	for (take_text(&repair, &repair.rest); repair.rest.size;
	     take_text(&repair, &repair.rest))
		take_markup(&repair);
	table_free(&repair.names);
	table_free(&repair.entities);
	vector_free(&repair.entity_values);
}
