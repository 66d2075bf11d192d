/* What the title's model knows of each candidate. */
#include "extract/title/title_search.h"
#include "page/elements.h"
#include "page/items/topic.h"
#include "page/meta_tags.h"

#include "core/utf8.h"

/* The set of a key's runs of four bytes, hashed. */
struct sketch {
	uint64_t bits[16];
	unsigned count;
};

/* Counts bits side by side, since plain x86-64 has no instruction for it. */
static unsigned sketch_shared(const struct sketch *a, const struct sketch *b)
{
	const uint64_t ones = UINT64_MAX;
	uint64_t bytes = 0;
	if (!a->count || !b->count)
		return 0;
	for (size_t i = 0; i < COUNT_OF(a->bits); i++) {
		uint64_t n = a->bits[i] & b->bits[i];
		n -= n >> 1 & ones / 3;
		n = (n & ones / 5) + (n >> 2 & ones / 5);
		bytes += (n + (n >> 4)) & ones / 17;
	}
	uint64_t pairs = (bytes & ones / 257) + (bytes >> 8 & ones / 257);
	return pairs * (ones / 65535) >> 48;
}

static void sketch_set(struct sketch *sketch, span key)
{
	key = span_head(key, TITLE_SIZE_LIMIT);
	*sketch = (struct sketch){.count = key.size >= 4};
	for (size_t i = 0; i + 4 <= key.size; i++) {
		uint32_t run;
		memcpy(&run, key.data + i, sizeof run);
		unsigned member = run * 2654435761U >> 22;
		sketch->bits[member / 64] |= 1ULL << member % 64;
	}
	sketch->count = sketch_shared(sketch, sketch);
}

/* The texts that each candidate is compared with, after the sources. */
enum {
	LIKE_SITE = TITLE_SOURCE_COUNT,
	LIKE_HOST,
	LIKE_PATH,
	LIKE_FEED,
	LIKE_DESCRIPTION,
	LIKE_H1,
	LIKE_COUNT
};

struct context {
	const struct title_search *search;
	const struct document *document;
	struct sketch references[LIKE_COUNT];
	const struct title_candidate *h1; /* the likeliest, or NULL */
	size_t longest_part;
	uint32_t most_prose;
	unsigned best_declared_rank;
};

static bool is_better_h1(const struct title_candidate *a,
			 const struct title_candidate *b)
{
	if (!b || !a->part_count != !b->part_count)
		return !b || a->part_count;
	return a->prose_after > b->prose_after;
}

static void survey(struct context *context)
{
	const struct title_search *search = context->search;
	for (size_t i = 0; i < search->count; i++) {
		const struct title_candidate *c = &search->candidates[i];
		if (title_is_site(search, c))
			continue;
		if (c->rank == TITLE_H1_RANK && !c->piece &&
		    is_better_h1(c, context->h1))
			context->h1 = c;
		if (c->part_count == 1)
			context->longest_part =
				MAXIMUM(context->longest_part, c->key.size);
		if (c->part_count)
			context->best_declared_rank =
				MAXIMUM(context->best_declared_rank, c->rank);
		context->most_prose =
			MAXIMUM(context->most_prose, c->prose_after);
	}
	span keys[LIKE_COUNT] = {
		[LIKE_SITE] = search->site_key,
		[LIKE_HOST] = search->host_key,
		[LIKE_PATH] = search->path_key,
		[LIKE_FEED] = search->feed_key,
		[LIKE_DESCRIPTION] = search->description_key,
		[LIKE_H1] = context->h1 ? context->h1->key : NO_SPAN,
	};
	for (size_t i = 0; i < TITLE_SOURCE_COUNT; i++)
		if (search->declared[i])
			keys[i] = search->declared[i]->key;
	for (size_t i = 0; i < LIKE_COUNT; i++)
		sketch_set(&context->references[i], keys[i]);
}

/* Whether the candidate has more parts than one, and one names the site. */
static bool holds_site(const struct title_search *search,
		       const struct title_candidate *candidate)
{
	for (size_t i = 0; candidate->part_count > 1 && i < search->count;
	     i++) {
		const struct title_candidate *part = &search->candidates[i];
		if (part->part_count && part != candidate &&
		    title_is_site(search, part) &&
		    span_find(candidate->key, part->key))
			return true;
	}
	return false;
}

