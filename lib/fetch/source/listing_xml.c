/*
 * RSS, Atom and sitemaps, through libxml2's SAX interface. Names are compared
 * without their namespace, which real files often get wrong.
 */

#include "core/libraries/libxml2.h"
#include "fetch/source/listing_parts.h"

/* Where a value may come from twice, the better source is listed first. */
enum slot {
	LINK,
	LINK_OF_OTHER_TYPE,
	PERMALINK,
	OWN_TEXT, /* some sitemap indexes leave out <loc> */
	TITLE,
	OTHER_TITLE,
	PUBLISHED,
	OTHER_PUBLISHED,
	MODIFIED,
	SLOT_COUNT,
	NO_SLOT = SLOT_COUNT,
};

enum { BASE_DEPTH_LIMIT = 8, LONGEST_BASE = 2048 };

struct base {
	struct url url;
	struct buffer storage;
};

struct walk {
	struct listing_reader *reader;
	size_t depth, entry_depth, slot_depth; /* 0 is outside */
	enum slot slot;
	struct buffer slots[SLOT_COUNT];
	struct raw_entry entry;
	/* By depth, as xml:base sets them. */
	struct base bases[BASE_DEPTH_LIMIT];
	size_t root_depth;
	bool is_map, finished, is_page;
};

/* An element's name and attributes, as libxml2 passes them. */
struct element {
	span prefix, name;
	const xmlChar **attributes;
	int attribute_count;
};

static span attribute(const struct element *element, const char *name)
{
	const char **at = (const char **)element->attributes;
	for (int i = 0; i < element->attribute_count; i++, at += 5)
		if (!strcmp(at[0], name))
			return span_between(at[3], at[4]);
	return NO_SPAN;
}

/* Told to expand no entities, libxml2 leaves `&` in a value as `&#38;`. */
static void add_value(struct buffer *out, span value)
{
	while (value.data) {
		buffer_add(out, span_cut(&value, '&'));
		if (!value.data)
			break;
		buffer_add_byte(out, '&');
		if (span_starts(value, "#38;"))
			value = span_skip(value, 4);
	}
}

static struct base *base_at(struct walk *walk, size_t depth)
{
	return &walk->bases[MINIMUM(depth, BASE_DEPTH_LIMIT - 1)];
}

static void set_base(struct walk *walk, size_t depth, span written)
{
	struct base *base = base_at(walk, depth);
	const struct url *outer = &base_at(walk, depth - 1)->url;
	struct buffer link = {0};
	add_value(&link, written);
	if (!link.size || link.size > LONGEST_BASE ||
	    !url_parse(&base->url, &base->storage, buffer_span(&link), outer))
		base->url = *outer;
	buffer_free(&link);
}

static void take_link_element(struct walk *walk, const struct element *element)
{
	span relation = attribute(element, "rel");
	span type = attribute(element, "type");
	if (relation.size && !span_is_nocase(relation, "alternate"))
		return;
	bool to_page = !type.size || span_find_nocase(type, "html");
	struct buffer *slot = &walk->slots[to_page ? LINK : LINK_OF_OTHER_TYPE];
	if (slot->size)
		return;
	struct buffer link = {0};
	add_value(&link, attribute(element, "href"));
	if (link.size &&
	    url_resolve(slot, buffer_span(&link),
			&base_at(walk, walk->depth)->url) != URL_WEB) {
		slot->size = 0;
		buffer_add(slot, buffer_span(&link));
	}
	buffer_free(&link);
}

static enum title_form title_form(const struct element *element, bool in_atom)
{
	span type = attribute(element, "type");
	return span_ends_nocase(type, "html") ? TITLE_HTML
	       : in_atom                      ? TITLE_PLAIN
					      : TITLE_EITHER;
}

