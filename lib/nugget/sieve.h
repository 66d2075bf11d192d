/* Stop texts and search terms, which ignore case, accents and punctuation. */
#ifndef WASH_NUGGET_SIEVE_H
#define WASH_NUGGET_SIEVE_H

#include "base/buffer.h"
#include "base/memory.h"
#include "base/table.h"

/* Zero passes everything. Once filled, threads may share it. */
struct sieve {
	struct table stop_texts;
	size_t longest_stop_text;
	VECTOR(struct term) terms;
	struct arena arena;
};

void sieve_add_stop_text(struct sieve *sieve, span text);
void sieve_add_term(struct sieve *sieve, span term);

/* Reads a stop text a line. Exits if the file cannot be read. */
void sieve_load_stop_texts(struct sieve *sieve, const char *path);

static inline bool sieve_is_empty(const struct sieve *sieve)
{
	return !sieve->stop_texts.entries.count && !sieve->terms.count;
}

/* Whether the text holds a term, or there are none. */
bool sieve_finds(const struct sieve *sieve, span text, struct buffer *scratch);

/* Whether the whole text is a stop text. */
bool sieve_stops(const struct sieve *sieve, span text, struct buffer *scratch);

#endif
