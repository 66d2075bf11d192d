#include "core/record/kind.h"

#define ADDED_TO_NUGGETS                                                       \
	(BY_KEYWORDS | BY_DATE | BY_DATE_REASON | BY_NEWS | BY_ARCHIVE |       \
	 BY_ANY | BY_FAILURE | BY_QUALITY | BY_FINGERPRINT)

static enum json_type type_of(const struct field *field)
{
	if (!field)
		return JSON_ABSENT;
	return field->value.data ? json_type(field->value) : JSON_STRING;
}

static bool is_number(const struct field *field)
{
	return type_of(field) == JSON_NUMBER;
}

/* A string as it is written, which is enough for the plain ones tested here. */
static span string_of(const struct field *field)
{
	if (!field || type_of(field) != JSON_STRING)
		return NO_SPAN;
	span json = field->value;
	return json.data ? (span){json.data + 1, json.size - 2} : field->text;
}

static bool is_time_uuid(span text)
{
	return text.size == 36 && text.data[8] == '-' && text.data[13] == '-' &&
	       text.data[14] == '1';
}

static bool is_element_name(span text)
{
	return text.size && *text.data == ascii_lower(*text.data) &&
	       !span_find_byte(text, ' ');
}

static bool is_nugget(struct field *const *named, bool has_others)
{
	if (!named[FIELD_text])
		return false;
	bool has_uuid = is_time_uuid(string_of(named[FIELD_uuid]));
	if (has_uuid && is_time_uuid(string_of(named[FIELD_batch])))
		return true;
	/* A script may have trimmed it. Less is evidence, if it has no others.
	 */
	int numbers = is_number(named[FIELD_timestamp]) +
		      is_number(named[FIELD_position]) +
		      is_number(named[FIELD_total]);
	if (has_others && numbers < 3)
		return false;
	return has_uuid ||
	       (numbers && (named[FIELD_uuid] || named[FIELD_batch] ||
			    is_element_name(string_of(named[FIELD_tag]))));
}

static bool is_page(struct field *const *named)
{
	span type = string_of(named[FIELD_type]);
	if (named[FIELD_url] && is_number(named[FIELD_status]))
		return span_find_byte(type, '/') ||
		       type_of(named[FIELD_visited]) == JSON_STRING;
	/* Nor has the text of a WET file. */
	if (type_of(named[FIELD_warc]) == JSON_OBJECT && named[FIELD_visited])
		return span_find_byte(type, '/');
	/* A saved page has no status, and never came from a row. */
	return span_is(type, "text/html") && !named[FIELD_source] &&
	       (named[FIELD_path] || named[FIELD_visited]);
}

static bool is_article(struct field *const *named)
{
	const struct field *confidence = named[FIELD_confidence];
	if (!is_number(confidence) || !(*confidence->value.data == '0' ||
					span_is(confidence->value, "1")))
		return false;
	return named[FIELD_text] ||
	       (!named[FIELD_html] &&
		(named[FIELD_title] || named[FIELD_url] || named[FIELD_path]));
}

/* Pages and articles have a `part` too, but the one no text and the other more.
 */
static bool is_post(struct field *const *named)
{
	return is_number(named[FIELD_part]) && named[FIELD_text] &&
	       named[FIELD_source] && named[FIELD_part] > named[FIELD_source] &&
	       !is_article(named);
}

/* A download, or a page that was read from a file. */
static bool is_file(struct field *const *named, unsigned writers)
{
	if (!named[FIELD_path])
		return false;
	if (named[FIELD_url] && is_number(named[FIELD_size]))
		return writers & BY_PAGE;
	return !named[FIELD_source] && !named[FIELD_status] &&
	       (named[FIELD_html] || writers & BY_ARTICLE);
}

/* No column comes after `source`, and a user's `channel` has no format. */
static bool is_entry(const struct field *channel, const struct field *source)
{
	return type_of(channel) == JSON_OBJECT && source && source < channel &&
	       json_member(channel->value, "format").data;
}

