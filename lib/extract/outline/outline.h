/*
 * An article's content, cleaned: a list of pieces that open and close in proper
 * nesting, from which text, Markdown and HTML are written.
 *
 * Nothing is empty but cells. Lists hold only items, tables only rows, and rows
 * only cells. Text, styles and pictures lie in a passage, which holds no other
 * passage. A style never lies inside itself, nor starts or ends with a space.
 */
#ifndef WASH_OUTLINE_H
#define WASH_OUTLINE_H

#include "extract/images/images.h"

/* Containers inside more than this many others are left out. */
#define OUTLINE_DEPTH_LIMIT 24
/* Rows are padded to no more columns than this. */
#define OUTLINE_COLUMN_LIMIT 64

enum piece_kind {
	/* Containers */
	PIECE_QUOTE, /* `number` is its enum callout */
	PIECE_BULLETS,
	PIECE_NUMBERS, /* `number` is the first */
	PIECE_ITEM,    /* `column` is its number plus one, or 0 to count on */
	PIECE_TABLE,
	PIECE_ROW,
	PIECE_CELL, /* from `column`, spans `number` columns and `rows` rows */
	PIECE_HEAD_CELL,
	PIECE_FIGURE,
	PIECE_NOTE, /* these come last; `number` counts from 1 */
	/* Passages */
	PIECE_PARAGRAPH,
	PIECE_LEADING, /* the paragraph that starts an item, cell or figure */
	PIECE_HEADING, /* `number` is its level; `column`, its node */
	PIECE_CAPTION,
	PIECE_LISTING, /* one text, with line breaks; its own is the language */
	/* Styles */
	PIECE_LINK, /* its text is the URL */
	PIECE_EMPHASIS,
	PIECE_STRONG,
	PIECE_DELETED,
	PIECE_SUBSCRIPT,
	PIECE_SUPERSCRIPT,
	/* These neither open nor close. */
	PIECE_TEXT,
	PIECE_CODE,
	PIECE_FORMULA,   /* TeX; `number` is 1 if it is displayed */
	PIECE_NOTE_MARK, /* `number` is its note's */
	PIECE_TASK,      /* "[x]" or "[ ]" */
	PIECE_PLAYER,    /* the title of a video or sound, inside its link */
	PIECE_BREAK,
	PIECE_IMAGE, /* `number` is its index in the images */
	PIECE_RULE,  /* lies between passages */
};

struct piece {
	uint8_t kind; /* enum piece_kind */
	bool closes;
	uint16_t rows;
	uint32_t column;
	uint32_t number;
	uint32_t offset, size; /* of its text */
};

/* A kept mark, and the element with the note that it points to. */
struct outline_note {
	node_id mark, holder;
	uint32_t number;
};

/* What is not to be written. The words of a link and a caption stay. */
struct outline_omissions {
	bool links, images;
};

/* Zero is empty; reuse one. */
struct outline {
	struct outline_omissions omits; /* may be set */
	VECTOR(struct piece) pieces;
	struct buffer text;
	const struct images *images;

	VECTOR(struct outline_note) notes;
	node_list note_holders; /* ascending */
};

/*
 * Walks the kept text and the images. Links and other styles, which plain text
 * has no use for, are left out unless `styled`.
 */
void outline_build(struct outline *outline, struct page *page,
		   const struct body *body, const struct images *images,
		   bool styled);
void outline_free(struct outline *outline);

static inline span piece_text(const struct outline *outline,
			      const struct piece *piece)
{
	return (span){outline->text.data + piece->offset, piece->size};
}

static inline const char *piece_formula_sign(const struct piece *formula)
{
	return formula->number ? "$$" : "$";
}

static inline bool piece_is_container(enum piece_kind kind)
{
	return kind < PIECE_PARAGRAPH;
}

static inline bool piece_is_passage(enum piece_kind kind)
{
	return kind >= PIECE_PARAGRAPH && kind < PIECE_LINK;
}

static inline bool piece_is_list(enum piece_kind kind)
{
	return kind == PIECE_BULLETS || kind == PIECE_NUMBERS;
}

static inline bool piece_is_cell(enum piece_kind kind)
{
	return kind == PIECE_CELL || kind == PIECE_HEAD_CELL;
}

#endif
