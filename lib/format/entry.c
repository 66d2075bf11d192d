#include "format/entry.h"

#include "base/utf8.h"
#include "html/serialize.h"
#include "store/parcel.h"
#include "words/words.h"

enum {
	LONGEST_TITLE = 1000,
	LONGEST_HEADLINE = 160,
	SHORTEST_HEADLINE = 20,
	LONGEST_SUMMARY = 300,
};

/* How well a record's title would serve for all the records of its link. */
enum merit {
	MERIT_NONE,
	MERIT_LABEL,     /* "Read more" */
	MERIT_PARAGRAPH, /* a teaser */
	MERIT_HEADLINE,  /* as long as one */
	MERIT_HEADING,
	MERIT_TITLE,
};

/* What an item starts with. */
struct head {
	struct dating dating;
	enum merit merit;
};

/* Adds the text on one line, cut after a word if it is over `most` bytes. */
static void add_line(struct buffer *out, span text, size_t most)
{
	size_t start = out->size;
	text = span_trim(text);
	span head = utf8_head(text, most);
	bool is_cut = head.size < text.size;
	if (is_cut) {
		const char *space = memrchr(head.data, ' ', head.size);
		if (space && space > head.data + head.size / 2)
			head = span_between(head.data, space);
	}
	char *to = buffer_reserve(out, head.size);
	bool after_space = false;
	for (size_t i = 0; i < head.size; i++) {
		bool is_space = ascii_is_space(head.data[i]);
		*to = is_space ? ' ' : head.data[i];
		to += !(is_space && after_space);
		after_space = is_space;
	}
	out->size = (size_t)(to - out->data);
	if (is_cut && out->size > start)
		buffer_add_string(out, "…");
}

static span text_of(struct record *record, const char *name)
{
	return span_trim(record_text(record, name));
}

/* A string, or the member `name` of an object. */
static span text_within(span value, const char *name, struct arena *arena)
{
	if (json_type(value) == JSON_OBJECT)
		value = json_member(value, name);
	return span_trim(json_text(value, arena));
}

static bool is_bookkeeping(span name)
{
	return span_has_word(
		span_of("url requested href source path template uuid batch "
			"tag position total status type language timestamp "
			"timestamp_UTC visited first_seen published modified "
			"lastmod confidence html content markdown"),
		name);
}

/* A row's fields are its content: "price: $4". */
static void add_fields(struct buffer *out, struct record *record, span title)
{
	vector_each(field, &record->fields) {
		span value = record_value(record, field);
		if (json_type(value) != JSON_NUMBER)
			value = span_trim(json_text(value, &record->arena));
		if (!value.size || span_equal(value, title) ||
		    is_bookkeeping(field->name))
			continue;
		buffer_add(out, field->name);
		buffer_add_string(out, ": ");
		buffer_add(out, value);
		buffer_add_byte(out, '\n');
	}
}

static span first_text_field(struct record *record)
{
	vector_each(field, &record->fields) {
		if (is_bookkeeping(field->name))
			continue;
		span text = span_trim(
			json_text(record_value(record, field), &record->arena));
		if (text.size)
			return text;
	}
	return NO_SPAN;
}

static enum merit merit_of_text(struct record *record, span text)
{
	span tag = record_text(record, "tag");
	if (!words_has_letter_or_digit(text))
		return MERIT_NONE;
	if (tag.size == 2 && ascii_lower(*tag.data) == 'h' &&
	    ascii_is_digit(tag.data[1]))
		return MERIT_HEADING;
	if (text.size < SHORTEST_HEADLINE)
		return MERIT_LABEL;
	return utf8_count(span_head(text, LONGEST_TITLE)) > LONGEST_HEADLINE
		       ? MERIT_PARAGRAPH
		       : MERIT_HEADLINE;
}

/* `text` is the record's, which is its title only for want of another. */
static span find_title(struct record *record, span text, enum merit *merit)
{
	static const char names[][12] = {"title", "headline", "name",
					 "link_text"};
	*merit = MERIT_TITLE;
	for (size_t i = 0; i < COUNT_OF(names); i++) {
		span title = text_of(record, names[i]);
		if (title.size)
			return title;
	}
	if (!text.size)
		text = first_text_field(record);
	else if (record_has(record, "url"))
		text = span_cut(&text, '\n');
	*merit = merit_of_text(record, text);
	return text;
}

static void add_line_part(struct buffer *item, span text, size_t most)
{
	size_t part = parcel_open(item);
	add_line(item, text, most);
	parcel_close(item, part);
}

/* Ids must be IRIs, which forbid some bytes that browsers let through. */
static void add_address_part(struct buffer *item, span address)
{
	size_t part = parcel_open(item);
	/* An IPv6 host keeps its brackets. */
	const char *path = span_find_byte(span_skip(address, 8), '/');
	const char *end = span_end(address), *at = path ? path : end;
	buffer_add(item, span_between(address.data, at));
	for (; at < end; at++) {
		bool is_stray = *at == '%' &&
				(end - at < 3 || ascii_hex_value(at[1]) < 0 ||
				 ascii_hex_value(at[2]) < 0);
		if (is_stray || (*at > 'Z' && *at != '_' && *at != '~' &&
				 !ascii_is_letter(*at)))
			buffer_printf(item, "%%%02X", *at);
		else
			buffer_add_byte(item, *at);
	}
	parcel_close(item, part);
}

