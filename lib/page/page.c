#include "page/page.h"

#include "core/limits.h"
#include "core/utf8.h"
#include "page/prices.h"
#include "page/repeats.h"
#include "page/streamed.h"
#include "web/html/text.h"

/*
 * Forgets all facts, and lists the elements that every load needs. Returns
 * whether the page has a place for streamed content.
 */
static bool start_over(struct page *page)
{
	static const bool declares[TAG_COUNT] = {
		[TAG_BASE] = true,   [TAG_LINK] = true,  [TAG_META] = true,
		[TAG_SCRIPT] = true, [TAG_TITLE] = true, [TAG_TEMPLATE] = true,
	};
	const struct node *nodes = page->document.nodes.items;
	size_t count = page->document.nodes.count;
	bool has_placeholder = false;
	page->facts.known = 0;
	page->declarations.count = 0;
	for (node_id id = 1; id < count; id++) {
		if (!declares[nodes[id].tag] || nodes[id].flags)
			continue;
		if (nodes[id].tag != TAG_TEMPLATE) {
			vector_push(&page->declarations, id);
			continue;
		}
		has_placeholder |= streamed_is_placeholder(&page->document, id);
		id = nodes[id].end - 1;
	}
	return has_placeholder;
}

/* The URL of the first such element that has one, and this `rel` if given.
 */
static span declared_address(struct page *page, enum tag tag, const char *rel)
{
	struct document *document = &page->document;
	vector_each(id, &page->declarations) {
		if (html_tag(document, *id) != tag ||
		    (rel &&
		     !span_has_word(html_raw_attribute(document, *id, "rel"),
				    span_of(rel))))
			continue;
		span href = span_trim(html_attribute(document, *id, "href"));
		if (href.size)
			return href;
	}
	return NO_SPAN;
}

/* The link's absolute form if that is an http(s) URL; otherwise absent. */
static span web_address(struct page *page, span link)
{
	/* Every link repeats the base, so an absurd one would cost too much. */
	enum { LONGEST_BASE = 8192 };
	page->scratch.size = 0;
	if (!link.size || link.size > LONGEST_BASE ||
	    url_resolve(&page->scratch, link, &page->base_parts) != URL_WEB)
		return NO_SPAN;
	return arena_copy(&page->document.arena, buffer_span(&page->scratch));
}

static void move_base(struct page *page, span link)
{
	span address = web_address(page, link);
	if (address.data) {
		page->base = address;
		page->base_parts = url_split(address);
	}
}

static const char *analyse(struct page *page, span url)
{
	bool is_whole = html_parse_source(&page->document);
	if (start_over(page)) {
		streamed_place(&page->document);
		start_over(page);
	}
	page->url = url.size ? arena_copy(&page->document.arena, url) : NO_SPAN;
	page->base = NO_SPAN;
	page->base_parts = (struct url){0};

	span canonical = declared_address(page, TAG_LINK, "canonical");
	move_base(page, url);
	if (!page->base.data)
		move_base(page, canonical);
	move_base(page, declared_address(page, TAG_BASE, NULL));
	page->canonical = web_address(page, canonical);
	return is_whole ? NULL : "the page has more than 4 million elements";
}

const char *page_load(struct page *page, struct record *record)
{
	struct buffer *source = &page->document.source;
	if (!record_take_text(record, "html", source)) {
		if (record_has(record, "html"))
			return "its html is not a string";
		return record_link(record).data
			       ? "the record has no html; wash-fetch turns a link into a page"
			       : "the record has no html";
	}
	/* A page at the limit may have trebled on its way to UTF-8. */
	if (source->size > PAGE_SIZE_LIMIT &&
	    utf8_count(buffer_span(source)) > PAGE_SIZE_LIMIT)
		return "the page is larger than 64 MB";
	return analyse(page, record_text(record, "url"));
}

const char *page_parse(struct page *page, span html, span url)
{
	page->document.source.size = 0;
	buffer_add(&page->document.source, html);
	return analyse(page, url);
}

void page_remove(struct page *page, const node_id *ids, size_t count)
{
	html_remove(&page->document, ids, count);
	start_over(page);
}

span page_resolve(struct page *page, span reference)
{
	page->scratch.size = 0;
	if (!reference.data || url_resolve(&page->scratch, reference,
					   &page->base_parts) == URL_INVALID)
		return span_trim(reference);
	return arena_copy(&page->document.arena, buffer_span(&page->scratch));
}

static span decode(struct page *page, span written)
{
	page->scratch.size = 0;
	struct text_writer writer = text_begin(&page->scratch);
	text_add_encoded(&writer, written);
	return page->scratch.size
		       ? arena_take(&page->document.arena, &page->scratch)
		       : NO_SPAN;
}

span page_clean_text(struct page *page, span written)
{
	if (!written.size)
		return NO_SPAN;
	span text = decode(page, written);
	/* Templates often escape what was escaped already. */
	if (span_find_byte(text, '&') && span_find_byte(text, ';'))
		return decode(page, text);
	return text;
}

static void index_ids(struct page *page)
{
	node_list named = {0};
	table_clear(&page->facts.ids);
	html_find_with_attribute(&page->document, "id", &named);
	vector_each(id, &named) {
		struct table_entry *entry =
			table_add(&page->facts.ids,
				  html_attribute(&page->document, *id, "id"));
		if (!entry->value)
			entry->value = *id;
	}
	vector_free(&named);
}

node_id page_element_with_id(struct page *page, span id)
{
	if (facts_need(&page->facts, FACT_IDS))
		index_ids(page);
	const struct table_entry *entry = table_find(&page->facts.ids, id);
	return entry ? (node_id)entry->value : 0;
}

static void free_facts(struct page_facts *facts)
{
	vector_free(&facts->element_numbers);
	vector_free(&facts->elements);
	vector_free(&facts->names);
	vector_free(&facts->name_numbers);
	vector_free(&facts->name_words);
	vector_free(&facts->name_numbering.slots);
	table_free(&facts->controlled_ids);
	free(facts->role_cache);
	vector_free(&facts->texts);
	vector_free(&facts->top_headings);
	vector_free(&facts->links);
	table_free(&facts->ids);
	table_free(&facts->anchor_names);
	vector_free(&facts->meta_tags);
	vector_free(&facts->items);
	table_free(&facts->item_ids);
	buffer_free(&facts->decoded_id);
	table_free(&facts->table_numbers);
	vector_free(&facts->tables);
	prices_free(facts->prices);
	repeats_free(facts->repeats);
	*facts = (struct page_facts){0};
}

void page_free(struct page *page)
{
	free_facts(&page->facts);
	html_free(&page->document);
	vector_free(&page->declarations);
	buffer_free(&page->scratch);
}
