/* What the parts of the walk share. outline.c has the blocks. */
#ifndef WASH_WALK_H
#define WASH_WALK_H

#include "extract/outline/builder.h"

/* Of the <ol> that is being walked; zero in any other list. */
struct item_numbers {
	node_id list;
	uint32_t next;
	bool is_reversed;
	bool is_irregular; /* so each item must state its number */
};

struct walk {
	struct builder builder;
	struct page *page;
	struct document *document;
	const struct body *body; /* NULL in a note, which is kept whole */
	node_id start;           /* the element that is walked */
	node_id first, end;      /* how far the kept text reaches */
	const struct images *images;
	size_t next_image;
	size_t address_room; /* keeps links in proportion to the page */
	span note_label;     /* that the note being walked may start with */
	span last_player;
	struct item_numbers numbers;
	bool styled, in_code, in_note, in_quote, in_callout;
};

void walk_visit(struct walk *walk, node_id id);
void walk_children(struct walk *walk, node_id id);
void walk_inside(struct walk *walk, node_id id, struct piece piece);
void walk_passage(struct walk *walk, node_id id, struct piece passage);
bool walk_drops(struct walk *walk, node_id id);

/* Adds the images that lie before `end`, and have not been added. */
void walk_add_images(struct walk *walk, node_id end, bool apart);

/* Leaves out those that lie before `end`. */
void walk_pass_images(struct walk *walk, node_id end);

/* walk_inline.c */
void walk_text(struct walk *walk, node_id id);
void walk_inline(struct walk *walk, node_id id);

/* These return whether the element was such, and has been dealt with. */
bool walk_formula(struct walk *walk, node_id id);
bool walk_player(struct walk *walk, node_id id);

/* walk_tables.c */
void walk_table(struct walk *walk, node_id id);

/* walk_notes.c */
void walk_find_notes(struct walk *walk, node_id root);
bool walk_note_mark(struct walk *walk, node_id link);
bool walk_is_note(const struct walk *walk, node_id id);
bool walk_is_note_ornament(struct walk *walk, node_id id);
void walk_add_notes(struct walk *walk);

/* How much of the text is the label, with its brackets and stop; or 0. */
size_t outline_label_size(span text, span label);

/* tex_spans.c: turns the TeX in a finished outline's text into formulas. */
void outline_find_tex(struct outline *outline);

#endif
