#include "extract/outline/markdown_inline.h"

#include <utf8proc.h>

#include "core/simd.h"
#include "core/utf8.h"
#include "extract/outline/writers.h"

struct writer {
	struct buffer *out;
	const struct outline *outline;
	size_t start; /* of the passage in `out` */
	bool in_cell, in_heading, in_link;
	bool has_dollar; /* which a later one could close as a formula */
};

/* Whether a `&` here could be read as the start of an entity. */
static bool starts_entity(span rest)
{
	size_t i = 1;
	while (i < rest.size &&
	       (ascii_is_alnum(rest.data[i]) || rest.data[i] == '#'))
		i++;
	return i == rest.size || rest.data[i] == ';';
}

static bool needs_escape(struct writer *writer, span text, size_t at)
{
	switch (text.data[at]) {
	case '_':
		return !at || at + 1 == text.size ||
		       !ascii_is_alnum(text.data[at - 1]) ||
		       !ascii_is_alnum(text.data[at + 1]);
	case '&':
		return starts_entity(span_skip(text, at));
	case '$': {
		bool may_close = writer->has_dollar &&
				 (!at || text.data[at - 1] != ' ') &&
				 (at + 1 == text.size ||
				  !ascii_is_digit(text.data[at + 1]));
		writer->has_dollar = true;
		return may_close;
	}
	case '|':
		return writer->in_cell;
	case '#':
		return writer->in_heading;
	default:
		return true;
	}
}

/* The place of the first character from `at` that may be markup. */
static size_t find_markup(span text, size_t at)
{
	for (; at < text.size; at += 16) {
		bytes16 c =
			simd_load_partial(text.data + at, text.size - at, 0);
		unsigned found = simd_mask(
			(c == '*') | (c == '_') | (c == '`') | (c == '[') |
			(c == ']') | (c == '<') | (c == '\\') | (c == '&') |
			(c == '~') | (c == '|') | (c == '#') | (c == '$'));
		if (found)
			return at + __builtin_ctz(found);
	}
	return text.size;
}

static void add_escaped(struct writer *writer, span text)
{
	size_t done = 0;
	for (size_t at = 0; (at = find_markup(text, at)) < text.size; at++) {
		if (!needs_escape(writer, text, at))
			continue;
		buffer_add(writer->out, (span){text.data + done, at - done});
		buffer_add_byte(writer->out, '\\');
		done = at;
	}
	buffer_add(writer->out, span_skip(text, done));
}

/* The size of the URL that a text starts with, less the punctuation after. */
static size_t url_size(span text)
{
	size_t size = 0;
	int depth = 0;
	for (; size < text.size && text.data[size] > ' ' &&
	       text.data[size] < 0x7F && !strchr("<>\"`|\\", text.data[size]);
	     size++) {
		depth += (text.data[size] == '(') - (text.data[size] == ')');
		if (depth < 0)
			break;
	}
	while (strchr(".,:;!?']", text.data[size - 1]))
		size--;
	return size;
}

/*
 * GitHub makes a link of a bare URL, and would take escapes for a part of it.
 * Between angle brackets it needs none.
 */
static void add_text(struct writer *writer, span text)
{
	for (const char *at;
	     !writer->in_link && (at = span_find(text, span_of("://")));) {
		span before = span_between(text.data, at);
		size_t scheme = span_ends(before, "https")  ? 5
				: span_ends(before, "http") ? 4
							    : 0;
		span url = span_between(at - scheme, span_end(text));
		url.size = scheme ? url_size(url) : strlen("://");
		add_escaped(writer, span_between(text.data, url.data));
		size_t start = writer->out->size;
		add_escaped(writer, url);
		if (writer->out->size - start != url.size) {
			writer->out->size = start;
			buffer_printf(writer->out, "<%.*s>", SPAN_FORMAT(url));
		}
		text = span_between(span_end(url), span_end(text));
	}
	add_escaped(writer, text);
}

