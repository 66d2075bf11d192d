#include "extract/published/dater.h"

#include <sys/stat.h>

#include "core/record/claim.h"
#include "extract/published/date_search.h"

/* Where a record's dates may come from, apart from its link. */
struct sources {
	bool page; /* in place of the text */
	bool text;
	bool date;    /* the field of that name */
	bool visited; /* as what "yesterday" counts from */
};

/* What is worked out for one record. */
struct task {
	struct record *record;
	const struct dater_options *options;
	struct date_context context;
	struct date_locale locale;
	struct page_dates *dates;
	struct buffer *reason; /* NULL unless it is wanted */
	const char *unread_field;
	struct sources sources;
};

static const struct dater_options default_options;

static span text_or_number(struct record *record, const char *name)
{
	span value = record_get(record, name);
	return json_type(value) == JSON_NUMBER
		       ? value
		       : span_trim(record_text(record, name));
}

static struct sources sources_of(struct record *record)
{
	struct record_kind kind;
	record_kind(&kind, record);
	bool is_page = kind_is_page(&kind);
	bool is_article = kind.writers & BY_ARTICLE;
	return (struct sources){
		.page = is_page,
		/* The dates in an article's body are those of events. */
		.text = !is_article,
		/* Beside a page, a `date` is often that of someone's crawl. */
		.date = is_page || is_article
				? kind_has_column(&kind, FIELD_date)
				: kind.named[FIELD_date] != NULL,
		.visited = kind.named[FIELD_visited] &&
			   !kind_has_users_column(&kind, FIELD_visited),
	};
}

/* A saved page's "yesterday" counts from when its file was written. */
static struct date time_of_saving(struct record *record)
{
	/* Archives that are built to be reproducible reset the time. */
	const time_t year_2001 = 978307200;
	span path = record_text(record, "path");
	struct stat file;
	struct date now = date_now();
	return path.size &&
			       !stat(arena_copy(&record->arena, path).data,
				     &file) &&
			       file.st_mtime >= year_2001 &&
			       file.st_mtime < date_to_unix(now)
		       ? date_from_unix(file.st_mtime, now.offset)
		       : now;
}

