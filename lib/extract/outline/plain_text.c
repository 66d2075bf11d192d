#include "extract/outline/writers.h"

#include "core/utf8.h"
#include "text/amount/numeral.h"

/* What is due before the next word. The later outranks the earlier. */
enum separator { NOTHING, SPACE, LINE, BLANK_LINE };

struct writer {
	struct buffer *out;
	size_t start;
	enum separator due;
	size_t tabs; /* due, after the separator */
	unsigned lists;
	uint32_t column; /* of the last cell */
	struct buffer piece;
	struct arena arena;
	bool in_cell, in_caption, in_listing;
};

static void add_words(struct writer *writer, span text)
{
	static const char separators[][3] = {"", " ", "\n", "\n\n"};
	struct buffer *out = writer->out;
	/* Spaces beside a picture would otherwise be doubled, or dangle. */
	bool spaced = !writer->in_listing && span_ends(text, " ");
	if (!writer->in_listing && span_starts(text, " "))
		writer->due = MAXIMUM(writer->due, SPACE);
	if (!writer->in_listing)
		text = span_trim(text);
	if (!text.size)
		return;
	if (out->size > writer->start &&
	    !(writer->tabs && writer->due == SPACE))
		buffer_add_string(out, separators[writer->due]);
	if (writer->tabs)
		buffer_add_repeated(out, '\t', writer->tabs);
	buffer_add(out, text);
	writer->due = spaced ? SPACE : NOTHING;
	writer->tabs = 0;
}

static void separate(struct writer *writer, enum separator separator)
{
	if (writer->in_cell)
		separator = SPACE;
	else if (writer->lists)
		separator = LINE;
	writer->due = MAXIMUM(writer->due, separator);
}

static void add_edge(struct writer *writer, const struct piece *piece)
{
	enum piece_kind kind = piece->kind;
	if (piece_is_cell(kind)) {
		writer->in_cell = !piece->closes;
		writer->tabs += MINIMUM(piece->column - writer->column,
					OUTLINE_COLUMN_LIMIT);
		writer->column = piece->column;
	} else if (kind == PIECE_ROW) {
		writer->column = 0;
		writer->tabs = 0;
		separate(writer, LINE);
	} else if (kind == PIECE_LEADING && piece[-1].kind == PIECE_NOTE) {
		writer->due = SPACE;
	} else {
		writer->lists -= piece_is_list(kind) && piece->closes;
		separate(writer, BLANK_LINE);
		writer->lists += piece_is_list(kind) && !piece->closes;
		writer->in_caption = kind == PIECE_CAPTION && !piece->closes;
		writer->in_listing = kind == PIECE_LISTING && !piece->closes;
	}
}

static bool is_signed_number(span text)
{
	size_t sign = span_starts(text, "−") ? strlen("−")
					     : span_starts(text, "-") ||
						       span_starts(text, "+");
	return span_read_number(span_skip(text, sign), 10, &(uint64_t){0});
}

/* Raised, or lowered, by the characters that Unicode has for it. */
static void add_shifted(struct buffer *out, span number, bool is_raised)
{
	for (size_t i = 0; i < number.size; i++) {
		char byte = number.data[i];
		if (ascii_is_digit(byte) && is_raised)
			buffer_add_string(out,
					  numeral_raised_digits[byte - '0']);
		else if (ascii_is_digit(byte))
			utf8_add(out, U'₀' + (uint32_t)(byte - '0'));
		else if (!i)
			utf8_add(out, byte == '+' ? is_raised ? U'⁺' : U'₊'
				      : is_raised ? U'⁻'
						  : U'₋');
	}
}

/*
 * Keeps a power, an index or a note's number from merging with a number. H2O
 * and 4th stay as they are. Returns the last piece that it has written.
 */
static const struct piece *add_script(struct writer *writer,
				      const struct outline *outline,
				      const struct piece *opening)
{
	struct buffer *script = &writer->piece;
	const struct piece *piece = opening + 1;
	script->size = 0;
	for (; piece->kind != opening->kind; piece++) {
		if (piece->kind > PIECE_CODE)
			return opening;
		if (piece->kind >= PIECE_TEXT)
			buffer_add(script, piece_text(outline, piece));
	}
	span text = arena_take(&writer->arena, script),
	     written = span_skip(buffer_span(writer->out), writer->start);
	bool is_raised = opening->kind == PIECE_SUPERSCRIPT;
	bool after_number =
		!writer->due && written.size &&
		(ascii_is_digit(span_end(written)[-1]) ||
		 span_ends(written, "/") || span_ends(written, "⁄"));
	bool is_ordinal =
		span_is_among(
			text,
			"st nd rd th e er re ère ème o a º ª ® ™ tm * † ‡") ||
		span_starts(text, "[") || span_starts(text, "(");
	if (is_signed_number(text) && (is_raised || after_number))
		add_shifted(script, text, is_raised);
	else if (after_number && !is_ordinal)
		buffer_printf(script, text.size > 1 ? "%c(%.*s)" : "%c%.*s",
			      is_raised ? '^' : '_', SPAN_FORMAT(text));
	else
		return opening;
	add_words(writer, buffer_span(script));
	return piece;
}

static void add_content(struct writer *writer, const struct outline *outline,
			const struct piece *piece)
{
	struct buffer *made = &writer->piece;
	span text = piece_text(outline, piece);
	made->size = 0;
	if (piece->kind == PIECE_FORMULA)
		buffer_printf(made, "%s%.*s%s", piece_formula_sign(piece),
			      SPAN_FORMAT(text), piece_formula_sign(piece));
	else if (piece->kind == PIECE_NOTE_MARK || piece->kind == PIECE_NOTE)
		buffer_printf(made, "[%u]", piece->number);
	if (!writer->in_caption)
		add_words(writer, made->size ? buffer_span(made) : text);
}

void outline_write_text(struct buffer *out, const struct outline *outline)
{
	struct writer writer = {.out = out, .start = out->size};
	for (size_t i = 0; i < outline->pieces.count; i++) {
		const struct piece *piece = &outline->pieces.items[i];
		enum piece_kind kind = piece->kind;
		if (kind >= PIECE_TEXT && kind <= PIECE_TASK)
			add_content(&writer, outline, piece);
		else if (kind == PIECE_BREAK)
			separate(&writer, LINE);
		else if (piece_is_container(kind) || piece_is_passage(kind))
			add_edge(&writer, piece);
		else if ((kind == PIECE_SUPERSCRIPT ||
			  kind == PIECE_SUBSCRIPT) &&
			 !piece->closes)
			i += (size_t)(add_script(&writer, outline, piece) -
				      piece);
		if (kind == PIECE_NOTE && !piece->closes)
			add_content(&writer, outline, piece);
	}
	buffer_free(&writer.piece);
	arena_free(&writer.arena);
}