/*
 * TeX is not escaped. For a reader that knows no maths, a space, which TeX
 * ignores, keeps it from holding a tag or a link.
 */
static void add_formula(struct writer *writer, const struct piece *piece)
{
	struct buffer *out = writer->out;
	span tex = piece_text(writer->outline, piece);
	buffer_add_string(out, piece_formula_sign(piece));
	for (size_t i = 0; i < tex.size; i++) {
		char byte = tex.data[i],
		     next = i + 1 < tex.size ? tex.data[i + 1] : '$';
		if (writer->in_cell && byte == '\\' && next == '|')
			buffer_add_string(out, "\\Vert{}"), i++;
		else if (writer->in_cell && byte == '|')
			buffer_add_string(out, "\\vert{}");
		else if (writer->in_link && (byte == '[' || byte == ']'))
			buffer_add_string(out, byte == '[' ? "\\lbrack{}"
							   : "\\rbrack{}");
		else
			buffer_add_byte(out, byte == '`' ? '\'' : byte);
		if ((byte == '<' &&
		     (ascii_is_letter(next) || strchr("/!?", next))) ||
		    (byte == ']' && next == '(') ||
		    (byte == '[' && next == '^'))
			buffer_add_byte(out, ' ');
	}
	buffer_add_string(out, piece_formula_sign(piece));
}

size_t markdown_backticks(span text)
{
	size_t longest = 0, run = 0;
	for (size_t i = 0; i < text.size; i++) {
		run = text.data[i] == '`' ? run + 1 : 0;
		longest = MAXIMUM(longest, run);
	}
	return longest;
}

static char last_byte(const struct writer *writer)
{
	const struct buffer *out = writer->out;
	return out->size > writer->start ? out->data[out->size - 1] : ' ';
}

static void add_code(struct writer *writer, span code)
{
	struct buffer *out = writer->out;
	/*
	 * Backticks would join those just written; and in a link, `]:` would
	 * make the line a definition.
	 */
	if (last_byte(writer) == '`' || span_find(code, span_of("]:"))) {
		buffer_add_string(out, "<code>");
		add_escaped(writer, code);
		buffer_add_string(out, "</code>");
		return;
	}
	size_t inner = markdown_backticks(code);
	buffer_add_repeated(out, '`', inner + 1);
	buffer_add_string(out, inner ? " " : "");
	for (span rest = code; rest.data;) {
		buffer_add(out, span_cut(&rest, '|'));
		if (rest.data)
			buffer_add_string(out, writer->in_cell ? "\\|" : "|");
	}
	buffer_add_string(out, inner ? " " : "");
	buffer_add_repeated(out, '`', inner + 1);
}

static void add_destination(struct writer *writer, span address)
{
	struct buffer *out = writer->out;
	buffer_add_string(out, "](");
	for (size_t i = 0; i < address.size; i++) {
		unsigned char c = address.data[i];
		if (c <= ' ' || c == 0x7F || c == '<' || c == '|' || c == '`' ||
		    c == '\\') {
			buffer_printf(out, "%%%02X", c);
		} else if (c == '&' && starts_entity(span_skip(address, i))) {
			buffer_add_string(out, "&amp;");
		} else {
			if (c == '(' || c == ')')
				buffer_add_byte(out, '\\');
			buffer_add_byte(out, (char)c);
		}
	}
	buffer_add_byte(out, ')');
}

/* What decides whether asterisks beside a character open or close. */
enum side {
	SIDE_SPACE,
	SIDE_PUNCTUATION,
	SIDE_SYMBOL, /* punctuation to newer readers, and a letter to older */
	SIDE_WORD
};

