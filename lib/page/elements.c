/* Reads an element's attributes in one pass, and each distinct name once. */
#include "page/elements.h"

#include <endian.h>

#include "core/hash.h"
#include "core/simd.h"
#include "page/heading_ids.h"
#include "page/roles/word_cutter.h"
#include "page/visibility.h"

/* These bound the work on monstrous attributes. */
#define NAME_SIZE_LIMIT 192
#define NAME_WORD_LIMIT 32
#define NAME_LIMIT 8

enum purpose {
	PURPOSE_NONE,
	PURPOSE_CLASS,
	PURPOSE_ID,
	PURPOSE_NAME,
	PURPOSE_ROLE,
	PURPOSE_STYLE,
	PURPOSE_ALIGN,
	PURPOSE_HIDDEN,
	PURPOSE_ARIA_HIDDEN,
	PURPOSE_LINK,
};

/* A name's size and first letter are enough to tell those below apart. */
#define SLOT(size, letter) ((4 * (size) + ((letter)&31)) & 63)
#define KNOWN(letter, name, purpose)                                           \
	[SLOT(sizeof(name) - 1, letter)] = {name, sizeof(name) - 1, purpose}

static inline enum purpose purpose_of(span name)
{
	static const struct known_attribute {
		char name[15];
		uint8_t size, purpose;
	} table[64] = {
		KNOWN('c', "class", PURPOSE_CLASS),
		KNOWN('h', "href", PURPOSE_LINK),
		KNOWN('o', "onclick", PURPOSE_LINK),
		KNOWN('i', "id", PURPOSE_ID),
		KNOWN('r', "role", PURPOSE_ROLE),
		KNOWN('r', "rel", PURPOSE_NAME),
		KNOWN('i', "itemprop", PURPOSE_NAME),
		KNOWN('d', "data-testid", PURPOSE_NAME),
		KNOWN('d', "data-component", PURPOSE_NAME),
		KNOWN('s', "style", PURPOSE_STYLE),
		KNOWN('a', "align", PURPOSE_ALIGN),
		KNOWN('h', "hidden", PURPOSE_HIDDEN),
		KNOWN('a', "aria-hidden", PURPOSE_ARIA_HIDDEN),
	};
	const struct known_attribute *known =
		&table[SLOT(name.size, name.data[0])];
	unsigned differing = simd_mask((simd_load(name.data) | 32) !=
				       simd_load((const char *)known));
	bool is_same = (name.size == known->size) &
		       !(differing & ((1U << known->size) - 1));

	return is_same * known->purpose;
}

static inline uint32_t mix(uint32_t hash, uint64_t value)
{
	return (uint32_t)(((uint64_t)hash << 32 ^ hash ^ value) *
				  0x9E3779B97F4A7C15 >>
			  32);
}

/* Passes over "odd" and "active", which tell the items of one list apart. */
static uint32_t likeness_of(const span *words, size_t count, role_set roles)
{
	uint32_t hash = 0;
	for (size_t i = 0, taken = 0; i < count && taken < 2; i++) {
		uint64_t start;
		if (words[i].size < 2 ||
		    (roles & ROLE(STATE) &&
		     roles_of_word(PART_ROLE, words[i]) & ROLE(STATE)))
			continue;
		memcpy(&start, words[i].data, sizeof start);
		hash = mix(
			hash,
			le64toh(start) << 8 * (8 - MINIMUM(words[i].size, 8)) >>
				8);
		taken++;
	}
	return hash;
}

static __attribute__((noinline)) void read_name(struct page_facts *facts,
						span text)
{
	struct element_name name = {.first_word = facts->name_words.count};
	vector_reserve(&facts->name_words, name.first_word + NAME_WORD_LIMIT);
	span *words = facts->name_words.items + name.first_word;
	name.word_count = word_cutter_name(text, words, NAME_WORD_LIMIT);
	facts->name_words.count += name.word_count;
	name.roles = roles_of_element_name(facts->role_cache, text, words,
					   name.word_count);
	name.likeness = likeness_of(words, name.word_count, name.roles);
	vector_push(&facts->names, name);
}

/* Most values come many times in a page. */
static inline const struct element_name *
add_name(struct page_facts *facts, struct element *element, span text)
{
	text = span_head(text, NAME_SIZE_LIMIT);
	uint32_t number = numbering_of(&facts->name_numbering, hash_span(text));
	if (number == facts->names.count)
		read_name(facts, text);
	element->roles |= facts->names.items[number].roles;
	if (element->name_count < NAME_LIMIT)
		facts->name_numbers
			.items[element->first_name + element->name_count++] =
			number;
	return &facts->names.items[number];
}

static inline void read_attribute(struct page *page, node_id id,
				  struct element *element,
				  struct visibility_markup *markup,
				  const struct attribute *attribute)
{
	span value = html_attribute_value(&page->document, attribute);
	const struct element_name *name;
	switch (purpose_of(html_attribute_name(&page->document, attribute))) {
	case PURPOSE_CLASS:
		name = add_name(&page->facts, element, value);
		element->likeness += name->likeness;
		markup->class_roles = name->roles;
		break;
	case PURPOSE_ID:
		if (!id_is_from_heading(&page->document, id, value))
			add_name(&page->facts, element, value);
		break;
	case PURPOSE_ROLE:
		markup->is_tooltip = span_is_nocase(value, "tooltip");
		/* fall through */
	case PURPOSE_NAME:
		add_name(&page->facts, element, value);
		break;
	case PURPOSE_STYLE:
		visibility_read_style(markup, value);
		break;
	case PURPOSE_ALIGN:
		markup->is_centred |= span_is_nocase(value, "center");
		break;
	case PURPOSE_HIDDEN:
		markup->hiding |= span_is_nocase(value, "until-found")
					  ? HIDING_FOLDED
					  : HIDING_GONE;
		break;
	case PURPOSE_ARIA_HIDDEN:
		if (span_is_nocase(value, "true"))
			markup->hiding |= HIDING_FROM_SPEECH;
		break;
	case PURPOSE_LINK:
		element->is_link = true;
		break;
	case PURPOSE_NONE:
		break;
	}
}

