#include "extract/outline/writers.h"

#include <stdio.h>

#include "web/html/safe_html.h"
#include "web/html/serialize.h"

static enum tag tag_of(const struct piece *piece)
{
	static const uint8_t headings[] = {TAG_H1, TAG_H2, TAG_H3,
					   TAG_H4, TAG_H5, TAG_H6};
	static const uint8_t tags[] = {
		[PIECE_QUOTE] = TAG_BLOCKQUOTE,
		[PIECE_BULLETS] = TAG_UL,
		[PIECE_NUMBERS] = TAG_OL,
		[PIECE_ITEM] = TAG_LI,
		[PIECE_TABLE] = TAG_TABLE,
		[PIECE_ROW] = TAG_TR,
		[PIECE_CELL] = TAG_TD,
		[PIECE_HEAD_CELL] = TAG_TH,
		[PIECE_FIGURE] = TAG_FIGURE,
		[PIECE_NOTE] = TAG_DIV,
		[PIECE_PARAGRAPH] = TAG_P,
		[PIECE_CAPTION] = TAG_FIGCAPTION,
		[PIECE_LISTING] = TAG_CODE,
		[PIECE_LINK] = TAG_A,
		[PIECE_EMPHASIS] = TAG_EM,
		[PIECE_STRONG] = TAG_STRONG,
		[PIECE_DELETED] = TAG_DEL,
		[PIECE_SUBSCRIPT] = TAG_SUB,
		[PIECE_SUPERSCRIPT] = TAG_SUP,
		[PIECE_BREAK] = TAG_BR,
		[PIECE_IMAGE] = TAG_IMG,
		[PIECE_RULE] = TAG_HR,
	};
	return piece->kind == PIECE_HEADING ? headings[piece->number - 1]
					    : tags[piece->kind];
}

static void add_number(struct buffer *out, enum tag tag,
		       enum safe_attribute attribute, uint32_t number)
{
	char digits[16];
	snprintf(digits, sizeof digits, "%u", number);
	safe_html_add_attribute(out, tag, attribute, span_of(digits));
}

static void add_language(struct buffer *out, span language)
{
	struct buffer class = {0};
	buffer_add_string(&class, "language-");
	buffer_add(&class, language);
	safe_html_add_attribute(out, TAG_CODE, SAFE_CLASS, buffer_span(&class));
	buffer_free(&class);
}

static void add_attributes(struct buffer *out, enum tag tag,
			   const struct outline *outline,
			   const struct piece *piece)
{
	if (piece->kind == PIECE_LINK) {
		safe_html_add_attribute(out, tag, SAFE_HREF,
					piece_text(outline, piece));
	} else if (piece->kind == PIECE_IMAGE) {
		const struct image *image =
			&outline->images->list.items[piece->number];
		safe_html_add_attribute(out, tag, SAFE_SRC, image->url);
		safe_html_add_attribute(out, tag, SAFE_ALT,
					image->alt.data ? image->alt
							: span_of(""));
	} else if (piece->kind == PIECE_LISTING && piece->size) {
		add_language(out, piece_text(outline, piece));
	} else if (piece->kind == PIECE_NUMBERS && piece->number != 1) {
		add_number(out, tag, SAFE_START, piece->number);
	} else if (piece->kind == PIECE_ITEM && piece->column) {
		add_number(out, tag, SAFE_VALUE, piece->column - 1);
	} else if (piece_is_cell(piece->kind)) {
		if (piece->number > 1)
			add_number(out, tag, SAFE_COLSPAN, piece->number);
		if (piece->rows > 1)
			add_number(out, tag, SAFE_ROWSPAN, piece->rows);
	}
}

void outline_write_html_tag(struct buffer *out, const struct outline *outline,
			    const struct piece *piece)
{
	enum tag tag = tag_of(piece);
	if (piece->closes) {
		safe_html_close(out, tag);
		return;
	}
	safe_html_open(out, tag);
	add_attributes(out, tag, outline, piece);
}

/* Each block starts a line, so that words stay apart if tags are stripped. */
static bool starts_line(const struct piece *piece)
{
	return !piece->closes && piece->kind != PIECE_LEADING &&
	       (piece_is_container(piece->kind) ||
		piece_is_passage(piece->kind) || piece->kind == PIECE_RULE ||
		piece->kind == PIECE_BREAK);
}

static void add_note_mark(struct buffer *out, const struct piece *mark)
{
	bool is_raised = mark[-1].kind == PIECE_SUPERSCRIPT && !mark[-1].closes;
	if (!is_raised)
		safe_html_open(out, TAG_SUP);
	buffer_printf(out, "[%u]", mark->number);
	if (!is_raised)
		safe_html_close(out, TAG_SUP);
}

void outline_write_html(struct buffer *out, const struct outline *outline)
{
	vector_each(piece, &outline->pieces) {
		bool is_listing = piece->kind == PIECE_LISTING;
		if (piece != outline->pieces.items && starts_line(piece))
			buffer_add_byte(out, '\n');
		if (is_listing && !piece->closes)
			safe_html_open(out, TAG_PRE);
		if (piece->kind == PIECE_TEXT || piece->kind == PIECE_TASK ||
		    piece->kind == PIECE_PLAYER) {
			html_add_escaped(out, piece_text(outline, piece));
		} else if (piece->kind == PIECE_FORMULA) {
			buffer_add_string(out, piece_formula_sign(piece));
			html_add_escaped(out, piece_text(outline, piece));
			buffer_add_string(out, piece_formula_sign(piece));
		} else if (piece->kind == PIECE_NOTE_MARK) {
			add_note_mark(out, piece);
		} else if (piece->kind == PIECE_CODE) {
			safe_html_open(out, TAG_CODE);
			html_add_escaped(out, piece_text(outline, piece));
			safe_html_close(out, TAG_CODE);
		} else if (piece->kind != PIECE_LEADING) {
			outline_write_html_tag(out, outline, piece);
		}
		if (piece->kind == PIECE_NOTE && !piece->closes)
			buffer_printf(out, "[%u] ", piece->number);
		if (is_listing && piece->closes)
			safe_html_close(out, TAG_PRE);
	}
}
