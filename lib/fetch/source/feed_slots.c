/*
 * What the elements of RSS and Atom mean. Namespaces are known by their usual
 * prefixes, because real files often get the declarations wrong.
 */
#include "fetch/source/listing_walk.h"

span listing_attribute(struct listing_reader *reader,
		       const struct listing_element *element, const char *name)
{
	const char **at = element->attributes;
	for (int i = 0; i < element->attribute_count; i++, at += 5) {
		if (!span_is_nocase(span_of(at[0]), name))
			continue;
		/* Told to expand no entities, libxml2 leaves `&` as `&#38;`. */
		for (span value = span_between(at[3], at[4]); value.data;) {
			buffer_add(&reader->scratch, span_cut(&value, '&'));
			if (!value.data)
				break;
			buffer_add_byte(&reader->scratch, '&');
			if (span_starts(value, "#38;"))
				value = span_skip(value, 4);
		}
		return arena_take(&reader->arena, &reader->scratch);
	}
	return NO_SPAN;
}

struct raw_text listing_first_filled(const struct listing_slots *slots,
				     enum listing_slot first,
				     enum listing_slot last)
{
	for (enum listing_slot slot = first; slot <= last; slot++) {
		span text = span_trim(buffer_span(&slots->text[slot]));
		if (text.size)
			return (struct raw_text){text, slots->form[slot]};
	}
	return (struct raw_text){0};
}

struct reading {
	struct listing_reader *reader;
	struct listing_slots *slots;
	const struct listing_element *element;
};

static span attribute(const struct reading *reading, const char *name)
{
	return listing_attribute(reading->reader, reading->element, name);
}

/* Resolves it now, since the element may have a base of its own. */
static void fill_url(const struct reading *reading, enum listing_slot slot,
		     span link)
{
	struct buffer *out = &reading->slots->text[slot];
	if (!out->size && link.size &&
	    url_resolve(out, link, reading->element->base) != URL_WEB) {
		out->size = 0;
		buffer_add(out, link);
	}
}

static void take_enclosure(const struct reading *reading, span url,
			   const char *length_name)
{
	listing_add_enclosure(
		reading->reader,
		(struct raw_enclosure){url, attribute(reading, "type"),
				       attribute(reading, length_name)});
}

static void take_atom_link(const struct reading *reading, span href)
{
	span relation = attribute(reading, "rel");
	span type = attribute(reading, "type");
	bool to_page = !type.size || span_find_nocase(type, "html");
	if (span_is_nocase(relation, "enclosure"))
		take_enclosure(reading, href, "length");
	else if (!relation.size || span_is_nocase(relation, "alternate"))
		fill_url(reading,
			 to_page ? SLOT_ATOM_LINK : SLOT_LINK_OF_OTHER_TYPE,
			 href);
}

static void take_media(const struct reading *reading, span url)
{
	span medium = attribute(reading, "medium");
	if (!medium.size)
		medium = attribute(reading, "type");
	if (span_is(reading->element->name, "thumbnail"))
		fill_url(reading, SLOT_OTHER_IMAGE, url);
	else if (span_starts(medium, "audio") || span_starts(medium, "video"))
		take_enclosure(reading, url, "fileSize");
	/* WordPress lists the author's avatar among a post's pictures. */
	else if ((!medium.size || span_starts(medium, "image")) &&
		 !span_find(url, span_of("/avatar/")))
		fill_url(reading, SLOT_IMAGE, url);
}

/* Returns whether the attributes say all that the element has to say. */
static bool take_attributes(const struct reading *reading)
{
	span name = reading->element->name;
	span href = attribute(reading, "href"), url = attribute(reading, "url");
	span term = attribute(reading, "term");
	if (href.data && span_is(name, "link")) {
		take_atom_link(reading, href);
	} else if (href.data && span_is(name, "image")) {
		fill_url(reading, SLOT_IMAGE, href);
	} else if (url.data && span_is(name, "enclosure")) {
		take_enclosure(reading, url, "length");
	} else if (url.data && span_is_among(name, "content thumbnail")) {
		take_media(reading, url);
	} else if (term.data && span_is(name, "category")) {
		span label = attribute(reading, "label");
		/* Blogger says what kind of entry it is with a URL. */
		if (label.size || !span_starts_http(term))
			listing_add_tag(reading->reader,
					label.size ? label : term);
	} else {
		return false;
	}
	return true;
}

static enum listing_slot slot_by_name(span prefix, span name)
{
	/* The second slot is for an extension's element of that name. */
	static const struct {
		const char *names;
		enum listing_slot slot, of_extension;
	} meanings[] = {
		{"link", SLOT_LINK, SLOT_LINK},
		{"title", SLOT_TITLE, SLOT_OTHER_TITLE},
		{"guid id", SLOT_GUID, NO_SLOT},
		{"pubDate published issued", SLOT_PUBLISHED, SLOT_PUBLISHED},
		{"date created", SLOT_OTHER_PUBLISHED, SLOT_OTHER_PUBLISHED},
		{"updated modified", SLOT_MODIFIED, SLOT_MODIFIED},
		{"description summary subtitle tagline", SLOT_SUMMARY,
		 SLOT_OTHER_SUMMARY},
		{"content", SLOT_CONTENT, NO_SLOT},
		{"encoded", SLOT_CONTENT, SLOT_CONTENT},
		{"author", SLOT_AUTHOR, SLOT_OTHER_AUTHOR},
		{"creator", SLOT_AUTHOR, SLOT_AUTHOR},
		{"category", SLOT_TAG, NO_SLOT},
		{"subject", SLOT_TAG, SLOT_TAG},
		{"image icon", SLOT_IMAGE, SLOT_OTHER_IMAGE},
		{"logo", SLOT_OTHER_IMAGE, SLOT_OTHER_IMAGE},
		{"language", SLOT_LANGUAGE, SLOT_LANGUAGE},
	};
	bool is_extension =
		prefix.size && !span_is_among(prefix, "atom a10 rss");
	for (size_t i = 0; i < COUNT_OF(meanings); i++)
		if (span_is_among(name, meanings[i].names))
			return is_extension ? meanings[i].of_extension
					    : meanings[i].slot;
	return NO_SLOT;
}

enum listing_slot feed_slot(struct listing_reader *reader,
			    struct listing_slots *slots,
			    const struct listing_element *element)
{
	struct reading reading = {reader, slots, element};
	if (element->attribute_count && take_attributes(&reading))
		return NO_SLOT;
	enum listing_slot slot = slot_by_name(element->prefix, element->name);
	if (slot == NO_SLOT || slots->text[slot].size)
		return NO_SLOT;
	if (slot == SLOT_GUID)
		slots->guid_is_no_link = span_is_nocase(
			attribute(&reading, "isPermaLink"), "false");
	if (span_ends_nocase(attribute(&reading, "type"), "html") ||
	    span_is(element->name, "encoded"))
		slots->form[slot] = FORM_HTML;
	return slot;
}
