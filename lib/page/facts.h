/*
 * Where a page keeps what has been worked out about it. Only lib/page reads
 * this; everyone else calls the function that is named beside each part.
 */
#ifndef WASH_FACTS_H
#define WASH_FACTS_H

#include "core/numbering.h"
#include "core/table.h"
#include "web/html/document.h"

enum page_fact {
	FACT_ELEMENTS = 1 << 0,
	FACT_IDS = 1 << 1,
	FACT_CONTROLLED_IDS = 1 << 2,
	FACT_META_TAGS = 1 << 3,
	FACT_JSON_LD = 1 << 4,
	FACT_TOPIC = 1 << 5,
	FACT_LANGUAGE = 1 << 6,
	FACT_TABLES = 1 << 7,
	FACT_REPEATS = 1 << 8,
	FACT_TEXTS = 1 << 9,
	FACT_MICRODATA = 1 << 10,
	FACT_PRICES = 1 << 11,
	FACT_ANCHOR_NAMES = 1 << 12,
};

typedef VECTOR(struct meta_tag) meta_tag_list;
typedef VECTOR(struct item *) item_list;
typedef VECTOR(struct page_text) page_text_list;

struct page_facts {
	unsigned known; /* enum page_fact */

	/* page_element() */
	VECTOR(uint32_t) element_numbers; /* by node: index plus one, or 0 */
	VECTOR(struct element) elements;  /* these never move */
	VECTOR(struct element_name) names;
	VECTOR(uint32_t) name_numbers;
	VECTOR(span) name_words;
	struct numbering name_numbering;
	struct table controlled_ids;
	struct role_cache *role_cache; /* kept from page to page */

	/* page_texts() */
	page_text_list texts;
	node_list top_headings, links;

	struct table ids;          /* page_element_with_id() */
	struct table anchor_names; /* page_note_of() */
	meta_tag_list meta_tags;   /* page_meta_tags() */
	span title;                /* page_title_tag() */
	span language;             /* page_language() */

	/* page_next_meta(): by a hash of the name, an index plus one, or 0 */
	uint32_t first_meta_tags[256];

	/* page_items() */
	item_list items;
	size_t item_value_count;
	struct table item_ids;
	struct buffer decoded_id;

	struct page_topic *topic; /* page_topic() */

	/* page_table() */
	struct table table_numbers;
	VECTOR(struct page_table *) tables;

	struct repeats *repeats; /* page_repeat() */
	struct prices *prices;   /* page_amount(), page_prices() */
};

/* True once after each load: the caller must then work the fact out. */
static inline bool facts_need(struct page_facts *facts, enum page_fact fact)
{
	bool is_new = !(facts->known & fact);
	facts->known |= fact;
	return is_new;
}

#endif
