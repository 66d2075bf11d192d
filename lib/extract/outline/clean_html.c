#include "extract/outline/writers.h"

#include "web/html/serialize.h"

/* The allow-list: no other element, and no name from the page, is written. */
static const char names[][12] = {
	[PIECE_QUOTE] = "blockquote", [PIECE_BULLETS] = "ul",
	[PIECE_NUMBERS] = "ol",       [PIECE_ITEM] = "li",
	[PIECE_TABLE] = "table",      [PIECE_ROW] = "tr",
	[PIECE_CELL] = "td",          [PIECE_HEAD_CELL] = "th",
	[PIECE_FIGURE] = "figure",    [PIECE_PARAGRAPH] = "p",
	[PIECE_HEADING] = "h",        [PIECE_CAPTION] = "figcaption",
	[PIECE_LISTING] = "code",     [PIECE_LINK] = "a",
	[PIECE_EMPHASIS] = "em",      [PIECE_STRONG] = "strong",
	[PIECE_DELETED] = "del",      [PIECE_SUBSCRIPT] = "sub",
	[PIECE_SUPERSCRIPT] = "sup",  [PIECE_BREAK] = "br",
	[PIECE_IMAGE] = "img",        [PIECE_RULE] = "hr",
};

static void add_attribute(struct buffer *out, const char *opening, span value)
{
	buffer_add_string(out, opening);
	html_add_escaped(out, value);
	buffer_add_byte(out, '"');
}

static void add_attributes(struct buffer *out, const struct outline *outline,
			   const struct piece *piece)
{
	if (piece->kind == PIECE_LINK) {
		add_attribute(out, " href=\"", piece_text(outline, piece));
	} else if (piece->kind == PIECE_IMAGE) {
		const struct image *image =
			&outline->images->list.items[piece->number];
		add_attribute(out, " src=\"", image->url);
		add_attribute(out, " alt=\"", image->alt);
	} else if (piece->kind == PIECE_LISTING && piece->size) {
		add_attribute(out, " class=\"language-",
			      piece_text(outline, piece));
	} else if (piece->kind == PIECE_NUMBERS && piece->number != 1) {
		buffer_printf(out, " start=\"%u\"", piece->number);
	} else if (piece_is_cell(piece->kind)) {
		if (piece->number > 1)
			buffer_printf(out, " colspan=\"%u\"", piece->number);
		if (piece->rows > 1)
			buffer_printf(out, " rowspan=\"%u\"", piece->rows);
	}
}

void outline_write_html_tag(struct buffer *out, const struct outline *outline,
			    const struct piece *piece)
{
	buffer_add_byte(out, '<');
	if (piece->closes)
		buffer_add_byte(out, '/');
	buffer_add_string(out, names[piece->kind]);
	if (piece->kind == PIECE_HEADING)
		buffer_add_byte(out, (char)('0' + piece->number));
	if (!piece->closes)
		add_attributes(out, outline, piece);
	buffer_add_byte(out, '>');
}

/* Each block starts a line, so that words stay apart if tags are stripped. */
static bool starts_line(const struct piece *piece)
{
	return !piece->closes && piece->kind != PIECE_LEADING &&
	       (piece_is_container(piece->kind) ||
		piece_is_passage(piece->kind) || piece->kind == PIECE_RULE ||
		piece->kind == PIECE_BREAK);
}

void outline_write_html(struct buffer *out, const struct outline *outline)
{
	vector_each(piece, &outline->pieces) {
		bool is_listing = piece->kind == PIECE_LISTING;
		if (piece != outline->pieces.items && starts_line(piece))
			buffer_add_byte(out, '\n');
		if (is_listing && !piece->closes)
			buffer_add_string(out, "<pre>");
		if (piece->kind == PIECE_TEXT) {
			html_add_escaped(out, piece_text(outline, piece));
		} else if (piece->kind == PIECE_CODE) {
			buffer_add_string(out, "<code>");
			html_add_escaped(out, piece_text(outline, piece));
			buffer_add_string(out, "</code>");
		} else if (piece->kind != PIECE_LEADING) {
			outline_write_html_tag(out, outline, piece);
		}
		if (is_listing && piece->closes)
			buffer_add_string(out, "</pre>");
	}
}
