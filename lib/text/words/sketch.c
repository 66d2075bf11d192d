#include "text/words/sketch.h"

#include "core/hash.h"
#include "core/simd.h"
#include "text/words/character.h"
#include "text/words/fold.h"

enum {
	/* In a shorter text one word is a real change: "wins" and "loses". */
	FEWEST_WORDS = 25,
	DEFAULT_AGREEMENT = 42,
	/* Only sketches that agree in a band of a few bytes are compared. */
	BAND_COUNT = 12,
	/* A band that very many texts share is their site's boilerplate. */
	LONGEST_SEARCH = 32,
	BIN_SHIFT = 58,
};

struct kept_sketch {
	struct sketch sketch;
	uint32_t next[BAND_COUNT]; /* an index plus one; 0 ends the chain */
};

static uint64_t mix(uint64_t x)
{
	x = (x ^ x >> 31) * 0x9E3779B97F4A7C15;
	x = (x ^ x >> 29) * 0xD6E8FEB86659FD93;
	return x ^ x >> 32;
}

/* Takes a word of folded text; a letter of a script without spaces is one. */
static uint64_t take_word(const char **cursor, const char *end)
{
	uint64_t hash = 0;
	while (*cursor < end) {
		uint32_t c = character_next(cursor, end);
		if (c == ' ')
			break;
		hash = hash * 1000003 + c;
		if (c >= U'ก' && character_class(c) == CHARACTER_UNSPACED)
			break;
	}
	return hash;
}

/* One hash function serves all bins: its top bits choose the bin. */
static size_t fill_bins(uint64_t *bins, span folded)
{
	size_t count = 0;
	uint64_t first = 0, second = 0;
	for (const char *at = folded.data, *end = span_end(folded); at < end;) {
		uint64_t word = take_word(&at, end);
		if (!word)
			continue;
		uint64_t run = mix(first * 0x2545F4914F6CDD1D +
				   second * 0x9FB21C651E98DF25 + word);
		uint64_t *bin = &bins[run >> BIN_SHIFT];
		*bin = MINIMUM(*bin, run);
		first = second;
		second = word;
		count++;
	}
	return count;
}

/* Returns false for a text with no words. */
static bool make_hashes(uint64_t *hashes, span text, struct buffer *scratch)
{
	scratch->size = 0;
	fold_add(scratch, text);
	uint64_t bins[SKETCH_SIZE];
	memset(bins, 0xFF, sizeof bins);
	size_t count = fill_bins(bins, buffer_span(scratch));
	if (!count)
		return false;
	if (count < FEWEST_WORDS) {
		uint64_t whole = hash_span(buffer_span(scratch));
		for (size_t i = 0; i < SKETCH_SIZE; i++)
			bins[i] = whole;
	}
	for (size_t i = 0; i < SKETCH_SIZE; i++) {
		/* An empty bin borrows, by a stride of its own. */
		size_t from = i;
		while (bins[from] == UINT64_MAX)
			from = (from + (mix(i + 1) | 1)) % SKETCH_SIZE;
		hashes[i] = mix(bins[from] + i);
	}
	return true;
}

bool sketch_make(struct sketch *sketch, span text, struct buffer *scratch)
{
	uint64_t hashes[SKETCH_SIZE];
	if (!make_hashes(hashes, text, scratch))
		return false;
	for (size_t i = 0; i < SKETCH_SIZE; i++)
		sketch->bytes[i] = (uint8_t)hashes[i];
	return true;
}

/* The hashes stand in a square, and each row and each column gives a key. */
bool sketch_make_keys(uint64_t *keys, span text, struct buffer *scratch)
{
	enum { SIDE = SKETCH_KEY_COUNT / 2 };
	_Static_assert(SIDE * SIDE == SKETCH_SIZE, "a square");
	uint64_t hashes[SKETCH_SIZE];
	if (!make_hashes(hashes, text, scratch))
		return false;
	memset(keys, 0, SKETCH_KEY_COUNT * sizeof *keys);
	for (size_t i = 0; i < SKETCH_SIZE; i++) {
		uint64_t *row = &keys[i / SIDE],
			 *column = &keys[SIDE + i % SIDE];
		*row = mix(*row + hashes[i]);
		*column = mix(*column + hashes[i]);
	}
	return true;
}

