/* An article as a record for each of its sections. */
#ifndef WASH_SECTION_RECORDS_H
#define WASH_SECTION_RECORDS_H

#include "extract/article.h"
#include "extract/outline/section_cutter.h"

/* Zero is empty; reuse one, on one thread. */
struct section_records {
	struct article *article;
	struct record *whole;
	struct article_forms forms;
	struct section_cutter cutter;
	span plain_text; /* what is left of it, where there is no article */
	size_t count;
	struct record record;
	/* The path's headings as they were last written, by level. */
	struct written_heading {
		const struct piece *piece;
		struct buffer text;
	} headings[HEADING_LEVELS];
};

/* Call it after article_set_fields. `limit` is in characters. */
void section_records_begin(struct section_records *sections,
			   struct article *article, struct record *record,
			   struct article_forms forms, size_t limit);

/* The same for a page that is plain text already, and so has no headings. */
void section_records_begin_text(struct section_records *sections,
				struct record *record, size_t limit);

/* Lasts until the next call. NULL after the last. */
struct record *section_records_next(struct section_records *sections);
void section_records_free(struct section_records *sections);

#endif
