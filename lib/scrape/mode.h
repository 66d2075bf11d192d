/*
 * A mode, such as --table, finds a page's rows and their columns by itself. The
 * run does the rest: search and limit, --field, --keep and `source`.
 */
#ifndef WASH_MODE_H
#define WASH_MODE_H

#include "scrape/excerpt.h"
#include "scrape/wall_check.h"

/* One thread's work on one page. */
struct mode_work {
	struct page *page;
	struct record *input; /* that the page was loaded from */
	struct wall_check *wall_check;
	const char *argument;    /* of the mode's option; may be empty */
	const hit_list *matches; /* of the selector; NULL if there is none */
	/*
	 * For each row, the elements in which --field looks: EXCERPT_OF_PAGE,
	 * or zero if the page does not show the row.
	 */
	VECTOR(struct excerpt) rows;
	const char *fault; /* set by the mode if a row had to be left out */
	void *state; /* the mode's own: `state_size` bytes, zero at first */
};

struct mode {
	const char *option;
	const char *sought; /* as in "no page has a table of data" */
	/* Separated by spaces; NULL if the page chooses their names. */
	const char *columns;
	bool takes_selector;
	size_t state_size;

	/* Fills `rows`, which is empty. */
	void (*find)(struct mode_work *work);

	/*
	 * Adds one row's columns to an empty record. Rows are asked for in
	 * order. Returns false if there proves to be no row.
	 */
	bool (*fill)(struct mode_work *work, size_t index, struct record *row);

	/* Frees what the state holds. */
	void (*free)(void *state);
};

/* These add a column. An empty text adds none, and a text is not copied. */
void mode_add_text(struct record *row, const char *name, span text);
void mode_add_number(struct record *row, const char *name, double number);

extern const struct mode rows_mode, product_mode, table_mode, data_mode;

#endif
