/* Reads what an element's tag and attributes say of the text inside it. */
#include "core/hash.h"
#include "core/simd.h"
#include "extract/body/body_work.h"

static const uint32_t tag_hints[TAG_COUNT] = {
	[TAG_ARTICLE] = HINT_BIT(HINT_ARTICLE),
	[TAG_MAIN] = HINT_BIT(HINT_MAIN),
	[TAG_NAV] = HINT_BIT(HINT_MENU),
	[TAG_MENU] = HINT_BIT(HINT_MENU),
	[TAG_HEADER] = HINT_BIT(HINT_HEADER),
	[TAG_FOOTER] = HINT_BIT(HINT_FOOTER),
	[TAG_ASIDE] = HINT_BIT(HINT_ASIDE),
	[TAG_FIGCAPTION] = HINT_BIT(HINT_CAPTION),
	[TAG_FIGURE] = HINT_BIT(HINT_FIGURE),
	[TAG_TIME] = HINT_BIT(HINT_BYLINE),
	[TAG_ADDRESS] = HINT_BIT(HINT_BYLINE),
	[TAG_DIALOG] = HINT_BIT(HINT_DIALOG),
	[TAG_FORM] = HINT_BIT(HINT_FORM),
	[TAG_FIELDSET] = HINT_BIT(HINT_FORM),
	[TAG_BLOCKQUOTE] = HINT_BIT(HINT_QUOTE),
	[TAG_UL] = HINT_BIT(HINT_LIST),
	[TAG_OL] = HINT_BIT(HINT_LIST),
	[TAG_DL] = HINT_BIT(HINT_LIST),
	[TAG_TABLE] = HINT_BIT(HINT_TABLE),
	[TAG_NOSCRIPT] = HINT_BIT(HINT_NOSCRIPT),
};

static const uint8_t tag_styles[TAG_COUNT] = {
	[TAG_B] = STYLE_BOLD,         [TAG_STRONG] = STYLE_BOLD,
	[TAG_I] = STYLE_ITALIC,       [TAG_EM] = STYLE_ITALIC,
	[TAG_SMALL] = STYLE_ITALIC,   [TAG_CITE] = STYLE_ITALIC,
	[TAG_BUTTON] = STYLE_CONTROL, [TAG_LABEL] = STYLE_CONTROL,
	[TAG_VIDEO] = STYLE_HIDDEN,   [TAG_AUDIO] = STYLE_HIDDEN,
	[TAG_CANVAS] = STYLE_HIDDEN,  [TAG_RT] = STYLE_HIDDEN,
	[TAG_RP] = STYLE_HIDDEN,      [TAG_FIGCAPTION] = STYLE_CAPTION,
	[TAG_CENTER] = STYLE_CENTRED,
};

enum purpose {
	PURPOSE_NONE,
	PURPOSE_CLASS,
	PURPOSE_NAME,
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
		KNOWN('i', "id", PURPOSE_NAME),
		KNOWN('r', "role", PURPOSE_NAME),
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

void box_add_stems(struct stems *stems, const struct document *document,
		   node_id element)
{
	const struct node *node = html_node(document, element);

	if (node->tag == TAG_OTHER)
		stems_add_names(stems, html_name(document, element), STEM_NAME);
	for (size_t i = 0; i < node->attribute_count; i++) {
		const struct attribute *attribute =
			html_attribute_at(document, element, i);
		enum purpose purpose =
			purpose_of(html_attribute_name(document, attribute));

		if (purpose == PURPOSE_CLASS || purpose == PURPOSE_NAME)
			stems_add_names(
				stems,
				html_attribute_value(document, attribute),
				STEM_NAME);
	}
}

struct body_meaning stems_weigh(struct body_work *work,
				const struct stems *stems, bool tells_kind)
{
	const struct lexicon_entry *lexicon = stem_lexicon;
	struct body_meaning meaning = {0};
	uint32_t slots[STEM_LIMIT];
	int article = 0, forum = 0;

	for (size_t i = 0; i < stems->count; i++) {
		const struct lexicon_entry *entry;

		slots[i] = stem_slot(lexicon, stems->items[i]);
		entry = &lexicon[slots[i]];
		meaning.body += entry->weights[WEIGHT_BODY];
		meaning.inner += entry->weights[WEIGHT_INNER];
		meaning.hints |= 1U << entry->hint >> 1;
	}
	for (size_t i = 0; tells_kind && i < stems->count; i++) {
		const int8_t *weights = lexicon[slots[i]].weights;
		int is_new = !work->seen[slots[i]];

		work->seen[slots[i]] = true;
		article += is_new * weights[WEIGHT_ARTICLE];
		forum += is_new * weights[WEIGHT_FORUM];
	}
	work->article += article;
	work->forum += forum;
	return meaning;
}

static bool is_for_screen_readers(span names)
{
	static const char *const known[] = {
		"sr-only",       "visually-hidden", "visuallyhidden",
		"screen-reader", "screenreader",    "element-invisible"};

	for (size_t i = 0; i < COUNT_OF(known); i++)
		if (span_find_nocase(names, known[i]))
			return !span_find_nocase(names, "not-sr-only");
	return false;
}

/* Most values come many times in a page, and are weighed once. */
static const struct body_naming *naming_of(struct body_work *work, span names)
{
	uint32_t number = numbering_of(&work->numbering, hash_span(names));
	struct body_naming naming = {0};
	struct stems stems;

	if (number < work->namings.count)
		return &work->namings.items[number];
	stems.count = 0;
	stems_add_names(&stems, names, STEM_NAME);
	naming.meaning = stems_weigh(work, &stems, true);
	for (size_t i = 0; i < MINIMUM(stems.count, 2); i++)
		naming.hash = stem_hash(stems.items[i] + naming.hash) >> 32;
	naming.for_screen_readers =
		(naming.meaning.hints & HINT_BIT(HINT_HIDDEN)) &&
		is_for_screen_readers(names);
	vector_push(&work->namings, naming);
	return vector_last(&work->namings);
}

static const struct body_naming *add_names(struct body_work *work,
					   struct box *box, span names)
{
	const struct body_naming *naming = naming_of(work, names);

