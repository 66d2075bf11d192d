/*
 * Each thread in turn reads a batch, then processes it while the others read.
 * A finished batch waits in a small ring until those before it are written, so
 * order is kept. A batch is whatever input has arrived, and so a pause in the
 * input flushes the output.
 *
 * The large blocks that threads take are counted. One that would pass their
 * shared allowance waits, unless its batch is the oldest: that never waits, so
 * the run always moves, and large pages take turns. If the system refuses a
 * block even so, that page is given up, and the thread starts afresh.
 */
#include "core/cli/filter.h"

#include <pthread.h>
#include <setjmp.h>
#include <stdatomic.h>

#include "core/cli/memory_plan.h"
#include "core/cli/output.h"
#include "core/record/failure.h"
#include "core/saved_page.h"
#include "core/system.h"

enum { SLOTS_PER_THREAD = 4, FLUSH_SIZE = 256 << 10 };

struct slot {
	struct buffer out;
	bool done;
};

struct run {
	const struct filter *filter;
	const struct arguments *arguments;
	struct memory_plan plan;
	atomic_size_t good_records;
	atomic_flag hinted;

	pthread_mutex_t reading; /* guards this group */
	struct reader *reader;
	size_t files_opened;
	uint64_t batches_read;
	struct worker *workers;
	size_t worker_count, most_workers;

	pthread_mutex_t writing; /* guards this group */
	pthread_cond_t moved;    /* a batch was written, or memory given back */
	struct slot *slots;
	size_t slot_count;
	uint64_t batches_written;
	size_t taken; /* by all workers */
};

struct worker {
	struct job job; /* first, so that a job leads to its worker */
	struct run *run;
	pthread_t thread;
	struct batch batch;
	uint64_t batch_number;
	size_t index; /* of the current item */
	struct record record;
	struct buffer out;
	size_t earlier_output; /* the part of `out` that is from earlier items
				*/
	jmp_buf *escape;       /* while a page is worked on */
	size_t taken;  /* bytes in large blocks, since it last gave them back */
	char gap[128]; /* so that threads share no cache line */
};

static atomic_bool stopped;

void filter_stop(void)
{
	stopped = true;
}

static void *work(void *worker);

static void start_worker(struct run *run)
{
	struct worker *worker = &run->workers[run->worker_count];
	*worker = (struct worker){.run = run};
	pthread_attr_t attributes;
	pthread_attr_init(&attributes);
	pthread_attr_setstacksize(&attributes, THREAD_STACK_SIZE);
	/* The first is the calling thread. Without more, the run is only
	 * slower. */
	if (!run->worker_count ||
	    !pthread_create(&worker->thread, &attributes, work, worker))
		run->worker_count++;
	else
		run->most_workers = run->worker_count;
	pthread_attr_destroy(&attributes);
}

static void take_memory(void *argument, size_t size)
{
	struct worker *worker = argument;
	struct run *run = worker->run;
	pthread_mutex_lock(&run->writing);
	while (run->taken + size > run->plan.shared &&
	       worker->batch_number != run->batches_written)
		pthread_cond_wait(&run->moved, &run->writing);
	if (worker->taken <= run->plan.kept &&
	    worker->taken + size > run->plan.kept)
		system_return_freed_memory();
	run->taken += size;
	worker->taken += size;
	pthread_mutex_unlock(&run->writing);
}

static void give_up_page(void *argument)
{
	struct worker *worker = argument;
	if (worker->escape)
		longjmp(*worker->escape, 1);
}

static void clear_state(struct worker *worker)
{
	struct run *run = worker->run;
	const struct filter *filter = run->filter;
	record_free(&worker->record);
	worker->record = (struct record){0};
	pthread_mutex_lock(&run->writing);
	if (filter->finish)
		filter->finish(filter->settings, worker->job.state);
	memset(worker->job.state, 0, filter->state_size);
	pthread_mutex_unlock(&run->writing);
}

/* Frees all but the worker's output, and leaves it as it began. */
static void give_memory_back(struct worker *worker)
{
	struct run *run = worker->run;
	batch_free(&worker->batch);
	clear_state(worker);
	pthread_mutex_lock(&run->writing);
	run->taken -= worker->taken;
	worker->taken = 0;
	pthread_cond_broadcast(&run->moved);
	pthread_mutex_unlock(&run->writing);
}

