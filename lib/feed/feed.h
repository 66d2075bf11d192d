/* A run of wash-feed: test, archive, drop repeats, sort, limit and write. */
#ifndef WASH_FEED_H
#define WASH_FEED_H

#include "core/cli/options.h"
#include "feed/format/format.h"
#include "feed/query/sortkey.h"
#include "feed/query/where.h"

enum uniqueness { UNIQUE_NOTHING, UNIQUE_IDENTITY, UNIQUE_TEXT };

struct feed_plan {
	VECTOR(struct where *) tests;
	string_list test_texts; /* as they were given */
	const char *archive;    /* or NULL */
	bool only_new; /* of the archive, what this run added or changed */
	enum uniqueness unique;
	double similarity; /* for UNIQUE_TEXT; 0 for the default */
	VECTOR(struct sort_field) order;
	size_t limit;
	const struct format *format; /* NULL to write only to MongoDB */
	const char *output;          /* NULL for standard output */
	const char *output_folder;   /* for a feed of each source; or NULL */
	struct format_settings settings;
};

/*
 * Faults are reported, and those of the output or the archive end the run.
 * Returns false if `only_new` found nothing.
 */
bool feed_run(const struct feed_plan *plan, const struct arguments *arguments);

#endif
