/* A page's article: finding it, and giving it to a record as fields. */
#ifndef WASH_ARTICLE_H
#define WASH_ARTICLE_H

#include "extract/article_rules.h"
#include "extract/author/author.h"
#include "extract/outline/outline.h"
#include "extract/published/page_dates.h"
#include "extract/topics/topics.h"

/* A page, with what has been found in it. */
struct article_reading {
	struct page page;
	struct title title;
	struct body body;
};

/* Zero is empty; reuse one, on one thread. */
struct article {
	struct article_reading shown;
	struct article_reading declared; /* a body that is only in JSON-LD */
	bool rule_missed;         /* a selector for the body matched nothing */
	struct article_rule rule; /* of the page's template */
	/* A column of it, other than `body`, that gave no answer; or NULL. */
	const char *missed_column;

	struct css_matcher matcher; /* its matches are the body's roots */
	struct css_matcher field_matcher;
	struct page_dates dates;
	struct authors authors;
	struct topics topics;
	struct images images, no_images;
	struct outline outline;
	struct buffer text, markdown, content, scratch;
};

/* The forms that are wanted beside `text`. */
struct article_forms {
	bool markdown, content;
	struct outline_omissions omits;
};

/*
 * Finds the title and body of the record's page.
 * Returns NULL, or why that is not possible.
 */
const char *article_find(struct article *article, struct record *record,
			 const struct article_rules *rules);

/* The same, without the search for a body. */
const char *article_load(struct article *article, struct record *record,
			 const struct article_rules *rules);

/* Sets the fields, which last until the next article is found. Returns NULL, or
 * why a body that the page only declares cannot be read. */
const char *article_set_fields(struct article *article, struct record *record,
			       struct article_forms forms);

/* The steps by which a part of the outline replaces the text and its forms. */
void article_write_text(struct article *article, const struct outline *outline);
void article_set_forms(struct article *article, struct record *record,
		       const struct outline *outline,
		       struct article_forms forms);

/* Add each image to a list that starts empty, and then set that as `images`. */
void article_list_image(struct buffer *list, const struct image *image);
void article_set_images(struct record *record, struct buffer *list);

void article_free(struct article *article);

#endif
