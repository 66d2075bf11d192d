#include "text/words/segment.h"

#include <unicode/utf16.h>

#include "core/libraries/icu.h"
#include "core/report.h"
#include "text/words/character.h"

/* ICU's memory grows with a run, and no sentence is this long. */
#define PIECE_SIZE 8192

void segmenter_start(struct segmenter *segmenter, span run)
{
	segmenter->rest = run;
	segmenter->at = segmenter->piece.count = 0;
}

static void take_piece(struct segmenter *segmenter)
{
	span piece = utf8_head(segmenter->rest, PIECE_SIZE);
	vector_reserve(&segmenter->piece, piece.size);
	UChar *units = segmenter->piece.items;
	int32_t count = 0;
	for (const char *at = piece.data, *end = span_end(piece); at != end;) {
		uint32_t c = character_next(&at, end);
		U16_APPEND_UNSAFE(units, count, c);
	}
	segmenter->piece.count = (size_t)count;
	segmenter->at = 0;

	UErrorCode status = U_ZERO_ERROR;
	if (segmenter->iterator)
		icu()->ubrk_setText(segmenter->iterator, units, count, &status);
	else
		segmenter->iterator =
			icu()->ubrk_open(UBRK_WORD, "", units, count, &status);
	if (U_FAILURE(status))
		die("ICU cannot cut words: %s", icu()->u_errorName(status));
}

span segmenter_next(struct segmenter *segmenter)
{
	const size_t one_character = 4;
	span rest = segmenter->rest;
	if (rest.size <= one_character) {
		segmenter->rest.size = 0;
		return rest;
	}
	if (segmenter->at == segmenter->piece.count)
		take_piece(segmenter);
	size_t word_end = (size_t)icu()->ubrk_next(segmenter->iterator);
	const char *at = rest.data, *end = at + rest.size;
	while (segmenter->at < word_end)
		segmenter->at += U16_LENGTH(character_next(&at, end));
	segmenter->rest = span_between(at, end);
	return span_between(rest.data, at);
}

void segmenter_free(struct segmenter *segmenter)
{
	if (segmenter->iterator)
		icu()->ubrk_close(segmenter->iterator);
	vector_free(&segmenter->piece);
	*segmenter = (struct segmenter){0};
}
