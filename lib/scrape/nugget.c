#include "scrape/nugget.h"

#include "core/cli/output.h"
#include "core/clock.h"
#include "page/meta_tags.h"
#include "scrape/front_page.h"
#include "text/words/language.h"
#include "web/html/serialize.h"

/* The fields that all nuggets of a page share. Zero ones are left out. */
struct shared {
	struct field timestamp, total, batch, source, language, channel;
};

/* Keeps the name and value together, as record_write copies them fastest. */
static struct field shared_field(struct row_writer *writer, const char *name,
				 span json)
{
	size_t name_size = strlen(name), start = name_size + strlen("\"\":");
	if (!json.size)
		return (struct field){0};
	char *text = arena_allocate(&writer->page->document.arena,
				    start + json.size);
	*text = '"';
	mempcpy(mempcpy(mempcpy(text + 1, name, name_size), "\":", 2),
		json.data, json.size);
	return (struct field){{text + 1, name_size}, {text + start, json.size}};
}

/* The result of these two lasts until the writer's text is next used. */
static span json_of_integer(struct row_writer *writer, int64_t number)
{
	writer->text.size = 0;
	buffer_add_integer(&writer->text, number);
	return buffer_span(&writer->text);
}

static span json_of_text(struct row_writer *writer, span text)
{
	writer->text.size = 0;
	if (text.size)
		json_add_string(&writer->text, text);
	return buffer_span(&writer->text);
}

static struct shared shared_of(struct row_writer *writer, int64_t now_ms,
			       size_t total, span batch)
{
	struct page *page = writer->page;
	struct language language = language_of_tag(page_language(page));
	struct shared shared;
	shared.timestamp = shared_field(writer, "timestamp",
					json_of_integer(writer, now_ms));
	shared.total = shared_field(writer, "total",
				    json_of_integer(writer, (int64_t)total));
	shared.batch = shared_field(writer, "batch", batch);
	shared.source = shared_field(
		writer, "source",
		span_either(json_of_text(writer, page->url), span_of("null")));
	shared.language =
		shared_field(writer, "language",
			     json_of_text(writer, span_of(language.code)));
	shared.channel = shared_field(writer, FRONT_PAGE_FIELD,
				      row_writer_channel(writer));
	return shared;
}

static inline void append_shared(struct record *record,
				 const struct field *field)
{
	if (field->name.data)
		vector_push(&record->fields, *field);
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
	writer->places_written = 0;
	for (size_t i = 0; i < gathering->kept.count; i++) {
		struct excerpt excerpt = gathered_excerpt(gathering, i);
		if (needs_place(writer->page, excerpt))
			link_places_add(&writer->places, writer->page,
					excerpt.hit.element,
					gathered_text(gathering, i));
	}
}

static void add_place(struct row_writer *writer)
{
	writer->text.size = 0;
	link_places_describe(&writer->places, writer->places_written++,
			     &writer->text);
	record_append_text(&writer->record, "place",
			   arena_take(&writer->record.arena, &writer->text));
}

static void fill_nugget(struct row_writer *writer, const struct shared *shared,
			struct gathering *gathering, size_t position, span uuid)
{
	struct record *record = &writer->record;
	struct excerpt excerpt = gathered_excerpt(gathering, position);
	record_clear(record);
	append_shared(record, &shared->timestamp);
	record_append_text(record, "text", gathered_text(gathering, position));
	span link = excerpt_link(&writer->links, writer->page, &excerpt);
	record_append_text(record, "href", link);
	record_append_text(record, "tag", tag_of(writer, excerpt.hit.element));
	record_append(record, span_of("position"),
		      arena_copy(&record->arena,
				 json_of_integer(writer, (int64_t)position)));
	append_shared(record, &shared->total);
	record_append(record, span_of("uuid"), uuid);
	append_shared(record, &shared->batch);
	append_shared(record, &shared->source);
	append_shared(record, &shared->language);
	if (needs_place(writer->page, excerpt))
		add_place(writer);
	if (link.size)
		append_shared(record, &shared->channel);
	row_writer_add_template(writer);
	row_writer_add_extras(writer, &excerpt);
	kept_columns_join(&writer->kept, record);
}

void nuggets_write(struct row_writer *writer, struct job *job,
		   struct gathering *gathering, struct uuid_source *uuids)
{
	struct uuid_json batch, uuid;
	if (!gathering->kept.count)
		return;
	int64_t now_ms = clock_unix_ms();
	struct shared shared = shared_of(writer, now_ms, gathering->kept.count,
					 uuid_next(uuids, now_ms, &batch));
	place_links(writer, gathering);
	for (size_t i = 0; i < gathering->kept.count; i++) {
		gathering_enter(gathering);
		fill_nugget(writer, &shared, gathering, i,
			    uuid_next(uuids, now_ms, &uuid));
		if (!plan_fault(writer->plan))
			job_emit(job, &writer->record);
		gathering_leave(gathering);
	}
}
