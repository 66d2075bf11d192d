/* TeX that a page leaves in its text, for MathJax or KaTeX to draw. */
#include <stdio.h>

#include "extract/outline/walk.h"
#include "page/formulas.h"

enum { INLINE_SIZE_LIMIT = 400, DISPLAY_SIZE_LIMIT = 8000 };

struct tex_span {
	size_t size; /* with its delimiters; 0 if there is none */
	span tex;
	bool is_display;
};

struct finder {
	struct outline *outline;
	VECTOR(struct piece) pieces;
	struct buffer run;
	size_t effort; /* keeps the time linear where nothing closes */
};

static bool has_any(span text, const char *bytes)
{
	for (; *bytes; bytes++)
		if (span_find_byte(text, *bytes))
			return true;
	return false;
}

/* As in "$a=$b" and "$dir\bin;$path", the last sign starts a variable. */
static bool ends_at_variable(span tex, span after)
{
	return after.size &&
	       (ascii_is_letter(*after.data) || *after.data == '_') &&
	       span_find_byte(span_of("=+-*/_.,:;&|<>\\"), span_end(tex)[-1]) &&
	       !span_ends(span_head(tex, tex.size - 1), "^");
}

/* "$5 or $6", "$5-$6" and "$HOME/$USER" are no formulas. */
static bool is_dollar_formula(span tex, span after)
{
	if (!tex.size || ascii_is_space(*tex.data) ||
	    ascii_is_space(span_end(tex)[-1]) || span_find_byte(tex, '\n') ||
	    (after.size && ascii_is_digit(*after.data)) ||
	    ends_at_variable(tex, after))
		return false;
	if (has_any(tex, "\\^"))
		return true;
	if ((after.size && (ascii_is_upper(*after.data) || *after.data == '{' ||
			    *after.data == '(')) ||
	    strchr("/:,;-(\"'", span_end(tex)[-1]))
		return tex.size == 2 && tex.data[1] == '\'';
	size_t run = 0, longest = 0;
	for (size_t i = 0; i < tex.size; i++) {
		run = ascii_is_letter(tex.data[i]) || tex.data[i] & 0x80
			      ? run + 1
			      : 0;
		longest = MAXIMUM(longest, run);
	}
	return longest <= 3 &&
	       (has_any(tex, "_={<>") || !ascii_is_digit(*tex.data) ||
		!span_find_byte(tex, ' '));
}

static struct tex_span closed_by(struct finder *finder, span text,
				 size_t opener, span closer, bool is_display)
{
	size_t limit = MINIMUM(
		finder->effort,
		(size_t)(is_display ? DISPLAY_SIZE_LIMIT : INLINE_SIZE_LIMIT));
	span rest = span_head(span_skip(text, opener), limit);
	const char *end = span_find(rest, closer);
	finder->effort -= end ? (size_t)(end - rest.data) : rest.size;
	if (!end || end == rest.data)
		return (struct tex_span){0};
	return (struct tex_span){(size_t)(end - text.data) + closer.size,
				 span_between(rest.data, end), is_display};
}

static struct tex_span environment_at(struct finder *finder, span text)
{
	char closer[48];
	span rest = span_head(span_skip(text, strlen("\\begin{")), 32),
	     name = span_cut(&rest, '}');
	if (!name.data)
		return (struct tex_span){0};
	snprintf(closer, sizeof closer, "\\end{%.*s}", SPAN_FORMAT(name));
	name.size -= span_ends(name, "*");
	if (!span_is_among(
		    name,
		    "equation align aligned alignat gather eqnarray multline split cases matrix pmatrix bmatrix array"))
		return (struct tex_span){0};
	struct tex_span found =
		closed_by(finder, text, 1, span_of(closer), true);
	found.tex = span_head(text, found.size);
	return found;
}

