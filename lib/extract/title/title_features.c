/* What the title's model knows of each candidate. */
#include "extract/title/title_search.h"
#include "page/hint.h"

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

/* Where the next feature of a candidate goes. */
struct row {
	uint8_t *at;
};

static void put(struct row *row, unsigned value)
{
	*row->at = MINIMUM(value, 255);
	row->at += TREES_BATCH;
}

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

static void put_declared(struct row *row, const struct context *context,
			 const struct title_candidate *candidate)
{
	const struct title_search *search = context->search;
	unsigned votes = 0, wholes = 0, starts = 0;
	for (size_t i = 0; i < TITLE_SOURCE_COUNT; i++) {
		put(row, search->declared[i] ? 1 + candidate->places[i] : 0);
		votes += candidate->places[i] != TITLE_PLACE_NONE;
		starts += candidate->places[i] >= TITLE_PLACE_START;
		wholes += candidate->places[i] == TITLE_PLACE_WHOLE;
	}
	put(row, votes);
	put(row, starts);
	put(row, wholes);
	put(row, candidate->part_count);
	put(row, candidate->inner_connector);
	put(row, candidate->outer_connector);
	put(row, feature_of_count(utf8_count(candidate->key)));
	put(row,
	    feature_of_share(candidate->key.size, 2 * context->longest_part));
	put(row, title_is_site(search, candidate));
	put(row, holds_site(search, candidate));
	put(row,
	    span_ends(candidate->text, ".") || span_ends(candidate->text, "…"));
	put(row, span_find(candidate->text, span_of(": ")) != NULL);
}

static void put_likeness(struct row *row, const struct context *context,
			 const struct title_candidate *candidate)
{
	struct sketch own;
	sketch_set(&own, candidate->key);
	unsigned best = 0;
	for (size_t i = 0; i < LIKE_COUNT; i++) {
		const struct sketch *other = &context->references[i];
		unsigned shared = sketch_shared(&own, other);
		put(row, feature_of_share(shared, own.count));
		put(row, feature_of_share(shared, other->count));
		if (i < TITLE_SOURCE_COUNT)
			best = MAXIMUM(best, feature_of_share(
						     2 * shared,
						     own.count + other->count));
	}
	put(row, best);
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
static void put_piece(struct row *row, const struct context *context,
		      const struct title_candidate *candidate)
{
	static const hint_word title[] = {"title", "headline", ""};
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
	put(row, candidate->piece ? feature_of_share(candidate->key.size, whole)
				  : 255);
	put(row, feature_of_share(longest, 2 * candidate->key.size));
	put(row, declared);
	put(row, is_last);
	put(row, candidate->piece && hint_in_node(context->document,
						  candidate->piece, title));
}

/* How many candidates are shown before this one, and between it and prose. */
static void put_order(struct row *row, const struct context *context,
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
	put(row, before);
	put(row, between);
	put(row, above);
}

static void put_shown(struct row *row, const struct context *context,
		      const struct title_candidate *candidate)
{
	static const hint_word story[] = {
		"entry", "post", "article", "headline", "product", "story", ""};
	static const hint_word title[] = {"title", "headline", ""};
	static const hint_word other[] = {
		"logo",   "site",   "brand",  "widget", "sidebar", "modal",
		"cookie", "hidden", "kicker", "sr",     "menu",    ""};
	const struct document *document = context->document;
	node_id node = candidate->node;
	unsigned around = surroundings(document, node);
	put(row, candidate->rank);
	put(row, candidate->showings);
	put_piece(row, context, candidate);
	put_order(row, context, candidate);
	put(row, candidate->links_home);
	put(row, node && title_link_of(document, node));
	put(row, candidate == context->h1);
	put(row, around & 1);
	put(row, around >> 1 & 1);
	put(row, around >> 2);
	put(row, !!hint_around(document, node, 2, story));
	put(row, !!hint_around(document, node, 1, title));
	put(row, !!hint_around(document, node, 2, other));
	put(row, feature_of_share(candidate->prose_before,
				  context->search->prose_size));
	put(row, feature_of_count(candidate->prose_before));
	put(row, feature_of_count(candidate->prose_after));
	put(row, feature_of_share(candidate->prose_after, context->most_prose));
}

static void put_page(struct row *row, const struct context *context)
{
	const struct title_search *search = context->search;
	const struct linked_object *topic = search->metadata->topic;
	const struct title_candidate *h1 = context->h1;
	const struct sketch *own = &context->references[LIKE_H1];
	const struct sketch *title = &context->references[TITLE_IN_TITLE_TAG];
	put(row, search->h1_count);
	put(row, span_is(metadata_tag(search->metadata, "og:type"), "article"));
	put(row, h1 ? 1 + !!h1->part_count : 0);
	put(row, h1 ? feature_of_count(h1->key.size) : 0);
	put(row, feature_of_share(sketch_shared(own, title), own->count));
	put(row, feature_of_share(sketch_shared(own, title), title->count));
	put(row, context->best_declared_rank);
	put(row, topic ? topic->kind : 0);
	put(row, topic && span_find(metadata_member(search->metadata, topic,
						    "@type"),
				    span_of("News")));
	put(row, feature_of_count(search->prose_size));
}

void title_search_describe(struct title_search *search)
{
	struct context context = {.search = search,
				  .document =
					  &search->metadata->page->document};
	uint8_t *of_page = NULL, *end = NULL;
	survey(&context);
	for (size_t i = 0; i < search->count; i++) {
		struct row row = {(uint8_t *)search->features + i};
		put_declared(&row, &context, &search->candidates[i]);
		put_likeness(&row, &context, &search->candidates[i]);
		put_shown(&row, &context, &search->candidates[i]);
		if (!i) {
			of_page = row.at;
			put_page(&row, &context);
			end = row.at;
		}
	}
	/* The page's features are the same for every candidate. */
	for (; of_page != end; of_page += TREES_BATCH)
		memset(of_page, *of_page, search->count);
}
