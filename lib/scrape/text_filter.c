#include "scrape/text_filter.h"

#include <errno.h>
#include <utf8proc.h>

#include "core/charset/charset.h"
#include "core/file.h"
#include "core/limits.h"
#include "core/report.h"
#include "core/utf8.h"
#include "text/words/fold.h"

/*
 * Punctuation inside a word may stand for a space or for nothing: "e-mail" is
 * "e mail" when spaced, and "email" when closed. A closed text is searched only
 * for whole words, or "news" would be found in "new-style".
 */
struct term {
	span spaced, closed;
	span bare;    /* with no spaces at all: in any text that has either */
	span symbols; /* runs that the text must have, with spaces between */
};

static span spaced_form(span text, struct buffer *storage)
{
	storage->size = 0;
	fold_add(storage, text);
	return buffer_span(storage);
}

static span drop_spaces(struct buffer *buffer, size_t start)
{
	size_t kept = start;
	for (size_t i = start; i < buffer->size; i++)
		if ((buffer->data[kept] = buffer->data[i]) != ' ')
			kept++;
	buffer->size = kept;
	return buffer_span(buffer);
}

/* Has a space at either end. */
static span closed_form(span text, struct buffer *storage)
{
	storage->size = 0;
	buffer_add_byte(storage, ' ');
	for (span word; (word = span_next_word(&text)).size;) {
		size_t start = storage->size;
		fold_add(storage, word);
		if (drop_spaces(storage, start).size > start)
			buffer_add_byte(storage, ' ');
	}
	return buffer_span(storage);
}

/* "C++" and "$5" are not "c" and "5". */
static span symbols_of(span text, struct buffer *storage)
{
	storage->size = 0;
	for (const char *at = text.data, *end = span_end(text); at != end;) {
		uint32_t c = utf8_next(&at, end);
		utf8proc_category_t kind = utf8proc_category((int32_t)c);
		bool is_symbol = kind == UTF8PROC_CATEGORY_SM ||
				 kind == UTF8PROC_CATEGORY_SC ||
				 kind == UTF8PROC_CATEGORY_SO;
		utf8_add(storage, is_symbol ? c : ' ');
	}
	return span_trim(buffer_span(storage));
}

void text_filter_add_term(struct text_filter *filter, span text)
{
	struct arena *arena = &filter->arena;
	struct buffer form = {0};
	struct term term = {arena_copy(arena, spaced_form(text, &form))};
	term.closed = arena_copy(arena, closed_form(text, &form));
	term.bare = arena_copy(arena, drop_spaces(&form, 0));
	/* Nothing is left of "?" or "»" when folded, so those stand as they
	 * are. */
	term.symbols = arena_copy(
		arena, term.bare.size ? symbols_of(text, &form) : text);
	vector_push(&filter->terms, term);
	buffer_free(&form);
}

void text_filter_add_stop_text(struct text_filter *filter, span text)
{
	struct buffer form = {0};
	span key = spaced_form(text, &form);
	filter->longest_stop_text =
		MAXIMUM(filter->longest_stop_text, key.size);
	table_add(&filter->stop_texts, key.size ? key : span_trim(text));
	if (key.size)
		table_add(&filter->stop_texts, closed_form(text, &form));
	buffer_free(&form);
}

void text_filter_load_stop_texts(struct text_filter *filter, const char *path)
{
	struct buffer bytes = {0}, decoded = {0};
	if (!file_read(path, PAGE_SIZE_LIMIT, &bytes))
		die("%s: %s", path, strerror(errno));
	span rest = charset_decode_page(buffer_span(&bytes), NO_SPAN, &decoded);
	while (rest.data) {
		for (span lines = span_cut(&rest, '\n'); lines.data;) {
			span line = span_trim(span_cut(&lines, '\r'));
			if (line.size)
				text_filter_add_stop_text(filter, line);
		}
	}
	buffer_free(&bytes);
	buffer_free(&decoded);
}

static bool holds(span text, span part)
{
	return !part.size || span_find(text, part);
}

static bool has_term(span text, span form, span wanted, span symbols)
{
	if (!holds(form, wanted))
		return false;
	for (span run; (run = span_next_word(&symbols)).size;)
		if (!span_find(text, run))
			return false;
	return true;
}

bool text_filter_finds(const struct text_filter *filter, span text,
		       struct buffer *scratch)
{
	if (!filter->terms.count)
		return true;
	span form = spaced_form(text, scratch);
	vector_each(term, &filter->terms)
		if (has_term(text, form, term->spaced, term->symbols) ||
		    has_term(text, form, span_trim(term->closed),
			     term->symbols))
			return true;
	bool is_possible = false;
	form = drop_spaces(scratch, 0);
	vector_each(term, &filter->terms)
		is_possible |= has_term(text, form, term->bare, term->symbols);
	if (!is_possible)
		return false;
	form = closed_form(text, scratch);
	vector_each(term, &filter->terms)
		if (has_term(text, form, term->closed, term->symbols))
			return true;
	return false;
}

bool text_filter_stops(const struct text_filter *filter, span text,
		       struct buffer *scratch)
{
	if (!filter->stop_texts.entries.count)
		return false;
	/* Its start is nearly always enough to show that a text is too long. */
	size_t too_long = 2 * filter->longest_stop_text + 32;
	span start = utf8_head(text, 4 * too_long);
	if (start.size < text.size &&
	    spaced_form(start, scratch).size > too_long)
		return false;
	span key = spaced_form(text, scratch);
	if (!key.size)
		return table_find(&filter->stop_texts, span_trim(text));
	return table_find(&filter->stop_texts, key) ||
	       table_find(&filter->stop_texts, closed_form(text, scratch));
}
