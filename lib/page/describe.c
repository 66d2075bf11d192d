/*
 * Starts from each name that the wanted elements share, and puts names of their
 * ancestors before it for as long as that rules other elements out.
 */
#include "page/describe.h"

#include "page/roles/name_kind.h"
#include "web/select/css.h"
#include "web/select/css_scan.h"

enum {
	HANDLE_LIMIT = 8,
	ANCESTOR_LIMIT = 20,
	CHILD_PATH_LIMIT = 4,
	PREFIX_LIMIT = 3,
	PART_TRY_LIMIT = 20,
};

/* Roughly in characters, with a charge for what is likelier to break. */
enum {
	COST_STEP = 12,
	COST_BARE_TAG = 30,
	COST_ATTRIBUTE = 10,
	COST_LAYOUT = 45,
	COST_LEVEL = 2,
};

/* A selector, or one compound of it. */
struct handle {
	span text;
	size_t cost;
};

struct handles {
	struct handle items[HANDLE_LIMIT];
	size_t count;
};

struct draft {
	struct handle selector;
	node_id top;   /* what its leftmost compound stands for */
	size_t strays; /* how many unwanted elements it matches */
};

struct search {
	struct document *document;
	const node_id *ids;
	size_t count;
	size_t tests;       /* of an element against a selector, so far */
	node_list strays;   /* of the draft that is being improved */
	struct table tried; /* selectors, for that draft */
	struct css_matcher matcher;
	struct buffer text;
	struct arena arena;
};

/* Deep nests of like elements would have every prefix tried on all of them. */
static size_t most_tests(const struct document *document)
{
	return 64 * document->nodes.count + 3000000;
}

static bool is_spent(const struct search *search)
{
	return search->tests > most_tests(search->document);
}

static span take_text(struct search *search)
{
	return arena_take(&search->arena, &search->text);
}

/* Keeps the text that was just written, if it is among the cheapest. */
static void offer(struct search *search, struct handles *handles, size_t cost)
{
	span text = take_text(search);
	struct handle handle = {text, cost + text.size};
	size_t at = MINIMUM(handles->count, HANDLE_LIMIT - 1);
	if (handles->count < HANDLE_LIMIT)
		handles->count++;
	else if (handles->items[at].cost <= handle.cost)
		return;
	for (; at && handles->items[at - 1].cost > handle.cost; at--)
		handles->items[at] = handles->items[at - 1];
	handles->items[at] = handle;
}

/* No selector can spell a null character. */
static bool can_name(const struct document *document, node_id id)
{
	return !span_find_byte(html_name(document, id), '\0');
}

static void add_tag(struct buffer *out, const struct document *document,
		    node_id id)
{
	if (can_name(document, id))
		css_add_identifier(out, html_name(document, id));
	else
		buffer_add_byte(out, '*');
}

static void offer_class(struct search *search, struct handles *handles,
			node_id id, span name)
{
	struct buffer *text = &search->text;
	enum name_kind kind = name_kind(name);
	span stem = name_stem(name);
	if (kind == NAME_PASSING && !stem.data)
		return;
	enum tag tag = html_tag(search->document, id);
	if (tag != TAG_DIV && tag != TAG_SPAN)
		add_tag(text, search->document, id);
	buffer_add_string(text, stem.data ? "[class*=" : ".");
	css_add_identifier(text, stem.data ? stem : name);
	if (stem.data)
		buffer_add_byte(text, ']');
	offer(search, handles,
	      stem.data             ? COST_ATTRIBUTE
	      : kind == NAME_LAYOUT ? COST_LAYOUT
				    : 0);
}

/* Whether the tag alone says what the element is for. */
static bool is_telling(enum tag tag)
{
	return tag == TAG_MAIN || tag == TAG_ARTICLE || tag == TAG_NAV ||
	       tag == TAG_BODY || tag == TAG_TABLE || tag == TAG_TBODY ||
	       tag == TAG_TR || tag == TAG_OTHER || tag_has(tag, TRAIT_HEADING);
}

