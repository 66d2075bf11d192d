/*
 * An element joins several groups: its siblings of the same tag, the elements
 * with the same ancestry, and those that share one of its classes. A group is
 * worth the sum of its members, and a member is worth more the more it is like
 * a card: some text, a link, a heading, a picture, and outside the menus.
 */
#include "page/repeats.h"

#include <math.h>

#include "core/hash.h"
#include "page/elements.h"
#include "page/roles/name_kind.h"
#include "web/html/text.h"

enum { FEWEST_MEMBERS = 2, CLASS_LIMIT = 6 };

enum mark {
	/* These pass down to descendants. */
	IN_MARGIN = 1 << 0,
	IN_MAIN = 1 << 1,
	IN_HIDDEN = 1 << 2,
	IN_LINK = 1 << 3,
	IN_HEADING = 1 << 4,
	/* These pass up to ancestors. */
	HAS_LINK = 1 << 5,
	HAS_HEADING = 1 << 6,
	HAS_IMAGE = 1 << 7,
	HAS_ANY = HAS_LINK | HAS_HEADING | HAS_IMAGE,
	COVERED = 1 << 8, /* its text is in a group that was given */
};

struct repeat_node {
	uint32_t text_size, headings;
	uint16_t marks;
};

struct repeat_group {
	uint32_t last_link, count;
	float score;
};

/* A member, and the link to the one before it in its group; 0 is none. */
struct repeat_link {
	node_id id;
	uint32_t previous;
};

struct repeats {
	struct page *page;
	const struct document *document;
	VECTOR(struct repeat_node) nodes;
	VECTOR(struct repeat_group)
	groups; /* not yet ranked; the best is last */
	VECTOR(struct repeat_link) links;
	VECTOR(struct repeat) ranked;
	struct table keys; /* to groups */
	struct buffer text;
};

static bool is_in_margin(const struct repeats *repeats, node_id id,
			 role_set roles, unsigned inherited)
{
	const role_set margins = ROLE(MENU) | ROLE(ASIDE) | ROLE(CONSENT) |
				 ROLE(FILTER) | ROLE(DIALOG) | ROLE(RELATED);
	const struct document *document = repeats->document;
	/* A wrapper such as .sidebar-left holds most of the page. */
	if (html_end(document, id) - id > document->nodes.count / 2 &&
	    !(roles_of_tags[html_tag(document, id)] & margins))
		return false;
	return roles & margins ||
	       (!(inherited & IN_MAIN) &&
		(roles & ROLE(FOOTER) || html_tag(document, id) == TAG_HEADER));
}

static unsigned own_marks(const struct repeats *repeats, node_id id,
			  unsigned inherited)
{
	const struct document *document = repeats->document;
	const struct element *element = page_element(repeats->page, id);
	enum tag tag = html_tag(document, id);
	unsigned marks = 0;
	if (tag == TAG_MAIN ||
	    (element->roles & ROLE(MAIN) &&
	     span_is(html_raw_attribute(document, id, "role"), "main")))
		return IN_MAIN;
	if (is_in_margin(repeats, id, element->roles, inherited))
		marks |= IN_MARGIN;
	if (element->hiding)
		marks |= IN_HIDDEN;
	if (element->is_link)
		marks |= IN_LINK | HAS_LINK;
	if (tag_has(tag, TRAIT_HEADING))
		marks |= IN_HEADING | HAS_HEADING;
	if (tag == TAG_IMG)
		marks |= HAS_IMAGE;
	return marks;
}

static void read_element(struct repeats *repeats, node_id id)
{
	const struct document *document = repeats->document;
	struct repeat_node *node = &repeats->nodes.items[id];
	unsigned inherited =
		repeats->nodes.items[html_parent(document, id)].marks;
	unsigned own = own_marks(repeats, id, inherited);
	node->marks = (inherited & ~HAS_ANY) | own;
	if (own & IN_MAIN)
		node->marks &= ~IN_MARGIN;
	node->headings = tag_has(html_tag(document, id), TRAIT_HEADING);
}

