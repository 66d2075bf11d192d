/* Finds the parts of an entry in an article, a nugget, a row or any record. */
#include "core/record/kind.h"
#include "core/utf8.h"
#include "feed/format/categories.h"
#include "feed/format/chosen_columns.h"
#include "feed/format/content.h"
#include "feed/format/entry.h"
#include "feed/format/entry_id.h"
#include "feed/format/readable.h"
#include "feed/format/stand_in.h"
#include "feed/store/frame.h"
#include "page/embedded_html.h"
#include "text/words/words.h"

enum { LONGEST_TITLE = 1000, LONGEST_HEADLINE = 160, SHORTEST_HEADLINE = 20 };

static span text_of(struct record *record, const char *name)
{
	return span_trim(record_text(record, name));
}

/* A string's text, or a number as it is written. */
static span scalar_text(struct record *record, span value)
{
	return json_type(value) == JSON_NUMBER
		       ? value
		       : span_trim(json_text(value, &record->arena));
}

/* A string, or the member `name` of an object. */
static span text_within(span value, const char *name, struct arena *arena)
{
	if (json_type(value) == JSON_OBJECT)
		value = json_member(value, name);
	return span_trim(json_text(value, arena));
}

static bool is_listed(const struct record_kind *kind, const struct field *field)
{
	enum field_id id = field_find(field->name);
	/* `content` is the entry's body, whoever wrote it. */
	return id != FIELD_content &&
	       (field_has(id, FIELD_SHOWN) || !kind_owns(kind, id));
}

/* Adds a line such as "price: $4", unless the value is empty or the title. */
static void add_field(struct buffer *out, struct record *record,
		      struct field *field, span title)
{
	span json = record_value(record, field);
	record->scratch.size = 0;
	readable_add(&record->scratch, json);
	span value = span_trim(buffer_span(&record->scratch));
	if (!value.size || span_equal(value, title))
		return;
	buffer_add(out, field->name);
	buffer_add_string(out, ": ");
	buffer_add(out, value);
	buffer_add_byte(out, '\n');
}

/* A row's fields are its content. */
static void add_fields(struct buffer *out, struct record *record,
		       const struct record_kind *kind, span title)
{
	vector_each(field, &record->fields) {
		/* A list, object or flag with one of wash's names is not for
		 * readers. */
		enum json_type type = json_type(record_value(record, field));
		bool is_shown =
			type == JSON_STRING || type == JSON_NUMBER
				? is_listed(kind, field)
				: field_find(field->name) == FIELD_USERS;
		if (is_shown)
			add_field(out, record, field, title);
	}
}

/* A column such as `status` or `type` makes a title only as a last resort. */
static span first_text_field(struct record *record,
			     const struct record_kind *kind)
{
	span fallback = NO_SPAN;
	vector_each(field, &record->fields) {
		if (!is_listed(kind, field))
			continue;
		span text = span_trim(
			json_text(record_value(record, field), &record->arena));
		if (!text.size)
			continue;
		enum field_id id = field_find(field->name);
		if (id == FIELD_USERS || field_has(id, FIELD_SHOWN))
			return text;
		if (!fallback.size)
			fallback = text;
	}
	return fallback;
}

static enum entry_merit merit_of_text(struct record *record, span text)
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

/* A page with no headline has its site's name as its title. */
static bool lacks_headline(struct record *record,
			   const struct record_kind *kind)
{
	return kind_owns(kind, FIELD_site) && kind->named[FIELD_link_text] &&
	       text_of(record, "link_text").size &&
	       span_equal(text_of(record, "title"), text_of(record, "site"));
}

/* Episodes may all link to the show's page, and notes to one list of them. */
static bool outdoes_its_page(struct record *record,
			     const struct record_kind *kind)
{
	if (!(kind->writers & BY_ENTRY))
		return false;
	span own = text_of(record, "link_text");
	return own.size &&
	       (kind->named[FIELD_enclosures] ||
		span_find_byte(record_text(record, "href"), '#') ||
		(kind->named[FIELD_guid] &&
		 words_share(own, text_of(record, "title")) <= 0.5));
}

