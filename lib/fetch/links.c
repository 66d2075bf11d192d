/* URLs that pages and listings supply: feeds and sitemaps. */
#include "core/hash.h"
#include "core/limits.h"
#include "core/record/claim.h"
#include "fetch/run.h"
#include "fetch/source/listing.h"
#include "fetch/source/media.h"

enum {
	DEFAULT_INDEX_DEPTH = 4,
	MOST_GUESSED_LINKS = 3,
	/* More than input alone can fill. */
	LINKS_MEMORY_MB = 256,
};

bool links_may_follow(const struct run *run, span url)
{
	const struct pattern *follow = run->settings->follow;
	return (!follow || pattern_test(follow, url) == PATTERN_FOUND) &&
	       !intake_excludes(run, url);
}

/*
 * Links cannot wait in a pipe as input does, so one page could fill the memory.
 * A crawl may still queue as many as it is allowed to fetch.
 */
bool links_have_room(struct run *run, struct parent parent)
{
	if (run->queue.size < LINKS_MEMORY_MB * MEGABYTE ||
	    (run->settings->mode == FETCH_CRAWL &&
	     run->queue.waiting < run->page_limit - run->page_count))
		return true;
	if (!run->has_overflowed)
		report_failure("%s: the queue is full, so links are left out",
			       parent.source);
	run->has_overflowed = true;
	return false;
}

static struct request *request_listing(const struct url *url,
				       struct parent parent)
{
	struct request *request =
		request_linked(url, parent.request, parent.is_private);
	request->purpose = FOR_LISTING;
	request->depth++;
	if (parent.request)
		request->fields =
			span_duplicate(span_of(parent.request->fields));
	return request;
}

/* The lines are URLs to try in turn, then the page they are tried for. */
static void try_guesses(struct run *run, struct parent parent, span lines)
{
	span line = span_cut(&lines, '\n');
	struct url url, site = parent.request ? request_url(parent.request)
					      : (struct url){0};
	for (; lines.data; line = span_cut(&lines, '\n')) {
		if (!url_parse(&url, &run->address, line, &site))
			continue;
		/* Another page of the site has already set off this search. */
		if (hashset_has(&run->requested, seen_key(&url)))
			return;
		struct request *request = request_listing(&url, parent);
		request->depth = 1;
		request->fallbacks = xstrdup(lines.data);
		intake_request(run, request);
		return;
	}
	run_fail(run, "%s: found no %s", line.data,
		 run->settings->mode == FETCH_FEEDS ? "feed" : "sitemap");
}

void links_try_next_guess(struct run *run, const struct request *failed)
{
	struct parent parent = {failed, failed->url, failed->may_be_private};
	try_guesses(run, parent, span_of(failed->fallbacks));
}

static void guess(struct run *run, struct parent parent, struct buffer *lines,
		  const char *paths)
{
	struct url site =
		parent.request ? request_url(parent.request) : (struct url){0};
	span rest = span_of(paths);
	for (span path; (path = span_next_word(&rest)).size;)
		if (url_resolve(lines, path, &site) == URL_WEB)
			buffer_add_byte(lines, '\n');
	buffer_add_string(lines, parent.source);
	try_guesses(run, parent, span_of(buffer_string(lines)));
	buffer_free(lines);
}

static bool declares_feed(struct document *document, node_id id)
{
	static const char types[] = "application/rss+xml application/atom+xml "
				    "application/feed+json application/rdf+xml";
	span type = media_type(html_attribute(document, id, "type"));
	span relation = html_raw_attribute(document, id, "rel");
	return html_tag(document, id) == TAG_LINK &&
	       (span_has_word(relation, span_of("alternate")) ||
		span_has_word(relation, span_of("feed"))) &&
	       span_is_among(type, types);
}

/* The first feed that the page declares; one of comments only if it must. */
static span declared_feed(struct page *page)
{
	span of_comments = NO_SPAN;
	vector_each(id, &page->declarations) {
		span link = html_attribute(&page->document, *id, "href");
		if (!link.size || !declares_feed(&page->document, *id))
			continue;
		if (!span_find_nocase(link, "comments"))
			return link;
		if (!of_comments.data)
			of_comments = link;
	}
	return of_comments;
}

static bool looks_like_feed(span path)
{
	static const char names[] = "feed rss atom feed.xml rss.xml atom.xml "
				    "index.xml feed.json";
	span ending = media_ending(path);
	path.size -= span_ends(path, "/");
	return span_is_among(span_after_last(path, '/'), names) ||
	       span_is_nocase(ending, "rss") || span_is_nocase(ending, "atom");
}

static void add_feed_like_links(struct run *run, const struct url *base,
				struct buffer *lines)
{
	struct document *document = &run->page.document;
	struct url url;
	struct hashset added = {0};
	html_each_descendant(id, document, 0) {
		if (html_tag(document, id) != TAG_A)
			continue;
		span link = html_attribute(document, id, "href");
		if (link.size && added.count < MOST_GUESSED_LINKS &&
		    url_parse(&url, &run->address, link, base) &&
		    looks_like_feed(url.path) && base->whole.data &&
		    same_site(base, &url) &&
		    hashset_add(&added, seen_key(&url)))
			buffer_printf(lines, "%.*s\n", SPAN_FORMAT(url.whole));
	}
	hashset_free(&added);
}

