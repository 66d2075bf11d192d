/*
 * Threads test each record and encode it for its destinations. What must then
 * wait, for sorting or for the archive, waits in a spool, and only keys stay in
 * memory.
 */
#include "feed/feed.h"

#include <stdatomic.h>
#include <sys/stat.h>
#include <unistd.h>

#include "core/cli/filter.h"
#include "feed/holdback.h"
#include "feed/merge.h"

struct run {
	const struct feed_plan *plan;
	struct destinations destinations;
	struct holdback holdback;
	struct merge merge;
	atomic_size_t
		*failure_counts; /* for each test, of those it failed first */
};

static bool passes_tests(struct job *job, struct record *record)
{
	const struct run *run = job->settings;
	struct encoder *encoder = job->state;
	bool passes = true;
	vector_each(test, &run->plan->tests) {
		if (!passes) {
			where_note_fields(*test, record, &encoder->values);
			continue;
		}
		enum where_result result =
			where_test(*test, record, &encoder->values);
		if (result == WHERE_GAVE_UP)
			job_fail(job, "--where: the pattern takes too long");
		passes = result == WHERE_HOLDS;
		if (!passes && run->failure_counts)
			run->failure_counts[test - run->plan->tests.items]++;
	}
	return passes;
}

static void pack_for_destinations(struct job *job, struct record *record)
{
	const struct run *run = job->settings;
	const char *fault = holdback_pack(&run->holdback, job->state, record,
					  passes_tests(job, record), job->out);
	if (fault)
		job_fail(job, "%s", fault);
}

static void deliver_to_destinations(void *settings, span packed)
{
	struct run *run = settings;
	holdback_take(&run->holdback, packed);
	destinations_flush(&run->destinations);
	if (destinations_are_full(&run->destinations))
		filter_stop();
}

static void pack_for_archive(struct job *job, struct record *record)
{
	merge_encode(job->out, job->state, record, passes_tests(job, record));
}

static void deliver_to_archive(void *settings, span packed)
{
	struct run *run = settings;
	merge_collect(&run->merge, packed);
}

static void free_encoder(void *settings, void *encoder)
{
	(void)settings;
	encoder_free(encoder);
}

/* Adds why the output cannot be trusted to replace the last one, if so. */
static void find_doubt(struct buffer *out, const struct feed_plan *plan,
		       size_t records_read)
{
	if (!plan->archive && reader_met_torn_end()) {
		buffer_add_string(out, "the input was cut short");
		return;
	}
	vector_each(test, &plan->tests) {
		span field =
			records_read ? where_unknown_field(*test) : NO_SPAN;
		if (field.size && !out->size)
			buffer_printf(
				out,
				"no record has the field '%.*s' that --where tests",
				SPAN_FORMAT(field));
	}
}

static void write_output(struct run *run, size_t records_read)
{
	const struct feed_plan *plan = run->plan;
	const char *output =
		plan->output ? plan->output : plan->settings.folder;
	if (output && !records_read && !run->destinations.offered) {
		report_failure("%s: not written, as there are no records",
			       output);
		return;
	}
	struct buffer doubt = {0};
	find_doubt(&doubt, plan, records_read);
	struct stat old;
	/* Adding to a database or a folder of Markdown loses nothing. */
	bool keeps_old = doubt.size && output && !plan->settings.database &&
			 plan->format != &markdown_files_format &&
			 !stat(output, &old) &&
			 (S_ISREG(old.st_mode) || S_ISDIR(old.st_mode));
	if (keeps_old)
		report_failure("%s: left as it was, as %s", output,
			       buffer_string(&doubt));
	else if (doubt.size && output && !reader_met_torn_end())
		report_note("%s", buffer_string(&doubt));
	buffer_free(&doubt);
	if (keeps_old && plan->output_folder)
		return;
	if (plan->archive)
		destinations_finish(&run->destinations, merge_fetch,
				    &run->merge);
	else
		destinations_finish(&run->destinations, holdback_fetch,
				    &run->holdback);
	if (run->destinations.target && !keeps_old)
		target_commit(run->destinations.target);
}

static void report_counts(const struct run *run, size_t records_read)
{
	const struct feed_plan *plan = run->plan;
	const struct folding *folding = &run->destinations.folding;
	struct buffer line = {0};
	size_t left = records_read;
	for (size_t i = 0; i < plan->tests.count; i++) {
		buffer_printf(&line, ", %zu dropped by --where '%s'",
			      (size_t)run->failure_counts[i],
			      plan->test_texts.items[i]);
		left -= run->failure_counts[i];
	}
	size_t offered = run->destinations.offered;
	if (plan->only_new)
		buffer_printf(&line, ", %zu not new",
			      left - MINIMUM(offered, left));
	else if (plan->archive)
		buffer_printf(&line, ", %zu now in the archive", offered);
	else if (offered < left)
		buffer_printf(&line, ", %zu dropped as older versions",
			      left - offered);
	if (plan->unique)
		buffer_printf(&line, ", %zu dropped as repeats",
			      folding->repeat_count);
	if (plan->unique == UNIQUE_TEXT)
		buffer_printf(&line, ", %zu dropped as near-identical",
			      folding->similar_count);
	size_t written = destinations_count_written(&run->destinations);
	left = offered - folding->repeat_count - folding->similar_count;
	if (plan->limit != SIZE_MAX && left > written)
		buffer_printf(&line, ", %zu dropped by --limit",
			      left - written);
	if (line.size &&
	    (plan->tests.count || plan->unique || written != records_read))
		report_note("%zu read%s, %zu written", records_read,
			    buffer_string(&line), written);
	buffer_free(&line);
}

bool feed_run(const struct feed_plan *plan, const struct arguments *arguments)
{
	struct run run = {plan, .holdback.destinations = &run.destinations,
			  .merge = {&run.destinations, .catalog.plan = plan}};
	destinations_open(&run.destinations, plan);
	if (isatty(STDERR_FILENO))
		run.failure_counts = xcalloc(plan->tests.count + 1,
					     sizeof *run.failure_counts);
	struct filter filter = {
		.plain = PLAIN_REFUSED,
		.settings = &run,
		.state_size = sizeof(struct encoder),
		.process = plan->archive ? pack_for_archive
					 : pack_for_destinations,
		.deliver = plan->archive ? deliver_to_archive
					 : deliver_to_destinations,
		.finish = free_encoder,
	};
	struct arguments input = *arguments;
	/* A second thread would wait on a quiet pipe long after the limit. */
	if (!input.operand_count && destinations_can_fill(&run.destinations))
		input.jobs = 1;
	size_t records_read = filter_run(&filter, &input);
	if (plan->archive)
		merge_finish(&run.merge);
	else
		holdback_release(&run.holdback);
	if (records_read && identity_is_chosen() &&
	    !identity_met_chosen_field())
		report_note("--key: no record has any of these fields");
	bool has_output = !plan->only_new || run.destinations.offered;
	if (has_output)
		write_output(&run, records_read);

	/* Only now, or a run that read less could overwrite the output. */
	if (plan->archive)
		merge_close(&run.merge);
	vector_each(test, &plan->tests)
		where_report_unreadable(*test);
	vector_each(field, &plan->order)
		sortkey_report_doubt(field);
	if (run.failure_counts)
		report_counts(&run, records_read);
	free(run.failure_counts);
	destinations_close(&run.destinations);
	holdback_free(&run.holdback);
	return has_output;
}
