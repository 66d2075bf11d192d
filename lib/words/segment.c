#include "words/segment.h"

#include <unicode/ubrk.h>

#include "base/library.h"
#include "base/report.h"
#include "base/utf8.h"

/* ICU's memory grows with a run, and no sentence is this long. */
#define PIECE_SIZE 8192

#define ICU_FUNCTIONS(X)                                                       \
	X(ubrk_open)                                                           \
	X(ubrk_setUText)                                                       \
	X(ubrk_next)                                                           \
	X(ubrk_close) X(utext_openUTF8) X(utext_close) X(u_errorName)
LAZY_LIBRARY(icu, "libicuuc.so." U_ICU_VERSION_SHORT, ICU_FUNCTIONS)

void segmenter_start(struct segmenter *segmenter, span run)
{
	segmenter->rest = run;
	segmenter->at = segmenter->piece.size = 0;
}

static void take_piece(struct segmenter *segmenter)
{
	span piece = utf8_head(segmenter->rest, PIECE_SIZE);
	segmenter->rest = span_skip(segmenter->rest, piece.size);
	segmenter->piece = piece;
	segmenter->at = 0;

	UErrorCode status = U_ZERO_ERROR;
	if (!segmenter->iterator)
		segmenter->iterator =
			icu()->ubrk_open(UBRK_WORD, "", NULL, 0, &status);
	segmenter->text = icu()->utext_openUTF8(segmenter->text, piece.data,
						(int64_t)piece.size, &status);
	if (U_SUCCESS(status))
		icu()->ubrk_setUText(segmenter->iterator, segmenter->text,
				     &status);
	if (U_FAILURE(status))
		die("ICU cannot cut words: %s", icu()->u_errorName(status));
}

span segmenter_next(struct segmenter *segmenter)
{
	if (segmenter->at == segmenter->piece.size) {
		if (!segmenter->rest.size)
			return NO_SPAN;
		take_piece(segmenter);
	}
	size_t start = segmenter->at;
	segmenter->at = (size_t)icu()->ubrk_next(segmenter->iterator);
	return span_skip(span_head(segmenter->piece, segmenter->at), start);
}

void segmenter_free(struct segmenter *segmenter)
{
	if (segmenter->iterator) {
		icu()->ubrk_close(segmenter->iterator);
		icu()->utext_close(segmenter->text);
	}
	*segmenter = (struct segmenter){0};
}
