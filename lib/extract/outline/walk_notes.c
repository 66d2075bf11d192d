/*
 * Footnotes. A kept mark brings its note along, wherever in the page that is,
 * and the notes are written last.
 */
#include "extract/outline/walk.h"
#include "page/elements.h"
#include "page/marks.h"
#include "page/notes.h"
#include "web/html/text.h"

enum { NOTE_LIMIT = 5000 };

static void add_mark(struct outline *outline, struct table *numbers,
		     node_id mark, node_id holder)
{
	struct table_entry *entry = table_add(
		numbers, (span){(const char *)&holder, sizeof holder});
	if (!entry->value) {
		vector_push(&outline->note_holders, holder);
		entry->value = outline->note_holders.count;
	}
	vector_push(
		&outline->notes,
		(struct outline_note){mark, holder, (uint32_t)entry->value});
}

void walk_find_notes(struct walk *walk, node_id root)
{
	struct outline *outline = walk->builder.outline;
	const struct document *document = walk->document;
	struct table numbers = {0};
	for (node_id id = root; id < html_end(document, root) &&
				outline->note_holders.count < NOTE_LIMIT;
	     id++) {
		if (html_tag(document, id) != TAG_A ||
		    body_verdict(walk->body, id) != VERDICT_KEPT)
			continue;
		struct page_note note = page_note_of(walk->page, id);
		if (note.holder && !note.is_shared)
			add_mark(outline, &numbers, id, note.holder);
	}
	if (outline->note_holders.count)
		qsort(outline->note_holders.items, outline->note_holders.count,
		      sizeof(node_id), node_compare_ids);
	table_free(&numbers);
}

bool walk_note_mark(struct walk *walk, node_id link)
{
	const struct outline *outline = walk->builder.outline;
	/* A note starts with its mark, so it compares as that. */
	const struct outline_note *note =
		outline->notes.count ? bsearch(&link, outline->notes.items,
					       outline->notes.count,
					       sizeof *note, node_compare_ids)
				     : NULL;
	if (!note)
		return false;
	walk->builder.gap =
		walk->builder.gap == GAP_SPACE ? GAP_NONE : walk->builder.gap;
	builder_add(&walk->builder,
		    (struct piece){PIECE_NOTE_MARK, .number = note->number});
	return true;
}

bool walk_is_note(const struct walk *walk, node_id id)
{
	const node_list *holders = &walk->builder.outline->note_holders;
	if (!holders->count)
		return false;
	/* The term of a definition holds only the note's number. */
	if (html_tag(walk->document, id) == TAG_DT)
		id = html_next_element(walk->document, id);
	return bsearch(&id, holders->items, holders->count, sizeof id,
		       node_compare_ids);
}

size_t outline_label_size(span text, span label)
{
	size_t start = span_starts(text, "[") || span_starts(text, "(");
	if (!span_equal(span_head(span_skip(text, start), label.size), label))
		return 0;
	size_t end = start + label.size, size = end;
	while (size < text.size && strchr(".:)]", text.data[size]))
		size++;
	/* "3 ships sank" and "3.5 million" keep their number. */
	if (size < text.size && (size == end || text.data[size] != ' '))
		return 0;
	return MINIMUM(size + 1, text.size);
}

/* Its number, and the links that lead back to its marks. */
bool walk_is_note_ornament(struct walk *walk, node_id id)
{
	struct document *document = walk->document;
	if (page_markup_roles(walk->page, id) & MARKUP_ROLE(BACKLINK) ||
	    span_is(html_raw_attribute(document, id, "role"), "doc-backlink"))
		return true;
	if (html_end(document, id) - id > 12 ||
	    html_end(document, id) == id + 1)
		return false;
	span text = html_text(document, id);
	if (walk->note_label.size && text.size &&
	    outline_label_size(text, walk->note_label) == text.size) {
		walk->note_label = NO_SPAN;
		return true;
	}
	return html_tag(document, id) == TAG_A &&
	       page_own_fragment(walk->page, id).size &&
	       (span_starts(text, "↩") ||
		span_is_among(text, "^ ↑ ⤴ ⏎ back return [back] [return]"));
}

static span label_of(struct walk *walk, node_id mark)
{
	span text = html_text(walk->document, mark);
	if (span_starts(text, "[") && span_ends(text, "]"))
		text = (span){text.data + 1, text.size - 2};
	return text;
}

/* The walk has passed the note's images, and goes back to the first. */
static void rewind_images(struct walk *walk, node_id holder)
{
	size_t low = 0, high = walk->images->list.count;
	while (low < high) {
		size_t middle = low + (high - low) / 2;
		if (walk->images->list.items[middle].node < holder)
			low = middle + 1;
		else
			high = middle;
	}
	walk->next_image = low;
}

void walk_add_notes(struct walk *walk)
{
	struct builder *builder = &walk->builder;
	uint32_t written = 0;
	walk->body = NULL;
	walk->in_note = true;
	vector_each(note, &builder->outline->notes) {
		if (note->number <= written)
			continue;
		written = note->number;
		walk->note_label = label_of(walk, note->mark);
		builder_enter(builder, (struct piece){PIECE_NOTE,
						      .number = note->number});
		builder->rule_is_due = false;
		rewind_images(walk, note->holder);
		walk_children(walk, note->holder);
		builder_leave(builder, PIECE_NOTE);
	}
}
