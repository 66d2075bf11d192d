/*
 * A trained model, bound to the function that writes its features:
 *
 *	MODEL(title_model, title_search_describe);
 *
 * `make train` writes it as text, to trained/title_model.txt in its owner's
 * folder. `make` compiles that, unless the features have changed since.
 * compile/model_file.h describes the text.
 */
#ifndef WASH_MODEL_H
#define WASH_MODEL_H

#include "extract/model/feature.h"

/* Either boosted decision trees, or a weight for each feature. */
struct model {
	struct trees trees;
	const int *weights;
};

/* A model is not const, so that training can try others in the same code. */
#ifndef LISTING_FEATURES
#define MODEL(name, function) extern struct model name
#else
#define MODEL(name, function) LISTED_MODEL name function
#endif

/* The decision trees' sums, in log-odds, for the first `count` samples. */
static inline void model_score(const struct model *model,
			       feature_column *columns, size_t count,
			       float *scores)
{
	trees_score(&model->trees, (const uint8_t *)columns, count, scores);
}

/* The chance, from 0 to 1, that the model gives the first sample. */
static inline float model_chance(const struct model *model,
				 feature_column *columns)
{
	float sum;

	model_score(model, columns, 1, &sum);
	return trees_chance(sum);
}

#endif
