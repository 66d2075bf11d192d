#include "extract/outline/writers.h"

/* What is due before the next word. The later outranks the earlier. */
enum separator { NOTHING, SPACE, LINE, BLANK_LINE };

struct writer {
	struct buffer *out;
	size_t start;
	enum separator due;
	size_t tabs; /* due, after the separator */
	unsigned lists;
	bool in_cell, in_caption, in_listing, row_has_cell;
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
		writer->tabs += !piece->closes && writer->row_has_cell;
		writer->row_has_cell = true;
	} else if (kind == PIECE_ROW) {
		writer->row_has_cell = false;
		writer->tabs = 0;
		separate(writer, LINE);
	} else {
		writer->lists -= piece_is_list(kind) && piece->closes;
		separate(writer, BLANK_LINE);
		writer->lists += piece_is_list(kind) && !piece->closes;
		writer->in_caption = kind == PIECE_CAPTION && !piece->closes;
		writer->in_listing = kind == PIECE_LISTING && !piece->closes;
	}
}

void outline_write_text(struct buffer *out, const struct outline *outline)
{
	struct writer writer = {.out = out, .start = out->size};
	vector_each(piece, &outline->pieces) {
		enum piece_kind kind = piece->kind;
		if ((kind == PIECE_TEXT || kind == PIECE_CODE) &&
		    !writer.in_caption)
			add_words(&writer, piece_text(outline, piece));
		else if (kind == PIECE_BREAK)
			separate(&writer, LINE);
		else if (piece_is_container(kind) || piece_is_passage(kind))
			add_edge(&writer, piece);
	}
}
