#include "page/main_picture.h"

#include "page/address.h"
#include "page/elements.h"
#include "page/meta_tags.h"
#include "page/picture.h"

enum { ICON_SIZE = 48, PICTURE_LIMIT = 16 };
enum merit { MERIT_NONE, MERIT_LOGO, MERIT_HIDDEN, MERIT_DRAWING, MERIT_FULL };

/* A script may set it later, from an attribute with a URL or a style. */
static span background_of(const struct document *document, node_id id)
{
	static const char *const lazy[] = {"data-bg", "data-background-image",
					   "data-bgset"};
	span value = html_raw_attribute(document, id, "style");
	for (size_t i = 0; i < COUNT_OF(lazy); i++) {
		span own = span_trim(html_raw_attribute(document, id, lazy[i]));
		if (own.size && !span_find_byte(own, '('))
			return span_next_word(&own);
		value = own.size ? own : value;
	}
	return picture_in_css(value);
}

static enum merit merit_of(struct page *page, node_id id, node_id first,
			   struct picture picture)
{
	const struct document *document = &page->document;
	node_id parent = html_parent(document, id);
	role_set roles = page_roles(page, id), shop = page_shop_roles(page, id);
	if (parent > first && html_end(document, parent) - parent < 5) {
		roles |= page_roles(page, parent);
		shop |= page_shop_roles(page, parent);
	}
	unsigned size = MAXIMUM(picture.width, picture.height);
	span rest = picture.reference, path = span_cut(&rest, '?');
	if ((size && size < ICON_SIZE && picture.widest < 4 * ICON_SIZE) ||
	    roles & (ROLE(ICON) | ROLE(AUTHOR)) ||
	    shop & (SHOP_ROLE(BADGE) | SHOP_ROLE(RATING)))
		return MERIT_NONE;
	if (roles & ROLE(LOGO) || picture_is_ornament(picture.reference))
		return roles_of_url(path) & URL_ROLE(ORNAMENT) ||
				       roles & ROLE(LOGO)
			       ? MERIT_LOGO
			       : MERIT_NONE;
	if (span_ends_nocase(path, ".svg") || shop & SHOP_ROLE(VARIANT))
		return MERIT_LOGO;
	if (page_hides_apart(page, id, first))
		return MERIT_HIDDEN;
	return span_ends_nocase(path, ".gif") ? MERIT_DRAWING : MERIT_FULL;
}

struct main_picture page_main_picture(struct page *page, node_id first,
				      node_id end)
{
	const struct document *document = &page->document;
	enum merit best_merit = MERIT_NONE;
	struct main_picture best = {0};
	int tries = 0;
	for (node_id id = first;
	     id < end && best_merit < MERIT_FULL && tries < PICTURE_LIMIT;
	     id = html_next_shown(document, id)) {
		const struct node *node = html_node(document, id);
		if (!node->attribute_count || node->flags & NODE_SVG)
			continue;
		struct picture picture =
			node->tag == TAG_IMG
				? picture_of(document, id)
				: (struct picture){background_of(document, id)};
		if (!picture.reference.size)
			continue;
		tries++;
		enum merit merit = merit_of(page, id, first, picture);
		if (merit > best_merit) {
			best = (struct main_picture){id, picture.reference,
						     merit == MERIT_FULL};
			best_merit = merit;
		}
	}
	if (best.node)
		best.url = address_resolve(page, best.url, ADDRESS_OF_FILE);
	return best;
}

span page_shared_picture(struct page *page)
{
	span reference = page_raw_meta(
		page, "og:image og:image:secure_url twitter:image");
	if (!reference.size || picture_is_ornament(reference))
		return NO_SPAN;
	const char *name = memrchr(reference.data, '/', reference.size);
	return name && roles_of_url(span_between(name, span_end(reference))) &
				       URL_ROLE(STOCK)
		       ? NO_SPAN
		       : reference;
}