static enum slot feed_slot(struct walk *walk, const struct element *element)
{
	span name = element->name;
	if (walk->depth != walk->entry_depth + 1)
		return NO_SLOT;
	if (span_is(name, "link") && attribute(element, "href").data) {
		take_link_element(walk, element);
		return NO_SLOT;
	}
	if (span_is(name, "title")) {
		if (element->prefix.data)
			return OTHER_TITLE;
		walk->entry.title_form = title_form(
			element, walk->entry.title_form == TITLE_PLAIN);
		return TITLE;
	}
	if (span_is_among(name, "guid id"))
		return span_is_nocase(attribute(element, "isPermaLink"),
				      "false")
			       ? NO_SLOT
			       : PERMALINK;
	return span_is_nocase(name, "link")                      ? LINK
	       : span_is_among(name, "pubDate published issued") ? PUBLISHED
	       : span_is_among(name, "date created")     ? OTHER_PUBLISHED
	       : span_is_among(name, "updated modified") ? MODIFIED
							 : NO_SLOT;
}

static enum slot map_slot(const struct walk *walk,
			  const struct element *element)
{
	span name = element->name;
	if (walk->depth == walk->entry_depth + 1)
		return span_is(name, "loc")       ? LINK
		       : span_is(name, "lastmod") ? MODIFIED
						  : NO_SLOT;
	if (span_is_among(element->prefix, "image video"))
		return NO_SLOT;
	return span_is(name, "title")              ? TITLE
	       : span_is(name, "publication_date") ? PUBLISHED
						   : NO_SLOT;
}

static span first_filled(const struct walk *walk, enum slot first,
			 enum slot last)
{
	for (enum slot slot = first; slot <= last; slot++) {
		span text = span_trim(buffer_span(&walk->slots[slot]));
		bool is_guess = slot == PERMALINK || slot == OWN_TEXT;
		if (is_guess ? span_starts_nocase(text, "http") &&
				       span_find(text, span_of("://"))
			     : text.size > 0)
			return text;
	}
	return NO_SPAN;
}

static void end_entry(struct walk *walk)
{
	struct raw_entry *entry = &walk->entry;
	entry->link =
		first_filled(walk, LINK, walk->is_map ? OWN_TEXT : PERMALINK);
	entry->title = first_filled(walk, TITLE, OTHER_TITLE);
	entry->published = first_filled(walk, PUBLISHED, OTHER_PUBLISHED);
	entry->modified = first_filled(walk, MODIFIED, MODIFIED);
	listing_deliver(walk->reader, entry,
			&base_at(walk, walk->entry_depth)->url);
	walk->entry_depth = walk->slot_depth = 0;
}

static void begin_entry(struct walk *walk, span name)
{
	if (walk->entry_depth)
		end_entry(walk);
	walk->entry_depth = walk->depth;
	walk->entry = (struct raw_entry){
		.title_form =
			span_is(name, "entry") ? TITLE_PLAIN : TITLE_EITHER,
		.is_sitemap = span_is(name, "sitemap"),
	};
	for (size_t i = 0; i < SLOT_COUNT; i++)
		walk->slots[i].size = 0;
}

static bool starts_entry(const struct walk *walk, const struct element *element)
{
	/* An entry that was never closed ends where the next begins. */
	if (walk->entry_depth && element->prefix.data)
		return false;
	return span_is_among(element->name,
			     walk->is_map ? "url sitemap" : "item entry");
}

/* A file on disk has no address, but may name its own. */
static void take_self_link(struct walk *walk, const struct element *element)
{
	if (span_is(element->name, "link") &&
	    span_is(attribute(element, "rel"), "self") &&
	    !base_at(walk, walk->depth)->url.whole.data &&
	    walk->depth < BASE_DEPTH_LIMIT)
		set_base(walk, walk->depth - 1, attribute(element, "href"));
}

