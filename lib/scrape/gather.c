#include "scrape/gather.h"

#include "text/words/words.h"
#include "web/html/text.h"

#define NOT_SAVED UINT32_MAX

/* What is known of a hit. */
struct hit_state {
	uint32_t text_offset, text_size; /* in `texts`, unless NOT_SAVED */
	bool merged;
};

struct gathered {
	uint32_t hit;
	node_id last;
};

void gathering_enter(struct gathering *gathering)
{
	excerpt_swap_arena(gathering->page, &gathering->spare);
}

void gathering_leave(struct gathering *gathering)
{
	excerpt_swap_arena(gathering->page, &gathering->spare);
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
		gathering->states.items[index].merged = true;
		last = next;
	}
	return last;
}

static bool is_worth_keeping(const struct document *document,
			     const struct hit *hit, span text)
{
	if (words_has_letter_or_digit(text) || hit->attribute || !hit->element)
		return true;
	return !hit->value.data &&
	       excerpt_link_address(document, hit->element).data;
}

/* Moves on to the first hit that is an element and not before `id`. */
static node_id seek_element(const hit_list *hits, size_t *index, node_id id)
{
	while (*index < hits->count && (hits->items[*index].element < id ||
					hits->items[*index].value.data))
		++*index;
	return *index < hits->count ? hits->items[*index].element : UINT32_MAX;
}

/*
 * Writes a node's text, and notes the parts of it that are the texts of hits,
 * from `*index` on. Nested hits would repeat it, to hundreds of times the page.
 */
static void save_texts(struct gathering *gathering, struct text_writer *writer,
		       node_id id, size_t *index)
{
	const struct document *document = &gathering->page->document;
	const struct buffer *texts = writer->out;
	size_t start = texts->size;
	struct hit_state *own = seek_element(gathering->hits, index, id) == id
					? &gathering->states.items[*index]
					: NULL;
	if (seek_element(gathering->hits, index, id + 1) >=
	    html_end(document, id)) {
		text_add_node(writer, document, id);
	} else {
		bool is_block = tag_has(html_tag(document, id), TRAIT_BLOCK);
		writer->space_due |= is_block;
		html_each_child(child, document, id)
			if (!html_is_unseen(html_node(document, child)))
				save_texts(gathering, writer, child, index);
		writer->space_due |= is_block;
	}
	start += start < texts->size && texts->data[start] == ' ';
	if (own) {
		own->text_offset = (uint32_t)start;
		own->text_size = (uint32_t)(texts->size - start);
	}
}

/* The text, if it is that of one element; else absent. */
static span saved_text(struct gathering *gathering, const struct gathered *item)
{
	const struct hit *hit = &gathering->hits->items[item->hit];
	const struct hit_state *state = &gathering->states.items[item->hit];
	if (hit->value.data || item->last != hit->element)
		return NO_SPAN;
	if (state->text_offset == NOT_SAVED) {
		struct text_writer writer = text_begin(&gathering->texts);
		save_texts(gathering, &writer, hit->element,
			   &(size_t){item->hit});
	}
	/* An empty link may have a label. */
	if (!state->text_size &&
	    excerpt_link_address(&gathering->page->document, hit->element).data)
		return NO_SPAN;
	return (span){buffer_span(&gathering->texts).data + state->text_offset,
		      state->text_size};
}

static span written_text(struct gathering *gathering,
			 const struct gathered *item)
{
	struct excerpt excerpt = {gathering->hits->items[item->hit],
				  item->last};
	gathering->scratch.size = 0;
	excerpt_add_text(&gathering->scratch, gathering->page, &excerpt);
	return buffer_span(&gathering->scratch);
}

