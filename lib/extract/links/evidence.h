/* What the path and the text of a link show. For links/ and training only. */
#ifndef WASH_EVIDENCE_H
#define WASH_EVIDENCE_H

#include "extract/links/news.h"
#include "extract/model/model.h"

#define HAS(name) ((sign_set)1 << SIGN_##name)

/*
 * Adds the path's signs to those of the query, or returns the rule that
 * refuses it.
 */
enum news_rule evidence_of_path(struct path *path, span host, sign_set *signs);

sign_set evidence_of_text(span text, struct buffer *scratch);

/* The signs as features, which training needs. Judging sums the set itself. */
void evidence_describe(struct feature_row *row, sign_set signs);

/* Each sign's weight, in tenths of log-odds. */
MODEL(link_model, evidence_describe);

/* Sets the score and the answer from the signs. */
void evidence_weigh(struct news_verdict *verdict);

#endif