static bool read_items(struct run *run, struct batch *batch)
{
	const struct arguments *arguments = run->arguments;
	for (;;) {
		while (run->reader && reader_read(run->reader, batch))
			if (batch->items.count)
				return true;
		if (run->files_opened >= MAXIMUM(arguments->operand_count, 1))
			return false;
		const char *path =
			arguments->operand_count
				? arguments->operands[run->files_opened]
				: NULL;
		run->files_opened++;
		if (run->reader)
			reader_close(run->reader);
		run->reader = reader_open(path, run->filter->plain);
		if (run->reader && arguments->keeps_failed)
			reader_answer_each_line(run->reader);
	}
}

static bool take_batch(struct worker *worker)
{
	struct run *run = worker->run;
	pthread_mutex_lock(&run->reading);
	worker->batch_number = run->batches_read;
	bool taken = !stopped && read_items(run, &worker->batch);
	if (taken) {
		run->batches_read++;
		/* One batch is often all there is, and needs no threads. */
		if (worker->batch_number &&
		    run->worker_count < run->most_workers)
			start_worker(run);
	}
	pthread_mutex_unlock(&run->reading);
	return taken;
}

static void deliver(struct run *run, struct buffer *out)
{
	const struct filter *filter = run->filter;
	if (out->size && filter->deliver)
		filter->deliver(filter->settings, buffer_span(out));
	else if (out->size)
		output_write(buffer_span(out));
	out->size = 0;
}

/* Waits, holding `writing`, until fewer than `lead` batches are before ours. */
static void wait_for_place(struct worker *worker, size_t lead)
{
	struct run *run = worker->run;
	while (worker->batch_number - run->batches_written >= lead)
		pthread_cond_wait(&run->moved, &run->writing);
}

static void flush_if_large(struct worker *worker)
{
	struct run *run = worker->run;
	if (worker->out.size < FLUSH_SIZE)
		return;
	/* Waiting for our turn idles a core, so only much output forces it. */
	pthread_mutex_lock(&run->writing);
	if (worker->out.size > run->plan.output)
		wait_for_place(worker, 1);
	bool our_turn = worker->batch_number == run->batches_written;
	pthread_mutex_unlock(&run->writing);
	if (!our_turn)
		return;
	/* What is being written cannot be taken back. */
	jmp_buf *escape = worker->escape;
	worker->escape = NULL;
	deliver(run, &worker->out);
	worker->escape = escape;
	worker->earlier_output = 0;
}

/* Writes the batch and those that waited for it, or leaves it to wait. */
static void hand_in(struct worker *worker)
{
	struct run *run = worker->run;
	pthread_mutex_lock(&run->writing);
	wait_for_place(worker, run->slot_count);
	if (worker->batch_number != run->batches_written) {
		struct slot *slot =
			&run->slots[worker->batch_number % run->slot_count];
		buffer_swap(&slot->out, &worker->out);
		slot->done = true;
	} else {
		for (bool ready = true; ready;) {
			pthread_mutex_unlock(&run->writing);
			deliver(run, &worker->out);
			if (worker->out.capacity > 2 * run->plan.output)
				buffer_free(&worker->out);
			pthread_mutex_lock(&run->writing);
			struct slot *next = &run->slots[++run->batches_written %
							run->slot_count];
			ready = next->done;
			next->done = false;
			if (ready)
				buffer_swap(&next->out, &worker->out);
			pthread_cond_broadcast(&run->moved);
		}
	}
	pthread_mutex_unlock(&run->writing);
}

static void keep_failed(struct worker *worker, span cause)
{
	if (!worker->run->arguments->keeps_failed)
		return;
	record_set_error(&worker->record, cause);
	job_emit(&worker->job, &worker->record);
}

/* Returns false if the item is no record. */
static bool process_item(struct worker *worker)
{
	struct run *run = worker->run;
	struct record *record = &worker->record;
	if (!batch_record(&worker->batch, worker->index, record)) {
		keep_failed(worker, span_of(worker->batch.fault));
		return false;
	}
	span url = span_of(run->arguments->url);
	if (!url.data && worker->batch.kind == ITEM_PAGE)
		url = saved_page_url(record_text(record, "html"));
	if (url.data && !record_text(record, "url").size)
		record_lend_text(record, "url", url);
	if (run->filter->plain == PLAIN_PAGE &&
	    record_has_no_page_to_read(record))
		job_emit(&worker->job, record);
	else
		run->filter->process(&worker->job, record);
	return true;
}

/* The same, but a page that does not fit in memory fails alone. */
static bool process_page(struct worker *worker)
{
	jmp_buf escape;
	worker->earlier_output = worker->out.size;
	if (setjmp(escape)) {
		worker->escape = NULL;
		worker->out.size = worker->earlier_output;
		clear_state(worker);
		if (worker->run->arguments->keeps_failed)
			batch_record(&worker->batch, worker->index,
				     &worker->record);
		job_fail(
			&worker->job,
			"out of memory: the page is too large for this process");
		return false;
	}
	worker->escape = &escape;
	bool is_record = process_item(worker);
	worker->escape = NULL;
	return is_record;
}

