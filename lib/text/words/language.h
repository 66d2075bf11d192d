/* The language of a text, from its script and its function words. */
#ifndef WASH_LANGUAGE_H
#define WASH_LANGUAGE_H

#include "core/span.h"

/* An ISO 639 code in lower case, such as "de". Empty when unknown. */
struct language {
	char code[4];
};

/* The language of a tag or locale: "pt-BR", "de_DE.UTF-8", "iw", "eng". */
struct language language_of_tag(span tag);

/*
 * `declared` is a tag, or absent. It stands unless the text clearly says
 * otherwise. Only a sample of a long text is read: in a few microseconds, or
 * in about 100 where CLD2 must be asked.
 */
struct language language_detect(span text, span declared);

/* The likeliest language, even on the evidence of one word. */
struct language language_guess(span text);

#endif
