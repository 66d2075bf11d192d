/* What sort of page this is. body_find sets it, as `body.type`. */
#ifndef WASH_PAGE_TYPE_H
#define WASH_PAGE_TYPE_H

enum page_type {
	PAGE_ARTICLE,
	PAGE_FORUM,
	PAGE_PRODUCT,
	PAGE_LISTING,
	PAGE_DOCUMENTATION,
	PAGE_OTHER,
	/*
	 * It stands in for what was asked for: a bot check, a request for
	 * consent, a login, an error or an empty shell.
	 */
	PAGE_WALL,
	PAGE_TYPE_COUNT
};

/* The value of the field `page_type`. */
const char *page_type_name(enum page_type type);

#endif
