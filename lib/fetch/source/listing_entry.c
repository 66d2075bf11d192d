/* From an entry as any format writes it to the one that is handed over. */
#include "core/record/json.h"
#include "core/utf8.h"
#include "fetch/source/listing_parts.h"
#include "text/date/zone.h"
#include "web/html/serialize.h"
#include "web/html/text.h"

/* Every entry repeats what its channel says, so that must be short. */
enum { LONGEST_CHANNEL_TEXT = 4000 };

static bool is_markup(struct raw_text raw)
{
	if (raw.form != FORM_EITHER)
		return raw.form == FORM_HTML && span_find_byte(raw.text, '<');
	return span_find(raw.text, span_of("</")) ||
	       span_find(raw.text, span_of("<p>")) ||
	       span_find_nocase(raw.text, "<br") ||
	       span_find_nocase(raw.text, "<img ");
}

static span take_scratch(struct listing_reader *reader)
{
	return reader->scratch.size
		       ? arena_take(&reader->arena, &reader->scratch)
		       : NO_SPAN;
}

static span plain_text(struct listing_reader *reader, struct raw_text raw)
{
	struct text_writer writer = text_begin(&reader->scratch);
	if (is_markup(raw) && html_parse(&reader->markup, raw.text)) {
		text_add_node(&writer, &reader->markup, 0);
	} else if (raw.form == FORM_PLAIN) {
		text_add_plain(&writer, raw.text);
	} else if (raw.text.size) {
		text_add_encoded(&writer, raw.text);
	}
	return take_scratch(reader);
}

/* It starts with a tag, so that nobody takes it for plain text. */
static span html_of(struct listing_reader *reader, struct raw_text raw)
{
	span text = span_trim(raw.text);
	if (!text.size || (raw.form != FORM_PLAIN && *text.data == '<'))
		return text;
	struct buffer *out = &reader->scratch;
	buffer_add_string(out, "<div>");
	if (raw.form != FORM_PLAIN)
		buffer_add(out, text);
	while (raw.form == FORM_PLAIN && text.data) {
		html_add_escaped(out, span_cut(&text, '\n'));
		buffer_add_string(out, text.data ? "<br>" : "");
	}
	buffer_add_string(out, "</div>");
	return take_scratch(reader);
}

/* Absent unless it is an http(s) URL, or there is no base to tell by. */
static span resolve(struct listing_reader *reader, span link,
		    const struct url *base)
{
	link = span_trim(link);
	if (!link.size)
		return NO_SPAN;
	if (!base->whole.data)
		base = &reader->home;
	enum url_kind kind = url_resolve(&reader->scratch, link, base);
	span resolved = take_scratch(reader);
	return kind == URL_WEB                         ? resolved
	       : kind == URL_OTHER || base->whole.data ? NO_SPAN
						       : link;
}

static void add_member(struct buffer *out, const char *name, span text)
{
	json_add_member(out, name, utf8_head(text, LONGEST_CHANNEL_TEXT));
}

void listing_set_channel(struct listing_reader *reader,
			 const struct raw_channel *raw, const struct url *base)
{
	struct buffer *out = &reader->channel_storage;
	span home = span_trim(raw->link);
	if (home.size && home.size <= LONGEST_CHANNEL_TEXT)
		url_parse(&reader->home, &reader->home_storage, home, base);
	buffer_printf(out, "{\"format\":\"%s\"", raw->format);
	add_member(out, "title", plain_text(reader, raw->title));
	add_member(out, "description", plain_text(reader, raw->description));
	add_member(out, "url", reader->home.whole);
	add_member(out, "icon", resolve(reader, raw->icon, base));
	add_member(out, "language", span_trim(raw->language));
	buffer_add_byte(out, '}');
	reader->channel = buffer_span(out);
}

/* RSS asks for "desk@example.org (Tide Desk)", and some write it as mail does.
 */
static span without_email(span author)
{
	span rest = author, head = span_cut(&rest, '(');
	if (span_find_byte(head, '@') && span_ends(rest, ")"))
		return span_trim(span_head(rest, rest.size - 1));
	rest = author;
	head = span_trim(span_cut(&rest, '<'));
	return head.size && span_find_byte(rest, '@') ? head : author;
}

static void add_name(struct listing_reader *reader, struct table *names,
		     span written)
{
	span name = plain_text(reader, (struct raw_text){written, FORM_EITHER});
	if (name.size)
		table_add(names, name);
}

void listing_add_author(struct listing_reader *reader, span written)
{
	add_name(reader, &reader->authors, without_email(span_trim(written)));
}

