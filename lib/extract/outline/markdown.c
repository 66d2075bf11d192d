/* The blocks of an outline as Markdown. */
#include "extract/outline/writers.h"

#include <stdio.h>

#include "extract/outline/markdown_inline.h"
#include "page/marks.h"

/* An open quote or item: what starts the lines inside it. */
struct margin {
	char marker[16]; /* on its first line */
	uint8_t width;
	bool is_quote, is_marked;
};

struct writer {
	struct buffer *out, *scratch;
	const struct outline *outline;
	size_t start;
	struct margin margins[OUTLINE_DEPTH_LIMIT + 2];
	size_t depth;
	bool tight; /* no blank line is due before the next block */
};

static void add_margins(struct writer *writer, bool is_blank)
{
	struct buffer *out = writer->out;
	size_t line_start = out->size;
	for (size_t i = 0; i < writer->depth; i++) {
		struct margin *margin = &writer->margins[i];
		if (!margin->is_marked && is_blank)
			break;
		if (margin->is_quote || !margin->is_marked)
			buffer_add_string(out, margin->marker);
		else
			buffer_add_repeated(out, ' ', margin->width);
		margin->is_marked = true;
	}
	while (is_blank && out->size > line_start &&
	       out->data[out->size - 1] == ' ')
		out->size--;
}

static void begin_line(struct writer *writer, bool is_blank)
{
	if (writer->out->size > writer->start)
		buffer_add_byte(writer->out, '\n');
	add_margins(writer, is_blank);
}

static void begin_block(struct writer *writer)
{
	if (!writer->tight && writer->out->size > writer->start)
		begin_line(writer, true);
	writer->tight = false;
	begin_line(writer, false);
}

/* Escapes what would start a heading, list, quote, rule or table. */
static void add_line(struct buffer *out, span line)
{
	size_t digits = 0;
	while (digits < line.size && ascii_is_digit(line.data[digits]))
		digits++;
	span rest = span_skip(line, digits);
	bool is_marker =
		digits ? (span_starts(rest, ".") || span_starts(rest, ")")) &&
				 (rest.size == 1 || rest.data[1] == ' ')
		       : rest.size &&
				 span_find_byte(span_of("#>-+=|:"), *rest.data);
	buffer_add(out, span_head(line, digits));
	if (is_marker)
		buffer_add_byte(out, '\\');
	buffer_add(out, rest);
}

static const struct piece *add_paragraph(struct writer *writer,
					 const struct piece *opening)
{
	struct buffer *out = writer->out;
	writer->scratch->size = 0;
	const struct piece *closing = markdown_add_passage(
		writer->scratch, writer->outline, opening, false);
	span rest = buffer_span(writer->scratch);
	begin_block(writer);
	if (opening->kind == PIECE_HEADING) {
		buffer_add_repeated(out, '#', opening->number);
		buffer_add_byte(out, ' ');
		buffer_add(out, rest);
	} else if (opening->kind == PIECE_CAPTION) {
		buffer_printf(out, "*%.*s*", SPAN_FORMAT(rest));
	} else {
		add_line(out, span_cut(&rest, '\n'));
		while (rest.data) {
			begin_line(writer, false);
			add_line(out, span_cut(&rest, '\n'));
		}
	}
	return closing;
}

static const struct piece *add_listing(struct writer *writer,
				       const struct piece *opening)
{
	span code = piece_text(writer->outline, opening + 1);
	size_t fence = MAXIMUM(markdown_backticks(code) + 1, 3);
	begin_block(writer);
	buffer_add_repeated(writer->out, '`', fence);
	buffer_add(writer->out, piece_text(writer->outline, opening));
	while (code.data) {
		span line = span_cut(&code, '\n');
		begin_line(writer, !line.size);
		buffer_add(writer->out, line);
	}
	begin_line(writer, false);
	buffer_add_repeated(writer->out, '`', fence);
	return opening + 2;
}

static size_t count_columns(const struct piece *table)
{
	size_t count = 1;
	for (const struct piece *p = table + 1; p->kind != PIECE_TABLE; p++)
		if (piece_is_cell(p->kind))
			count = MAXIMUM(count, p->column + 1);
	return count;
}

/* A cell is one line, so the blocks inside it are separated by <br>. */
static const struct piece *add_cell(struct writer *writer,
				    const struct piece *opening)
{
	bool is_first = true;
	const struct piece *piece = opening + 1;
	buffer_add_byte(writer->out, ' ');
	for (; !piece_is_cell(piece->kind); piece++) {
		if (!piece_is_passage(piece->kind))
			continue;
		buffer_add_string(writer->out, is_first ? "" : " <br>");
		is_first = false;
		piece = markdown_add_passage(writer->out, writer->outline,
					     piece, true);
	}
	buffer_add_string(writer->out, is_first ? "|" : " |");
	return piece;
}

/* Pads the row to `width` cells. */
static const struct piece *add_row(struct writer *writer,
				   const struct piece *opening, size_t width)
{
	size_t written = 0;
	const struct piece *piece = opening + 1;
	buffer_add_byte(writer->out, '|');
	for (; piece->kind != PIECE_ROW; piece++, written++) {
		for (; written < piece->column; written++)
			buffer_add_string(writer->out, " |");
		piece = add_cell(writer, piece);
	}
	for (; written < width; written++)
		buffer_add_string(writer->out, " |");
	return piece;
}

