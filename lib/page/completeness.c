#include "page/completeness.h"

#include "web/url/url.h"

enum { MINUTE = 60, HOUR = 60 * MINUTE, DAY = 24 * HOUR, WEEK = 7 * DAY };

static span value_of(struct record *record, const struct record_kind *kind,
		     enum field_id id)
{
	return kind->named[id] && !kind_has_users_column(kind, id)
		       ? record_value(record, kind->named[id])
		       : NO_SPAN;
}

/* A URL such as /?p=7 names a story, unless its page proves to be a list. */
static bool leads_to_front_page(span link, bool is_list)
{
	struct buffer storage = {0};
	struct url url;
	bool is_web = url_parse(&url, &storage, link, NULL);
	if (is_list)
		url.query = NO_SPAN;
	bool is_front = is_web && url_is_front_page(&url);
	buffer_free(&storage);
	return is_front;
}

/* Whether `url` is the page that had the link, or the start of its pages. */
static bool leads_to_source(span url, span source)
{
	if (!url.size || !span_equal(url, span_head(source, url.size)))
		return false;
	span rest = span_skip(source, url.size);
	return !rest.size || span_ends(url, "/") || strchr("/?", *rest.data);
}

bool completeness_was_sent_back(struct record *record,
				const struct record_kind *kind)
{
	struct field *const *named = kind->named;
	if (!named[FIELD_requested])
		return false;
	span asked = record_field_text(record, named[FIELD_requested]);
	span url = record_field_text(record, named[FIELD_url]);
	bool is_source =
		(named[FIELD_link_text] || kind->writers & BY_ROW) &&
		!(kind->writers & BY_PART) && asked.size > url.size &&
		leads_to_source(url,
				record_field_text(record, named[FIELD_source]));
	bool is_list =
		span_is(value_of(record, kind, FIELD_page_type), "\"listing\"");
	return (is_source || leads_to_front_page(url, is_list)) &&
	       !leads_to_front_page(asked, false);
}

bool completeness_is_unstated(const struct record_kind *kind)
{
	return kind->writers & BY_ARTICLE && kind->named[FIELD_first_seen] &&
	       (!kind->named[FIELD_page_type] ||
		kind_has_column(kind, FIELD_page_type));
}

bool completeness_is_wrong_page(struct record *record,
				const struct record_kind *kind)
{
	double confidence;
	if (completeness_is_unstated(kind) &&
	    json_number(kind->named[FIELD_confidence]->value, &confidence) &&
	    confidence < LEAST_CONFIDENCE)
		return true;
	return span_is(value_of(record, kind, FIELD_page_type), "\"wall\"") ||
	       completeness_was_sent_back(record, kind);
}

static bool is_filled(struct record *record, const struct record_kind *kind,
		      enum field_id id)
{
	span value = value_of(record, kind, id);
	return json_type(value) == JSON_STRING && value.size > strlen("\"\"");
}

/* A script may have kept the text in only one of its forms. */
static bool lacks_text(struct record *record, const struct record_kind *kind)
{
	return kind->writers & BY_ARTICLE &&
	       !is_filled(record, kind, FIELD_text) &&
	       !is_filled(record, kind, FIELD_markdown) &&
	       !is_filled(record, kind, FIELD_content);
}

enum completeness completeness_of(struct record *record,
				  const struct record_kind *kind)
{
	if (!kind->named[FIELD_url])
		return STORY_WHOLE;
	if (kind->writers & BY_FAILURE ||
	    span_is(value_of(record, kind, FIELD_truncated), "true") ||
	    completeness_is_wrong_page(record, kind))
		return STORY_PROVISIONAL;
	if (span_is(value_of(record, kind, FIELD_paywalled), "true"))
		return STORY_PAYWALLED;
	return lacks_text(record, kind) ? STORY_PROVISIONAL : STORY_WHOLE;
}

bool completeness_try_is_due(size_t tries, int64_t first_try, int64_t last_try,
			     int64_t now)
{
	if (tries < 2)
		return true;
	/* The hour is for a daily run that starts a little late. */
	if (now - first_try > WEEK + HOUR)
		return false;
	/* Each wait is half of all before it, but the last day has a try. */
	int64_t due =
		last_try + MAXIMUM((last_try - first_try) / 2, 10 * MINUTE);
	int64_t last_day = first_try + WEEK - DAY / 2;
	return now >= (last_try < last_day ? MINIMUM(due, last_day) : due);
}
