/* The texts that could be a page's title. For title/ and training only. */
#ifndef WASH_TITLE_SEARCH_H
#define WASH_TITLE_SEARCH_H

#include "extract/model/model.h"
#include "extract/title/title_parts.h"
#include "page/page.h"

/* Longer text, in bytes, is no title. */
#define TITLE_SIZE_LIMIT 600
#define TITLE_H1_RANK 9

/* Where a page declares its title. Of equal texts, the first is used. */
enum title_source {
	TITLE_IN_LINKED_DATA,
	TITLE_IN_OPEN_GRAPH,
	TITLE_IN_OTHER_META,
	TITLE_IN_TITLE_TAG,
	TITLE_SOURCE_COUNT
};

/* Which of a declared title's parts a candidate is made of. */
enum title_place {
	TITLE_PLACE_NONE,
	TITLE_PLACE_MIDDLE,
	TITLE_PLACE_END,
	TITLE_PLACE_START,
	TITLE_PLACE_WHOLE
};

struct title_candidate {
	span text;
	span key; /* folded, without spaces: equal keys are one candidate */
	uint8_t places[TITLE_SOURCE_COUNT];
	uint8_t part_count;
	bool is_ruled_out;
	bool is_gone;            /* its element is never shown */
	uint8_t inner_connector; /* the surest inside it */
	uint8_t outer_connector; /* the least sure at which it was cut */

	node_id node; /* the element that shows it best, or 0 */
	uint8_t rank; /* of that element: from TITLE_H1_RANK down to 1 */
	uint8_t showings;
	node_id piece;   /* its node, if it is only a part of that element */
	bool links_home; /* somewhere, as a site's name does */
	uint32_t prose_before, prose_after; /* the node, in bytes */
};

struct title_search {
	struct page *page;
	struct title_candidate candidates[TREES_BATCH];
	size_t count;
	/* For each source, the whole of what it declares, or NULL. */
	const struct title_candidate *declared[TITLE_SOURCE_COUNT];
	span site, site_key; /* as metadata names it; or absent */
	span host_key, path_key, feed_key, description_key;
	uint32_t prose_size;
	uint32_t h1_count;
	struct buffer text, key;
	feature_column features[FEATURE_LIMIT];
};

/* Sets all but `features`. */
void title_search_gather(struct title_search *search, struct page *page);

/* Sets `features`, and returns how many a candidate has. */
size_t title_search_describe(struct title_search *search);

/* Ranks the candidates. */
MODEL(title_model, title_search_describe);

/* Whether it is known to name the site. */
bool title_is_site(const struct title_search *search,
		   const struct title_candidate *candidate);

/* A declared name of the site, or absent if it is a URL or too long. */
span title_site_of(span declared);

/* How plainly an element shows a title: from TITLE_H1_RANK down to 1. */
uint8_t title_rank_of(struct page *page, node_id id);

/* An element's text until the next call, or none if too long for a title. */
span title_text_of(struct title_search *search, node_id id);

/*
 * For a chosen title that no headline shows: the heading above the story, if
 * that fits the story much better. Otherwise 0.
 */
node_id title_lead_heading(struct title_search *search,
			   const struct title_candidate *chosen);

/* The <a> around a node or at its start, or 0. */
node_id title_link_of(const struct document *document, node_id id);

#endif
