/*
 * A table of records in an SQLite file: a row for each id, and a column for
 * each field. These functions exit on a fault, and the file stays as it was.
 */
#ifndef WASH_SQL_TABLE_H
#define WASH_SQL_TABLE_H

#include "core/record/record.h"
#include "core/table.h"

/* Zero is empty. */
struct sql_table {
	const char *path, *name;
	/* Columns that the run has no field for stay, and are not emptied. */
	bool updates_only_fields;

	/*
	 * The run's fields, in order. Until the table is opened, a value has a
	 * bit for each type that the field takes; then it is its column's
	 * index.
	 */
	struct table fields;
	VECTOR(struct sql_column) columns;
	struct table column_names; /* in lower case, to an index plus one */
	struct sqlite3 *database;
	struct sqlite3_stmt *select, *upsert;
	struct buffer sql, text;
	struct arena arena;
};

/* Call for each field of each record that is to be written, before opening. */
void sql_table_expect(struct sql_table *table, span name, span json);

/* Fails early if the file is there and is no database, or cannot be made. */
void sql_table_check(struct sql_table *table);

/* Starts the transaction, and makes the table and columns that are missing. */
void sql_table_open(struct sql_table *table);

/* Returns false if there is no such row. */
bool sql_table_read(struct sql_table *table, span id, struct record *record);
void sql_table_write(struct sql_table *table, span id, struct record *record);
void sql_table_delete(struct sql_table *table, span id);

/* Calls `take` for each row, with the columns named ("url title"), or all. */
void sql_table_scan(struct sql_table *table, const char *names,
		    void (*take)(void *context, span id, struct record *record),
		    void *context);

void sql_table_commit(struct sql_table *table);
void sql_table_free(struct sql_table *table);

#endif
