/* Writing a page's rows, and what nuggets have in common with them. */
#ifndef WASH_ROW_WRITER_H
#define WASH_ROW_WRITER_H

#include "core/cli/filter.h"
#include "extract/links/link_places.h"
#include "extract/rows/cards.h"
#include "scrape/field_value.h"
#include "scrape/gather.h"
#include "scrape/kept_columns.h"

/* Zero is empty; reuse one. */
struct row_writer {
	/* The caller sets these, and then calls row_writer_begin. */
	struct page *page;
	struct plan *plan;
	span template; /* the name of the templates' row, or absent */
	bool adds_html;
	struct kept_columns kept;

	struct record record;
	struct field_reader reader;
	struct link_memory links;
	struct cards cards;
	struct link_places places;
	size_t places_written;
	span former_link; /* that version 1 gave the row, if it is another */
	bool has_channel; /* for this page */
	struct buffer channel, text;
	struct arena spare; /* for excerpt_swap_arena */
};

/* Call for each page, with the record that it was loaded from. */
void row_writer_begin(struct row_writer *writer, struct record *input);
void row_writer_free(struct row_writer *writer);

/* Emits a row for each excerpt. */
void row_writer_emit_matches(struct row_writer *writer, struct job *job,
			     struct gathering *gathering);

struct page_outcome {
	bool found; /* anything, before the search and filters */
	size_t emitted;
};

/* Emits the mode's rows that pass the options. */
struct page_outcome row_writer_emit_mode(struct row_writer *writer,
					 struct job *job,
					 const struct mode *mode,
					 struct mode_work *work,
					 const struct gather_options *options);

/* The page's title and icon as JSON, or empty. See front_page.h. */
span row_writer_channel(struct row_writer *writer);

/* Adds `template` to `record`, if there is one. */
void row_writer_add_template(struct row_writer *writer);

/* Adds the HTML and the attributes that --html and --print ask for. */
void row_writer_add_extras(struct row_writer *writer,
			   const struct excerpt *excerpt);

#endif
