/*
 * "Next" leads to the next story as often as to the next page, and so does
 * rel=next. So each link gets points for what it says and for how its URL
 * relates to the page's own, and few can pass on one of the two alone.
 */
#include "extract/next_page/next_page.h"

#include <stdio.h>

#include "extract/next_page/page_step.h"
#include "extract/next_page/pager_label.h"
#include "page/address.h"
#include "page/elements.h"
#include "page/items/topic.h"
#include "page/meta_tags.h"
#include "page/repeats.h"
#include "page/teasers.h"
#include "text/date/url_date.h"
#include "web/html/text.h"
#include "web/url/host.h"

#define PASS_MARK 6
/* In texts before a link. */
#define TEASER_REACH 8
#define RELATED_LEVELS 6
/* In bytes of text: more than a pager has. */
#define LEAST_BOX_SIZE 200
/* In bytes of prose. */
#define LEAST_STORY_SIZE 600
#define LEAST_LIST_LENGTH 3
#define LEAST_SLUG_SIZE 16
#define HREF_SIZE_LIMIT 4096
/* Stands for the URL of a page that has none. */
#define UNKNOWN_URL "http://unknown.invalid/unknown"

static const int step_points[] = {
	[STEP_BACK] = -10, [STEP_UNKNOWN] = 0,   [STEP_SUFFIX] = 1,
	[STEP_FAR] = 2,    [STEP_ELSEWHERE] = 2, [STEP_ONWARD] = 4,
	[STEP_NEXT] = 7,
};

static const int label_points[] = {
	[LABEL_HINT] = 2,
	[LABEL_NEXT] = 4,
	[LABEL_FOLLOWER] = 5,
	[LABEL_NEXT_PAGE] = 6,
};

struct search {
	struct page *page;
	struct url here, base;
	struct page_position position;
	char next_number[24]; /* as the next page's URL would have it */
	struct buffer here_text, there_text;
	node_id best;
	int best_points;
};

static bool is_other_page_of_site(const struct search *search,
				  const struct url *there)
{
	const struct url *here = &search->here;
	span host = host_without_www(there->host);
	if (span_equal(here->path, there->path) &&
	    span_equal(here->query, there->query))
		return false;
	return !search->page->base.data ||
	       span_equal(host, host_without_www(here->host)) ||
	       span_equal(host, host_without_www(search->base.host));
}

static bool holds_number(span text, unsigned wanted)
{
	for (size_t i = 0; i < text.size; i++) {
		unsigned number = 0;
		for (; i < text.size && ascii_is_digit(text.data[i]); i++)
			number = number * 10 + (unsigned)(text.data[i] - '0');
		if (number == wanted)
			return true;
	}
	return false;
}

static bool is_dated(const struct url *url)
{
	struct date_locale locale = {0};
	return date_of_link(url->whole, &locale).shape;
}

/* The last part of the page's path, without its number. */
static span slug_of(const struct search *search)
{
	span stem = search->position.stem;
	const char *slash = memrchr(stem.data, '/', stem.size);
	return slash ? span_between(slash, span_end(stem)) : stem;
}

static bool starts_with_stem(const struct search *search,
			     const struct url *there)
{
	span stem = search->position.stem;
	return span_equal(span_head(there->path, stem.size), stem);
}

/* What the numbers around a link add, where its URL has no known form. */
static int points_of_pager(struct search *search, node_id link,
			   enum pager_label label, const struct url *there)
{
	struct page *page = search->page;
	/* A calendar has numbers and arrows too. */
	if (is_dated(there) &&
	    !(is_dated(&search->here) && starts_with_stem(search, there)))
		return 0;
	if (label == LABEL_NEXT)
		return 2 * pager_has_numbers_before(page, link);
	span rest = span_between(there->path.data, span_end(there->whole));
	unsigned number = pager_number_of(html_text(&page->document, link));
	return label == LABEL_FOLLOWER &&
	       (pager_is_around(&page->document, link) ||
		holds_number(rest, number));
}

static bool is_story(const struct search *search)
{
	const struct page_topic *topic = page_topic(search->page);
	if (topic->item &&
	    item_is_a(topic->item, span_of("DiscussionForumPosting")))
		return false;
	return topic->kind == TOPIC_ARTICLE ||
	       span_is(page_raw_meta(search->page, "og:type"), "article") ||
	       page_raw_meta(search->page, "article:published_time").size ||
	       is_dated(&search->here);
}

/* The most prose in one element before `end`. Teasers each have their own. */
static uint32_t story_size_before(struct page *page, node_id end)
{
	const struct document *document = &page->document;
	uint32_t most = 0, size = 0;
	node_id last = 0;
	for (const struct page_text *text = page_texts(page)->items;
	     text->node < end; text++) {
		if (text->size < PAGE_PROSE_SIZE)
			continue;
		node_id paragraph = html_ancestor(document, text->node, TAG_P);
		node_id box = html_parent(document,
					  paragraph ? paragraph : text->node);
		size = text->size + (box == last ? size : 0);
		most = MAXIMUM(most, size);
		last = box;
	}
	return most;
}

