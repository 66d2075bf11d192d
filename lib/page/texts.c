#include "page/texts.h"

#include "core/simd.h"

/* Texts and elements take turns at random, so nothing branches on which. */
static void list_nodes(struct page *page)
{
	enum { IS_TEXT = 1, IS_LINK = 2, IS_RARE = 4 };
	static const uint8_t kinds[TAG_COUNT] = {
		[TAG_TEXT] = IS_TEXT,     [TAG_A] = IS_LINK,
		[TAG_H1] = IS_RARE,       [TAG_H2] = IS_RARE,
		[TAG_TEMPLATE] = IS_RARE,
	};
	const struct document *document = &page->document;
	struct page_facts *facts = &page->facts;
	node_id end = html_end(document, document->body), template_end = 0;
	vector_reserve(&facts->texts, end - document->body + 1);
	vector_reserve(&facts->links, end - document->body + 1);
	const struct node *nodes = document->nodes.items;
	struct page_text *text = facts->texts.items;
	node_id *link = facts->links.items;
	facts->top_headings.count = 0;
	for (node_id id = document->body + 1; id < end; id++) {
		unsigned kind = kinds[nodes[id].tag];
		text->node = *link = id;
		text += kind & !(nodes[id].flags & (NODE_BLANK | NODE_RAW));
		link += kind >> 1 & (id >= template_end);
		if (!(kind & IS_RARE))
			continue;
		if (nodes[id].tag == TAG_TEMPLATE)
			template_end = MAXIMUM(template_end, nodes[id].end);
		else
			vector_push(&facts->top_headings, id);
	}
	facts->texts.count = (size_t)(text - facts->texts.items);
	facts->links.count = (size_t)(link - facts->links.items);
}

static unsigned words_mask(const char *at)
{
	return simd_mask(~simd_spaces(simd_load(at)));
}

/* The text is not blank, and the source may be read past its end. */
static void trim(const char *source, const struct node *node,
		 struct page_text *text)
{
	uint32_t start = node->offset, end = start + node->size;
	unsigned mask;
	while (!(mask = words_mask(source + start)) && start + 16 < end)
		start += 16;
	start = MINIMUM(start + __builtin_ctz(mask | 1U << 16), end);
	for (mask = 0; end > MAXIMUM(start, 15) &&
		       !(mask = words_mask(source + end - 16));)
		end -= 16;
	if (mask)
		end -= __builtin_clz(mask) - 16;
	else
		while (end > start && ascii_is_space(source[end - 1]))
			end--;
	text->offset = start;
	text->size = MAXIMUM(start, end) - start;
}

const page_text_list *page_texts(struct page *page)
{
	const struct document *document = &page->document;
	page_text_list *texts = &page->facts.texts;
	uint32_t size = 0, prose = 0;
	if (!facts_need(&page->facts, FACT_TEXTS))
		return texts;
	list_nodes(page);
	vector_each(text, texts) {
		trim(document->source.data, html_node(document, text->node),
		     text);
		text->size_before = size;
		text->prose_before = prose;
		size += text->size;
		prose += text->size >= PAGE_PROSE_SIZE ? text->size : 0;
	}
	texts->items[texts->count] =
		(struct page_text){html_end(document, 0), .size_before = size,
				   .prose_before = prose};
	return texts;
}

const struct page_text *page_text_from(struct page *page, node_id id)
{
	const page_text_list *texts = page_texts(page);
	const struct page_text *first = texts->items;
	for (size_t count = texts->count; count;) {
		size_t half = count / 2;
		bool is_before = first[half].node < id;
		first += is_before * (count - half);
		count = half;
	}
	return first;
}

const node_list *page_top_headings(struct page *page)
{
	page_texts(page);
	return &page->facts.top_headings;
}

const node_list *page_links(struct page *page)
{
	page_texts(page);
	return &page->facts.links;
}
