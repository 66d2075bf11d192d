#include "text/words/fold.h"

#include "core/memory.h"
#include "text/words/character.h"
#include "text/words/words.h"

/* Letters that people type more simply, and Unicode does not take apart. */
static const struct {
	uint32_t letter;
	char plain[4];
} simpler[] = {
	{U'æ', "ae"}, {U'ð', "d"},        {U'ø', "o"},        {U'þ', "th"},
	{U'đ', "d"},  {U'ħ', "h"},        {U'ı', "i"},        {U'ł', "l"},
	{U'œ', "oe"}, {0x06A9, "\u0643"}, {0x06CC, "\u064A"},
};

struct folder {
	struct buffer *out;
	int32_t last; /* the character written last, or 0 */
	size_t last_start;
};

/* Marks that writers may leave out. The vowel signs of India are not such. */
static bool is_accent(uint32_t c)
{
	return c < 0x0700 || character_in(c, 0x1AB0, 0x1AFF) ||
	       character_in(c, 0x1DC0, 0x1DFF);
}

static void add_piece(struct folder *folder, uint32_t c)
{
	enum character_class class = character_class(c);
	if (class > CHARACTER_MARK || (class == CHARACTER_MARK && is_accent(c)))
		return;
	for (size_t i = 0; i < COUNT_OF(simpler); i++) {
		if (c == simpler[i].letter) {
			buffer_add_string(folder->out, simpler[i].plain);
			folder->last = 0;
			return;
		}
	}
	/* Put が and 한 together again, or か and 하 would be found in them. */
	int32_t pair[] = {folder->last, (int32_t)c};
	if (folder->last && c >= 0x0900 &&
	    utf8proc_normalize_utf32(pair, 2,
				     UTF8PROC_COMPOSE | UTF8PROC_STABLE) == 1) {
		folder->out->size = folder->last_start;
		c = (uint32_t)pair[0];
	}
	folder->last = (int32_t)c;
	folder->last_start = folder->out->size;
	utf8_add(folder->out, c);
}

static void add_word(struct buffer *out, span word)
{
	struct folder folder = {out};
	for (const char *at = word.data, *end = span_end(word); at != end;) {
		const char *start = at;
		uint32_t c = character_next(&at, end);
		if (character_is_common_han(c)) {
			buffer_add(out, span_between(start, at));
			folder.last = 0;
			continue;
		}
		if (c < 0x80) {
			if (ascii_is_alnum((char)c))
				buffer_add_byte(out, ascii_lower((char)c));
			folder.last = 0;
			continue;
		}
		int32_t pieces[18]; /* the longest decomposition */
		utf8proc_ssize_t count = utf8proc_decompose_char(
			(int32_t)c, pieces, COUNT_OF(pieces),
			UTF8PROC_DECOMPOSE | UTF8PROC_COMPAT |
				UTF8PROC_CASEFOLD,
			NULL);
		for (int i = 0; i < MINIMUM(count, (int)COUNT_OF(pieces)); i++)
			add_piece(&folder, (uint32_t)pieces[i]);
	}
}

/* Most words are ASCII, and end at a space or, in URLs, at - or /. */
static bool add_ordinary(struct buffer *out, span *text, bool after_spaced)
{
	const size_t width = sizeof(bytes16);
	if (text->size <= width)
		return false;
	bytes16 c = simd_load(text->data);
	size_t size = character_lower_ascii_word(&c);
	char next = text->data[size];
	if (!size || (next != ' ' && next != '-' && next != '/'))
		return false;
	char *to = buffer_reserve(out, 1 + width);
	*to = ' ';
	memcpy(to + after_spaced, &c, width);
	out->size += after_spaced + size;
	*text = span_skip(*text, size + 1);
	return true;
}

void fold_add(struct buffer *out, span text)
{
	for (bool after_spaced = false;;) {
		while (add_ordinary(out, &text, after_spaced))
			after_spaced = true;
		span word = words_next(&text);
		if (!word.size)
			return;
		if (span_starts(text, " "))
			text = span_skip(text, 1);
		bool spaced = character_class(character_first(word)) !=
			      CHARACTER_UNSPACED;
		if (spaced && after_spaced)
			buffer_add_byte(out, ' ');
		add_word(out, word);
		after_spaced = spaced;
	}
}
