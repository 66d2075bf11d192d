/*
 * Makes an outline that keeps its promises, whatever the order of calls. What
 * is entered opens only when content comes, so nothing empty is left behind.
 */
#ifndef WASH_BUILDER_H
#define WASH_BUILDER_H

#include "extract/outline/outline.h"

enum builder_gap { GAP_NONE, GAP_SPACE, GAP_BREAK };

/* What has been entered. The first `opened` are in the outline already. */
struct builder_nest {
	struct piece pieces[2 * OUTLINE_DEPTH_LIMIT + 4];
	size_t count, opened;
};

struct builder {
	struct outline *outline;
	struct builder_nest containers, styles;
	/* The kind of passage that content goes to; may be set. */
	struct piece passage;
	struct piece open_passage;
	bool in_passage;
	enum builder_gap gap; /* due before more content; may be raised */
	bool rule_is_due;
};

struct builder builder_begin(struct outline *outline);

/*
 * Enters a container or a style. Returns false, and then it must not be left,
 * if it has no place here.
 */
bool builder_enter(struct builder *builder, struct piece piece);
void builder_leave(struct builder *builder, enum piece_kind kind);

/* Opens the containers now, so that they are there even if empty. */
void builder_open(struct builder *builder);

/* Adds a piece that neither opens nor closes. */
void builder_add(struct builder *builder, struct piece piece);

void builder_end_passage(struct builder *builder);

/* A line break; the second in a row ends the passage. */
void builder_break(struct builder *builder);

/* Copies the text to the outline, for a piece of this kind. */
struct piece builder_piece(struct builder *builder, enum piece_kind kind,
			   span text);

#endif
