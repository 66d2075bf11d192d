#include "scrape/summary.h"

#include "page/meta_tags.h"
#include "scrape/excerpt.h"
#include "text/date/date.h"
#include "web/html/text.h"
#include "web/url/url.h"

static void join_text(struct buffer *out, const char *separator,
		      const struct document *document, node_id id)
{
	size_t before = out->size;
	if (before)
		buffer_add_string(out, separator);
	size_t start = out->size;
	html_add_text(out, document, id);
	if (out->size == start)
		out->size = before;
}

/* Adds a member's name or an item, unless the container has it already. */
static bool add_once(struct summary *summary, span text)
{
	if (table_add(&summary->seen, text)->value++)
		return false;
	if (summary->seen.entries.count > 1)
		buffer_add_byte(&summary->json, ',');
	json_add_string(&summary->json, text);
	return true;
}

static void open_container(struct summary *summary, char bracket)
{
	table_clear(&summary->seen);
	summary->json.size = 0;
	buffer_add_byte(&summary->json, bracket);
}

static void close_container(struct summary *summary, char bracket,
			    const char *name)
{
	buffer_add_byte(&summary->json, bracket);
	record_set(&summary->record, name, buffer_span(&summary->json));
}

static void add_link(struct summary *summary, struct page *page, node_id id)
{
	struct document *document = &page->document;
	span address = page_resolve(
		page, html_decode_value(document,
					excerpt_link_address(document, id)));
	if (address.size && !span_starts_nocase(address, "javascript:"))
		add_once(summary, address);
}

static void lend_joined(struct record *record, const char *name,
			const struct buffer *text)
{
	record_lend_text(record, name,
			 text->size ? buffer_span(text) : NO_SPAN);
}

static void set_content(struct summary *summary, struct page *page)
{
	const struct document *document = &page->document;
	struct buffer *texts[] = {&summary->headings, &summary->paragraphs,
				  &summary->captions};
	node_id read_up_to[COUNT_OF(texts)] = {0};
	for (size_t i = 0; i < COUNT_OF(texts); i++)
		texts[i]->size = 0;
	open_container(summary, '[');
	html_each_descendant(id, document, 0) {
		enum tag tag = html_tag(document, id);
		size_t kind = tag == TAG_P ? 1 : tag == TAG_FIGCAPTION ? 2 : 0;
		if (tag == TAG_TEMPLATE) {
			id = html_end(document, id) - 1;
		} else if (tag == TAG_A || tag == TAG_AREA) {
			add_link(summary, page, id);
		} else if ((kind || tag_has(tag, TRAIT_HEADING)) &&
			   id >= read_up_to[kind]) {
			join_text(texts[kind], tag == TAG_P ? "\n\n" : "\n",
				  document, id);
			read_up_to[kind] = html_end(document, id);
		}
	}
	lend_joined(&summary->record, "titles", &summary->headings);
	lend_joined(&summary->record, "text", &summary->paragraphs);
	lend_joined(&summary->record, "figcapt", &summary->captions);
	close_container(summary, ']', "links");
}

static void add_member(struct summary *summary, span name, span value)
{
	if (!add_once(summary, name))
		return;
	buffer_add_byte(&summary->json, ':');
	if (value.size)
		json_add_string(&summary->json, value);
	else
		buffer_add_string(&summary->json, "null");
}

static void set_meta(struct summary *summary, struct page *page)
{
	static const char addresses[] = "og:url og:image og:image:url og:video "
					"og:audio twitter:image twitter:url";
	open_container(summary, '{');
	add_member(summary, span_of("description"),
		   page_meta(page, "description og:description"));
	add_member(summary, span_of("keywords"),
		   page_meta(page, "keywords news_keywords"));
	add_member(summary, span_of("author"), page_meta(page, "author"));
	add_member(summary, span_of("language"), page_language(page));
	vector_each(tag, page_meta_tags(page)) {
		span value = page_clean_text(page, tag->content);
		if (!value.size || !tag->name.size)
			continue;
		if (span_is_among(tag->name, addresses))
			value = page_resolve(page, value);
		summary->scratch.size = 0;
		buffer_add_lower(&summary->scratch, tag->name);
		add_member(summary, buffer_span(&summary->scratch), value);
	}
	close_container(summary, '}', "meta");
}

static void set_times(struct record *record, struct record *input)
{
	span modified = record_text(input, "lastmod");
	struct date date;
	record_lend_text(record, "visited", record_text(input, "visited"));
	record_lend_text(record, "lastmod", modified);
	if (modified.size && date_parse(modified, NULL, &date))
		record_set_integer(record, "timestamp_UTC", date_to_unix(date));
	else
		record_lend_text(record, "timestamp_UTC", NO_SPAN);
}

void summary_make(struct summary *summary, struct page *page,
		  struct record *input)
{
	struct record *record = &summary->record;
	struct url url = {0};
	if (page->url.size)
		url_parse(&url, &summary->scratch, page->url, NULL);
	record_clear(record);
	record_lend_text(record, "url", page->url);
	record_set_text(record, "domain", url.host);
	record_lend_text(record, "name", page_title_tag(page));
	set_content(summary, page);
	record_lend_text(record, "canonical_url", page->canonical);
	set_meta(summary, page);
	set_times(record, input);
}

void summary_free(struct summary *summary)
{
	record_free(&summary->record);
	table_free(&summary->seen);
	buffer_free(&summary->headings);
	buffer_free(&summary->paragraphs);
	buffer_free(&summary->captions);
	buffer_free(&summary->json);
	buffer_free(&summary->scratch);
}
