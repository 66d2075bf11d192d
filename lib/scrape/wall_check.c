#include "scrape/wall_check.h"

#include "page/texts.h"

enum { MOST_LINKS = 20, MOST_PROSE = 10000 };

bool wall_check_page(struct wall_check *check, struct page *page)
{
	if (page_prose_size(page) > MOST_PROSE)
		return false;
	title_find(&check->title, page);
	body_find(&check->body, page, &check->title);
	return check->body.type == PAGE_WALL;
}

bool wall_check_front_page(struct wall_check *check, struct page *page,
			   struct record *record)
{
	if (!record_has(record, "status") || record_has(record, "source"))
		return false;
	size_t links = 0;
	html_each_descendant(id, &page->document, 0)
		if (html_tag(&page->document, id) == TAG_A &&
		    ++links > MOST_LINKS)
			return false;
	return wall_check_page(check, page);
}

void wall_check_free(struct wall_check *check)
{
	body_free(&check->body);
	title_free(&check->title);
}
