/* The loop: start what is due, wait, take the answers, read more input. */
#include <errno.h>
#include <fcntl.h>
#include <unistd.h>

#include "core/clock.h"
#include "core/libraries/libxml2.h"
#include "fetch/duration.h"
#include "fetch/run.h"
#include "fetch/source/url_list.h"

enum { LONGEST_SLEEP_MS = 200 };

static int64_t interval_for(const struct fetch_settings *settings,
			    const struct template_row *row)
{
	int64_t interval = DEFAULT_INTERVAL_MS;
	const char *error = row && row->interval.data
				    ? duration_parse(row->interval, &interval)
				    : NULL;
	if (error)
		die("%s: row %zu: the interval \"%s\" is %s",
		    settings->templates.path, row->number, row->interval.data,
		    error);
	if (settings->interval_ms >= 0)
		return settings->interval_ms;
	return settings->max_interval_ms >= 0
		       ? MINIMUM(interval, settings->max_interval_ms)
		       : interval;
}

static void prepare(struct run *run)
{
	const struct fetch_settings *settings = run->settings;
	struct queue *queue = &run->queue;
	/* A feed may name a zone. Adding TZ later would race with lookups. */
	setenv("TZ", ":/etc/localtime", 0);
	if (run_wants_listings(run))
		libxml2();
	queue->row_count = settings->templates.rows.count;
	int64_t *intervals = arena_allocate(
		&queue->arena, (queue->row_count + 1) * sizeof *intervals);
	vector_each(row, &settings->templates.rows)
		intervals[row->index] = interval_for(settings, row);
	queue->row_intervals = intervals;
	queue->interval = interval_for(settings, NULL);
	queue->most_running = client_capacity();

	run->start = run->now = clock_steady_ms();
	run->deadline = settings->deadline_ms < 0
				? INT64_MAX
				: run->start + settings->deadline_ms;
	/* Each URL that a crawl is given brings its own allowance. */
	run->page_limit = settings->mode == FETCH_CRAWL &&
					  settings->max_pages == NOT_GIVEN
				  ? 0
				  : settings->max_pages;
	vector_each(path, &settings->skip_files)
		seen_add_file(&run->skipped, *path, settings->recheck_ms);
	if (report_status())
		die("--skip: stopping, so as not to fetch everything again");
	if (settings->mode == FETCH_CRAWL || settings->mode == FETCH_NEXT)
		vector_each(path, &settings->skip_files)
			resume_add_file(&run->resume, *path);
	if (settings->warc_file)
		recorder_open(&run->recorder, settings->warc_file);
	rendering_prepare(run);
	client_init(&run->client, &settings->client, queue);
	if (settings->unmatched_file &&
	    (run->unmatched_descriptor =
		     open(settings->unmatched_file,
			  O_WRONLY | O_CREAT | O_APPEND | O_CLOEXEC, 0666)) < 0)
		die("%s: %s", settings->unmatched_file, strerror(errno));
}

/* Returns whether one of them is "-". */
static bool take_operands(struct run *run, const struct arguments *arguments)
{
	string_list paths = {0};
	bool reads_input = false;
	run->is_posting = run->settings->client.form.data;
	for (size_t i = 0; i < arguments->operand_count; i++) {
		const char *operand = arguments->operands[i];
		span text = span_of(operand);
		bool is_web = span_starts_http(text);
		bool is_missing = !is_web && access(operand, F_OK);
		if (span_is(text, "-"))
			reads_input = true;
		else if (is_web || (is_missing && (strstr(operand, "://") ||
						   strchr(operand, '@'))))
			intake_address(run, text, "");
		else if (is_missing && url_list_lacks_scheme(text))
			report_failure("%s: no such file; for a URL, write "
				       "https://%s",
				       operand, operand);
		else if (run->settings->browser)
			die("%s: --render fetches URLs, and opens no file",
			    operand);
		else if (run->settings->mode == FETCH_CRAWL)
			die("%s: --crawl starts from URLs, not files", operand);
		else
			vector_push(&paths, operand);
	}
	run->is_posting = false;
	local_read(run, &paths, arguments->jobs);
	vector_free(&paths);
	return reads_input;
}

/* A page that is on its way may be the last that --max-pages allows. */
static bool may_start_more(const struct run *run)
{
	return !rendering_is_full(&run->rendering) &&
	       (!run->pages_running ||
		run->page_count + run->pages_running < run->page_limit) &&
	       (!run->settings->browser || run->settings->renders_only_shells ||
		run->pages_running < 3 * RENDERER_TABS);
}

static void start_due_requests(struct run *run)
{
	for (;;) {
		run->queue.holds_pages = !may_start_more(run);
		struct request *request = queue_take(&run->queue, run->now);
		if (!request)
			return;
		admission_dispatch(run, request);
	}
}