static void begin_root(struct walk *walk, span name)
{
	walk->is_map = span_is_among(name, "urlset sitemapindex");
	walk->is_page |= span_is_nocase(name, "html");
	if (!walk->is_page &&
	    (walk->is_map || span_is_among(name, "rss feed RDF entry")))
		walk->root_depth = walk->depth;
}

static void start_element(void *context, const xmlChar *name,
			  const xmlChar *prefix, const xmlChar *uri,
			  int namespace_count, const xmlChar **namespaces,
			  int attribute_count, int default_count,
			  const xmlChar **attributes)
{
	(void)uri, (void)namespace_count, (void)namespaces, (void)default_count;
	struct walk *walk = context;
	struct element element = {span_of((const char *)prefix),
				  span_of((const char *)name), attributes,
				  attribute_count};
	if (++walk->depth < BASE_DEPTH_LIMIT)
		set_base(walk, walk->depth, attribute(&element, "base"));
	if (!walk->root_depth)
		begin_root(walk, element.name);
	if (!walk->root_depth)
		return;

	if (starts_entry(walk, &element)) {
		begin_entry(walk, element.name);
	} else if (!walk->entry_depth) {
		take_self_link(walk, &element);
	} else if (!walk->slot_depth) {
		walk->slot = walk->is_map ? map_slot(walk, &element)
					  : feed_slot(walk, &element);
		if (walk->slot != NO_SLOT &&
		    !span_trim(buffer_span(&walk->slots[walk->slot])).size)
			walk->slot_depth = walk->depth;
	}
}

static void end_element(void *context, const xmlChar *name,
			const xmlChar *prefix, const xmlChar *uri)
{
	(void)name, (void)prefix, (void)uri;
	struct walk *walk = context;
	if (walk->depth == walk->slot_depth)
		walk->slot_depth = 0;
	if (walk->depth == walk->entry_depth)
		end_entry(walk);
	walk->finished |= walk->depth == walk->root_depth;
	walk->depth--;
}

static void take_characters(void *context, const xmlChar *text, int size)
{
	struct walk *walk = context;
	if (walk->slot_depth || walk->depth == walk->entry_depth)
		buffer_add(
			&walk->slots[walk->slot_depth ? walk->slot : OWN_TEXT],
			(span){(const char *)text, (size_t)size});
}

static void ignore_error(void *context, xmlErrorPtr error)
{
	(void)context, (void)error;
}

static void parse(struct walk *walk, span text)
{
	xmlParserCtxtPtr parser =
		libxml2()->xmlCreateMemoryParserCtxt(text.data, (int)text.size);
	if (!parser)
		return;
	libxml2()->xmlCtxtUseOptions(parser,
				     XML_PARSE_RECOVER | XML_PARSE_NONET);
	*parser->sax = (xmlSAXHandler){
		.initialized = XML_SAX2_MAGIC,
		.startElementNs = start_element,
		.endElementNs = end_element,
		.characters = take_characters,
		.ignorableWhitespace = take_characters,
		.serror = ignore_error,
	};
	parser->userData = walk;
	libxml2()->xmlParseDocument(parser);
	libxml2()->xmlFreeParserCtxt(parser);
}

enum listing_result listing_read_xml(struct listing_reader *reader, span text,
				     const struct url *base)
{
	struct walk walk = {.reader = reader, .bases[0].url = *base};
	/* A wrapper lets the walk reach a root behind a server's warnings. */
	struct buffer repaired = {0};
	buffer_add_string(&repaired, "<file>");
	xml_add_repaired(&repaired, text);
	parse(&walk, buffer_span(&repaired));

	for (size_t i = 0; i < SLOT_COUNT; i++)
		buffer_free(&walk.slots[i]);
	for (size_t i = 0; i < BASE_DEPTH_LIMIT; i++)
		buffer_free(&walk.bases[i].storage);
	buffer_free(&repaired);
	return !walk.root_depth ? LISTING_NONE
	       : walk.finished  ? LISTING_WHOLE
				: LISTING_CUT_OFF;
}
