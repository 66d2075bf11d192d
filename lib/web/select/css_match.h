/*
 * What the two halves of the matcher share. css_match.c tests an element from
 * the right of a selector to the left. css_whole_page.c answers, in one pass
 * over the page, the questions that would cost a walk for each element.
 */
#ifndef WASH_CSS_MATCH_H
#define WASH_CSS_MATCH_H

#include "web/select/css_syntax.h"

/* A number for each node, and one more. */
struct css_memo {
	VECTOR(uint32_t) cells;
	bool ready; /* for this page */
};

/* The cells are zero when first asked for in a page. */
uint32_t *css_memo_cells(struct css_matcher *matcher, size_t memo);

/* Whether an element passes the step's own tests. */
bool match_compound(struct css_matcher *matcher, const struct css_step *step,
		    node_id id);
/* The same for its name, and those leading tests that no root can change. */
bool may_match(struct css_matcher *matcher, const struct css_step *step,
	       node_id id);
bool match_any(struct css_matcher *matcher, const struct css_chain *chains,
	       node_id id);

/* Whether the value is `prefix`, or starts with it and a hyphen. */
bool match_hyphenated(span value, span prefix, bool ignore_case);

/* For each node, nonzero if it passes the test. */
const uint32_t *css_answer_test(struct css_matcher *matcher,
				const struct css_test *test);

/*
 * For each node, the first element that the steps from this one to the right
 * lead to, or 0. With `loosely`, each step is judged by may_match.
 */
const uint32_t *css_answer_forward(struct css_matcher *matcher,
				   const struct css_step *step, bool loosely);

#endif