static struct task begin(struct record *record, struct sources sources,
			 struct page_dates *dates,
			 const struct dater_options *options)
{
	struct task task = {record,
			    options,
			    {options->language},
			    .dates = dates,
			    .sources = sources};
	struct date_context *context = &task.context;
	if (!context->language.size)
		context->language = record_text(record, "language");
	/* A nugget's text is written in the way of the page that it is from. */
	context->url = record_text(record, "source");
	if (!span_starts(context->url, "http"))
		context->url = record_link(record);
	context->now = options->now;
	if (!context->now.precision &&
	    !(sources.visited && date_parse(text_or_number(record, "visited"),
					    NULL, &context->now)))
		context->now =
			sources.page ? time_of_saving(record) : date_now();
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

/* The date's JSON text, in the zone that was asked for; absent for none. */
static span json_of(struct task *task, struct date date)
{
	if (!date.precision)
		return NO_SPAN;
	struct buffer *text = &task->record->scratch;
	text->size = 0;
	buffer_add_byte(text, '"');
	date_add_iso(text, date_zone_apply(task->options->zone, date));
	buffer_add_byte(text, '"');
	return arena_take(&task->record->arena, text);
}

static void write_field(struct task *task, const char *field, struct date *date)
{
	if (!date->precision)
		return;
	record_set(task->record, field, json_of(task, *date));
	*date = date_zone_apply(task->options->zone, *date);
}

/* Returns whether `date` holds a date, or something that is written as one. */
static bool read_date_field(struct task *task, struct date_match *match)
{
	return task->sources.date &&
	       (date_read_value(text_or_number(task->record, "date"),
				&task->locale, task->context.now, match) ||
		match->fault);
}

static void take_date_field(struct task *task, struct date date)
{
	task->dates->published = date;
	if (explains(task, "published", true))
		buffer_add_string(task->reason, "the record's date");
}

static void write_fields(struct task *task)
{
	write_field(task, "published", &task->dates->published);
	write_field(task, "modified", &task->dates->modified);
}

static void settle_page_published(struct task *task)
{
	struct page_dates *dates = task->dates;
	struct date_match match;
	if (!dates->published.precision && read_date_field(task, &match) &&
	    !match.fault) {
		take_date_field(task, match.date);
	} else if (explains(task, "published", dates->published.precision)) {
		page_dates_explain_published(dates, task->reason);
	}
}

static void date_page(struct task *task, struct page *page, node_id headline)
{
	struct page_dates *dates = task->dates;
	task->context.url = NO_SPAN;
	page_dates_find(dates, page, headline, &task->context);
	task->locale = dates->search->locale;
	if (!read_field(task, "published", &dates->published))
		settle_page_published(task);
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
			buffer_add_string(task->reason, "the URL");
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

/* A field that is meant for the date outranks any that the text mentions. */
static void settle_text_published(struct task *task,
				  const struct text_dates *found)
{
	struct date_match match;
	if (!read_date_field(task, &match)) {
		choose_published(task, found);
		return;
	}
	if (match.fault)
		choose_published(task, &(struct text_dates){.faulty = match});
	else
		take_date_field(task, match.date);
	if (!task->dates->published.precision)
		task->unread_field = "date";
}

static void date_text(struct task *task)
{
	struct page_dates *dates = task->dates;
	struct text_dates found = {0};
	bool has_published = read_field(task, "published", &dates->published);
	if (!has_published && task->sources.text)
		date_find_in_text(record_text(task->record, "text"),
				  &task->locale, task->context.now, &found);
	if (!has_published)
		settle_text_published(task, &found);
	if (!read_field(task, "modified", &dates->modified) &&
	    found.modified.date.precision)
		take_match(task, "modified", &found.modified, &dates->modified);
}

/* Returns NULL, or why the record's page cannot be read. */
static const char *find_dates(struct dater *dating, struct task *task)
{
	if (!task->sources.page) {
		date_text(task);
		return NULL;
	}
	const char *error = page_load(&dating->page, task->record);
	if (error)
		return error;
	title_find(&dating->title, &dating->page);
	date_page(task, &dating->page, dating->title.headline);
	return NULL;
}

struct date_context page_dates_context(struct record *record)
{
	struct page_dates unused;
	struct task task =
		begin(record, sources_of(record), &unused, &default_options);
	task.context.url = NO_SPAN;
	return task.context;
}

void page_dates_set(struct page_dates *dates, struct record *record,
		    struct page *page, node_id headline)
{
	struct task task =
		begin(record, sources_of(record), dates, &default_options);
	date_page(&task, page, headline);
	write_fields(&task);
}

/* JSON text, or absent. */
struct stored_dates {
	span published, modified;
};

/*
 * Version 1 chose its sources by names alone, and the identity of a record with
 * no `url` holds the dates that it found. Returns false if they are today's.
 */
static bool find_stored_dates(struct dater *dating, const struct task *today,
			      struct stored_dates *stored)
{
	struct record *record = today->record;
	struct sources sources = {
		.page = record_has(record, "html") &&
			!record_has(record, "uuid"),
		.text = !record_has(record, "confidence"),
		.visited = record_has(record, "visited"),
	};
	if (!memcmp(&sources, &today->sources, sizeof sources) ||
	    record_text(record, "url").size)
		return false;
	struct task task = begin(record, sources, today->dates, today->options);
	if (find_dates(dating, &task))
		return false;
	span published = json_of(&task, task.dates->published);
	span modified = json_of(&task, task.dates->modified);
	stored->published =
		published.data ? published : record_get(record, "published");
	stored->modified =
		modified.data ? modified : record_get(record, "modified");
	task.dates->published = task.dates->modified = (struct date){0};
	return true;
}

static void pin_if_changed(struct record *record, const char *name, span stored)
{
	if (!span_equal(stored, record_get(record, name)))
		record_pin(record, name, stored);
}

const char *dater_run(struct dater *dating, struct record *record,
		      const struct dater_options *options)
{
	struct task task =
		begin(record, sources_of(record), &dating->dates, options);
	dating->reason.size = 0;
	task.reason = options->explain ? &dating->reason : NULL;
	struct stored_dates stored;
	bool may_change_identity = find_stored_dates(dating, &task, &stored);
	const char *error = find_dates(dating, &task);
	if (error)
		return error;

	struct claim claim = claim_begin(
		record, BY_DATE | (task.reason ? BY_DATE_REASON : 0));
	write_fields(&task);
	if (task.reason)
		record_set_text(record, "date_reason",
				buffer_span(task.reason));
	if (may_change_identity) {
		pin_if_changed(record, "published", stored.published);
		pin_if_changed(record, "modified", stored.modified);
	}
	claim_end(record, claim);
	dating->unread_field = task.unread_field;
	return NULL;
}

void dater_free(struct dater *dating)
{
	page_dates_free(&dating->dates);
	buffer_free(&dating->reason);
	title_free(&dating->title);
	page_free(&dating->page);
}
