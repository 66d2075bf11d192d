#include "web/html/text.h"
#include "web/select/css_match.h"

/* The earlier of two nodes, where 0 is none. */
static node_id earlier(node_id a, node_id b)
{
	return a - 1 < b - 1 ? a : b;
}

const uint32_t *css_answer_forward(struct css_matcher *matcher,
				   const struct css_step *step, bool loosely)
{
	bool ready = matcher->memos.items[step->forward_memo].ready;
	uint32_t *cells = css_memo_cells(matcher, step->forward_memo);
	if (ready)
		return cells;
	const struct document *document = matcher->document;
	const uint32_t *further =
		step->right ? css_answer_forward(matcher, step->right, loosely)
			    : NULL;
	char combinator = step->combinator;
	bool upward = combinator == ' ' || combinator == '>';
	bool goes_on = combinator == ' ' || combinator == '~';
	/* Backward, so that a cell is whole before it is handed on. */
	for (node_id id = html_end(document, 0) - 1; id; id--) {
		if (!html_is_element(document, id))
			continue;
		node_id reached = further ? further[id] : id;
		if (reached &&
		    !(loosely ? may_match : match_compound)(matcher, step, id))
			reached = 0;
		if (goes_on)
			reached = earlier(reached, cells[id]);
		if (!reached)
			continue;
		node_id from = upward ? html_parent(document, id)
				      : html_previous_element(document, id);
		if (!upward || html_tag(document, from) != TAG_TEMPLATE)
			cells[from] = earlier(cells[from], reached);
	}
	return cells;
}

static void survey_has(struct css_matcher *matcher, const struct css_test *test,
		       uint32_t *cells)
{
	for (const struct css_chain *chain = test->chains; chain;
	     chain = chain->next) {
		const uint32_t *reached =
			css_answer_forward(matcher, chain->first, false);
		html_each_descendant(id, matcher->document, 0)
			cells[id] |= reached[id];
	}
}

/* Siblings of the same kind are counted together. Kind 0 is not counted. */
static uint32_t kind_of(struct css_matcher *matcher,
			const struct css_test *test, node_id id)
{
	const struct document *document = matcher->document;
	if (!html_is_element(document, id))
		return 0;
	if (!test->of_type)
		return !test->chains || match_any(matcher, test->chains, id);
	if (html_tag(document, id) != TAG_OTHER)
		return html_tag(document, id);
	matcher->text.size = 0;
	buffer_add_lower(&matcher->text, html_name(document, id));
	struct table_entry *entry =
		table_add(&matcher->names, buffer_span(&matcher->text));
	return TAG_COUNT + (uint32_t)(entry - matcher->names.entries.items);
}

static bool is_nth(const struct css_test *test, int64_t place)
{
	int64_t offset = place - test->b;
	return test->a ? offset % test->a == 0 && offset / test->a >= 0
		       : !offset;
}

/* Turns the children's kinds into answers. Counts start and end at zero. */
static void count_children(struct css_matcher *matcher,
			   const struct css_test *test, node_id parent,
			   uint32_t *cells)
{
	const struct document *document = matcher->document;
	uint32_t *totals = matcher->counts.items;
	uint32_t *passed = totals + matcher->counts.count / 2;
	html_each_child(child, document, parent)
		totals[cells[child]]++;
	html_each_child(child, document, parent) {
		uint32_t kind = cells[child], before = passed[kind]++;
		cells[child] =
			kind &&
			is_nth(test, test->from_end ? totals[kind] - before
						    : before + 1);
		if (passed[kind] == totals[kind])
			passed[kind] = totals[kind] = 0;
	}
}

static void survey_nth(struct css_matcher *matcher, const struct css_test *test,
		       uint32_t *cells)
{
	const struct document *document = matcher->document;
	table_clear(&matcher->names);
	html_each_descendant(id, document, 0)
		cells[id] = kind_of(matcher, test, id);
	size_t count = 2 * (TAG_COUNT + matcher->names.entries.count);
	vector_reserve(&matcher->counts, count);
	matcher->counts.count = count;
	memset(matcher->counts.items, 0, count * sizeof(uint32_t));
	for (node_id id = 0; id < html_end(document, 0); id++)
		count_children(matcher, test, id, cells);
}

static void survey_language(struct document *document,
			    const struct css_test *test, uint32_t *cells)
{
	html_each_descendant(id, document, 0) {
		span language = html_attribute(document, id, "lang");
		span rest = test->value;
		if (!language.data)
			cells[id] = cells[html_parent(document, id)];
		for (span name;
		     language.data && (name = span_next_word(&rest)).size;)
			cells[id] |= match_hyphenated(language, name, true);
	}
}

/* One text, written a node at a time and searched as it grows. */
struct text_search {
	const struct document *document;
	struct text_writer writer;
	span wanted;
	size_t searched; /* no occurrence that is yet to be found starts before
			  */
	size_t latest;   /* one past the start of the last that was found */
	uint32_t *cells;
};

static void search_new_text(struct text_search *search)
{
	span text = buffer_span(search->writer.out);
	if (text.size < search->searched + search->wanted.size)
		return;
	for (const char *found;
	     (found = span_find(span_skip(text, search->searched),
				search->wanted));)
		search->latest = search->searched =
			(size_t)(found - text.data) + 1;
	search->searched = text.size - search->wanted.size + 1;
}

static void search_node(struct text_search *search, node_id id);

static void search_children(struct text_search *search, node_id id)
{
	size_t start = search->writer.out->size;
	/* The space that is due is not the element's own. */
	start += search->writer.space_due && start > search->writer.start;
	html_each_child(child, search->document, id)
		search_node(search, child);
	search->cells[id] = search->latest > start;
}

static void search_node(struct text_search *search, node_id id)
{
	const struct node *node = html_node(search->document, id);
	if (node->tag == TAG_TEXT) {
		text_add_leaf(&search->writer, search->document, id);
		search_new_text(search);
	} else if (html_is_unseen(node)) {
		/* A script has its text, but gives none to what is around it.
		 */
		struct buffer *out = search->writer.out;
		struct text_search apart = *search;
		apart.writer = text_begin(out);
		apart.searched = out->size;
		search_children(&apart, id);
		out->size = apart.writer.start;
	} else {
		bool is_block = tag_has(node->tag, TRAIT_BLOCK);
		search->writer.space_due |= is_block;
		search_children(search, id);
		search->writer.space_due |= is_block;
	}
}

static void survey_contains(struct css_matcher *matcher,
			    const struct css_test *test, uint32_t *cells)
{
	if (!test->value.size) {
		html_each_descendant(id, matcher->document, 0)
			cells[id] = true;
		return;
	}
	matcher->text.size = 0;
	struct text_search search = {matcher->document,
				     text_begin(&matcher->text), test->value,
				     .cells = cells};
	search_children(&search, 0);
}

const uint32_t *css_answer_test(struct css_matcher *matcher,
				const struct css_test *test)
{
	bool ready = matcher->memos.items[test->memo].ready;
	uint32_t *cells = css_memo_cells(matcher, test->memo);
	if (ready)
		return cells;
	if (test->kind == TEST_HAS)
		survey_has(matcher, test, cells);
	else if (test->kind == TEST_NTH)
		survey_nth(matcher, test, cells);
	else if (test->kind == TEST_LANGUAGE)
		survey_language(matcher->document, test, cells);
	else
		survey_contains(matcher, test, cells);
	return cells;
}
