/* A product's picture, where structured data names none. */
#include "extract/products/product.h"
#include "page/address.h"
#include "page/anchors.h"
#include "page/elements.h"
#include "page/main_picture.h"
#include "page/meta_tags.h"
#include "page/picture.h"

/* Thumbnails come first in a gallery, and the large picture is the one that is
 * labelled. */
static span labelled_image(const struct product_area *area, span title)
{
	enum { COMPARED_SIZE = 12 };
	const struct document *document = &area->page->document;
	for (node_id id = document->body; title.size && id < area->end; id++) {
		if (html_tag(document, id) != TAG_IMG ||
		    !span_equal_nocase(span_head(anchor_own_label(document, id),
						 COMPARED_SIZE),
				       span_head(title, COMPARED_SIZE)))
			continue;
		struct main_picture picture =
			page_main_picture(area->page, id, id + 1);
		if (picture.is_scene && !product_area_excludes(area, id))
			return picture.url;
	}
	return NO_SPAN;
}

/* In the nearest element around the headline that has a picture. */
static span shown_image(const struct product_area *area)
{
	enum { TRY_LIMIT = 24 };
	struct page *page = area->page;
	const struct document *document = &page->document;
	int tries = 0;
	for (node_id inner = area->headline, outer; inner > document->body;
	     inner = outer) {
		outer = html_parent(document, inner);
		html_each_child(child, document, outer) {
			if (child >= inner || !html_is_element(document, child))
				continue;
			struct main_picture picture = page_main_picture(
				page, child, html_end(document, child));
			if (picture.is_scene &&
			    !product_area_excludes(area, picture.node))
				return picture.url;
			if (picture.node && ++tries == TRY_LIMIT)
				return NO_SPAN;
		}
	}
	return page_main_picture(page, area->headline, area->end).url;
}

span product_image_find(const struct product_area *area, span title)
{
	span image = address_resolve(
		area->page, page_shared_picture(area->page), ADDRESS_OF_FILE);
	if (!image.size)
		image = labelled_image(area, title);
	return image.size ? image : shown_image(area);
}
