/* All that is learned. `make train` writes it to model.inc. */
#ifndef WASH_BODY_MODEL_H
#define WASH_BODY_MODEL_H

#include "body/lexicon.h"
#include "model/trees.h"

struct body_model {
	const struct lexicon_entry *lexicon;
	const struct trees *first; /* scores a block by its features */
	const struct trees *kind;  /* tells an article from other pages */
	/* These score a block again, given all the first scores. */
	const struct trees *article, *other;
	const struct trees *confidence;
};

extern const struct body_model body_model;

#endif
