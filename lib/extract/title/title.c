#include "extract/title/title.h"

#include "extract/title/title_search.h"
#include "page/items/topic.h"

/* The most that a site's name may take of a <title>, in bytes. */
#define SITE_SIZE_LIMIT 60
/* More prose than this above a heading is the story's own opening. */
#define OPENING_SIZE 200

static const struct title_candidate *
likeliest(const struct title_search *search, const float *scores,
	  bool (*may_be)(const struct title_search *,
			 const struct title_candidate *))
{
	const struct title_candidate *best = NULL;
	for (size_t i = 0; i < search->count; i++)
		if (may_be(search, &search->candidates[i]) &&
		    (!best || scores[i] > scores[best - search->candidates]))
			best = &search->candidates[i];
	return best;
}

static bool may_be_title(const struct title_search *search,
			 const struct title_candidate *candidate)
{
	(void)search;
	return !candidate->is_ruled_out;
}

/* A page may show other words than those it gives to search engines. */
static bool may_be_headline(const struct title_search *search,
			    const struct title_candidate *candidate)
{
	return candidate->node && !title_is_site(search, candidate) &&
	       (candidate->rank == TITLE_H1_RANK ||
		(candidate->part_count && candidate->rank > 2));
}

/* Some pages show the title in a plain element, and head sections with <h1>. */
static bool heads_section(const struct title_search *search,
			  const struct title_candidate *heading,
			  const struct title_candidate *title)
{
	return search->h1_count > 1 && title->node &&
	       heading->prose_before > title->prose_before + OPENING_SIZE;
}

/* The part of <title> that is like the host, else the end that is left over. */
static span site_in_title_tag(const struct title_search *search,
			      const struct title_candidate *title)
{
	enum title_place taken = title->places[TITLE_IN_TITLE_TAG];
	span site = NO_SPAN;
	for (size_t i = 0; i < search->count; i++) {
		const struct title_candidate *c = &search->candidates[i];
		enum title_place place = c->places[TITLE_IN_TITLE_TAG];
		if (!place || c->inner_connector >= CONNECTOR_DASH ||
		    c->outer_connector < CONNECTOR_DASH || c->key.size < 3 ||
		    c->text.size > SITE_SIZE_LIMIT ||
		    span_find(c->text, span_of("://")) ||
		    span_find(title->key, c->key))
			continue;
		if (span_find(search->host_key, c->key) ||
		    (c->links_home && place != TITLE_PLACE_MIDDLE))
			return c->text;
		if (place == (taken == TITLE_PLACE_END ? TITLE_PLACE_START
						       : TITLE_PLACE_END))
			site = c->text;
	}
	return site;
}

bool title_take(struct title *title, struct page *page, node_id element)
{
	struct document *document = &page->document;
	span text = page_clean_text(
		page, html_raw_attribute(document, element, "content"));
	if (!text.size) {
		text = arena_copy(&document->arena,
				  title_text_of(title->search, element));
		if (text.size && element > document->body)
			title->headline = element;
	}
	if (text.size)
		title->text = text;
	return text.size;
}

void title_find(struct title *title, struct page *page)
{
	struct title_search *search =
		title->search ? title->search : xcalloc(1, sizeof *search);
	float scores[TREES_BATCH];
	title_search_gather(search, page);
	title_search_describe(search);
	model_score(&title_model, search->features, search->count, scores);
	*title = (struct title){.site = search->site, .search = search};
	const struct title_candidate *best =
		likeliest(search, scores, may_be_title);
	if (!best)
		return;
	const struct title_candidate *shown =
		best->rank == TITLE_H1_RANK || may_be_headline(search, best)
			? best
			: likeliest(search, scores, may_be_headline);
	if (shown && heads_section(search, shown, best))
		shown = best;
	title->text = best->text;
	title->headline = shown ? shown->node : best->node;
	/* Some templates give the page's title as the site's name. */
	span left_over = site_in_title_tag(search, best);
	if (!title->site.data ||
	    (left_over.data && span_equal(best->key, search->site_key)))
		title->site = left_over;
	node_id lead = !shown || title_is_site(search, shown)
			       ? title_lead_heading(search, best)
			       : 0;
	if (lead)
		title_take(title, page, lead);
	/* In microdata, the publisher is often the firm behind the site. */
	if (!title->site.data)
		title->site = title_site_of(page_topic_text(page, "publisher"));
}

void title_free(struct title *title)
{
	if (!title->search)
		return;
	buffer_free(&title->search->text);
	buffer_free(&title->search->key);
	free(title->search);
}
