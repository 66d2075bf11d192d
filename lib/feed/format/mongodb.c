/* Records as documents of a MongoDB collection, upserted by identity. */

#include "core/limits.h"
#include "core/report.h"
#include "core/table.h"
#include "core/utf8.h"
#include "feed/format/bson.h"
#include "feed/format/format.h"
#include "feed/format/mongodb_server.h"
#include "feed/format/upsert.h"
#include "feed/format/waiting_rows.h"
#include "feed/store/frame.h"

#ifdef MONGOC_FILE

#define LARGEST_BULK (8 * MEGABYTE)
enum { MOST_IN_BULK = 1000, LONGEST_LABEL = 200 };

/* What `encode` makes of a record. */
struct upsert {
	bool is_literal;
	struct row_clues row;
	span id, label, document;
	span spare_id; /* if another record may have taken `id`; else empty */
};

struct mongodb {
	struct mongodb_server server;
	bson_t *upsert, *unordered;
	mongoc_bulk_operation_t *bulk;
	size_t bulk_size;
	VECTOR(span) labels; /* of the bulk's documents, for messages */
	/* Those of the bulk that must first be compared with what is stored. */
	VECTOR(struct upsert) unsettled;
	/* What each id that has been asked for will hold after this bulk. */
	struct table holders; /* from an id to an index in `held`, plus one */
	VECTOR(span) held;    /* documents; absent for none */
	value_list ids, removals;
	struct upserter upserter;
	struct waiting_rows rows;
	struct identity identity;
	struct record record, stored;
	struct arena arena;
};

static span label_of(struct record *record, const struct identity *identity)
{
	span label = identity->clean_link;
	if (!label.size)
		label = record_text(record, "text");
	return utf8_head(label.size ? label : identity->key, LONGEST_LABEL);
}

/* MongoDB takes such a name for an operator, unless it is in a $literal. */
static bool needs_literal(const struct record *record)
{
	vector_each(field, &record->fields)
		if (span_starts(field->name, "$"))
			return true;
	return false;
}

static const char *encode(const struct format_settings *settings,
			  struct encoder *encoder, struct record *record,
			  struct buffer *item)
{
	(void)settings;
	identity_of(&encoder->identity, record);
	struct buffer *id = &encoder->text;
	id->size = 0;
	upsert_add_id(id, &encoder->identity, record, encoder->identity.id);
	bool is_literal = needs_literal(record);
	buffer_add(item, BYTES_OF(is_literal));
	struct row_clues row = row_clues_of(&encoder->identity, record);
	buffer_add(item, BYTES_OF(row));
	frame_add(item, buffer_span(id));
	size_t spare_id = frame_open(item);
	upsert_add_spare_id(item, &encoder->identity, record);
	frame_close(item, spare_id);
	frame_add(item, label_of(record, &encoder->identity));
	return bson_add_record(item, record, buffer_span(id));
}

static struct upsert unpack(span item)
{
	struct upsert upsert;
	frame_take_object(&item, &upsert.is_literal, sizeof upsert.is_literal);
	frame_take_object(&item, &upsert.row, sizeof upsert.row);
	upsert.id = frame_take(&item);
	upsert.spare_id = frame_take(&item);
	upsert.label = frame_take(&item);
	upsert.document = item;
	return upsert;
}

static void begin(struct writer *writer)
{
	struct mongodb *db = writer->state;
	mongodb_server_open(&db->server, writer->settings->mongodb,
			    writer->settings->collection);
	db->upsert = BCON_NEW("upsert", BCON_BOOL(true), "validate",
			      BCON_BOOL(false));
	db->unordered = BCON_NEW("ordered", BCON_BOOL(false));
}

static void refuse(struct mongodb *db, span label, const char *cause)
{
	report_failure("%.*s: MongoDB refused it: %s", SPAN_FORMAT(label),
		       mongodb_server_censor(&db->server, cause));
}

