#include "web/select/css_match.h"

uint32_t *css_memo_cells(struct css_matcher *matcher, size_t index)
{
	struct css_memo *memo = &matcher->memos.items[index];
	if (!memo->ready) {
		size_t count = matcher->document->nodes.count + 1;
		vector_reserve(&memo->cells, count);
		memset(memo->cells.items, 0, count * sizeof(uint32_t));
		memo->ready = true;
	}
	return memo->cells.items;
}

static bool equal(span a, span b, bool ignore_case)
{
	return ignore_case ? span_equal_nocase(a, b) : span_equal(a, b);
}

bool match_hyphenated(span value, span prefix, bool ignore_case)
{
	return equal(span_head(value, prefix.size), prefix, ignore_case) &&
	       (value.size == prefix.size || value.data[prefix.size] == '-');
}

static bool has_word(span list, span wanted, bool ignore_case)
{
	for (size_t start = 0, end = wanted.size; end <= list.size;
	     start++, end++)
		if ((list.data[start] | 0x20) == (*wanted.data | 0x20) &&
		    (!start || ascii_is_space(list.data[start - 1])) &&
		    (end == list.size || ascii_is_space(list.data[end])) &&
		    equal((span){list.data + start, wanted.size}, wanted,
			  ignore_case))
			return true;
	return false;
}

static bool match_attribute(struct document *document,
			    const struct css_test *test, node_id id)
{
	const struct node *node = html_node(document, id);
	if (!node->attribute_count)
		return false;
	span raw = html_find_attribute(document, node, test->name);
	span wanted = test->value;
	if (!raw.data || !test->comparison)
		return raw.data;
	span value = html_decode_value(document, raw);
	bool ignore_case =
		test->case_rule == CASE_IGNORED ||
		(test->case_rule == CASE_IGNORED_IN_QUIRKS && document->quirks);
	if (test->comparison == '=')
		return equal(value, wanted, ignore_case);
	if (test->comparison == '|')
		return match_hyphenated(value, wanted, ignore_case);
	if (!wanted.size || value.size < wanted.size)
		return false;
	switch (test->comparison) {
	case '~':
		return has_word(value, wanted, ignore_case);
	case '^':
		return equal(span_head(value, wanted.size), wanted,
			     ignore_case);
	case '$':
		return equal(span_skip(value, value.size - wanted.size), wanted,
			     ignore_case);
	default:
		return ignore_case ? span_find_nocase(value, wanted.data)
				   : span_find(value, wanted);
	}
}

/* White space does not count, as Selectors Level 4 has it. */
static bool is_empty(const struct document *document, node_id id)
{
	html_each_child(child, document, id)
		if (!(html_node(document, child)->flags & NODE_BLANK))
			return html_tag(document, id) == TAG_TEMPLATE;
	return true;
}

static bool match_step(struct css_matcher *matcher, const struct css_step *step,
		       const struct css_test *stop, node_id id);
static inline bool match_tests(struct css_matcher *matcher,
			       const struct css_step *step,
			       const struct css_test *stop, node_id id);

bool may_match(struct css_matcher *matcher, const struct css_step *step,
	       node_id id)
{
	const struct css_test *stop = step->tests;
	while (stop && (stop->kind < TEST_SCOPE || stop->kind > TEST_PLACE))
		stop = stop->next;
	return html_is_element(matcher->document, id) &&
	       match_tests(matcher, step, stop, id);
}

/*
 * The first node from `id` on that may match the step. Rows that search their
 * later siblings all cross the same stretch, so it is crossed only once.
 */
static node_id next_candidate(struct css_matcher *matcher,
			      const struct css_step *step, node_id id)
{
	const struct document *document = matcher->document;
	uint32_t *cells = css_memo_cells(matcher, step->candidate_memo);
	node_id next = id;
	while (next < matcher->end && cells[next] != next) {
		if (!cells[next])
			cells[next] = may_match(matcher, step, next)
					      ? next
					      : html_next_shown(document, next);
		next = cells[next];
	}
	while (id < next) {
		node_id passed = id;
		id = cells[id];
		cells[passed] = next;
	}
	return next;
}

/* For each node, the last one before it that may match the step; or 0. */
static const uint32_t *previous_candidates(struct css_matcher *matcher,
					   const struct css_step *step,
					   size_t memo)
{
	bool ready = matcher->memos.items[memo].ready;
	uint32_t *cells = css_memo_cells(matcher, memo);
	for (node_id id = 1, shown = 1;
	     !ready && id < html_end(matcher->document, 0); id++) {
		cells[id + 1] = id == shown && may_match(matcher, step, id)
					? id
					: cells[id];
		if (id == shown)
			shown = html_next_shown(matcher->document, id);
	}
	return cells;
}

/*
 * The element at the test's place among those under the root that match all
 * before the test. If there are too few, a node before or after them all. None
 * lies before `first`.
 */
