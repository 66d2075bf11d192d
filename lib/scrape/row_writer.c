#include "scrape/row_writer.h"

#include "core/cli/output.h"
#include "core/record/columns.h"
#include "extract/rows/title_link.h"
#include "page/anchors.h"
#include "scrape/front_page.h"
#include "web/html/serialize.h"

void row_writer_begin(struct row_writer *writer, struct record *input)
{
	writer->links = (struct link_memory){0};
	writer->has_channel = false;
	field_reader_begin(&writer->reader, writer->page, input);
}

span row_writer_channel(struct row_writer *writer)
{
	if (!writer->has_channel) {
		writer->channel.size = 0;
		front_page_add_channel(&writer->channel, writer->page);
	}
	writer->has_channel = true;
	return buffer_span(&writer->channel);
}

/* Only a listing is a front page: a product's title names no feed. */
static void add_channel(struct row_writer *writer,
			const struct excerpt *excerpt)
{
	if (excerpt->hit.element <= EXCERPT_OF_PAGE.hit.element ||
	    !record_text(&writer->record, "href").size)
		return;
	span channel = row_writer_channel(writer);
	if (channel.size)
		record_append(&writer->record, span_of(FRONT_PAGE_FIELD),
			      channel);
}

void row_writer_add_template(struct row_writer *writer)
{
	if (writer->template.size && !record_has(&writer->record, "template"))
		record_lend_text(&writer->record, "template", writer->template);
}

void row_writer_add_extras(struct row_writer *writer,
			   const struct excerpt *excerpt)
{
	struct document *document = &writer->page->document;
	node_id first = excerpt->hit.element;
	const char *name;
	for (size_t i = 0; (name = output_printed_field(i)); i++) {
		span value = *name == '@'
				     ? html_attribute(document, first, name + 1)
				     : NO_SPAN;
		struct hit hit = {first, value, name + 1};
		if (value.data)
			record_set(&writer->record, name,
				   field_text_value(&writer->reader,
						    excerpt_of(hit)));
	}
	if (!writer->adds_html || !first || record_has(&writer->record, "html"))
		return;
	writer->text.size = 0;
	for (node_id id = first; id && id <= excerpt->last;
	     id = html_next(document, id))
		html_add_outer(&writer->text, document, id);
	record_lend_text(&writer->record, "html", buffer_span(&writer->text));
}

static void set_fields(struct row_writer *writer, const struct excerpt *excerpt)
{
	vector_each(field, &writer->plan->fields)
		record_set(&writer->record, field->name.data,
			   field_value(&writer->reader, field, excerpt));
}

/* The element that the user's `title` column reads, or 0. */
static node_id named_title(struct plan *plan, node_id row)
{
	vector_each(field, &plan->fields) {
		if (!span_is(field->name, "title") || field->reads_page)
			continue;
		const struct hit *hit = query_first(&field->query, row);
		return hit ? hit->element : 0;
	}
	return 0;
}

/* Version 1 gave a row its closest link, which goes on counting in its
 * identity. */
static void set_link(struct row_writer *writer, const struct excerpt *excerpt)
{
	struct page *page = writer->page;
	if (writer->plan->scope == PLAN_WHOLE_PAGE) {
		record_lend_text(&writer->record, "href", page->url);
		return;
	}
	struct card card = {excerpt->hit.element,
			    html_end(&page->document, excerpt->last)};
	node_id closest = excerpt_closest_link(&writer->links, &page->document,
					       excerpt),
		own = closest;
	if (closest > card.first && closest < card.end) {
		card.title = named_title(writer->plan, card.first);
		own = title_link_find(&writer->cards, page, card, closest);
	}
	excerpt_swap_arena(page, &writer->spare);
	span link = anchor_target(page, own);
	span former = own == closest ? link : anchor_target(page, closest);
	excerpt_swap_arena(page, &writer->spare);
	record_lend_text(&writer->record, "href", link);
	writer->former_link = span_equal(link, former) ? NO_SPAN : former;
}

