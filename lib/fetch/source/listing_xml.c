/*
 * RSS, Atom, sitemaps and OPML, through libxml2's SAX interface. Names are
 * compared without their namespace, which real files often get wrong.
 */

#include "core/libraries/libxml2.h"
#include "fetch/source/listing_walk.h"

enum { BASE_DEPTH_LIMIT = 8, LONGEST_BASE = 2048, LONGEST_AUTHOR = 1000 };

enum root { ROOT_RSS, ROOT_ATOM, ROOT_SITEMAP, ROOT_OPML };

struct base {
	struct url url;
	struct buffer storage;
};

struct walk {
	struct listing_reader *reader;
	/* 0 is outside. A group is Media RSS's wrapper inside an entry. */
	size_t depth, root_depth, channel_depth, entry_depth, group_depth,
		slot_depth;
	enum root root;
	enum listing_target target;
	struct listing_slots channel, entry;
	enum listing_slot slot;
	size_t muted_depth; /* of an element in the slot whose text is not
			       wanted */
	/* By depth, as xml:base sets them. */
	struct base bases[BASE_DEPTH_LIMIT];
	bool finished, is_page;
};

static struct base *base_at(struct walk *walk, size_t depth)
{
	return &walk->bases[MINIMUM(depth, BASE_DEPTH_LIMIT - 1)];
}

static void set_base(struct walk *walk, size_t depth, span link)
{
	struct base *base = base_at(walk, depth);
	const struct url *outer = &base_at(walk, depth - 1)->url;
	if (!link.size || link.size > LONGEST_BASE ||
	    !url_parse(&base->url, &base->storage, link, outer))
		base->url = *outer;
}

static struct listing_slots *current_slots(struct walk *walk)
{
	return walk->entry_depth ? &walk->entry : &walk->channel;
}

static void clear_slots(struct listing_slots *slots, bool is_atom)
{
	for (size_t i = 0; i < SLOT_COUNT; i++) {
		slots->text[i].size = 0;
		slots->form[i] = is_atom ? FORM_PLAIN : FORM_EITHER;
	}
	slots->guid_is_no_link = false;
}

static span text_in(const struct listing_slots *slots, enum listing_slot first,
		    enum listing_slot last)
{
	return listing_first_filled(slots, first, last).text;
}

static enum listing_slot map_slot(const struct walk *walk,
				  const struct listing_element *element)
{
	span name = element->name;
	if (walk->depth == walk->entry_depth + 1)
		return span_is(name, "loc")       ? SLOT_LINK
		       : span_is(name, "lastmod") ? SLOT_MODIFIED
						  : NO_SLOT;
	if (span_is_among(element->prefix, "image video"))
		return NO_SLOT;
	return span_is(name, "title")              ? SLOT_TITLE
	       : span_is(name, "publication_date") ? SLOT_PUBLISHED
						   : NO_SLOT;
}

/* An id, or a sitemap entry's bare text, stands in if it looks like a URL. */
static span link_of(const struct walk *walk)
{
	const struct listing_slots *slots = &walk->entry;
	span link = text_in(slots, SLOT_LINK, SLOT_LINK_OF_OTHER_TYPE);
	enum listing_slot other =
		walk->root == ROOT_SITEMAP ? SLOT_OWN_TEXT : SLOT_GUID;
	span guess = text_in(slots, other, other);
	return link.size || slots->guid_is_no_link || !span_starts_http(guess)
		       ? link
		       : guess;
}

static void end_entry(struct walk *walk)
{
	const struct listing_slots *slots = &walk->entry;
	struct raw_entry entry = {
		.target = walk->target,
		.link = link_of(walk),
		.published =
			text_in(slots, SLOT_PUBLISHED, SLOT_OTHER_PUBLISHED),
		.modified = text_in(slots, SLOT_MODIFIED, SLOT_MODIFIED),
		.guid = text_in(slots, SLOT_GUID, SLOT_GUID),
		.image = text_in(slots, SLOT_IMAGE, SLOT_OTHER_IMAGE),
		.title = listing_first_filled(slots, SLOT_TITLE,
					      SLOT_OTHER_TITLE),
		.summary = listing_first_filled(slots, SLOT_SUMMARY,
						SLOT_OTHER_SUMMARY),
		.content =
			listing_first_filled(slots, SLOT_CONTENT, SLOT_CONTENT),
	};
	span author = text_in(slots, SLOT_OTHER_AUTHOR, SLOT_OTHER_AUTHOR);
	/* An Atom entry inherits its feed's author. */
	if (!author.size && walk->root == ROOT_ATOM &&
	    walk->channel.text[SLOT_AUTHOR].size < LONGEST_AUTHOR)
		author = text_in(&walk->channel, SLOT_AUTHOR, SLOT_AUTHOR);
	if (author.size && !walk->reader->authors.entries.count)
		listing_add_author(walk->reader, author);
	listing_deliver(walk->reader, &entry,
			&base_at(walk, walk->entry_depth)->url);
	walk->entry_depth = walk->group_depth = walk->slot_depth =
		walk->muted_depth = 0;
}

