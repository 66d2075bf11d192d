#include "extract/outline/section_cutter.h"

#include "core/utf8.h"

/* The most that plain text adds for a piece, such as a blank line or "$$". */
enum { BLOCK_GAP = 2, MARKS_SIZE = 6 };

static uint32_t end_of(const struct outline *outline, uint32_t at)
{
	for (int depth = 0;;) {
		const struct piece *piece = &outline->pieces.items[at++];
		if (piece->kind < PIECE_TEXT)
			depth += piece->closes ? -1 : 1;
		if (!depth)
			return at;
	}
}

static uint32_t size_of(const struct outline *outline, uint32_t first,
			uint32_t end)
{
	size_t size = 0, gaps = 0;
	for (uint32_t at = first; at < end; at++) {
		const struct piece *piece = &outline->pieces.items[at];
		enum piece_kind kind = piece->kind;
		if (kind >= PIECE_TEXT && kind <= PIECE_TASK)
			size += utf8_count(piece_text(outline, piece));
		if (piece->closes)
			continue;
		if (piece_is_passage(kind) || piece_is_cell(kind) ||
		    kind == PIECE_BREAK)
			gaps += BLOCK_GAP;
		else if (kind == PIECE_FORMULA || kind == PIECE_NOTE_MARK ||
			 kind == PIECE_NOTE || kind == PIECE_SUPERSCRIPT ||
			 kind == PIECE_SUBSCRIPT)
			size += MARKS_SIZE;
	}
	return size ? (uint32_t)(size + gaps) : 0;
}

/* The note that a piece is a mark of, or NULL. */
static struct section_note *note_of(struct section_cutter *cutter,
				    const struct piece *piece)
{
	return piece->kind == PIECE_NOTE_MARK &&
			       piece->number < cutter->notes.count
		       ? &cutter->notes.items[piece->number]
		       : NULL;
}

/* Returns where the notes start. */
static uint32_t find_notes(struct section_cutter *cutter)
{
	const struct outline *whole = cutter->whole;
	uint32_t start = 0;
	while (start < whole->pieces.count &&
	       whole->pieces.items[start].kind != PIECE_NOTE)
		start++;
	cutter->notes.count = 0;
	for (uint32_t at = start, end; at < whole->pieces.count; at = end) {
		end = end_of(whole, at);
		if (whole->pieces.items[at].kind != PIECE_NOTE)
			continue;
		uint32_t number = whole->pieces.items[at].number;
		while (cutter->notes.count <= number)
			vector_push(&cutter->notes, (struct section_note){0});
		cutter->notes.items[number] =
			(struct section_note){at, end, size_of(whole, at, end)};
	}
	return start;
}

static void add_unit(struct section_cutter *cutter, struct section_unit unit)
{
	const struct piece *pieces = cutter->whole->pieces.items;
	unit.size = size_of(cutter->whole, unit.first, unit.end);
	for (uint32_t at = unit.first; at < unit.end; at++) {
		struct section_note *note = note_of(cutter, &pieces[at]);
		if (note && !note->is_counted) {
			note->is_counted = true;
			unit.size += note->size;
		}
	}
	const struct piece *opening = &pieces[unit.first];
	unit.is_only_heading =
		opening->kind == PIECE_HEADING && unit.wrapper == unit.first;
	if (unit.is_only_heading)
		unit.heading = opening;
	else if (opening->kind == PIECE_ITEM &&
		 opening[1].kind == PIECE_HEADING)
		unit.heading = opening + 1;
	vector_push(&cutter->units, unit);
}

static void add_block(struct section_cutter *cutter, uint32_t first,
		      uint32_t end)
{
	const struct outline *whole = cutter->whole;
	enum piece_kind kind = whole->pieces.items[first].kind;
	if (!piece_is_list(kind) && kind != PIECE_QUOTE) {
		add_unit(cutter, (struct section_unit){first, end, first});
		return;
	}
	size_t start = cutter->units.count;
	for (uint32_t at = first + 1; at < end - 1; at = end_of(whole, at)) {
		add_unit(cutter,
			 (struct section_unit){
				 at, end_of(whole, at), first,
				 (uint32_t)(cutter->units.count - start)});
		cutter->units.items[start].whole_size +=
			vector_last(&cutter->units)->size;
	}
}

