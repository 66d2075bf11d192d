/* Reads what an element's tag and attributes say of the text inside it. */
#include "extract/body/body_work.h"

static const uint8_t tag_styles[TAG_COUNT] = {
	[TAG_B] = STYLE_BOLD,
	[TAG_STRONG] = STYLE_BOLD,
	[TAG_I] = STYLE_ITALIC,
	[TAG_EM] = STYLE_ITALIC,
	[TAG_SMALL] = STYLE_ITALIC,
	[TAG_CITE] = STYLE_ITALIC,
	[TAG_BUTTON] = STYLE_CONTROL,
	[TAG_LABEL] = STYLE_CONTROL,
	[TAG_FIGCAPTION] = STYLE_CAPTION,

};

static void add_name_stems(struct stems *stems, const struct page *page,
			   uint32_t number)
{
	const span *words;
	size_t count = page_name_words(page, number, &words);

	stems_add_words(stems, words, count, STEM_NAME);
}

void box_add_stems(struct stems *stems, struct page *page, node_id id)
{
	const struct element *element = page_element(page, id);

	for (size_t i = 0; i < element->name_count; i++)
		add_name_stems(stems, page, page_name_number(page, element, i));
}

struct body_meaning stems_weigh(struct body_work *work,
				const struct stems *stems)
{
	const struct lexicon_entry *lexicon = stem_lexicon->entries;
	size_t seen_count = work->seen_count;
	int body = 0, inner = 0;

	for (size_t i = 0, count = stems->count; i < count; i++) {
		uint32_t slot = stem_slot(lexicon, stems->items[i]);

		body += lexicon[slot].weights[WEIGHT_BODY];
		inner += lexicon[slot].weights[WEIGHT_INNER];
		__builtin_prefetch(stem_lexicon->types[slot], 0, 2);
		work->seen_slots[seen_count] = (uint16_t)slot;
		seen_count += !work->seen[slot];
		work->seen[slot] = true;
	}
	work->seen_count = seen_count;
	return (struct body_meaning){(int16_t)body, (int16_t)inner};
}

void stems_weigh_page(struct body_work *work)
{
	int sums[LEXICON_TYPE_ROOM] = {0}, root = 1;

	for (size_t i = 0; i < work->seen_count; i++)
		for (int type = 0; type < LEXICON_TYPE_ROOM; type++)
			sums[type] +=
				stem_lexicon->types[work->seen_slots[i]][type];
	/* A long page would otherwise be surer of its type than a short one. */
	while (root * root < (int)work->seen_count)
		root++;
	for (int type = 0; type < PAGE_TYPE_COUNT; type++)
		work->type_weights[type] = sums[type] / root;
}

/* Most names come many times in a page, and are weighed once. */
static struct body_meaning meaning_of(struct body_work *work, uint32_t number)
{
	struct body_naming *naming;
	struct stems stems;

	while (work->namings.count <= number)
		vector_push(&work->namings, (struct body_naming){0});
	naming = &work->namings.items[number];
	if (!naming->is_weighed) {
		stems.count = 0;
		add_name_stems(&stems, work->page, number);
		*naming = (struct body_naming){stems_weigh(work, &stems), true};
	}
	return naming->meaning;
}

/* The models see some narrow roles as the wide ones that they are kinds of. */
static uint32_t roles_for_models(const struct element *element)
{
	const role_set bylines = ROLE(AUTHOR) | ROLE(PROFILE) | ROLE(AVATAR) |
				 ROLE(DATE) | ROLE(PUBLISHED) | ROLE(MODIFIED);
	role_set roles = element->roles;

	roles |= roles & bylines ? ROLE(BYLINE) : 0;
	roles |= roles & ROLE(TITLE) ? ROLE(HEADER) : 0;
	roles |= roles & ROLE(MORE) ? ROLE(RELATED) : 0;
	roles |= roles & (ROLE(TEASER) | ROLE(ITEM)) ? ROLE(CARD) : 0;
	roles |= roles & ROLE(WIDGET) ? ROLE(ASIDE) : 0;
	roles |= roles & ROLE(FILTER) ? ROLE(FORM) : 0;
	roles |= element->own_hiding & (HIDING_FROM_SPEECH | HIDING_FOLDED)
			 ? ROLE(HIDDEN)
			 : 0;
	return roles & ((1U << BODY_ROLE_END) - 1);
}

static void read_element(struct body_work *work, struct box *box)
{
	const struct element *element = page_element(work->page, box->node);

	for (size_t i = 0; i < element->name_count; i++) {
		struct body_meaning meaning = meaning_of(
			work, page_name_number(work->page, element, i));

		box->meaning.body += meaning.body;
		box->meaning.inner += meaning.inner;
	}
	box->name = element->likeness;
	box->roles = roles_for_models(element);
	box->style =
		tag_styles[box->tag] | (element->is_link ? STYLE_LINK : 0) |
		(element->is_centred ? STYLE_CENTRED : 0) |
		(element_hides(element) & HIDING_UNSEEN ? STYLE_HIDDEN : 0);
}

void boxes_begin(struct body_work *work)
{
	size_t node_count = work->document->nodes.count;

	vector_reserve(&work->box_of, node_count);
	memset(work->box_of.items, 0, node_count * sizeof(uint32_t));
	work->boxes.count = 0;
	vector_push(&work->boxes, (struct box){0});
	work->namings.count = 0;
	while (work->seen_count)
		work->seen[work->seen_slots[--work->seen_count]] = false;
	work->census = (struct body_census){0};
	memory_prefetch(stem_lexicon->entries, sizeof stem_lexicon->entries);
	memory_prefetch(work->seen, sizeof work->seen);
}

static void inherit(struct box *box, const struct box *parent, uint32_t index)
{
	bool is_block = tag_has(box->tag, TRAIT_BLOCK);

	/* Their names describe the site, and no part of the page. */
	if (box->tag == TAG_HTML || box->tag == TAG_BODY) {
		box->style = 0;
		box->roles = 0;
		box->meaning = (struct body_meaning){0};
	}
	if (box->style & STYLE_HIDDEN)
		box->style |= STYLE_MUTED;
	box->style |= parent->style;
	if (is_block)
		box->style &= ~STYLE_MUTED;
	box->line = is_block ? index : parent->line;
	box->depth = parent->depth + 1;
}

/* Makes the element's box, and those around it, if they are not there yet. */
uint32_t box_make(struct body_work *work, node_id element)
{
	const struct document *document = work->document;
	const struct node *node = html_node(document, element);
	uint32_t parent, index;
	struct box *box;

	if (!element || work->box_of.items[element])
		return work->box_of.items[element];
	parent = box_make(work, node->parent);
	index = work->box_of.items[element] = (uint32_t)work->boxes.count++;
	vector_reserve(&work->boxes, work->boxes.count);
	box = box_at(work, index);
	memory_clear(box, sizeof *box);
	box->node = element;
	box->parent = parent;
	box->tag = node->tag;
	read_element(work, box);
	inherit(box, box_at(work, parent), index);
	return index;
}