static void process_batch(struct worker *worker)
{
	struct run *run = worker->run;
	enum plain_form plain = run->filter->plain;
	bool reads_pages = plain == PLAIN_PAGE || plain == PLAIN_PAGE_OR_TEXTS;
	size_t good = 0;
	for (worker->index = 0; worker->index < worker->batch.items.count;
	     worker->index++) {
		good += reads_pages ? process_page(worker)
				    : process_item(worker);
		flush_if_large(worker);
	}
	size_t total = atomic_fetch_add(&run->good_records, good) + good;
	/* In a pipeline, wash-fetch's line is the one worth the screen. */
	if (run->arguments->operand_count && report_progress_is_due())
		report_progress("%zu records", total);
}

static void *work(void *argument)
{
	struct worker *worker = argument;
	const struct filter *filter = worker->run->filter;
	size_t kept = worker->run->plan.kept;
	struct memory_watcher watcher = {take_memory, give_up_page, worker};
	system_use_huge_pages();
	worker->job = (struct job){
		filter->settings, xcalloc(1, filter->state_size), &worker->out};
	for (;;) {
		memory_watch(&watcher);
		bool has_batch = take_batch(worker);
		if (has_batch)
			process_batch(worker);
		memory_watch(NULL);
		if (!has_batch)
			return NULL;
		/* Before handing in, which lets the next large page grow. The
		 * batch's bytes may have been taken by another thread. */
		if (MAXIMUM(worker->taken, worker->batch.bytes.capacity) > kept)
			give_memory_back(worker);
		hand_in(worker);
	}
}

static void end_run(struct run *run)
{
	for (size_t i = 1; i < run->worker_count; i++)
		pthread_join(run->workers[i].thread, NULL);
	report_progress_erase();
	for (size_t i = 0; i < run->worker_count; i++) {
		struct worker *worker = &run->workers[i];
		give_memory_back(worker);
		free(worker->job.state);
		buffer_free(&worker->out);
	}
	for (size_t i = 0; i < run->slot_count; i++)
		buffer_free(&run->slots[i].out);
	if (run->reader)
		reader_close(run->reader);
	free(run->slots);
	free(run->workers);
	stopped = false;
}

size_t filter_run(const struct filter *filter,
		  const struct arguments *arguments)
{
	struct memory_plan plan = memory_plan_make(arguments->jobs);
	size_t jobs = plan.threads;
	struct run run = {
		.filter = filter,
		.arguments = arguments,
		.plan = plan,
		.hinted = ATOMIC_FLAG_INIT,
		.reading = PTHREAD_MUTEX_INITIALIZER,
		.workers = xcalloc(jobs, sizeof *run.workers),
		.most_workers = jobs,
		.writing = PTHREAD_MUTEX_INITIALIZER,
		.moved = PTHREAD_COND_INITIALIZER,
		.slots = xcalloc(jobs * SLOTS_PER_THREAD, sizeof *run.slots),
		.slot_count = jobs * SLOTS_PER_THREAD,
	};
	start_worker(&run);
	work(run.workers);
	end_run(&run);
	return run.good_records;
}

void job_emit(struct job *job, struct record *record)
{
	output_add_record(job->out, record);
	flush_if_large((struct worker *)job);
}

__attribute__((format(printf, 3, 0))) static void
say_of_record(struct worker *worker, bool is_failure, const char *format,
	      va_list arguments)
{
	struct buffer message = {0};
	batch_add_place(&worker->batch, worker->index, &message);
	buffer_add_string(&message, ": ");
	size_t place_size = message.size;
	buffer_vprintf(&message, format, arguments);
	(is_failure ? report_failure : report_note)("%s",
						    buffer_string(&message));
	if (is_failure)
		keep_failed(worker,
			    span_skip(buffer_span(&message), place_size));
	buffer_free(&message);
}

void job_fail(struct job *job, const char *format, ...)
{
	va_list arguments;
	va_start(arguments, format);
	say_of_record((struct worker *)job, true, format, arguments);
	va_end(arguments);
}

void job_hint(struct job *job, const char *format, ...)
{
	struct worker *worker = (struct worker *)job;
	if (atomic_flag_test_and_set(&worker->run->hinted))
		return;
	va_list arguments;
	va_start(arguments, format);
	say_of_record(worker, false, format, arguments);
	va_end(arguments);
}
