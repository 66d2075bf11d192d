#include "web/select/xpath_tree.h"

#include "core/libraries/libxml2.h"
#include "web/html/serialize.h"
#include "web/html/text.h"

static xmlChar *take_scratch(struct xpath_tree *tree)
{
	return (xmlChar *)arena_take(&tree->arena, &tree->scratch).data;
}

/*
 * The tree's nodes are filled in here and lie in an arena, which is several
 * times faster than libxml2's constructors. Evaluation only reads them.
 */
static xmlNode *add_child(struct xpath_tree *tree, xmlNode *parent,
			  xmlElementType type)
{
	xmlNode *node = arena_allocate_zeroed(&tree->arena, sizeof *node);
	node->type = type;
	node->name = BAD_CAST "text";
	node->doc = tree->root;
	node->parent = parent;
	node->prev = parent->last;
	*(parent->last ? &parent->last->next : &parent->children) = node;
	return parent->last = node;
}

/* Looks only so far, lest thousands of attributes take quadratic time. */
static bool repeats_name(const xmlNode *element, const char *name)
{
	int left = 64;
	for (const xmlAttr *at = element->properties; at && left--;
	     at = at->next)
		if (!strcmp((const char *)at->name, name))
			return true;
	return false;
}

static void add_attributes(struct xpath_tree *tree, node_id id)
{
	struct document *document = tree->document;
	xmlNode *element = tree->nodes.items[id];
	xmlAttr *last = NULL;
	for (size_t i = 0; i < html_node(document, id)->attribute_count; i++) {
		span raw = html_attribute_value(
			document, html_attribute_at(document, id, i));
		xmlAttr *attribute =
			arena_allocate_zeroed(&tree->arena, sizeof *attribute);
		html_add_attribute_name(&tree->scratch, document, id, i);
		if (repeats_name(element, buffer_string(&tree->scratch))) {
			tree->scratch.size = 0;
			continue;
		}
		attribute->type = XML_ATTRIBUTE_NODE;
		attribute->name = take_scratch(tree);
		attribute->_private = element->_private;
		attribute->doc = tree->root;
		attribute->parent = element;
		attribute->prev = last;
		*(last ? &last->next : &element->properties) = attribute;
		last = attribute;
		add_child(tree, (xmlNode *)attribute, XML_TEXT_NODE)->content =
			(xmlChar *)arena_copy(&tree->arena,
					      html_decode_value(document, raw))
				.data;
	}
}

static void add_ids(struct xpath_tree *tree, xmlNode *element)
{
	for (xmlAttr *at = element->properties; at; at = at->next)
		if (!strcmp((const char *)at->name, "id"))
			libxml2()->xmlAddID(NULL, tree->root,
					    at->children->content, at);
}

/* Joins the run of text nodes that starts here, and returns its end. */
static node_id add_text(struct xpath_tree *tree, node_id id)
{
	const struct document *document = tree->document;
	node_id parent = html_parent(document, id), first = id;
	do
		html_add_verbatim(&tree->scratch, document, id++);
	while (id < html_end(document, parent) &&
	       html_tag(document, id) == TAG_TEXT);
	if (!tree->scratch.size)
		return id;
	xmlNode *text =
		add_child(tree, tree->nodes.items[parent], XML_TEXT_NODE);
	text->content = take_scratch(tree);
	text->_private = (void *)html_node(document, first);
	return id;
}

static void add_element(struct xpath_tree *tree, node_id id)
{
	const struct document *document = tree->document;
	xmlNode *element =
		add_child(tree, tree->nodes.items[html_parent(document, id)],
			  XML_ELEMENT_NODE);
	html_add_name(&tree->scratch, document, id);
	element->name = take_scratch(tree);
	element->_private = (void *)html_node(document, id);
	tree->nodes.items[id] = element;
}

static void build_tree(struct xpath_tree *tree)
{
	const struct document *document = tree->document;
	size_t count = document->nodes.count;
	tree->root = arena_allocate_zeroed(&tree->arena, sizeof *tree->root);
	tree->root->type = XML_HTML_DOCUMENT_NODE;
	tree->root->doc = tree->root;
	tree->root->_private = (void *)html_node(document, 0);
	vector_reserve(&tree->nodes, count);
	tree->nodes.count = count;
	memset(tree->nodes.items, 0, count * sizeof *tree->nodes.items);
	tree->nodes.items[0] = (xmlNode *)tree->root;
	for (node_id id = 1; id < count;) {
		enum tag tag = html_tag(document, id);
		if (tag == TAG_TEXT) {
			id = add_text(tree, id);
			continue;
		}
		add_element(tree, id);
		id = tag == TAG_TEMPLATE ? html_end(document, id) : id + 1;
	}
	libxml2()->xmlXPathOrderDocElems(tree->root);
}

void xpath_tree_prepare(struct xpath_tree *tree, bool attributes, bool ids)
{
	if (!tree->root)
		build_tree(tree);
	attributes &= !tree->has_attributes;
	ids &= !tree->has_ids;
	for (node_id id = 1; (attributes || ids) && id < tree->nodes.count;
	     id++) {
		if (attributes && tree->nodes.items[id])
			add_attributes(tree, id);
		if (ids && tree->nodes.items[id])
			add_ids(tree, tree->nodes.items[id]);
	}
	tree->has_attributes |= attributes;
	tree->has_ids |= ids;
}

void xpath_tree_reset(struct xpath_tree *tree, struct document *document)
{
	if (tree->has_ids)
		libxml2()->xmlFreeIDTable(tree->root->ids);
	tree->document = document;
	tree->root = NULL;
	tree->version++;
	tree->has_attributes = tree->has_ids = false;
	arena_reset(&tree->arena);
}

void xpath_tree_free(struct xpath_tree *tree)
{
	xpath_tree_reset(tree, NULL);
	vector_free(&tree->nodes);
	arena_free(&tree->arena);
	buffer_free(&tree->scratch);
}

/* Attributes come after their element, and before its children. */
int xpath_compare_nodes(const void *first, const void *second)
{
	const xmlNode *a = *(xmlNode *const *)first;
	const xmlNode *b = *(xmlNode *const *)second;
	if (a->_private != b->_private)
		return a->_private < b->_private ? -1 : 1;
	if (a == b)
		return 0;
	if (a->type != b->type)
		return a->type == XML_ATTRIBUTE_NODE ? 1 : -1;
	while (a && a != b)
		a = a->next;
	return a ? -1 : 1;
}
