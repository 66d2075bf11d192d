#include "core/charset/charset.h"
#include "core/record/json.h"
#include "fetch/source/listing_parts.h"
#include "web/html/text.h"

static span clean_title(struct listing_reader *reader, span title,
			enum title_form form)
{
	reader->text.size = 0;
	struct text_writer writer = text_begin(&reader->text);
	if (form == TITLE_PLAIN) {
		text_add_plain(&writer, title);
	} else if (form == TITLE_EITHER && !span_find(title, span_of("</")) &&
		   !span_find_nocase(title, "<br")) {
		text_add_encoded(&writer, title);
	} else {
		html_parse(&reader->title, title);
		text_add_node(&writer, &reader->title, 0);
	}
	return reader->text.size ? buffer_span(&reader->text) : NO_SPAN;
}

void listing_deliver(struct listing_reader *reader, const struct raw_entry *raw,
		     const struct url *base)
{
	struct listing_entry entry = {.href = span_trim(raw->link),
				      .is_sitemap = raw->is_sitemap};
	if (!entry.href.size)
		return;
	reader->href.size = 0;
	enum url_kind kind = url_resolve(&reader->href, entry.href, base);
	if (kind == URL_WEB)
		entry.href = buffer_span(&reader->href);
	else if (kind == URL_OTHER || base->whole.data)
		return;
	if (raw->title.size)
		entry.text = clean_title(reader, raw->title, raw->title_form);
	struct date_context context = {.url = base->whole};
	if (raw->published.size)
		date_parse(span_trim(raw->published), &context,
			   &entry.published);
	if (raw->modified.size)
		date_parse(span_trim(raw->modified), &context, &entry.modified);
	reader->listing->take(reader->listing->context, &entry);
}

static span member_text(span object, const char *name, struct arena *arena)
{
	return json_text(json_member(object, name), arena);
}

static void read_json_item(struct listing_reader *reader, span item,
			   const struct url *base, struct arena *arena)
{
	struct raw_entry raw = {
		.link = member_text(item, "url", arena),
		.title = member_text(item, "title", arena),
		.published = member_text(item, "date_published", arena),
		.modified = member_text(item, "date_modified", arena),
	};
	span id = member_text(item, "id", arena);
	if (!raw.link.size)
		raw.link = member_text(item, "external_url", arena);
	if (!raw.link.size && span_starts_http(id))
		raw.link = id;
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

static enum listing_result read_json(struct listing_reader *reader, span feed,
				     const struct url *base)
{
	span items = find_items(feed);
	if (json_type(items) != JSON_ARRAY ||
	    !span_find(json_member(feed, "version"), span_of("jsonfeed")))
		return LISTING_NONE;
	struct arena arena = {0};
	struct json_walk walk = json_walk(items);
	while (json_next(&walk)) {
		arena_reset(&arena);
		if (json_type(walk.value) == JSON_OBJECT)
			read_json_item(reader, walk.value, base, &arena);
	}
	arena_free(&arena);
	return walk.error ? LISTING_CUT_OFF : LISTING_WHOLE;
}

static enum listing_result read_lines(struct listing_reader *reader, span text,
				      const struct url *base)
{
	enum listing_result result = LISTING_NONE;
	while (text.data) {
		struct raw_entry raw = {span_trim(span_cut(&text, '\n'))};
		if (span_starts_http(raw.link)) {
			listing_deliver(reader, &raw, base);
			result = LISTING_WHOLE;
		}
	}
	return result;
}

/* Makes a Content-Type of the XML declaration's encoding, if it has one. */
static span declared_type(span bytes, struct buffer *out)
{
	span declaration = span_trim(span_head(bytes, 256));
	declaration = span_cut(&declaration, '>');
	const char *at = span_find_nocase(declaration, "encoding");
	if (!at || !span_starts(declaration, "<?xml"))
		return NO_SPAN;
	span rest = span_between(at, span_end(declaration));
	span_cut(&rest, '=');
	rest = span_trim(rest);
	if (!rest.size)
		return NO_SPAN;
	char quote = rest.data[0];
	rest = span_skip(rest, 1);
	buffer_add_string(out, "text/xml; charset=");
	buffer_add(out, span_cut(&rest, quote));
	return buffer_span(out);
}

enum listing_result listing_read(const struct listing *listing, span bytes)
{
	struct listing_reader reader = {listing};
	struct buffer label = {0}, decoded = {0}, address = {0};
	struct url base;
	url_parse(&base, &address, listing->url, NULL);
	span type = declared_type(bytes, &label);
	span text = span_trim(charset_decode_page(
		bytes, type.data ? type : listing->content_type, &decoded));

	enum listing_result result = LISTING_NONE;
	if (span_starts(text, "{"))
		result = read_json(&reader, text, &base);
	else if (span_find_byte(span_head(text, 1024), '<'))
		result = listing_read_xml(&reader, text, &base);
	else if (listing->may_be_text)
		result = read_lines(&reader, text, &base);

	buffer_free(&label);
	buffer_free(&decoded);
	buffer_free(&address);
	buffer_free(&reader.href);
	buffer_free(&reader.text);
	html_free(&reader.title);
	return result;
}
