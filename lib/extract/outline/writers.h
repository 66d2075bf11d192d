/* The three forms of an article's content. None ends with a line break. */
#ifndef WASH_WRITERS_H
#define WASH_WRITERS_H

#include "extract/outline/outline.h"

/*
 * A blank line between paragraphs, a line for each item or row, and a tab
 * between cells. Pictures and their captions are left out.
 */
void outline_write_text(struct buffer *out, const struct outline *outline);

/* CommonMark, with GitHub's tables, maths, notes, callouts and tasks. */
void outline_write_markdown(struct buffer *out, const struct outline *outline,
			    struct buffer *scratch);

/* HTML of a few plain elements, whose only attributes are those we write. */
void outline_write_html(struct buffer *out, const struct outline *outline);

/* The HTML tag of one piece, for the styles that Markdown has no marks for. */
void outline_write_html_tag(struct buffer *out, const struct outline *outline,
			    const struct piece *piece);

#endif
