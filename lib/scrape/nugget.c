#include "scrape/nugget.h"

#include "core/cli/output.h"
#include "core/clock.h"
#include "page/meta_tags.h"
#include "text/words/language.h"
#include "web/html/serialize.h"

/* JSON values that all records of a page share. Absent ones are left out. */
struct shared {
	int64_t now_ms;
	span timestamp, total, batch, source, language, template;
};

/* Moves what was added to `json` into the arena. */
static span take_json(struct nugget_writer *writer, struct arena *arena)
{
	span json = arena_copy(arena, buffer_span(&writer->json));
	writer->json.size = 0;
	return json;
}

static span shared_number(struct nugget_writer *writer, int64_t number)
{
	buffer_add_integer(&writer->json, number);
	return take_json(writer, &writer->page->document.arena);
}

static span shared_text(struct nugget_writer *writer, span text)
{
	if (!text.size)
		return NO_SPAN;
	json_add_string(&writer->json, text);
	return take_json(writer, &writer->page->document.arena);
}

static void append(struct nugget_writer *writer, const char *name, span json)
{
	if (json.data)
		record_append(&writer->record, span_of(name), json);
}

static void append_json(struct nugget_writer *writer, const char *name)
{
	append(writer, name, take_json(writer, &writer->record.arena));
}

static void add_value(struct nugget_writer *writer, struct excerpt excerpt)
{
	writer->text.size = 0;
	excerpt_add_text(&writer->text, writer->page, &excerpt);
	json_add_string(&writer->json, buffer_span(&writer->text));
}

/* This and the next return whether anything was found. */
static bool add_first(struct nugget_writer *writer, struct query *query,
		      const struct excerpt *excerpt)
{
	const struct hit *hit = NULL;
	node_id id = excerpt->hit.element;
	if (!query->selector && !query->xpath && !query->attribute) {
		add_value(writer, *excerpt);
		return true;
	}
	do
		hit = query_first(query, id);
	while (!hit &&
	       (id = excerpt_next(&writer->page->document, excerpt, id)));
	if (hit)
		add_value(writer, excerpt_of(*hit));
	else
		buffer_add_string(&writer->json, "null");
	return hit;
}

static bool add_list(struct nugget_writer *writer, struct query *query,
		     const struct excerpt *excerpt)
{
	const char *separator = "";
	node_id id = excerpt->hit.element;
	buffer_add_byte(&writer->json, '[');
	do {
		query_all(query, id);
		vector_each(hit, &query->hits) {
			buffer_add_string(&writer->json, separator);
			add_value(writer, excerpt_of(*hit));
			separator = ",";
		}
	} while ((id = excerpt_next(&writer->page->document, excerpt, id)));
	buffer_add_byte(&writer->json, ']');
	return *separator;
}

/* Adds the HTML and the attributes that --html and --print ask for. */
static void append_extras(struct nugget_writer *writer,
			  const struct excerpt *excerpt)
{
	struct document *document = &writer->page->document;
	node_id first = excerpt->hit.element;
	const char *name;
	for (size_t i = 0; (name = output_printed_field(i)); i++) {
		span value = *name == '@'
				     ? html_attribute(document, first, name + 1)
				     : NO_SPAN;
		if (value.data) {
			struct hit hit = {first, value, name + 1};
			add_value(writer, excerpt_of(hit));
			append_json(writer, name);
		}
	}
	if (!writer->adds_html || !first || record_has(&writer->record, "html"))
		return;
	writer->text.size = 0;
	for (node_id id = first; id && id <= excerpt->last;
	     id = html_next(document, id))
		html_add_outer(&writer->text, document, id);
	record_lend_text(&writer->record, "html", buffer_span(&writer->text));
}

/* A field of the user's keeps its name. */
static void fill_row(struct nugget_writer *writer, const struct shared *shared,
		     const struct excerpt *excerpt)
{
	struct record *record = &writer->record;
	vector_each(field, &writer->plan->fields) {
		field->found |= (field->is_list ? add_list : add_first)(
			writer, &field->query, excerpt);
		append_json(writer, field->name.data);
	}
	if (!record_has(record, "href"))
		record_lend_text(
			record, "href",
			excerpt_link(&writer->links, writer->page, excerpt));
	append(writer, "source", shared->source);
	if (!record_has(record, "template"))
		append(writer, "template", shared->template);
}

static span tag_of(struct nugget_writer *writer, node_id id)
{
	const struct document *document = &writer->page->document;
	if (!id)
		return NO_SPAN;
	writer->text.size = 0;
	html_add_name(&writer->text, document, id);
	return arena_copy(&writer->record.arena, buffer_span(&writer->text));
}

static void fill_nugget(struct nugget_writer *writer,
			const struct shared *shared,
			const struct excerpt *excerpt, span text,
			size_t position)
{
	struct record *record = &writer->record;
	struct uuid_json *uuid = arena_allocate(&record->arena, sizeof *uuid);
	append(writer, "timestamp", shared->timestamp);
	record_lend_text(record, "text", text);
	record_lend_text(record, "href",
			 excerpt_link(&writer->links, writer->page, excerpt));
	record_lend_text(record, "tag", tag_of(writer, excerpt->hit.element));
	buffer_add_integer(&writer->json, (int64_t)position);
	append_json(writer, "position");
	append(writer, "total", shared->total);
	append(writer, "uuid", uuid_next(&writer->uuids, shared->now_ms, uuid));
	append(writer, "batch", shared->batch);
	append(writer, "source", shared->source);
	append(writer, "language", shared->language);
	append(writer, "template", shared->template);
}

void nuggets_write(struct nugget_writer *writer, struct job *job,
		   struct gathering *gathering)
{
	struct page *page = writer->page;
	bool as_rows = writer->plan->fields.count;
	struct uuid_json batch;
	struct shared shared = {
		.now_ms = clock_unix_ms(),
		.source = page->url.size ? shared_text(writer, page->url)
					 : span_of("null"),
		.template = shared_text(writer, writer->template),
	};
	writer->links = (struct link_memory){0};
	if (!as_rows && gathering->kept.count) {
		struct language language = language_of_tag(page_language(page));
		shared.timestamp = shared_number(writer, shared.now_ms);
		shared.total =
			shared_number(writer, (int64_t)gathering->kept.count);
		shared.batch = uuid_next(&writer->uuids, shared.now_ms, &batch);
		shared.language = shared_text(writer, span_of(language.code));
	}
	for (size_t i = 0; i < gathering->kept.count; i++) {
		struct excerpt excerpt = gathered_excerpt(gathering, i);
		gathering_enter(gathering);
		record_clear(&writer->record);
		if (as_rows)
			fill_row(writer, &shared, &excerpt);
		else
			fill_nugget(writer, &shared, &excerpt,
				    gathered_text(gathering, i), i);
		append_extras(writer, &excerpt);
		if (!plan_fault(writer->plan))
			job_emit(job, &writer->record);
		gathering_leave(gathering);
	}
}

void nugget_writer_free(struct nugget_writer *writer)
{
	record_free(&writer->record);
	buffer_free(&writer->json);
	buffer_free(&writer->text);
}
