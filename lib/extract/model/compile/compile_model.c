/*
 * compile-model FEATURES MODEL writes the C for a trained model, if it has the
 * features that list-features wrote to FEATURES.
 */
#include <stdio.h>

#include "extract/model/compile/model_file.h"
#include "extract/model/compile/text_file.h"

static void write_trees(const struct model_file *model)
{
	puts("static const struct tree trees[] = {");
	vector_each(tree, &model->trees)
		printf("{%d,%d,%d},\n", tree->split_count, tree->start,
		       tree->step);
	puts("};\nstatic const struct split splits[] = {");
	vector_each(split, &model->splits)
		printf("{%d,%d,%d,%d},\n", split->feature, split->threshold,
		       split->from, split->to);
	printf("};\nstruct model %.*s = {{trees, splits, %zu, %aF}};\n",
	       SPAN_FORMAT(model->name), model->trees.count, model->bias);
}

static void write_weights(const struct model_file *model)
{
	puts("static const int weights[] = {");
	vector_each(weight, &model->weights)
		printf("%d,\n", *weight);
	printf("};\nstruct model %.*s = {.weights = weights};\n",
	       SPAN_FORMAT(model->name));
}

int main(int argc, char **argv)
{
	static struct text_file listing;
	static struct model_file model;

	program_name = "compile-model";
	if (argc != 3)
		die("usage: compile-model FEATURES MODEL");
	text_file_open(&listing, argv[1]);
	model_file_read(&model, argv[2], listing.rest);
	puts("#include \"extract/model/model.h\"");
	if (model.weights.count)
		write_weights(&model);
	else
		write_trees(&model);
	return fflush(stdout) || ferror(stdout);
}
