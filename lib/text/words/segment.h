/* Cuts a run of Chinese, Japanese or Thai into words, by ICU's dictionaries. */
#ifndef WASH_SEGMENT_H
#define WASH_SEGMENT_H

#include <stdint.h>

#include "core/memory.h"
#include "core/span.h"

/* One thread's own. Zero is ready; ICU is loaded for the first run. */
struct segmenter {
	struct UBreakIterator *iterator;
	span rest;
	VECTOR(uint16_t) piece; /* in UTF-16, which ICU need not copy */
	size_t at;              /* in the piece, where `rest` starts */
};

/* The run must last until its last word has been taken. */
void segmenter_start(struct segmenter *segmenter, span run);

/* Empty after the last word. */
span segmenter_next(struct segmenter *segmenter);
void segmenter_free(struct segmenter *segmenter);

#endif