static node_id find_place(struct css_matcher *matcher,
			  const struct css_step *step,
			  const struct css_test *test, node_id first)
{
	int64_t left = test->b;
	if (left < 0) {
		const uint32_t *previous =
			previous_candidates(matcher, step, test->memo + 1);
		node_id id = previous[matcher->end];
		while (id >= first &&
		       !(match_step(matcher, step, test, id) && !++left))
			id = previous[id];
		return id >= first ? id : 0;
	}
	node_id id = first;
	while ((id = next_candidate(matcher, step, id)) < matcher->end &&
	       !(match_step(matcher, step, test, id) && !left--))
		id = html_next_shown(matcher->document, id);
	return id;
}

static node_id place_of(struct css_matcher *matcher,
			const struct css_step *step,
			const struct css_test *test, node_id first)
{
	enum { SEARCH, PLACE };
	uint32_t *cells = css_memo_cells(matcher, test->memo);
	if (cells[SEARCH] != matcher->searches)
		cells[PLACE] = find_place(matcher, step, test, first);
	cells[SEARCH] = matcher->searches;
	return cells[PLACE];
}

static bool match_place(struct css_matcher *matcher,
			const struct css_step *step,
			const struct css_test *test, node_id id)
{
	node_id place = place_of(matcher, step, test, matcher->root + 1);
	if (id <= matcher->root || id >= matcher->end)
		return false;
	if (test->comparison == '=')
		return id == place;
	return test->comparison == '<' ? id < place : id > place;
}

/* One of the first few places is sooner counted than the whole page. */
static bool match_nth(struct css_matcher *matcher, const struct css_test *test,
		      node_id id)
{
	enum { FEW = 8 };
	if (test->a || test->b > FEW || test->from_end || test->of_type ||
	    test->chains)
		return css_answer_test(matcher, test)[id];
	int64_t place = 1;
	while (place <= test->b &&
	       (id = html_previous_element(matcher->document, id)))
		place++;
	return place == test->b;
}

static bool match_test(struct css_matcher *matcher, const struct css_step *step,
		       const struct css_test *test, node_id id)
{
	struct document *document = matcher->document;
	switch (test->kind) {
	case TEST_NAME:
		return span_equal_nocase(html_name(document, id), test->name);
	case TEST_ATTRIBUTE:
		return match_attribute(document, test, id);
	case TEST_ROOT:
		return !html_parent(document, id);
	case TEST_SCOPE:
		return id == matcher->scope;
	case TEST_EMPTY:
		return is_empty(document, id);
	case TEST_IS:
		return match_any(matcher, test->chains, id);
	case TEST_NTH:
		return match_nth(matcher, test, id);
	case TEST_PLACE:
		return match_place(matcher, step, test, id);
	default:
		return css_answer_test(matcher, test)[id];
	}
}

static inline bool match_tests(struct css_matcher *matcher,
			       const struct css_step *step,
			       const struct css_test *stop, node_id id)
{
	if (step->tag && step->tag != html_tag(matcher->document, id))
		return false;
	for (const struct css_test *test = step->tests; test != stop;
	     test = test->next)
		if (match_test(matcher, step, test, id) == test->negated)
			return false;
	return true;
}

bool match_compound(struct css_matcher *matcher, const struct css_step *step,
		    node_id id)
{
	return match_tests(matcher, step, NULL, id);
}

static node_id step_back(const struct document *document, char combinator,
			 node_id id)
{
	return combinator == ' ' || combinator == '>'
		       ? html_parent(document, id)
		       : html_previous_element(document, id);
}

/*
 * Whether the step's combinator leads back to a match of the step on its left.
 * Each element on the way remembers the answer, in the low bit of its cell, so
 * none is tried twice. The other bits say which search the answer is good for.
 */
static bool match_left(struct css_matcher *matcher, const struct css_step *step,
		       node_id id)
{
	const struct document *document = matcher->document;
	uint32_t *cells = css_memo_cells(matcher, step->backward_memo);
	uint32_t stamp = step->scoped ? matcher->searches : 1;
	char combinator = step->combinator;
	bool goes_on = combinator == ' ' || combinator == '~', found = false;
	/* Nothing before the scope can follow from it. */
	const struct css_test *own = step->left->tests;
	node_id floor = own && own->kind == TEST_SCOPE ? matcher->scope : 1;
	if (combinator == '~' && own && own->kind == TEST_SCOPE)
		return id > floor &&
		       html_parent(document, id) ==
			       html_parent(document, floor) &&
		       match_step(matcher, step->left, NULL, floor);
	node_id first = step_back(document, combinator, id), last = id;
	for (node_id at = first; at >= floor;
	     at = step_back(document, combinator, at)) {
		bool known = cells[at] >> 1 == stamp;
		found = known ? cells[at] & 1
			      : match_step(matcher, step->left, NULL, at);
		if (known)
			break;
		last = at;
		if (found || !goes_on)
			break;
	}
	for (node_id at = first; at >= last;
	     at = step_back(document, combinator, at))
		cells[at] = stamp << 1 | found;
	return found;
}

/* Leaves out the step's tests from `stop` on. */
static bool match_step(struct css_matcher *matcher, const struct css_step *step,
		       const struct css_test *stop, node_id id)
{
	return match_tests(matcher, step, stop, id) &&
	       (!step->left || match_left(matcher, step, id));
}

