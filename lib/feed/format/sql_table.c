#include "feed/format/sql_table.h"

#include <errno.h>
#include <fcntl.h>
#include <float.h>
#include <math.h>
#include <unistd.h>

#include "core/file.h"
#include "core/libraries/libsqlite.h"
#include "core/record/fields.h"
#include "core/report.h"
#include "core/system.h"
#include "core/utf8.h"
#include "text/amount/amount.h"

#define ID_COLUMN "_id"

enum { LOCK_WAIT_MS = 60000, MOST_COLUMNS = 2000 /* SQLite's limit */ };

enum value_kind {
	HAS_INTEGER = 1 << 0,
	HAS_REAL = 1 << 1,
	HAS_BOOLEAN = 1 << 2,
	HAS_TEXT = 1 << 3,
	HAS_JSON = 1 << 4,
	/* A text such as "007", which a column of numbers would make one. */
	HAS_NUMERAL = 1 << 5,
	/* Beside HAS_INTEGER: one that a column of reals would round. */
	HAS_LONG_INTEGER = 1 << 6,
};

struct sql_column {
	span name, type;
	/* wash gives its own a default, to tell them from what a user adds. */
	bool is_ours;
	bool has_field; /* in this run */
	int parameter;  /* of the upsert; 0 if that leaves it alone */
};

static _Noreturn void fail(struct sql_table *table)
{
	die("%s: %s", table->path,
	    libsqlite()->sqlite3_errmsg(table->database));
}

static void add_name(struct buffer *sql, span name)
{
	buffer_add_byte(sql, '"');
	for (size_t i = 0; i < name.size; i++)
		buffer_add_repeated(sql, name.data[i],
				    1 + (name.data[i] == '"'));
	buffer_add_byte(sql, '"');
}

/* Adds SQL in which `@` stands for the table, and `#` for the column. */
static void add_sql(struct sql_table *table, const char *sql, span column)
{
	for (; *sql; sql++)
		if (*sql == '@' || *sql == '#')
			add_name(&table->sql,
				 *sql == '@' ? span_of(table->name) : column);
		else
			buffer_add_byte(&table->sql, *sql);
}

/* This and the next take what has been added to `sql`, and then this. */
static void execute(struct sql_table *table, const char *sql, span column)
{
	add_sql(table, sql, column);
	if (libsqlite()->sqlite3_exec(table->database,
				      buffer_string(&table->sql), NULL, NULL,
				      NULL))
		fail(table);
	table->sql.size = 0;
}

static sqlite3_stmt *prepare(struct sql_table *table, const char *sql)
{
	sqlite3_stmt *statement;
	add_sql(table, sql, NO_SPAN);
	if (libsqlite()->sqlite3_prepare_v2(table->database,
					    buffer_string(&table->sql), -1,
					    &statement, NULL))
		fail(table);
	table->sql.size = 0;
	return statement;
}

/* Returns whether there is a row to read. */
static bool step(struct sql_table *table, sqlite3_stmt *statement)
{
	int result = libsqlite()->sqlite3_step(statement);
	if (result != SQLITE_ROW && result != SQLITE_DONE)
		fail(table);
	return result == SQLITE_ROW;
}

static span text_at(sqlite3_stmt *statement, int index)
{
	const void *text = libsqlite()->sqlite3_column_text(statement, index);
	return (span){text, (size_t)libsqlite()->sqlite3_column_bytes(statement,
								      index)};
}

/* A number that SQLite cannot hold exactly stays the text that it was. */
static enum value_kind kind_of_number(span json, int64_t *integer, double *real)
{
	if (strpbrk(json.data, ".eE"))
		return json_number(json, real) && isfinite(*real) ? HAS_REAL
								  : HAS_NUMERAL;
	errno = 0;
	*integer = strtoll(json.data, NULL, 10);
	return errno ? HAS_NUMERAL : HAS_INTEGER;
}

static enum value_kind kind_of(struct sql_table *table, span json,
			       int64_t *integer, double *real)
{
	switch (json_type(json)) {
	case JSON_NUMBER:
		table->text.size = 0;
		buffer_add(&table->text, json);
		buffer_string(&table->text);
		return kind_of_number(buffer_span(&table->text), integer, real);
	case JSON_BOOLEAN:
		*integer = span_is(json, "true");
		return HAS_BOOLEAN;
	case JSON_STRING:
		return json.size > 2 && strspn(json.data + 1,
					       "0123456789+-.eE ") ==
						json.size - 2
			       ? HAS_NUMERAL
			       : HAS_TEXT;
	case JSON_ARRAY:
	case JSON_OBJECT:
		return HAS_JSON;
	default:
		return 0;
	}
}