static struct handles handles_of(struct search *search, node_id id)
{
	static const char *const naming[] = {"itemprop", "role", "data-testid",
					     "data-test", "data-component"};
	enum { CLASS_LIMIT = 32 };
	struct document *document = search->document;
	struct handles handles = {0};
	span own = html_attribute(document, id, "id");
	if (name_kind(own) == NAME_MEANINGFUL) {
		buffer_add_byte(&search->text, '#');
		css_add_identifier(&search->text, own);
		offer(search, &handles, 0);
	}
	span classes = html_attribute(document, id, "class"), name;
	for (int i = 0;
	     i < CLASS_LIMIT && (name = span_next_word(&classes)).size; i++)
		offer_class(search, &handles, id, name);
	for (size_t i = 0; i < COUNT_OF(naming); i++) {
		span value = html_attribute(document, id, naming[i]);
		if (name_kind(value) != NAME_MEANINGFUL)
			continue;
		buffer_printf(&search->text, "[%s=", naming[i]);
		css_add_identifier(&search->text, value);
		buffer_add_byte(&search->text, ']');
		offer(search, &handles, COST_ATTRIBUTE);
	}
	/* Never crowded out: it is the one handle that a whole group shares. */
	handles.count = MINIMUM(handles.count, HANDLE_LIMIT - 1);
	add_tag(&search->text, document, id);
	offer(search, &handles,
	      is_telling(html_tag(document, id)) ? COST_STEP : COST_BARE_TAG);
	return handles;
}

/* Starts the matcher on a selector, which the caller frees. May be NULL. */
static struct selector *begin(struct search *search, span text)
{
	struct selector *selector = css_compile(text, &search->text);
	search->text.size = 0;
	/* The matcher clears its answers for the whole page. */
	search->tests += search->document->nodes.count / 16;
	if (selector)
		css_begin(&search->matcher, selector, search->document);
	return selector;
}

static bool matches(struct search *search, node_id id)
{
	search->tests++;
	return css_matches(&search->matcher, id);
}

static bool matches_all_wanted(struct search *search)
{
	for (size_t i = search->count; i--;)
		if (!matches(search, search->ids[i]))
			return false;
	return true;
}

/* Sets the strays. Returns false if the selector misses a wanted element. */
static bool find_strays(struct search *search, span text)
{
	struct selector *selector = begin(search, text);
	bool fits = selector && matches_all_wanted(search);
	search->strays.count = 0;
	if (fits) {
		size_t next = 0;
		search->tests += search->document->nodes.count;
		css_all(&search->matcher, 0);
		vector_each(id, &search->matcher.matches) {
			while (next < search->count && search->ids[next] < *id)
				next++;
			if (next == search->count || search->ids[next] != *id)
				vector_push(&search->strays, *id);
		}
	}
	css_free(selector);
	return fits;
}

static bool is_better(struct draft a, struct draft b)
{
	return a.strays != b.strays ? a.strays < b.strays
				    : a.selector.cost < b.selector.cost;
}

static size_t strays_before(const struct search *search, node_id id)
{
	size_t low = 0, high = search->strays.count;
	while (low < high) {
		size_t middle = (low + high) / 2;
		if (search->strays.items[middle] < id)
			low = middle + 1;
		else
			high = middle;
	}
	return low;
}

/* Tries `handle`, then `joint`, then `rest`. */
static void try_prefix(struct search *search, struct draft *best, node_id top,
		       struct handle handle, const char *joint,
		       struct handle rest)
{
	struct draft draft = {.selector.cost = handle.cost + strlen(joint) +
					       COST_STEP + rest.cost,
			      .top = top};
	if (!is_better(draft, *best) || is_spent(search))
		return;
	buffer_add(&search->text, handle.text);
	buffer_add_string(&search->text, joint);
	buffer_add(&search->text, rest.text);
	/* Alike ancestors give the same selector, and the nearest costs least.
	 */
	if (table_add(&search->tried, buffer_span(&search->text))->value++) {
		search->text.size = 0;
		return;
	}
	draft.selector.text = take_text(search);
	struct selector *selector = begin(search, draft.selector.text);
	if (!selector)
		return;
	/* The last is the likeliest of the wanted elements to be missed. */
	if (!matches(search, search->ids[search->count - 1]))
		draft.strays = SIZE_MAX;
	/* Strays near the wanted elements are the likeliest to stay. */
	size_t count = search->strays.count, first = strays_before(search, top);
	for (size_t i = 0; i < count && is_better(draft, *best); i++)
		draft.strays += matches(
			search, search->strays.items[(first + i) % count]);
	if (is_better(draft, *best) && matches_all_wanted(search))
		*best = draft;
	css_free(selector);
}

