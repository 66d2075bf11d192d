/*
 * Cuts an XPath expression into steps that each start from one node. libxml2
 * takes quadratic time to merge sets of nodes, and forgets what it found for
 * the last row, so it is given only the steps.
 */
#ifndef WASH_XPATH_STEPS_H
#define WASH_XPATH_STEPS_H

#include "core/arena.h"
#include "core/buffer.h"
#include "core/memory.h"

/* The axes that may cross the whole page from each row. */
enum far_axis {
	AXIS_NEAR,
	AXIS_FOLLOWING_SIBLING,
	AXIS_FOLLOWING,
	AXIS_PRECEDING_SIBLING,
	AXIS_PRECEDING,
};

struct xpath_step {
	span source;   /* terminated */
	bool descends; /* finds all that it would from a node further in */
	enum far_axis axis;
	/* On a far axis: what an element must pass, and its place or 0 for any.
	 */
	span test;
	size_t place;
};

struct xpath_path {
	bool from_root;
	VECTOR(struct xpath_step) steps;
};

/* The variable by which a function gets an argument, counted from 0. */
#define XPATH_ARGUMENT_NAME "a%zu"

/* A union of paths, or a call. What cannot be cut is one path of one step. */
struct xpath_steps {
	VECTOR(struct xpath_path) paths;
	/* In place of paths: an expression for each string that it is given. */
	VECTOR(span) arguments;
	/* Terminated; or absent. It takes the first node, or else those
	 * strings. */
	span function;
	struct arena arena;
};

/*
 * Fills zeroed steps from a valid expression. With `first_only` they may leave
 * out nodes after the first.
 */
void xpath_steps_cut(struct xpath_steps *steps, span source, bool first_only);
void xpath_steps_free(struct xpath_steps *steps);

#endif
