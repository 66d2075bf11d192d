/* The loop that the commands share: read, process on threads, write in order.
 */
#ifndef WASH_FILTER_H
#define WASH_FILTER_H

#include "core/cli/options.h"
#include "core/record/reader.h"
#include "core/report.h"

/* One thread's share of the run. */
struct job {
	void *settings; /* the filter's; shared by all threads */
	void *state; /* this thread's own: `state_size` bytes, zero at first */
	struct buffer
		*out; /* written in input order; may be added to directly */
};

struct filter {
	enum plain_form plain;
	void *settings;
	size_t state_size;

	/* Called for each good record, which it may change. */
	void (*process)(struct job *job, struct record *record);

	/* Optional. Takes `out` in input order, one call at a time, in place of
	 * standard output. */
	void (*deliver)(void *settings, span bytes);

	/* Optional. Called for each thread's state, one at a time, to add up
	 * its totals and free what it holds: at the end, and whenever it has
	 * grown large. The thread then goes on with a zeroed one. */
	void (*finish)(void *settings, void *state);
};

/*
 * Runs over the operands as files, or over standard input if there are none.
 * A plain page gets `url` from --url. A filter of pages never sees a record
 * that has none for a known reason: that is passed on. Returns the number of
 * good records.
 */
size_t filter_run(const struct filter *filter,
		  const struct arguments *arguments);

/* Ends the run once the reads in progress return; at once with one job. */
void filter_stop(void);

/* Adds the record to the output. `job->out` may be flushed. */
void job_emit(struct job *job, struct record *record);

/*
 * Reports a failure of the current record, with its file and line. With
 * --keep-failed, also writes the record, with `error`.
 */
PRINTF_LIKE(2) void job_fail(struct job *job, const char *format, ...);

/* Gives advice about the current record, once a run, and is no failure. */
PRINTF_LIKE(2) void job_hint(struct job *job, const char *format, ...);

#endif
