/* In our own feeds all text is escaped, so every "<" starts a tag. */
#include "feed/format/old_dates.h"

#include <fcntl.h>
#include <unistd.h>

#include "core/record/json.h"
#include "core/stream.h"

static void add_date(struct old_dates *dates, span id, span text)
{
	struct date date;
	/* Version 1 dated an undated entry 1970. */
	if (id.size && text.size && date_parse(text, NULL, &date) &&
	    date.year > 1970)
		table_add(&dates->seconds, id)->value =
			(size_t)date_to_unix(date);
}

static void read_json_feed(struct old_dates *dates, span feed)
{
	struct arena arena = {0};
	for (struct json_walk w = json_walk(json_member(feed, "items"));
	     json_next(&w); arena_reset(&arena))
		add_date(dates, json_text(json_member(w.value, "id"), &arena),
			 json_text(json_member(w.value, "date_published"),
				   &arena));
	arena_free(&arena);
}

/* An id is an IRI, so `&` is all that it can hold escaped. */
static void add_unescaped(struct buffer *out, span text)
{
	for (const char *at; (at = span_find(text, span_of("&amp;")));) {
		buffer_add(out, span_between(text.data, at + 1));
		text = span_between(at + strlen("&amp;"), span_end(text));
	}
	buffer_add(out, text);
}

static void read_xml_feed(struct old_dates *dates, span rest)
{
	struct buffer id = {0};
	while (rest.data) {
		span text = span_cut(&rest, '<'), tag = span_cut(&text, '>');
		span name = span_next_word(&tag);
		if (span_is(name, "id") || span_is(name, "guid")) {
			id.size = 0;
			add_unescaped(&id, text);
		} else if (span_is(name, "updated") ||
			   span_is(name, "pubDate")) {
			add_date(dates, buffer_span(&id), text);
			id.size = 0;
		}
	}
	buffer_free(&id);
}

static void read_feed(struct old_dates *dates, const char *path)
{
	struct stream file = {.descriptor = open(path, O_RDONLY | O_CLOEXEC)};
	if (file.descriptor < 0)
		return;
	span feed = span_trim(stream_peek(&file, SIZE_MAX));
	if (span_starts(feed, "{"))
		read_json_feed(dates, feed);
	else
		read_xml_feed(dates, feed);
	stream_free(&file);
	close(file.descriptor);
}

struct date old_dates_find(struct old_dates *dates, const char *path, span id)
{
	if (!dates->is_read && path)
		read_feed(dates, path);
	dates->is_read = true;
	const struct table_entry *entry = table_find(&dates->seconds, id);
	return entry ? date_from_unix((int64_t)entry->value, 0)
		     : (struct date){0};
}

void old_dates_free(struct old_dates *dates)
{
	table_free(&dates->seconds);
}