/* Such a page has no next story, so shop2.html can only continue shop1.html. */
static bool is_plain_listing(const struct search *search)
{
	struct page *page = search->page;
	if (is_story(search))
		return false;
	struct repeat list = page_repeat(page, 0);
	return list.count >= LEAST_LIST_LENGTH &&
	       !(page_repeat_traits(page, *list.members) &
		 REPEAT_IS_IN_MARGIN) &&
	       html_tag(&page->document, *list.members) != TAG_P &&
	       story_size_before(page, *list.members) < LEAST_STORY_SIZE;
}

static bool follows_teasers(struct page *page, node_id link)
{
	const struct page_text *first = page_texts(page)->items;
	const struct page_text *text = page_text_from(page, link);
	const node_list *headings = page_top_headings(page);
	for (int i = 0; i < TEASER_REACH && text > first && headings->count;
	     i++)
		if (page_teaser_around(page, (--text)->node,
				       headings->items[0]))
			return true;
	return false;
}

/* In "a81f_page" and "page_b", the rest tells one of a page's lists. */
static bool names_a_list(span key)
{
	size_t run = 0;
	for (size_t i = 0; i <= key.size; i++) {
		char byte = i < key.size ? key.data[i] : '_';
		if (ascii_is_digit(byte) ||
		    (!ascii_is_letter(byte) && run == 1 && key.size > 2))
			return true;
		run = ascii_is_letter(byte) ? run + 1 : 0;
	}
	return false;
}

static bool is_among_related(struct page *page, node_id link)
{
	const node_list *headings = page_top_headings(page);
	node_id box =
		page_role_around(page, link, RELATED_LEVELS, ROLE(RELATED));
	return box && headings->count &&
	       !html_contains(&page->document, box, headings->items[0]);
}

static bool is_section(const struct document *document, node_id id)
{
	return html_tag(document, id) == TAG_SECTION ||
	       html_tag(document, id) == TAG_ASIDE;
}

/* Whether what comes before the link in this box is a list of other pages. */
static bool lists_other_pages(struct page *page, node_id box, node_id link)
{
	const struct document *document = &page->document;
	size_t pictures = 0;
	for (node_id id = box; is_section(document, box) && id < link; id++)
		pictures += html_tag(document, id) == TAG_IMG &&
			    html_ancestor(document, id, TAG_A) > box;
	return pictures >= LEAST_LIST_LENGTH ||
	       page_count_title_links(page, box, link) >= LEAST_LIST_LENGTH;
}

/* The nearest element around a pager that holds something to be paged. */
static node_id box_of_pager(struct page *page, node_id link)
{
	const struct document *document = &page->document;
	uint32_t end = page_text_from(page, link)->size_before;
	node_id box = link;
	while (box > document->body && !is_section(document, box) &&
	       end - page_text_from(page, box)->size_before < LEAST_BOX_SIZE)
		box = html_parent(document, box);
	return box;
}

static bool is_of_comments(const struct url *url)
{
	return span_starts(url->query, "comments=") ||
	       span_starts(url->path, "/comments/");
}

/* Whether a story ends before the comments or teasers that are paged. */
static bool pages_what_follows(const struct search *search, node_id link,
			       const struct url *there)
{
	struct page *page = search->page;
	if (is_of_comments(there))
		return !is_of_comments(&search->here);
	if (search->position.counter == COUNTER_PAGE || !is_story(search))
		return false;
	if (span_starts(there->fragment, "comment"))
		return true;
	node_id box = box_of_pager(page, link);
	uint32_t size = story_size_before(page, box);
	if (size < LEAST_STORY_SIZE)
		return false;
	if (page_role_around(page, link, RELATED_LEVELS, ROLE(COMMENT)))
		return true;
	return size >= story_size_before(page, link) &&
	       lists_other_pages(page, box, link);
}

/* A list beside or below a story may have pages of its own. */
static bool is_of_other_list(const struct search *search, node_id link,
			     const struct url *there, enum page_step step)
{
	struct page *page = search->page;
	if (!page->base.data)
		return false;
	if (pages_what_follows(search, link, there))
		return true;
	if (!is_story(search))
		return false;
	if (names_a_list(page_position_of(there).key) ||
	    is_among_related(page, link))
		return true;
	span slug = slug_of(search);
	bool has_slug = slug.size >= LEAST_SLUG_SIZE;
	if (step <= STEP_ELSEWHERE && !starts_with_stem(search, there) &&
	    !(has_slug && span_find(there->path, slug)))
		return true;
	return has_slug && html_tag(&page->document, link) == TAG_A &&
	       page_topic(page)->kind == TOPIC_ARTICLE && there->query.size &&
	       follows_teasers(page, link);
}

