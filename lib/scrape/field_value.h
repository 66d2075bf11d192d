/* The value that a --field has in one row. */
#ifndef WASH_FIELD_VALUE_H
#define WASH_FIELD_VALUE_H

#include "scrape/plan.h"
#include "scrape/typed_value.h"

/* Zero is empty; reuse one. Call field_reader_begin for each page. */
struct field_reader {
	struct page *page;
	struct typed_reader typed;
	hit_list hits;
	struct buffer json, text;
	struct arena spare; /* for excerpt_swap_arena */
	struct arena page_values;
};

/* `input` is the record that the page was loaded from. */
void field_reader_begin(struct field_reader *reader, struct page *page,
			struct record *input);
void field_reader_free(struct field_reader *reader);

/* These return JSON, which lasts until the next call of either. */
span field_value(struct field_reader *reader, struct plan_field *field,
		 const struct excerpt *excerpt);
span field_text_value(struct field_reader *reader, struct excerpt excerpt);

#endif
