#include "extract/posts/post_signs.h"

#include "core/hash.h"
#include "core/simd.h"
#include "page/elements.h"
#include "page/meta_tags.h"
#include "page/roles/word_cutter.h"
#include "page/seen_text.h"
#include "page/texts.h"

/* In bytes of text. A class such as "by-author" may be on a whole post. */
enum { LABEL_SIZE_LIMIT = 160, DATE_SIZE_LIMIT = 70, COUNTER_SIZE_LIMIT = 32 };
enum { HEADING_WORD_LIMIT = 4 };

/* The same for "Posts: 12" and "Posts: 345", in the same place of two posts. */
static uint64_t label_hash(struct page *page, node_id id, span text)
{
	node_id parent = html_parent(&page->document, id);
	uint64_t hash = page_element(page, parent)->likeness;
	if (text.size > COUNTER_SIZE_LIMIT)
		return hash ^ hash_span(text);
	for (size_t i = 0; i < text.size; i++)
		if (!ascii_is_digit(text.data[i]))
			hash = (hash ^ (uint8_t)text.data[i]) * 0x100000001B3;
	return hash ^ hash >> 29;
}

static inline bool is_skipped(const struct node *node)
{
	return node_has_no_prose(node) || node->tag == TAG_HEAD ||
	       node->tag == TAG_TEXTAREA;
}

static void note_label(struct post_measures *measures, struct page *page,
		       node_id id, span text)
{
	bool *is_repeated = measures->is_repeated.items;
	node_id *first = hashmap_at(&measures->first_with_label,
				    label_hash(page, id, text));
	is_repeated[*first] = true;
	is_repeated[id] = *first;
	*first = *first ? *first : id;
}

static void read_texts(struct post_measures *measures, struct page *page)
{
	const struct document *document = &page->document;
	size_t count = document->nodes.count;
	uint32_t *before = measures->text_before.items, total = 0;
	hashmap_clear(&measures->first_with_label);
	vector_reserve(&measures->is_repeated, count);
	for (node_id id = 0; id < count; id++) {
		const struct node *node = html_node(document, id);
		before[id] = total;
		if (node->tag != TAG_TEXT) {
			if (is_skipped(node))
				while (id + 1 < node->end)
					before[++id] = total;
		} else if (!(node->flags & NODE_BLANK)) {
			span text = span_trim(html_raw_text(document, id));
			total += text.size;
			if (text.size && text.size <= LABEL_SIZE_LIMIT)
				note_label(measures, page, id, text);
		}
	}
	before[count] = total;
}

/*
 * A hash that is equal for texts that differ only in the values of their
 * digits. A thread repeats few shapes of dates and URLs, and each is judged
 * once.
 */
static uint64_t shape_of(span source)
{
	const bytes16 places = {0, 1, 2,  3,  4,  5,  6,  7,
				8, 9, 10, 11, 12, 13, 14, 15};
	uint64_t hash = source.size, halves[2];
	for (size_t i = 0; i < source.size; i += sizeof(bytes16)) {
		bytes16 bytes = simd_load(source.data + i);
		bytes &= ~((bytes16)((bytes16)(bytes - '0') < 10) & 0x0F);
		bytes &= (bytes16)(places <
				   (uint8_t)MINIMUM(source.size - i, 16));
		memcpy(halves, &bytes, sizeof halves);
		hash = (hash ^ halves[0]) * 0x9E3779B97F4A7C15;
		hash = (hash ^ hash >> 32 ^ halves[1]) * 0xD6E8FEB86659FD93;
		hash ^= hash >> 32;
	}
	return hash;
}

enum verdict { UNJUDGED, JUDGED_NO, JUDGED_YES };

static bool leads_to_author(struct post_measures *measures, span url)
{
	uint32_t *verdict = hashmap_at(&measures->verdicts, ~shape_of(url));
	if (!*verdict)
		*verdict = roles_of_url(url) &
					   (URL_ROLE(AUTHOR) | URL_ROLE(MEMBER))
				   ? JUDGED_YES
				   : JUDGED_NO;
	return *verdict == JUDGED_YES;
}

/* What a short element is for, if it is part of a post's frame. */
#define LABEL_ROLES                                                            \
	(ROLE(BYLINE) | ROLE(AUTHOR) | ROLE(PROFILE) | ROLE(DATE) |            \
	 ROLE(SHARE) | ROLE(AVATAR) | ROLE(FOOTER) | ROLE(HEADER) |            \
	 ROLE(MENU) | ROLE(FORM) | ROLE(MODIFIED))