static void add_id(struct buffer *item, struct identity *identity,
		   struct record *record)
{
	if (identity->clean_link.size) {
		add_address_part(item, identity->clean_link);
		return;
	}
	identity_of(identity, record);
	size_t part = parcel_open(item);
	buffer_add_string(item, "urn:uuid:");
	identity_add_uuid(item, identity->key);
	parcel_close(item, part);
}

static void add_authors(struct buffer *item, struct record *record)
{
	span value = record_get(record, "author");
	size_t part = parcel_open(item);
	add_line(item, text_within(value, "name", &record->arena),
		 LONGEST_TITLE);
	if (json_type(value) == JSON_ARRAY) {
		for (struct json_walk w = json_walk(value); json_next(&w);) {
			span name =
				text_within(w.value, "name", &record->arena);
			if (name.size && item->size > part)
				buffer_add_string(item, ", ");
			add_line(item, name, LONGEST_TITLE);
		}
	}
	parcel_close(item, part);
}

/* Only an http(s) address: a reader would run `javascript:`. */
static void add_web_part(struct buffer *item, span address,
			 const struct url *base, struct buffer *scratch)
{
	struct url url = {0};
	if (address.size)
		url_parse(&url, scratch, address, base);
	add_address_part(item, url.whole);
}

static span find_image(struct record *record)
{
	span image =
		text_within(record_get(record, "image"), "url", &record->arena);
	if (image.size)
		return image;
	return text_within(record_get_path(record, span_of("images.0")), "url",
			   &record->arena);
}

static void add_keywords(struct buffer *item, struct record *record)
{
	span list = record_get(record, "keywords");
	size_t part = parcel_open(item);
	for (struct json_walk w = json_walk(list);
	     json_type(list) == JSON_ARRAY && json_next(&w);) {
		span word = w.value;
		double number = 1;
		for (struct json_walk member = json_walk(w.value);
		     *w.value.data == '{' && json_next(&member);) {
			if (span_is(member.name, "word"))
				word = member.value;
			else if (span_is(member.name, "count"))
				json_number(member.value, &number);
		}
		word = span_trim(json_text(word, &record->arena));
		size_t count = (size_t)MINIMUM(MAXIMUM(number, 1), UINT32_MAX);
		if (word.size) {
			buffer_add(item, BYTES_OF(count));
			parcel_add(item, word);
		}
	}
	parcel_close(item, part);
}

/* In a row of wash-select, `content` is a page's text and no clean HTML. */
static bool is_row(const struct record *record)
{
	return record_has(record, "href") && record_has(record, "source") &&
	       !record_has(record, "confidence") &&
	       !record_has(record, "visited");
}

static void add_body(struct buffer *item, struct record *record, span text,
		     span title)
{
	span content = text_of(record, "content");
	if (is_row(record)) {
		text = text.size ? text : content;
		content = NO_SPAN;
	}
	size_t part = parcel_open(item);
	if (content.size)
		buffer_add(item,
			   utf8_head(text, LONGEST_SUMMARY + LONGEST_TITLE));
	else if (text.size)
		buffer_add(item, text);
	else if (!record_has(record, "description"))
		add_fields(item, record, title);
	parcel_close(item, part);
	parcel_add(item, content);
}

const char *entry_encode(const struct format_settings *settings,
			 struct encoder *encoder, struct record *record,
			 struct buffer *item)
{
	(void)settings;
	struct identity *identity = &encoder->identity;
	identity_find_link(identity, record);
	struct head head = {dating_of(record)};
	span text = text_of(record, "text");
	span title = find_title(record, text, &head.merit);
	if (!title.size)
		title = identity->link.whole.size ? identity->link.whole
						  : span_of("Untitled");
	span description = text_of(record, "description");
	bool is_excerpt =
		head.merit != MERIT_TITLE && record_has(record, "url");

	buffer_add(item, BYTES_OF(head));
	add_id(item, identity, record);
	add_address_part(item, identity->link.whole);
	add_line_part(item, title,
		      is_excerpt ? LONGEST_HEADLINE : LONGEST_TITLE);
	add_authors(item, record);
	add_line_part(item,
		      description.size ? description
				       : text_of(record, "summary"),
		      SIZE_MAX);
	add_web_part(item, find_image(record), &identity->link, &encoder->text);
	add_line_part(item, text_of(record, "site"), LONGEST_TITLE);
	add_web_part(item, text_of(record, "source"), NULL, &encoder->text);
	parcel_add(item, text_of(record, "language"));
	add_body(item, record, text, title);
	add_keywords(item, record);
	return NULL;
}

static struct head unpack(span item, span *parts)
{
	struct head head;
	parcel_take_object(&item, &head, sizeof head);
	for (size_t i = 0; i < ENTRY_PART_COUNT; i++)
		parts[i] = parcel_take(&item);
	return head;
}

