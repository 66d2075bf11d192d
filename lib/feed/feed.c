/*
 * Threads test each record and encode it for its outlets. What must then wait,
 * for sorting or for the archive, waits in a spool, and only keys stay in
 * memory.
 */
#include "feed/feed.h"

#include "cli/filter.h"
#include "feed/merge.h"
#include "store/parcel.h"

struct run {
	const struct feed_plan *plan;
	struct outlets outlets;
	struct spool bundles;
	struct merge merge;
	struct date now;
};

static bool passes_tests(struct job *job, struct record *record)
{
	const struct run *run = job->settings;
	struct encoder *encoder = job->state;
	vector_each(test, &run->plan->tests) {
		enum where_result result =
			where_test(*test, record, &encoder->values);
		if (result == WHERE_GAVE_UP)
			job_fail(job, "--where: the pattern takes too long");
		if (result != WHERE_HOLDS)
			return false;
	}
	return true;
}

static void pack_for_outlets(struct job *job, struct record *record)
{
	if (!passes_tests(job, record))
		return;
	const struct run *run = job->settings;
	size_t key = parcel_open(job->out);
	struct marks marks = marks_of(run->plan, job->state, record, job->out);
	parcel_close(job->out, key);
	buffer_add(job->out, BYTES_OF(marks));
	size_t bundle = parcel_open(job->out);
	const char *fault =
		outlets_encode(&run->outlets, job->state, record, job->out);
	parcel_close(job->out, bundle);
	if (fault)
		job_fail(job, "%s", fault);
}

static void deliver_to_outlets(void *settings, span packed)
{
	struct run *run = settings;
	while (packed.size) {
		span key = parcel_take(&packed);
		struct marks marks;
		parcel_take_object(&packed, &marks, sizeof marks);
		span bundle = parcel_take(&packed);
		if (outlets_offer(&run->outlets, &marks, key, bundle,
				  spool_end(&run->bundles)))
			spool_add(&run->bundles, bundle);
	}
	outlets_flush(&run->outlets);
	if (outlets_are_full(&run->outlets))
		filter_stop();
}

static span fetch_from_spool(void *spool, uint64_t place)
{
	return spool_read(spool, &place);
}

static void pack_for_archive(struct job *job, struct record *record)
{
	if (!passes_tests(job, record))
		return;
	const struct run *run = job->settings;
	size_t arrival = parcel_open(job->out);
	merge_encode(job->out, job->state, record, run->now);
	parcel_close(job->out, arrival);
}

static void deliver_to_archive(void *settings, span packed)
{
	struct run *run = settings;
	while (packed.size)
		merge_collect(&run->merge, parcel_take(&packed));
}

static void free_encoder(void *settings, void *encoder)
{
	(void)settings;
	encoder_free(encoder);
}

void feed_run(const struct feed_plan *plan, const struct arguments *arguments)
{
	struct run run = {plan, .now = date_now()};
	outlets_open(&run.outlets, plan);
	struct filter filter = {
		.plain = PLAIN_REFUSED,
		.settings = &run,
		.state_size = sizeof(struct encoder),
		.process = plan->archive ? pack_for_archive : pack_for_outlets,
		.deliver =
			plan->archive ? deliver_to_archive : deliver_to_outlets,
		.finish = free_encoder,
	};
	struct arguments input = *arguments;
	/* A second thread would wait on a quiet pipe long after the limit. */
	if (!input.operand_count && outlets_can_fill(&run.outlets))
		input.jobs = 1;
	size_t records_read = filter_run(&filter, &input);
	if (plan->archive)
		merge_run(&run.merge, plan->archive, &run.outlets);

	if (plan->output && !records_read && !run.outlets.offered)
		report_failure("%s: not written, as there are no records",
			       plan->output);
	else if (plan->archive)
		outlets_finish(&run.outlets, merge_fetch, &run.merge);
	else
		outlets_finish(&run.outlets, fetch_from_spool, &run.bundles);

	/* Only now, or a run that read less could overwrite the output. */
	if (plan->archive)
		merge_close(&run.merge);
	outlets_close(&run.outlets);
	spool_free(&run.bundles);
}
