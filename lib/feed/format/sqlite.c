/*
 * Records as rows of an SQLite table. They wait until the input has ended, so
 * that the columns are known, and a slow fetch locks nobody out.
 */
#include "feed/format/chosen_columns.h"
#include "feed/format/sql_table.h"
#include "feed/format/upsert.h"
#include "feed/format/waiting_rows.h"
#include "feed/store/frame.h"

struct database {
	struct sql_table table;
	struct waiting_rows rows; /* and all other records, in their order */
	bool has_rows;
	struct upserter upserter;
	struct encoder encoder;
	struct record record, stored;
};

/* A record, with the UUIDs that it may be stored under. Two may be empty. */
struct arrival {
	struct row_clues row;
	span key, link, spare_id, json;
};

/* It differs from the id of the page that the row links to. */
static void add_link_id(struct buffer *item, struct encoder *encoder)
{
	const struct identity *identity = &encoder->identity;
	if (identity->role != ROLE_OF_ROW || identity->chosen.size)
		return;
	encoder->text.size = 0;
	buffer_printf(&encoder->text, "%.*s%.*s row%.*s",
		      SPAN_FORMAT(identity->clean_link),
		      SPAN_FORMAT(identity->part), SPAN_FORMAT(identity->guid));
	identity_add_uuid(item, buffer_span(&encoder->text));
}

static const char *encode(const struct format_settings *settings,
			  struct encoder *encoder, struct record *record,
			  struct buffer *item)
{
	struct identity *identity = &encoder->identity;
	(void)settings;
	identity_of(identity, record);
	struct row_clues row = row_clues_of(identity, record);
	buffer_add(item, BYTES_OF(row));
	size_t part = frame_open(item);
	upsert_add_id(item, identity, record, identity->key);
	frame_close(item, part);
	part = frame_open(item);
	add_link_id(item, encoder);
	frame_close(item, part);
	part = frame_open(item);
	if (identity->role == ROLE_OF_STORY)
		upsert_add_spare_id(item, identity, record);
	frame_close(item, part);
	record_write(record, item);
	return NULL;
}

static struct arrival unpack(span item)
{
	struct arrival arrival;
	frame_take_object(&item, &arrival.row, sizeof arrival.row);
	arrival.key = frame_take(&item);
	arrival.link = frame_take(&item);
	arrival.spare_id = frame_take(&item);
	arrival.json = item;
	return arrival;
}

static void note_story(void *upserter, span id, struct record *record)
{
	upsert_note(upserter, id, record);
}

static void list_stories(void *database)
{
	struct database *db = database;
	sql_table_scan(&db->table, STORY_HINT_FIELDS, note_story,
		       &db->upserter);
}

static bool read_row(void *database, span id, struct record *record)
{
	struct database *db = database;
	return sql_table_read(&db->table, id, record);
}

static void delete_row(void *database, span id)
{
	struct database *db = database;
	sql_table_delete(&db->table, id);
}

static void begin(struct writer *writer)
{
	struct database *db = writer->state;
	db->table.path = writer->settings->database;
	db->table.name = writer->settings->collection;
	db->table.updates_only_fields = writer->settings->columns.count;
	/* A few of its columns cannot show that a story is provisional. */
	db->upserter.store = (struct upsert_store){
		db, list_stories, .read = read_row,
		.remove = db->table.updates_only_fields ? NULL : delete_row};
	sql_table_check(&db->table);
}

static void add(struct writer *writer, span item)
{
	struct database *db = writer->state;
	struct arrival arrival = unpack(item);
	record_parse(&db->record, arrival.json);
	struct record *row =
		chosen_columns_of(writer->settings, &db->encoder, &db->record);
	vector_each(field, &row->fields)
		sql_table_expect(&db->table, field->name, field->value);
	db->has_rows |= arrival.link.size;
	waiting_rows_add(&db->rows, arrival.row, arrival.key, item);
}

static void note_stored_row(void *database, span id, struct record *record)
{
	struct database *db = database;
	identity_of(&db->encoder.identity, record);
	waiting_rows_note_stored(
		&db->rows, row_clues_of(&db->encoder.identity, record), id);
}

/*
 * A new row whose link no other has is stored under that link, so that its next
 * version finds it even in a table that has no column for the link.
 */
static span id_for(struct database *db, struct arrival arrival)
{
	if (!arrival.link.size)
		return arrival.key;
	span stored = waiting_rows_find_stored(&db->rows, arrival.row);
	if (stored.data)
		return stored;
	return waiting_rows_is_alone(&db->rows, arrival.row) &&
			       !read_row(db, arrival.key, &db->stored)
		       ? arrival.link
		       : arrival.key;
}

/* Texts are compared as JSON, and a column does not keep a text's escapes. */
static void spell_text_as_stored(struct record *record)
{
	span text = record_text(record, "text");
	if (text.data)
		record_lend_text(record, "text", text);
}

static void store(struct writer *writer, struct arrival arrival)
{
	struct database *db = writer->state;
	record_parse(&db->record, arrival.json);
	struct record *row =
		chosen_columns_of(writer->settings, &db->encoder, &db->record);
	span id = id_for(db, arrival);
	if (arrival.spare_id.size)
		spell_text_as_stored(&db->record);
	if (arrival.spare_id.size || identity_is_chosen())
		id = upsert_place(&db->upserter, &db->record, id,
				  arrival.spare_id);
	if (id.data)
		sql_table_write(&db->table, id, row);
}

static void end(struct writer *writer)
{
	struct database *db = writer->state;
	sql_table_open(&db->table);
	if (db->has_rows)
		sql_table_scan(&db->table, NULL, note_stored_row, db);
	struct spool *items = &db->rows.items;
	for (uint64_t place = 0; place < spool_end(items);)
		store(writer, unpack(spool_read(items, &place)));
	sql_table_commit(&db->table);
}

static void free_database(struct writer *writer)
{
	struct database *db = writer->state;
	sql_table_free(&db->table);
	waiting_rows_free(&db->rows);
	upserter_free(&db->upserter);
	encoder_free(&db->encoder);
	record_free(&db->record);
	record_free(&db->stored);
}

const struct format sqlite_format = {
	.name = "sqlite",
	.endings = "sqlite sqlite3 db",
	.state_size = sizeof(struct database),
	.encode = encode,
	.begin = begin,
	.add = add,
	.end = end,
	.free = free_database,
};
