#include "fetch/net/seen.h"

#include <errno.h>
#include <fcntl.h>
#include <sys/stat.h>
#include <unistd.h>

#include "core/clock.h"
#include "core/hash.h"
#include "core/hashmap.h"
#include "core/record/reader.h"
#include "core/report.h"
#include "fetch/net/request.h"
#include "fetch/source/url_list.h"
#include "page/completeness.h"
#include "text/date/date.h"

uint64_t seen_key(const struct url *url)
{
	struct buffer clean = {0};
	url_add_distinct(&clean, url);
	struct url parts = url_split(buffer_span(&clean));
	uint64_t key = hash_span(span_between(parts.host.data,
					      span_end(parts.whole))) +
		       parts.scheme.size;
	buffer_free(&clean);
	return key;
}

uint64_t seen_route_key(const struct url *url)
{
	span route = url_route(url);
	return seen_key(url) ^ (route.size ? hash_span(route) : 0);
}

struct seen_part seen_part_of(struct record *record)
{
	span fragment = record_text(record, "href");
	if (fragment.size)
		span_cut(&fragment, '#');
	span guid =
		record_is_entry(record) ? record_text(record, "guid") : NO_SPAN;
	return (struct seen_part){fragment.size ? hash_span(fragment) : 0,
				  guid.size ? hash_span(guid) : 0,
				  subscription_of(record)};
}

/* Beside a URL's own key, the set has one for each part that was stored. */
static uint64_t part_key(uint64_t key, struct seen_part part)
{
	return key * 3 + 1 + part.fragment + part.guid;
}

static void add_key(struct hashset *seen, uint64_t key, struct seen_part part)
{
	hashset_add(seen, key);
	hashset_add(seen, part_key(key, part));
	if (!part.feed.source)
		return;
	/* This one says that feeds listed it, and the next two say which. */
	hashset_add(seen, ~key);
	hashset_add(seen, ~key + part.feed.source);
	hashset_add(seen, ~key + part.feed.channel);
}

/* An archive must hear of each feed that lists a story. */
static bool is_of_new_feed(const struct hashset *seen, uint64_t key,
			   struct subscription feed)
{
	return feed.source && hashset_has(seen, ~key) &&
	       !hashset_has(seen, ~key + feed.source) &&
	       !hashset_has(seen, ~key + feed.channel);
}

bool seen_has_part(const struct hashset *seen, uint64_t key,
		   struct seen_part part)
{
	if (is_of_new_feed(seen, key, part.feed))
		return false;
	if (!part.fragment && !part.guid)
		return hashset_has(seen, key);
	/* Version 1 stored no guid, and a bare URL stands for all its parts. */
	return hashset_has(seen, part_key(key, part)) ||
	       hashset_has(seen,
			   part_key(key, (struct seen_part){part.fragment})) ||
	       hashset_has(seen, part_key(key, (struct seen_part){0}));
}

/* The tries for a link whose story is provisional. Times are in seconds. */
struct tries {
	uint64_t key;
	struct seen_part part;
	size_t count;
	int64_t first, last;
};

struct reading {
	struct hashset *seen;
	int64_t now, recheck_from;
	struct hashmap by_key; /* to an index in `tries`, plus one */
	VECTOR(struct tries) tries;
	struct record record, view;
	struct buffer storage;
};

/* Returns 0 if the record has neither time. */
static int64_t time_of(struct record *record, const char *name,
		       const char *otherwise)
{
	struct date date;
	return date_parse_iso(record_text(record, name), &date) ||
			       date_parse_iso(record_text(record, otherwise),
					      &date)
		       ? date_to_unix(date)
		       : 0;
}

static void add_try(struct reading *reading, struct record *record,
		    uint64_t key, struct seen_part part)
{
	uint32_t *number = hashmap_at(&reading->by_key,
				      part_key(key, part) + part.feed.source);
	if (!*number) {
		vector_push(
			&reading->tries,
			(struct tries){key, part,
				       .first = time_of(record, "first_seen",
							"visited")});
		*number = (uint32_t)reading->tries.count;
	}
	struct tries *tries = &reading->tries.items[*number - 1];
	int64_t time = time_of(record, "visited", "first_seen");
	/* A line that only names one more feed is no try. */
	tries->count += time != tries->last || !tries->count ||
			!subscriptions_others(record).size;
	tries->last = time;
}