	box->meaning.body += naming->meaning.body;
	box->meaning.inner += naming->meaning.inner;
	box->meaning.hints |= naming->meaning.hints;
	return naming;
}

static unsigned style_of(span declarations)
{
	unsigned style = 0;

	while (declarations.data) {
		span value = span_cut(&declarations, ';');
		span property = span_trim(span_cut(&value, ':'));

		value = span_trim(value);
		if ((span_is_nocase(property, "display") &&
		     span_starts_nocase(value, "none")) ||
		    (span_is_nocase(property, "visibility") &&
		     span_starts_nocase(value, "hidden")))
			style |= STYLE_HIDDEN;
		else if (span_is_nocase(property, "text-align") &&
			 span_starts_nocase(value, "center"))
			style |= STYLE_CENTRED;
	}
	return style;
}

static void read_attribute(struct body_work *work, struct box *box,
			   const struct attribute *attribute)
{
	span value = html_attribute_value(work->document, attribute);
	const struct body_naming *naming;

	switch (purpose_of(html_attribute_name(work->document, attribute))) {
	case PURPOSE_CLASS:
		naming = add_names(work, box, value);
		box->name += naming->hash;
		box->style |= naming->for_screen_readers ? STYLE_HIDDEN : 0;
		break;
	case PURPOSE_NAME:
		add_names(work, box, value);
		break;
	case PURPOSE_STYLE:
		box->style |= style_of(value);
		break;
	case PURPOSE_ALIGN:
		box->style |=
			span_is_nocase(value, "center") ? STYLE_CENTRED : 0;
		break;
	case PURPOSE_HIDDEN:
		box->style |=
			span_is_nocase(value, "until-found") ? 0 : STYLE_HIDDEN;
		break;
	case PURPOSE_ARIA_HIDDEN:
		if (span_is_nocase(value, "true"))
			box->meaning.hints |= HINT_BIT(HINT_HIDDEN);
		break;
	case PURPOSE_LINK:
		box->style |= box->tag == TAG_A ? STYLE_LINK : 0;
		break;
	case PURPOSE_NONE:
		break;
	}
}

void boxes_begin(struct body_work *work)
{
	size_t node_count = work->document->nodes.count;

	vector_reserve(&work->box_of, node_count);
	memset(work->box_of.items, 0, node_count * sizeof(uint32_t));
	work->boxes.count = 0;
	vector_push(&work->boxes, (struct box){0});
	work->namings.count = 0;
	numbering_reset(&work->numbering, node_count / 4);
	memset(work->seen, 0, sizeof work->seen);
	work->article = work->forum = 0;
}

static void inherit(struct box *box, const struct box *parent, uint32_t index)
{
	bool is_block = tag_has(box->tag, TRAIT_BLOCK);

	/* Scripts reveal a page that is hidden as a whole. */
	if (box->tag == TAG_HTML || box->tag == TAG_BODY) {
		box->style = 0;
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
	*box = (struct box){.node = element,
			    .parent = parent,
			    .name = node->tag,
			    .meaning.hints = tag_hints[node->tag],
			    .style = tag_styles[node->tag],
			    .tag = node->tag};
	if (node->tag == TAG_OTHER)
		box->name += add_names(work, box, html_name(document, element))
				     ->hash;
	for (size_t i = 0; i < node->attribute_count; i++)
		read_attribute(work, box,
			       html_attribute_at(document, element, i));
	inherit(box, box_at(work, parent), index);
	return index;
}
