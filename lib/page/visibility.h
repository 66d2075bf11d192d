/* How markup hides an element, for elements.c. Others ask page_element(). */
#ifndef WASH_VISIBILITY_H
#define WASH_VISIBILITY_H

#include "page/elements.h"

/* What an element's attributes say of how it is shown. */
struct visibility_markup {
	role_set class_roles;
	unsigned hiding;
	bool is_tooltip, is_centred;
};

/* The enum hiding that a tag gives to the element, and to what is inside it. */
extern const struct tag_hiding {
	uint8_t own, content;
} visibility_of_tags[TAG_COUNT];

void visibility_read_style(struct visibility_markup *markup, span style);

/* A quick test, which is false for most elements. */
static inline bool visibility_may_hide(const struct visibility_markup *markup,
				       enum tag tag)
{
	const role_set telling =
		ROLE(UNDISPLAYED) | ROLE(SCREEN_READER) | ROLE(TOOLTIP);
	return (markup->class_roles & telling) | markup->hiding |
	       markup->is_tooltip | visibility_of_tags[tag].own |
	       visibility_of_tags[tag].content | tag_has(tag, TRAIT_UNSEEN);
}

/* Sets `own_hiding`, and the part of `content_hiding` that the tag gives. */
void visibility_judge(struct page *page, node_id id,
		      const struct visibility_markup *markup,
		      struct element *element);

#endif
