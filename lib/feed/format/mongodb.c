/* Records as documents of a MongoDB collection, upserted by identity. */

#include "core/hash.h"
#include "core/libraries/mongoc.h"
#include "core/limits.h"
#include "core/report.h"
#include "core/table.h"
#include "core/utf8.h"
#include "feed/format/bson.h"
#include "feed/format/format.h"
#include "feed/store/frame.h"

/* BCON's macros call these by name. */
#define bson_bcon_magic mongoc()->bson_bcon_magic
#define bcon_new mongoc()->bcon_new

#define LARGEST_BULK (8 * MEGABYTE)
enum {
	MOST_IN_BULK = 1000,
	LONGEST_LABEL = 200,
	CONNECT_MS = 4000,
	REPLY_MS = 60000,
};

/* What `encode` makes of a record. */
struct upsert {
	bool is_literal;
	span id, label, document;
	span spare_id; /* if another record may have taken `id`; else empty */
};

struct mongodb {
	mongoc_uri_t *uri;
	mongoc_client_t *client;
	mongoc_collection_t *collection;
	bson_t *upsert, *unordered;
	mongoc_bulk_operation_t *bulk;
	size_t bulk_size;
	VECTOR(span) labels; /* of the bulk's documents, for messages */
	VECTOR(struct upsert) unsettled; /* those with a spare id */
	struct table holders; /* from an id to a hash of its document's key */
	struct identity identity;
	struct record record;
	struct arena arena;
	struct buffer message;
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
	identity_add_uuid(id, encoder->identity.id);
	bool is_literal = needs_literal(record);
	buffer_add(item, BYTES_OF(is_literal));
	frame_add(item, buffer_span(id));
	size_t spare_id = frame_open(item);
	if (identity_may_share_id(&encoder->identity))
		identity_add_uuid(item, encoder->identity.key);
	frame_close(item, spare_id);
	frame_add(item, label_of(record, &encoder->identity));
	return bson_add_record(item, record, buffer_span(id));
}

static struct upsert unpack(span item)
{
	struct upsert upsert;
	frame_take_object(&item, &upsert.is_literal, sizeof upsert.is_literal);
	upsert.id = frame_take(&item);
	upsert.spare_id = frame_take(&item);
	upsert.label = frame_take(&item);
	upsert.document = item;
	return upsert;
}

/* The library's or the server's words, less the password. */
static const char *censor(struct mongodb *db, const char *message)
{
	span secret = span_of(mongoc()->mongoc_uri_get_password(db->uri));
	span rest = span_of(message);
	db->message.size = 0;
	for (const char *at; secret.size && (at = span_find(rest, secret));) {
		buffer_add(&db->message, span_between(rest.data, at));
		buffer_add_string(&db->message, "***");
		rest = span_between(at + secret.size, span_end(rest));
	}
	buffer_add(&db->message, rest);
	return buffer_string(&db->message);
}

/* Unescaped, "/" or "@" would turn part of a password into a host's name. */
static bool has_clear_credentials(const char *uri)
{
	const char *start = strstr(uri, "://"), *last = strrchr(uri, '@');
	return !start || !last || strpbrk(start + 3, "@/?") == last;
}

static void default_option(struct mongodb *db, const char *name, int value)
{
	if (!mongoc()->mongoc_uri_has_option(db->uri, name))
		mongoc()->mongoc_uri_set_option_as_int32(db->uri, name, value);
}

static void open_client(struct mongodb *db, const char *uri)
{
	/* Its log quotes addresses whole. */
	mongoc()->mongoc_log_set_handler(NULL, NULL);
	mongoc()->mongoc_init();
	if (has_clear_credentials(uri))
		db->uri = mongoc()->mongoc_uri_new(uri);
	if (!db->uri)
		die("MongoDB: the address is not of the form "
		    "mongodb://[USER:PASSWORD@]HOST[:PORT]/[DATABASE][?OPTIONS]"
		    ", with any of :/?@%% within a part written as %%XX");
	default_option(db, MONGOC_URI_CONNECTTIMEOUTMS, CONNECT_MS);
	default_option(db, MONGOC_URI_SERVERSELECTIONTIMEOUTMS, CONNECT_MS);
	default_option(db, MONGOC_URI_SOCKETTIMEOUTMS, REPLY_MS);
	db->client = mongoc()->mongoc_client_new_from_uri(db->uri);
	if (!db->client)
		die("MongoDB: the address's options cannot be used");
	mongoc()->mongoc_client_set_error_api(db->client,
					      MONGOC_ERROR_API_VERSION_2);
}

static void begin(struct writer *writer)
{
	struct mongodb *db = writer->state;
	open_client(db, writer->settings->mongodb);
	/* Clients connect lazily, and a fault is best known at once. */
	bson_t *ping = BCON_NEW("ping", BCON_INT32(1));
	bson_error_t error;
	if (!mongoc()->mongoc_client_command_simple(db->client, "admin", ping,
						    NULL, NULL, &error))
		die("MongoDB: cannot connect: %s", censor(db, error.message));
	mongoc()->bson_destroy(ping);

	const char *database = mongoc()->mongoc_uri_get_database(db->uri);
	db->collection = mongoc()->mongoc_client_get_collection(
		db->client, database && *database ? database : "wash",
		writer->settings->collection);
	db->upsert = BCON_NEW("upsert", BCON_BOOL(true), "validate",
			      BCON_BOOL(false));
	db->unordered = BCON_NEW("ordered", BCON_BOOL(false));
}