static enum side side_of(uint32_t character)
{
	if (character < 0x80)
		return ascii_is_alnum((char)character) ? SIDE_WORD
		       : character <= ' '              ? SIDE_SPACE
						       : SIDE_PUNCTUATION;
	utf8proc_category_t category = utf8proc_category((int32_t)character);
	if (category == UTF8PROC_CATEGORY_ZS)
		return SIDE_SPACE;
	if (category >= UTF8PROC_CATEGORY_LU &&
	    category <= UTF8PROC_CATEGORY_NO)
		return SIDE_WORD;
	return category >= UTF8PROC_CATEGORY_PC &&
			       category <= UTF8PROC_CATEGORY_PO
		       ? SIDE_PUNCTUATION
		       : SIDE_SYMBOL;
}

static enum side first_side(span text)
{
	return text.data && text.size
		       ? side_of(utf8_next(&text.data, text.data + text.size))
		       : SIDE_SPACE;
}

static size_t step_back(const struct writer *writer, size_t at)
{
	do
		at--;
	while (at > writer->start &&
	       utf8_is_continuation(writer->out->data[at]));
	return at;
}

static enum side side_at(const struct writer *writer, size_t at)
{
	return first_side(span_skip(buffer_span(writer->out), at));
}

static enum side side_before(const struct writer *writer, size_t at)
{
	return at > writer->start ? side_at(writer, step_back(writer, at))
				  : SIDE_SPACE;
}

static bool is_emphasis(const struct piece *piece)
{
	return piece->kind == PIECE_EMPHASIS || piece->kind == PIECE_STRONG;
}

/* How what is written for the pieces from this one on will start. */
static enum side side_of_piece(const struct writer *writer,
			       const struct piece *piece)
{
	while (is_emphasis(piece))
		piece++;
	if (piece->kind == PIECE_TEXT)
		return first_side(piece_text(writer->outline, piece));
	return piece_is_passage(piece->kind) ? SIDE_SPACE : SIDE_PUNCTUATION;
}

static bool flanks(enum side outer, enum side inner)
{
	return inner == SIDE_WORD ||
	       (inner != SIDE_SPACE && outer <= SIDE_PUNCTUATION);
}

static void insert(struct buffer *out, size_t at, const char *text)
{
	size_t size = strlen(text);
	buffer_reserve(out, size);
	memmove(out->data + at + size, out->data + at, out->size - at);
	memcpy(out->data + at, text, size); // NOLINT: no terminator is wanted
	out->size += size;
}

/*
 * Marks what was written from `start` on. `**Note:**word` would show its
 * asterisks, so punctuation at the edge of plain text is left outside; where
 * that does not help, tags stand in. `outer` is where an emphasis around this
 * one starts, or SIZE_MAX.
 */
static void mark_emphasis(struct writer *writer, const struct piece *opening,
			  const struct piece *closing, size_t start,
			  size_t outer)
{
	struct buffer *out = writer->out;
	size_t first = start, end = out->size;
	enum side after = side_of_piece(writer, closing + 1);
	if (closing - opening == 2 && opening[1].kind == PIECE_TEXT) {
		if (!flanks(side_before(writer, first), side_at(writer, first)))
			while (first < end &&
			       (utf8_is_continuation(out->data[first]) ||
				side_at(writer, first) != SIDE_WORD))
				first++;
		if (!flanks(after, side_before(writer, end)))
			while (end > first &&
			       side_before(writer, end) != SIDE_WORD)
				end = step_back(writer, end);
	}
	enum side before = side_before(writer, first);
	enum side inner = side_at(writer, first);
	bool could_close = outer != SIZE_MAX && outer != first &&
			   before != SIDE_SPACE &&
			   (before != SIDE_PUNCTUATION || inner != SIDE_WORD);
	bool strong = opening->kind == PIECE_STRONG;
	if (first < end && flanks(before, inner) && !could_close &&
	    flanks(after, side_before(writer, end)) &&
	    !(first > writer->start && out->data[first - 1] == '*')) {
		insert(out, end, strong ? "**" : "*");
		insert(out, first, strong ? "**" : "*");
	} else {
		insert(out, start, strong ? "<strong>" : "<em>");
		outline_write_html_tag(out, writer->outline, closing);
	}
}