#define MARGIN_ROLES                                                           \
	(ROLE(MENU) | ROLE(ASIDE) | ROLE(RELATED) | ROLE(FOOTER) |             \
	 ROLE(CONSENT) | ROLE(TEASER) | ROLE(DIALOG) | ROLE(WIDGET))

static unsigned add_chrome(unsigned place, enum tag tag, role_set roles,
			   size_t size)
{
	if (tag == TAG_BUTTON || roles & ROLE(SIGNATURE))
		return place | POST_IN_CHROME | POST_IN_TRIMMING;
	if (size > LABEL_SIZE_LIMIT || place & POST_IN_TRIMMING)
		return place;
	if (tag == TAG_CITE || (roles & LABEL_ROLES && !(roles & ROLE(BODY))))
		return place | POST_IN_CHROME |
		       (roles & ROLE(DATE) ? POST_IN_DATE : 0);
	/* A short post may lie in such a thing as "message-info". */
	return roles & (ROLE(BODY) | ROLE(MAIN))
		       ? place & ~(POST_IN_CHROME | POST_IN_DATE)
		       : place;
}

/* An element's place, from its parent's. */
static unsigned place_of(const struct post_measures *measures,
			 struct page *page, node_id id, unsigned place)
{
	const struct document *document = &page->document;
	const struct element *element = page_element(page, id);
	const uint32_t *before = measures->text_before.items;
	uint32_t size = before[html_end(document, id)] - before[id];
	enum tag tag = html_tag(document, id);
	/* An icon that is never closed takes in the rest of the page. */
	role_set roles =
		id > document->body && tag != TAG_I ? element->roles : 0;
	bool has_headline = html_contains(document, id, measures->headline);
	bool is_wrapper =
		size > LABEL_SIZE_LIMIT &&
		(has_headline || size > before[document->nodes.count] / 3);
	if (element->is_link)
		place |= POST_IN_LINK;
	if (tag_has(tag, TRAIT_HEADING))
		place |= POST_IN_HEADING;
	if (roles & ROLE(FORUM))
		place |= POST_IN_FORUM;
	/* A class such as "comments-open" may be on the whole story. */
	if (roles & ROLE(COMMENT) && !has_headline)
		place = (place | POST_IN_COMMENTS) & ~POST_UNDER_HEADING;
	if (is_wrapper)
		return place;
	if (element->own_hiding & HIDING_UNSEEN &&
	    !(roles & (ROLE(COMMENT) | ROLE(FORUM)) && size > LABEL_SIZE_LIMIT))
		place |= POST_UNSEEN;
	/* Some forums put each whole post in a <blockquote>. */
	if (roles & ROLE(QUOTE) && (place & POST_IN_CHROME) == 0 &&
	    !(roles & (ROLE(FORUM) | ROLE(BODY) | ROLE(MAIN))) &&
	    (tag != TAG_BLOCKQUOTE || element->name_count))
		place |= POST_IN_QUOTE;
	if (roles & MARGIN_ROLES && (!(roles & ROLE(COMMENT)) ||
				     roles & (ROLE(RELATED) | ROLE(WIDGET))))
		place |= POST_IN_MARGIN;
	return add_chrome(place, tag, roles, size);
}

/* "12 comments" tells what follows it, on a page whose classes do not. */
static bool heads_comments(const struct post_measures *measures,
			   struct page *page, node_id id)
{
	const struct document *document = &page->document;
	if (!tag_has(html_tag(document, id), TRAIT_HEADING) ||
	    html_parent(document, id) < measures->headline)
		return false;
	const struct page_text *text = page_text_from(page, id);
	if (text->node >= html_end(document, id) ||
	    page_element(page, html_parent(document, text->node))->is_link)
		return false;
	span source = page_text_source(page, text);
	span words[HEADING_WORD_LIMIT + 1];
	size_t count = word_cutter_text(source, words, COUNT_OF(words));
	return count <= HEADING_WORD_LIMIT &&
	       roles_of_text(source, words, count) & TEXT_ROLE(COMMENT);
}

static void count_element(struct post_signs *signs,
			  struct post_measures *measures, struct page *page,
			  node_id id, unsigned place)
{
	const struct element *element = page_element(page, id);
	if (place & POST_IN_QUOTE)
		return;
	signs->dates += place & POST_IN_CHROME && element->roles & ROLE(DATE);
	signs->authors += html_tag(&page->document, id) == TAG_CITE ||
			  (place & POST_IN_CHROME &&
			   element->roles & (ROLE(AUTHOR) | ROLE(PROFILE) |
					     ROLE(AVATAR)));
	if (!element->is_link)
		return;
	span url = html_raw_attribute(&page->document, id, "href");
	if (leads_to_author(measures, url))
		signs->authors++;
	else if (place & POST_IN_HEADING && !(place & POST_IN_CHROME) &&
		 !span_find_byte(url, '#'))
		signs->headlines++;
}

