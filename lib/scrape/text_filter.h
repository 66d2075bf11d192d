/* Stop texts and search terms, which ignore case, accents and punctuation. */
#ifndef WASH_TEXT_FILTER_H
#define WASH_TEXT_FILTER_H

#include "core/buffer.h"
#include "core/memory.h"
#include "core/table.h"

/* Zero passes everything. Once filled, threads may share it. */
struct text_filter {
	struct table stop_texts;
	size_t longest_stop_text;
	VECTOR(struct term) terms;
	struct arena arena;
};

void text_filter_add_stop_text(struct text_filter *filter, span text);
void text_filter_add_term(struct text_filter *filter, span term);

/* Reads a stop text a line. Exits if the file cannot be read. */
void text_filter_load_stop_texts(struct text_filter *filter, const char *path);

static inline bool text_filter_is_empty(const struct text_filter *filter)
{
	return !filter->stop_texts.entries.count && !filter->terms.count;
}

/* Whether the text holds a term, or there are none. */
bool text_filter_finds(const struct text_filter *filter, span text,
		       struct buffer *scratch);

/* Whether the whole text is a stop text. */
bool text_filter_stops(const struct text_filter *filter, span text,
		       struct buffer *scratch);

#endif
