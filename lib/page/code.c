#include "page/code.h"

#include "page/elements.h"
#include "page/inline_style.h"
#include "page/marks.h"

static bool has_several_lines(const struct page *page, node_id id,
			      bool by_elements)
{
	const struct document *document = &page->document;
	size_t lines = 0;
	html_each_descendant(inner, document, id) {
		enum tag tag = html_tag(document, inner);
		bool is_marked =
			tag != TAG_TEXT &&
			page_markup_roles(page, inner) & MARKUP_ROLE(LINE);
		if (tag == TAG_P || (tag == TAG_PRE && !is_marked))
			return false;
		lines += is_marked ||
			 (!by_elements &&
			  (tag == TAG_BR ||
			   (tag == TAG_TEXT &&
			    span_find_byte(
				    span_trim(html_raw_text(document, inner)),
				    '\n'))));
	}
	return lines;
}

static bool is_box_of_code(const struct page *page, node_id id,
			   bool keeps_lines)
{
	const struct document *document = &page->document;
	role_set roles = page_markup_roles(page, id);
	if (!(roles & (MARKUP_ROLE(CODE) | MARKUP_ROLE(MAYBE_CODE))) &&
	    !(keeps_lines &&
	      span_find(html_raw_attribute(document, id, "style"),
			span_of("monospace"))))
		return false;
	/* Prose has line breaks too, and may be "highlighted". */
	bool is_doubtful = html_tag(document, id) == TAG_TABLE ||
			   (!(roles & MARKUP_ROLE(CODE)) &&
			    !html_find(document, id, TAG_CODE));
	return has_several_lines(page, id, is_doubtful && !keeps_lines);
}

bool page_is_code_block(struct page *page, node_id id)
{
	const struct document *document = &page->document;
	enum tag tag = html_tag(document, id);
	if (tag == TAG_PRE || tag == TAG_XMP || tag == TAG_LISTING)
		return true;
	if (tag != TAG_CODE && tag != TAG_DIV && tag != TAG_TABLE)
		return false;
	bool keeps_lines =
		style_has(document, id, "white-space", "pre pre-wrap");
	if (tag != TAG_CODE)
		return is_box_of_code(page, id, keeps_lines);
	node_id parent = html_parent(document, id);
	bool is_alone = html_tag(document, parent) == TAG_DIV &&
			!html_next_element(document, id) &&
			!html_previous_element(document, id) &&
			html_end(document, parent) - parent <=
				html_end(document, id) - id + 3 &&
			(id == parent + 1 ||
			 html_node(document, id - 1)->flags & NODE_BLANK);
	return (keeps_lines || is_alone ||
		style_has(document, id, "display", "block")) &&
	       has_several_lines(page, id, false);
}
