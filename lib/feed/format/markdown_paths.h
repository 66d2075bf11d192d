/* Where in a folder a page's Markdown file goes. */
#ifndef WASH_MARKDOWN_PATHS_H
#define WASH_MARKDOWN_PATHS_H

#include "web/url/url.h"

/* Saved pages get this host, so that their links resolve as URLs do. */
#define SAVED_PAGES_HOST "saved.invalid"

/*
 * Adds the path less its ending: https://example.com/docs/ gives
 * example.com/docs/index. Its names hold only letters, digits and "-_.", start
 * with a letter, a digit or "_", and never end in ".md".
 */
void markdown_path_add(struct buffer *out, const struct url *url);

/* Adds a name of that kind for any text. */
void markdown_path_add_name(struct buffer *out, span text);

/* Adds the link that leads from one file to another. */
void markdown_path_add_relative(struct buffer *out, span from, span to);

#endif
