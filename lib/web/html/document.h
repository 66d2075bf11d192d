/*
 * A page's tree: a flat array of nodes in document order, which point into the
 * source. A node's descendants are the nodes from its index + 1 up to its
 * `end`, so a walk is a loop, and skipping a subtree is `id = end`.
 *
 * Node 0 is the document, and as a result 0 also means "none". Comments and
 * the doctype are left out. Text nodes may lie side by side, and then read as
 * one text. A <template> holds its content as children.
 */
#ifndef WASH_DOCUMENT_H
#define WASH_DOCUMENT_H

#include "core/arena.h"
#include "core/buffer.h"
#include "core/memory.h"
#include "web/html/tag.h"

/* Deeper elements become siblings, so code may recurse on the tree. */
#define HTML_DEPTH_LIMIT 512

#define HOT_INLINE static inline __attribute__((always_inline))

typedef uint32_t node_id;
typedef VECTOR(node_id) node_list;

/* For qsort and bsearch. */
int node_compare_ids(const void *a, const void *b);

enum node_flag {
	NODE_BLANK = 1 << 0, /* text of ASCII white space only */
	NODE_RAW = 1 << 1,   /* text without entities, as in <script> */
	NODE_SVG = 1 << 2,   /* an element in that namespace */
	NODE_MATHML = 1 << 3,
};

struct node {
	node_id parent;
	node_id previous; /* sibling, of any kind */
	node_id end;      /* one past the last descendant */
	/* In the source: a text's bytes, or an element's name as written. */
	uint32_t offset, size;
	uint32_t first_attribute;
	uint32_t attribute_bits; /* html_attribute_bit() of each name */
	uint16_t attribute_count;
	uint8_t tag; /* enum tag */
	uint8_t flags;
};

/* Places in the source. Of repeated names the first counts. */
struct attribute {
	uint32_t name_offset, name_size;
	uint32_t value_offset, value_size;
};

/* Zero is empty. Reuse one from page to page, and it stops allocating. */
struct document {
	struct buffer source;
	VECTOR(struct node) nodes;
	VECTOR(struct attribute) attributes;
	node_id head, body; /* `body` is 0 in a page of frames */
	bool quirks;
	struct arena arena;    /* decoded values; emptied by each parse */
	struct buffer scratch; /* this folder's; empty between calls */
};

/*
 * Parses `source`, which the caller has filled with valid UTF-8 under 1 GB.
 * Past PAGE_ELEMENT_LIMIT it returns false, and leaves an empty page.
 */
bool html_parse_source(struct document *document);

/* Copies the text to `source`, and parses it. */
bool html_parse(struct document *document, span html);
void html_free(struct document *document);

/*
 * Takes nodes out of the tree, with their descendants. The ids are in
 * ascending order; all ids change. A block between words leaves an empty blank
 * text, which keeps them apart.
 */
void html_remove(struct document *document, const node_id *ids, size_t count);

static inline const struct node *html_node(const struct document *document,
					   node_id id)
{
	return &document->nodes.items[id];
}

static inline enum tag html_tag(const struct document *document, node_id id)
{
	return html_node(document, id)->tag;
}

static inline node_id html_parent(const struct document *document, node_id id)
{
	return html_node(document, id)->parent;
}

static inline node_id html_end(const struct document *document, node_id id)
{
	return html_node(document, id)->end;
}

static inline bool html_is_element(const struct document *document, node_id id)
{
	return html_tag(document, id) >= TAG_OTHER;
}

/* Whether `id` is `ancestor` or lies inside it. */
static inline bool html_contains(const struct document *document,
				 node_id ancestor, node_id id)
{
	return id >= ancestor && id < html_end(document, ancestor);
}

/* The next sibling, of any kind. */
static inline node_id html_next(const struct document *document, node_id id)
{
	node_id next = html_end(document, id);
	return next < html_end(document, html_parent(document, id)) ? next : 0;
}

