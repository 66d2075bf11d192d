/* What a field with a type, such as `price:number`, makes of an element. */
#ifndef WASH_TYPED_VALUE_H
#define WASH_TYPED_VALUE_H

#include "extract/outline/element_forms.h"
#include "extract/published/page_dates.h"
#include "scrape/plan.h"

/* Zero is empty; reuse one. Call typed_reader_begin for each page. */
struct typed_reader {
	struct page *page;
	struct record *input;
	struct page_dates dates;
	struct element_outline element;
	struct buffer text, scratch;
};

/* `input` is the record that the page was loaded from. */
void typed_reader_begin(struct typed_reader *reader, struct page *page,
			struct record *input);
void typed_reader_free(struct typed_reader *reader);

/*
 * Adds the value as JSON, or nothing if the excerpt has none of that type.
 * `text` is the excerpt's own.
 */
bool typed_add_value(struct buffer *json, struct typed_reader *reader,
		     enum value_type type, const struct excerpt *excerpt,
		     span text);

#endif