static void read_nodes(struct repeats *repeats)
{
	const struct document *document = repeats->document;
	size_t count = document->nodes.count;
	vector_reserve(&repeats->nodes, count);
	struct repeat_node *nodes =
		memset(repeats->nodes.items, 0, count * sizeof *nodes);
	for (node_id id = 1; id < count; id++) {
		const struct node *node = html_node(document, id);
		if (html_is_unseen(node) || node->tag == TAG_HEAD ||
		    node->tag == TAG_SVG) {
			id = node->end - 1;
		} else if (node->tag != TAG_TEXT) {
			read_element(repeats, id);
		} else if (!(node->flags & NODE_BLANK)) {
			repeats->text.size = 0;
			html_add_text(&repeats->text, document, id);
			nodes[id].text_size = (uint32_t)repeats->text.size;
		}
	}
	for (node_id id = (node_id)count - 1; id; id--) {
		struct repeat_node *parent = &nodes[html_parent(document, id)];
		parent->text_size += nodes[id].text_size;
		parent->headings += nodes[id].headings;
		parent->marks |= nodes[id].marks & HAS_ANY;
	}
}

/* Of nested members only the outer one joins. */
static void join(struct repeats *repeats, node_id id, uint64_t kind,
		 uint64_t detail)
{
	uint64_t key[] = {kind << 8 | html_tag(repeats->document, id), detail};
	struct table_entry *entry = table_add(
		&repeats->keys, (span){(const char *)key, sizeof key});
	if (!entry->value) {
		vector_push(&repeats->groups, (struct repeat_group){0});
		entry->value = repeats->groups.count;
	}
	struct repeat_group *group = &repeats->groups.items[entry->value - 1];
	if (group->count &&
	    html_contains(repeats->document,
			  repeats->links.items[group->last_link].id, id))
		return;
	vector_push(&repeats->links,
		    (struct repeat_link){id, group->last_link});
	group->last_link = (uint32_t)repeats->links.count - 1;
	group->count++;
}

static void join_groups(struct repeats *repeats, node_id id)
{
	enum { SIBLINGS, PATH, CLASS, FIRST_TAG_PATH };
	const struct document *document = repeats->document;
	const struct element *element = page_element(repeats->page, id);
	span classes = html_raw_attribute(document, id, "class"), name;
	join(repeats, id, SIBLINGS, html_parent(document, id));
	join(repeats, id, PATH, element->path);
	if (html_tag(document, id) == TAG_ARTICLE)
		join(repeats, id, CLASS, 0);
	for (int i = 0;
	     i < CLASS_LIMIT && (name = span_next_word(&classes)).size; i++) {
		join(repeats, id, FIRST_TAG_PATH + (uint64_t)element->tag_path,
		     hash_span(name));
		if (name_kind(name) == NAME_MEANINGFUL)
			join(repeats, id, CLASS, hash_span(name));
	}
}

static double worth(const struct repeat_node *node, enum tag tag)
{
	enum { AMPLE_TEXT = 300 };
	double value = pow(MINIMUM(node->text_size, AMPLE_TEXT), 0.7);
	unsigned marks = node->marks;
	value *= marks & (HAS_LINK | IN_LINK) || tag == TAG_TR ? 1 : 0.4;
	value *= marks & HAS_HEADING ? 1.5 : 1;
	value *= marks & HAS_IMAGE ? 1.5 : 1;
	value *= marks & IN_MAIN ? 1.5 : 1;
	value *= marks & IN_MARGIN ? 0.1 : 1;
	value *= marks & IN_HIDDEN ? 0.4 : 1;
	value *= tag == TAG_P ? 0.5 : 1;
	/* Several headings make a section, which holds the list. */
	return node->headings > 3 ? value / 2 : value;
}

#define each_member(link, repeats, group)                                      \
	for (const struct repeat_link *(link) =                                \
		     &(repeats)->links.items[(group)->last_link];              \
	     (link)->id; (link) = &(repeats)->links.items[(link)->previous])

/* The set of its children's tags, roughly. */
static uint32_t shape_of(const struct document *document, node_id id)
{
	uint32_t shape = 0;
	html_each_child(child, document, id)
		if (html_is_element(document, child))
			shape |= 1U << html_tag(document, child) % 32;
	return shape;
}

