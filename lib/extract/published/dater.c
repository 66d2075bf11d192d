#include "extract/published/dater.h"

#include "extract/published/date_search.h"

/* What is worked out for one record. */
struct task {
	struct record *record;
	const struct dater_options *options;
	struct date_context context;
	struct date_locale locale;
	struct page_dates *dates;
	struct buffer *reason; /* NULL unless it is wanted */
	const char *unread_field;
};

static span text_or_number(struct record *record, const char *name)
{
	span value = record_get(record, name);
	return json_type(value) == JSON_NUMBER
		       ? value
		       : span_trim(record_text(record, name));
}

static struct task begin(struct record *record, struct page_dates *dates,
			 const struct dater_options *options)
{
	struct task task = {
		record, options, {options->language}, .dates = dates};
	struct date_context *context = &task.context;
	if (!context->language.size)
		context->language = record_text(record, "language");
	/* A nugget's text is written in the way of the page that it is from. */
	context->url = record_text(record, "source");
	if (!span_starts(context->url, "http"))
		context->url = record_link(record);
	context->now = options->now;
	if (!context->now.precision &&
	    !date_parse(text_or_number(record, "visited"), NULL, &context->now))
		context->now = date_now();
	context->now = date_zone_convert(options->zone, context->now);
	task.locale = date_locale_of(context);
	dates->published = dates->modified = (struct date){0};
	return task;
}

/* Starts a part of the reason. Returns false if none is wanted. */
static bool explains(struct task *task, const char *field, bool found)
{
	if (task->reason)
		buffer_printf(task->reason, found ? "%s%s from " : "%sno %s: ",
			      task->reason->size ? "; " : "", field);
	return task->reason;
}

/* Returns whether the record has the field, be it readable or not. */
static bool read_field(struct task *task, const char *field, struct date *date)
{
	span text = text_or_number(task->record, field);
	if (!text.size &&
	    json_type(record_get(task->record, field)) < JSON_ARRAY)
		return false;
	struct date_match match;
	bool read = date_read_value(text, &task->locale, task->context.now,
				    &match) &&
		    !match.fault;
	*date = read ? match.date : (struct date){0};
	if (!read && !task->unread_field)
		task->unread_field = field;
	if (!explains(task, field, read))
		return true;
	match.text = match.fault ? match.text : text;
	if (read)
		buffer_add_string(task->reason, "the record");
	else
		date_explain_fault(&match, task->reason);
	return true;
}

static void write_field(struct task *task, const char *field, struct date *date)
{
	if (!date->precision)
		return;
	*date = date_zone_apply(task->options->zone, *date);
	struct buffer *text = &task->record->scratch;
	text->size = 0;
	date_add_iso(text, *date);
	record_lend_text(task->record, field,
			 arena_copy(&task->record->arena, buffer_span(text)));
}

static void write_fields(struct task *task)
{
	write_field(task, "published", &task->dates->published);
	write_field(task, "modified", &task->dates->modified);
}

static void date_page(struct task *task, struct page *page,
		      const struct metadata *metadata, node_id headline)
{
	struct page_dates *dates = task->dates;
	task->context.url = NO_SPAN;
	page_dates_find(dates, page, metadata, headline, &task->context);
	task->locale = dates->search->locale;
	if (!read_field(task, "published", &dates->published) &&
	    explains(task, "published", dates->published.precision))
		page_dates_explain_published(dates, task->reason);
	if (!read_field(task, "modified", &dates->modified) &&
	    dates->modified.precision && explains(task, "modified", true))
		page_dates_explain_modified(dates, task->reason);
}

static void take_match(struct task *task, const char *field,
		       const struct date_match *match, struct date *date)
{
	*date = match->date;
	if (explains(task, field, true))
		buffer_printf(task->reason, "the text \"%.*s\"",
			      SPAN_FORMAT(match->text));
}

/* A date in a headline's words is more often its topic's than its own. */
static bool link_is_surer(struct date linked, const struct date_match *written)
{
	if (!written->date.precision)
		return true;
	if (written->date.precision < linked.precision)
		return true;
	if (!date_compare(written->date, linked))
		return false;
	return written->from_now ||
	       (!written->set_off && written->role != DATE_ROLE_PUBLISHED);
}

static void choose_published(struct task *task, const struct text_dates *found)
{
	struct link_date linked =
		date_of_link(record_link(task->record), &task->locale);
	if (linked.date.precision && !linked.doubtful &&
	    date_day_number(linked.date) <=
		    date_day_number(task->context.now) + DAYS_AHEAD &&
	    link_is_surer(linked.date, &found->published)) {
		task->dates->published = linked.date;
		if (explains(task, "published", true))
			buffer_add_string(task->reason, "the address");
	} else if (found->published.date.precision) {
		take_match(task, "published", &found->published,
			   &task->dates->published);
	} else if (explains(task, "published", false)) {
		if (found->faulty.fault)
			date_explain_fault(&found->faulty, task->reason);
		else
			buffer_add_string(task->reason, "none was found");
	}
}

static void date_text(struct task *task)
{
	struct page_dates *dates = task->dates;
	struct text_dates found = {0};
	bool has_published = read_field(task, "published", &dates->published);
	/* The dates in an article's body are those of events. */
	if (!has_published && !record_has(task->record, "confidence"))
		date_find_in_text(record_text(task->record, "text"),
				  &task->locale, task->context.now, &found);
	if (!has_published)
		choose_published(task, &found);
	if (!read_field(task, "modified", &dates->modified) &&
	    found.modified.date.precision)
		take_match(task, "modified", &found.modified, &dates->modified);
}

void page_dates_set(struct page_dates *dates, struct record *record,
		    struct page *page, const struct metadata *metadata,
		    node_id headline)
{
	static const struct dater_options defaults;
	struct task task = begin(record, dates, &defaults);
	date_page(&task, page, metadata, headline);
	write_fields(&task);
}

/* With --html, a nugget holds its own markup, which is not a page. */
static bool has_page(struct record *record)
{
	return record_has(record, "html") && !record_has(record, "uuid");
}

const char *dater_run(struct dater *dating, struct record *record,
		      const struct dater_options *options)
{
	struct task task = begin(record, &dating->dates, options);
	dating->reason.size = 0;
	task.reason = options->explain ? &dating->reason : NULL;
	if (has_page(record)) {
		const char *error = page_load(&dating->page, record);
		if (error)
			return error;
		metadata_read(&dating->metadata, &dating->page);
		title_find(&dating->title, &dating->metadata);
		date_page(&task, &dating->page, &dating->metadata,
			  dating->title.headline);
	} else {
		date_text(&task);
	}
	write_fields(&task);
	if (task.reason)
		record_set_text(record, "date_reason",
				buffer_span(task.reason));
	dating->unread_field = task.unread_field;
	return NULL;
}

void dater_free(struct dater *dating)
{
	page_dates_free(&dating->dates);
	buffer_free(&dating->reason);
	title_free(&dating->title);
	metadata_free(&dating->metadata);
	page_free(&dating->page);
}
