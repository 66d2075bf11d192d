/*
 * --next: a page and its next pages are a chain. Its records are held back
 * until it ends, so that they come out together.
 */
#ifndef WASH_CHAIN_H
#define WASH_CHAIN_H

#include "fetch/net/request.h"
#include "web/select/css.h"

struct run;
struct visit;

/* Zero is empty. */
struct chains {
	struct chain *first; /* of those that have not ended */
	struct css_matcher matcher;
	struct buffer next_url;
	size_t size_in_memory; /* of held records; the rest go to `file` */
	uint64_t file_size;
	int file;
};

/* The number of the page that this request fetches, from 1. */
uint32_t chain_part(const struct request *request);

/* The URL of a page's next page, or absent. It lasts until the next call. */
span chain_find_next(struct run *run, struct visit *visit);

/* Whether the page is the one before it again, as past a listing's end. */
bool chain_repeats(const struct request *request, span body);

/* Writes the emitter's record, or holds it back if the chain may go on. */
void chain_emit(struct run *run, struct request *request, bool has_next);

/* Asks for the next page, whose request takes over the chain. */
void chain_go_on(struct run *run, struct visit *visit, span next_url);

/* Writes what the request's chain holds, if it has one. */
void chain_flush(struct run *run, const struct request *request);

/* The same, and ends the chain. */
void chain_end(struct run *run, struct request *request);

/* Writes what all chains hold, and frees them. */
void chains_finish(struct run *run);

#endif
