/*
 * A way of writing records. Any thread may encode a record as an item; the
 * chosen items are then added to the writer, one at a time and in order.
 */
#ifndef WASH_FORMAT_H
#define WASH_FORMAT_H

#include "core/arena.h"
#include "extract/outline/element_forms.h"
#include "feed/query/field_path.h"
#include "feed/query/identity.h"
#include "feed/store/target.h"
#include "page/page.h"

/* What the user said. Each text may be absent. */
struct format_settings {
	span title, link, description, author, self;
	VECTOR(span) columns;
	const char *mongodb, *collection;
	const char *database; /* the SQLite file */
	const char *folder;   /* of --output-dir */
	/* For --print or a terminal, which core/cli/output.h serves. */
	bool for_person;
};

/* One thread's working memory. Zero is ready. */
struct encoder {
	struct identity identity;
	value_list values;
	struct record columns, stand_in;
	struct buffer text;
	struct page page;
	struct element_outline element;
	struct xml *xml;
};

struct writer {
	const struct format *format;
	const struct format_settings *settings;
	struct target *target; /* NULL for a format that writes no bytes */
	span self;             /* where the output will be served, or absent */
	struct buffer out;
	size_t count;        /* of items so far */
	bool takes_spare_id; /* the item's id belongs to another entry */
	void *state; /* the format's own; `state_size` bytes, zero at first */
};

/* All functions but `encode` and `add` are optional. */
struct format {
	const char *name;
	const char *endings; /* of files, separated by spaces */
	size_t state_size;

	/* Opens the libraries that it will need, before anything is stored. */
	void (*load)(void);

	/* Returns NULL, or why the record cannot be written. */
	const char *(*encode)(const struct format_settings *settings,
			      struct encoder *encoder, struct record *record,
			      struct buffer *item);

	/*
	 * Feeds have this, and it sees every item before `begin`. Their items
	 * are frames: those of all the records that share a link.
	 */
	void (*survey)(struct writer *writer, span item);
	void (*begin)(struct writer *writer);
	void (*add)(struct writer *writer, span item);
	void (*flush)(struct writer *writer);
	void (*end)(struct writer *writer);
	void (*free)(struct writer *writer);
};

extern const struct format json_format, ndjson_format, xml_format, atom_format,
	rss_format, jsonfeed_format, csv_format, tsv_format, sqlite_format,
	mongodb_format, markdown_format, markdown_files_format;

/* These return NULL if there is no such format. */
const struct format *format_named(const char *name);
const struct format *format_for_file(const char *path);

/* If the file's ending names a format that we do not write, how to get that. */
const char *format_refusal(const char *path);

static inline bool format_is_feed(const struct format *format)
{
	return format->survey;
}

void encoder_free(struct encoder *encoder);

void writer_open(struct writer *writer, const struct format *format,
		 const struct format_settings *settings, struct target *target);
void writer_begin(struct writer *writer);
void writer_add(struct writer *writer, span item);

/* Passes `out` on if it has grown large. */
void writer_drain(struct writer *writer);

/* Passes on all that is ready. */
void writer_flush(struct writer *writer);
void writer_end(struct writer *writer);
void writer_close(struct writer *writer);

#endif
