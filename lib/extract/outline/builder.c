#include "extract/outline/builder.h"

/* Items that the page left out are marked, since nothing will leave them. */
#define IMPLIED 1

struct builder builder_begin(struct outline *outline)
{
	outline->pieces.count = 0;
	outline->text.size = 0;
	/* Pieces of one space point here. */
	buffer_add_byte(&outline->text, ' ');
	return (struct builder){.outline = outline,
				.passage = {PIECE_PARAGRAPH}};
}

static void emit(struct builder *builder, struct piece piece)
{
	vector_push(&builder->outline->pieces, piece);
}

static void emit_close(struct builder *builder, struct piece piece)
{
	piece.closes = true;
	emit(builder, piece);
}

static bool is_empty(const struct builder *builder)
{
	return !builder->outline->pieces.count;
}

static struct piece *last_piece(const struct builder *builder)
{
	return vector_last(&builder->outline->pieces);
}

/* Takes back the last piece if it closed this kind, which then goes on. */
static bool reopen(struct builder *builder, enum piece_kind kind)
{
	if (is_empty(builder) || !last_piece(builder)->closes ||
	    last_piece(builder)->kind != kind)
		return false;
	builder->outline->pieces.count--;
	return true;
}

void builder_end_passage(struct builder *builder)
{
	builder->gap = GAP_NONE;
	if (!builder->in_passage)
		return;
	struct builder_nest *styles = &builder->styles;
	while (styles->opened)
		emit_close(builder, styles->pieces[--styles->opened]);
	emit_close(builder, builder->open_passage);
	builder->in_passage = false;
}

void builder_break(struct builder *builder)
{
	if (builder->gap == GAP_BREAK &&
	    builder->passage.kind == PIECE_PARAGRAPH)
		builder_end_passage(builder);
	else
		builder->gap = GAP_BREAK;
}

static const struct piece *innermost(const struct builder_nest *nest)
{
	static const struct piece none = {PIECE_RULE};
	return nest->count ? &nest->pieces[nest->count - 1] : &none;
}

static void pop(struct builder *builder, struct builder_nest *nest)
{
	if (nest->opened == nest->count--)
		emit_close(builder, nest->pieces[--nest->opened]);
}

static void imply_item(struct builder *builder)
{
	struct builder_nest *nest = &builder->containers;
	if (piece_is_list(innermost(nest)->kind))
		nest->pieces[nest->count++] =
			(struct piece){PIECE_ITEM, .number = IMPLIED};
}

static void leave_implied_item(struct builder *builder)
{
	const struct piece *item = innermost(&builder->containers);
	if (item->kind == PIECE_ITEM && item->number == IMPLIED)
		pop(builder, &builder->containers);
}

static bool enter_container(struct builder *builder, struct piece piece)
{
	struct builder_nest *nest = &builder->containers;
	builder_end_passage(builder);
	if (piece.kind == PIECE_ITEM) {
		leave_implied_item(builder);
		if (!piece_is_list(innermost(nest)->kind))
			return false;
	} else if (piece.kind != PIECE_ROW && !piece_is_cell(piece.kind)) {
		if (nest->count >= OUTLINE_DEPTH_LIMIT)
			return false;
		imply_item(builder);
	}
	nest->pieces[nest->count++] = piece;
	return true;
}

bool builder_enter(struct builder *builder, struct piece piece)
{
	if (piece_is_container(piece.kind))
		return enter_container(builder, piece);
	struct builder_nest *nest = &builder->styles;
	for (size_t i = 0; i < nest->count; i++)
		if (nest->pieces[i].kind == piece.kind)
			return false;
	nest->pieces[nest->count++] = piece;
	return true;
}

void builder_leave(struct builder *builder, enum piece_kind kind)
{
	if (!piece_is_container(kind)) {
		pop(builder, &builder->styles);
		return;
	}
	builder_end_passage(builder);
	if (piece_is_list(kind))
		leave_implied_item(builder);
	pop(builder, &builder->containers);
}

void builder_open(struct builder *builder)
{
	struct builder_nest *nest = &builder->containers;
	if (builder->rule_is_due && !nest->opened && !is_empty(builder))
		emit(builder, (struct piece){PIECE_RULE});
	builder->rule_is_due = false;
	for (; nest->opened < nest->count; nest->opened++) {
		struct piece piece = nest->pieces[nest->opened];
		/* A list right inside a list belongs to the item before it. */
		if (piece.kind != PIECE_ITEM || piece.number != IMPLIED ||
		    !reopen(builder, PIECE_ITEM))
			emit(builder, piece);
	}
}

static bool opens_tightly(const struct piece *piece)
{
	return !piece->closes && piece_is_container(piece->kind) &&
	       piece->kind != PIECE_QUOTE;
}

static void begin_passage(struct builder *builder)
{
	imply_item(builder);
	builder_open(builder);
	struct piece passage = builder->passage;
	if (passage.kind == PIECE_PARAGRAPH && !is_empty(builder) &&
	    opens_tightly(last_piece(builder)))
		passage.kind = PIECE_LEADING;
	emit(builder, passage);
	builder->open_passage = passage;
	builder->in_passage = true;
	builder->gap = GAP_NONE;
}

/* Joins a text to the one before it, where they lie side by side. */
static void emit_joined(struct builder *builder, struct piece piece)
{
	struct piece *last = last_piece(builder);
	if (piece.kind <= PIECE_CODE && last->kind == piece.kind &&
	    last->offset + last->size == piece.offset)
		last->size += piece.size;
	else
		emit(builder, piece);
}

/* The space that lies before the next text in memory lets the two join. */
static void emit_space(struct builder *builder, struct piece *next)
{
	bool adjoins = next->kind <= PIECE_CODE &&
		       builder->outline->text.data[next->offset - 1] == ' ';
	bool in_code = next->kind == PIECE_CODE && adjoins &&
		       last_piece(builder)->kind == PIECE_CODE &&
		       builder->styles.opened == builder->styles.count;
	emit_joined(builder,
		    (struct piece){in_code ? PIECE_CODE : PIECE_TEXT,
				   .offset = adjoins ? next->offset - 1 : 0,
				   .size = 1});
}

/* Styles that have only just closed go on, as in `<b>a</b> <b>b</b>`. */
static void resume_styles(struct builder *builder)
{
	struct builder_nest *styles = &builder->styles;
	while (styles->opened < styles->count &&
	       styles->pieces[styles->opened].kind != PIECE_LINK &&
	       reopen(builder, styles->pieces[styles->opened].kind))
		styles->opened++;
}

void builder_add(struct builder *builder, struct piece piece)
{
	struct builder_nest *styles = &builder->styles;
	if (!builder->in_passage)
		begin_passage(builder);
	if (builder->gap == GAP_BREAK)
		emit(builder, (struct piece){PIECE_BREAK});
	resume_styles(builder);
	if (builder->gap == GAP_SPACE)
		emit_space(builder, &piece);
	builder->gap = GAP_NONE;
	if (builder->passage.kind != PIECE_LISTING)
		while (styles->opened < styles->count)
			emit(builder, styles->pieces[styles->opened++]);
	emit_joined(builder, piece);
}

struct piece builder_piece(struct builder *builder, enum piece_kind kind,
			   span text)
{
	struct piece piece = {kind, .offset = builder->outline->text.size,
			      .size = text.size};
	buffer_add(&builder->outline->text, text);
	return piece;
}
