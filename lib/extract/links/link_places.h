/*
 * Where each of a page's links stands, and what the links beside it are like.
 * wash-select writes that as a nugget's `place`, for wash-isnews to weigh.
 */
#ifndef WASH_LINK_PLACES_H
#define WASH_LINK_PLACES_H

#include "core/hashmap.h"
#include "page/page.h"

/* X(NAME, its word in `place`). wash-select(1) says what each means. */
#define LINK_PLACES(X)                                                         \
	X(MENU, "menu")                                                        \
	X(HEADING, "heading")                                                  \
	X(PROSE, "prose")                                                      \
	X(HEADLINES, "headlines")                                              \
	X(LABELS, "labels")                                                    \
	X(BUTTONS, "buttons")                                                  \
	X(NUMBERED, "numbered")                                                \
	X(TITLED, "titled")                                                    \
	X(KIN, "kin")

enum link_place {
#define AS_PLACE(name, word) LINK_PLACE_##name,
	LINK_PLACES(AS_PLACE)
#undef AS_PLACE
		LINK_PLACE_COUNT
};

/* Zero is empty; reuse one. */
struct link_places {
	VECTOR(struct placed_link) links;
	VECTOR(struct link_group) groups;
	struct hashmap keys; /* to the number of a group, from 1 */
	size_t named; /* URLs that have a headline, or lead with a number */
};

/* For each page: clear, add its links in order, then ask about any of them. */
void link_places_clear(struct link_places *places);
void link_places_add(struct link_places *places, struct page *page,
		     node_id link, span text);

/* Adds the words for the link that was added as the `index`th, from 0. */
void link_places_describe(const struct link_places *places, size_t index,
			  struct buffer *out);

/* The reverse: a bit for each enum link_place. */
unsigned link_places_read(span words);
void link_places_free(struct link_places *places);

#endif