/* Markdown's tables must have a head, which the first row becomes. */
static const struct piece *add_table(struct writer *writer,
				     const struct piece *opening)
{
	size_t columns = count_columns(opening);
	begin_block(writer);
	const struct piece *piece = add_row(writer, opening + 1, columns);
	begin_line(writer, false);
	buffer_add_byte(writer->out, '|');
	for (size_t i = 0; i < columns; i++)
		buffer_add_string(writer->out, " --- |");
	for (piece++; piece->kind != PIECE_TABLE; piece++) {
		begin_line(writer, false);
		piece = add_row(writer, piece,
				MINIMUM(columns, OUTLINE_COLUMN_LIMIT));
	}
	return piece;
}

static const struct piece *add_blocks(struct writer *writer,
				      const struct piece *piece);

static const struct piece *add_indented(struct writer *writer,
					const struct piece *opening,
					struct margin margin)
{
	margin.width = margin.width ? margin.width : strlen(margin.marker);
	writer->margins[writer->depth++] = margin;
	const struct piece *closing = add_blocks(writer, opening + 1);
	writer->depth--;
	return closing;
}

/* Returns the last piece of a title that only names the callout's kind. */
static const struct piece *skip_title(const struct writer *writer,
				      const struct piece *opening,
				      const char *kind)
{
	const struct piece *piece = opening + 2;
	if (!piece_is_passage(opening[1].kind))
		return opening;
	piece += piece->kind == PIECE_STRONG;
	span title = piece_text(writer->outline, piece);
	title.size -= span_ends(title, ":");
	if (piece++->kind != PIECE_TEXT || !span_is_nocase(title, kind))
		return opening;
	piece += piece->kind == PIECE_STRONG;
	return piece->kind == opening[1].kind ? piece : opening;
}

static const struct piece *add_quote(struct writer *writer,
				     const struct piece *opening)
{
	static const char *const kinds[] = {[CALLOUT_NOTE] = "NOTE",
					    [CALLOUT_TIP] = "TIP",
					    [CALLOUT_IMPORTANT] = "IMPORTANT",
					    [CALLOUT_WARNING] = "WARNING",
					    [CALLOUT_CAUTION] = "CAUTION"};
	const char *kind = kinds[opening->number];
	writer->margins[writer->depth++] =
		(struct margin){"> ", .is_quote = true};
	if (kind) {
		begin_block(writer);
		buffer_printf(writer->out, "[!%s]", kind);
		opening = skip_title(writer, opening, kind);
		writer->tight = opening[1].kind == PIECE_PARAGRAPH &&
				!opening[1].closes;
	}
	const struct piece *closing = add_blocks(writer, opening + 1);
	writer->depth--;
	return closing;
}

static const struct piece *add_note(struct writer *writer,
				    const struct piece *opening)
{
	struct margin margin = {.width = 4};
	snprintf(margin.marker, sizeof margin.marker,
		 "[^%u]: ", opening->number);
	return add_indented(writer, opening, margin);
}

/* Two lists in a row stay two only if their markers differ. */
static const struct piece *add_list(struct writer *writer,
				    const struct piece *opening, bool alternate)
{
	bool numbered = opening->kind == PIECE_NUMBERS;
	unsigned number =
		opening[1].column ? opening[1].column - 1 : opening->number;
	if (opening != writer->outline->pieces.items &&
	    opening[-1].kind == PIECE_LEADING && (!numbered || number == 1))
		writer->tight = true;
	const struct piece *item = opening + 1;
	for (; item->kind == PIECE_ITEM; item++) {
		struct margin margin = {0};
		if (item->column)
			number = item->column - 1;
		if (numbered)
			snprintf(margin.marker, sizeof margin.marker, "%u%c ",
				 number++, alternate ? ')' : '.');
		else
			memcpy(margin.marker, alternate ? "+ " : "- ", 3);
		writer->tight |= item != opening + 1;
		item = add_indented(writer, item, margin);
	}
	return item;
}

/* Adds blocks up to the piece that closes their container, and returns it. */
static const struct piece *add_blocks(struct writer *writer,
				      const struct piece *piece)
{
	const struct piece *end =
		writer->outline->pieces.items + writer->outline->pieces.count;
	enum piece_kind previous = PIECE_RULE;
	bool alternate = false;
	for (; piece < end && !piece->closes; piece++) {
		enum piece_kind kind = piece->kind;
		alternate = kind == previous && !alternate;
		previous = kind;
		if (piece_is_list(kind)) {
			piece = add_list(writer, piece, alternate);
		} else if (kind == PIECE_QUOTE) {
			piece = add_quote(writer, piece);
		} else if (kind == PIECE_NOTE) {
			piece = add_note(writer, piece);
		} else if (kind == PIECE_FIGURE) {
			piece = add_blocks(writer, piece + 1);
		} else if (kind == PIECE_TABLE) {
			piece = add_table(writer, piece);
		} else if (kind == PIECE_LISTING) {
			piece = add_listing(writer, piece);
		} else if (kind == PIECE_RULE) {
			begin_block(writer);
			buffer_add_string(writer->out, "---");
		} else {
			piece = add_paragraph(writer, piece);
		}
	}
	return piece;
}

void outline_write_markdown(struct buffer *out, const struct outline *outline,
			    struct buffer *scratch)
{
	struct writer writer = {out, scratch, outline, out->size};
	if (outline->pieces.count)
		add_blocks(&writer, outline->pieces.items);
}
