/* Character references: &amp; &#38; &#x26; */
#ifndef WASH_ENTITY_H
#define WASH_ENTITY_H

#include "core/buffer.h"

struct entity {
	size_t size;            /* in the source */
	uint32_t characters[2]; /* the second is nearly always 0 */
};

/* Reads the reference at the "&" that starts `text`, if it is one. */
bool entity_read(span text, bool in_attribute, struct entity *entity);

enum decoding { DECODE_TEXT, DECODE_VALUE, DECODE_RAW_TEXT };

/* Adds source text as a browser holds it, with "\n" at the end of each line. */
void entity_add_decoded(struct buffer *out, span text, enum decoding decoding);

#endif
