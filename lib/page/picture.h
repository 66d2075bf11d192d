/* Which file an <img> really shows. */
#ifndef WASH_PICTURE_H
#define WASH_PICTURE_H

#include "web/html/document.h"

struct picture {
	span reference; /* as written, so not decoded; absent if it has none */
	/* In pixels, as the page would show it; 0 where it does not say. */
	unsigned width, height;
	unsigned widest; /* of the files that it offers, or 0 */
};

/* One of the files that a `srcset` offers. */
struct srcset_candidate {
	span url;
	span descriptor; /* such as "2x" or "640w"; may be empty */
};

/* Takes the next candidate off `*rest`. Returns false when none is left. */
bool srcset_next(span *rest, struct srcset_candidate *candidate);

/* Whether an attribute is `srcset`, `imagesrcset`, `data-srcset` or the like.
 */
static inline bool srcset_is_name(span name)
{
	return span_ends_nocase(name, "srcset");
}

/* Whether its name makes a file a logo, an icon or the like. */
bool picture_is_ornament(span reference);

/* Rules out inline data, templates, and the files that hold a place. */
bool picture_is_real(span reference);

/* The file of the first url() in a style, if it is real; or absent. */
span picture_in_css(span css);

/* The file of a background in an element's own style, or absent. */
span picture_background(const struct document *document, node_id id);

/* Takes the largest file, and one that a script would load over a stand-in. */
struct picture picture_of(const struct document *document, node_id image);

#endif
