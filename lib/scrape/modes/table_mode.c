/* --table: a row for each row of a page's tables of data. */
#include "extract/tables/data_table.h"
#include "scrape/mode.h"

struct table_place {
	node_id table;
	uint32_t line; /* among the rows of its grid, or the columns */
};

struct table_reader {
	node_list tables;
	VECTOR(struct table_place) places; /* by row */
	struct data_table open;
	node_id last_numbered;
	int64_t number;
};

/* Adds the tables of data from `id` up to `end`. */
static void find_between(struct table_reader *reader, struct page *page,
			 node_id id, node_id end)
{
	const struct document *document = &page->document;
	for (; id < end; id = html_next_shown(document, id))
		if (page_is_table(page, id) && page_table(page, id)->is_data)
			vector_push(&reader->tables, id);
}

/* A match is a table of any kind, or holds some of data. */
static void find_matched(struct table_reader *reader, struct page *page,
			 const hit_list *matches)
{
	const struct document *document = &page->document;
	node_id searched = 0;
	vector_each(hit, matches) {
		node_id id = hit->element, end = html_end(document, id);
		if (!id || id < searched)
			continue;
		if (page_is_table(page, id)) {
			vector_push(&reader->tables, id);
			searched = id + 1;
		} else {
			find_between(reader, page, id, end);
			searched = end;
		}
	}
}

static void find(struct mode_work *work)
{
	struct table_reader *reader = work->state;
	struct page *page = work->page;
	reader->tables.count = reader->places.count = 0;
	reader->last_numbered = 0;
	reader->number = 0;
	if (work->matches)
		find_matched(reader, page, work->matches);
	else
		find_between(reader, page, 1, html_end(&page->document, 0));
	vector_each(id, &reader->tables) {
		struct table_shape shape = table_shape_of(page, *id);
		for (uint32_t line = shape.first_line; line < shape.end_line;
		     line++) {
			node_id element = table_shape_element(&shape, line);
			vector_push(&reader->places,
				    (struct table_place){*id, line});
			vector_push(&work->rows,
				    excerpt_of((struct hit){element}));
		}
	}
	reader->open.node = 0;
}

static bool fill(struct mode_work *work, size_t index, struct record *row)
{
	struct table_reader *reader = work->state;
	struct table_place place = reader->places.items[index];
	if (reader->open.node != place.table)
		data_table_open(&reader->open, work->page, place.table);
	if (!data_table_read(&reader->open, place.line, row))
		return false;
	reader->number += reader->last_numbered != place.table;
	reader->last_numbered = place.table;
	record_set_integer(row, DATA_TABLE_NUMBER, reader->number);
	return true;
}

static void free_reader(void *state)
{
	struct table_reader *reader = state;
	vector_free(&reader->tables);
	vector_free(&reader->places);
	data_table_free(&reader->open);
}

const struct mode table_mode = {
	.option = "--table",
	.sought = "a table of data",
	.takes_selector = true,
	.state_size = sizeof(struct table_reader),
	.find = find,
	.fill = fill,
	.free = free_reader,
};