static void read_attributes(struct page *page, node_id id,
			    struct element *element,
			    struct visibility_markup *markup)
{
	const struct document *document = &page->document;
	const struct node *node = html_node(document, id);
	struct page_facts *facts = &page->facts;
	element->first_name = (uint32_t)facts->name_numbers.count;
	vector_reserve(&facts->name_numbers, element->first_name + NAME_LIMIT);
	if (node->tag == TAG_OTHER)
		element->likeness +=
			add_name(facts, element, html_name(document, id))
				->likeness;
	for (size_t i = 0, count = node->attribute_count; i < count; i++)
		read_attribute(page, id, element, markup,
			       html_attribute_at(document, id, i));
	facts->name_numbers.count += element->name_count;
	element->is_link &= node->tag == TAG_A;
	element->is_centred |= markup->is_centred;
}

static inline struct element *read_element(struct page *page, node_id id)
{
	const struct node *node = html_node(&page->document, id);
	struct element *element =
		&page->facts.elements.items[page->facts.elements.count++];
	struct visibility_markup markup = {0};
	enum tag tag = node->tag;
	page->facts.element_numbers.items[id] = page->facts.elements.count;
	*element = (struct element){.roles = roles_of_tags[tag],
				    .likeness = tag,
				    .is_centred = tag == TAG_CENTER};
	if (node->attribute_count || tag == TAG_OTHER)
		read_attributes(page, id, element, &markup);
	if (visibility_may_hide(&markup, tag))
		visibility_judge(page, id, &markup, element);
	return element;
}

static void begin(struct page *page)
{
	struct page_facts *facts = &page->facts;
	size_t count = page->document.nodes.count;
	facts->known |= FACT_ELEMENTS;
	if (!facts->role_cache)
		facts->role_cache = xcalloc(1, sizeof *facts->role_cache);
	roles_prefetch(facts->role_cache);
	vector_reserve(&facts->element_numbers, count);
	vector_reserve(&facts->elements, count);
	memset(facts->element_numbers.items, 0, count * sizeof(uint32_t));
	facts->names.count = facts->name_words.count = 0;
	facts->name_numbers.count = facts->elements.count = 0;
	numbering_reset(&facts->name_numbering, count / 8);
}

static inline struct element *element_at(struct page *page, node_id id)
{
	if (!(page->facts.known & FACT_ELEMENTS))
		begin(page);
	uint32_t number = page->facts.element_numbers.items[id];
	return number ? &page->facts.elements.items[number - 1]
		      : read_element(page, id);
}

const struct element *page_work_out_element(struct page *page, node_id id)
{
	const struct node *node = html_node(&page->document, id);
	struct element *element = element_at(page, id);
	element->is_placed = true;
	if (!id)
		return element;
	const struct element *parent = page_element(page, node->parent);
	/* A <summary> is what closed <details> show. */
	element->hiding = element->own_hiding |
			  (node->tag == TAG_SUMMARY &&
					   html_tag(&page->document,
						    node->parent) == TAG_DETAILS
				   ? parent->hiding
				   : parent->content_hiding);
	element->content_hiding |= element->hiding;
	element->path = mix(parent->path + 1, element->likeness);
	element->tag_path = mix(parent->tag_path + 2, node->tag);
	return element;
}

role_set page_roles(struct page *page, node_id id)
{
	return element_at(page, id)->roles;
}

role_set page_shop_roles(struct page *page, node_id id)
{
	const uint32_t known = 1U << 31;
	const struct element *element = page_element(page, id);
	role_set roles = 0;
	for (size_t i = 0; i < element->name_count; i++) {
		uint32_t number = page_name_number(page, element, i);
		struct element_name *name = &page->facts.names.items[number];
		if (!name->shop_roles) {
			const span *words;
			size_t count = page_name_words(page, number, &words);
			name->shop_roles =
				known | (uint32_t)roles_of_cut_name(
						PART_SHOP_ROLE, words, count);
		}
		roles |= name->shop_roles & ~known;
	}
	return roles;
}

node_id page_role_around(struct page *page, node_id id, int levels,
			 role_set roles)
{
	const struct document *document = &page->document;
	for (; levels-- && id > document->body; id = html_parent(document, id))
		if (page_roles(page, id) & roles)
			return id;
	return 0;
}

bool page_hides_apart(struct page *page, node_id id, node_id anchor)
{
	const struct document *document = &page->document;
	if (!(page_element(page, id)->hiding & HIDING_UNSEEN))
		return false;
	for (; id && !html_contains(document, id, anchor);
	     id = html_parent(document, id))
		if (element_hides(page_element(page, id)) & HIDING_UNSEEN)
			return true;
	return false;
}

size_t page_name_words(const struct page *page, uint32_t number,
		       const span **words)
{
	const struct element_name *name = &page->facts.names.items[number];
	*words = page->facts.name_words.items + name->first_word;
	return name->word_count;
}
