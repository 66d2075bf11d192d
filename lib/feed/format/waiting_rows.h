/*
 * Rows on their way to MongoDB wait for the input's end. One whose link is then
 * unique is a version of the one stored row with that link. Zero is empty.
 */
#ifndef WASH_WAITING_ROWS_H
#define WASH_WAITING_ROWS_H

#include "core/table.h"
#include "feed/query/record_clues.h"
#include "feed/row_links.h"
#include "feed/store/spool.h"

struct waiting_rows {
	struct spool items;
	struct row_links links;
	/* From a link to an index in `stored_ids`, plus one. */
	struct table stored;
	VECTOR(span) stored_ids; /* absent where several have the link */
	struct arena arena;
};

/* What a row's versions share; 0 for another record. Follows identity_of. */
uint64_t waiting_rows_link(struct identity *identity, struct record *record);

/* `name` is the same only for repeats of the row. */
void waiting_rows_add(struct waiting_rows *rows, uint64_t link, span name,
		      span item);
void waiting_rows_note_stored(struct waiting_rows *rows, uint64_t link,
			      span id);

/* The id of the stored row that a row with this link replaces, or absent. */
span waiting_rows_find_stored(const struct waiting_rows *rows, uint64_t link);
void waiting_rows_free(struct waiting_rows *rows);

#endif
