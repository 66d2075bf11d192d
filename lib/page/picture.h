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

/* Whether a file is a JPEG or WebP, whose name may well describe a scene. */
bool picture_is_photograph(span reference);

/* Takes the largest file, and one that a script would load over a stand-in. */
struct picture picture_of(const struct document *document, node_id image);

#endif
