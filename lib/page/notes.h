/* Which note a mark in the text points to. */
#ifndef WASH_NOTES_H
#define WASH_NOTES_H

#include "page/page.h"

struct page_note {
	node_id holder; /* the block that has the note; 0 if there is none */
	bool is_shared; /* with other notes, so it cannot move to the end */
};

/* The note further down the page, if the link is a note's mark. */
struct page_note page_note_of(struct page *page, node_id link);

#endif
