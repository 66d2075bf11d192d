#include "extract/body/stems.h"

#include "core/memory.h"
#include "core/simd.h"

#define WINDOW 64
#define NAME_WINDOWS 3
#define TEXT_WINDOWS 2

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

void stems_add_names(struct stems *stems, span names, enum stem_source source)
{
	for (int i = 0; i < NAME_WINDOWS && names.size; i++) {
		struct window window = window_of(names);
		uint64_t small = window.letters & ~window.capitals;
		uint64_t starts = (window.letters & ~(window.letters << 1)) |
				  (window.capitals & small << 1);
		uint64_t continuing = window.letters & ~starts;
		size_t step = WINDOW;

		while (starts && stems->count < STEM_LIMIT) {
			span word =
				take_word(names, &starts, continuing, &step);

			stems->items[stems->count] =
				stem_at(word.data, word.size,
					stem_source_of_name(source, word.size));
			stems->count += word.size > 1;
		}
		names = span_skip(names, step);
	}
}

static bool starts_ideograph(char byte)
{
	return (unsigned char)(byte - 0xE3) <= 0xE9 - 0xE3;
}

static void add_pairs(struct stems *stems, span word)
{
	for (size_t i = 0; i + 6 <= word.size && stems->count < STEM_LIMIT; i++)
		if (starts_ideograph(word.data[i])) {
			stems->items[stems->count++] =
				stem_at(word.data + i, 6, STEM_TEXT);
			i += 2;
		}
}

void stems_add_text(struct stems *stems, span text)
{
	size_t first = stems->count;

	for (int i = 0; i < TEXT_WINDOWS && text.size; i++) {
		struct window window = window_of(text);
		uint64_t inside = window.letters | window.others;
		uint64_t starts = inside & ~(inside << 1);
		uint64_t continuing = inside & ~starts;
		size_t step = WINDOW;

		while (starts && stems->count < STEM_LIMIT) {
			span word = take_word(text, &starts, continuing, &step);

			if (word.size > 6 && starts_ideograph(word.data[0])) {
				add_pairs(stems, word);
				continue;
			}
			/* Numbers differ only in their length. */
			stems->items[stems->count] = stem_at(
				ascii_is_digit(word.data[0]) ? "00000000"
							     : word.data,
				word.size, STEM_TEXT);
			stems->count += word.size > 0;
		}
		text = span_skip(text, step);
	}
	if (stems->count > first && stems->count < STEM_LIMIT)
		stems->items[stems->count++] =
			stems->items[first] +
			((stem)(STEM_FIRST - STEM_TEXT) << 56);
}
