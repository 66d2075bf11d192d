/*
 * An element joins several groups: its siblings of the same tag, the elements
 * with the same ancestry, and those that share one of its classes. A group is
 * worth the sum of its members, and more the more they are alike.
 */
#include "page/repeats.h"

#include <math.h>

#include "core/hash.h"
#include "page/elements.h"
#include "page/repeat_nodes.h"
#include "page/roles/name_kind.h"

enum { FEWEST_MEMBERS = 2, CLASS_LIMIT = 6 };

struct repeat_group {
	uint32_t last_link, count;
	node_id end;      /* of its last member */
	uint32_t members; /* a hash of them */
	float score;
	bool is_closed;
};

/* A member, and the link to the one before it in its group; 0 is none. */
struct repeat_link {
	node_id id;
	uint32_t previous;
};

/* The groups that an element joins by its classes. */
struct class_groups {
	uint32_t groups[2 * CLASS_LIMIT];
	uint32_t count;
};

struct repeats {
	const struct document *document;
	VECTOR(struct repeat_node) nodes;
	VECTOR(struct repeat_group) groups; /* still to rank; best last */
	VECTOR(struct repeat_link) links;
	VECTOR(struct repeat) ranked;
	VECTOR(struct class_groups) classes;
	struct numbering group_numbers, class_numbers;
};

static uint64_t key_of(uint64_t kind, uint64_t detail)
{
	uint64_t key = (kind + 1) * 0xD6E8FEB86659FD93 + detail;
	return (key ^ key >> 32) * 0x9E3779B97F4A7C15;
}

static uint32_t group_of(struct repeats *repeats, node_id id, uint64_t kind,
			 uint64_t detail)
{
	uint32_t number = numbering_of(
		&repeats->group_numbers,
		key_of(kind << 8 | html_tag(repeats->document, id), detail));
	if (number == repeats->groups.count)
		vector_push(&repeats->groups, (struct repeat_group){0});
	return number;
}

/* Of nested members only the outer one joins. */
static void join(struct repeats *repeats, node_id id, uint32_t number)
{
	struct repeat_group *group = &repeats->groups.items[number];
	if (id < group->end)
		return;
	vector_push(&repeats->links,
		    (struct repeat_link){id, group->last_link});
	group->last_link = (uint32_t)repeats->links.count - 1;
	group->end = html_end(repeats->document, id);
	group->members = (uint32_t)(key_of(group->members, id) >> 32);
	group->count++;
}

enum { BY_SIBLINGS, BY_PATH, BY_CLASS, BY_FIRST_TAG_PATH };

/* The items of a list have the same classes, which are read once for all. */
static const struct class_groups *groups_by_class(struct repeats *repeats,
						  node_id id, span classes,
						  uint32_t tag_path)
{
	uint32_t number = numbering_of(&repeats->class_numbers,
				       key_of(tag_path, hash_span(classes)));
	if (number < repeats->classes.count)
		return &repeats->classes.items[number];
	struct class_groups own = {0};
	span name;
	for (int i = 0;
	     i < CLASS_LIMIT && (name = span_next_word(&classes)).size; i++) {
		uint64_t hash = hash_span(name);
		own.groups[own.count++] =
			group_of(repeats, id,
				 BY_FIRST_TAG_PATH + (uint64_t)tag_path, hash);
		/* A class that says nothing joins no elements in other places.
		 */
		size_t known = repeats->groups.count;
		uint32_t group = group_of(repeats, id, BY_CLASS, hash);
		if (group == known)
			repeats->groups.items[group].is_closed =
				name_kind(name) != NAME_MEANINGFUL;
		if (!repeats->groups.items[group].is_closed)
			own.groups[own.count++] = group;
	}
	vector_push(&repeats->classes, own);
	return vector_last(&repeats->classes);
}

static void join_groups(struct repeats *repeats, struct page *page, node_id id)
{
	const struct document *document = repeats->document;
	const struct element *element = page_element(page, id);
	node_id parent = html_parent(document, id);
	if (repeats->nodes.items[id].text_size <
	    repeats->nodes.items[parent].text_size)
		join(repeats, id, group_of(repeats, id, BY_SIBLINGS, parent));
	join(repeats, id, group_of(repeats, id, BY_PATH, element->path));
	if (html_tag(document, id) == TAG_ARTICLE)
		join(repeats, id, group_of(repeats, id, BY_CLASS, 0));
	span classes = html_raw_attribute(document, id, "class");
	if (!classes.size)
		return;
	const struct class_groups *own =
		groups_by_class(repeats, id, classes, element->tag_path);
	for (size_t i = 0; i < own->count; i++)
		join(repeats, id, own->groups[i]);
}

#define each_member(link, repeats, group)                                      \
	for (const struct repeat_link *(link) =                                \
		     &(repeats)->links.items[(group)->last_link];              \
	     (link)->id; (link) = &(repeats)->links.items[(link)->previous])

