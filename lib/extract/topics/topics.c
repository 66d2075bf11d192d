#include "extract/topics/topics.h"

#include "core/utf8.h"
#include "page/elements.h"
#include "page/items/topic.h"
#include "page/meta_tags.h"
#include "page/texts.h"
#include "text/words/words.h"
#include "web/html/text.h"

/* In bytes. What is longer is a sentence, or words with no separator. */
#define NAME_SIZE_LIMIT 100
#define LIST_SIZE_LIMIT 8192
#define LINK_LIMIT 300

struct search {
	struct topics *topics;
	struct page *page;
	const struct title *title;
};

/* Publishing systems leave notes to themselves, such as "lite:true". */
static bool is_setting(span name)
{
	span value = name;
	span key = span_cut(&value, ':');
	bool is_key = key.size && !span_find_byte(key, ' ') &&
		      !ascii_is_upper(*key.data) && ascii_is_letter(*key.data);
	return (value.size && (is_key || ascii_is_letter(*value.data))) ||
	       span_starts(name, "{") || span_find_byte(name, '=');
}

static bool is_topic(const struct search *search, span name)
{
	static const char blanks[] =
		"uncategorized uncategorised allgemein none null undefined "
		"default 未分类 未分類";
	return name.size <= NAME_SIZE_LIMIT &&
	       words_has_letter_or_digit(name) && !is_setting(name) &&
	       !span_is_among(name, blanks) &&
	       !span_equal_nocase(name, search->title->site);
}

static void add_tag(struct search *search, span name)
{
	struct topics *topics = search->topics;
	name = span_trim(name);
	name = span_skip(name, span_starts(name, "#"));
	/* Some systems say of what kind each keyword is. */
	if (span_starts_nocase(name, "tag:"))
		name = span_trim(span_skip(name, 4));
	if (topics->tags.count == TAG_LIMIT || !is_topic(search, name) ||
	    (name.size > 30 && span_equal_nocase(name, search->title->text)))
		return;
	vector_each(tag, &topics->tags)
		if (span_equal_nocase(*tag, name))
			return;
	vector_push(&topics->tags, name);
}

/* Takes the next name off a list; after the last, `*rest` is absent. */
static span cut_name(span *rest)
{
	const char *start = rest->data, *end = span_end(*rest);
	for (const char *at = start; at < end;) {
		const char *here = at;
		uint32_t c = utf8_next(&at, end);
		if (c == ',' || c == ';' || c == '|' || c == U'，' ||
		    c == U'、' || c == U'；' || c == U'،') {
			*rest = span_between(at, end);
			return span_between(start, here);
		}
	}
	*rest = NO_SPAN;
	return span_between(start, end);
}

/* A value that is one of several is one tag, commas and all. */
static void add_value(struct search *search, span text, bool is_alone)
{
	if (text.size > LIST_SIZE_LIMIT)
		return;
	if (!is_alone && text.size <= NAME_SIZE_LIMIT / 2) {
		add_tag(search, text);
		return;
	}
	while (text.data)
		add_tag(search, cut_name(&text));
}

static void add_meta_tags(struct search *search, span name)
{
	struct page *page = search->page;
	const struct meta_tag *tag = page_next_meta(page, name, NULL);
	bool is_list = span_ends(name, "keywords") ||
		       (tag && !page_next_meta(page, name, tag));
	for (int i = 0; tag && i < TAG_LIMIT; i++) {
		add_value(search, page_clean_text(page, tag->content), is_list);
		tag = page_next_meta(page, name, tag);
	}
}

static void add_first_meta(struct search *search, const char *const *names)
{
	for (; *names && !search->topics->tags.count; names++)
		add_meta_tags(search, span_of(*names));
}

static void add_keywords(struct search *search)
{
	const struct item_value *value =
		page_topic_value(search->page, "keywords");
	bool is_alone = value && !item_next_value(value);
	for (int i = 0; value && i < TAG_LIMIT; i++) {
		add_value(search, item_text(search->page, value), is_alone);
		value = item_next_value(value);
	}
}

/* Tag clouds and teasers have such links too. */
static bool is_own_link(const struct search *search, node_id link)
{
	const role_set others = ROLE(ASIDE) | ROLE(RELATED) | ROLE(TEASER) |
				ROLE(COMMENT) | ROLE(CARD);
	const struct document *document = &search->page->document;
	node_id headline = search->title->headline;
	for (int level = 0; level < 12 && link > document->body; level++) {
		link = html_parent(document, link);
		if (html_contains(document, link, headline))
			break;
		if (page_roles(search->page, link) & others ||
		    (html_tag(document, link) == TAG_ARTICLE &&
		     html_ancestor(document, headline, TAG_ARTICLE)))
			return false;
	}
	return true;
}

/* Blogs mark them with rel=tag, and their sections with rel="category tag". */
static void read_links(struct search *search)
{
	struct document *document = &search->page->document;
	struct topics *topics = search->topics;
	const node_list *links = page_links(search->page);
	size_t count = 0;
	vector_each(link, links) {
		if (html_node(document, *link)->attribute_count < 2)
			continue;
		span rel = html_raw_attribute(document, *link, "rel");
		bool is_section = span_has_word(rel, span_of("category"));
		if (!(is_section || span_has_word(rel, span_of("tag"))) ||
		    html_end(document, *link) - *link > 8 ||
		    ++count > LINK_LIMIT || !is_own_link(search, *link))
			continue;
		span name = html_text(document, *link);
		if (!is_section) {
			add_tag(search, name);
		} else if (!topics->section.data && is_topic(search, name)) {
			topics->section = name;
		}
	}
}

static span declared_section(const struct search *search)
{
	struct page *page = search->page;
	span name = page_meta(page, "article:section og:article:section");
	if (!is_topic(search, name))
		name = page_topic_text(page, "articleSection");
	if (!is_topic(search, name))
		name = page_meta(page, "parsely-section section "
				       "citation_section columnname");
	return is_topic(search, name) ? name : NO_SPAN;
}

void topics_find(struct topics *topics, struct page *page,
		 const struct title *title)
{
	static const char *const of_articles[] = {"article:tag",
						  "og:article:tag", NULL};
	static const char *const of_services[] = {
		"news_keywords", "parsely-tags",      "sailthru.tags",
		"og:video:tag",  "citation_keywords", NULL};
	/* These are often the same on all of a site's pages. */
	static const char *const general[] = {"keywords", "dc.subject", NULL};
	struct search search = {topics, page, title};
	topics->tags.count = 0;
	topics->section = declared_section(&search);
	add_first_meta(&search, of_articles);
	if (!topics->tags.count)
		add_keywords(&search);
	add_first_meta(&search, of_services);
	if (title->headline && !topics->tags.count)
		read_links(&search);
	add_first_meta(&search, general);
}

void topics_free(struct topics *topics)
{
	vector_free(&topics->tags);
}
