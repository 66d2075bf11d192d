/* The three forms of an article's content. None ends with a line break. */
#ifndef WASH_ARTICLE_FORMATS_H
#define WASH_ARTICLE_FORMATS_H

#include "article/outline.h"

/*
 * A blank line between paragraphs, a line for each item or row, and a tab
 * between cells. Pictures and their captions are left out.
 */
void format_text(struct buffer *out, const struct outline *outline);

/* CommonMark, with GitHub's tables. */
void format_markdown(struct buffer *out, const struct outline *outline,
		     struct buffer *scratch);

/* HTML of a few plain elements, whose only attributes are those we write. */
void format_html(struct buffer *out, const struct outline *outline);

/* The HTML tag of one piece, for the styles that Markdown has no marks for. */
void format_html_tag(struct buffer *out, const struct outline *outline,
		     const struct piece *piece);

#endif
