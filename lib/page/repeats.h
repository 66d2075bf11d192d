/* The groups of like elements in a page, ranked by how much they look like its
 * main list. */
#ifndef WASH_REPEATS_H
#define WASH_REPEATS_H

#include "core/table.h"
#include "web/select/css.h"

/* Zero is empty; reuse one. */
struct repeats {
	node_list members; /* of the group that repeats_next last gave */

	struct document *document;
	VECTOR(struct repeat_node) nodes;
	VECTOR(struct repeat_group) groups;
	VECTOR(struct repeat_link) links;
	struct table keys; /* to groups */
	struct buffer text;
};

void repeats_find(struct repeats *repeats, struct document *document);

/*
 * Sets `members` to the best group whose text no earlier one has covered.
 * Returns false when none is left.
 */
bool repeats_next(struct repeats *repeats);
void repeats_free(struct repeats *repeats);

#endif
