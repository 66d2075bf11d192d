#include "page/items/topic.h"

#include "page/meta_tags.h"

/* Of the items in microdata that are searched for a headline. */
#define SEARCH_LIMIT 32
#define TITLE_SIZE_LIMIT 1024

/* Other pages carry advertisements of jobs too. */
static bool is_own_job(struct page *page, const struct item *item)
{
	if (!item_is_a(item, span_of("JobPosting")))
		return false;
	const struct item_value *value = item_get(item, "title");
	if (!value || !value->json.size || value->json.size > TITLE_SIZE_LIMIT)
		return false;
	span title = item_text(page, value);
	return title.size &&
	       span_find(span_head(page_title_tag(page), TITLE_SIZE_LIMIT),
			 title);
}

static enum topic_kind kind_of(struct page *page, const struct item *item)
{
	static const struct {
		char type[12];
		enum topic_kind kind;
	} kinds[] = {
		{"Article", TOPIC_ARTICLE},  {"Product", TOPIC_WORK},
		{"HowTo", TOPIC_WORK},       {"Question", TOPIC_WORK},
		{"Review", TOPIC_WORK},      {"Episode", TOPIC_WORK},
		{"VideoObject", TOPIC_WORK}, {"WebPage", TOPIC_PAGE},
		{"WebSite", TOPIC_SITE},
	};
	if (!item->types)
		return TOPIC_OTHER;
	for (size_t i = 0; i < COUNT_OF(kinds); i++)
		if (item_is_a(item, span_of(kinds[i].type)))
			return kinds[i].kind;
	return span_is(item->types->name, "CreativeWork") ||
			       is_own_job(page, item)
		       ? TOPIC_WORK
		       : TOPIC_OTHER;
}

/* A list of main entities is a page's questions or teasers. */
static bool is_main_entity(const struct item *item)
{
	if (item->is_microdata)
		return span_is_among(item->property,
				     "mainEntity mainEntityOfPage blogPost");
	return span_is(item->property, "mainEntity") && !item->in_list &&
	       !item->parent->parent;
}

bool topic_may_be(const struct item *item)
{
	return !item_is_reference(item) &&
	       (!item->parent || is_main_entity(item));
}

/* The best item of one syntax. */
struct choice {
	const struct item *item;
	enum topic_kind kind;
	size_t rivals; /* of the same kind */
	bool has_headline;
};

static void consider(struct choice *choice, const struct item *item,
		     enum topic_kind kind)
{
	if (kind > MAXIMUM(choice->kind, TOPIC_SITE))
		*choice = (struct choice){item, kind};
	else
		choice->rivals += kind == choice->kind;
}

/* Teasers and comments are marked up too, but they do not hold the <h1>. */
static void consider_marked(struct page *page, struct choice *choice,
			    const struct item *item, enum topic_kind kind)
{
	if (kind < TOPIC_WORK || choice->has_headline)
		return;
	if (choice->rivals < SEARCH_LIMIT && kind >= choice->kind &&
	    html_find(&page->document, item->node, TAG_H1))
		*choice = (struct choice){item, kind, .has_headline = true};
	else
		consider(choice, item, kind);
}

static struct choice choose_marked(struct page *page)
{
	struct choice choice = {0};
	vector_each(item, page_items(page))
		if ((*item)->is_microdata && topic_may_be(*item))
			consider_marked(page, &choice, *item,
					kind_of(page, *item));
	return choice.rivals ? (struct choice){0} : choice;
}

const struct item *page_marked_topic(struct page *page)
{
	return choose_marked(page).item;
}

static void choose(struct page *page, struct page_topic *topic)
{
	struct choice choice = {0};
	vector_each(item, page_linked_items(page)) {
		if ((*item)->is_microdata || !topic_may_be(*item))
			continue;
		enum topic_kind kind = kind_of(page, *item);
		if (kind == TOPIC_PAGE && !topic->web_page)
			topic->web_page = *item;
		if (kind == TOPIC_SITE && !topic->web_site)
			topic->web_site = *item;
		consider(&choice, *item, kind);
	}
	if (choice.kind < TOPIC_WORK) {
		struct choice marked = choose_marked(page);
		choice = marked.item ? marked : choice;
	}
	topic->item = choice.item;
	topic->kind = choice.kind;
}

const struct page_topic *page_topic(struct page *page)
{
	struct page_facts *facts = &page->facts;
	if (facts_need(facts, FACT_TOPIC)) {
		facts->topic = arena_allocate_zeroed(&page->document.arena,
						     sizeof *facts->topic);
		choose(page, facts->topic);
	}
	return facts->topic;
}

const struct item_value *page_topic_value(struct page *page, const char *name)
{
	const struct page_topic *topic = page_topic(page);
	const struct item_value *own = item_get(topic->item, name);
	if (own && !topic->item->is_microdata)
		return own;
	const struct item_value *of_page = item_get(topic->web_page, name);
	return of_page ? of_page : own;
}
