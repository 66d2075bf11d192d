/* What the path and the text of a link show. Only news/ needs this. */
#ifndef WASH_EVIDENCE_H
#define WASH_EVIDENCE_H

#include "extract/links/news.h"

#define HAS(name) ((sign_set)1 << SIGN_##name)

/*
 * Adds the path's signs to those of the query, or returns the rule that
 * refuses it.
 */
enum news_rule evidence_of_path(struct path *path, span host, sign_set *signs);

sign_set evidence_of_text(span text, struct buffer *scratch);

/* Sets the score and the answer from the signs. */
void evidence_weigh(struct news_verdict *verdict);

#endif
