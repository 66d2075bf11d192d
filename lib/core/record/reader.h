/*
 * Cuts a file into items: records (a line each, indented, or in an array), or
 * the lines or the one page of plain input. Any may be compressed.
 */
#ifndef WASH_READER_H
#define WASH_READER_H

#include "core/record/record.h"
#include "core/stream.h"

/* What input means when it is not JSON. */
enum plain_form {
	PLAIN_REFUSED,      /* nothing: it is an error */
	PLAIN_PAGE,         /* one page: {"html":…} */
	PLAIN_ADDRESSES,    /* a line each: {"url":…} */
	PLAIN_TEXTS,        /* a line each: {"text":…} */
	PLAIN_PAGE_OR_TEXTS /* a page if it starts with markup */
};

enum item_kind { ITEM_RECORD, ITEM_ADDRESS, ITEM_TEXT, ITEM_PAGE };

struct batch_item {
	size_t offset, size; /* in the batch's bytes */
	size_t line;
};

/* Items of one file, which any thread may turn into records. Zero is empty. */
struct batch {
	const char *path; /* NULL for standard input */
	enum item_kind kind;
	enum item_kind kind_of_blank; /* see reader_answer_each_line */
	VECTOR(struct batch_item) items;
	struct buffer bytes;
	struct buffer decoded;
	bool is_last;      /* its last item was ended by the end of the file */
	const char *fault; /* why batch_record last failed */
};

struct reader;

/*
 * NULL or "-" is standard input. The path must outlast the reader's batches.
 * Reports a failure and returns NULL if the file cannot be opened.
 */
struct reader *reader_open(const char *path, enum plain_form plain);

/* Reads a descriptor that the caller keeps and closes. */
struct reader *reader_attach(int descriptor, const char *path,
			     enum plain_form plain);
void reader_close(struct reader *reader);

/*
 * After the first, input that is a WARC archive or MHTML ends with no items,
 * and the second gives its bytes. For any other input that gives NULL.
 */
void reader_take_archives(struct reader *reader);
struct stream *reader_archive(struct reader *reader);

/*
 * For a writer that waits for an answer to each line. Unless the input is a
 * regular file, every line is then an item as soon as it ends, even a blank or
 * torn one, and there are no plain pages. A blank line is plain input, if there
 * may be any, even among records. Call it before the first read.
 */
void reader_answer_each_line(struct reader *reader);

/*
 * Calls read(2) once, so that it can follow poll(2), and fills the batch with
 * the items that are now whole: perhaps none. Returns false once the input has
 * ended and no items are left. Faults are reported.
 */
bool reader_read(struct reader *reader, struct batch *batch);

/* For a bad item, reports its line, empties the record and returns false. */
bool batch_record(struct batch *batch, size_t index, struct record *record);

/* Whether any file has ended in a torn record, or could not be read to its end.
 */
bool reader_met_torn_end(void);

/* Adds the item's place for a message: "FILE: line N", "line N" or "FILE". */
void batch_add_place(const struct batch *batch, size_t index,
		     struct buffer *out);
void batch_free(struct batch *batch);

#endif