/* Text that was escaped for Markdown has \[1\] and \(words\) too. */
static struct tex_span bracketed_at(struct finder *finder, span text)
{
	bool is_display = text.data[1] == '[';
	struct tex_span found =
		closed_by(finder, text, 2, span_of(is_display ? "\\]" : "\\)"),
			  is_display);
	return formula_is_prose(found.tex) ||
			       (is_display &&
				span_read_number(found.tex, 10, &(uint64_t){0}))
		       ? (struct tex_span){0}
		       : found;
}

/* In "A$AP", "Ke$ha" and "5$" the sign opens nothing. In "m$^2$" it does. */
static bool is_inside_word(span text, size_t at)
{
	return at && text.data[at] == '$' && at + 1 < text.size &&
	       ascii_is_alnum(text.data[at - 1]) &&
	       !span_find_byte(span_of("\\^_{$"), text.data[at + 1]);
}

static struct tex_span span_at(struct finder *finder, span text)
{
	struct tex_span found = {0};
	if (span_starts(text, "\\(") || span_starts(text, "\\["))
		return bracketed_at(finder, text);
	if (span_starts(text, "\\begin{"))
		return environment_at(finder, text);
	if (span_starts(text, "$$")) {
		found = closed_by(finder, text, 2, span_of("$$"), true);
		/* A restaurant may cost $$ or $$$. */
		return has_any(found.tex, "\\^_=") ||
				       is_dollar_formula(found.tex, NO_SPAN)
			       ? found
			       : (struct tex_span){0};
	}
	if (*text.data == '$')
		found = closed_by(finder, text, 1, span_of("$"), false);
	return found.size && is_dollar_formula(found.tex,
					       span_skip(text, found.size))
		       ? found
		       : (struct tex_span){0};
}

static void add_text(struct finder *finder, span text)
{
	struct buffer *store = &finder->outline->text;
	while (text.data) {
		span line = span_cut(&text, '\n');
		if (line.size)
			vector_push(&finder->pieces,
				    (struct piece){PIECE_TEXT,
						   .offset = store->size,
						   .size = line.size});
		buffer_add(store, line);
		if (text.data)
			vector_push(&finder->pieces,
				    (struct piece){PIECE_BREAK});
	}
}

static void split_run(struct finder *finder)
{
	struct buffer *store = &finder->outline->text;
	span text = buffer_span(&finder->run);
	size_t done = 0;
	for (size_t at = has_any(text, "$\\") ? 0 : text.size; at < text.size;
	     at++) {
		if ((text.data[at] != '$' && text.data[at] != '\\') ||
		    is_inside_word(text, at))
			continue;
		struct tex_span found = span_at(finder, span_skip(text, at));
		if (!span_trim(found.tex).size) {
			at += text.data[at] == '\\' ||
			      span_starts(span_skip(text, at), "$$");
			continue;
		}
		add_text(finder, (span){text.data + done, at - done});
		size_t start = store->size;
		formula_add_tex(store, found.tex);
		if (store->size > start)
			vector_push(
				&finder->pieces,
				(struct piece){PIECE_FORMULA,
					       .number = found.is_display,
					       .offset = start,
					       .size = store->size - start});
		done = at + found.size;
		at = done - 1;
	}
	add_text(finder, span_skip(text, done));
	finder->run.size = 0;
}

void outline_find_tex(struct outline *outline)
{
	if (!outline->text.data || !has_any(buffer_span(&outline->text), "$\\"))
		return;
	struct finder finder = {outline, .effort = 16 * outline->text.size +
						   DISPLAY_SIZE_LIMIT};
	bool in_listing = false;
	vector_each(piece, &outline->pieces) {
		if (piece->kind == PIECE_LISTING)
			in_listing = !piece->closes;
		if (!in_listing && piece->kind == PIECE_TEXT) {
			buffer_add(&finder.run, piece_text(outline, piece));
		} else if (piece->kind == PIECE_BREAK) {
			buffer_add_byte(&finder.run, '\n');
		} else {
			split_run(&finder);
			vector_push(&finder.pieces, *piece);
		}
	}
	outline->pieces.count = 0;
	vector_each(piece, &finder.pieces)
		vector_push(&outline->pieces, *piece);
	vector_free(&finder.pieces);
	buffer_free(&finder.run);
}
