#include "page/page.h"

#include "core/limits.h"
#include "core/utf8.h"

static void list_declarations(struct page *page)
{
	static const bool declares[TAG_COUNT] = {
		[TAG_BASE] = true,   [TAG_LINK] = true,  [TAG_META] = true,
		[TAG_SCRIPT] = true, [TAG_TITLE] = true, [TAG_TEMPLATE] = true,
	};
	const struct node *nodes = page->document.nodes.items;
	size_t count = page->document.nodes.count;
	page->declarations.count = 0;
	for (node_id id = 1; id < count; id++) {
		if (!declares[nodes[id].tag] || nodes[id].flags)
			continue;
		if (nodes[id].tag == TAG_TEMPLATE)
			id = nodes[id].end - 1;
		else
			vector_push(&page->declarations, id);
	}
}

/* The address of the first such element that has one, and this `rel` if given.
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

/* The link's absolute form if that is an http(s) address; otherwise absent. */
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

static void analyse(struct page *page, span url)
{
	html_parse_source(&page->document);
	list_declarations(page);
	page->url = url.size ? arena_copy(&page->document.arena, url) : NO_SPAN;
	page->base = NO_SPAN;
	page->base_parts = (struct url){0};

	span canonical = declared_address(page, TAG_LINK, "canonical");
	move_base(page, url);
	if (!page->base.data)
		move_base(page, canonical);
	move_base(page, declared_address(page, TAG_BASE, NULL));
	page->canonical = web_address(page, canonical);
}

const char *page_load(struct page *page, struct record *record)
{
	struct buffer *source = &page->document.source;
	source->size = 0;
	if (!record_add_text_to(record, "html", source)) {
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
	analyse(page, record_text(record, "url"));
	return NULL;
}

void page_parse(struct page *page, span html, span url)
{
	page->document.source.size = 0;
	buffer_add(&page->document.source, html);
	analyse(page, url);
}

void page_remove(struct page *page, const node_id *ids, size_t count)
{
	html_remove(&page->document, ids, count);
	list_declarations(page);
}

span page_resolve(struct page *page, span reference)
{
	page->scratch.size = 0;
	if (!reference.data || url_resolve(&page->scratch, reference,
					   &page->base_parts) == URL_INVALID)
		return span_trim(reference);
	return arena_copy(&page->document.arena, buffer_span(&page->scratch));
}

void page_free(struct page *page)
{
	html_free(&page->document);
	vector_free(&page->declarations);
	buffer_free(&page->scratch);
}
