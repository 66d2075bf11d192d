/* Records as rows that a spreadsheet opens rightly and safely. */
#include <csv.h>

#include "core/record/fields.h"
#include "core/report.h"
#include "core/table.h"
#include "core/utf8.h"
#include "feed/format/format.h"
#include "feed/format/readable.h"
#include "feed/store/frame.h"
#include "feed/store/spool.h"
#include "text/amount/amount.h"

enum { MOST_COLUMNS = 16384 }; /* of Excel and LibreOffice */

/* What tells CSV from TSV. */
struct dialect {
	char separator;
	const char *start, *line_end, *empty_row;
	/* Adds a cell that is printable, terminated, and no formula. */
	void (*add_cell)(struct buffer *out, span cell);
};

/* Without --columns, rows wait here until the last column is known. */
struct sheet {
	struct table columns;
	VECTOR(span) cells;
	struct buffer row;
	struct spool rows;
};

/* Such as "-3.2%" or "-$5.00", which a spreadsheet can only take as a value. */
static bool is_signed_amount(span text)
{
	span digits = span_skip(text, 1);
	if (json_type(digits) == JSON_NUMBER && !span_starts(digits, "-") &&
	    !json_check(digits))
		return true;
	/* "-R5" is in rand, but also names a cell. */
	for (size_t i = 0; i < digits.size; i++)
		if (strchr("=+-@*/^&|!<>():;\"\t\r\n", digits.data[i]) ||
		    (ascii_is_letter(digits.data[i]) && i + 1 < digits.size &&
		     ascii_is_digit(digits.data[i + 1])))
			return false;
	return amount_read(text, NULL, &(struct amount){0}) == AMOUNT_ALONE;
}

static bool could_be_formula(span text)
{
	static const char starts[][4] = {"=", "@", "＝", "＋", "－", "＠"};
	if (!text.size || ascii_is_alnum(*text.data))
		return false;
	if (*text.data == '\t' || *text.data == '\r')
		return true;
	span trimmed = span_trim(text);
	if (span_starts(trimmed, "-") || span_starts(trimmed, "+"))
		return !is_signed_amount(trimmed);
	for (size_t i = 0; i < COUNT_OF(starts); i++)
		if (span_starts(trimmed, starts[i]))
			return true;
	return false;
}

static void add_quoted(struct buffer *out, span cell)
{
	size_t room = cell.size * 2 + 2;
	out->size += csv_write(buffer_reserve(out, room), room, cell.data,
			       cell.size);
}

/* Some spreadsheets split at semicolons and tabs too. */
static void add_csv_cell(struct buffer *out, span cell)
{
	if (strpbrk(cell.data, ",;\"\t\r\n") ||
	    span_trim(cell).size != cell.size)
		add_quoted(out, cell);
	else
		buffer_add(out, cell);
}

/*
 * A row is one line, with escapes as jq's @tsv writes them. Spreadsheets would
 * take a quote at the start for one of their own, so such a cell is quoted.
 */
static void add_tsv_cell(struct buffer *out, span cell)
{
	static const char special[] = "\t\n\r\\\"", letters[] = "tnr\\";
	bool is_quoted = span_starts(span_trim(cell), "\"");
	if (is_quoted)
		buffer_add_byte(out, '"');
	for (const char *at; (at = strpbrk(cell.data, special));) {
		buffer_add(out, span_between(cell.data, at));
		if (*at == '"') {
			buffer_add_repeated(out, '"', 1 + is_quoted);
		} else {
			buffer_add_byte(out, '\\');
			buffer_add_byte(
				out, letters[strchr(special, *at) - special]);
		}
		cell = span_between(at + 1, span_end(cell));
	}
	buffer_add(out, cell);
	if (is_quoted)
		buffer_add_byte(out, '"');
}

/*
 * Without the byte order mark, Excel takes CSV for a legacy character set. Its
 * readers skip an empty line.
 */
static const struct dialect csv_dialect = {',', UTF8_BOM, "\r\n", "\"\"",
					   add_csv_cell};
static const struct dialect tsv_dialect = {'\t', "", "\n", "", add_tsv_cell};

/* `scratch` must not hold the text. */
static void add_cell(struct buffer *out, const struct dialect *dialect,
		     span text, struct buffer *scratch)
{
	scratch->size = 0;
	if (could_be_formula(text))
		buffer_add_byte(scratch, '\'');
	utf8_add_printable(scratch, text);
	buffer_string(scratch);
	dialect->add_cell(out, buffer_span(scratch));
}

static span readable(const span *values, size_t count, struct buffer *text)
{
	text->size = 0;
	for (size_t i = 0; i < count; i++) {
		if (i)
			buffer_add_string(text, "; ");
		readable_add(text, values[i]);
	}
	return buffer_span(text);
}

