/* Turns input into requests, and leaves out those that the options exclude. */
#include <errno.h>

#include "core/file.h"
#include "core/hash.h"
#include "core/record/failure.h"
#include "core/record/kind.h"
#include "fetch/run.h"
#include "fetch/source/url_list.h"
#include "web/url/domain.h"

enum { LONGEST_ADDRESS = 32 << 10 };

bool intake_is_in_shard(const struct run *run, span name)
{
	const struct fetch_settings *settings = run->settings;
	return !settings->shard_count ||
	       hash_span(name) % settings->shard_count ==
		       settings->shard % settings->shard_count;
}

bool intake_is_to_save(const struct run *run, span path)
{
	span endings = run->settings->endings;
	for (span ending; (ending = span_next_word(&endings)).size;) {
		size_t at = path.size - ending.size;
		if (path.size > ending.size && path.data[at - 1] == '.' &&
		    span_equal_nocase(span_skip(path, at), ending))
			return true;
	}
	return false;
}

static void set_aside(struct run *run, const struct request *request)
{
	const char *path = run->settings->unmatched_file;
	struct buffer line = {0};
	buffer_printf(&line, "%s\n", request->url);
	if (path &&
	    !file_write_all(run->unmatched_descriptor, buffer_span(&line)))
		die("%s: %s", path, strerror(errno));
	if (!path && !request->depth)
		answer_fail(run, request, "no template in %s matches it",
			    run->settings->templates.path);
	buffer_free(&line);
}

static bool finds_template(struct run *run, struct request *request)
{
	const struct templates *templates = &run->settings->templates;
	if (!templates->path)
		return true;
	const struct template_row *row =
		templates_match(templates, span_of(request->url));
	/* A site's feed or sitemap is part of the site, wherever it lies. */
	if (row || request->purpose != FOR_LISTING)
		request->template_row = row;
	if (!request->template_row)
		set_aside(run, request);
	return request->template_row;
}

bool intake_excludes(const struct run *run, span url)
{
	vector_each(pattern, &run->settings->excluded)
		if (pattern_test(*pattern, url) == PATTERN_FOUND)
			return true;
	return false;
}

bool intake_passes_skip(struct run *run, struct request *request)
{
	const struct fetch_settings *settings = run->settings;
	struct url url = run_page_url(request);
	bool crawls = settings->mode == FETCH_CRAWL;
	if (!run->skipped.count || request->purpose == FOR_LISTING ||
	    request->purpose == FOR_SITEMAP_SEARCH ||
	    !seen_has_part(&run->skipped, run_page_key(run, &url),
			   request->part))
		return true;
	/* A form is posted in any case, and its answer may be another. */
	if (request->content && !crawls)
		return true;
	/* The new pages are found through the known ones. */
	request->is_known = true;
	if (request->purpose == FOR_FILE)
		return false;
	if (crawls)
		return !request->depth || request->depth < settings->depth;
	/* Not from an article, which may have been joined with its parts. */
	return settings->mode == FETCH_NEXT &&
	       (request->chain ||
		resume_has(&run->resume, run_page_key(run, &url)));
}

bool intake_is_wanted(struct run *run, struct request *request)
{
	struct url url = request_url(request);
	if (url.whole.size > LONGEST_ADDRESS) {
		answer_fail(run, request, "the URL is longer than 32 KB");
		return false;
	}
	if (!hashset_add(&run->requested, run_request_key(run, request)) &&
	    !request->needs_own_record)
		return false;
	if (request->purpose == FOR_PAGE && intake_is_to_save(run, url.path))
		request->purpose = FOR_FILE;
	return intake_passes_skip(run, request) && finds_template(run, request);
}

void intake_request(struct run *run, struct request *request)
{
	if (!intake_is_wanted(run, request))
		request_free(request);
	else if (!request->needs_own_record || !sharing_join(run, request))
		queue_add(&run->queue, request, run->now);
}

static void take_input(struct run *run, struct request *request)
{
	const struct fetch_settings *settings = run->settings;
	struct url url = request_url(request);
	/* A crawl goes on to the site's other hosts, so they stay together. */
	if (!intake_is_in_shard(run, settings->mode == FETCH_CRAWL
					     ? domain_registrable(url.host)
					     : url.host) ||
	    (settings->mode == FETCH_PAGES &&
	     intake_excludes(run, url.whole))) {
		request_free(request);
		return;
	}
	if (run->is_posting)
		request_set_content(request, "POST", NO_SPAN,
				    settings->client.form);
	if (run_wants_listings(run))
		request->purpose = FOR_LISTING;
	if (settings->mode == FETCH_SITEMAPS && !url.query.data &&
	    (span_is(url.path, "/") || span_is(url.path, "/robots.txt")))
		request->purpose = FOR_SITEMAP_SEARCH;
	if (settings->mode == FETCH_CRAWL && settings->max_pages == NOT_GIVEN)
		run->page_limit += DEFAULT_CRAWL_PAGES;
	intake_request(run, request);
}

