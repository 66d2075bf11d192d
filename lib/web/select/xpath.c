#include "web/select/xpath.h"

#include "core/libraries/libxml2.h"
#include "web/html/serialize.h"
#include "web/html/text.h"
#include "web/select/css_scan.h"

struct xpath {
	xmlXPathContext *context;
	xmlXPathCompExpr *compiled;
	bool reads_attributes, reads_ids;
};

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
	node_id parent = html_parent(document, id);
	do
		html_add_verbatim(&tree->scratch, document, id++);
	while (id < html_end(document, parent) &&
	       html_tag(document, id) == TAG_TEXT);
	if (tree->scratch.size)
		add_child(tree, tree->nodes.items[parent], XML_TEXT_NODE)
			->content = take_scratch(tree);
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

/* Attributes are most of the tree, and wait until an expression needs them. */
static void prepare_tree(struct xpath_tree *tree, const struct xpath *xpath)
{
	if (!tree->root)
		build_tree(tree);
	bool attributes = xpath->reads_attributes && !tree->has_attributes;
	bool ids = xpath->reads_ids && !tree->has_ids;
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

static const char *cause_of(const xmlError *error)
{
	switch (error->code) {
	case XML_XPATH_UNFINISHED_LITERAL_ERROR:
		return "this quote is not closed";
	case XML_XPATH_INVALID_PREDICATE_ERROR:
		return "expected ]";
	case XML_XPATH_UNKNOWN_FUNC_ERROR:
		return "a function is not in XPath 1.0";
	case XML_XPATH_INVALID_ARITY:
		return "a function has the wrong number of arguments";
	case XML_XPATH_INVALID_TYPE:
		return "a value has the wrong type";
	case XML_XPATH_UNDEF_VARIABLE_ERROR:
		return "there are no variables";
	case XML_XPATH_UNDEF_PREFIX_ERROR:
		return "unknown namespace";
	case XML_XPATH_MEMORY_ERROR:
	case XML_ERR_NO_MEMORY:
		return "too many nodes for XPath";
	default:
		return "not an XPath expression";
	}
}

static void ignore_message(void *context, const char *format, ...)
{
	(void)context;
	(void)format;
}

static void start_library(void)
{
	libxml2()->xmlInitParser();
}

struct xpath *xpath_compile(span source, struct buffer *error)
{
	static pthread_once_t once = PTHREAD_ONCE_INIT;
	pthread_once(&once, start_library);
	libxml2()->xmlSetGenericErrorFunc(NULL, ignore_message);
	struct xpath *xpath = xcalloc(1, sizeof *xpath);
	struct buffer text = {0};
	buffer_add(&text, source);
	xpath->context = libxml2()->xmlXPathNewContext(NULL);
	xpath->context->flags = XML_XPATH_CHECKNS | XML_XPATH_NOVAR;
	libxml2()->xmlXPathContextSetCache(xpath->context, 1, -1, 0);
	xpath->compiled = libxml2()->xmlXPathCtxtCompile(
		xpath->context, BAD_CAST buffer_string(&text));
	buffer_free(&text);
	if (!xpath->compiled) {
		const xmlError *fault = &xpath->context->lastError;
		syntax_add_fault(error, source, (size_t)fault->int1,
				 cause_of(fault));
		xpath_free(xpath);
		return NULL;
	}
	xpath->reads_ids = span_find(source, span_of("id(")) ||
			   span_find(source, span_of("id ("));
	xpath->reads_attributes = xpath->reads_ids ||
				  span_find_byte(source, '@') ||
				  span_find(source, span_of("attribute"));
	return xpath;
}

void xpath_free(struct xpath *xpath)
{
	if (!xpath)
		return;
	libxml2()->xmlXPathFreeCompExpr(xpath->compiled);
	libxml2()->xmlXPathFreeContext(xpath->context);
	free(xpath);
}

static node_id id_of(const struct xpath_tree *tree, const xmlNode *element)
{
	return (node_id)((const struct node *)element->_private -
			 tree->document->nodes.items);
}

static void add_hit(const struct xpath_tree *tree, const xmlNode *node,
		    hit_list *hits)
{
	struct hit hit = {0};
	if (node->type == XML_ELEMENT_NODE) {
		hit.element = id_of(tree, node);
	} else if (node->type == XML_HTML_DOCUMENT_NODE && node->children) {
		hit.element = id_of(tree, node->children);
	} else if (node->type == XML_TEXT_NODE) {
		hit.element = id_of(tree, node->parent);
		hit.value = span_of((const char *)node->content);
	} else if (node->type == XML_ATTRIBUTE_NODE) {
		hit.element = id_of(tree, node->parent);
		hit.value = span_of((const char *)node->children->content);
		hit.attribute = (const char *)node->name;
	} else {
		return;
	}
	vector_push(hits, hit);
}

const char *xpath_find(struct xpath *xpath, struct xpath_tree *tree,
		       node_id context, size_t limit, hit_list *hits)
{
	prepare_tree(tree, xpath);
	xpath->context->doc = tree->root;
	xpath->context->node = tree->nodes.items[context];
	xpath->context->contextSize = xpath->context->proximityPosition = 1;
	libxml2()->xmlResetError(&xpath->context->lastError);
	xmlXPathObject *result = libxml2()->xmlXPathCompiledEval(
		xpath->compiled, xpath->context);
	if (!result)
		return cause_of(&xpath->context->lastError);
	if (result->type == XPATH_NODESET) {
		const xmlNodeSet *set = result->nodesetval;
		for (size_t i = 0;
		     set && i < MINIMUM((size_t)set->nodeNr, limit); i++)
			add_hit(tree, set->nodeTab[i], hits);
	} else {
		result = libxml2()->xmlXPathConvertString(result);
		span value = span_of((const char *)result->stringval);
		if (value.size)
			vector_push(hits,
				    (struct hit){0, arena_copy(&tree->arena,
							       value)});
	}
	libxml2()->xmlXPathFreeObject(result);
	return NULL;
}
