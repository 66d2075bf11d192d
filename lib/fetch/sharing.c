#include <unistd.h>

#include "core/draft.h"
#include "core/file.h"
#include "core/limits.h"
#include "core/record/claim.h"
#include "fetch/run.h"

/* The file then starts afresh, and a page that it held is fetched again. */
#define FILE_SIZE_LIMIT (256 * MEGABYTE)

static void store(struct sharing *sharing, struct share *share, span answer)
{
	if (!sharing->has_file) {
		sharing->file = draft_open(draft_temporary_folder(), 0600);
		sharing->has_file = true;
	}
	if (sharing->file_end - sharing->file_start > FILE_SIZE_LIMIT)
		sharing->file_start = sharing->file_end;
	if (pwrite(sharing->file, answer.data, answer.size,
		   (off_t)(sharing->file_end - sharing->file_start)) !=
	    (ssize_t)answer.size)
		return;
	share->place = sharing->file_end;
	share->size = answer.size;
	sharing->file_end += answer.size;
}

static bool load(struct sharing *sharing, const struct share *share)
{
	if (!share->size || share->place < sharing->file_start)
		return false;
	sharing->text.size = 0;
	return file_read_at(sharing->file, share->place - sharing->file_start,
			    share->size, &sharing->text) &&
	       !record_parse(&sharing->answer, buffer_span(&sharing->text));
}

/* Writes the request's own fields, and then those of the answer. */
static void write_answer(struct run *run, const struct request *request)
{
	struct record *answer = &run->sharing.answer;
	bool has_failed = record_has(answer, "error");
	if (has_failed && !emit_keeps_failure(run, request))
		return;
	struct record *record =
		has_failed ? emit_begin(&run->emitter, request->fields)
			   : emit_begin_page(&run->emitter, request->fields);
	span asked = span_of(request_first_url(request));
	span reached = has_failed ? asked : record_text(answer, "url");
	record_set_text(record, "url", reached);
	if (!span_equal(asked, reached))
		record_set_text(record, "requested", asked);
	vector_each(field, &answer->fields) {
		const char *name = arena_copy(&record->arena, field->name).data;
		if (span_is_among(field->name, "url requested"))
			continue;
		if (record_has(record, name))
			record_move_aside(record, name);
		record_append(record, span_of(name), field->value);
	}
	emit_record(run, &run->emitter);
}

/* What a private address gave is not for a link that may not lead there. */
static size_t *share_number(struct run *run, const struct request *request)
{
	struct url url = run_page_url(request);
	uint64_t key = run_page_key(run, &url) * 2 + request->may_be_private;
	return &table_add(&run->sharing.by_url, seen_key_bytes(&key))->value;
}

/* Returns the request and all that waited for it, as a list. */
static struct request *stop_leading(struct request *request)
{
	struct share *share = request->share;
	request->next = NULL;
	if (share) {
		request->next = share->first;
		*share = (struct share){.number = share->number};
		request->share = NULL;
	}
	return request;
}

static void lead(struct sharing *sharing, struct request *request,
		 size_t *number)
{
	if (!request->share) {
		request->share =
			arena_allocate(&sharing->arena, sizeof(struct share));
		vector_push(&sharing->shares, request->share);
		*request->share = (struct share){
			.number = sharing->shares.count, .is_running = true};
	}
	*number = request->share->number;
}

static void wait_in(struct share *share, struct request *request)
{
	request->next = NULL;
	*(share->first ? &share->last->next : &share->first) = request;
	share->last = request;
}

bool sharing_join(struct run *run, struct request *request)
{
	struct sharing *sharing = &run->sharing;
	size_t *number = share_number(run, request);
	struct share *share =
		*number ? sharing->shares.items[*number - 1] : NULL;
	if (!share || share == request->share ||
	    !(share->is_running || load(sharing, share))) {
		lead(sharing, request, number);
		return false;
	}
	for (struct request *next = stop_leading(request); (request = next);) {
		next = request->next;
		if (share->is_running) {
			wait_in(share, request);
		} else {
			write_answer(run, request);
			request_free(request);
		}
	}
	return true;
}

void sharing_answer(struct run *run, const struct request *request)
{
	struct sharing *sharing = &run->sharing;
	struct share *share = request->share;
	if (!share)
		return;
	struct record answer = run->emitter.record;
	answer.fields.items += run->emitter.inherited_count;
	answer.fields.count -= run->emitter.inherited_count;
	sharing->text.size = 0;
	record_write(&answer, &sharing->text);
	store(sharing, share, buffer_span(&sharing->text));
	if (share->first)
		record_parse(&sharing->answer, buffer_span(&sharing->text));
	for (const struct request *other = share->first; other;
	     other = other->next)
		write_answer(run, other);
}

void sharing_free(struct sharing *sharing)
{
	if (sharing->has_file && sharing->file >= 0)
		close(sharing->file);
	table_free(&sharing->by_url);
	vector_free(&sharing->shares);
	arena_free(&sharing->arena);
	record_free(&sharing->answer);
	buffer_free(&sharing->text);
}