/* Beside a link, it means to a user what it means to wash. */
static bool is_failure(struct field *const *named, unsigned writers,
		       size_t field_count)
{
	const struct field *error = named[FIELD_error];
	if (type_of(error) != JSON_STRING)
		return false;
	if (writers & BY_ROW)
		return error > named[FIELD_source] && named[FIELD_url];
	return named[FIELD_url] || writers & BY_NUGGET || field_count == 1;
}

static bool is_tally(const struct field *keywords)
{
	if (type_of(keywords) != JSON_ARRAY)
		return false;
	struct json_walk walk = json_walk(keywords->value);
	return !json_next(&walk) || json_member(walk.value, "word").data;
}

static bool is_fingerprint(const struct field *list)
{
	if (type_of(list) != JSON_ARRAY)
		return false;
	struct json_walk walk = json_walk(list->value);
	return json_next(&walk) &&
	       walk.value.size == strlen("\"0123456789abcdef\"");
}

/*
 * Version 1 put an article's content in the place of a row's column of that
 * name, if it was asked for. Only the start of the value tells which is there.
 */
static bool starts_with_block(span html)
{
	return span_starts(html, "<") && span_ends(html, ">") &&
	       span_is_among(span_leading_alnum(span_skip(html, 1)),
			     "p h1 h2 h3 h4 h5 h6 ul ol table figure "
			     "blockquote pre");
}

/* A page's fields follow its `url`, and those that it inherited precede it. */
static unsigned find_writers_of_some_pages(struct field *const *named)
{
	static const struct {
		enum field_id id;
		enum json_type type; /* or absent for any */
		enum field_writer writer;
	} marks[] = {
		{FIELD_part, JSON_NUMBER, BY_PART},
		{FIELD_truncated, JSON_BOOLEAN, BY_TRUNCATED},
		{FIELD_json, JSON_ABSENT, BY_JSON},
		{FIELD_robots, JSON_ARRAY, BY_ROBOTS},
		{FIELD_warc, JSON_OBJECT, BY_WARC},
	};
	unsigned writers = 0;
	for (size_t i = 0; i < COUNT_OF(marks); i++) {
		const struct field *field = named[marks[i].id];
		if (field && (!named[FIELD_url] || field > named[FIELD_url]) &&
		    (!marks[i].type || type_of(field) == marks[i].type))
			writers |= marks[i].writer;
	}
	return writers;
}

static unsigned find_writers(struct field *const *named, bool has_others)
{
	unsigned writers = 0;
	if (is_nugget(named, has_others))
		writers |= BY_NUGGET;
	else if (named[FIELD_href] && named[FIELD_source])
		writers |= BY_ROW;
	if (is_entry(named[FIELD_channel], named[FIELD_source]))
		writers |= BY_ENTRY;
	if (is_page(named))
		writers |= BY_PAGE | BY_FOLLOWED;
	if (named[FIELD_titles] && type_of(named[FIELD_meta]) == JSON_OBJECT)
		writers |= BY_SUMMARY;
	if (is_article(named))
		writers |= BY_ARTICLE | BY_MARKDOWN | BY_CONTENT | BY_FOLLOWED;
	if (writers & (BY_PAGE | BY_ARTICLE))
		writers |= find_writers_of_some_pages(named);
	if (is_post(named))
		writers |= BY_POST | BY_MARKDOWN | BY_CONTENT | BY_FOLLOWED;
	if (writers & BY_PART && type_of(named[FIELD_headings]) == JSON_ARRAY)
		writers |= BY_SECTION;
	if (is_file(named, writers))
		writers |= BY_FILE;
	if (is_tally(named[FIELD_keywords]))
		writers |= BY_KEYWORDS;
	if (is_number(named[FIELD_words]) &&
	    named[FIELD_words] > named[FIELD_text] &&
	    named[FIELD_words] > named[FIELD_source])
		writers |= BY_QUALITY;
	if (is_fingerprint(named[FIELD_fingerprint]))
		writers |= BY_FINGERPRINT;
	if (is_number(named[FIELD_news_score]) &&
	    type_of(named[FIELD_news]) == JSON_BOOLEAN)
		writers |= BY_NEWS;
	return writers;
}