/* The next node in document order, but none that a <template> holds. */
static inline node_id html_next_shown(const struct document *document,
				      node_id id)
{
	const struct node *node = html_node(document, id);
	return node->tag == TAG_TEMPLATE ? node->end : id + 1;
}

node_id html_next_element(const struct document *document, node_id id);
node_id html_previous_element(const struct document *document, node_id id);

/* The first descendant, and the nearest ancestor, that has the tag. */
node_id html_find(const struct document *document, node_id root, enum tag tag);
node_id html_ancestor(const struct document *document, node_id id,
		      enum tag tag);

#define html_each_child(child, document, id)                                   \
	for (node_id(child) = (id) + 1; (child) < html_end(document, id);      \
	     (child) = html_end(document, child))

#define html_each_descendant(descendant, document, id)                         \
	for (node_id(descendant) = (id) + 1;                                   \
	     (descendant) < html_end(document, id); (descendant)++)

/*
 * Spans of the source are not decoded, and may be read up to 64 bytes past
 * their end.
 */
static inline span html_source(const struct document *document, uint32_t offset,
			       uint32_t size)
{
	return (span){document->source.data + offset, size};
}

/* A text node's bytes, as written. */
static inline span html_raw_text(const struct document *document, node_id id)
{
	const struct node *node = html_node(document, id);
	return html_source(document, node->offset, node->size);
}

/* An element's name: in lower case if its tag is known, else as written. */
span html_name(const struct document *document, node_id id);

static inline const struct attribute *
html_attribute_at(const struct document *document, node_id id, size_t index)
{
	return &document->attributes
			.items[html_node(document, id)->first_attribute +
			       index];
}

static inline span html_attribute_name(const struct document *document,
				       const struct attribute *attribute)
{
	return html_source(document, attribute->name_offset,
			   attribute->name_size);
}

static inline span html_attribute_value(const struct document *document,
					const struct attribute *attribute)
{
	return html_source(document, attribute->value_offset,
			   attribute->value_size);
}

/* Most searches are for an attribute that is not there, as this bit shows. */
static inline uint32_t html_attribute_bit(span name)
{
	return name.size ? 1U << (3 * name.size + *name.data) % 32 : 0;
}

HOT_INLINE span html_search_attributes(const struct document *document,
				       const struct node *node, span name)
{
	for (size_t i = 0; i < node->attribute_count; i++) {
		const struct attribute *attribute =
			&document->attributes.items[node->first_attribute + i];
		span written = html_attribute_name(document, attribute);
		if (written.size == name.size &&
		    (span_equal(name, written) ||
		     span_equal_nocase(name, written)))
			return html_attribute_value(document, attribute);
	}
	return NO_SPAN;
}

HOT_INLINE span html_find_attribute(const struct document *document,
				    const struct node *node, span name)
{
	return node->attribute_bits & html_attribute_bit(name)
		       ? html_search_attributes(document, node, name)
		       : NO_SPAN;
}

/* An attribute's value as written, or absent. Case in names is ignored. */
HOT_INLINE span html_raw_attribute(const struct document *document, node_id id,
				   const char *name)
{
	return html_find_attribute(document, html_node(document, id),
				   span_of(name));
}

/*
 * Adds the elements that have an attribute, in order, but none that a
 * <template> holds.
 */
void html_find_with_attribute(const struct document *document, const char *name,
			      node_list *found);

/* Whether an earlier attribute of the element has the same name. */
bool html_attribute_is_repeat(const struct document *document, node_id id,
			      size_t index);

/* Decodes an attribute's value. The result lasts until the next parse. */
span html_decode_value(struct document *document, span raw);

/* An attribute's decoded value, or absent. */
static inline span html_attribute(struct document *document, node_id id,
				  const char *name)
{
	return html_decode_value(document,
				 html_raw_attribute(document, id, name));
}

#endif
