#include "page/roles/word_cutter.h"

#include "core/memory.h"
#include "core/simd.h"

#define WINDOW 64
#define TEXT_WINDOWS 2
#define PAIR_SIZE 6

/* A bit for each of up to 64 bytes. */
struct window {
	uint64_t letters, capitals, others;
};

static inline struct window window_of(span text)
{
	struct window window = {0};
	size_t size = MINIMUM(text.size, WINDOW);
	uint64_t inside = size < WINDOW ? (1ULL << size) - 1 : ~0ULL;

	for (size_t i = 0; i < size; i += 16) {
		bytes16 bytes = simd_load(text.data + i);

		window.letters |= (uint64_t)simd_mask((bytes | 32) - 'a' < 26)
				  << i;
		window.capitals |= (uint64_t)simd_mask(bytes - 'A' < 26) << i;
		window.others |=
			(uint64_t)simd_mask((bytes - '0' < 10) | (bytes > 127))
			<< i;
	}
	window.letters &= inside;
	window.capitals &= inside;
	window.others &= inside;
	return window;
}

/*
 * Takes the lowest of the words' starts, given the bytes that continue a word.
 * A word that the window cuts short is left for the next, at `*step`.
 */
static inline __attribute__((always_inline)) span
take_word(span text, uint64_t *starts, uint64_t continuing, size_t *step)
{
	size_t start = __builtin_ctzll(*starts);
	size_t size = 1 + __builtin_ctzll(~(continuing >> 1 >> start));

	*starts &= *starts - 1;
	if (start && start + size == WINDOW && text.size > WINDOW) {
		*step = start;
		size = 0;
	}
	return (span){text.data + start, size};
}

size_t word_cutter_name(span name, span *words, size_t limit)
{
	size_t count = 0;

	while (name.size && count < limit) {
		struct window window = window_of(name);
		uint64_t small = window.letters & ~window.capitals;
		uint64_t starts = (window.letters & ~(window.letters << 1)) |
				  (window.capitals & small << 1);
		uint64_t continuing = window.letters & ~starts;
		size_t step = WINDOW;

		while (starts && count < limit) {
			words[count] =
				take_word(name, &starts, continuing, &step);
			count += words[count].size > 0;
		}
		name = span_skip(name, step);
	}
	return count;
}

static bool starts_ideograph(char byte)
{
	return (unsigned char)(byte - 0xE3) <= 0xE9 - 0xE3;
}

static size_t cut_pairs(span run, span *words, size_t limit)
{
	size_t count = 0;

	for (size_t i = 0; i + PAIR_SIZE <= run.size && count < limit; i++)
		if (starts_ideograph(run.data[i])) {
			words[count++] = (span){run.data + i, PAIR_SIZE};
			i += 2;
		}
	return count;
}

size_t word_cutter_text(span text, span *words, size_t limit)
{
	size_t count = 0;

	for (int i = 0; i < TEXT_WINDOWS && text.size; i++) {
		struct window window = window_of(text);
		uint64_t inside = window.letters | window.others;
		uint64_t starts = inside & ~(inside << 1);
		uint64_t continuing = inside & ~starts;
		size_t step = WINDOW;

		while (starts && count < limit) {
			span word = take_word(text, &starts, continuing, &step);

			words[count] = word;
			if (word.size > PAIR_SIZE &&
			    starts_ideograph(*word.data))
				count += cut_pairs(word, words + count,
						   limit - count);
			else
				count += word.size > 0;
		}
		text = span_skip(text, step);
	}
	return count;
}