static void report_refusals(struct mongodb *db, const bson_t *reply)
{
	bson_iter_t list, item, index, cause;
	if (!mongoc()->bson_iter_init_find(&list, reply, "writeErrors") ||
	    !mongoc()->bson_iter_recurse(&list, &item))
		return;
	while (mongoc()->bson_iter_next(&item) &&
	       mongoc()->bson_iter_recurse(&item, &index) &&
	       mongoc()->bson_iter_recurse(&item, &cause) &&
	       mongoc()->bson_iter_find(&index, "index") &&
	       mongoc()->bson_iter_find(&cause, "errmsg")) {
		size_t at = (size_t)mongoc()->bson_iter_as_int64(&index);
		if (at >= db->labels.count)
			continue;
		refuse(db, db->labels.items[at],
		       mongoc()->bson_iter_utf8(&cause, NULL));
		db->labels.items[at] = NO_SPAN;
	}
}

static size_t count_in(const bson_t *reply, const char *name)
{
	bson_iter_t member;
	return mongoc()->bson_iter_init_find(&member, reply, name)
		       ? (size_t)mongoc()->bson_iter_as_int64(&member)
		       : 0;
}

/* Whether every document of a failed bulk was either stored or refused. */
static bool is_accounted_for(const struct mongodb *db, const bson_t *reply,
			     const bson_error_t *error)
{
	size_t count =
		count_in(reply, "nUpserted") + count_in(reply, "nMatched");
	vector_each(label, &db->labels)
		count += !label->data;
	return count == db->labels.count &&
	       error->domain != MONGOC_ERROR_WRITE_CONCERN;
}

static bool add_upsert(struct mongodb *db, span id, const bson_t *document,
		       bool is_literal, bson_error_t *error)
{
	bson_t *selector =
		BCON_NEW("_id", BCON_UTF8(arena_copy(&db->arena, id).data));
	bool added;
	if (is_literal) {
		bson_t *pipeline =
			BCON_NEW("0", "{", "$replaceWith", "{", "$literal",
				 BCON_DOCUMENT((bson_t *)document), "}", "}");
		added = mongoc()->mongoc_bulk_operation_update_one_with_opts(
			db->bulk, selector, pipeline, db->upsert, error);
		mongoc()->bson_destroy(pipeline);
	} else {
		added = mongoc()->mongoc_bulk_operation_replace_one_with_opts(
			db->bulk, selector, document, db->upsert, error);
	}
	mongoc()->bson_destroy(selector);
	return added;
}

static void add_to_bulk(struct mongodb *db, struct upsert upsert)
{
	if (!db->bulk)
		db->bulk =
			mongoc()->mongoc_collection_create_bulk_operation_with_opts(
				db->server.collection, db->unordered);
	bson_t document;
	mongoc()->bson_init_static(&document,
				   (const uint8_t *)upsert.document.data,
				   upsert.document.size);
	bson_error_t error;
	if (add_upsert(db, upsert.id, &document, upsert.is_literal, &error))
		vector_push(&db->labels, arena_copy(&db->arena, upsert.label));
	else
		refuse(db, upsert.label, error.message);
}

static bool read_next(struct mongodb *db, mongoc_cursor_t *cursor,
		      const bson_t **document)
{
	watchdog_enter(&db->server.watchdog);
	bool found = mongoc()->mongoc_cursor_next(cursor, document);
	watchdog_leave(&db->server.watchdog);
	return found;
}

/* Calls `take` with each document that matches, as `db->stored`. */
static void read_stored(struct mongodb *db, bson_t *filter,
			const bson_t *options,
			void (*take)(struct mongodb *, span document))
{
	mongoc_cursor_t *cursor = mongoc()->mongoc_collection_find_with_opts(
		db->server.collection, filter, options, NULL);
	for (const bson_t *stored; read_next(db, cursor, &stored);) {
		span document = {(const char *)mongoc()->bson_get_data(stored),
				 stored->len};
		bson_read_record(&db->stored, document);
		take(db, document);
	}
	bson_error_t error;
	if (mongoc()->mongoc_cursor_error(cursor, &error))
		die("MongoDB: %s",
		    mongodb_server_censor(&db->server, error.message));
	mongoc()->mongoc_cursor_destroy(cursor);
	mongoc()->bson_destroy(filter);
}

static void hold(struct mongodb *db, span id, span document)
{
	vector_push(&db->held, document);
	table_add(&db->holders, id)->value = db->held.count;
}

static void hold_stored(struct mongodb *db, span document)
{
	hold(db, record_text(&db->stored, "_id"),
	     arena_copy(&db->arena, document));
}