/* The first few lines' worth of whole words that hold a term; or absent. */
static span part_with_term(struct gathering *gathering,
			   const struct text_filter *filter, span text)
{
	enum { PART_SIZE = 1024 };
	for (span rest = text; rest.size > PART_SIZE;) {
		const char *space =
			span_find_byte(span_skip(rest, PART_SIZE), ' ');
		span part =
			span_between(rest.data, space ? space : span_end(rest));
		if (text_filter_finds(filter, part, &gathering->keys))
			return part;
		rest = span_skip(rest, part.size);
		if (rest.size <= PART_SIZE &&
		    text_filter_finds(filter, rest, &gathering->keys))
			return rest;
	}
	return NO_SPAN;
}

/*
 * Whether the item has one of the terms. What is inside a miss is a miss, and
 * what is around a find is a find, so nested items are not each searched whole.
 */
static bool is_found(struct gathering *gathering,
		     const struct text_filter *filter,
		     const struct hit_state *saved, span text)
{
	if (!saved || !saved->text_size)
		return text_filter_finds(filter, text, &gathering->keys);
	struct gather_search *last = &gathering->last_search;
	size_t start = saved->text_offset, end = start + saved->text_size;
	if (last->found ? start <= last->start && end >= last->end
			: start >= last->start && end <= last->end)
		return last->found;
	span part = start < gathering->found_to
			    ? part_with_term(gathering, filter, text)
			    : NO_SPAN;
	if (part.data) {
		start += (size_t)(part.data - text.data);
		end = start + part.size;
	}
	*last = (struct gather_search){
		start, end,
		part.data || text_filter_finds(filter, text, &gathering->keys)};
	if (last->found)
		gathering->found_to = MAXIMUM(gathering->found_to, end);
	return last->found;
}

static bool passes(struct gathering *gathering,
		   const struct text_filter *filter,
		   const struct gathered *item, bool keeps_wordless)
{
	span text = saved_text(gathering, item);
	const struct hit_state *saved =
		text.data ? &gathering->states.items[item->hit] : NULL;
	if (!saved) {
		gathering_enter(gathering);
		text = written_text(gathering, item);
		gathering_leave(gathering);
	}
	return is_found(gathering, filter, saved, text) &&
	       !text_filter_stops(filter, text, &gathering->keys) &&
	       (keeps_wordless ||
		is_worth_keeping(&gathering->page->document,
				 &gathering->hits->items[item->hit], text));
}

void gather(struct gathering *gathering, const struct gather_options *options,
	    struct page *page, const hit_list *hits, bool for_rows)
{
	bool needs_text = !for_rows || !text_filter_is_empty(&options->filter);
	bool keeps_wordless = for_rows || options->keeps_wordless;
	gathering->page = page;
	gathering->hits = hits;
	gathering->kept.count = gathering->texts.size = gathering->found_to = 0;
	gathering->last_search = (struct gather_search){0};
	gathering->states.count = 0;
	while (gathering->states.count < hits->count)
		vector_push(&gathering->states, (struct hit_state){NOT_SAVED});
	for (uint32_t i = 0;
	     i < hits->count && gathering->kept.count < options->limit; i++) {
		struct gathered item = {i, hits->items[i].element};
		if (gathering->states.items[i].merged)
			continue;
		if (options->contract_adjacent && !hits->items[i].value.data)
			item.last = contract(gathering, i);
		if (!needs_text ||
		    passes(gathering, &options->filter, &item, keeps_wordless))
			vector_push(&gathering->kept, item);
	}
}

struct excerpt gathered_excerpt(const struct gathering *gathering, size_t index)
{
	const struct gathered *item = &gathering->kept.items[index];
	return (struct excerpt){gathering->hits->items[item->hit], item->last};
}

span gathered_text(struct gathering *gathering, size_t index)
{
	const struct gathered *item = &gathering->kept.items[index];
	span text = saved_text(gathering, item);
	return text.data ? text : written_text(gathering, item);
}

void gathering_free(struct gathering *gathering)
{
	vector_free(&gathering->kept);
	vector_free(&gathering->states);
	buffer_free(&gathering->keys);
	buffer_free(&gathering->texts);
	buffer_free(&gathering->scratch);
	arena_free(&gathering->spare);
}
