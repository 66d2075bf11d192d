/* --rows: a row for each item of the page's main list, or for each match. */
#include "core/record/kind.h"
#include "extract/rows/rows.h"
#include "scrape/mode.h"

static struct excerpt excerpt_of_card(const struct document *document,
				      const struct card *card)
{
	struct excerpt excerpt = excerpt_of((struct hit){card->first});
	for (node_id id = card->first; id < card->end;
	     id = html_end(document, id))
		if (html_is_element(document, id))
			excerpt.last = id;
	return excerpt;
}

static void find(struct mode_work *work)
{
	struct rows *rows = work->state;
	const struct document *document = &work->page->document;
	if (work->matches)
		rows_take(rows, work->page, work->input, work->matches);
	else
		rows_find(rows, work->page, work->input);
	/* A wall's one link may pass for the last item of a listing. */
	if (!work->matches && rows->cards.list.count == 1 &&
	    record_is_later_page(work->input) &&
	    wall_check_page(work->wall_check, work->page))
		return;
	vector_each(card, &rows->cards.list)
		vector_push(&work->rows, excerpt_of_card(document, card));
}

static bool fill(struct mode_work *work, size_t index, struct record *record)
{
	struct row row;
	rows_read(work->state, work->page, index, &row);
	if (!work->matches && !row.title.size)
		return false;
	mode_add_text(record, "title", row.title);
	/* As in any row, it is there even if it is null. */
	record_lend_text(record, "href", row.href);
	mode_add_text(record, "image", row.image);
	if (row.has_price)
		mode_add_number(record, "price", row.price);
	mode_add_text(record, "currency", row.currency);
	if (row.published.precision) {
		record->scratch.size = 0;
		date_add_iso(&record->scratch, row.published);
		mode_add_text(record, "published",
			      arena_take(&record->arena, &record->scratch));
	}
	mode_add_text(record, "author", row.author);
	mode_add_text(record, "text", row.text);
	return true;
}

static void free_rows(void *rows)
{
	rows_free(rows);
}

const struct mode rows_mode = {
	.option = "--rows",
	.sought = "a list",
	.columns = "title href image price currency published author text",
	.takes_selector = true,
	.state_size = sizeof(struct rows),
	.find = find,
	.fill = fill,
	.free = free_rows,
};