static int time_to_sleep(const struct run *run)
{
	int64_t until = MINIMUM(run->deadline, run->now + LONGEST_SLEEP_MS);
	until = MINIMUM(until, queue_next_time(&run->queue));
	until = MINIMUM(until, rendering_next_time(run));
	return (int)MAXIMUM(until - run->now, 0);
}

static void take_answers(struct run *run)
{
	for (struct transfer *transfer;
	     (transfer = client_next_finished(&run->client));) {
		answer_take(run, transfer);
		if (!transfer->is_kept)
			client_release(&run->client, transfer);
	}
	rendering_advance(run);
	emit_flush(run, &run->emitter);
}

/* At the limit, only files to be saved are still worth waiting for. */
static bool has_all_pages(struct run *run)
{
	bool may_grow = run->has_input && run->settings->max_pages == NOT_GIVEN;
	if (run->page_count < run->page_limit || may_grow ||
	    run->settings->endings.size)
		return false;
	run->hit_page_limit |= !run_is_idle(run);
	return true;
}

static void loop(struct run *run, struct reader *reader)
{
	struct batch batch = {0};
	run->has_input = reader;
	/* A form may be a login, which the URLs on standard input need. */
	bool awaits_form = run->settings->client.form.data;
	while ((run->has_input || !run_is_idle(run)) && !has_all_pages(run)) {
		run->now = clock_steady_ms();
		if (run->now >= run->deadline) {
			run->hit_deadline = true;
			break;
		}
		start_due_requests(run);
		awaits_form = awaits_form && !run_is_idle(run);
		bool wants_input = run->has_input && !awaits_form &&
				   !queue_is_full(&run->queue);
		bool can_read = client_wait(
			&run->client, wants_input ? STDIN_FILENO : -1,
			run->has_input || !run_is_idle(run) ? time_to_sleep(run)
							    : 0);
		run->now = clock_steady_ms();
		take_answers(run);
		if (can_read && (run->has_input = reader_read(reader, &batch)))
			intake_batch(run, &batch);
		emit_progress(run);
	}
	run->unrendered = rendering_count(&run->rendering);
	rendering_free(run);
	chains_finish(run);
	if (run->hit_deadline) {
		vector_each(transfer, &run->client.running)
			emit_missed_deadline(run, (*transfer)->request);
		queue_visit(&run->queue, emit_missed_deadline, run);
	}
	emit_flush(run, &run->emitter);
	batch_free(&batch);
}

static void report_ending(const struct run *run)
{
	size_t left = run->queue.waiting + run->queue.running + run->unrendered;
	report_progress_erase();
	gates_report(&run->gates);
	if (run->has_barren_input && !run->page_count)
		report_failure("no page was found");
	if (run->hit_page_limit)
		report_note("stopped at %zu %s%s; --max-pages sets that limit",
			    run->page_count,
			    run_wants_listings(run) ? "link" : "page",
			    run->page_count == 1 ? "" : "s");
	if (run->hit_deadline && left)
		report_failure("the --deadline has passed, with %zu %s left",
			       left, left == 1 ? "request" : "requests");
	else if (run->hit_deadline)
		report_failure("the --deadline has passed, with input unread");
}

static void free_run(struct run *run)
{
	client_free(&run->client);
	queue_free(&run->queue);
	recorder_close(&run->recorder);
	resume_free(&run->resume);
	gates_free(&run->gates);
	table_free(&run->scopes);
	sharing_free(&run->sharing);
	hashset_free(&run->skipped);
	hashset_free(&run->requested);
	hashset_free(&run->listed);
	table_free(&run->redirects);
	emit_free(&run->emitter);
	page_free(&run->page);
	buffer_free(&run->address);
	buffer_free(&run->decoded);
	buffer_free(&run->unpacked);
}

void fetch_run(const struct fetch_settings *settings,
	       const struct arguments *arguments)
{
	struct run run = {settings, .keeps_failed = arguments->keeps_failed,
			  .output_lock = PTHREAD_MUTEX_INITIALIZER};
	/* Later, one of libcurl's sockets would pass for it. */
	bool lacks_input = fcntl(STDIN_FILENO, F_GETFD) < 0;
	prepare(&run);
	bool reads_input =
		take_operands(&run, arguments) || !arguments->operand_count;
	if (reads_input && lacks_input)
		die("standard input: it is closed");
	struct reader *reader =
		reads_input ? reader_open(NULL, PLAIN_ADDRESSES) : NULL;
	if (reader && !run_wants_listings(&run) && !settings->browser &&
	    settings->mode != FETCH_CRAWL)
		reader_take_archives(reader);
	loop(&run, reader);
	if (reader && reader_archive(reader))
		local_read_input(&run, reader_archive(reader));
	if (reader)
		reader_close(reader);
	emit_flush(&run, &run.emitter);
	report_ending(&run);
	free_run(&run);
}
