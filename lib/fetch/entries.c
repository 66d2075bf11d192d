/* The entries of a feed or sitemap become records, or requests for more lists.
 */
#include "core/hash.h"
#include "core/record/claim.h"
#include "fetch/run.h"
#include "fetch/source/listing.h"

enum { DEFAULT_INDEX_DEPTH = 4 };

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
		intake_request(run, links_request_listing(&url, parent));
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
			intake_request(run,
				       links_request_listing(&url, parent));
	} else if (links_may_follow(run, entry->href) &&
		   !(is_web && hashset_has(&run->skipped, seen_key(&url))) &&
		   hashset_add(&run->listed, key) && emit_claim_page(run)) {
		write_entry(run, parent, entry);
	}
}

bool entries_take(struct run *run, struct parent parent, span bytes,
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
