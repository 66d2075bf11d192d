#include "page/meta_tags.h"

#include "page/items/topic.h"
#include "text/words/language.h"
#include "web/html/text.h"

/* Each word repeats the content for those who read all tags. */
#define WORD_LIMIT 8

/* Whatever the name's case. It is not empty. */
static uint8_t slot_of(span name)
{
	return (uint8_t)(name.size + 23 * (*name.data & 31) +
			 57 * (span_end(name)[-1] & 31));
}

static void add_tag(struct page *page, struct meta_tag tag, span name)
{
	tag.name = name;
	if (!name.size)
		return;
	vector_push(&page->facts.meta_tags, tag);
	uint32_t *first = &page->facts.first_meta_tags[slot_of(name)];
	*first = *first ? *first : page->facts.meta_tags.count;
}

static void add_words(struct page *page, struct meta_tag tag, span names)
{
	for (int i = 0; i < WORD_LIMIT && names.size; i++)
		add_tag(page, tag, span_next_word(&names));
}

static void add_meta(struct page *page, node_id id)
{
	const struct document *document = &page->document;
	struct meta_tag tag = {.content = span_trim(html_raw_attribute(
				       document, id, "content")),
			       .node = id};
	/* Twitter's cards took `value` too, and some templates kept to it. */
	if (!tag.content.data)
		tag.content =
			span_trim(html_raw_attribute(document, id, "value"));
	if (!tag.content.size)
		return;
	add_tag(page, tag, span_trim(html_raw_attribute(document, id, "name")));
	add_words(page, tag, html_raw_attribute(document, id, "property"));
	add_words(page, tag, html_raw_attribute(document, id, "itemprop"));
	add_tag(page, tag,
		span_trim(html_raw_attribute(document, id, "http-equiv")));
}

const meta_tag_list *page_meta_tags(struct page *page)
{
	struct page_facts *facts = &page->facts;
	if (!facts_need(facts, FACT_META_TAGS))
		return &facts->meta_tags;
	facts->meta_tags.count = 0;
	memset(facts->first_meta_tags, 0, sizeof facts->first_meta_tags);
	facts->title = NO_SPAN;
	vector_each(id, &page->declarations) {
		enum tag tag = html_tag(&page->document, *id);
		if (tag == TAG_META)
			add_meta(page, *id);
		else if (tag == TAG_TITLE && !facts->title.size)
			facts->title = html_text(&page->document, *id);
	}
	return &facts->meta_tags;
}

const struct meta_tag *page_next_meta(struct page *page, span name,
				      const struct meta_tag *previous)
{
	const meta_tag_list *tags = page_meta_tags(page);
	size_t number = previous ? (size_t)(previous - tags->items) + 2
				 : page->facts.first_meta_tags[slot_of(name)];
	for (; number && number <= tags->count; number++)
		if (span_equal_nocase(tags->items[number - 1].name, name))
			return &tags->items[number - 1];
	return NULL;
}

span page_raw_meta(struct page *page, const char *names)
{
	for (span rest = span_of(names); rest.size;) {
		const struct meta_tag *tag =
			page_next_meta(page, span_cut(&rest, ' '), NULL);
		if (tag)
			return tag->content;
	}
	return NO_SPAN;
}

span page_meta(struct page *page, const char *names)
{
	return page_clean_text(page, page_raw_meta(page, names));
}

span page_title_tag(struct page *page)
{
	page_meta_tags(page);
	return page->facts.title.size ? page->facts.title : NO_SPAN;
}

/* Templates leave such things as "{{lang}}" and "und". */
static bool take_language(struct page *page, span written)
{
	span tag = page_clean_text(page, written);
	page->facts.language = *language_of_tag(tag).code ? tag : NO_SPAN;
	return page->facts.language.data;
}

static void find_language(struct page *page)
{
	static const char attributes[][12] = {"lang", "xml:lang"};
	static const char tags[][20] = {"content-language", "og:locale",
					"language", "dc.language"};
	const struct document *document = &page->document;
	node_id root = MINIMUM(html_end(document, 0) - 1, 1);
	for (size_t i = 0; i < COUNT_OF(attributes); i++)
		if (take_language(page, html_raw_attribute(document, root,
							   attributes[i])))
			return;
	for (size_t i = 0; i < COUNT_OF(tags); i++)
		if (take_language(page, page_raw_meta(page, tags[i])))
			return;
	take_language(page, page_topic_text(page, "inLanguage"));
}

span page_language(struct page *page)
{
	if (facts_need(&page->facts, FACT_LANGUAGE))
		find_language(page);
	return page->facts.language;
}
