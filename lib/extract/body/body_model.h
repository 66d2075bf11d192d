/* All that is learned. `make train` writes it to body_model.inc. */
#ifndef WASH_BODY_MODEL_H
#define WASH_BODY_MODEL_H

#include "extract/body/stems.h"
#include "extract/model/trees.h"

enum page_kind { KIND_ARTICLE, KIND_FORUM, KIND_OTHER, KIND_COUNT };

struct body_model {
	const struct lexicon_entry *lexicon;
	const struct trees *first; /* scores a block by its features */
	/* Whether a page is an article, and if not, whether it is a forum. */
	const struct trees *is_article, *is_forum;
	/* These score a block again, given all the first scores. */
	const struct trees *second[KIND_COUNT];
	const struct trees *confidence;
};

extern const struct body_model body_model;

#endif
