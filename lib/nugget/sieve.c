#include "nugget/sieve.h"

#include <errno.h>

#include "base/file.h"
#include "base/limits.h"
#include "base/report.h"
#include "charset/charset.h"
#include "words/fold.h"

/* Nothing is left of "€" or "»" when folded, so those stand as they are. */
static span key_of(span text, struct buffer *storage)
{
	storage->size = 0;
	fold_add(storage, text);
	return storage->size ? buffer_span(storage) : span_trim(text);
}

static void add_key(struct table *table, span text)
{
	struct buffer folded = {0};
	span key = key_of(text, &folded);
	table_add(table, key)->value = folded.size;
	buffer_free(&folded);
}

void sieve_add_stop_text(struct sieve *sieve, span text)
{
	add_key(&sieve->stop_texts, text);
}

void sieve_add_term(struct sieve *sieve, span term)
{
	add_key(&sieve->terms, term);
}

void sieve_load_stop_texts(struct sieve *sieve, const char *path)
{
	struct buffer bytes = {0}, decoded = {0};
	if (!file_read(path, PAGE_SIZE_LIMIT, &bytes))
		die("%s: %s", path, strerror(errno));
	span rest = charset_decode_page(buffer_span(&bytes), NO_SPAN, &decoded);
	while (rest.data) {
		for (span lines = span_cut(&rest, '\n'); lines.data;) {
			span line = span_trim(span_cut(&lines, '\r'));
			if (line.size)
				sieve_add_stop_text(sieve, line);
		}
	}
	buffer_free(&bytes);
	buffer_free(&decoded);
}

bool sieve_passes(const struct sieve *sieve, span text, struct buffer *scratch)
{
	if (sieve_is_empty(sieve))
		return true;
	span key = key_of(text, scratch);
	if (table_find(&sieve->stop_texts, key))
		return false;
	vector_each(term, &sieve->terms.entries) {
		bool is_folded = term->value;
		if (!term->key.size ||
		    span_find(is_folded ? key : text, term->key))
			return true;
	}
	return !sieve->terms.entries.count;
}
