/* A run of wash-fetch. */
#ifndef WASH_FETCH_H
#define WASH_FETCH_H

#include "core/cli/options.h"
#include "fetch/net/client.h"

#define NOT_GIVEN SIZE_MAX

enum {
	DEFAULT_INTERVAL_MS = 250,
	DEFAULT_CRAWL_PAGES = 1000,
	DEFAULT_NEXT_DEPTH = 100,
};

enum fetch_mode {
	FETCH_PAGES,
	FETCH_CRAWL,
	FETCH_NEXT,
	FETCH_FEEDS,
	FETCH_SITEMAPS
};

struct fetch_settings {
	struct client_settings client;
	enum fetch_mode mode;
	int64_t interval_ms, max_interval_ms, deadline_ms; /* -1 if not given */
	size_t depth, max_pages;                           /* or NOT_GIVEN */
	size_t shard, shard_count;
	struct templates templates;
	struct pattern *follow;
	VECTOR(struct pattern *) excluded;
	struct selector *next_selector; /* NULL to guess the next page */
	string_list skip_files;
	int64_t recheck_ms; /* or 0 */
	const char *unmatched_file, *warc_file;
	span endings;        /* to save, separated by spaces */
	span robots_names;   /* what robots.txt may call us, separated by spaces
			      */
	const char *browser; /* its program, with --render */
	bool renders_only_shells;
	struct selector *awaited; /* of --wait; or NULL */
	const char *awaited_text;
	bool ignore_robots;
	bool stays_below; /* --no-parent */
};

/* Fetches and reads the operands, or what standard input lists. */
void fetch_run(const struct fetch_settings *settings,
	       const struct arguments *arguments);

#endif
