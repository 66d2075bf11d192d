/* What a page says of itself in <meta> tags and JSON-LD, indexed once. */
#ifndef WASH_METADATA_H
#define WASH_METADATA_H

#include "page/page.h"

/* One for each `name`, `property`, `itemprop` or `http-equiv` of a <meta>. */
struct meta_tag {
	span name;    /* as written, trimmed */
	span content; /* as written; see metadata_clean */
	node_id node;
};

/* What a JSON-LD object describes. The later, the likelier the page's topic. */
enum linked_kind {
	LINKED_OTHER,
	LINKED_SITE,
	LINKED_PAGE,    /* WebPage and its kinds */
	LINKED_WORK,    /* a product, recipe, question, video or the like */
	LINKED_ARTICLE, /* Article and its kinds, postings and reports */
};

struct linked_member {
	span name;  /* as written */
	span value; /* JSON text, for core/record/json.h */
};

/* An object at the top of a script, in a @graph, or given as `mainEntity`. */
struct linked_object {
	enum linked_kind kind;
	span id; /* JSON text, or absent */
	uint32_t first_member, member_count;
};

/* Zero is empty; reuse one. All spans last until the page's next load. */
struct metadata {
	struct page *page;
	VECTOR(struct meta_tag) tags;
	VECTOR(struct linked_object) objects;
	VECTOR(struct linked_member) members;
	/* What the page is about, its WebPage and its WebSite. May be NULL. */
	const struct linked_object *topic, *web_page, *web_site;
	span title; /* the text of <title>, or absent */
	struct buffer scratch;
};

/* Call after the page is loaded, and after any page_remove. */
void metadata_read(struct metadata *metadata, struct page *page);
void metadata_free(struct metadata *metadata);

/* Decodes entities and collapses white space. Absent if nothing is left. */
span metadata_clean(struct metadata *metadata, span written);

/*
 * The clean content of a <meta>, or absent. `names` are separated by spaces,
 * best first; case is ignored.
 */
span metadata_tag(struct metadata *metadata, const char *names);

/* The same as written, for an address, whose `&copy=` is no entity. */
span metadata_raw_tag(const struct metadata *metadata, const char *names);

/* The JSON text of a member, or absent. `object` may be NULL. */
span metadata_member(const struct metadata *metadata,
		     const struct linked_object *object, const char *name);

/* The JSON text of a member of the topic, else of the WebPage, or absent. */
span metadata_property(const struct metadata *metadata, const char *name);

/*
 * The JSON text of a member of a JSON-LD value. If the value refers to an
 * object by its @id, that object is searched too.
 */
span metadata_follow(const struct metadata *metadata, span value,
		     const char *name);

/*
 * A JSON-LD value as clean text, or absent: a string, the first item of an
 * array, or an object's `name` or `@value`.
 */
span metadata_text(struct metadata *metadata, span value);

#endif