/* With --columns an item is its row, and otherwise its names and cells. */
static const char *encode(const struct dialect *dialect,
			  const struct format_settings *settings,
			  struct encoder *encoder, struct record *record,
			  struct buffer *item)
{
	value_list *values = &encoder->values;
	vector_each(column, &settings->columns) {
		if (column != settings->columns.items)
			buffer_add_byte(item, dialect->separator);
		field_path_find(record, *column, values);
		add_cell(item, dialect,
			 readable(values->items, values->count, &encoder->text),
			 &record->scratch);
	}
	if (settings->columns.count)
		return NULL;
	if (record->fields.count > MOST_COLUMNS)
		return "more fields than a spreadsheet has columns";
	vector_each(field, &record->fields) {
		if (field_is_bookkeeping(field->name))
			continue;
		span value = record_value(record, field);
		frame_add(item, field->name);
		size_t cell = frame_open(item);
		add_cell(item, dialect, readable(&value, 1, &encoder->text),
			 &record->scratch);
		frame_close(item, cell);
	}
	return NULL;
}

static const char *encode_csv(const struct format_settings *settings,
			      struct encoder *encoder, struct record *record,
			      struct buffer *item)
{
	return encode(&csv_dialect, settings, encoder, record, item);
}

static const char *encode_tsv(const struct format_settings *settings,
			      struct encoder *encoder, struct record *record,
			      struct buffer *item)
{
	return encode(&tsv_dialect, settings, encoder, record, item);
}

static const struct dialect *dialect_of(const struct writer *writer)
{
	return writer->format == &tsv_format ? &tsv_dialect : &csv_dialect;
}

static void write_row(struct writer *writer, span row, size_t missing_cells)
{
	const struct dialect *dialect = dialect_of(writer);
	buffer_add(&writer->out, row.size || missing_cells
					 ? row
					 : span_of(dialect->empty_row));
	buffer_add_repeated(&writer->out, dialect->separator, missing_cells);
	buffer_add_string(&writer->out, dialect->line_end);
}

static void write_header(struct writer *writer, const span *names, size_t count)
{
	const struct dialect *dialect = dialect_of(writer);
	struct buffer row = {0}, scratch = {0};
	for (size_t i = 0; i < count; i++) {
		if (i)
			buffer_add_byte(&row, dialect->separator);
		add_cell(&row, dialect, names[i], &scratch);
	}
	buffer_add_string(&writer->out, dialect->start);
	write_row(writer, buffer_span(&row), 0);
	buffer_free(&row);
	buffer_free(&scratch);
}

static void begin(struct writer *writer)
{
	const struct format_settings *settings = writer->settings;
	if (settings->columns.count)
		write_header(writer, settings->columns.items,
			     settings->columns.count);
}

static size_t find_column(struct sheet *sheet, span name, size_t likely)
{
	struct table *columns = &sheet->columns;
	if (likely < columns->entries.count &&
	    span_equal(columns->entries.items[likely].key, name))
		return likely;
	struct table_entry *column = table_add(columns, name);
	if (columns->entries.count > MOST_COLUMNS)
		die("the records have over %d different fields, which no "
		    "spreadsheet can show: choose some with --columns",
		    MOST_COLUMNS);
	return (size_t)(column - columns->entries.items);
}

static void add(struct writer *writer, span item)
{
	if (writer->settings->columns.count) {
		write_row(writer, item, 0);
		return;
	}
	struct sheet *sheet = writer->state;
	sheet->cells.count = 0;
	vector_push(&sheet->cells, NO_SPAN);
	for (size_t column = 0; item.size; column++) {
		column = find_column(sheet, frame_take(&item), column);
		while (sheet->cells.count <= column)
			vector_push(&sheet->cells, NO_SPAN);
		sheet->cells.items[column] = frame_take(&item);
	}
	sheet->row.size = 0;
	buffer_add(&sheet->row, BYTES_OF(sheet->cells.count));
	vector_each(cell, &sheet->cells) {
		buffer_add(&sheet->row, *cell);
		buffer_add_byte(&sheet->row, dialect_of(writer)->separator);
	}
	sheet->row.size--;
	spool_add(&sheet->rows, buffer_span(&sheet->row));
}

static void end(struct writer *writer)
{
	struct sheet *sheet = writer->state;
	size_t width = sheet->columns.entries.count;
	if (!width)
		return;
	sheet->cells.count = 0;
	vector_each(column, &sheet->columns.entries)
		vector_push(&sheet->cells, column->key);
	write_header(writer, sheet->cells.items, width);
	for (uint64_t place = 0; place < spool_end(&sheet->rows);) {
		span row = spool_read(&sheet->rows, &place);
		size_t count;
		frame_take_object(&row, &count, sizeof count);
		write_row(writer, row, width - count);
		writer_drain(writer);
	}
}

static void free_sheet(struct writer *writer)
{
	struct sheet *sheet = writer->state;
	table_free(&sheet->columns);
	vector_free(&sheet->cells);
	buffer_free(&sheet->row);
	spool_free(&sheet->rows);
}

const struct format csv_format = {
	.name = "csv",
	.endings = "csv",
	.state_size = sizeof(struct sheet),
	.encode = encode_csv,
	.begin = begin,
	.add = add,
	.end = end,
	.free = free_sheet,
};

const struct format tsv_format = {
	.name = "tsv",
	.endings = "tsv",
	.state_size = sizeof(struct sheet),
	.encode = encode_tsv,
	.begin = begin,
	.add = add,
	.end = end,
	.free = free_sheet,
};