static void add_break(struct writer *writer)
{
	buffer_add_string(writer->out, writer->in_cell      ? " <br>"
				       : writer->in_heading ? " "
							    : "\\\n");
}

static void add_image(struct writer *writer, const struct image *image)
{
	buffer_add_string(writer->out, "![");
	add_escaped(writer, image->alt);
	add_destination(writer, image->url);
}

static void add_link_edge(struct writer *writer, const struct piece *link)
{
	writer->in_link = !link->closes;
	if (link->closes) {
		add_destination(writer, piece_text(writer->outline, link));
		return;
	}
	/* Unless a style's mark will come between, this would be an image. */
	if (link[-1].kind == PIECE_TEXT && last_byte(writer) == '!')
		insert(writer->out, writer->out->size - 1, "\\");
	buffer_add_byte(writer->out, '[');
}

/* A note's mark is raised by itself. */
static bool holds_only_marks(const struct piece *style)
{
	const struct piece *piece = style + 1;
	while (piece->kind == PIECE_NOTE_MARK ||
	       (piece->kind == PIECE_TEXT && piece->size == 1 &&
		piece > style + 1))
		piece++;
	return piece->kind == style->kind;
}

static void add_note_mark(struct writer *writer, const struct piece *mark)
{
	const struct piece *next =
		mark + 1 + (mark[1].kind == PIECE_SUPERSCRIPT);
	span after = next->kind == PIECE_TEXT
			     ? piece_text(writer->outline, next)
			     : NO_SPAN;
	if (last_byte(writer) == '!')
		insert(writer->out, writer->out->size - 1, "\\");
	buffer_printf(writer->out, "[^%u]", mark->number);
	/* It would be a link, or the note itself. */
	if (span_starts(after, "(") || span_starts(after, ":"))
		buffer_add_byte(writer->out, '\\');
}

/* Adds the pieces inside `opening`, and returns the one that closes it. */
static const struct piece *add_inside(struct writer *writer,
				      const struct piece *opening, size_t outer)
{
	const struct outline *outline = writer->outline;
	const struct piece *piece = opening + 1;
	for (; piece->kind != opening->kind; piece++) {
		const struct piece *first = piece;
		size_t start = writer->out->size;
		if (is_emphasis(piece)) {
			piece = add_inside(writer, first, start);
			mark_emphasis(writer, first, piece, start, outer);
		} else if (piece->kind == PIECE_SUPERSCRIPT && !piece->closes &&
			   holds_only_marks(piece)) {
			piece = add_inside(writer, first, outer);
		} else if (piece->kind == PIECE_TEXT ||
			   piece->kind == PIECE_PLAYER) {
			add_text(writer, piece_text(outline, piece));
		} else if (piece->kind == PIECE_FORMULA) {
			add_formula(writer, piece);
		} else if (piece->kind == PIECE_NOTE_MARK) {
			add_note_mark(writer, piece);
		} else if (piece->kind == PIECE_TASK) {
			buffer_add(writer->out, piece_text(outline, piece));
		} else if (piece->kind == PIECE_CODE) {
			add_code(writer, piece_text(outline, piece));
		} else if (piece->kind == PIECE_BREAK) {
			add_break(writer);
		} else if (piece->kind == PIECE_IMAGE) {
			add_image(writer,
				  &outline->images->list.items[piece->number]);
		} else if (piece->kind == PIECE_LINK) {
			add_link_edge(writer, piece);
		} else {
			outline_write_html_tag(writer->out, outline, piece);
		}
	}
	return piece;
}

const struct piece *markdown_add_passage(struct buffer *out,
					 const struct outline *outline,
					 const struct piece *opening,
					 bool in_cell)
{
	struct writer writer = {out, outline, out->size, in_cell,
				opening->kind == PIECE_HEADING};
	return add_inside(&writer, opening, SIZE_MAX);
}