static void refuse_line(struct run *run, span line, const char *place,
			const char *cause)
{
	/* What comes before an @ may be a password. */
	const char *at = memrchr(line.data, '@', line.size);
	span shown = at ? span_between(at, span_end(line)) : line;
	run_fail(run, "%s%s%s%.*s: %s", place, *place ? ": " : "",
		 at ? "…" : "", SPAN_FORMAT(shown), cause);
	emit_begin(&run->emitter, NULL);
	emit_bad_input(run, span_of(cause));
}

void intake_address(struct run *run, span line, const char *place)
{
	struct url url;
	bool has_priority;
	const char *cause =
		url_list_read_line(line, &url, &run->address, &has_priority);
	if (cause)
		refuse_line(run, span_trim(line), place, cause);
	if (!url.whole.data)
		return;
	struct request *request = request_typed(&url);
	request->has_priority = has_priority;
	take_input(run, request);
}

static bool asks_priority(struct record *record)
{
	span value = record_get(record, "priority");
	double number;
	return span_is(value, "true") || span_is(value, "\"1\"") ||
	       (json_number(value, &number) && number >= 1);
}

/* Nuggets are many to a story, and a page record has had its turn. */
static void note_kind(const struct run *run, struct request *request,
		      struct record *record, const struct url *url)
{
	if (run->settings->mode != FETCH_PAGES)
		return;
	struct record_kind kind;
	record_kind(&kind, record);
	request->is_entry = kind.writers & BY_ENTRY;
	request->needs_own_record =
		request->is_entry ||
		(kind.writers & (BY_ROW | BY_PAGE | BY_ARTICLE)) == BY_ROW;
	/* One page shows each route, and so each link to one gets its record.
	 */
	request->needs_own_record |=
		url_route(url).size && kind.named[FIELD_href];
	if (request->needs_own_record)
		request->part = seen_part_of(record);
}

/* An enclosure is fetched only for --save. `url` is zero if there is no link.
 */
static void pass_on(struct run *run, const struct url *url)
{
	if (intake_is_in_shard(run, url->host) &&
	    !(url->whole.data && hashset_has(&run->skipped, seen_key(url))))
		emit_record(run, &run->emitter);
}

static void take_record(struct run *run, struct record *record,
			struct buffer *storage)
{
	/* The `url` of a page record may be one that a redirect supplied. */
	bool was_redirected = !record_text(record, "href").size &&
			      record_has(record, "requested");
	const char *supplier = record_has(record, "source") ? "source"
			       : was_redirected             ? "requested"
							    : NULL;
	struct url url = {0}, source = {0};
	if (supplier)
		url_parse(&source, storage, record_text(record, supplier),
			  NULL);
	span link = record_link(record);
	if (link.size)
		url_parse(&url, &run->address, link, &source);
	if (!run->settings->endings.size && record_is_pageless_entry(record)) {
		pass_on(run, &url);
		return;
	}
	if (!url.whole.data) {
		if (record_has_no_page_to_read(record))
			pass_on(run, &url);
		else if (intake_is_in_shard(run, url.host))
			emit_bad_input(run, span_of("no http or https link"));
		return;
	}
	struct request *request = supplier ? request_supplied(&url, &source)
					   : request_typed(&url);
	request->has_priority = asks_priority(record);
	note_kind(run, request, record, &url);
	request->fields = inherited_fields(run, record, storage);
	take_input(run, request);
}

void intake_batch(struct run *run, struct batch *batch)
{
	struct record *record = &run->emitter.record;
	struct buffer storage = {0};
	for (size_t i = 0; i < batch->items.count; i++) {
		if (!batch_record(batch, i, record)) {
			run->failure_count++;
			emit_bad_input(run, span_of(batch->fault));
		} else if (batch->kind == ITEM_RECORD) {
			take_record(run, record, &storage);
		} else {
			storage.size = 0;
			batch_add_place(batch, i, &storage);
			intake_address(run, record_text(record, "url"),
				       buffer_string(&storage));
		}
	}
	emit_flush(run, &run->emitter);
	buffer_free(&storage);
}