/* `text` is the record's, which is its title only for want of another. */
static span find_title(struct record *record, const struct record_kind *kind,
		       span text, enum entry_merit *merit)
{
	static const char names[][12] = {"title", "headline", "name",
					 "link_text"};
	*merit = MERIT_TITLE;
	size_t first =
		lacks_headline(record, kind) || outdoes_its_page(record, kind);
	for (size_t i = first; i < COUNT_OF(names); i++) {
		span title = scalar_text(record, record_get(record, names[i]));
		if (title.size)
			return title;
	}
	if (!text.size && kind->writers & BY_ENTRY)
		text = utf8_head(text_of(record, "summary"), LONGEST_HEADLINE);
	if (!text.size)
		text = first_text_field(record, kind);
	else if (!(kind->writers & BY_NUGGET))
		text = span_cut(&text, '\n');
	*merit = merit_of_text(record, text);
	return text;
}

static void add_line_part(struct buffer *item, span text, size_t most)
{
	size_t part = frame_open(item);
	entry_add_line(item, text, most);
	frame_close(item, part);
}

static void add_address_part(struct buffer *item, span address)
{
	size_t part = frame_open(item);
	if (address.size)
		identity_add_address(item, address);
	frame_close(item, part);
}

static void add_ids(struct buffer *item, struct identity *identity,
		    struct record *record)
{
	size_t part = frame_open(item);
	entry_id_add(item, identity, record);
	frame_close(item, part);
	part = frame_open(item);
	if (entry_id_may_be_shared(identity))
		entry_id_draft_spare(item, identity, record);
	frame_close(item, part);
}

static void add_authors(struct buffer *item, struct record *record)
{
	span value = record_get(record, "author");
	size_t part = frame_open(item);
	entry_add_line(item, text_within(value, "name", &record->arena),
		       LONGEST_TITLE);
	if (json_type(value) == JSON_ARRAY) {
		for (struct json_walk w = json_walk(value); json_next(&w);) {
			span name =
				text_within(w.value, "name", &record->arena);
			if (name.size && item->size > part)
				buffer_add_string(item, ", ");
			entry_add_line(item, name, LONGEST_TITLE);
		}
	}
	frame_close(item, part);
}

/* Only an http(s) URL: a reader would run `javascript:`. */
static void add_web_part(struct buffer *item, span address,
			 const struct url *base, struct buffer *scratch)
{
	struct url url = {0};
	if (address.size)
		url_parse(&url, scratch, address, base);
	add_address_part(item, url.whole);
}

