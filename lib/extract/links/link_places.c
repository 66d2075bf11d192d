/*
 * Each link belongs to three groups: the links at the same place in the markup
 * (its list), those to the same URL, and those whose URLs have the same shape.
 */
#include "extract/links/link_places.h"

#include "core/hash.h"
#include "core/simd.h"
#include "page/elements.h"
#include "text/words/words.h"
#include "web/url/url.h"

enum {
	FEWEST_ALIKE = 3,
	FEWEST_NUMBERED = 10,
	FEWEST_IN_ROUNDUP = 10,
	HEADLINE_WORDS = 4
};

struct link_group {
	uint32_t count;
	uint32_t headlines; /* links with a text like one */
	uint32_t labels;    /* links with a word or two */
	uint32_t leaders;   /* links that come first in their parent */
	uint32_t repeats;   /* links with the text of the one before */
	uint32_t moves;     /* links to another host than the one before */
	uint64_t last_text, last_host;
	uint8_t region; /* of a list: a bit for LINK_PLACE_MENU or
			   LINK_PLACE_HEADING */
};

struct placed_link {
	uint32_t list, target, shape;
	bool is_in_prose, has_number, is_counter;
};

static const char place_words[][12] = {
#define AS_WORD(name, word) word,
	LINK_PLACES(AS_WORD)};

void link_places_clear(struct link_places *places)
{
	places->links.count = places->groups.count = places->named = 0;
	hashmap_clear(&places->keys);
}

static uint32_t group_of(struct link_places *places, uint64_t key)
{
	/* The lists at one place differ only in the high half of their keys. */
	uint32_t *number = hashmap_at(&places->keys, key ^ key >> 32);
	if (!*number) {
		vector_push(&places->groups, (struct link_group){0});
		*number = (uint32_t)places->groups.count;
	}
	return *number - 1;
}

/* Two characters of Chinese or Japanese count as a word. */
static unsigned count_words(span text)
{
	enum { ENOUGH_BYTES = 64 };
	unsigned halves = text.size ? 2 : 0;
	for (size_t i = 0; i < MINIMUM(text.size, ENOUGH_BYTES); i += 16) {
		bytes16 bytes =
			simd_load_partial(text.data + i, text.size - i, 0);
		halves += 2 * (unsigned)__builtin_popcount(
				      simd_mask(bytes == ' ')) +
			  (unsigned)__builtin_popcount(
				  simd_mask(bytes - 0xE3 < 7));
	}
	return halves / 2;
}

/* What follows the "//" of a link that names its host; else NULL. */
static const char *host_start(span url)
{
	for (size_t i = 1; i < MINIMUM(url.size, strlen("https://")); i++)
		if (url.data[i] == '/' && url.data[i - 1] == '/')
			return url.data + i + 1;
	return NULL;
}

/* Its host, its first folder unless that is a number, and its depth. */
static uint64_t shape_of(span url)
{
	span path = span_cut(&url, '?');
	path.size -= span_ends(path, "/");
	size_t named = host_start(path) ? 4 : 2;
	size_t slashes = 0, kept = 0;
	for (size_t i = 0; i < path.size; i += 16) {
		bytes16 bytes =
			simd_load_partial(path.data + i, path.size - i, 0);
		for (unsigned rest = simd_mask(bytes == '/'); rest;
		     rest &= rest - 1)
			if (++slashes < named ||
			    (slashes == named &&
			     !ascii_is_digit(path.data[kept + 1])))
				kept = i + (size_t)__builtin_ctz(rest);
	}
	return hash_span(span_head(path, kept)) + 2 * slashes + !!url.data;
}

static unsigned region_of(struct page *page, node_id link)
{
	enum { HEADING_LEVELS = 3, ALL_LEVELS = 24 };
	const struct document *document = &page->document;
	node_id inner = link + 1 < html_end(document, link) ? link + 1 : link;
	inner += html_tag(document, inner) == TAG_TEXT &&
		 inner + 1 < html_end(document, link);
	for (int i = 0; inner && i <= HEADING_LEVELS; i++) {
		if (tag_has(html_tag(document, inner), TRAIT_HEADING))
			return 1 << LINK_PLACE_HEADING;
		inner = html_parent(document, inner);
	}
	/* A card has a header and a footer of its own. */
	node_id around = page_role_around(
		page, link, ALL_LEVELS,
		ROLE(MENU) | ROLE(FOOTER) | ROLE(CONSENT) | ROLE(ARTICLE) |
			ROLE(CARD) | ROLE(MAIN));
	role_set roles = around ? page_roles(page, around) : 0;
	return roles & (ROLE(MENU) | ROLE(FOOTER) | ROLE(CONSENT)) &&
			       !(roles & (ROLE(ARTICLE) | ROLE(CARD)))
		       ? 1 << LINK_PLACE_MENU
		       : 0;
}

static bool is_sentence_part(const struct document *document, node_id id,
			     node_id parent)
{
	enum { SHORTEST = 20 };
	return id < html_end(document, parent) &&
	       html_tag(document, id) == TAG_TEXT &&
	       !(html_node(document, id)->flags & NODE_BLANK) &&
	       html_parent(document, id) == parent &&
	       span_trim(html_raw_text(document, id)).size >= SHORTEST;
}

/* Whether no other link comes before it in its parent, as far as is near. */
static bool leads(const struct document *document, node_id link, node_id parent)
{
	enum { FARTHEST = 8 };
	if (link - parent > FARTHEST)
		return false;
	for (node_id id = parent + 1; id < link; id++)
		if (html_tag(document, id) == TAG_A &&
		    html_raw_attribute(document, id, "href").size)
			return false;
	return true;
}