/* The columns that `wash_columns` names are no evidence. See columns.h. */
static unsigned find_writers_of_row(struct record_kind *kind, bool has_others)
{
	struct field *named[FIELD_COUNT];
	memcpy(named, kind->named, sizeof named);
	for (struct json_walk w = json_walk(named[FIELD_wash_columns]->value);
	     json_next(&w);) {
		enum field_id id = field_find(
			string_of(&(struct field){.value = w.value}));
		kind->is_listed[id] =
			named[id] && named[id] < kind->named[FIELD_source];
		if (kind->is_listed[id])
			named[id] = NULL;
	}
	unsigned writers = find_writers(named, has_others);
	return writers & BY_NUGGET ? writers : writers | BY_ROW;
}

void record_kind(struct record_kind *kind, struct record *record)
{
	*kind = (struct record_kind){0};
	bool has_others = false;
	vector_each(field, &record->fields) {
		enum field_id id = field_find(field->name);
		kind->named[id] = field;
		has_others |= !(own_fields[id].writers &
				(BY_NUGGET | ADDED_TO_NUGGETS));
	}
	bool lists_columns =
		kind->named[FIELD_source] &&
		type_of(kind->named[FIELD_wash_columns]) == JSON_ARRAY;
	kind->writers = lists_columns ? find_writers_of_row(kind, has_others)
				      : find_writers(kind->named, has_others);
	if (is_failure(kind->named, kind->writers, record->fields.count))
		kind->writers |= BY_FAILURE;
	/* That is how wash-fetch writes a page that it could not get. */
	if (kind->writers & BY_FAILURE && kind->named[FIELD_visited])
		kind->writers |= BY_PAGE | BY_FOLLOWED;
	if (kind->writers & BY_CONTENT &&
	    kind_has_column(kind, FIELD_content) &&
	    !starts_with_block(string_of(kind->named[FIELD_content])))
		kind->writers &= ~(unsigned)BY_CONTENT;

	const struct field *pins = kind->named[FIELD_wash_identity];
	if (type_of(pins) == JSON_OBJECT)
		for (struct json_walk w = json_walk(pins->value);
		     json_next(&w);)
			kind->is_pinned[field_find(w.name)] = true;
}

/* No column can be named `source`, and all else is added after it. */
bool kind_has_column(const struct record_kind *kind, enum field_id id)
{
	return kind->writers & BY_ROW && kind->named[id] &&
	       kind->named[id] < kind->named[FIELD_source];
}

bool kind_owns(const struct record_kind *kind, enum field_id id)
{
	if (id == FIELD_USERS || !kind->named[id])
		return false;
	/* "published": true is no date. */
	if (field_has(id, FIELD_DATE) &&
	    type_of(kind->named[id]) == JSON_BOOLEAN)
		return false;
	unsigned writers = own_fields[id].writers & kind->writers;
	if (field_has(id, FIELD_SHARED) || kind->is_pinned[id] ||
	    writers & ~(unsigned)BY_ROW)
		return true;
	return (writers || field_has(id, FIELD_DISTINCT)) &&
	       !kind_has_column(kind, id);
}

bool record_holds_page(struct record *record)
{
	if (!record_has(record, "html"))
		return false;
	struct record_kind kind;
	record_kind(&kind, record);
	return kind_is_page(&kind);
}

bool record_holds_text_of_page(struct record *record)
{
	if (record_has(record, "html") || !record_has(record, "text"))
		return false;
	struct record_kind kind;
	record_kind(&kind, record);
	return (kind.writers & (BY_PAGE | BY_ARTICLE | BY_POST)) == BY_PAGE;
}

bool record_is_later_page(struct record *record)
{
	span part = record_get(record, "part");
	if (!part.data || span_is(part, "1"))
		return false;
	struct record_kind kind;
	record_kind(&kind, record);
	return kind.writers & BY_PART;
}

bool record_is_entry(const struct record *record)
{
	const struct field *channel = record_find(record, span_of("channel"));
	return channel &&
	       is_entry(channel, record_find(record, span_of("source")));
}