/* The best draft that has one more ancestor in front; else the same draft. */
static struct draft improve(struct search *search, struct draft draft)
{
	struct document *document = search->document;
	struct draft best = draft;
	struct handle loose = draft.selector, path = draft.selector;
	node_id id = html_parent(document, draft.top);
	table_clear(&search->tried);
	for (int level = 0; id && level < ANCESTOR_LIMIT; level++) {
		/* No name of an ancestor rules out the strays that lie in it
		 * too. */
		size_t inside = strays_before(search, html_end(document, id)) -
				strays_before(search, id + 1);
		bool may_help = inside <= best.strays && inside < draft.strays;
		if (!may_help && level >= CHILD_PATH_LIMIT)
			break;
		struct handles handles = handles_of(search, id);
		for (size_t i = 0; i < handles.count; i++) {
			if (may_help)
				try_prefix(search, &best, id, handles.items[i],
					   " ", loose);
			if (level < CHILD_PATH_LIMIT)
				try_prefix(search, &best, id, handles.items[i],
					   " > ", path);
		}
		if (level < CHILD_PATH_LIMIT) {
			add_tag(&search->text, document, id);
			buffer_printf(&search->text, " > %s", path.text.data);
			path = (struct handle){take_text(search),
					       path.cost + COST_BARE_TAG};
		}
		loose.cost += COST_LEVEL;
		id = html_parent(document, id);
	}
	return best;
}

static struct draft find_best(struct search *search)
{
	struct handles handles = handles_of(search, search->ids[0]);
	struct draft best = {{span_of("*")}, .strays = SIZE_MAX};
	for (size_t i = 0; i < handles.count; i++) {
		struct draft draft = {handles.items[i], search->ids[0]};
		if (!is_better(draft, best) ||
		    !find_strays(search, draft.selector.text))
			continue;
		draft.strays = search->strays.count;
		for (int added = 0; draft.strays && added < PREFIX_LIMIT;
		     added++) {
			draft = improve(search, draft);
			if (!draft.strays ||
			    draft.strays == search->strays.count)
				break;
			find_strays(search, draft.selector.text);
		}
		if (is_better(draft, best))
			best = draft;
	}
	return best;
}

static void search_free(struct search *search)
{
	vector_free(&search->strays);
	table_free(&search->tried);
	css_matcher_free(&search->matcher);
	buffer_free(&search->text);
	arena_free(&search->arena);
}

float describe_group(struct buffer *out, struct document *document,
		     const node_id *ids, size_t count)
{
	struct search search = {document, ids, count};
	buffer_add(out, find_best(&search).selector.text);
	search_free(&search);
	return (float)search.tests / (float)most_tests(document);
}

/* Adds a path from the nearest ancestor that a short selector singles out. */
static void add_path(struct buffer *out, struct search *search, node_id id)
{
	struct document *document = search->document;
	if (!html_parent(document, id)) {
		buffer_add_string(out, ":root");
		return;
	}
	search->ids = &id;
	struct draft best = is_spent(search) ? (struct draft){.strays = 1}
					     : find_best(search);
	search->ids = NULL;
	if (!best.strays) {
		buffer_add(out, best.selector.text);
		return;
	}
	node_id parent = html_parent(document, id);
	bool by_type = can_name(document, id);
	size_t place = 0, total = 0;
	html_each_child(child, document, parent) {
		if (html_is_element(document, child) &&
		    (!by_type || span_equal_nocase(html_name(document, child),
						   html_name(document, id)))) {
			total++;
			place += child <= id;
		}
	}
	add_path(out, search, parent);
	buffer_add_string(out, " > ");
	add_tag(out, document, id);
	if (total > 1)
		buffer_printf(out, ":nth-%s(%zu)",
			      by_type ? "of-type" : "child", place);
}