bool post_find_date(const struct post_measures *measures, span text,
		    struct date_match *match)
{
	/* Any time will do to tell that "2 days ago" is a date. */
	static const struct date now = {2100, 12, 31, .precision = DATE_SECOND};
	struct date_scanner scanner;
	date_scan_start(&scanner, text, &measures->locale, now);
	return date_scan_next(&scanner, match);
}

/* One sign beside digits makes a number, and no date. */
static bool is_mostly_digits(span text)
{
	size_t others = 0;
	for (size_t i = 0; i < text.size && others < 2; i++)
		others += !ascii_is_digit(text.data[i]);
	return others < 2;
}

static bool is_dated(struct post_measures *measures, span text)
{
	if (!span_has_digit(text) || is_mostly_digits(text))
		return false;
	uint32_t *verdict = hashmap_at(&measures->verdicts, shape_of(text));
	struct date_match match;
	/* A "no" is not kept: other digits in that shape may be a date. */
	if (!*verdict && post_find_date(measures, text, &match))
		*verdict = JUDGED_YES;
	return *verdict == JUDGED_YES;
}

/* What many posts say alike is the site's, unless it is called their content.
 */
static bool is_repeated_label(const struct post_measures *measures,
			      struct page *page, node_id id, span text)
{
	if (text.size > LABEL_SIZE_LIMIT || !measures->is_repeated.items[id])
		return false;
	node_id holder = html_parent(&page->document, id);
	if (html_tag(&page->document, holder) == TAG_P)
		holder = html_parent(&page->document, holder);
	return !(page_element(page, holder)->roles & (ROLE(BODY) | ROLE(MAIN)));
}

static void count_text(struct post_signs *signs, struct post_measures *measures,
		       struct page *page, node_id id, unsigned place)
{
	const uint32_t *before = measures->text_before.items;
	span text =
		span_head(span_trim_start(html_raw_text(&page->document, id)),
			  before[id + 1] - before[id]);
	bool is_date = text.size <= DATE_SIZE_LIMIT &&
		       !(place & POST_IN_QUOTE) &&
		       (place & POST_IN_DATE || is_dated(measures, text));
	signs->dates += is_date;
	if (place & POST_IN_QUOTE) {
		signs->prose += text.size;
		return;
	}
	if (is_date || place & POST_IN_CHROME ||
	    is_repeated_label(measures, page, id, text))
		signs->chrome += text.size;
	else if (place & (POST_IN_LINK | POST_IN_HEADING))
		signs->links += text.size;
	else
		signs->prose += text.size;
}

void post_measures_take(struct post_measures *measures, struct page *page,
			node_id headline)
{
	const struct document *document = &page->document;
	measures->headline = headline;
	size_t count = document->nodes.count;
	vector_reserve(&measures->places, count);
	vector_reserve(&measures->text_before, count + 1);
	vector_reserve(&measures->before, count + 1);
	hashmap_clear(&measures->verdicts);
	read_texts(measures, page);
	measures->locale = date_locale_of(
		&(struct date_context){page_language(page), page->url});
	uint16_t *places = measures->places.items;
	const uint32_t *text_before = measures->text_before.items;
	struct post_signs *before = measures->before.items, sum = {0};
	places[0] = 0;
	before[0] = sum;
	const struct node *nodes = document->nodes.items;
	for (node_id id = 1; id < count; id++) {
		const struct node *node = &nodes[id];
		unsigned place = places[node->parent];
		before[id] = sum;
		if (node->tag == TAG_TEXT) {
			if (text_before[id + 1] > text_before[id] &&
			    !(place & POST_UNSEEN))
				count_text(&sum, measures, page, id, place);
		} else if (place & POST_UNSEEN || is_skipped(node)) {
			place |= POST_UNSEEN;
		} else {
			if (!(place & POST_IN_COMMENTS) &&
			    heads_comments(measures, page, id))
				places[node->parent] |=
					POST_IN_COMMENTS | POST_UNDER_HEADING;
			place = place_of(measures, page, id, place);
			count_element(&sum, measures, page, id, place);
		}
		places[id] = (uint16_t)place;
	}
	before[count] = sum;
}

void post_measures_free(struct post_measures *measures)
{
	vector_free(&measures->places);
	vector_free(&measures->text_before);
	vector_free(&measures->before);
	hashmap_free(&measures->first_with_label);
	vector_free(&measures->is_repeated);
	hashmap_free(&measures->verdicts);
}