void listing_add_tag(struct listing_reader *reader, span written)
{
	add_name(reader, &reader->tags, written);
}

void listing_add_enclosure(struct listing_reader *reader,
			   struct raw_enclosure enclosure)
{
	struct arena *arena = &reader->arena;
	vector_push(&reader->enclosures,
		    (struct raw_enclosure){
			    arena_copy(arena, enclosure.url),
			    arena_copy(arena, span_trim(enclosure.type)),
			    arena_copy(arena, span_trim(enclosure.length))});
}

static span joined_authors(struct listing_reader *reader)
{
	vector_each(name, &reader->authors.entries) {
		buffer_add_string(&reader->scratch,
				  reader->scratch.size ? ", " : "");
		buffer_add(&reader->scratch, name->key);
	}
	return take_scratch(reader);
}

static span take_list(struct listing_reader *reader)
{
	if (reader->scratch.size)
		buffer_add_byte(&reader->scratch, ']');
	return take_scratch(reader);
}

static span tags_as_json(struct listing_reader *reader)
{
	struct buffer *out = &reader->scratch;
	vector_each(tag, &reader->tags.entries) {
		buffer_add_byte(out, out->size ? ',' : '[');
		json_add_string(out, tag->key);
	}
	return take_list(reader);
}

static void set_enclosures(struct listing_reader *reader,
			   struct listing_entry *entry, const struct url *base)
{
	struct buffer *out = &reader->scratch;
	struct table seen = {0};
	vector_each(enclosure, &reader->enclosures)
		enclosure->url = resolve(reader, enclosure->url, base);
	vector_each(enclosure, &reader->enclosures) {
		if (!enclosure->url.size ||
		    table_add(&seen, enclosure->url)->value++)
			continue;
		if (!entry->href.size)
			entry->href = enclosure->url;
		if (!entry->image.size &&
		    span_starts_nocase(enclosure->type, "image/"))
			entry->image = enclosure->url;
		buffer_add_string(out, out->size ? ",{\"url\":" : "[{\"url\":");
		json_add_string(out, enclosure->url);
		add_member(out, "type", enclosure->type);
		uint64_t length;
		if (span_read_number(enclosure->length, 10, &length) && length)
			buffer_printf(out, ",\"length\":%llu",
				      (unsigned long long)length);
		buffer_add_byte(out, '}');
	}
	table_free(&seen);
	entry->enclosures = take_list(reader);
}

static struct date read_date(span text, const struct url *base)
{
	struct date date = {0};
	text = span_trim(text);
	if (text.size)
		date_parse(text, &(struct date_context){.url = base->whole},
			   &date);
	return date_zone_apply_named(text, date);
}

static void set_feed_parts(struct listing_reader *reader,
			   struct listing_entry *entry,
			   const struct raw_entry *raw, const struct url *base)
{
	entry->channel = reader->channel;
	entry->guid = span_trim(raw->guid);
	entry->summary = plain_text(reader, raw->summary);
	entry->content = html_of(reader, raw->content);
	/* Many feeds have the whole story, links and all, in the summary. */
	if (!entry->content.size && is_markup(raw->summary))
		entry->content = html_of(reader, raw->summary);
	entry->author = joined_authors(reader);
	entry->tags = tags_as_json(reader);
	entry->image = resolve(reader, raw->image, base);
	set_enclosures(reader, entry, base);
}

void listing_deliver(struct listing_reader *reader, const struct raw_entry *raw,
		     const struct url *base)
{
	struct listing_entry entry = {raw->target,
				      resolve(reader, raw->link, base)};
	entry.text = plain_text(reader, raw->title);
	entry.published = read_date(raw->published, base);
	entry.modified = read_date(raw->modified, base);
	if (reader->channel.data)
		set_feed_parts(reader, &entry, raw, base);
	bool has_words =
		entry.text.size || entry.summary.size || entry.content.size;
	if (entry.href.size || (reader->channel.data && has_words))
		reader->listing->take(reader->listing->context, &entry);
	table_clear(&reader->authors);
	table_clear(&reader->tags);
	reader->enclosures.count = 0;
	arena_reset(&reader->arena);
}

void listing_reader_free(struct listing_reader *reader)
{
	buffer_free(&reader->channel_storage);
	buffer_free(&reader->home_storage);
	table_free(&reader->authors);
	table_free(&reader->tags);
	vector_free(&reader->enclosures);
	arena_free(&reader->arena);
	buffer_free(&reader->scratch);
	html_free(&reader->markup);
}