/* A saved page, or another program's record, may still say where it is. */
static void add_link(struct buffer *item, struct encoder *encoder,
		     struct record *record)
{
	if (encoder->identity.link.whole.size) {
		add_address_part(item, encoder->identity.link.whole);
		return;
	}
	span link = text_of(record, "canonical_url");
	add_web_part(item, link.size ? link : text_of(record, "link"), NULL,
		     &encoder->text);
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

/* Each is an enclosure's three frames: its URL, type and length. */
static void add_enclosures(struct buffer *item, struct encoder *encoder,
			   struct record *record)
{
	span list = record_get(record, "enclosures");
	size_t part = frame_open(item);
	for (struct json_walk w = json_walk(list);
	     json_type(list) == JSON_ARRAY && json_next(&w);) {
		struct url url;
		uint64_t bytes;
		span length = json_member(w.value, "length");
		span link = text_within(w.value, "url", &record->arena);
		if (!link.size || !url_parse(&url, &encoder->text, link,
					     &encoder->identity.link))
			continue;
		add_address_part(item, url.whole);
		frame_add(item, json_text(json_member(w.value, "type"),
					  &record->arena));
		frame_add(item, span_read_number(length, 10, &bytes) ? length
								     : NO_SPAN);
	}
	frame_close(item, part);
}

static void add_channel(struct buffer *item, struct encoder *encoder,
			struct record *record)
{
	span channel = record_get(record, "channel");
	if (json_type(channel) != JSON_OBJECT)
		channel = record_get(record, "wash_channel");
	if (json_type(channel) != JSON_OBJECT)
		channel = NO_SPAN;
	struct arena *arena = &record->arena;
	add_line_part(item, text_within(channel, "title", arena),
		      LONGEST_TITLE);
	add_line_part(item, text_within(channel, "description", arena),
		      SIZE_MAX);
	add_web_part(item, text_within(channel, "url", arena), NULL,
		     &encoder->text);
	add_web_part(item, text_within(channel, "icon", arena), NULL,
		     &encoder->text);
}

static span find_language(struct record *record, const struct record_kind *kind)
{
	if (kind->named[FIELD_language] &&
	    !kind_has_users_column(kind, FIELD_language))
		return text_of(record, "language");
	return json_text(record_get_path(record, span_of("channel.language")),
			 &record->arena);
}

/* What wash-select took from a page is text, whatever the column's name. */
static bool may_hold_markup(const struct record_kind *kind)
{
	if (kind_owns(kind, FIELD_content) ||
	    !(kind->writers & (BY_ROW | BY_NUGGET)))
		return true;
	/* A script may add markup of its own to the page of a row. */
	return kind->writers & BY_PAGE && !kind_has_column(kind, FIELD_content);
}

/* Returns NULL, or why the content cannot be read. */
static const char *add_body(struct buffer *item, struct encoder *encoder,
			    struct record *record,
			    const struct record_kind *kind, span text,
			    span title)
{
	span content = text_of(record, "content");
	struct buffer *html = &encoder->text;
	html->size = 0;
	bool is_markup = may_hold_markup(kind);
	/* What its feed said stands in for a page that gave nothing. */
	if (!content.size && !text.size && kind->writers & BY_ENTRY) {
		content = text_of(record, "link_content");
		is_markup = true;
	}
	const char *fault = NULL;
	if (is_markup && embedded_html_is_markup(content))
		fault = content_add_clean(html, content,
					  encoder->identity.clean_link,
					  &encoder->page);
	else if (content.size > text.size)
		text = content;
	size_t part = frame_open(item);
	if (html->size)
		buffer_add(item,
			   utf8_head(text, ENTRY_SUMMARY_SIZE + LONGEST_TITLE));
	else if (text.size)
		buffer_add(item, text);
	else if (!record_has(record, "description") &&
		 !(kind->writers & BY_ENTRY))
		add_fields(item, record, kind, title);
	frame_close(item, part);
	frame_add(item, buffer_span(html));
	return fault;
}

/* With --columns, these are all that an entry says. */
static void add_columns_as_body(struct buffer *item, struct record *columns)
{
	size_t part = frame_open(item);
	vector_each(field, &columns->fields)
		add_field(item, columns, field, NO_SPAN);
	frame_close(item, part);
	frame_add(item, NO_SPAN);
}

const char *entry_encode(const struct format_settings *settings,
			 struct encoder *encoder, struct record *record,
			 struct buffer *item)
{
	struct identity *identity = &encoder->identity;
	identity_find_link(identity, record);
	struct record *whole = record;
	struct record_kind kind = identity->kind;
	if (identity->completeness == STORY_PROVISIONAL) {
		stand_in_make(record = &encoder->stand_in, whole, &kind);
		record_kind(&kind, record);
	}
	struct entry_head head = {dating_of(record),
				  .is_stored_row =
					  identity->role == ROLE_OF_ROW &&
					  kind.named[FIELD_first_seen]};
	span text = text_of(record, "text");
	span title = find_title(record, &kind, text, &head.merit);
	if (!title.size)
		title = identity->clean_link.size
				? arena_copy(&record->arena,
					     identity->clean_link)
				: span_of("Untitled");
	/* An entry's text is its headline, so its summary says more. */
	if (kind.writers & BY_ENTRY && span_equal(text, title))
		text = NO_SPAN;
	span description = text_of(record, "description");
	if (!description.size ||
	    (kind.named[FIELD_summary] && outdoes_its_page(record, &kind)))
		description = text_of(record, "summary");
	bool is_excerpt =
		head.merit != MERIT_TITLE && record_has(record, "url");

	buffer_add(item, BYTES_OF(head));
	add_ids(item, identity, whole);
	add_link(item, encoder, record);
	add_line_part(item, title,
		      is_excerpt ? LONGEST_HEADLINE : LONGEST_TITLE);
	add_authors(item, record);
	add_line_part(item, settings->columns.count ? NO_SPAN : description,
		      SIZE_MAX);
	add_web_part(item, find_image(record), &identity->link, &encoder->text);
	add_line_part(item, text_of(record, "site"), LONGEST_TITLE);
	add_web_part(item, text_of(record, "source"), NULL, &encoder->text);
	frame_add(item, find_language(record, &kind));
	const char *fault = NULL;
	if (settings->columns.count)
		add_columns_as_body(
			item, chosen_columns_of(settings, encoder, record));
	else
		fault = add_body(item, encoder, record, &kind, text, title);
	size_t categories = frame_open(item);
	categories_add(item, record, text);
	frame_close(item, categories);
	add_enclosures(item, encoder, record);
	frame_add(item, kind_owns(&kind, FIELD_guid) ? text_of(record, "guid")
						     : NO_SPAN);
	add_channel(item, encoder, record);
	return fault;
}
