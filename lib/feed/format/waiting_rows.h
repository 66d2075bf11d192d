/*
 * Rows on their way to a database wait for the input's end. Only then is it
 * known which stored row each is a version of. Zero is empty.
 */
#ifndef WASH_WAITING_ROWS_H
#define WASH_WAITING_ROWS_H

#include "core/table.h"
#include "feed/query/record_clues.h"
#include "feed/row_links.h"
#include "feed/store/spool.h"

/* Hashes, from the weakest evidence to the strongest. All 0 if it is no row. */
struct row_clues {
	uint64_t link;
	uint64_t likeness; /* the link, the title and the columns' names */
	uint64_t exact;
};

struct waiting_rows {
	struct spool items;
	struct row_links links;
	/* From a clue to an index in `stored_ids`, plus one. */
	struct table stored;
	VECTOR(span) stored_ids; /* absent where several have the link */
	struct arena arena;
};

/* Follows identity_of. */
struct row_clues row_clues_of(struct identity *identity, struct record *record);

/* `own_id` is the one that it gets if it replaces no stored row. */
void waiting_rows_add(struct waiting_rows *rows, struct row_clues clues,
		      span own_id, span item);

/* Call for each stored record, oldest first, once all rows have been added. */
void waiting_rows_note_stored(struct waiting_rows *rows, struct row_clues clues,
			      span id);

/* The id of the stored row that this one replaces, or absent. */
span waiting_rows_find_stored(const struct waiting_rows *rows,
			      struct row_clues clues);

/* Whether no other row has its link, in the input or among those noted. */
bool waiting_rows_is_alone(const struct waiting_rows *rows,
			   struct row_clues clues);
void waiting_rows_free(struct waiting_rows *rows);

#endif