void section_cutter_begin(struct section_cutter *cutter,
			  const struct outline *whole, size_t limit)
{
	cutter->whole = whole;
	cutter->limit = limit;
	cutter->depth = cutter->next_unit = cutter->units.count = 0;
	cutter->section.text = whole->text;
	cutter->section.images = whole->images;
	for (uint32_t at = 0, end = find_notes(cutter); at < end;
	     at = end_of(whole, at))
		add_block(cutter, at, end_of(whole, at));
	if (!cutter->units.count)
		vector_push(&cutter->units, (struct section_unit){0});
}

static void enter_heading(struct section_cutter *cutter,
			  const struct piece *heading)
{
	while (cutter->depth &&
	       cutter->path[cutter->depth - 1]->number >= heading->number)
		cutter->depth--;
	cutter->path[cutter->depth++] = heading;
}

/* Takes units for one section. A heading stays with what first follows it. */
static void take_units(struct section_cutter *cutter)
{
	size_t size = 0;
	bool has_body = false;
	for (; cutter->next_unit < cutter->units.count; cutter->next_unit++) {
		const struct section_unit *unit =
			&cutter->units.items[cutter->next_unit];
		/* A list is cut only if it would not fit by itself. */
		size_t needed =
			unit->whole_size && unit->whole_size <= cutter->limit
				? unit->whole_size
				: unit->size;
		if (has_body && (unit->heading ||
				 (needed && size + needed > cutter->limit)))
			return;
		if (size && unit->heading &&
		    unit->heading->number <=
			    cutter->path[cutter->depth - 1]->number)
			return;
		if (unit->heading)
			enter_heading(cutter, unit->heading);
		size += unit->size;
		has_body |= unit->size && !unit->is_only_heading;
	}
}

static void copy(struct section_cutter *cutter, uint32_t first, uint32_t end)
{
	for (uint32_t at = first; at < end; at++)
		vector_push(&cutter->section.pieces,
			    cutter->whole->pieces.items[at]);
}

static void copy_edge(struct section_cutter *cutter,
		      const struct section_unit *unit, bool closes)
{
	if (unit->wrapper == unit->first)
		return;
	struct piece edge = cutter->whole->pieces.items[unit->wrapper];
	edge.closes = closes;
	if (edge.kind == PIECE_NUMBERS)
		edge.number += unit->ordinal;
	vector_push(&cutter->section.pieces, edge);
}

static void give_note(struct section_cutter *cutter, struct section_note *note)
{
	if (!note || note->is_given)
		return;
	note->is_given = true;
	copy(cutter, note->first, note->end);
}

bool section_cutter_next(struct section_cutter *cutter)
{
	if (cutter->next_unit == cutter->units.count)
		return false;
	const struct section_unit *first =
		&cutter->units.items[cutter->next_unit];
	take_units(cutter);
	const struct section_unit *last =
		&cutter->units.items[cutter->next_unit - 1];
	struct outline *section = &cutter->section;
	section->pieces.count = 0;
	for (const struct section_unit *unit = first; unit <= last; unit++) {
		if (unit == first || unit->wrapper != unit[-1].wrapper)
			copy_edge(cutter, unit, false);
		copy(cutter, unit->first, unit->end);
		if (unit == last || unit->wrapper != unit[1].wrapper)
			copy_edge(cutter, unit, true);
	}
	if (section->pieces.count &&
	    vector_last(&section->pieces)->kind == PIECE_RULE)
		section->pieces.count--;
	/* This reaches the marks in the notes that it adds, too. */
	for (size_t at = 0; at < section->pieces.count; at++)
		give_note(cutter, note_of(cutter, &section->pieces.items[at]));
	if (cutter->next_unit == cutter->units.count)
		vector_each(note, &cutter->notes)
			give_note(cutter, note);
	return true;
}

struct outline section_cutter_heading(const struct section_cutter *cutter,
				      size_t index)
{
	struct outline heading = *cutter->whole;
	uint32_t at = (uint32_t)(cutter->path[index] - heading.pieces.items);
	heading.pieces.count = end_of(cutter->whole, at) - at;
	heading.pieces.items += at;
	return heading;
}

void section_cutter_free(struct section_cutter *cutter)
{
	vector_free(&cutter->section.pieces);
	vector_free(&cutter->units);
	vector_free(&cutter->notes);
}