static bool has_long_number(span text)
{
	size_t run = 0;
	for (size_t i = 0; i < text.size && run < 4; i++)
		run = ascii_is_digit(text.data[i]) ? run + 1 : 0;
	return run == 4;
}

/* "3 comments" and "17 comments" are one text. */
static uint64_t label_hash(span text)
{
	while (text.size && ascii_is_digit(*text.data))
		text = span_skip(text, 1);
	return hash_span(text);
}

/* As "12 comments". */
static bool is_counter(span text)
{
	if (!text.size || !ascii_is_digit(*text.data))
		return false;
	words_next(&text);
	return roles_of_word(PART_TEXT_ROLE, words_next(&text)) &
	       TEXT_ROLE(COUNTER);
}

void link_places_add(struct link_places *places, struct page *page,
		     node_id link, span text)
{
	const struct document *document = &page->document;
	node_id parent = html_parent(document, link);
	span href = span_trim(html_raw_attribute(document, link, "href"));
	span url = span_cut(&href, '#');
	uint64_t shape = shape_of(url);
	unsigned words = count_words(text);
	/* A list of short texts may mix kinds, as "pdf" beside "12 comments".
	 */
	uint64_t list = page_element(page, link)->path;
	struct placed_link placed = {
		.list = group_of(places, words >= HEADLINE_WORDS
						 ? list
						 : list + (shape << 32)),
		.target = group_of(places, hash_span(url)),
		.shape = group_of(places, ~shape),
		.is_in_prose =
			is_sentence_part(document, link - 1, parent) ||
			is_sentence_part(document, html_end(document, link),
					 parent),
		.has_number = words < HEADLINE_WORDS && has_long_number(text),
		.is_counter = words <= 2 && is_counter(text),
	};
	vector_push(&places->links, placed);

	struct link_group *groups = places->groups.items,
			  *own = &groups[placed.list];
	if (!own->count++)
		own->region = (uint8_t)region_of(page, link);
	uint64_t label = label_hash(text);
	own->repeats += words && label == own->last_text;
	own->last_text = label;
	own->labels += words && words <= 2;
	bool is_leader = placed.has_number && leads(document, link, parent);
	own->leaders += is_leader;
	bool is_headline = !placed.is_in_prose &&
			   !(own->region & 1 << LINK_PLACE_MENU) &&
			   words >= HEADLINE_WORDS - (own->region != 0);
	own->headlines += is_headline;
	if (is_headline) {
		span name = url_split_written(url).host;
		uint64_t host = name.size ? hash_span(name) : 0;
		own->moves += host != own->last_host;
		own->last_host = host;
	}
	places->named +=
		is_leader || (is_headline && !groups[placed.target].headlines);
	/* A shape counts each of its URLs once. */
	groups[placed.shape].count += !groups[placed.target].count++;
	groups[placed.shape].headlines +=
		is_headline && !groups[placed.target].headlines++;
}

static bool is_most(size_t part, const struct link_group *group)
{
	return group->count >= FEWEST_ALIKE &&
	       3 * part >= 2 * (size_t)group->count;
}

static unsigned places_of(const struct link_places *places,
			  const struct placed_link *link)
{
	const struct link_group *list = &places->groups.items[link->list];
	const struct link_group *shape = &places->groups.items[link->shape];
	bool is_titled = places->groups.items[link->target].headlines;
	bool is_numbered =
		list->count >= FEWEST_NUMBERED && is_most(list->leaders, list);
	/* Where nothing else names the items, "Full story" is their link. */
	bool is_button =
		(is_most(list->repeats + 1, list) || link->is_counter) &&
		2 * places->named >= list->count;
	bool is_label = !is_titled && !is_numbered && !link->is_in_prose;
	/* Headlines from many sites have no shape in common. */
	bool is_roundup =
		list->count >= FEWEST_IN_ROUNDUP && is_most(list->moves, list);
	bool holds[LINK_PLACE_COUNT] = {
		[LINK_PLACE_PROSE] = link->is_in_prose,
		[LINK_PLACE_HEADLINES] =
			is_most(list->headlines, list) && !is_button,
		[LINK_PLACE_LABELS] =
			is_label && !is_button && is_most(list->labels, list),
		[LINK_PLACE_BUTTONS] = is_label && is_button,
		[LINK_PLACE_NUMBERED] = is_numbered,
		[LINK_PLACE_TITLED] = is_titled,
		[LINK_PLACE_KIN] =
			is_most(shape->headlines, shape) || is_roundup,
	};
	unsigned found = list->region;
#pragma GCC unroll 16
	for (unsigned i = 0; i < LINK_PLACE_COUNT; i++)
		found |= (unsigned)holds[i] << i;
	return found;
}

void link_places_describe(const struct link_places *places, size_t index,
			  struct buffer *out)
{
	for (unsigned rest = places_of(places, &places->links.items[index]);
	     rest;) {
		buffer_add_string(out, place_words[__builtin_ctz(rest)]);
		if (rest &= rest - 1)
			buffer_add_byte(out, ' ');
	}
}

unsigned link_places_read(span words)
{
	unsigned found = 0;
	for (span word; (word = span_next_word(&words)).size;)
		for (size_t i = 0; i < LINK_PLACE_COUNT; i++)
			if (*word.data == *place_words[i] &&
			    span_is(word, place_words[i]))
				found |= 1U << i;
	return found;
}

void link_places_free(struct link_places *places)
{
	vector_free(&places->links);
	vector_free(&places->groups);
	hashmap_free(&places->keys);
}