/* The other records of a link fill gaps, and a longer text is its teaser. */
static void borrow_parts(struct entry *entry, span parcels)
{
	span *own = entry->part;
	bool wants_text = !own[ENTRY_HTML].size &&
			  (!own[ENTRY_TEXT].size ||
			   span_equal(own[ENTRY_TEXT], own[ENTRY_TITLE]));
	entry->text.size = 0;
	for (span last = NO_SPAN; parcels.size;) {
		span parts[ENTRY_PART_COUNT];
		unpack(parcel_take(&parcels), parts);
		span text = parts[ENTRY_TEXT];
		if (wants_text && text.size > own[ENTRY_TITLE].size &&
		    !span_equal(text, last)) {
			buffer_add(&entry->text, last = text);
			buffer_add_string(&entry->text, "\n\n");
		}
		for (size_t i = 0; i < ENTRY_PART_COUNT; i++)
			if (!own[i].size && i != ENTRY_TEXT)
				own[i] = parts[i];
	}
	if (entry->text.size)
		own[ENTRY_TEXT] = span_trim(buffer_span(&entry->text));
}

void entry_read(struct entry *entry, span parcels)
{
	span rest = parcels;
	struct head best = unpack(parcel_take(&rest), entry->part);
	entry->dating = best.dating;
	if (!rest.size)
		return;
	while (rest.size) {
		span parts[ENTRY_PART_COUNT];
		struct head head = unpack(parcel_take(&rest), parts);
		dating_merge(&entry->dating, head.dating);
		bool is_fuller =
			head.merit == best.merit && head.merit != MERIT_TITLE &&
			head.merit != MERIT_PARAGRAPH &&
			parts[ENTRY_TITLE].size > entry->part[ENTRY_TITLE].size;
		if (head.merit > best.merit || is_fuller) {
			best = head;
			memcpy(entry->part, parts, sizeof parts);
		}
	}
	borrow_parts(entry, parcels);
}

void entry_free(struct entry *entry)
{
	buffer_free(&entry->text);
	buffer_free(&entry->html);
	buffer_free(&entry->summary);
}

static void add_paragraphs(struct buffer *out, span text)
{
	const char *opener = "<p>";
	while (text.data) {
		span line = span_trim(span_cut(&text, '\n'));
		if (line.size) {
			buffer_add_string(out, opener);
			html_add_escaped(out, line);
			opener = "<br>";
		} else if (out->size) {
			opener = "</p>\n<p>";
		}
	}
	buffer_add_string(out, "</p>");
}

span entry_html(struct entry *entry)
{
	const span *part = entry->part;
	if (part[ENTRY_HTML].size)
		return part[ENTRY_HTML];
	entry->html.size = 0;
	add_paragraphs(&entry->html, part[ENTRY_TEXT].size ? part[ENTRY_TEXT]
				     : part[ENTRY_DESCRIPTION].size
					     ? part[ENTRY_DESCRIPTION]
					     : part[ENTRY_TITLE]);
	return buffer_span(&entry->html);
}

span entry_summary(struct entry *entry)
{
	const span *part = entry->part;
	if (part[ENTRY_DESCRIPTION].size)
		return part[ENTRY_DESCRIPTION];
	entry->summary.size = 0;
	if (!span_equal(part[ENTRY_TEXT], part[ENTRY_TITLE]))
		add_line(&entry->summary, part[ENTRY_TEXT], LONGEST_SUMMARY);
	return buffer_span(&entry->summary);
}

bool entry_next_keyword(span *rest, struct keyword *keyword)
{
	if (!rest->size)
		return false;
	parcel_take_object(rest, &keyword->count, sizeof keyword->count);
	keyword->word = parcel_take(rest);
	return true;
}

size_t entry_rank_keyword(struct keyword *top, size_t count, size_t most,
			  struct keyword keyword)
{
	size_t at = count;
	while (at && top[at - 1].count < keyword.count)
		at--;
	if (at == most)
		return count;
	count = MINIMUM(count + 1, most);
	memmove(top + at + 1, top + at, (count - at - 1) * sizeof *top);
	top[at] = keyword;
	return count;
}

size_t entry_categories(const struct entry *entry,
			struct keyword top[ENTRY_CATEGORIES])
{
	size_t count = 0;
	struct keyword keyword;
	for (span rest = entry->part[ENTRY_KEYWORDS];
	     entry_next_keyword(&rest, &keyword);)
		count = entry_rank_keyword(top, count, ENTRY_CATEGORIES,
					   keyword);
	return count;
}

span entry_image_type(const struct entry *entry)
{
	static const char types[][2][16] = {
		{".png", "image/png"},     {".gif", "image/gif"},
		{".webp", "image/webp"},   {".avif", "image/avif"},
		{".svg", "image/svg+xml"},
	};
	span address = entry->part[ENTRY_IMAGE], path = span_cut(&address, '?');
	for (size_t i = 0; i < COUNT_OF(types); i++)
		if (span_ends_nocase(path, types[i][0]))
			return span_of(types[i][1]);
	return span_of("image/jpeg");
}