static void end_channel(struct walk *walk)
{
	const struct listing_slots *slots = &walk->channel;
	struct raw_channel channel = {
		.format = walk->root == ROOT_ATOM ? "atom" : "rss",
		.link = text_in(slots, SLOT_LINK, SLOT_ATOM_LINK),
		.icon = text_in(slots, SLOT_IMAGE, SLOT_OTHER_IMAGE),
		.language = text_in(slots, SLOT_LANGUAGE, SLOT_LANGUAGE),
		.title = listing_first_filled(slots, SLOT_TITLE,
					      SLOT_OTHER_TITLE),
		.description = listing_first_filled(slots, SLOT_SUMMARY,
						    SLOT_OTHER_SUMMARY),
	};
	listing_set_channel(walk->reader, &channel,
			    &base_at(walk, walk->depth - 1)->url);
}

static void begin_entry(struct walk *walk, span name)
{
	if (walk->entry_depth)
		end_entry(walk);
	if (walk->root != ROOT_SITEMAP && !walk->reader->channel.data)
		end_channel(walk);
	/* The channel's own categories and enclosures are not the entry's. */
	table_clear(&walk->reader->tags);
	walk->reader->enclosures.count = 0;
	walk->entry_depth = walk->depth;
	walk->slot_depth = walk->muted_depth = 0;
	walk->target = span_is(name, "sitemap") ? LISTS_SITEMAP : LISTS_PAGE;
	clear_slots(&walk->entry, span_is(name, "entry"));
}

static bool starts_entry(const struct walk *walk,
			 const struct listing_element *element)
{
	/* An entry that was never closed ends where the next begins. */
	if (walk->entry_depth && element->prefix.data)
		return false;
	return span_is_among(element->name, walk->root == ROOT_SITEMAP
						    ? "url sitemap"
						    : "item entry");
}

static void take_subscription(struct walk *walk,
			      const struct listing_element *element)
{
	struct listing_reader *reader = walk->reader;
	span link = span_trim(listing_attribute(reader, element, "xmlUrl"));
	/* Some readers export "feed://host/" or "feed:https://host/". */
	if (span_starts_nocase(link, "feed:")) {
		link = span_skip(link, strlen("feed:"));
		buffer_add_string(&reader->scratch,
				  span_starts(link, "//") ? "http:" : "");
		buffer_add(&reader->scratch, link);
		link = arena_take(&reader->arena, &reader->scratch);
	}
	listing_deliver(reader, &(struct raw_entry){LISTS_FEED, link},
			element->base);
}

/* A file on disk has no URL, but may name its own. */
static void take_self_link(struct walk *walk,
			   const struct listing_element *element)
{
	if (span_is(element->name, "link") && !element->base->whole.data &&
	    walk->depth < BASE_DEPTH_LIMIT &&
	    span_is(listing_attribute(walk->reader, element, "rel"), "self"))
		set_base(walk, walk->depth - 1,
			 listing_attribute(walk->reader, element, "href"));
}

static void begin_root(struct walk *walk, span name)
{
	walk->is_page |= span_is_nocase(name, "html");
	if (walk->is_page ||
	    !span_is_among(name, "rss RDF feed entry urlset sitemapindex opml"))
		return;
	walk->root = span_is_among(name, "rss RDF")      ? ROOT_RSS
		     : span_is_among(name, "feed entry") ? ROOT_ATOM
		     : span_is_nocase(name, "opml")      ? ROOT_OPML
							 : ROOT_SITEMAP;
	walk->root_depth = walk->channel_depth = walk->depth;
	clear_slots(&walk->channel, walk->root == ROOT_ATOM);
}

static enum listing_slot slot_of(struct walk *walk,
				 const struct listing_element *element)
{
	if (walk->root == ROOT_SITEMAP) {
		enum listing_slot slot =
			walk->entry_depth ? map_slot(walk, element) : NO_SLOT;
		return slot == NO_SLOT || walk->entry.text[slot].size ? NO_SLOT
								      : slot;
	}
	size_t parent = walk->depth - 1;
	if (walk->entry_depth
		    ? parent != walk->entry_depth && parent != walk->group_depth
		    : parent != walk->channel_depth &&
			      parent != walk->root_depth)
		return NO_SLOT;
	if (span_is(element->name, "channel") && !walk->entry_depth)
		walk->channel_depth = walk->depth;
	if (span_is(element->name, "group"))
		walk->group_depth = walk->depth;
	return feed_slot(walk->reader, current_slots(walk), element);
}

