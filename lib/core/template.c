#include "core/template.h"

#include <csv.h>
#include <errno.h>

#include "core/charset/charset.h"
#include "core/file.h"
#include "core/limits.h"
#include "core/report.h"

#define FIELD_PREFIX "field:"

enum { FILE_SIZE_LIMIT_MB = 16 };

/* One reading of the file, with one guess at its separator. */
struct sheet {
	struct templates *templates;
	VECTOR(span) header, cells;
	size_t row_number;
	bool after_return;
};

#define refuse(sheet, format, ...)                                             \
	die("%s: row %zu: " format, (sheet)->templates->path,                  \
	    (sheet)->row_number, ##__VA_ARGS__)

static span *cell_of_column(struct template_row *row, span column)
{
	return span_is_nocase(column, "name")        ? &row->name
	       : span_is_nocase(column, "match")     ? &row->match
	       : span_is_nocase(column, "interval")  ? &row->interval
	       : span_is_nocase(column, "selector")  ? &row->selector
	       : span_is_nocase(column, "body")      ? &row->body
	       : span_is_nocase(column, "remove")    ? &row->remove
	       : span_is_nocase(column, "title")     ? &row->title
	       : span_is_nocase(column, "author")    ? &row->author
	       : span_is_nocase(column, "published") ? &row->published
						     : NULL;
}

/* A name keeps its case, unless the whole heading has been capitalised. */
static span field_name(struct sheet *sheet, span column)
{
	span name = span_trim(span_skip(column, strlen(FIELD_PREFIX)));
	if (span_starts(column, FIELD_PREFIX))
		return name;
	name = arena_copy(&sheet->templates->arena, name);
	for (char *at = (char *)name.data; *at; at++)
		*at = ascii_lower(*at);
	return name;
}

static void take_cell(struct sheet *sheet, struct template_row *row,
		      span column, span value)
{
	span *cell = cell_of_column(row, column);
	if (cell && cell->data)
		refuse(sheet, "two columns are headed \"%s\"", column.data);
	if (cell)
		*cell = value;
	if (!span_starts_nocase(column, FIELD_PREFIX))
		return;
	span name = field_name(sheet, column);
	if (!name.size)
		refuse(sheet, "the column \"%s\" lacks a name", column.data);
	vector_each(field, &row->fields)
		if (span_equal(field->name, name))
			refuse(sheet, "two columns are headed \"%s\"",
			       column.data);
	vector_push(&row->fields, (struct template_field){name, value});
}

static void take_row(struct sheet *sheet)
{
	struct templates *templates = sheet->templates;
	struct template_row row = {.index = templates->rows.count,
				   .number = sheet->row_number};
	if (sheet->cells.count > sheet->header.count)
		refuse(sheet, "more cells than the header has; put quotes "
			      "around a cell that holds the separator");
	for (size_t i = 0; i < sheet->cells.count; i++)
		if (sheet->cells.items[i].size)
			take_cell(sheet, &row, sheet->header.items[i],
				  sheet->cells.items[i]);
	if (!row.name.data || !row.match.data)
		refuse(sheet, "\"%s\" is empty",
		       row.name.data ? "match" : "name");

	struct table_entry *taken = table_find(&templates->names, row.name);
	if (taken)
		refuse(sheet, "the name \"%s\" is already used in row %zu",
		       row.name.data,
		       templates->rows.items[taken->value].number);
	table_add(&templates->names, row.name)->value = row.index;

	struct buffer error = {0};
	bool is_seldom_tried =
		pattern_index_add(&templates->patterns, row.match) &&
		row.index >= PATTERN_INDEX_FEW;
	row.pattern = pattern_compile(
		row.match,
		PATTERN_CASELESS | (is_seldom_tried ? PATTERN_SELDOM_USED : 0),
		&error);
	if (!row.pattern)
		refuse(sheet, "bad pattern \"%s\": %s", row.match.data,
		       buffer_string(&error));
	vector_push(&templates->rows, row);
}

static bool row_holds(const struct sheet *sheet, const char *heading)
{
	vector_each(cell, &sheet->cells)
		if (span_is_nocase(*cell, heading))
			return true;
	return false;
}

static void end_cell(void *data, size_t size, void *context)
{
	struct sheet *sheet = context;
	span text = span_trim((span){size ? data : "", size});
	vector_push(&sheet->cells, arena_copy(&sheet->templates->arena, text));
}

static void end_row(int terminator, void *context)
{
	struct sheet *sheet = context;
	bool ends_crlf = sheet->after_return && terminator == '\n' &&
			 !sheet->cells.count;
	sheet->after_return = terminator == '\r';
	if (ends_crlf)
		return;
	while (sheet->cells.count && !vector_last(&sheet->cells)->size)
		sheet->cells.count--;
	if (row_holds(sheet, "name") && row_holds(sheet, "match")) {
		sheet->header.count = 0;
		vector_each(cell, &sheet->cells)
			vector_push(&sheet->header, *cell);
	} else if (sheet->header.count && sheet->cells.count) {
		take_row(sheet);
	}
	sheet->cells.count = 0;
	sheet->row_number++;
}

/* Returns false if no header shows with this separator. */
static bool read_sheet(struct templates *templates, span text, char separator)
{
	struct sheet sheet = {.templates = templates, .row_number = 1};
	struct csv_parser parser;
	csv_init(&parser, CSV_REPALL_NL);
	csv_set_delim(&parser, (unsigned char)separator);
	csv_parse(&parser, text.data, text.size, end_cell, end_row, &sheet);
	/* Quotes inside a bare cell are fine, but not one that never closes. */
	csv_set_opts(&parser, CSV_STRICT | CSV_STRICT_FINI);
	if (csv_fini(&parser, end_cell, end_row, &sheet) && sheet.header.count)
		refuse(&sheet, "a quote is never closed");
	bool found = sheet.header.count;
	csv_free(&parser);
	vector_free(&sheet.header);
	vector_free(&sheet.cells);
	return found;
}

void templates_load(struct templates *templates, const char *path)
{
	struct buffer bytes = {0}, decoded = {0};
	templates->path = path;
	if (!file_read(path, FILE_SIZE_LIMIT_MB * MEGABYTE, &bytes))
		die("%s: %s", path, strerror(errno));
	span text = charset_decode_page(buffer_span(&bytes), NO_SPAN, &decoded);
	if (!read_sheet(templates, text, ',') &&
	    !read_sheet(templates, text, ';') &&
	    !read_sheet(templates, text, '\t'))
		die("%s: no header with the columns \"name\" and \"match\", "
		    "separated by commas, semicolons or tabs",
		    path);
	buffer_free(&bytes);
	buffer_free(&decoded);
}

void templates_free(struct templates *templates)
{
	vector_each(row, &templates->rows) {
		pattern_free(row->pattern);
		vector_free(&row->fields);
	}
	vector_free(&templates->rows);
	table_free(&templates->names);
	pattern_index_free(&templates->patterns);
	arena_free(&templates->arena);
}

const struct template_row *templates_match(const struct templates *templates,
					   span address)
{
	if (!address.data || !templates->rows.items)
		return NULL;
	const struct template_row *found = NULL;
	pattern_numbers numbers = {0};
	pattern_index_find(&templates->patterns, address, &numbers);
	for (size_t i = 0; !found && i < numbers.count; i++) {
		const struct template_row *row =
			&templates->rows.items[numbers.items[i]];
		enum pattern_result result =
			pattern_test(row->pattern, address);
		if (result == PATTERN_FOUND)
			found = row;
		if (result == PATTERN_GAVE_UP)
			report_failure("%s: row %zu: the pattern is too costly "
				       "to match against %.*s",
				       templates->path, row->number,
				       SPAN_FORMAT(address));
	}
	vector_free(&numbers);
	return found;
}

const struct template_row *templates_for_page(const struct templates *templates,
					      struct record *page)
{
	static const char *const places[] = {"url", "requested", "path"};
	if (!templates->rows.count)
		return NULL;
	span name = record_text(page, "template");
	const struct table_entry *named =
		name.data ? table_find(&templates->names, name) : NULL;
	const struct template_row *row =
		named ? &templates->rows.items[named->value] : NULL;
	for (size_t i = 0; !row && i < COUNT_OF(places); i++)
		row = templates_match(templates, record_text(page, places[i]));
	return row;
}