void sql_table_expect(struct sql_table *table, span name, span json)
{
	if (field_is_bookkeeping(name))
		return;
	const int64_t exact_as_real = INT64_C(1) << DBL_MANT_DIG;
	int64_t integer = 0;
	size_t kinds = kind_of(table, json, &integer, &(double){0});
	if (kinds == HAS_INTEGER &&
	    (integer > exact_as_real || integer < -exact_as_real))
		kinds |= HAS_LONG_INTEGER;
	table_add(&table->fields, name)->value |= kinds;
	if (table->fields.entries.count >= MOST_COLUMNS)
		die("the records have over %d different fields, which is more "
		    "than SQLite allows: choose some with --columns",
		    MOST_COLUMNS - 1);
}

/* A column with no type keeps each value as it comes. */
static const char *type_for(size_t kinds)
{
	if ((kinds & ~(size_t)HAS_LONG_INTEGER) == HAS_INTEGER)
		return "INTEGER";
	if (kinds == HAS_BOOLEAN)
		return "BOOLEAN";
	if (!kinds || kinds & HAS_BOOLEAN)
		return "";
	if (!(kinds & ~(HAS_INTEGER | HAS_REAL)))
		return "REAL";
	return kinds & (HAS_INTEGER | HAS_REAL) ? "" : "TEXT";
}

static void open_file(struct sql_table *table, int flags)
{
	/* SQLite has other uses for such names as ":memory:" and "file:a". */
	table->text.size = 0;
	buffer_printf(&table->text, "%s%s", *table->path == '/' ? "" : "./",
		      table->path);
	if (libsqlite()->sqlite3_open_v2(
		    buffer_string(&table->text), &table->database,
		    flags | SQLITE_OPEN_READWRITE | SQLITE_OPEN_NOMUTEX, NULL))
		fail(table);
	libsqlite()->sqlite3_busy_timeout(table->database, LOCK_WAIT_MS);
}

void sql_table_check(struct sql_table *table)
{
	libsqlite();
	if (!access(table->path, F_OK)) {
		open_file(table, 0);
		execute(table, "PRAGMA schema_version", NO_SPAN);
		return;
	}
	int folder = file_open_folder(table->path, system_search_flag());
	if (folder < 0 || faccessat(folder, ".", W_OK, 0))
		die("%s: %s", table->path, strerror(errno));
	close(folder);
}

/* SQLite ignores the case of ASCII letters in names. */
static struct table_entry *entry_for(struct sql_table *table, span name)
{
	table->text.size = 0;
	buffer_add_lower(&table->text, name);
	return table_add(&table->column_names, buffer_span(&table->text));
}

static void note_column(struct sql_table *table, span name, span type,
			bool is_ours)
{
	vector_push(&table->columns,
		    (struct sql_column){arena_copy(&table->arena, name),
					arena_copy(&table->arena, type),
					is_ours});
	entry_for(table, name)->value = table->columns.count;
}

static void read_columns(struct sql_table *table)
{
	enum { NAME = 1, TYPE = 2, DEFAULT = 4, KEY = 5 };
	sqlite3_stmt *info = prepare(table, "PRAGMA table_info(@)");
	bool has_id = false;
	while (step(table, info)) {
		note_column(table, text_at(info, NAME), text_at(info, TYPE),
			    span_is(text_at(info, DEFAULT), "NULL"));
		if (span_is(text_at(info, NAME), ID_COLUMN))
			has_id = vector_last(&table->columns)->has_field =
				span_is(text_at(info, KEY), "1");
	}
	libsqlite()->sqlite3_finalize(info);
	if (!has_id)
		die("%s: the table '%s' is not one of wash's; name another with "
		    "--collection",
		    table->path, table->name);
}

static void add_column(struct sql_table *table, span name, const char *type)
{
	add_sql(table, "ALTER TABLE @ ADD COLUMN # ", name);
	buffer_add_string(&table->sql, type);
	execute(table, " DEFAULT NULL", NO_SPAN);
}

