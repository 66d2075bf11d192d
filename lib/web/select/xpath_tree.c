#include "web/select/xpath_tree.h"

#include "core/libraries/libxml2.h"
#include "core/report.h"
#include "web/html/serialize.h"
#include "web/html/text.h"

/*
 * While a thread fills a tree, libxml2 takes the nodes' memory from the tree's
 * arena. With malloc and free for each node, XPath would be far slower.
 */
static _Thread_local struct arena *filling;

static void *allocate(size_t size)
{
	return filling ? arena_allocate(filling, size) : malloc(size);
}

static void *reallocate(void *memory, size_t size)
{
	if (filling && memory)
		die("this version of libxml2 cannot be used for XPath");
	return memory ? realloc(memory, size) : allocate(size);
}

static void release(void *memory)
{
	if (!filling)
		free(memory);
}

static char *duplicate(const char *text)
{
	return filling ? (char *)arena_copy(filling, span_of(text)).data
		       : strdup(text);
}

void xpath_tree_start_library(void)
{
	libxml2()->xmlMemSetup(release, allocate, reallocate, duplicate);
	libxml2()->xmlInitParser();
}

static xmlChar *take_scratch(struct xpath_tree *tree)
{
	return (xmlChar *)arena_take(&tree->arena, &tree->scratch).data;
}

static xmlNode *new_text(struct xpath_tree *tree, span text)
{
	return tree->library->xmlNewDocTextLen(
		tree->root, BAD_CAST(text.size ? text.data : ""),
		(int)text.size);
}

/* Looks only so far, lest thousands of attributes take quadratic time. */
static bool repeats_name(const xmlAttr *first, const char *name)
{
	int left = 64;
	for (const xmlAttr *at = first; at && left--; at = at->next)
		if (!strcmp((const char *)at->name, name))
			return true;
	return false;
}

static void add_attributes(struct xpath_tree *tree, node_id id)
{
	struct document *document = tree->document;
	xmlNode *element = tree->nodes.items[id];
	xmlAttr *first = NULL, *last = NULL;
	filling = &tree->arena;
	for (size_t i = 0; i < html_node(document, id)->attribute_count; i++) {
		span raw = html_attribute_value(
			document, html_attribute_at(document, id, i));
		html_add_attribute_name(&tree->scratch, document, id, i);
		if (repeats_name(first, buffer_string(&tree->scratch))) {
			tree->scratch.size = 0;
			continue;
		}
		/* libxml2 walks the list to add one, so it sees only the end.
		 */
		element->properties = last;
		last = tree->library->xmlNewNsPropEatName(
			element, NULL, take_scratch(tree), NULL);
		last->_private = element->_private;
		tree->library->xmlAddChild(
			(xmlNode *)last,
			new_text(tree, html_decode_value(document, raw)));
		first = first ? first : last;
	}
	element->properties = first;
	filling = NULL;
}

static void add_ids(struct xpath_tree *tree, xmlNode *element)
{
	for (xmlAttr *at = element->properties; at; at = at->next)
		if (!strcmp((const char *)at->name, "id"))
			tree->library->xmlAddID(NULL, tree->root,
						at->children->content, at);
}

static xmlNode *add_child(struct xpath_tree *tree, node_id id, xmlNode *node)
{
	node->_private = (void *)html_node(tree->document, id);
	return tree->library->xmlAddChild(
		tree->nodes.items[html_parent(tree->document, id)], node);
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
	add_child(tree, first, new_text(tree, buffer_span(&tree->scratch)));
	tree->scratch.size = 0;
	return id;
}

static void add_element(struct xpath_tree *tree, node_id id)
{
	html_add_name(&tree->scratch, tree->document, id);
	tree->nodes.items[id] =
		add_child(tree, id,
			  tree->library->xmlNewDocNodeEatName(
				  tree->root, NULL, take_scratch(tree), NULL));
}

static void build_tree(struct xpath_tree *tree)
{
	const struct document *document = tree->document;
	size_t count = document->nodes.count;
	tree->library = libxml2();
	if (!(tree->root = tree->library->xmlNewDoc(NULL)))
		die("out of memory");
	tree->root->_private = (void *)html_node(document, 0);
	vector_reserve(&tree->nodes, count);
	tree->nodes.count = count;
	memset(tree->nodes.items, 0, count * sizeof *tree->nodes.items);
	tree->nodes.items[0] = (xmlNode *)tree->root;
	filling = &tree->arena;
	for (node_id id = 1; id < count;) {
		enum tag tag = html_tag(document, id);
		if (tag == TAG_TEXT) {
			id = add_text(tree, id);
			continue;
		}
		add_element(tree, id);
		id = tag == TAG_TEMPLATE ? html_end(document, id) : id + 1;
	}
	filling = NULL;
	tree->library->xmlXPathOrderDocElems(tree->root);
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
	if (tree->root) {
		/* The nodes go with the arena. */
		while (tree->root->children)
			tree->library->xmlUnlinkNode(tree->root->children);
		tree->library->xmlFreeDoc(tree->root);
	}
	tree->document = document;
	tree->root = NULL;
	tree->version++;
	tree->has_attributes = tree->has_ids = false;
	arena_reset(&tree->arena);
}

void xpath_tree_free(struct xpath_tree *tree)
{
	/* The filling may have been given up for want of memory. */
	filling = NULL;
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