static int least_agreement(const struct sketch_index *index)
{
	return index->similarity > 0
		       ? (int)(index->similarity * SKETCH_SIZE + 0.5)
		       : DEFAULT_AGREEMENT;
}

/* Less alike texts meet only in narrower bands, which make longer chains. */
static uint32_t band_mask(const struct sketch_index *index)
{
	int least = least_agreement(index);
	return least >= 40 ? UINT32_MAX : least >= 32 ? 0xFFFFFF : 0xFFFF;
}

static int agreement_of(const struct sketch *a, const struct sketch *b)
{
	int agreement = 0;
	for (size_t i = 0; i < SKETCH_SIZE; i += sizeof(bytes16))
		agreement += __builtin_popcount(
			simd_mask(simd_load((const char *)a->bytes + i) ==
				  simd_load((const char *)b->bytes + i)));
	return agreement;
}

static uint32_t *head_for(const struct sketch_index *index,
			  const struct sketch *sketch, size_t band)
{
	const uint8_t *b = sketch->bytes + band * 4;
	uint32_t bits = b[0] | b[1] << 8 | b[2] << 16 | (uint32_t)b[3] << 24;
	return &index->heads[band * index->bucket_count +
			     (bits & band_mask(index) &
			      (index->bucket_count - 1))];
}

static void chain(struct sketch_index *index, size_t number, size_t band)
{
	struct kept_sketch *kept = &index->kept.items[number];
	uint32_t *head = head_for(index, &kept->sketch, band);
	kept->next[band] = *head;
	*head = (uint32_t)number + 1;
}

static void grow(struct sketch_index *index)
{
	free(index->heads);
	index->bucket_count = MAXIMUM(index->bucket_count * 2, 1024);
	index->heads =
		xcalloc(index->bucket_count * BAND_COUNT, sizeof *index->heads);
	for (size_t number = 0; number < index->kept.count; number++)
		for (size_t band = 0; band < BAND_COUNT; band++)
			chain(index, number, band);
}

/* Walks the bands' chains in step, so that their cache misses overlap. */
static bool has_alike(const struct sketch_index *index,
		      const struct sketch *sketch)
{
	uint32_t next[BAND_COUNT], more = 1;
	for (size_t band = 0; band < BAND_COUNT; band++)
		next[band] = *head_for(index, sketch, band);
	for (int step = 0; more && step < LONGEST_SEARCH; step++) {
		more = 0;
		for (size_t band = 0; band < BAND_COUNT; band++)
			if (next[band])
				__builtin_prefetch(
					&index->kept.items[next[band] - 1]);
		for (size_t band = 0; band < BAND_COUNT; band++) {
			if (!next[band])
				continue;
			const struct kept_sketch *kept =
				&index->kept.items[next[band] - 1];
			if (agreement_of(&kept->sketch, sketch) >=
			    least_agreement(index))
				return true;
			more |= next[band] = kept->next[band];
		}
	}
	return false;
}

bool sketch_index_add(struct sketch_index *index, const struct sketch *sketch)
{
	if (index->kept.count >= index->bucket_count * 2)
		grow(index);
	if (has_alike(index, sketch))
		return false;
	vector_push(&index->kept, (struct kept_sketch){*sketch});
	for (size_t band = 0; band < BAND_COUNT; band++)
		chain(index, index->kept.count - 1, band);
	return true;
}

void sketch_index_free(struct sketch_index *index)
{
	vector_free(&index->kept);
	free(index->heads);
	*index = (struct sketch_index){0};
}