/* Without a type, it no longer turns texts into numbers, or back. */
static void loosen_column(struct sql_table *table, struct sql_column *column)
{
	add_column(table, span_of("wash_loosened"), "");
	execute(table,
		"UPDATE @ SET wash_loosened = #; ALTER TABLE @ DROP COLUMN #;"
		"ALTER TABLE @ RENAME COLUMN wash_loosened TO #",
		column->name);
	column->type = span_of("");
}

/*
 * Finds or makes a field's column. Its name gains `_` while it differs only in
 * case from another's, or is one that another field of the run has.
 */
static size_t place_field(struct sql_table *table, struct buffer *name,
			  size_t kinds)
{
	for (bool is_own = true;; is_own = false, buffer_add_byte(name, '_')) {
		span wanted = buffer_span(name);
		size_t place = entry_for(table, wanted)->value;
		if (!wanted.size ||
		    (!is_own && table_find(&table->fields, wanted)))
			continue;
		if (!place) {
			add_column(table, wanted, type_for(kinds));
			note_column(table, wanted, span_of(type_for(kinds)),
				    true);
			return table->columns.count - 1;
		}
		const struct sql_column *column =
			&table->columns.items[place - 1];
		if (!column->has_field && span_equal(column->name, wanted))
			return place - 1;
	}
}

static void place_fields(struct sql_table *table)
{
	struct buffer name = {0};
	vector_each(field, &table->fields.entries) {
		size_t kinds = field->value;
		name.size = 0;
		utf8_add_printable(&name, field->key);
		field->value = place_field(table, &name, kinds);
		struct sql_column *column = &table->columns.items[field->value];
		column->has_field = true;
		size_t misfits = span_is(column->type, "TEXT")
					 ? HAS_INTEGER | HAS_REAL
					 : HAS_NUMERAL;
		if (span_is(column->type, "REAL"))
			misfits |= HAS_LONG_INTEGER;
		if (kinds & misfits && column->is_ours && column->type.size)
			loosen_column(table, column);
	}
	buffer_free(&name);
}

/* Adds the SQL for each column that the upsert sets, apart from the id. */
static void add_for_parameters(struct sql_table *table, const char *sql)
{
	vector_each(column, &table->columns)
		if (column->parameter)
			add_sql(table, sql, column->name);
}

static void prepare_statements(struct sql_table *table)
{
	int parameters = 1;
	vector_each(column, &table->columns) {
		add_sql(table,
			column == table->columns.items ? "SELECT #" : ", #",
			column->name);
		if (!span_is(column->name, ID_COLUMN) &&
		    (column->has_field ||
		     (column->is_ours && !table->updates_only_fields)))
			column->parameter = ++parameters;
	}
	table->select = prepare(table, " FROM @ WHERE " ID_COLUMN " = ?");
	add_sql(table, "INSERT INTO @ (" ID_COLUMN, NO_SPAN);
	add_for_parameters(table, ", #");
	add_sql(table, ") VALUES (?", NO_SPAN);
	add_for_parameters(table, ", ?");
	add_sql(table,
		") ON CONFLICT (" ID_COLUMN ") DO UPDATE SET " ID_COLUMN
		" = " ID_COLUMN,
		NO_SPAN);
	add_for_parameters(table, ", # = excluded.#");
	table->upsert = prepare(table, "");
}

void sql_table_open(struct sql_table *table)
{
	if (!table->database)
		open_file(table, SQLITE_OPEN_CREATE);
	execute(table,
		"BEGIN IMMEDIATE; CREATE TABLE IF NOT EXISTS @ (" ID_COLUMN
		" TEXT PRIMARY KEY)",
		NO_SPAN);
	read_columns(table);
	place_fields(table);
	prepare_statements(table);
}

static void bind_text(struct sql_table *table, sqlite3_stmt *statement,
		      int parameter, span text)
{
	if (libsqlite()->sqlite3_bind_text64(
		    statement, parameter, text.size ? text.data : "", text.size,
		    SQLITE_STATIC, SQLITE_UTF8))
		fail(table);
}

/* The value as JSON. A text that is a list or an object is taken for one. */
static void add_stored(struct buffer *json, sqlite3_stmt *row, int index,
		       const struct sql_column *column)
{
	int type = libsqlite()->sqlite3_column_type(row, index);
	double real = type == SQLITE_FLOAT
			      ? libsqlite()->sqlite3_column_double(row, index)
			      : NAN;
	span text = text_at(row, index);
	if (isfinite(real))
		amount_add_json(json, real);
	else if (type == SQLITE_INTEGER && span_is(column->type, "BOOLEAN"))
		buffer_add_string(json, span_is(text, "0") ? "false" : "true");
	else if (type == SQLITE_INTEGER ||
		 (json_type(text) >= JSON_ARRAY && !json_check(text)))
		buffer_add(json, text);
	else if (type != SQLITE_NULL)
		json_add_string(json, text);
}

