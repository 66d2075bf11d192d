/* Which elements are preformatted text, such as a program. */
#ifndef WASH_CODE_H
#define WASH_CODE_H

#include "page/page.h"

/* A <pre>, or what a highlighter or a style makes look like one. */
bool page_is_code_block(struct page *page, node_id id);

#endif
