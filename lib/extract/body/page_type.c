#include "extract/body/body_work.h"
#include "page/shell.h"

const char *page_type_name(enum page_type type)
{
	static const char *const names[PAGE_TYPE_COUNT] = {
		[PAGE_ARTICLE] = "article",
		[PAGE_FORUM] = "forum",
		[PAGE_PRODUCT] = "product",
		[PAGE_LISTING] = "listing",
		[PAGE_DOCUMENTATION] = "documentation",
		[PAGE_OTHER] = "other",
		[PAGE_WALL] = "wall",
	};

	return names[type];
}

enum page_type page_type_of(const struct body *body)
{
	const struct body_work *work = body->work;

	if (body->declared.data)
		return PAGE_ARTICLE;
	if (body->confidence < 0.5F &&
	    (work->title_roles & TEXT_ROLE(WALL) || page_is_shell(work->page)))
		return PAGE_WALL;
	if (work->kinds[KIND_ARTICLE] > 0.5F)
		return PAGE_ARTICLE;
	return work->kinds[KIND_FORUM] > 0.5F ? PAGE_FORUM : PAGE_OTHER;
}