/* Of a person only the name is wanted, and of an image only the URL. */
static bool is_muted(enum listing_slot slot, span name)
{
	if (slot == SLOT_AUTHOR || slot == SLOT_OTHER_AUTHOR)
		return !span_is_among(name, "name a");
	return (slot == SLOT_IMAGE || slot == SLOT_OTHER_IMAGE) &&
	       !span_is(name, "url");
}

static void start_element(void *context, const xmlChar *name,
			  const xmlChar *prefix, const xmlChar *uri,
			  int namespace_count, const xmlChar **namespaces,
			  int attribute_count, int default_count,
			  const xmlChar **attributes)
{
	(void)uri, (void)namespace_count, (void)namespaces, (void)default_count;
	struct walk *walk = context;
	struct listing_element element = {
		span_of((const char *)prefix), span_of((const char *)name),
		(const char **)attributes, attribute_count,
		&base_at(walk, ++walk->depth)->url};
	if (walk->depth < BASE_DEPTH_LIMIT)
		set_base(walk, walk->depth,
			 listing_attribute(walk->reader, &element, "base"));
	if (!walk->root_depth)
		begin_root(walk, element.name);
	if (!walk->root_depth)
		return;

	if (walk->root == ROOT_OPML) {
		take_subscription(walk, &element);
	} else if (starts_entry(walk, &element)) {
		begin_entry(walk, element.name);
	} else if (!walk->slot_depth) {
		if (!walk->entry_depth)
			take_self_link(walk, &element);
		if ((walk->slot = slot_of(walk, &element)) != NO_SLOT)
			walk->slot_depth = walk->depth;
	} else if (!walk->muted_depth && is_muted(walk->slot, element.name)) {
		walk->muted_depth = walk->depth;
	}
}

static void end_slot(struct walk *walk)
{
	struct buffer *text = &walk->entry.text[walk->slot];
	walk->slot_depth = 0;
	if (!walk->entry_depth ||
	    (walk->slot != SLOT_AUTHOR && walk->slot != SLOT_TAG))
		return;
	(walk->slot == SLOT_TAG ? listing_add_tag : listing_add_author)(
		walk->reader, buffer_span(text));
	text->size = 0;
}

static void end_element(void *context, const xmlChar *name,
			const xmlChar *prefix, const xmlChar *uri)
{
	(void)name, (void)prefix, (void)uri;
	struct walk *walk = context;
	if (walk->depth == walk->muted_depth)
		walk->muted_depth = 0;
	if (walk->depth == walk->group_depth)
		walk->group_depth = 0;
	if (walk->depth == walk->slot_depth)
		end_slot(walk);
	if (walk->depth == walk->entry_depth)
		end_entry(walk);
	walk->finished |= walk->depth == walk->root_depth;
	walk->depth--;
}

static void take_characters(void *context, const xmlChar *text, int size)
{
	struct walk *walk = context;
	if (walk->slot_depth ? walk->muted_depth
			     : walk->depth != walk->entry_depth)
		return;
	struct buffer *slot =
		&current_slots(walk)
			 ->text[walk->slot_depth ? walk->slot : SLOT_OWN_TEXT];
	span added = {(const char *)text, (size_t)size};
	/* So a slot that has only white space is empty. */
	buffer_add(slot, slot->size ? added : span_trim_start(added));
}

#if LIBXML_VERSION >= 21200
static void ignore_error(void *context, const xmlError *error)
#else
static void ignore_error(void *context, xmlError *error)
#endif
{
	(void)context, (void)error;
}

static int give_text(void *context, char *out, int room)
{
	span *rest = context, piece = span_head(*rest, (size_t)room);
	memcpy(out, piece.data, piece.size);
	*rest = span_skip(*rest, piece.size);
	return (int)piece.size;
}

static void parse(struct walk *walk, span text)
{
	xmlSAXHandler handler = {
		.initialized = XML_SAX2_MAGIC,
		.startElementNs = start_element,
		.endElementNs = end_element,
		.characters = take_characters,
		.ignorableWhitespace = take_characters,
		.serror = ignore_error,
	};
	xmlParserCtxt *parser = libxml2()->xmlCreateIOParserCtxt(
		&handler, walk, give_text, NULL, &text, XML_CHAR_ENCODING_NONE);
	if (!parser)
		return;
	libxml2()->xmlCtxtUseOptions(parser,
				     XML_PARSE_RECOVER | XML_PARSE_NONET);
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

	for (size_t i = 0; i < SLOT_COUNT; i++) {
		buffer_free(&walk.channel.text[i]);
		buffer_free(&walk.entry.text[i]);
	}
	for (size_t i = 0; i < BASE_DEPTH_LIMIT; i++)
		buffer_free(&walk.bases[i].storage);
	buffer_free(&repaired);
	return !walk.root_depth ? LISTING_NONE
	       : walk.finished  ? LISTING_WHOLE
				: LISTING_CUT_OFF;
}
