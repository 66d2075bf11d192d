/* A second opinion on a text's language, for what language.c cannot settle. */
#ifndef WASH_LANGUAGE_MODEL_H
#define WASH_LANGUAGE_MODEL_H

#include "text/words/language.h"

struct language_opinion {
	struct language language; /* the likeliest; or empty */
	/* The text is typical of it, and not of a relative that CLD2 lacks. */
	bool is_sure;
};

/* Reads a sample of a long text. The first call opens the library. */
struct language_opinion language_ask_model(span text);

#endif