static void refuse(struct mongodb *db, span label, const char *cause)
{
	report_failure("%.*s: MongoDB refused it: %s", SPAN_FORMAT(label),
		       censor(db, cause));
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

static void view_document(bson_t *document, span bytes)
{
	mongoc()->bson_init_static(document, (const uint8_t *)bytes.data,
				   bytes.size);
}

static void add_to_bulk(struct mongodb *db, struct upsert upsert)
{
	if (!db->bulk)
		db->bulk =
			mongoc()->mongoc_collection_create_bulk_operation_with_opts(
				db->collection, db->unordered);
	bson_t document;
	view_document(&document, upsert.document);
	bson_error_t error;
	if (add_upsert(db, upsert.id, &document, upsert.is_literal, &error))
		vector_push(&db->labels, arena_copy(&db->arena, upsert.label));
	else
		refuse(db, upsert.label, error.message);
}

/*
 * Returns whether the document's id is free, or held by the same record. New
 * and stored documents are both read back as JSON, so that they are spelt
 * alike.
 */
static bool takes_its_id(struct mongodb *db, const bson_t *document)
{
	char *json = mongoc()->bson_as_relaxed_extended_json(document, NULL);
	bool takes = false;
	if (!record_parse(&db->record, span_of(json))) {
		identity_of(&db->identity, &db->record);
		size_t key = hash_span(db->identity.key) | 1;
		struct table_entry *holder = table_add(
			&db->holders, record_text(&db->record, "_id"));
		if (!holder->value)
			holder->value = key;
		takes = holder->value == key;
	}
	mongoc()->bson_free(json);
	return takes;
}

static void find_stored_holders(struct mongodb *db)
{
	bson_t ids;
	mongoc()->bson_init(&ids);
	for (size_t i = 0; i < db->unsettled.count; i++) {
		char index[24];
		snprintf(index, sizeof index, "%zu", i);
		span id = db->unsettled.items[i].id;
		mongoc()->bson_append_utf8(&ids, index, -1, id.data,
					   (int)id.size);
	}
	bson_t *filter = BCON_NEW("_id", "{", "$in", BCON_ARRAY(&ids), "}");
	mongoc_cursor_t *cursor = mongoc()->mongoc_collection_find_with_opts(
		db->collection, filter, NULL, NULL);
	table_clear(&db->holders);
	for (const bson_t *stored;
	     mongoc()->mongoc_cursor_next(cursor, &stored);)
		takes_its_id(db, stored);
	bson_error_t error;
	if (mongoc()->mongoc_cursor_error(cursor, &error))
		die("MongoDB: %s", censor(db, error.message));
	mongoc()->mongoc_cursor_destroy(cursor);
	mongoc()->bson_destroy(filter);
	mongoc()->bson_destroy(&ids);
}

static void settle_ids(struct mongodb *db)
{
	if (!db->unsettled.count)
		return;
	find_stored_holders(db);
	vector_each(upsert, &db->unsettled) {
		bson_t document;
		view_document(&document, upsert->document);
		if (!takes_its_id(db, &document)) {
			upsert->id = upsert->spare_id;
			bson_replace_id((char *)upsert->document.data,
					upsert->id);
		}
		add_to_bulk(db, *upsert);
	}
	db->unsettled.count = 0;
}

static void flush(struct writer *writer)
{
	struct mongodb *db = writer->state;
	settle_ids(db);
	if (!db->labels.count)
		return;
	bson_t reply;
	bson_error_t error;
	if (!mongoc()->mongoc_bulk_operation_execute(db->bulk, &reply,
						     &error)) {
		report_refusals(db, &reply);
		if (!is_accounted_for(db, &reply, &error))
			die("MongoDB: %s", censor(db, error.message));
	}
	mongoc()->bson_destroy(&reply);
	mongoc()->mongoc_bulk_operation_destroy(db->bulk);
	db->bulk = NULL;
	db->bulk_size = db->labels.count = 0;
	arena_reset(&db->arena);
}

static void add(struct writer *writer, span item)
{
	struct mongodb *db = writer->state;
	if (db->labels.count + db->unsettled.count == MOST_IN_BULK ||
	    db->bulk_size + item.size > LARGEST_BULK)
		flush(writer);
	db->bulk_size += item.size;
	struct upsert upsert = unpack(item);
	if (upsert.spare_id.size)
		vector_push(&db->unsettled,
			    unpack(arena_copy(&db->arena, item)));
	else
		add_to_bulk(db, upsert);
}

static void free_client(struct writer *writer)
{
	struct mongodb *db = writer->state;
	mongoc()->mongoc_bulk_operation_destroy(db->bulk);
	mongoc()->bson_destroy(db->upsert);
	mongoc()->bson_destroy(db->unordered);
	mongoc()->mongoc_collection_destroy(db->collection);
	mongoc()->mongoc_client_destroy(db->client);
	mongoc()->mongoc_uri_destroy(db->uri);
	mongoc()->mongoc_cleanup();
	vector_free(&db->labels);
	vector_free(&db->unsettled);
	table_free(&db->holders);
	identity_free(&db->identity);
	record_free(&db->record);
	arena_free(&db->arena);
	buffer_free(&db->message);
}

const struct format mongodb_format = {
	.name = "mongodb",
	.state_size = sizeof(struct mongodb),
	.encode = encode,
	.begin = begin,
	.add = add,
	.flush = flush,
	.free = free_client,
};
