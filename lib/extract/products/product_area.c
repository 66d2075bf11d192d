#include "extract/products/product.h"
#include "page/anchors.h"
#include "page/elements.h"
#include "page/texts.h"
#include "text/words/words.h"
#include "web/html/text.h"

/* In texts, from the headline. */
enum { TEXTS_BEFORE = 40, TEXTS_AFTER = 400, TEXTS_OF_ANY = 1500 };
enum { CARD_NODE_LIMIT = 160 };

/* The first <h1> that is no logo, and that the page's title bears out. */
static node_id first_heading(struct page *page, span title)
{
	enum { TRY_LIMIT = 16 };
	const role_set others = ROLE(LOGO) | ROLE(MENU) | ROLE(CONSENT);
	int tries = 0;
	vector_each(id, page_top_headings(page))
		if (html_tag(&page->document, *id) == TAG_H1 &&
		    tries++ < TRY_LIMIT &&
		    !page_role_around(page, *id, 3, others) &&
		    (!title.size ||
		     words_share(html_text(&page->document, *id), title) > 0.5))
			return *id;
	return 0;
}

struct product_area product_area_of(struct page *page,
				    const struct title *title)
{
	const struct document *document = &page->document;
	const page_text_list *texts = page_texts(page);
	node_id headline = title->headline;
	if (!headline || html_tag(document, headline) != TAG_H1) {
		node_id heading = first_heading(page, title->text);
		headline = heading ? heading : headline;
	}
	size_t at =
		headline ? page_text_from(page, headline) - texts->items : 0;
	size_t last = MINIMUM(at + (headline ? TEXTS_AFTER : TEXTS_OF_ANY),
			      texts->count);
	return (struct product_area){
		page, headline ? headline : document->body,
		at > TEXTS_BEFORE ? texts->items[at - TEXTS_BEFORE].node
				  : document->body,
		MINIMUM(texts->items[last].node,
			(node_id)document->nodes.count)};
}

/* Another product's card starts with a linked picture, and its name has the
 * same link. */
static bool is_card(const struct page *page, node_id card, node_id text)
{
	const struct document *document = &page->document;
	span pictured = NO_SPAN;
	for (node_id id = card; id < html_end(document, card); id++) {
		if (!anchor_leads_somewhere(document, id) ||
		    anchor_stays_here(page, id))
			continue;
		span href = html_raw_attribute(document, id, "href");
		if (span_equal(href, pictured))
			return true;
		if (id > text || !html_find(document, id, TAG_IMG))
			continue;
		pictured = href;
		for (node_id inner = id; inner < html_end(document, id);
		     inner++)
			if (html_tag(document, inner) == TAG_TEXT &&
			    span_trim(html_raw_text(document, inner)).size > 15)
				return true;
	}
	return false;
}

enum product_exclusion product_area_excludes(const struct product_area *area,
					     node_id id)
{
	const role_set others =
		ROLE(RELATED) | ROLE(MENU) | ROLE(CONSENT) | ROLE(DIALOG);
	const struct document *document = &area->page->document;
	enum product_exclusion exclusion = PRODUCT_OWN;
	node_id card = 0, text = id;
	for (; !html_contains(document, id, area->headline);
	     id = html_parent(document, id)) {
		if (page_roles(area->page, id) & others ||
		    html_tag(document, id) == TAG_FOOTER ||
		    page_shop_roles(area->page, id) & SHOP_ROLE(OTHER_PRODUCTS))
			exclusion = PRODUCT_IN_MARGIN;
		if (html_end(document, id) - id < CARD_NODE_LIMIT)
			card = id;
	}
	return card && is_card(area->page, card, text) ? PRODUCT_OF_ANOTHER
						       : exclusion;
}
