#include "page/notes.h"

#include "page/marks.h"
#include "web/html/text.h"

enum { NOTE_NODE_LIMIT = 600 };

/* Older pages name an anchor where newer ones give an id. */
static node_id named_anchor(struct page *page, span name)
{
	struct document *document = &page->document;
	struct table *names = &page->facts.anchor_names;
	if (facts_need(&page->facts, FACT_ANCHOR_NAMES)) {
		table_clear(names);
		for (node_id id = html_end(document, 0); --id;) {
			span own =
				html_tag(document, id) == TAG_A
					? html_attribute(document, id, "name")
					: NO_SPAN;
			if (own.size)
				table_add(names, own)->value = id;
		}
	}
	const struct table_entry *entry = table_find(names, name);
	return entry ? (node_id)entry->value : 0;
}

static node_id element_named(struct page *page, span name)
{
	node_id id = page_element_with_id(page, name);
	return id ? id : named_anchor(page, name);
}

/* As in a browser, the fragment is tried as it is, and then unescaped. */
static node_id target_of(struct page *page, span fragment)
{
	node_id target = element_named(page, fragment);
	if (target || !span_find_byte(fragment, '%'))
		return target;
	page->scratch.size = 0;
	url_add_decoded(&page->scratch, fragment);
	return element_named(page, buffer_span(&page->scratch));
}

static bool is_block(const struct document *document, node_id id)
{
	return tag_has(html_tag(document, id), TRAIT_BLOCK);
}

/* An empty anchor may stand just before the block that it names. */
static node_id past_empty(const struct document *document, node_id target)
{
	node_id next = html_next(document, target);
	if (next && html_node(document, next)->flags & NODE_BLANK)
		next = html_next(document, next);
	return html_end(document, target) == target + 1 && next &&
			       is_block(document, next)
		       ? next
		       : target;
}

static bool has_words(const struct document *document, node_id id)
{
	return html_tag(document, id) == TAG_TEXT &&
	       span_trim(html_raw_text(document, id)).size > 1;
}

/* Whether the element opens one of the block's lines. */
static bool opens_line(const struct document *document, node_id block,
		       node_id id)
{
	if (is_block(document, id))
		return true;
	while (--id > block && !is_block(document, id) &&
	       html_tag(document, id) != TAG_BR)
		if (has_words(document, id))
			return false;
	return true;
}

/* Whether a later line of the block has a name to be pointed to. */
static bool holds_several(const struct document *document, node_id block)
{
	bool has_begun = false, is_new_line = false;
	html_each_descendant(id, document, block) {
		enum tag tag = html_tag(document, id);
		if (tag == TAG_TEXT) {
			has_begun |= has_words(document, id);
			is_new_line &= !has_words(document, id);
			continue;
		}
		is_new_line |= tag == TAG_BR ||
			       (is_block(document, id) && !tag_is_cell(tag));
		if (has_begun && is_new_line &&
		    (html_raw_attribute(document, id, "id").size ||
		     html_raw_attribute(document, id, "name").size))
			return true;
	}
	return false;
}

static bool is_small(const struct document *document, node_id id)
{
	return html_end(document, id) - id <= NOTE_NODE_LIMIT;
}

/* The block in which the target opens a line; or 0 if that is no note. */
static node_id holder_of(const struct document *document, node_id mark,
			 node_id target)
{
	node_id id = target;
	while (id && !is_block(document, id))
		id = html_parent(document, id);
	if (id <= mark || !is_small(document, id) ||
	    !opens_line(document, id, target))
		return 0;
	if (html_tag(document, id) == TAG_DT)
		id = html_next_element(document, id);
	else if (html_tag(document, id) == TAG_TD)
		id = html_parent(document, id);
	enum tag tag = html_tag(document, id);
	if (id <= mark || !is_small(document, id) ||
	    html_end(document, id) == id + 1 || tag_has(tag, TRAIT_HEADING) ||
	    tag == TAG_OL || tag == TAG_SECTION ||
	    html_find(document, id, TAG_H2))
		return 0;
	return id;
}

struct page_note page_note_of(struct page *page, node_id link)
{
	struct document *document = &page->document;
	span fragment = page_own_fragment(page, link);
	if (!fragment.size || !page_is_note_mark(page, link))
		return (struct page_note){0};
	node_id target = target_of(page, html_decode_value(document, fragment));
	node_id holder =
		target ? holder_of(document, link, past_empty(document, target))
		       : 0;
	return (struct page_note){holder,
				  holder && holds_several(document, holder)};
}