/* A crawl that goes on from its own output must write no page twice. */
static bool awaits_another_try(struct record *record)
{
	struct record_kind kind;
	record_kind(&kind, record);
	return (kind.named[FIELD_first_seen] ||
		kind.writers & (BY_ARTICLE | BY_FAILURE)) &&
	       completeness_of(record, &kind) == STORY_PROVISIONAL;
}

static void add_links(struct reading *reading, struct record *record,
		      bool is_provisional)
{
	static const char *const names[] = {"requested", "url", "href"};
	struct seen_part part = seen_part_of(record);
	for (size_t i = 0; i < COUNT_OF(names); i++) {
		struct url url;
		span link = record_text(record, names[i]);
		if (!link.size ||
		    !url_parse(&url, &reading->storage, link, NULL))
			continue;
		if (is_provisional) {
			add_try(reading, record, seen_key(&url), part);
			return;
		}
		add_key(reading->seen, seen_key(&url), part);
		if (url_route(&url).size)
			add_key(reading->seen, seen_route_key(&url), part);
	}
}

/* What a stopped run tore is simply fetched again. */
static void add_record(struct reading *reading, span text)
{
	struct record *record = &reading->record;
	if (record_parse(record, text) ||
	    (reading->recheck_from &&
	     time_of(record, "first_seen", "visited") >= reading->recheck_from))
		return;
	bool is_provisional = awaits_another_try(record);
	add_links(reading, record, is_provisional);
	for (struct json_walk w = json_walk(subscriptions_others(record));
	     json_next(&w);) {
		subscription_view(&reading->view, record, w.value);
		add_links(reading, &reading->view, is_provisional);
	}
}

/* Returns what is wrong with the line, unless it is only torn; or NULL. */
static const char *add_line(struct hashset *seen, span line,
			    struct buffer *storage)
{
	struct url url;
	bool has_priority;
	const char *cause =
		url_list_read_line(line, &url, storage, &has_priority);
	if (url.whole.data)
		add_key(seen, seen_key(&url), (struct seen_part){0});
	if (url_route(&url).size)
		add_key(seen, seen_route_key(&url), (struct seen_part){0});
	bool is_torn =
		span_equal(line, span_head(span_of("http://"), line.size)) ||
		span_equal(line, span_head(span_of("https://"), line.size));
	return is_torn ? NULL : cause;
}

static void add_all(struct reading *reading, struct reader *reader,
		    const char *path)
{
	struct batch batch = {0};
	bool has_warned = false;
	while (reader_read(reader, &batch)) {
		vector_each(item, &batch.items) {
			span text = {batch.bytes.data + item->offset,
				     item->size};
			const char *cause = NULL;
			if (batch.kind == ITEM_RECORD)
				add_record(reading, text);
			else
				cause = add_line(reading->seen, text,
						 &reading->storage);
			if (cause && !has_warned)
				report_note("%s: line %zu: %s; --skip reads "
					    "records, or a URL a line",
					    path, item->line, cause);
			has_warned = has_warned || cause;
		}
	}
	vector_each(tries, &reading->tries)
		if (!completeness_try_is_due(tries->count, tries->first,
					     tries->last, reading->now))
			add_key(reading->seen, tries->key, tries->part);
	batch_free(&batch);
}

void seen_add_file(struct hashset *seen, const char *path, int64_t recheck_ms)
{
	struct stat status;
	int descriptor = open(path, O_RDONLY | O_CLOEXEC);
	if (descriptor < 0 && errno == ENOENT)
		return;
	if (descriptor < 0 || fstat(descriptor, &status))
		die("%s: %s", path, strerror(errno));
	if (S_ISDIR(status.st_mode))
		die("%s: %s", path, strerror(EISDIR));

	struct reader *reader =
		reader_attach(descriptor, path, PLAIN_ADDRESSES);
	int64_t now = clock_unix_ms();
	struct reading reading = {
		seen, now / 1000,
		recheck_ms ? MAXIMUM((now - recheck_ms) / 1000, 1) : 0};
	add_all(&reading, reader, path);
	hashmap_free(&reading.by_key);
	vector_free(&reading.tries);
	record_free(&reading.record);
	record_free(&reading.view);
	buffer_free(&reading.storage);
	reader_close(reader);
	close(descriptor);
}