bool match_any(struct css_matcher *matcher, const struct css_chain *chains,
	       node_id id)
{
	for (const struct css_chain *chain = chains; chain; chain = chain->next)
		if (match_step(matcher, chain->last, NULL, id))
			return true;
	return false;
}

static void search_inside(struct css_matcher *matcher, size_t limit)
{
	const struct document *document = matcher->document;
	const struct selector *selector = matcher->selector;
	node_id end = matcher->end = html_end(document, matcher->root);
	node_id root = matcher->root, id = root + 1;
	/* Nested roots need not search again what an outer one found empty. */
	if (!selector->floating && root >= matcher->empty_from &&
	    root < matcher->empty_to &&
	    html_tag(document, root) != TAG_TEMPLATE)
		id = matcher->empty_to;
	else
		matcher->empty_from = id;
	for (; id < end; id = html_next_shown(document, id)) {
		if (!selector->may_match[html_tag(document, id)])
			continue;
		const struct css_chain *chain = selector->chains;
		while (chain && (chain->anchored ||
				 !match_step(matcher, chain->last, NULL, id)))
			chain = chain->next;
		if (!chain)
			continue;
		vector_push(&matcher->matches, id);
		if (!--limit)
			break;
	}
	matcher->empty_to =
		matcher->matches.count ? matcher->matches.items[0] : id;
	if (html_tag(document, root) == TAG_TEMPLATE)
		matcher->empty_to = 0;
}

static void search_anchored(struct css_matcher *matcher,
			    const struct css_chain *chain, size_t limit)
{
	const struct document *document = matcher->document;
	const struct css_step *second = chain->first->right, *step = second;
	node_id id = matcher->scope;
	for (; step && step->combinator == '+'; step = step->right)
		if (!(id = html_next_element(document, id)))
			return;
	bool reaches_far = step && step->combinator == '~';
	matcher->end = html_end(document,
				reaches_far ? html_parent(document, id) : id);
	/* Every row of a long list may ask for the same distant sibling. */
	bool floats = matcher->selector->floating;
	if (reaches_far &&
	    !(id = css_answer_forward(matcher, second, floats)[matcher->scope]))
		return;
	if (reaches_far && !floats) {
		if (!match_compound(matcher, chain->first, matcher->scope))
			return;
		vector_push(&matcher->matches, id);
		limit--;
		id = html_next_shown(document, id);
	}
	/* A place at the end of the chain says where to look. */
	node_id first = MAXIMUM(id, matcher->root + 1), end = matcher->end;
	for (const struct css_test *test = chain->last->tests; test;
	     test = test->next) {
		if (test->kind != TEST_PLACE || test->negated)
			continue;
		node_id place = place_of(matcher, chain->last, test, first);
		id = test->comparison == '<' ? id : MAXIMUM(id, place);
		end = test->comparison == '>' ? end : MINIMUM(end, place + 1);
	}
	for (; limit && (id = next_candidate(matcher, chain->last, id)) < end;
	     id = html_next_shown(document, id)) {
		if (match_step(matcher, chain->last, NULL, id)) {
			vector_push(&matcher->matches, id);
			limit--;
		}
	}
}

/* Finds at least the first `limit` matches. */
static void search(struct css_matcher *matcher, node_id root, size_t limit)
{
	const struct selector *selector = matcher->selector;
	matcher->matches.count = 0;
	matcher->searches++;
	matcher->root = root;
	matcher->scope = root ? root : 1;
	search_inside(matcher, limit);
	if (!selector->anchored)
		return;
	for (const struct css_chain *chain = selector->chains; chain;
	     chain = chain->next)
		if (chain->anchored)
			search_anchored(matcher, chain, limit);
	vector_sort_unique(&matcher->matches, node_compare_ids);
}

void css_begin(struct css_matcher *matcher, const struct selector *selector,
	       struct document *document)
{
	matcher->selector = selector;
	matcher->document = document;
	matcher->searches = matcher->empty_to = 0;
	while (matcher->memos.count < selector->memo_count)
		vector_push(&matcher->memos, (struct css_memo){0});
	for (size_t i = 0; i < selector->memo_count; i++)
		matcher->memos.items[i].ready = false;
}

void css_all(struct css_matcher *matcher, node_id root)
{
	search(matcher, root, SIZE_MAX);
}

node_id css_first(struct css_matcher *matcher, node_id root)
{
	search(matcher, root, 1);
	return matcher->matches.count ? matcher->matches.items[0] : 0;
}

bool css_matches(struct css_matcher *matcher, node_id id)
{
	return match_any(matcher, matcher->selector->chains, id);
}

void css_select(struct css_matcher *matcher, const struct selector *selector,
		struct document *document)
{
	css_begin(matcher, selector, document);
	css_all(matcher, 0);
}

void css_matcher_free(struct css_matcher *matcher)
{
	vector_each(memo, &matcher->memos)
		vector_free(&memo->cells);
	vector_free(&matcher->memos);
	vector_free(&matcher->matches);
	vector_free(&matcher->counts);
	table_free(&matcher->names);
	buffer_free(&matcher->text);
}
