/*
 * Cuts an outline into smaller ones: at its headings, and where a section is
 * long, between its blocks. Every piece goes into one of them.
 */
#ifndef WASH_SECTION_CUTTER_H
#define WASH_SECTION_CUTTER_H

#include "extract/outline/outline.h"

enum { HEADING_LEVELS = 6 };

/* Pieces that stay together: a block, or an item of a list or a quotation. */
struct section_unit {
	uint32_t first, end;
	uint32_t wrapper; /* the list or quotation that it is in, or `first` */
	uint32_t ordinal; /* in that, from 0 */
	uint32_t size; /* in characters, with the notes that it cites first */
	uint32_t whole_size;         /* of its wrapper */
	const struct piece *heading; /* if it opens with one */
	bool is_only_heading;
};

struct section_note {
	uint32_t first, end, size;
	bool is_counted, is_given;
};

/* Zero is empty; reuse one. */
struct section_cutter {
	/* The current section. It borrows the whole outline's text. */
	struct outline section;
	/* The headings above it, outermost first. */
	const struct piece *path[HEADING_LEVELS];
	size_t depth;

	const struct outline *whole;
	size_t limit, next_unit;
	VECTOR(struct section_unit) units;
	VECTOR(struct section_note) notes; /* by number */
};

/* `limit` is in characters. Only a single block is ever longer. */
void section_cutter_begin(struct section_cutter *cutter,
			  const struct outline *whole, size_t limit);

/* Moves to the next section. There is always a first, even if it is empty. */
bool section_cutter_next(struct section_cutter *cutter);

/* A heading of the path, as an outline that borrows from the whole one. */
struct outline section_cutter_heading(const struct section_cutter *cutter,
				      size_t index);
void section_cutter_free(struct section_cutter *cutter);

#endif