static void add_field(struct sql_table *table, struct record *record,
		      sqlite3_stmt *row, int index,
		      const struct sql_column *column)
{
	table->text.size = 0;
	add_stored(&table->text, row, index, column);
	if (table->text.size)
		record_append(record, column->name,
			      arena_take(&record->arena, &table->text));
}

bool sql_table_read(struct sql_table *table, span id, struct record *record)
{
	record_clear(record);
	bind_text(table, table->select, 1, id);
	bool found = step(table, table->select);
	for (size_t i = 0; found && i < table->columns.count; i++)
		if (table->columns.items[i].is_ours)
			add_field(table, record, table->select, (int)i,
				  &table->columns.items[i]);
	libsqlite()->sqlite3_reset(table->select);
	return found;
}

void sql_table_scan(struct sql_table *table, const char *names,
		    void (*take)(void *context, span id, struct record *record),
		    void *context)
{
	VECTOR(struct sql_column) chosen = {0};
	add_sql(table, "SELECT " ID_COLUMN, NO_SPAN);
	vector_each(column, &table->columns) {
		if (column->is_ours &&
		    (!names || span_is_among(column->name, names))) {
			add_sql(table, ", #", column->name);
			vector_push(&chosen, *column);
		}
	}
	sqlite3_stmt *row = prepare(table, " FROM @");
	struct record record = {0};
	while (step(table, row)) {
		record_clear(&record);
		for (size_t i = 0; i < chosen.count; i++)
			add_field(table, &record, row, (int)i + 1,
				  &chosen.items[i]);
		take(context, text_at(row, 0), &record);
	}
	libsqlite()->sqlite3_finalize(row);
	record_free(&record);
	vector_free(&chosen);
}

void sql_table_delete(struct sql_table *table, span id)
{
	sqlite3_stmt *deletion =
		prepare(table, "DELETE FROM @ WHERE " ID_COLUMN " = ?");
	bind_text(table, deletion, 1, id);
	step(table, deletion);
	libsqlite()->sqlite3_finalize(deletion);
}

static void bind_value(struct sql_table *table, int parameter, span json,
		       struct arena *arena)
{
	int64_t integer = 0;
	double real = 0;
	enum value_kind kind = kind_of(table, json, &integer, &real);
	if (kind & (HAS_INTEGER | HAS_BOOLEAN)) {
		libsqlite()->sqlite3_bind_int64(table->upsert, parameter,
						integer);
	} else if (kind == HAS_REAL) {
		libsqlite()->sqlite3_bind_double(table->upsert, parameter,
						 real);
	} else if (json_type(json) == JSON_STRING) {
		bind_text(table, table->upsert, parameter,
			  json_text(json, arena));
	} else if (kind) {
		table->text.size = 0;
		json_add_compact(&table->text, json);
		bind_text(table, table->upsert, parameter,
			  arena_take(arena, &table->text));
	}
}

void sql_table_write(struct sql_table *table, span id, struct record *record)
{
	bind_text(table, table->upsert, 1, id);
	vector_each(field, &record->fields) {
		const struct table_entry *entry =
			table_find(&table->fields, field->name);
		if (entry)
			bind_value(table,
				   table->columns.items[entry->value].parameter,
				   record_value(record, field), &record->arena);
	}
	step(table, table->upsert);
	libsqlite()->sqlite3_reset(table->upsert);
	libsqlite()->sqlite3_clear_bindings(table->upsert);
}

void sql_table_commit(struct sql_table *table)
{
	execute(table, "COMMIT", NO_SPAN);
}

void sql_table_free(struct sql_table *table)
{
	if (table->database) {
		libsqlite()->sqlite3_finalize(table->select);
		libsqlite()->sqlite3_finalize(table->upsert);
		libsqlite()->sqlite3_close_v2(table->database);
	}
	table_free(&table->fields);
	table_free(&table->column_names);
	vector_free(&table->columns);
	buffer_free(&table->sql);
	buffer_free(&table->text);
	arena_free(&table->arena);
}
