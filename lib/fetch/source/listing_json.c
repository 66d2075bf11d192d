/* JSON Feed, versions 1 and 1.1. */
#include "core/record/json.h"
#include "fetch/source/listing_parts.h"

enum { LONGEST_INHERITED = 4000 };

/* A number is taken as it is written. */
static span text_of(struct listing_reader *reader, span object,
		    const char *name)
{
	span value = json_member(object, name);
	return json_type(value) == JSON_NUMBER
		       ? value
		       : json_text(value, &reader->arena);
}

static span either_text(struct listing_reader *reader, span object,
			const char *name, const char *other)
{
	span text = text_of(reader, object, name);
	return text.size ? text : text_of(reader, object, other);
}

static span authors_of(span object)
{
	span authors = json_member(object, "authors");
	return authors.data ? authors : json_member(object, "author");
}

static void add_authors(struct listing_reader *reader, span authors)
{
	if (json_type(authors) == JSON_STRING)
		listing_add_author(reader, json_text(authors, &reader->arena));
	else if (json_type(authors) == JSON_OBJECT)
		listing_add_author(reader, text_of(reader, authors, "name"));
	else
		for (struct json_walk w = json_walk(authors); json_next(&w);)
			listing_add_author(reader,
					   text_of(reader, w.value, "name"));
}

static void add_lists(struct listing_reader *reader, span item)
{
	for (struct json_walk w = json_walk(json_member(item, "tags"));
	     json_next(&w);)
		listing_add_tag(reader, json_text(w.value, &reader->arena));
	for (struct json_walk w = json_walk(json_member(item, "attachments"));
	     json_next(&w);)
		listing_add_enclosure(
			reader,
			(struct raw_enclosure){
				text_of(reader, w.value, "url"),
				text_of(reader, w.value, "mime_type"),
				text_of(reader, w.value, "size_in_bytes")});
}

static void read_item(struct listing_reader *reader, span item,
		      span feed_authors, const struct url *base)
{
	struct raw_entry raw = {
		.link = either_text(reader, item, "url", "external_url"),
		.published = text_of(reader, item, "date_published"),
		.modified = text_of(reader, item, "date_modified"),
		.guid = text_of(reader, item, "id"),
		.image = either_text(reader, item, "image", "banner_image"),
		.title.text = text_of(reader, item, "title"),
		.summary.text = text_of(reader, item, "summary"),
		.content = {text_of(reader, item, "content_html"), FORM_HTML},
	};
	if (!raw.link.size && span_starts_http(raw.guid))
		raw.link = raw.guid;
	if (!raw.content.text.size)
		raw.content = (struct raw_text){
			text_of(reader, item, "content_text")};
	span authors = authors_of(item);
	add_authors(reader, authors.data ? authors : feed_authors);
	add_lists(reader, item);
	listing_deliver(reader, &raw, base);
}

/* The array of items, perhaps without its end. */
static span find_items(span feed)
{
	span items = json_member(feed, "items");
	const char *name =
		items.data ? NULL : span_find(feed, span_of("\"items\""));
	if (!name)
		return items;
	span rest = span_between(name, span_end(feed));
	span_cut(&rest, ':');
	return span_trim(rest);
}

enum listing_result listing_read_json(struct listing_reader *reader, span text,
				      const struct url *base)
{
	span items = find_items(text);
	if (json_type(items) != JSON_ARRAY ||
	    !span_find(json_member(text, "version"), span_of("jsonfeed")))
		return LISTING_NONE;
	struct raw_channel channel = {
		.format = "jsonfeed",
		.link = text_of(reader, text, "home_page_url"),
		.icon = either_text(reader, text, "icon", "favicon"),
		.language = text_of(reader, text, "language"),
		.title.text = text_of(reader, text, "title"),
		.description.text = text_of(reader, text, "description"),
	};
	listing_set_channel(reader, &channel, base);
	span authors = span_head(authors_of(text), LONGEST_INHERITED);
	struct json_walk walk = json_walk(items);
	while (json_next(&walk))
		if (json_type(walk.value) == JSON_OBJECT)
			read_item(reader, walk.value, authors, base);
	return walk.error ? LISTING_CUT_OFF : LISTING_WHOLE;
}