static void put_declared(struct feature_row *row, const struct context *context,
			 const struct title_candidate *candidate)
{
	const struct title_search *search = context->search;
	unsigned votes = 0, wholes = 0, starts = 0;
	for (size_t i = 0; i < TITLE_SOURCE_COUNT; i++) {
		votes += candidate->places[i] != TITLE_PLACE_NONE;
		starts += candidate->places[i] >= TITLE_PLACE_START;
		wholes += candidate->places[i] == TITLE_PLACE_WHOLE;
	}
	FEATURE_GROUP("place", FEATURE_EACH(row, i, TITLE_IN_LINKED_DATA,
					    TITLE_SOURCE_COUNT,
					    search->declared[i]
						    ? 1 + candidate->places[i]
						    : 0));
	FEATURE(row, "sources", votes);
	FEATURE(row, "sources_it_starts", starts);
	FEATURE(row, "sources_it_fills", wholes);
	FEATURE(row, "parts", candidate->part_count);
	FEATURE(row, "inner_connector", candidate->inner_connector);
	FEATURE(row, "outer_connector", candidate->outer_connector);
	FEATURE(row, "length", feature_of_count(utf8_count(candidate->key)));
	FEATURE(row, "share_of_longest_part",
		feature_of_share(candidate->key.size,
				 2 * context->longest_part));
	FEATURE(row, "is_site", title_is_site(search, candidate));
	FEATURE(row, "holds_site", holds_site(search, candidate));
	FEATURE(row, "ends_as_sentence",
		span_ends(candidate->text, ".") ||
			span_ends(candidate->text, "…"));
	FEATURE(row, "has_colon",
		span_find(candidate->text, span_of(": ")) != NULL);
}

/* Returns how alike the two are on the whole. */
static uint8_t put_overlap(struct feature_row *row, const struct sketch *own,
			   const struct sketch *other)
{
	unsigned shared = sketch_shared(own, other);
	FEATURE(row, "share_of_own", feature_of_share(shared, own->count));
	FEATURE(row, "share_of_other", feature_of_share(shared, other->count));
	return feature_of_share(2 * shared, own->count + other->count);
}

static void put_like_declared(struct feature_row *row, const struct sketch *own,
			      const struct sketch *other, uint8_t *best)
{
	uint8_t likeness = put_overlap(row, own, other);
	*best = MAXIMUM(*best, likeness);
}

static void put_likeness(struct feature_row *row, const struct context *context,
			 const struct title_candidate *candidate)
{
	const struct sketch *others = context->references;
	struct sketch own;
	uint8_t best = 0;
	sketch_set(&own, candidate->key);
	FEATURE_GROUP("linked_data",
		      put_like_declared(row, &own,
					&others[TITLE_IN_LINKED_DATA], &best));
	FEATURE_GROUP("open_graph",
		      put_like_declared(row, &own, &others[TITLE_IN_OPEN_GRAPH],
					&best));
	FEATURE_GROUP("other_meta",
		      put_like_declared(row, &own, &others[TITLE_IN_OTHER_META],
					&best));
	FEATURE_GROUP("title_tag",
		      put_like_declared(row, &own, &others[TITLE_IN_TITLE_TAG],
					&best));
	FEATURE_GROUP("site", put_overlap(row, &own, &others[LIKE_SITE]));
	FEATURE_GROUP("host", put_overlap(row, &own, &others[LIKE_HOST]));
	FEATURE_GROUP("path", put_overlap(row, &own, &others[LIKE_PATH]));
	FEATURE_GROUP("feed", put_overlap(row, &own, &others[LIKE_FEED]));
	FEATURE_GROUP("description",
		      put_overlap(row, &own, &others[LIKE_DESCRIPTION]));
	FEATURE_GROUP("h1", put_overlap(row, &own, &others[LIKE_H1]));
	FEATURE(row, "best_declared", best);
}

/* Bit 0: in an article or <main>; 1: in a header; 2: in the margins. */
static unsigned surroundings(const struct document *document, node_id id)
{
	unsigned found = 0;
	for (; id; id = html_parent(document, id)) {
		enum tag tag = html_tag(document, id);
		found |= tag == TAG_ARTICLE || tag == TAG_MAIN;
		found |= (tag == TAG_HEADER) << 1;
		found |= (tag == TAG_NAV || tag == TAG_ASIDE ||
			  tag == TAG_FOOTER || tag == TAG_LI ||
			  tag == TAG_DIALOG || tag == TAG_NOSCRIPT)
			 << 2;
	}
	return found;
}

/* How a heading's parts, such as a kicker and a title, stand to each other. */
static void put_piece(struct feature_row *row, const struct context *context,
		      const struct title_candidate *candidate)
{
	size_t whole = 0, longest = 0, declared = 0;
	bool is_last = candidate->piece;
	for (size_t i = 0; candidate->node && i < context->search->count; i++) {
		const struct title_candidate *other =
			&context->search->candidates[i];
		if (other == candidate || other->node != candidate->node)
			continue;
		if (!other->piece)
			whole = other->key.size;
		else
			longest = MAXIMUM(longest, other->key.size);
		declared += other->part_count > 0;
		is_last &= other->piece <
			   html_end(context->document, candidate->piece);
	}
	FEATURE(row, "share_of_heading",
		candidate->piece ? feature_of_share(candidate->key.size, whole)
				 : 255);
	FEATURE(row, "longest_other",
		feature_of_share(longest, 2 * candidate->key.size));
	FEATURE(row, "others_declared", declared);
	FEATURE(row, "is_last", is_last);
	FEATURE(row, "named_title",
		candidate->piece &&
			page_roles(context->search->page, candidate->piece) &
				ROLE(TITLE));
}

