/* Whether a page is an empty shell, which its scripts are meant to fill. */
#ifndef WASH_SHELL_H
#define WASH_SHELL_H

#include "page/page.h"

/*
 * True if the page has a script, and shows less than a sentence or two besides
 * its menus, header, footer and dialogs. It needs no model, and stops reading
 * as soon as it has found enough text.
 */
bool page_is_shell(struct page *page);

#endif
