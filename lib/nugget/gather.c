#include "nugget/gather.h"

#include "html/text.h"
#include "words/words.h"

#define NOT_SAVED UINT32_MAX

struct gathered {
	uint32_t hit;
	node_id last;
	uint32_t text_offset, text_size; /* in `texts`, unless NOT_SAVED */
};

static void swap_arenas(struct gathering *gathering)
{
	struct arena own = gathering->page->document.arena;
	gathering->page->document.arena = gathering->spare;
	gathering->spare = own;
}

void gathering_enter(struct gathering *gathering)
{
	swap_arenas(gathering);
}

void gathering_leave(struct gathering *gathering)
{
	swap_arenas(gathering);
	arena_reset(&gathering->spare);
}

static bool is_gap(const struct document *document, node_id id,
		   struct buffer *scratch)
{
	if (html_tag(document, id) != TAG_TEXT)
		return html_tag(document, id) == TAG_BR;
	scratch->size = 0;
	html_add_text(scratch, document, id);
	return !scratch->size;
}

/* The sibling that may merge with the element, or 0. */
static node_id neighbour_of(const struct document *document, node_id id,
			    struct buffer *scratch)
{
	node_id next = html_next(document, id);
	while (next && is_gap(document, next, scratch))
		next = html_next(document, next);
	bool is_alike = next &&
			html_tag(document, next) == html_tag(document, id) &&
			span_equal_nocase(html_name(document, next),
					  html_name(document, id));
	return is_alike ? next : 0;
}

/* Marks the hit's neighbours that are hits too, and returns the last. */
static node_id contract(struct gathering *gathering, size_t index)
{
	const struct document *document = &gathering->page->document;
	const hit_list *hits = gathering->hits;
	node_id last = hits->items[index].element, next;
	while ((next = neighbour_of(document, last, &gathering->scratch))) {
		while (index < hits->count && hits->items[index].element < next)
			index++;
		if (index == hits->count ||
		    hits->items[index].element != next ||
		    hits->items[index].value.data)
			break;
		gathering->merged.items[index] = true;
		last = next;
	}
	return last;
}

static bool is_worth_keeping(const struct document *document,
			     const struct hit *hit, span text)
{
	if (words_has_letter_or_digit(text) || hit->attribute || !hit->element)
		return true;
	return !hit->value.data && link_address(document, hit->element).data;
}

/* Judges the item by its text, which is saved if there is room. */
static bool passes(struct gathering *gathering, const struct sieve *sieve,
		   struct gathered *item, bool keeps_wordless)
{
	struct page *page = gathering->page;
	struct piece piece = {gathering->hits->items[item->hit], item->last};
	struct buffer *texts = &gathering->texts;
	size_t start = texts->size;
	gathering_enter(gathering);
	piece_add_text(texts, page, &piece);
	gathering_leave(gathering);
	span text = span_skip(buffer_span(texts), start);
	bool is_kept = (keeps_wordless ||
			is_worth_keeping(&page->document, &piece.hit, text)) &&
		       sieve_passes(sieve, text, &gathering->scratch);
	/* Nested matches repeat their text, to hundreds of times the page. */
	if (is_kept && texts->size <= page->document.source.size) {
		item->text_offset = (uint32_t)start;
		item->text_size = (uint32_t)text.size;
	} else {
		texts->size = start;
	}
	return is_kept;
}

void gather(struct gathering *gathering, const struct gather_options *options,
	    struct page *page, const hit_list *hits, bool for_rows)
{
	bool needs_text = !for_rows || !sieve_is_empty(&options->sieve);
	bool keeps_wordless = for_rows || options->keeps_wordless;
	gathering->page = page;
	gathering->hits = hits;
	gathering->kept.count = gathering->texts.size = 0;
	gathering->merged.count = 0;
	while (gathering->merged.count < hits->count)
		vector_push(&gathering->merged, false);
	for (uint32_t i = 0;
	     i < hits->count && gathering->kept.count < options->limit; i++) {
		struct gathered item = {i, hits->items[i].element, NOT_SAVED};
		if (gathering->merged.items[i])
			continue;
		if (options->contract_adjacent && !hits->items[i].value.data)
			item.last = contract(gathering, i);
		if (!needs_text ||
		    passes(gathering, &options->sieve, &item, keeps_wordless))
			vector_push(&gathering->kept, item);
	}
}

struct piece gathered_piece(const struct gathering *gathering, size_t index)
{
	const struct gathered *item = &gathering->kept.items[index];
	return (struct piece){gathering->hits->items[item->hit], item->last};
}

span gathered_text(struct gathering *gathering, size_t index)
{
	const struct gathered *item = &gathering->kept.items[index];
	if (item->text_offset != NOT_SAVED)
		return (span){buffer_span(&gathering->texts).data +
				      item->text_offset,
			      item->text_size};
	struct piece piece = gathered_piece(gathering, index);
	gathering->scratch.size = 0;
	piece_add_text(&gathering->scratch, gathering->page, &piece);
	return buffer_span(&gathering->scratch);
}

void gathering_free(struct gathering *gathering)
{
	vector_free(&gathering->kept);
	vector_free(&gathering->merged);
	buffer_free(&gathering->texts);
	buffer_free(&gathering->scratch);
	arena_free(&gathering->spare);
}