static void fetch_holders(struct mongodb *db, const span *ids, size_t count)
{
	bson_t list;
	mongoc()->bson_init(&list);
	size_t listed = 0;
	for (size_t i = 0; i < count; i++) {
		if (!ids[i].size || table_find(&db->holders, ids[i]))
			continue;
		hold(db, ids[i], NO_SPAN);
		char index[24];
		snprintf(index, sizeof index, "%zu", listed++);
		mongoc()->bson_append_utf8(&list, index, -1, ids[i].data,
					   (int)ids[i].size);
	}
	if (listed)
		read_stored(db,
			    BCON_NEW("_id", "{", "$in", BCON_ARRAY(&list), "}"),
			    NULL, hold_stored);
	mongoc()->bson_destroy(&list);
}

static void prefetch_documents(void *db, const span *ids, size_t count)
{
	enum { MOST_IN_QUERY = 2 * MOST_IN_BULK };
	for (size_t i = 0; i < count; i += MOST_IN_QUERY)
		fetch_holders(db, ids + i, MINIMUM(count - i, MOST_IN_QUERY));
}

static span held_at(struct mongodb *db, span id)
{
	fetch_holders(db, &id, 1);
	return db->held.items[table_find(&db->holders, id)->value - 1];
}

static bool read_document(void *db, span id, struct record *record)
{
	span document = held_at(db, id);
	if (!document.data)
		return false;
	bson_read_record(record, document);
	record_remove(record, "_id");
	return true;
}

static void remove_document(void *database, span id)
{
	struct mongodb *db = database;
	hold(db, id, NO_SPAN);
	vector_push(&db->removals, arena_copy(&db->arena, id));
}

static void note_story(struct mongodb *db, span document)
{
	(void)document;
	upsert_note(&db->upserter, record_text(&db->stored, "_id"),
		    &db->stored);
}

/* One scan of a few short fields, so the collection needs no index. */
static void list_stories(void *database)
{
	struct mongodb *db = database;
	bson_t fields;
	mongoc()->bson_init(&fields);
	span names = span_of(STORY_HINT_FIELDS);
	for (span name; (name = span_next_word(&names)).size;)
		mongoc()->bson_append_int32(&fields, name.data, (int)name.size,
					    1);
	bson_t *options = BCON_NEW("projection", BCON_DOCUMENT(&fields));
	read_stored(db, BCON_NEW("url", "{", "$type", "string", "}"), options,
		    note_story);
	mongoc()->bson_destroy(options);
	mongoc()->bson_destroy(&fields);
}

static void change_id(struct upsert *upsert, span id)
{
	upsert->id = id;
	bson_replace_id((char *)upsert->document.data, id);
}

static void settle_ids(struct mongodb *db)
{
	db->upserter.store =
		(struct upsert_store){db, list_stories, prefetch_documents,
				      read_document, remove_document};
	db->ids.count = 0;
	vector_each(upsert, &db->unsettled) {
		vector_push(&db->ids, upsert->id);
		vector_push(&db->ids, upsert->spare_id);
	}
	prefetch_documents(db, db->ids.items, db->ids.count);
	vector_each(upsert, &db->unsettled) {
		/* Read back, so that it is spelt as the stored ones are. */
		bson_read_record(&db->record, upsert->document);
		record_remove(&db->record, "_id");
		span id = upsert_place(&db->upserter, &db->record, upsert->id,
				       upsert->spare_id);
		if (!id.data)
			continue;
		change_id(upsert, id);
		hold(db, id, upsert->document);
		add_to_bulk(db, *upsert);
	}
}

static void send_bulk(struct mongodb *db)
{
	bson_t reply;
	bson_error_t error;
	watchdog_enter(&db->server.watchdog);
	bool stored = mongoc()->mongoc_bulk_operation_execute(db->bulk, &reply,
							      &error);
	watchdog_leave(&db->server.watchdog);
	if (!stored) {
		report_refusals(db, &reply);
		if (!is_accounted_for(db, &reply, &error))
			die("MongoDB: %s",
			    mongodb_server_censor(&db->server, error.message));
	}
	mongoc()->bson_destroy(&reply);
}