void links_find_feed(struct run *run, struct parent parent, span html)
{
	const char *fault =
		page_parse(&run->page, html,
			   parent.request ? span_of(parent.source) : NO_SPAN);
	if (fault) {
		if (parent.request)
			answer_fail(run, parent.request, "%s", fault);
		else
			run_fail(run, "%s: %s", parent.source, fault);
		return;
	}
	struct buffer storage = {0}, lines = {0};
	struct url base, url;
	url_parse(&base, &storage, run->page.base, NULL);
	span link = declared_feed(&run->page);
	if (link.data && url_parse(&url, &run->address, link, &base)) {
		intake_request(run, request_listing(&url, parent));
	} else {
		add_feed_like_links(run, &base, &lines);
		guess(run, parent, &lines,
		      "/feed /rss /feed.xml /rss.xml /atom.xml /index.xml "
		      "/feed.json");
	}
	buffer_free(&storage);
}

void links_find_sitemaps(struct run *run, const struct request *request)
{
	const struct origin *origin = request->origin;
	struct parent parent = {request, request->url, origin->is_private};
	struct url site = request_url(request), url;
	span lines = span_of(origin->robots.sitemaps);
	bool found = false;
	while (lines.size) {
		if (url_parse(&url, &run->address, span_cut(&lines, '\n'),
			      &site)) {
			intake_request(run, request_listing(&url, parent));
			found = true;
		}
	}
	if (!found)
		guess(run, parent, &(struct buffer){0},
		      "/sitemap.xml /sitemap_index.xml /sitemap.xml.gz "
		      "/sitemap.txt");
}

struct listing_context {
	struct run *run;
	struct parent parent;
	bool is_too_deep;
};

static void set_text(struct record *record, const char *name, span text)
{
	if (text.size)
		record_set_text(record, name, text);
}

static void set_feed_fields(struct record *record,
			    const struct listing_entry *entry)
{
	set_text(record, "guid", entry->guid);
	set_text(record, "author", entry->author);
	if (entry->tags.size)
		record_set(record, "tags", entry->tags);
	set_text(record, "image", entry->image);
	if (entry->enclosures.size)
		record_set(record, "enclosures", entry->enclosures);
	set_text(record, "summary", entry->summary);
	set_text(record, "content", entry->content);
	record_set(record, "channel", entry->channel);
}

static void write_entry(struct run *run, struct parent parent,
			const struct listing_entry *entry)
{
	struct record *record = emit_begin(
		&run->emitter, parent.request ? parent.request->fields : NULL);
	record_remove(record, "link_text");
	struct claim claim = claim_begin(
		record, entry->channel.data ? BY_LINK | BY_ENTRY : BY_LINK);
	set_text(record, "text", entry->text);
	if (entry->href.size)
		record_set_text(record, "href", entry->href);
	else
		record_remove(record, "href");
	capture_set_date(record, "published", entry->published);
	capture_set_date(record, "modified", entry->modified);
	record_set_text(record, "source", span_of(parent.source));
	if (entry->channel.data)
		set_feed_fields(record, entry);
	claim_end(record, claim);
	emit_record(run, &run->emitter);
}

/* A file of subscriptions is the user's own list, as standard input is. */
static void take_subscription(struct run *run, struct parent parent, span link)
{
	struct url url;
	if (!parent.request) {
		intake_address(run, link, parent.source);
	} else if (parent.request->depth >= DEFAULT_INDEX_DEPTH) {
		report_note("%s: lists of feeds lie too deep", parent.source);
	} else if (url_parse(&url, &run->address, link, NULL) &&
		   links_have_room(run, parent)) {
		intake_request(run, request_listing(&url, parent));
	}
}

/* Entries may differ only in their fragment or title, or in their feed. */
static uint64_t key_of(const struct listing_entry *entry, const char *source)
{
	uint64_t key = hash_span(entry->href) + 2 * hash_span(entry->text);
	if (!entry->channel.data)
		return key;
	return key + 3 * hash_span(span_of(source)) +
	       5 * hash_span(entry->guid) + 7 * hash_span(entry->enclosures) +
	       (entry->href.size ? 0
				 : hash_span(entry->summary) -
					   hash_span(entry->content));
}

static void take_entry(void *pointer, const struct listing_entry *entry)
{
	struct listing_context *context = pointer;
	struct run *run = context->run;
	struct parent parent = context->parent;
	size_t limit = run->settings->depth;
	struct url url;
	bool is_web = url_parse(&url, &run->address, entry->href, NULL);
	uint64_t key = key_of(entry, parent.source);

	if (entry->target == LISTS_FEED) {
		take_subscription(run, parent, entry->href);
	} else if (entry->target == LISTS_SITEMAP && is_web && limit) {
		if ((parent.request ? parent.request->depth : 0) >=
		    (limit == NOT_GIVEN ? DEFAULT_INDEX_DEPTH : limit))
			context->is_too_deep = true;
		else if (links_have_room(run, parent))
			intake_request(run, request_listing(&url, parent));
	} else if (links_may_follow(run, entry->href) &&
		   !(is_web && hashset_has(&run->skipped, seen_key(&url))) &&
		   hashset_add(&run->listed, key) && emit_claim_page(run)) {
		write_entry(run, parent, entry);
	}
}

bool links_take_listing(struct run *run, struct parent parent, span bytes,
			span content_type)
{
	struct listing_context context = {run, parent};
	struct listing listing = {
		parent.request ? span_of(parent.source) : NO_SPAN, content_type,
		take_entry, &context, run->settings->mode == FETCH_SITEMAPS};
	enum listing_result result = listing_read(&listing, bytes);
	if (context.is_too_deep)
		report_note("%s: its sitemaps lie deeper than --depth allows",
			    parent.source);
	if (result == LISTING_CUT_OFF) {
		run_fail(run,
			 "%s: cut off or damaged, so entries may be missing",
			 parent.source);
	}
	return result != LISTING_NONE;
}
