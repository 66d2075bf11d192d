/* A table's lines as records, keyed by its headers. */
#ifndef WASH_DATA_TABLE_H
#define WASH_DATA_TABLE_H

#include "extract/tables/table_shape.h"

/* No column gets this name, which is for the table's number. */
#define DATA_TABLE_NUMBER "table"

/* Zero is empty; reuse one. */
struct data_table {
	node_id node;
	struct page *page;
	struct table_shape shape;
	VECTOR(span) names; /* by column; absent if it is left out */
	VECTOR(span) texts; /* by cell; absent until it is needed */
	struct table used_names;
	struct buffer scratch, name;
	struct arena arena;
};

void data_table_open(struct data_table *table, struct page *page, node_id node);
void data_table_free(struct data_table *table);

/*
 * Adds a line's cells to an empty record, which borrows them until the next
 * table is opened. False if they are empty, or only repeat the headers.
 */
bool data_table_read(struct data_table *table, uint32_t line,
		     struct record *record);

#endif
