/*
 * A model as text, for the build and for training:
 *
 *	trainer LightGBM 4.7.0
 *	feature size			those that it was trained on, in order
 *	feature link_share
 *	bias -0.25			log-odds, to which each tree adds
 *	tree -112 step 260		a value, and its unit in 65536ths
 *		size > 40 -> 12
 *			link_share > 3 -> -90
 *		link_share > 200 -> -127
 *
 * A tree reads as nested `if … else if`. Of the tests directly under a line,
 * the first that holds gives the new value, and then those under it are tried.
 * No two of a tree's values are the same.
 *
 * A linear model has no decision trees, and writes `feature size weight 12`.
 */
#ifndef WASH_MODEL_FILE_H
#define WASH_MODEL_FILE_H

#include "core/table.h"
#include "extract/model/model.h"

struct model_file {
	span name;             /* the file's, without ".txt" */
	struct table features; /* in order */
	VECTOR(struct tree) trees;
	VECTOR(struct split) splits;
	VECTOR(int) weights; /* empty unless it is linear */
	float bias;
};

/* A model's features in the output of list-features, separated by spaces. */
span model_features_in(span listing, span name);

/* Dies if the file is faulty, or has other features than those listed. */
void model_file_read(struct model_file *model, const char *path, span listing);

#endif
