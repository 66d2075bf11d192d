/*
 * --output-dir: each record goes to a file that is named after its source, and
 * each file has a ranking, and so a limit, of its own.
 */
#ifndef WASH_OUTPUT_FOLDER_H
#define WASH_OUTPUT_FOLDER_H

#include "core/table.h"
#include "feed/feed.h"
#include "feed/query/ranking.h"

/* Zero is empty. */
struct output_folder {
	struct table names;
	VECTOR(struct ranking) rankings; /* one for each name */
};

/* Adds the name of the record's file, less its ending, on any thread. */
void output_folder_add_name(struct buffer *out, struct encoder *encoder,
			    struct record *record);

/* Lasts until the next call. */
struct ranking *output_folder_ranking(struct output_folder *folder,
				      const struct feed_plan *plan, span name);

/* Writes the ranked records, from the survey to writer_end. */
typedef void write_ranked(void *context, struct writer *writer,
			  struct ranking *ranking);

/* Writes every file, and then the OPML list of them. */
void output_folder_write(struct output_folder *folder,
			 const struct feed_plan *plan, write_ranked *write,
			 void *context);
void output_folder_free(struct output_folder *folder);

#endif