static int points_of(struct search *search, node_id link,
		     enum pager_label label, const struct url *there)
{
	struct page_position position = page_position_of(there);
	enum page_step step = page_step_between(&search->position, &position);
	int points = step_points[step] + label_points[label];
	if (step == STEP_SUFFIX && label == LABEL_NEXT &&
	    is_plain_listing(search))
		points++;
	if (points < PASS_MARK && points >= PASS_MARK - 2)
		points += points_of_pager(search, link, label, there);
	return points >= PASS_MARK &&
			       is_of_other_list(search, link, there, step)
		       ? 0
		       : points;
}

static void consider(struct search *search, node_id link,
		     enum pager_label label)
{
	struct document *document = &search->page->document;
	span href = span_trim(html_raw_attribute(document, link, "href"));
	struct url there;
	if (!href.size || href.size > HREF_SIZE_LIMIT || *href.data == '#' ||
	    !url_parse(&there, &search->there_text,
		       html_decode_value(document, href), &search->base) ||
	    !is_other_page_of_site(search, &there))
		return;
	int points = points_of(search, link, label, &there);
	if (points >= PASS_MARK && points > search->best_points) {
		search->best = link;
		search->best_points = points;
	}
}

static bool is_marked_next(const struct document *document, node_id id)
{
	span rel = html_raw_attribute(document, id, "rel");
	return rel.size >= 4 &&
	       span_has_word(span_head(rel, 64), span_of("next"));
}

static bool ends_in_next_number(const struct search *search, span href)
{
	href.size -= span_ends(href, "/");
	if (!href.size || !ascii_is_digit(span_end(href)[-1]) ||
	    !span_ends(href, search->next_number))
		return false;
	href.size -= strlen(search->next_number);
	return href.size && !ascii_is_digit(span_end(href)[-1]);
}

/* Most links without a text are pictures of stories, whose ids are longer. */
static bool may_be_paged(span href)
{
	size_t digits = 0;
	href = span_skip(href, href.size - MINIMUM(href.size, 12));
	for (size_t i = href.size; i--;) {
		char c = href.data[i];
		if (digits && digits <= 3 && !ascii_is_digit(c))
			return true;
		digits = ascii_is_digit(c) ? digits + 1 : 0;
	}
	return false;
}

/* `text` is the first at or after the link. */
static void visit_link(struct search *search, node_id link,
		       const struct page_text *text)
{
	struct page *page = search->page;
	const struct document *document = &page->document;
	span href = html_raw_attribute(document, link, "href");
	bool is_marked = is_marked_next(document, link);
	bool is_plain_successor = ends_in_next_number(search, href);
	if (!is_marked && !is_plain_successor &&
	    !(text->node < html_end(document, link)
		      ? pager_text_may_be_label(page_text_source(page, text))
		      : may_be_paged(href) || span_find_byte(href, '?')))
		return;
	enum pager_label label = pager_label_of(page, link);
	if (is_marked)
		label = MAXIMUM(label, LABEL_NEXT);
	if (label > LABEL_OTHER || is_plain_successor)
		consider(search, link, label);
}

static void visit_body(struct search *search)
{
	const struct page_text *text = page_texts(search->page)->items;
	const node_list *links = page_links(search->page);
	vector_each(link, links) {
		while (text->node < *link)
			text++;
		visit_link(search, *link, text);
	}
}

static void locate(struct search *search)
{
	const struct page *page = search->page;
	if (!url_parse(&search->here, &search->here_text,
		       span_head(page_own_url(page), HREF_SIZE_LIMIT), NULL))
		search->here = url_split(span_of(UNKNOWN_URL));
	search->base = page->base.data ? page->base_parts : search->here;
	search->position = page_position_of(&search->here);
	snprintf(search->next_number, sizeof search->next_number, "%llu",
		 search->position.counter == COUNTER_PAGE
			 ? search->position.number + 1ULL
			 : 2ULL);
}

span next_page_find(struct page *page)
{
	struct document *document = &page->document;
	struct search search = {page};
	locate(&search);
	vector_each(id, &page->declarations)
		if (html_tag(document, *id) == TAG_LINK &&
		    is_marked_next(document, *id))
			consider(&search, *id, LABEL_NEXT);
	if (document->body)
		visit_body(&search);
	buffer_free(&search.here_text);
	buffer_free(&search.there_text);
	if (!search.best)
		return NO_SPAN;
	span url = address_resolve(
		page, html_raw_attribute(document, search.best, "href"),
		ADDRESS_OF_FILE);
	return url.data ? span_cut(&url, '#') : NO_SPAN;
}