void describe_element(struct buffer *out, struct document *document, node_id id)
{
	struct search search = {document, .count = 1};
	add_path(out, &search, id);
	search_free(&search);
}

/* A search for what is, inside each root, the first match. */
struct part_search {
	struct search search; /* whose `ids` are the parts */
	const node_id *roots;
	size_t tries;
	struct draft best; /* whose `strays` are the roots where it fails */
};

static void try_part(struct part_search *parts, struct handle outer,
		     const char *joint, struct handle inner)
{
	struct search *search = &parts->search;
	struct draft draft = {.selector.cost =
				      outer.cost + strlen(joint) + inner.cost};
	if (!is_better(draft, parts->best) || parts->tries++ >= PART_TRY_LIMIT)
		return;
	buffer_add(&search->text, outer.text);
	buffer_add_string(&search->text, joint);
	buffer_add(&search->text, inner.text);
	draft.selector.text = take_text(search);
	struct selector *selector = begin(search, draft.selector.text);
	if (!selector)
		return;
	/* A test of the part alone is much quicker than a search of its root.
	 */
	bool is_scoped = span_starts(draft.selector.text, ":scope");
	for (size_t i = 0; i < search->count && is_better(draft, parts->best);
	     i++)
		draft.strays += (!is_scoped && !css_matches(&search->matcher,
							    search->ids[i])) ||
				css_first(&search->matcher, parts->roots[i]) !=
					search->ids[i];
	if (is_better(draft, parts->best))
		parts->best = draft;
	css_free(selector);
}

static struct handle handle_of_place(struct search *search, node_id id)
{
	size_t place = 1;
	for (node_id other = id;
	     (other = html_previous_element(search->document, other));)
		place++;
	add_tag(&search->text, search->document, id);
	buffer_printf(&search->text, ":nth-child(%zu)", place);
	return (struct handle){take_text(search), 2 * (size_t)COST_LAYOUT};
}

static struct handles part_handles(struct search *search, node_id id,
				   bool by_place)
{
	return by_place ? (struct handles){{handle_of_place(search, id)}, 1}
			: handles_of(search, id);
}

static void try_part_of(struct part_search *parts, size_t index, bool by_place)
{
	struct search *search = &parts->search;
	node_id id = search->ids[index], root = parts->roots[index];
	struct handles own = part_handles(search, id, by_place);
	for (size_t i = 0; i < own.count; i++)
		try_part(parts, (struct handle){0}, "", own.items[i]);
	for (int level = 0; level < 2 && parts->best.strays && id > root;
	     level++) {
		id = html_parent(search->document, id);
		struct handles outer = {{{span_of(":scope"), COST_BARE_TAG}},
					1};
		if (id != root)
			outer = handles_of(search, id);
		outer.count = MINIMUM(outer.count, by_place ? 1 : 3);
		for (size_t i = 0; i < outer.count * own.count; i++)
			try_part(parts, outer.items[i / own.count],
				 level ? " " : " > ", own.items[i % own.count]);
	}
}

bool describe_part(struct buffer *out, struct document *document,
		   const node_id *roots, const node_id *ids, size_t count)
{
	struct part_search parts = {
		{document, ids, count}, roots, 0, {{span_of("")}}};
	for (size_t i = 0; i < count; i++)
		parts.best.strays += ids[i] != roots[i];
	parts.best.strays = MINIMUM(parts.best.strays, count / 2 + 1);
	/* The first may be unlike the rest, as a lead story is. */
	for (size_t i = 0; i < count && parts.best.strays; i += (count + 2) / 3)
		if (ids[i] != roots[i])
			try_part_of(&parts, i, false);
	/* Places break soonest, and cost a pass over the page. */
	parts.tries = 0;
	if (2 * parts.best.strays > count && ids[count / 2] != roots[count / 2])
		try_part_of(&parts, count / 2, true);
	bool found = 2 * parts.best.strays <= count;
	if (found)
		buffer_add(out, parts.best.selector.text);
	search_free(&parts.search);
	return found;
}
