#include "page/repeat_nodes.h"

#include <math.h>

#include "page/elements.h"
#include "page/seen_text.h"
#include "text/amount/amount.h"
#include "text/amount/currency.h"
#include "text/amount/numeral.h"
#include "web/html/text.h"

/* The common signs need no reading. */
static bool is_price(struct document *document, span text)
{
	enum { LONGEST = 72, LONGEST_READ = 32 };
	struct amount amount;
	if (text.size > LONGEST)
		return false;
	if (span_find_byte(text, '&'))
		text = html_decode_value(document, text);
	if (numeral_find(text) == span_end(text))
		return text.size <= 4 && currency_traits(text);
	return span_find_byte(text, '$') || span_find(text, span_of("€")) ||
	       span_find(text, span_of("£")) ||
	       (text.size <= LONGEST_READ && amount_read(text, NULL, &amount) &&
		amount.currency.data);
}

static void read_text(struct repeat_node *node, struct document *document,
		      node_id id)
{
	span text = span_trim(html_raw_text(document, id));
	node->text_size = span_is(text, "&nbsp;") ? 0 : (uint32_t)text.size;
	node->marks = is_price(document, text) ? REPEAT_HAS_PRICE : 0;
}

static void add_up(struct repeat_node *nodes, struct document *document)
{
	size_t count = document->nodes.count;
	for (node_id id = document->body; id && id < count; id++) {
		const struct node *node = html_node(document, id);
		if (node->tag == TAG_TEXT) {
			if (!(node->flags & NODE_BLANK))
				read_text(&nodes[id], document, id);
		} else if (node_has_no_prose(node)) {
			id = node->end - 1;
		} else if (node->tag == TAG_A) {
			nodes[id].marks =
				html_raw_attribute(document, id, "href").data
					? REPEAT_HAS_LINK
					: 0;
		} else {
			nodes[id].headings = tag_has(node->tag, TRAIT_HEADING);
			nodes[id].marks = node->tag == TAG_IMG
						  ? REPEAT_HAS_IMAGE
					  : node->tag == TAG_H1 ? REPEAT_HAS_H1
								: 0;
		}
	}
	for (node_id id = (node_id)count - 1; id; id--) {
		const struct node *node = html_node(document, id);
		struct repeat_node *parent = &nodes[node->parent];
		parent->text_size += nodes[id].text_size;
		parent->headings += nodes[id].headings;
		parent->marks |= nodes[id].marks;
		parent->shape |= (uint32_t)(node->tag != TAG_TEXT)
				 << node->tag % 32;
	}
}

static bool is_margin(const struct repeat_node *nodes,
		      const struct document *document, node_id id,
		      role_set roles, unsigned inherited)
{
	const unsigned of_goods = REPEAT_HAS_PRICE | REPEAT_HAS_IMAGE;
	role_set margins = ROLE(MENU) | ROLE(ASIDE) | ROLE(CONSENT) |
			   ROLE(FILTER) | ROLE(DIALOG) | ROLE(RELATED);
	enum tag tag = html_tag(document, id);
	if (roles_of_tags[tag] & margins)
		return true;
	/* A wrapper such as .sidebar-left or .filters may hold the list itself.
	 */
	if (html_end(document, id) - id > document->nodes.count / 2 ||
	    nodes[id].text_size > nodes->text_size / 2)
		return false;
	if ((nodes[id].marks & of_goods) == of_goods)
		margins &= ~ROLE(FILTER);
	return roles & margins || (!(inherited & REPEAT_IN_MAIN) &&
				   (roles & ROLE(FOOTER) || tag == TAG_HEADER));
}

static void pass_down(struct repeat_node *nodes, struct page *page, node_id id)
{
	const struct document *document = &page->document;
	const struct element *element = page_element(page, id);
	unsigned marks =
		nodes[html_parent(document, id)].marks & ~REPEAT_HAS_ANY;
	if (html_tag(document, id) == TAG_MAIN ||
	    (element->roles & ROLE(MAIN) &&
	     span_is(html_raw_attribute(document, id, "role"), "main")))
		marks = (marks & ~REPEAT_IN_MARGIN) | REPEAT_IN_MAIN;
	else if (is_margin(nodes, document, id, element->roles, marks))
		marks |= REPEAT_IN_MARGIN;
	if (element->hiding)
		marks |= REPEAT_IN_HIDDEN;
	if (element->is_link)
		marks |= REPEAT_IN_LINK;
	nodes[id].marks |= marks;
}

void repeat_nodes_read(struct repeat_node *nodes, struct page *page)
{
	struct document *document = &page->document;
	memset(nodes, 0, document->nodes.count * sizeof *nodes);
	add_up(nodes, document);
	for (node_id id = 1; id < document->nodes.count; id++)
		if (nodes[id].text_size && html_is_element(document, id))
			pass_down(nodes, page, id);
}

float repeat_node_worth(const struct repeat_node *node, enum tag tag)
{
	enum { AMPLE_TEXT = 300, SECTION_TEXT = 3000 };
	float value = powf((float)MINIMUM(node->text_size, AMPLE_TEXT), 0.7F);
	unsigned marks = node->marks;
	bool is_linked = marks & (REPEAT_HAS_LINK | REPEAT_IN_LINK);
	value *= is_linked || tag == TAG_TR ? 1 : 0.4F;
	value *= node->headings ? 1.5F : 1;
	value *= marks & REPEAT_HAS_IMAGE ? 1.5F : 1;
	value *= marks & REPEAT_HAS_PRICE && marks & REPEAT_HAS_IMAGE &&
				 is_linked
			 ? 1.8F
			 : 1;
	value *= marks & REPEAT_IN_MAIN ? 1.5F : 1;
	value *= marks & REPEAT_IN_MARGIN ? 0.1F : 1;
	value *= marks & REPEAT_IN_HIDDEN ? 0.4F : 1;
	value *= tag == TAG_P ? 0.5F : 1;
	/* Several headings, or much text, make a section, which holds the list.
	 */
	value *= node->text_size > SECTION_TEXT ? 0.5F : 1;
	return node->headings > 3 ? value / 2 : value;
}
