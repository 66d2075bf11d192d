#include "fetch/source/capture.h"

#include <curl/curl.h>

#include "core/charset/charset.h"
#include "core/record/claim.h"
#include "fetch/source/media.h"

static void set_or_remove(struct record *record, const char *name, span text)
{
	if (text.size)
		record_set_text(record, name, text);
	else
		record_remove(record, name);
}

void capture_set_date(struct record *record, const char *name, struct date date)
{
	record->scratch.size = 0;
	if (date.precision)
		date_add_iso(&record->scratch, date);
	set_or_remove(record, name,
		      arena_take(&record->arena, &record->scratch));
}

static struct date http_date(span text, struct arena *arena)
{
	time_t seconds =
		text.size ? curl_getdate(arena_copy(arena, text).data, NULL)
			  : 0;
	return seconds > 0 ? date_from_unix(seconds, 0) : (struct date){0};
}

void capture_describe(const struct capture *capture, struct record *record)
{
	record_remove(record, "html");
	set_or_remove(record, "url", capture->url);
	set_or_remove(record, "requested", capture->requested);
	if (capture->status)
		record_set_integer(record, "status", capture->status);
	record->scratch.size = 0;
	buffer_add_lower(&record->scratch, media_type(capture->content_type));
	set_or_remove(record, "type",
		      arena_take(&record->arena, &record->scratch));
	capture_set_date(record, "visited", capture->visited);
	capture_set_date(record, "lastmod",
			 http_date(capture->last_modified, &record->arena));
	set_or_remove(record, "template", capture->template_name);
	if (capture->path.data)
		record_set_text(record, "path", capture->path);
	if (capture->is_truncated)
		record_set_boolean(record, "truncated", true);
}

bool capture_may_be_text(const struct capture *capture)
{
	return media_is_text(capture->content_type) &&
	       !charset_is_binary(capture->body);
}

void capture_lend_text(const struct capture *capture, struct record *record,
		       struct buffer *storage)
{
	span text = charset_decode_page(capture->body, capture->content_type,
					storage);
	if (media_is_json(capture->content_type) &&
	    !json_check(span_trim(text))) {
		struct buffer compact = {0};
		json_add_compact(&compact, span_trim(text));
		record_set(record, "json", buffer_span(&compact));
		buffer_free(&compact);
		return;
	}
	if (record_has(record, "text"))
		record_move_aside(record, "text");
	record_lend_text(record, "text", text);
}

unsigned capture_writers(const struct capture *capture)
{
	return (capture->is_truncated ? BY_TRUNCATED : 0) |
	       (capture->is_text && media_is_json(capture->content_type)
			? BY_JSON
			: 0);
}