static float score(struct repeats *repeats, const struct repeat_group *group)
{
	const struct document *document = repeats->document;
	float sum = 0, likeness = 0, last_size = 0;
	uint32_t last_shape = 0;
	size_t headlines = 0;
	each_member(link, repeats, group) {
		struct repeat_node *node = &repeats->nodes.items[link->id];
		float size = (float)(html_end(document, link->id) - link->id);
		if (!node->worth)
			node->worth = repeat_node_worth(
				node, html_tag(document, link->id));
		sum += node->worth;
		likeness += sqrtf(MINIMUM(size, last_size) /
				  MAXIMUM(size, last_size)) *
			    (node->shape == last_shape ? 1 : 0.7F);
		headlines += !!(node->marks & REPEAT_HAS_H1);
		last_size = size;
		last_shape = node->shape;
	}
	float count = (float)group->count;
	/* If one has the page's headline, these are the parts of the page. */
	return sum / sqrtf(sqrtf(count)) * likeness / (count - 1) *
	       (count > 2 ? 1 : 0.5F) * (headlines == 1 ? 0.4F : 1);
}

/* The best comes last. Of equals, the outer elements are the better. */
static int compare_groups(const void *a, const void *b)
{
	const struct repeat_group *first = a, *second = b;
	if (first->score != second->score)
		return first->score < second->score ? -1 : 1;
	return first->last_link > second->last_link ? -1 : 1;
}

/* Drops the groups that are too small, or have the same members as another. */
static void rank_groups(struct repeats *repeats)
{
	struct numbering *distinct = &repeats->group_numbers;
	size_t kept = 0;
	numbering_reset(distinct, repeats->groups.count);
	vector_each(group, &repeats->groups) {
		if (group->count < FEWEST_MEMBERS ||
		    numbering_of(distinct, key_of(group->end, group->members)) <
			    kept)
			continue;
		group->score = score(repeats, group);
		repeats->groups.items[kept++] = *group;
	}
	repeats->groups.count = kept;
	if (kept)
		qsort(repeats->groups.items, kept,
		      sizeof *repeats->groups.items, compare_groups);
}

static struct repeats *repeats_of(struct page *page)
{
	if (!page->facts.repeats)
		page->facts.repeats = xcalloc(1, sizeof *page->facts.repeats);
	struct repeats *repeats = page->facts.repeats;
	if (!facts_need(&page->facts, FACT_REPEATS))
		return repeats;
	const struct document *document = repeats->document = &page->document;
	size_t count = document->nodes.count;
	repeats->ranked.count = repeats->groups.count = 0;
	repeats->links.count = repeats->classes.count = 0;
	vector_push(&repeats->links, (struct repeat_link){0});
	numbering_reset(&repeats->group_numbers, count / 2 + 256);
	numbering_reset(&repeats->class_numbers, count / 8 + 64);
	vector_reserve(&repeats->nodes, count);
	repeat_nodes_read(repeats->nodes.items, page);
	for (node_id id = 1; id < count; id++)
		if (repeats->nodes.items[id].text_size &&
		    html_is_element(document, id))
			join_groups(repeats, page, id);
	rank_groups(repeats);
	return repeats;
}

static bool is_covered(const struct repeats *repeats,
		       const struct repeat_group *group)
{
	size_t covered = 0;
	each_member(link, repeats, group)
		covered += !!(repeats->nodes.items[link->id].marks &
			      REPEAT_COVERED);
	return covered * 2 >= group->count;
}

/* A card and its headline are both worth naming, so neither covers the other.
 */
static void cover(struct repeats *repeats, node_id member)
{
	const struct document *document = repeats->document;
	struct repeat_node *nodes = repeats->nodes.items;
	for (node_id id = member; id < html_end(document, member); id++)
		if (!tag_has(html_tag(document, id), TRAIT_HEADING) ||
		    nodes[id].text_size == nodes[member].text_size)
			nodes[id].marks |= REPEAT_COVERED;
	if (tag_has(html_tag(document, member), TRAIT_HEADING))
		return;
	for (node_id id = member; (id = html_parent(document, id)) &&
				  !(nodes[id].marks & REPEAT_COVERED);)
		nodes[id].marks |= REPEAT_COVERED;
}

static void rank_next_group(struct repeats *repeats, struct arena *arena)
{
	const struct repeat_group *group =
		&repeats->groups.items[--repeats->groups.count];
	size_t at = group->count;
	node_id *members = arena_allocate(arena, at * sizeof *members);
	struct repeat repeat = {members, at, group->score,
				is_covered(repeats, group)};
	each_member(link, repeats, group) {
		members[--at] = link->id;
		if (!repeat.is_covered)
			cover(repeats, link->id);
	}
	vector_push(&repeats->ranked, repeat);
}

struct repeat page_repeat(struct page *page, size_t rank)
{
	struct repeats *repeats = repeats_of(page);
	while (repeats->ranked.count <= rank && repeats->groups.count)
		rank_next_group(repeats, &page->document.arena);
	return rank < repeats->ranked.count ? repeats->ranked.items[rank]
					    : (struct repeat){0};
}

unsigned page_repeat_traits(struct page *page, node_id id)
{
	const struct repeat_node *node = &repeats_of(page)->nodes.items[id];
	unsigned marks = node->marks;
	return (node->text_size ? REPEAT_HAS_TEXT : 0) |
	       (marks & REPEAT_IN_MARGIN ? REPEAT_IS_IN_MARGIN : 0) |
	       (marks & REPEAT_HAS_PRICE ? REPEAT_IS_PRICED : 0);
}

void repeats_free(struct repeats *repeats)
{
	if (!repeats)
		return;
	vector_free(&repeats->ranked);
	vector_free(&repeats->nodes);
	vector_free(&repeats->groups);
	vector_free(&repeats->links);
	vector_free(&repeats->classes);
	vector_free(&repeats->group_numbers.slots);
	vector_free(&repeats->class_numbers.slots);
	free(repeats);
}
