/*
 * Some sites declare one title for all their pages. The story's own is then the
 * heading above its text, which shares words with the text and the URL.
 */
#include "core/utf8.h"
#include "extract/title/title_search.h"
#include "page/elements.h"
#include "page/texts.h"
#include "text/words/fold.h"
#include "web/html/text.h"

/* In nodes, back from the first paragraph. */
#define HEADING_REACH 60
/* In characters. What is longer is a summary. */
#define LONGEST_HEADING 100
/* In bytes. */
#define OPENING_SIZE 1500
#define LEAST_STORY_SIZE 400
#define LEAST_WORD_SIZE 4
#define STEM_SIZE 6

struct overlap {
	unsigned words, shared;
};

static bool is_in_story(struct page *page, node_id id)
{
	return !page_role_around(page, id, 3,
				 ROLE(MENU) | ROLE(RELATED) | ROLE(ASIDE) |
					 ROLE(CONSENT) | ROLE(LOGO)) &&
	       !(page_element(page, id)->hiding & HIDING_UNSEEN);
}

static const struct page_text *first_paragraph(struct page *page)
{
	int tries = 8;
	vector_each(text, page_texts(page))
		if (text->size >= PAGE_PROSE_SIZE) {
			if (is_in_story(page, text->node))
				return text;
			if (!tries--)
				break;
		}
	return NULL;
}

/* The highest heading, or else what is named as a title. */
static node_id heading_before(struct page *page, node_id paragraph)
{
	const struct document *document = &page->document;
	node_id best = 0;
	unsigned best_rank = 2;
	for (node_id id = paragraph - 1;
	     id > document->body && paragraph - id < HEADING_REACH; id--) {
		if (!html_is_element(document, id) ||
		    html_contains(document, id, paragraph) ||
		    !(tag_has(html_tag(document, id), TRAIT_HEADING) ||
		      page_roles(page, id) & ROLE(TITLE)))
			continue;
		unsigned rank = title_rank_of(page, id);
		if (rank > best_rank && !title_link_of(document, id) &&
		    is_in_story(page, id) &&
		    !page_role_around(page, id, 1, ROLE(CAPTION))) {
			best = id;
			best_rank = rank;
		}
	}
	return best;
}

/* Words count by their stems, and Chinese or Japanese by pairs. */
static struct overlap overlap_of(struct title_search *search, span title,
				 span opening)
{
	struct overlap overlap = {0};
	search->key.size = 0;
	fold_add(&search->key, title);
	span rest = buffer_span(&search->key);
	for (span word; (word = span_next_word(&rest)).size;) {
		bool is_unspaced = (unsigned char)*word.data >= 0xE3;
		while (word.size >= LEAST_WORD_SIZE) {
			span stem = span_head(word, STEM_SIZE);
			overlap.words++;
			overlap.shared += span_find(opening, stem) ||
					  span_find(search->path_key, stem);
			word = span_skip(word,
					 is_unspaced ? STEM_SIZE : word.size);
		}
	}
	return overlap;
}

/* Folded. It lasts until the page's next load. */
static span opening_from(struct title_search *search,
			 const struct page_text *first)
{
	struct page *page = search->page;
	search->key.size = 0;
	for (const struct page_text *text = first;
	     text->size &&
	     text->size_before - first->size_before < OPENING_SIZE;
	     text++) {
		if (text->size < PAGE_PROSE_SIZE / 2)
			continue;
		fold_add(&search->key,
			 utf8_head(page_text_source(page, text), OPENING_SIZE));
		buffer_add_byte(&search->key, ' ');
	}
	return arena_take(&page->document.arena, &search->key);
}

/* A story's title mostly has the site's name after it; a motto, before it. */
static bool starts_with_site(const struct title_search *search)
{
	for (size_t i = 0; i < search->count; i++) {
		const struct title_candidate *c = &search->candidates[i];
		if (c->places[TITLE_IN_TITLE_TAG] >= TITLE_PLACE_START &&
		    title_is_site(search, c))
			return true;
	}
	return false;
}

node_id title_lead_heading(struct title_search *search,
			   const struct title_candidate *chosen)
{
	struct page *page = search->page;
	const struct page_text *first = first_paragraph(page);
	node_id heading = first ? heading_before(page, first->node) : 0;
	if (!heading || heading == chosen->node ||
	    search->prose_size - first->prose_before < LEAST_STORY_SIZE)
		return 0;
	if (utf8_count(title_text_of(search, heading)) > LONGEST_HEADING)
		return 0;
	span opening = opening_from(search, first);
	struct overlap own =
		overlap_of(search, title_text_of(search, heading), opening);
	struct overlap declared = overlap_of(search, chosen->text, opening);
	if (own.words < 3)
		return 0;
	if (title_is_site(search, chosen) && declared.words <= 4)
		return own.shared ? heading : 0;
	bool fits_better =
		starts_with_site(search)
			? own.shared * 4 >= own.words &&
				  declared.shared * 3 <= declared.words
			: own.shared * 2 >= own.words &&
				  declared.shared * 5 <= declared.words;
	return fits_better && own.shared > declared.shared ? heading : 0;
}
