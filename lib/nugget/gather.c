#include "nugget/gather.h"

#include "html/text.h"
#include "words/words.h"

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

/* Extends the piece of hit number `index` over its neighbours that are hits. */
static void contract(struct gathering *gathering,
		     const struct document *document, const hit_list *hits,
		     size_t index, struct piece *piece)
{
	for (node_id next; (next = neighbour_of(document, piece->last,
						&gathering->scratch));) {
		while (index < hits->count && hits->items[index].element < next)
			index++;
		if (index == hits->count ||
		    hits->items[index].element != next ||
		    hits->items[index].value.data)
			return;
		gathering->merged.items[index] = true;
		piece->last = next;
	}
}

static bool is_worth_keeping(const struct document *document,
			     const struct hit *hit, span text)
{
	if (words_has_letter_or_digit(text) || hit->attribute || !hit->element)
		return true;
	return !hit->value.data && link_address(document, hit->element).data;
}

static void consider(struct gathering *gathering,
		     const struct gather_options *options, struct page *page,
		     struct piece piece, bool keeps_wordless)
{
	struct buffer *texts = &gathering->texts;
	size_t start = texts->size;
	piece_add_text(texts, page, &piece);
	span text = span_skip(buffer_span(texts), start);
	bool is_kept = (keeps_wordless ||
			is_worth_keeping(&page->document, &piece.hit, text)) &&
		       sieve_passes(&options->sieve, text, &gathering->scratch);
	/* Nested matches repeat their text, up to hundreds of times the page.
	 */
	bool is_saved = is_kept && texts->size <= page->document.source.size;
	if (is_kept)
		vector_push(&gathering->kept,
			    (struct gathered){piece, is_saved, (uint32_t)start,
					      (uint32_t)text.size});
	if (!is_saved)
		texts->size = start;
}

void gather(struct gathering *gathering, const struct gather_options *options,
	    struct page *page, const hit_list *hits, bool for_rows)
{
	gathering->kept.count = gathering->texts.size =
		gathering->merged.count = 0;
	while (gathering->merged.count < hits->count)
		vector_push(&gathering->merged, false);
	for (size_t i = 0;
	     i < hits->count && gathering->kept.count < options->limit; i++) {
		struct piece piece = piece_of(hits->items[i]);
		if (gathering->merged.items[i])
			continue;
		if (options->contract_adjacent && !piece.hit.value.data)
			contract(gathering, &page->document, hits, i, &piece);
		if (for_rows && sieve_is_empty(&options->sieve))
			vector_push(&gathering->kept, (struct gathered){piece});
		else
			consider(gathering, options, page, piece,
				 for_rows || options->keeps_wordless);
	}
}

span gathered_text(struct gathering *gathering, struct page *page,
		   const struct gathered *item)
{
	if (item->is_saved)
		return span_head(span_skip(buffer_span(&gathering->texts),
					   item->text_offset),
				 item->text_size);
	gathering->scratch.size = 0;
	piece_add_text(&gathering->scratch, page, &item->piece);
	return buffer_span(&gathering->scratch);
}

void gathering_free(struct gathering *gathering)
{
	vector_free(&gathering->kept);
	vector_free(&gathering->merged);
	buffer_free(&gathering->texts);
	buffer_free(&gathering->scratch);
}
