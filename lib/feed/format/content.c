#include "feed/format/content.h"

#include "page/address.h"
#include "web/html/safe_html.h"
#include "web/html/serialize.h"
#include "web/html/text.h"

/* Absent if the element lacks the attribute, or its URL is not safe. */
static span value_of(struct page *page, node_id id,
		     enum safe_attribute attribute)
{
	struct document *document = &page->document;
	span raw = html_raw_attribute(document, id,
				      safe_html_attribute_name(attribute));
	if (attribute == SAFE_HREF)
		return address_resolve(page, raw, ADDRESS_OF_LINK);
	if (attribute == SAFE_SRC)
		return address_resolve(page, raw, ADDRESS_OF_FILE);
	return html_decode_value(document, raw);
}

/* An element that is not allowed gives up its tags, and keeps its text. */
static enum tag tag_for(const struct node *node)
{
	if (node->flags & NODE_MATHML)
		return TAG_OTHER;
	if (safe_html_allows(node->tag))
		return node->tag;
	bool is_implied = node->tag == TAG_HTML || node->tag == TAG_BODY ||
			  tag_has(node->tag, TRAIT_TABLE_PART);
	return tag_has(node->tag, TRAIT_BLOCK) && !is_implied ? TAG_DIV
							      : TAG_OTHER;
}

static void add_node(struct buffer *out, struct page *page, node_id id)
{
	const struct document *document = &page->document;
	const struct node *node = html_node(document, id);
	if (node->tag == TAG_TEXT) {
		page->scratch.size = 0;
		html_add_verbatim(&page->scratch, document, id);
		html_add_escaped(out, buffer_span(&page->scratch));
		return;
	}
	if (html_is_unseen(node) || node->tag == TAG_HEAD ||
	    (node->flags & NODE_SVG))
		return;
	enum tag tag = tag_for(node);
	safe_html_open(out, tag);
	unsigned allowed = safe_html_attributes(tag);
	for (enum safe_attribute i = 0; allowed >> i; i++)
		if (allowed >> i & 1)
			safe_html_add_attribute(out, tag, i,
						value_of(page, id, i));
	html_each_child(child, document, id)
		add_node(out, page, child);
	safe_html_close(out, tag);
}

const char *content_add_clean(struct buffer *out, span html, span link,
			      struct page *page)
{
	const char *fault = page_parse(page, html, link);
	add_node(out, page, 0);
	return fault;
}
