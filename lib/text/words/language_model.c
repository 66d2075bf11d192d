#include "text/words/language_model.h"

#include "core/libraries/cld2.h"
#include "core/utf8.h"

#define PIECE_SIZE 400
#define PIECE_COUNT 3
/* For 1,024 characters. The languages that CLD2 knows score about 1,000. */
#define LEAST_SCORE 700
#define LEAST_PERCENT 60

/* Pieces from the start, the middle and the end. Returns their size. */
static size_t take_sample(span text, char *sample)
{
	size_t step = text.size / PIECE_COUNT, size = 0;
	if (step <= PIECE_SIZE + 1) {
		text = utf8_head(text, PIECE_COUNT * PIECE_SIZE);
		memcpy(sample, text.data, text.size);
		return text.size;
	}
	for (size_t i = 0; i < PIECE_COUNT; i++) {
		span rest = span_skip(text, utf8_head(text, i * step).size);
		span piece = utf8_head(rest, PIECE_SIZE);
		memcpy(sample + size, piece.data, piece.size);
		size += piece.size;
		sample[size++] = ' ';
	}
	return size;
}

struct language_opinion language_ask_model(span text)
{
	/* CLD2 reads a few bytes past the end. */
	char sample[PIECE_COUNT * (PIECE_SIZE + 1) + 16] = {0};
	int size = (int)take_sample(text, sample);
	int languages[3] = {0}, percents[3] = {0}, letter_bytes, valid_bytes;
	double scores[3] = {0};
	bool is_reliable = false;
	cld2()->detect(sample, size, true, &CLD2_NO_HINTS, 0, languages,
		       percents, scores, NULL, &letter_bytes, &is_reliable,
		       &valid_bytes);
	if (!is_reliable || percents[0] < LEAST_PERCENT)
		return (struct language_opinion){{""}};
	double score =
		scores[0] * size / (double)utf8_count((span){sample, size});
	return (struct language_opinion){
		language_of_tag(span_of(cld2()->code(languages[0]))),
		score >= LEAST_SCORE};
}
