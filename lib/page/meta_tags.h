/* What a page says of itself in <meta> tags, <title> and `lang`. */
#ifndef WASH_META_TAGS_H
#define WASH_META_TAGS_H

#include "page/page.h"

/*
 * One for a <meta>'s `name` and `http-equiv`, and for each word of its
 * `property` and `itemprop`.
 */
struct meta_tag {
	span name;    /* as written, trimmed */
	span content; /* as written; see page_clean_text */
	node_id node;
};

const meta_tag_list *page_meta_tags(struct page *page);

/*
 * The next tag of this name, whatever its case, or NULL. Without `previous`,
 * the first. The name must not be empty.
 */
const struct meta_tag *page_next_meta(struct page *page, span name,
				      const struct meta_tag *previous);

/*
 * The clean content of a <meta>, or absent. `names` are separated by spaces,
 * best first; case is ignored.
 */
span page_meta(struct page *page, const char *names);

/* The same as written, for a URL, whose `&copy=` is no entity. */
span page_raw_meta(struct page *page, const char *names);

/* The text of <title>, or absent. */
span page_title_tag(struct page *page);

/*
 * The language that the page declares, as in "pt-BR", or absent. It is the
 * first that names a language of: `lang`, `xml:lang`, meta tags, and the
 * topic's `inLanguage`.
 */
span page_language(struct page *page);

#endif
