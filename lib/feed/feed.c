/*
 * Threads test each record and encode it for its destinations. What must then
 * wait, for sorting or for the archive, waits in a spool, and only keys stay in
 * memory.
 */
#include "feed/feed.h"

#include "core/cli/filter.h"
#include "feed/merge.h"
#include "feed/store/frame.h"

struct run {
	const struct feed_plan *plan;
	struct destinations destinations;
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

static void pack_for_destinations(struct job *job, struct record *record)
{
	if (!passes_tests(job, record))
		return;
	const struct run *run = job->settings;
	size_t key = frame_open(job->out);
	struct record_keys keys =
		record_keys_of(run->plan, job->state, record, job->out);
	frame_close(job->out, key);
	buffer_add(job->out, BYTES_OF(keys));
	size_t bundle = frame_open(job->out);
	const char *fault = destinations_encode(&run->destinations, job->state,
						record, job->out);
	frame_close(job->out, bundle);
	if (fault)
		job_fail(job, "%s", fault);
}

static void deliver_to_destinations(void *settings, span packed)
{
	struct run *run = settings;
	while (packed.size) {
		span key = frame_take(&packed);
		struct record_keys keys;
		frame_take_object(&packed, &keys, sizeof keys);
		span bundle = frame_take(&packed);
		if (destinations_offer(&run->destinations, &keys, key, bundle,
				       spool_end(&run->bundles)))
			spool_add(&run->bundles, bundle);
	}
	destinations_flush(&run->destinations);
	if (destinations_are_full(&run->destinations))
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
	size_t arrival = frame_open(job->out);
	merge_encode(job->out, job->state, record, run->now);
	frame_close(job->out, arrival);
}

static void deliver_to_archive(void *settings, span packed)
{
	struct run *run = settings;
	while (packed.size)
		merge_collect(&run->merge, frame_take(&packed));
}

static void free_encoder(void *settings, void *encoder)
{
	(void)settings;
	encoder_free(encoder);
}

void feed_run(const struct feed_plan *plan, const struct arguments *arguments)
{
	struct run run = {plan, .now = date_now()};
	destinations_open(&run.destinations, plan);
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
		merge_run(&run.merge, plan->archive, &run.destinations);

	const char *output = plan->output ? plan->output : plan->output_folder;
	if (output && !records_read && !run.destinations.offered)
		report_failure("%s: not written, as there are no records",
			       output);
	else if (plan->archive)
		destinations_finish(&run.destinations, merge_fetch, &run.merge);
	else
		destinations_finish(&run.destinations, fetch_from_spool,
				    &run.bundles);

	/* Only now, or a run that read less could overwrite the output. */
	if (plan->archive)
		merge_close(&run.merge);
	vector_each(test, &plan->tests)
		where_report_unreadable(*test);
	vector_each(field, &plan->order)
		sortkey_report_doubt(field);
	destinations_close(&run.destinations);
	spool_free(&run.bundles);
}
