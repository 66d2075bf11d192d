#include "core/cli/output.h"
#include "core/clock.h"
#include "core/record/claim.h"
#include "core/record/failure.h"
#include "fetch/run.h"

enum { FLUSH_SIZE = 64 << 10 };

struct record *emit_begin(struct emitter *emitter, const char *fields)
{
	record_clear(&emitter->record);
	if (fields)
		record_parse(&emitter->record, span_of(fields));
	emitter->inherited_count = emitter->record.fields.count;
	return &emitter->record;
}

struct record *emit_begin_page(struct emitter *emitter, const char *fields)
{
	struct record *record = emit_begin(emitter, fields);
	if (record_has(record, "content") && record_is_entry(record) &&
	    !record_has(record, "link_content"))
		record_rename(record, "content", span_of("link_content"));
	return record;
}

bool emit_keeps_failure(const struct run *run, const struct request *request)
{
	return run->keeps_failed || request->is_entry;
}

void emit_failure(struct run *run, const struct request *request, span cause)
{
	struct record *record = emit_begin(&run->emitter, request->fields);
	record_set_text(record, "url", span_of(request_first_url(request)));
	capture_set_date(record, "visited", date_now());
	record_set_error(record, cause);
	if (emit_keeps_failure(run, request))
		emit_record(run, &run->emitter);
	sharing_answer(run, request);
}

void emit_missed_deadline(void *run, const struct request *request)
{
	if ((request->purpose == FOR_PAGE || request->purpose == FOR_FILE) &&
	    !request->is_known)
		emit_failure(run, request,
			     span_of("the --deadline has passed"));
}

void emit_bad_input(struct run *run, span cause)
{
	if (!run->keeps_failed)
		return;
	record_set_error(&run->emitter.record, cause);
	emit_record(run, &run->emitter);
}

bool emit_claim_page(struct run *run)
{
	if (run->page_count++ < run->page_limit)
		return true;
	run->page_count--;
	run->hit_page_limit = true;
	return false;
}

void emit_record(struct run *run, struct emitter *emitter)
{
	output_add_record(&emitter->out, &emitter->record);
	if (emitter->out.size >= FLUSH_SIZE)
		emit_flush(run, emitter);
}

void emit_flush(struct run *run, struct emitter *emitter)
{
	if (!emitter->out.size)
		return;
	pthread_mutex_lock(&run->output_lock);
	output_write(buffer_span(&emitter->out));
	pthread_mutex_unlock(&run->output_lock);
	emitter->out.size = 0;
}

void emit_progress(struct run *run)
{
	if (!report_progress_is_due())
		return;
	size_t done = run->page_count + run->file_count;
	size_t failed = run->failure_count;
	size_t waiting = run->queue.waiting + run->queue.running;
	double rate = (double)(done + failed) * 1000 /
		      (double)MAXIMUM(clock_steady_ms() - run->start, 1);
	struct buffer line = {0};
	buffer_printf(&line, "%zu done, %zu failed, %zu waiting, %.1f/s", done,
		      failed, waiting, rate);
	if (waiting && rate > 0) {
		size_t left =
			MINIMUM(waiting, run->page_limit - run->page_count);
		int64_t seconds = (int64_t)((double)left / rate);
		buffer_printf(&line, ", %d:%02d:%02d left",
			      (int)(seconds / 3600), (int)(seconds / 60 % 60),
			      (int)(seconds % 60));
	}
	report_progress("%s", buffer_string(&line));
	buffer_free(&line);
}

void emit_free(struct emitter *emitter)
{
	record_free(&emitter->record);
	buffer_free(&emitter->text);
	buffer_free(&emitter->out);
}
