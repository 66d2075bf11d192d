#include "extract/outline/element_forms.h"

#include "page/address.h"
#include "page/elements.h"
#include "page/picture.h"
#include "web/html/text.h"

static void add_image(struct images *images, struct page *page, node_id id)
{
	struct document *document = &page->document;
	span reference = picture_of(document, id).reference;
	if (!reference.size || page_roles(page, id) & ROLE(ICON))
		return;
	struct image image = {
		address_resolve(page, reference, ADDRESS_OF_FILE),
		page_clean_text(page, html_raw_attribute(document, id, "alt")),
		.node = id};
	if (image.url.size)
		vector_push(&images->list, image);
}

static bool is_unwanted(struct page *page, node_id id)
{
	const struct node *node = html_node(&page->document, id);
	return node->tag != TAG_TEXT &&
	       (node->tag == TAG_BUTTON || node->tag == TAG_SELECT ||
		node->tag == TAG_HEAD || html_is_unseen(node) ||
		element_hides(page_element(page, id)) & HIDING_UNSEEN);
}

/* Between calls all nodes are dropped, so only those that stay are set. */
static void keep_nodes(struct element_outline *element, struct page *page,
		       node_id root, const node_list *omitted)
{
	const struct document *document = &page->document;
	uint8_t *verdicts = element->body.verdicts.items;
	size_t next = 0, count = omitted ? omitted->count : 0;
	for (node_id id = root; id < html_end(document, root); id++) {
		while (next < count && omitted->items[next] < id)
			next++;
		if ((next < count && omitted->items[next] == id) ||
		    (id != root && is_unwanted(page, id))) {
			id = html_end(document, id) - 1;
			continue;
		}
		verdicts[id] = VERDICT_KEPT;
		if (html_tag(document, id) == TAG_IMG)
			add_image(&element->images, page, id);
	}
}

static void set_ancestors(struct body *body, const struct document *document,
			  enum body_verdict verdict)
{
	for (node_id id = body->root; (id = html_parent(document, id));)
		body->verdicts.items[id] = (uint8_t)verdict;
}

void element_outline_build(struct element_outline *element, struct page *page,
			   node_id root, const node_list *omitted, bool styled)
{
	const struct document *document = &page->document;
	struct body *body = &element->body;
	while (body->verdicts.count < document->nodes.count)
		vector_push(&body->verdicts, VERDICT_DROPPED);
	body->root = root;
	element->images.list.count = 0;
	keep_nodes(element, page, root, omitted);
	/* A row is written as part of its table, and code as part of its block.
	 */
	set_ancestors(body, document, VERDICT_KEPT);
	outline_build(&element->outline, page, body, &element->images, styled);
	set_ancestors(body, document, VERDICT_DROPPED);
	memset(body->verdicts.items + root, VERDICT_DROPPED,
	       html_end(document, root) - root);
}

void element_outline_free(struct element_outline *element)
{
	outline_free(&element->outline);
	vector_free(&element->body.verdicts);
	vector_free(&element->images.list);
}
