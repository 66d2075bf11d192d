#include "date/page.h"

void page_dates_find(struct page_dates *dates, struct page *page,
		     const struct metadata *metadata, node_id headline,
		     const struct date_context *context)
{
	(void)metadata;
	node_id time =
		html_find(&page->document,
			  html_parent(&page->document, headline), TAG_TIME);
	date_parse(html_attribute(&page->document, time, "datetime"), context,
		   &dates->published);
}

void page_dates_set(struct page_dates *dates, struct record *record,
		    struct page *page, const struct metadata *metadata,
		    node_id headline)
{
	page_dates_find(dates, page, metadata, headline, NULL);
	page->scratch.size = 0;
	date_add_iso(&page->scratch, dates->published);
	if (page->scratch.size && !record_has(record, "published"))
		record_set_text(record, "published",
				buffer_span(&page->scratch));
}

void page_dates_free(struct page_dates *dates)
{
	*dates = (struct page_dates){0};
}
