/* A compiled selector, as the parser leaves it for the matcher. */
#ifndef WASH_CSS_SYNTAX_H
#define WASH_CSS_SYNTAX_H

#include "web/select/css.h"

enum test_kind {
	TEST_NAME, /* of an element that has no number */
	TEST_ATTRIBUTE,
	TEST_ROOT,
	TEST_EMPTY,
	/* These may depend on the root. */
	TEST_SCOPE,
	TEST_IS,
	TEST_PLACE, /* jQuery's place among all that matched so far */
	/* These are worked out for the whole page at once. */
	TEST_HAS,
	TEST_NTH,
	TEST_LANGUAGE,
	TEST_CONTAINS,
};

enum case_rule { CASE_MATTERS, CASE_IGNORED, CASE_IGNORED_IN_QUIRKS };

struct css_test {
	struct css_test *next;
	enum test_kind kind;
	bool negated;
	bool from_end, of_type; /* of TEST_NTH */
	/* Of an attribute: 0 or one of =~|^$*. Of a place: one of =<>. */
	char comparison;
	enum case_rule case_rule;
	span name, value; /* terminated */
	int64_t a, b;     /* An+B; a place is `b` */
	struct css_chain *chains;
	size_t memo;
};

/* A compound selector. */
struct css_step {
	struct css_step *left, *right;
	char combinator; /* with the step on the left: a space or one of >+~ */
	enum tag tag;    /* TAG_DOCUMENT for any */
	bool scoped;     /* what is on its left depends on the root */
	struct css_test *tests;
	size_t backward_memo, forward_memo, candidate_memo;
};

/* A complex selector, in a list. */
struct css_chain {
	struct css_chain *next;
	struct css_step *first, *last;
	bool anchored; /* its first step is :scope */
};

struct selector {
	struct css_chain *chains;
	size_t memo_count;
	bool anchored;             /* some chain is */
	bool floating;             /* depends on the root in some other way */
	bool may_match[TAG_COUNT]; /* by the chains that are not anchored */
	struct arena arena;
};

#endif
