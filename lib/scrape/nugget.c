#include "scrape/nugget.h"

#include "core/cli/output.h"
#include "core/clock.h"
#include "page/meta_tags.h"
#include "scrape/front_page.h"
#include "text/words/language.h"
#include "web/html/serialize.h"

/* JSON values that all nuggets of a page share. Absent ones are left out. */
struct shared {
	int64_t now_ms;
	span timestamp, total, batch, source, language, channel;
	size_t links_written;
};

static span number_in(struct arena *arena, struct row_writer *writer,
		      int64_t number)
{
	writer->text.size = 0;
	buffer_add_integer(&writer->text, number);
	return arena_take(arena, &writer->text);
}

static span shared_text(struct row_writer *writer, span text)
{
	if (!text.size)
		return NO_SPAN;
	writer->text.size = 0;
	json_add_string(&writer->text, text);
	return arena_take(&writer->page->document.arena, &writer->text);
}

static void append(struct record *record, const char *name, span json)
{
	if (json.data)
		record_append(record, span_of(name), json);
}

static span tag_of(struct row_writer *writer, node_id id)
{
	if (!id)
		return NO_SPAN;
	writer->text.size = 0;
	html_add_name(&writer->text, &writer->page->document, id);
	return arena_take(&writer->record.arena, &writer->text);
}

/* With --print, nothing after us could read it. */
static bool needs_place(const struct page *page, struct excerpt excerpt)
{
	return html_tag(&page->document, excerpt.hit.element) == TAG_A &&
	       (!output_printed_field(0) || output_prints("place"));
}

static void place_links(struct row_writer *writer, struct gathering *gathering)
{
	link_places_clear(&writer->places);
	for (size_t i = 0; i < gathering->kept.count; i++) {
		struct excerpt excerpt = gathered_excerpt(gathering, i);
		if (needs_place(writer->page, excerpt))
			link_places_add(&writer->places, writer->page,
					excerpt.hit.element,
					gathered_text(gathering, i));
	}
}

static void add_place(struct row_writer *writer, size_t index)
{
	writer->text.size = 0;
	link_places_describe(&writer->places, index, &writer->text);
	record_lend_text(&writer->record, "place",
			 arena_take(&writer->record.arena, &writer->text));
}

static void fill_nugget(struct row_writer *writer, struct shared *shared,
			struct gathering *gathering, size_t position, span uuid)
{
	struct record *record = &writer->record;
	struct excerpt excerpt = gathered_excerpt(gathering, position);
	record_clear(record);
	append(record, "timestamp", shared->timestamp);
	record_lend_text(record, "text", gathered_text(gathering, position));
	span link = excerpt_link(&writer->links, writer->page, &excerpt);
	record_lend_text(record, "href", link);
	record_lend_text(record, "tag", tag_of(writer, excerpt.hit.element));
	append(record, "position",
	       number_in(&record->arena, writer, (int64_t)position));
	append(record, "total", shared->total);
	append(record, "uuid", uuid);
	append(record, "batch", shared->batch);
	append(record, "source", shared->source);
	append(record, "language", shared->language);
	if (needs_place(writer->page, excerpt))
		add_place(writer, shared->links_written++);
	if (link.size)
		append(record, "channel", shared->channel);
	row_writer_add_template(writer);
	row_writer_add_extras(writer, &excerpt);
	kept_columns_join(&writer->kept, record);
}

void nuggets_write(struct row_writer *writer, struct job *job,
		   struct gathering *gathering, struct uuid_source *uuids)
{
	struct page *page = writer->page;
	struct arena *arena = &page->document.arena;
	struct uuid_json batch, uuid;
	if (!gathering->kept.count)
		return;
	struct language language = language_of_tag(page_language(page));
	struct shared shared = {.now_ms = clock_unix_ms()};
	shared.timestamp = number_in(arena, writer, shared.now_ms);
	shared.total = number_in(arena, writer, (int64_t)gathering->kept.count);
	shared.batch = uuid_next(uuids, shared.now_ms, &batch);
	shared.source = page->url.size ? shared_text(writer, page->url)
				       : span_of("null");
	shared.language = shared_text(writer, span_of(language.code));
	writer->text.size = 0;
	front_page_add_channel(&writer->text, page);
	if (writer->text.size)
		shared.channel = arena_take(arena, &writer->text);
	place_links(writer, gathering);
	for (size_t i = 0; i < gathering->kept.count; i++) {
		gathering_enter(gathering);
		fill_nugget(writer, &shared, gathering, i,
			    uuid_next(uuids, shared.now_ms, &uuid));
		if (!plan_fault(writer->plan))
			job_emit(job, &writer->record);
		gathering_leave(gathering);
	}
}