static float score(const struct repeats *repeats,
		   const struct repeat_group *group)
{
	const struct document *document = repeats->document;
	double sum = 0, likeness = 0, last_size = 0;
	uint32_t last_shape = 0;
	each_member(link, repeats, group)
	{
		double size = html_end(document, link->id) - link->id;
		uint32_t shape = shape_of(document, link->id);
		sum += worth(&repeats->nodes.items[link->id],
			     html_tag(document, link->id));
		likeness += sqrt(MINIMUM(size, last_size) /
				 MAXIMUM(size, last_size)) *
			    (shape == last_shape ? 1 : 0.7);
		last_size = size;
		last_shape = shape;
	}
	double count = group->count;
	return (float)(sum / pow(count, 0.25) * likeness / (count - 1) *
		       (count > 2 ? 1 : 0.5));
}

/* The best comes last. Of equals, the outer elements are the better. */
static int compare_groups(const void *a, const void *b)
{
	const struct repeat_group *first = a, *second = b;
	if (first->score != second->score)
		return first->score < second->score ? -1 : 1;
	return first->last_link > second->last_link ? -1 : 1;
}

static void find_groups(struct repeats *repeats, struct page *page)
{
	const struct document *document = repeats->document = &page->document;
	repeats->page = page;
	repeats->ranked.count = repeats->groups.count = repeats->links.count =
		0;
	vector_push(&repeats->links, (struct repeat_link){0});
	table_clear(&repeats->keys);
	read_nodes(repeats);
	html_each_descendant(id, document, 0)
		if (html_is_element(document, id) &&
		    repeats->nodes.items[id].text_size)
			join_groups(repeats, id);
	size_t kept = 0;
	vector_each(group, &repeats->groups) {
		if (group->count < FEWEST_MEMBERS)
			continue;
		group->score = score(repeats, group);
		repeats->groups.items[kept++] = *group;
	}
	repeats->groups.count = kept;
	if (kept)
		qsort(repeats->groups.items, kept,
		      sizeof *repeats->groups.items, compare_groups);
}

static bool is_covered(const struct repeats *repeats,
		       const struct repeat_group *group)
{
	size_t covered = 0;
	each_member(link, repeats, group) covered +=
		!!(repeats->nodes.items[link->id].marks & COVERED);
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
			nodes[id].marks |= COVERED;
	if (tag_has(html_tag(document, member), TRAIT_HEADING))
		return;
	for (node_id id = member;
	     (id = html_parent(document, id)) && !(nodes[id].marks & COVERED);)
		nodes[id].marks |= COVERED;
}

static void rank_next_group(struct repeats *repeats)
{
	const struct repeat_group *group =
		&repeats->groups.items[--repeats->groups.count];
	if (is_covered(repeats, group))
		return;
	size_t at = group->count;
	node_id *members = arena_allocate(&repeats->page->document.arena,
					  at * sizeof *members);
	each_member(link, repeats, group)
	{
		members[--at] = link->id;
		cover(repeats, link->id);
	}
	vector_push(&repeats->ranked,
		    (struct repeat){members, group->count, group->score});
}

struct repeat page_repeat(struct page *page, size_t rank)
{
	if (!page->facts.repeats)
		page->facts.repeats = xcalloc(1, sizeof *page->facts.repeats);
	struct repeats *repeats = page->facts.repeats;
	if (facts_need(&page->facts, FACT_REPEATS))
		find_groups(repeats, page);
	while (repeats->ranked.count <= rank && repeats->groups.count)
		rank_next_group(repeats);
	return rank < repeats->ranked.count ? repeats->ranked.items[rank]
					    : (struct repeat){0};
}

void repeats_free(struct repeats *repeats)
{
	if (!repeats)
		return;
	vector_free(&repeats->ranked);
	vector_free(&repeats->nodes);
	vector_free(&repeats->groups);
	vector_free(&repeats->links);
	table_free(&repeats->keys);
	buffer_free(&repeats->text);
	free(repeats);
}