/* How many candidates are shown before this one, and between it and prose. */
static void put_order(struct feature_row *row, const struct context *context,
		      const struct title_candidate *candidate)
{
	unsigned before = 0, between = 0, above = 0;
	for (size_t i = 0; candidate->node && i < context->search->count; i++) {
		const struct title_candidate *other =
			&context->search->candidates[i];
		if (other->rank < 3 || other->piece || other->links_home)
			continue;
		before += other->node < candidate->node;
		above += other->rank > candidate->rank;
		between += other->node > candidate->node &&
			   other->prose_before == candidate->prose_before;
	}
	FEATURE(row, "headings_before", before);
	FEATURE(row, "headings_until_prose", between);
	FEATURE(row, "headings_ranked_higher", above);
}

static void put_shown(struct feature_row *row, const struct context *context,
		      const struct title_candidate *candidate)
{
	const role_set story = ROLE(BODY) | ROLE(ARTICLE) | ROLE(PRODUCT);
	const role_set other = ROLE(LOGO) | ROLE(ASIDE) | ROLE(WIDGET) |
			       ROLE(DIALOG) | ROLE(CONSENT) | ROLE(HIDDEN) |
			       ROLE(TOPICS) | ROLE(MENU);
	struct page *page = context->search->page;
	const struct document *document = context->document;
	node_id node = candidate->node;
	unsigned around = surroundings(document, node);
	FEATURE(row, "rank", candidate->rank);
	FEATURE(row, "showings", candidate->showings);
	FEATURE_GROUP("piece", put_piece(row, context, candidate));
	put_order(row, context, candidate);
	FEATURE(row, "links_home", candidate->links_home);
	FEATURE(row, "is_link", node && title_link_of(document, node));
	FEATURE(row, "is_best_h1", candidate == context->h1);
	FEATURE(row, "in_article", around & 1);
	FEATURE(row, "in_header", around >> 1 & 1);
	FEATURE(row, "in_margin", around >> 2);
	FEATURE(row, "hidden", candidate->is_gone);
	FEATURE(row, "named_story", !!page_role_around(page, node, 2, story));
	FEATURE(row, "named_title",
		!!page_role_around(page, node, 1, ROLE(TITLE)));
	FEATURE(row, "named_other", !!page_role_around(page, node, 2, other));
	FEATURE(row, "prose_share_before",
		feature_of_share(candidate->prose_before,
				 context->search->prose_size));
	FEATURE(row, "prose_before", feature_of_count(candidate->prose_before));
	FEATURE(row, "prose_after", feature_of_count(candidate->prose_after));
	FEATURE(row, "share_of_most_prose",
		feature_of_share(candidate->prose_after, context->most_prose));
}

static void put_page(struct feature_row *row, const struct context *context)
{
	const struct title_search *search = context->search;
	const struct page_topic *topic = page_topic(search->page);
	/* Only JSON-LD declares a title, so only its kind says how good that
	 * is. */
	bool is_linked = topic->item && !topic->item->is_microdata;
	const struct title_candidate *h1 = context->h1;
	const struct sketch *own = &context->references[LIKE_H1];
	const struct sketch *title = &context->references[TITLE_IN_TITLE_TAG];
	FEATURE(row, "h1_count", search->h1_count);
	FEATURE(row, "is_og_article",
		span_is(page_meta(search->page, "og:type"), "article"));
	FEATURE(row, "h1_declared", h1 ? 1 + !!h1->part_count : 0);
	FEATURE(row, "h1_size", h1 ? feature_of_count(h1->key.size) : 0);
	FEATURE(row, "h1_in_title_tag",
		feature_of_share(sketch_shared(own, title), own->count));
	FEATURE(row, "title_tag_in_h1",
		feature_of_share(sketch_shared(own, title), title->count));
	FEATURE(row, "best_declared_rank", context->best_declared_rank);
	FEATURE(row, "topic_kind", is_linked ? topic->kind : 0);
	FEATURE(row, "is_news",
		is_linked && item_is_a(topic->item, span_of("NewsArticle")));
	FEATURE(row, "prose", feature_of_count(search->prose_size));
}

size_t title_search_describe(struct title_search *search)
{
	struct context context = {.search = search,
				  .document = &search->page->document};
	struct feature_row row = feature_row_of(search->features, 0);
	if (!search->count)
		return 0;
	survey(&context);
	/* The first row comes last, and goes on with the page's features. */
	for (size_t i = search->count; i--;) {
		const struct title_candidate *candidate =
			&search->candidates[i];
		row = feature_row_of(search->features, i);
		put_declared(&row, &context, candidate);
		FEATURE_GROUP("like", put_likeness(&row, &context, candidate));
		put_shown(&row, &context, candidate);
	}
	struct feature_row own_end = row;
	FEATURE_GROUP("page", put_page(&row, &context));
	feature_copy_to_all(own_end, row);
	return feature_row_size(row, search->features);
}