static void delete_document(struct mongodb *db, span id)
{
	bson_t *selector = BCON_NEW("_id", BCON_UTF8(id.data));
	bson_error_t error;
	watchdog_enter(&db->server.watchdog);
	bool deleted = mongoc()->mongoc_collection_delete_one(
		db->server.collection, selector, NULL, NULL, &error);
	watchdog_leave(&db->server.watchdog);
	if (!deleted)
		report_failure(
			"MongoDB: cannot delete the provisional story %s: %s",
			id.data,
			mongodb_server_censor(&db->server, error.message));
	mongoc()->bson_destroy(selector);
}

static void flush(struct writer *writer)
{
	struct mongodb *db = writer->state;
	settle_ids(db);
	if (db->labels.count)
		send_bulk(db);
	/* Only now, so that a failed run loses no story. */
	vector_each(id, &db->removals)
		if (!held_at(db, *id).data)
			delete_document(db, *id);
	mongoc()->mongoc_bulk_operation_destroy(db->bulk);
	db->bulk = NULL;
	db->bulk_size = db->labels.count = db->unsettled.count = 0;
	db->removals.count = db->held.count = 0;
	table_clear(&db->holders);
	arena_reset(&db->arena);
}

/* `stored_id`, if present, is that of the row which the item replaces. */
static void queue(struct writer *writer, span item, span stored_id)
{
	struct mongodb *db = writer->state;
	if (db->labels.count + db->unsettled.count == MOST_IN_BULK ||
	    db->bulk_size + item.size > LARGEST_BULK)
		flush(writer);
	db->bulk_size += item.size;
	struct upsert upsert = unpack(arena_copy(&db->arena, item));
	if (stored_id.size == upsert.id.size)
		change_id(&upsert, stored_id);
	if (!stored_id.size && (upsert.spare_id.size || identity_is_chosen()))
		vector_push(&db->unsettled, upsert);
	else
		add_to_bulk(db, upsert);
}

static void add(struct writer *writer, span item)
{
	struct mongodb *db = writer->state;
	struct upsert upsert = unpack(item);
	if (upsert.row.link)
		waiting_rows_add(&db->rows, upsert.row,
				 upsert.spare_id.size ? upsert.spare_id
						      : upsert.id,
				 item);
	else
		queue(writer, item, NO_SPAN);
}

static void note_stored_row(struct mongodb *db, span document)
{
	(void)document;
	span id = record_text(&db->stored, "_id");
	record_remove(&db->stored, "_id");
	identity_of(&db->identity, &db->stored);
	waiting_rows_note_stored(&db->rows,
				 row_clues_of(&db->identity, &db->stored), id);
}

/* One scan finds the stored rows; its filter leaves out pages and nuggets. */
static void end(struct writer *writer)
{
	struct mongodb *db = writer->state;
	struct spool *items = &db->rows.items;
	if (spool_end(items))
		read_stored(db,
			    BCON_NEW("status", "{", "$not", "{", "$type",
				     "number", "}", "}", "batch", "{",
				     "$exists", BCON_BOOL(false), "}"),
			    NULL, note_stored_row);
	for (uint64_t place = 0; place < spool_end(items);) {
		span item = spool_read(items, &place);
		queue(writer, item,
		      waiting_rows_find_stored(&db->rows, unpack(item).row));
	}
	flush(writer);
}

static void free_database(struct writer *writer)
{
	struct mongodb *db = writer->state;
	mongoc()->mongoc_bulk_operation_destroy(db->bulk);
	mongoc()->bson_destroy(db->upsert);
	mongoc()->bson_destroy(db->unordered);
	mongodb_server_close(&db->server);
	vector_free(&db->labels);
	vector_free(&db->unsettled);
	table_free(&db->holders);
	vector_free(&db->ids);
	vector_free(&db->removals);
	upserter_free(&db->upserter);
	identity_free(&db->identity);
	record_free(&db->record);
	record_free(&db->stored);
	vector_free(&db->held);
	waiting_rows_free(&db->rows);
	arena_free(&db->arena);
}

const struct format mongodb_format = {
	.name = "mongodb",
	.state_size = sizeof(struct mongodb),
	.load = load_mongoc,
	.encode = encode,
	.begin = begin,
	.add = add,
	.flush = flush,
	.end = end,
	.free = free_database,
};

#else

static void refuse(void)
{
	die("MongoDB: this wash was built without its driver, libmongoc");
}

const struct format mongodb_format = {.name = "mongodb", .load = refuse};

#endif