static void pin_former_link(struct row_writer *writer)
{
	if (!writer->former_link.data)
		return;
	struct buffer *json = &writer->record.scratch;
	json->size = 0;
	json_add_string(json, writer->former_link);
	record_pin(&writer->record, "href",
		   arena_take(&writer->record.arena, json));
	writer->former_link = NO_SPAN;
}

/* All that comes before `source` is a column of the user's. */
static void finish_row(struct row_writer *writer, struct job *job,
		       const struct excerpt *excerpt)
{
	struct record *record = &writer->record;
	kept_columns_join(&writer->kept, record);
	record_lend_text(record, "source", writer->page->url);
	row_writer_add_template(writer);
	excerpt_swap_arena(writer->page, &writer->spare);
	row_writer_add_extras(writer, excerpt);
	excerpt_swap_arena(writer->page, &writer->spare);
	add_channel(writer, excerpt);
	columns_list_misleading(record);
	pin_former_link(writer);
	if (!plan_fault(writer->plan))
		job_emit(job, record);
	arena_reset(&writer->spare);
}

void row_writer_emit_matches(struct row_writer *writer, struct job *job,
			     struct gathering *gathering)
{
	for (size_t i = 0; i < gathering->kept.count; i++) {
		struct excerpt excerpt = gathered_excerpt(gathering, i);
		record_clear(&writer->record);
		set_fields(writer, &excerpt);
		if (!record_has(&writer->record, "href"))
			set_link(writer, &excerpt);
		finish_row(writer, job, &excerpt);
	}
}

/* What a text filter makes of a row's values, at any depth. */
struct verdict {
	bool is_found, is_stopped;
};

static void judge_value(struct row_writer *writer,
			const struct text_filter *filter, span json,
			struct verdict *verdict)
{
	enum json_type type = json_type(json);
	if (type == JSON_STRING || type == JSON_NUMBER) {
		span text = type == JSON_STRING
				    ? json_text(json, &writer->record.arena)
				    : json;
		verdict->is_found =
			verdict->is_found ||
			text_filter_finds(filter, text, &writer->text);
		verdict->is_stopped |=
			text_filter_stops(filter, text, &writer->text);
	}
	for (struct json_walk w = json_walk(json); json_next(&w);)
		judge_value(writer, filter, w.value, verdict);
}

static bool passes(struct row_writer *writer, const struct text_filter *filter)
{
	struct verdict verdict = {.is_found = !filter->terms.count};
	if (text_filter_is_empty(filter))
		return true;
	vector_each(field, &writer->record.fields)
		judge_value(writer, filter,
			    record_value(&writer->record, field), &verdict);
	return verdict.is_found && !verdict.is_stopped;
}

struct page_outcome row_writer_emit_mode(struct row_writer *writer,
					 struct job *job,
					 const struct mode *mode,
					 struct mode_work *work,
					 const struct gather_options *options)
{
	struct page_outcome outcome = {0};
	work->rows.count = 0;
	mode->find(work);
	for (size_t i = 0; i < work->rows.count; i++) {
		record_clear(&writer->record);
		if (!mode->fill(work, i, &writer->record))
			continue;
		outcome.found = true;
		if (outcome.emitted == options->limit)
			break;
		if (!passes(writer, &options->filter))
			continue;
		set_fields(writer, &work->rows.items[i]);
		finish_row(writer, job, &work->rows.items[i]);
		outcome.emitted++;
	}
	return outcome;
}

void row_writer_free(struct row_writer *writer)
{
	link_places_free(&writer->places);
	kept_columns_free(&writer->kept);
	cards_free(&writer->cards);
	record_free(&writer->record);
	field_reader_free(&writer->reader);
	buffer_free(&writer->channel);
	buffer_free(&writer->text);
	arena_free(&writer->spare);
}
