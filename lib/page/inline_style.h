/* The declarations in an element's `style` attribute. */
#ifndef WASH_INLINE_STYLE_H
#define WASH_INLINE_STYLE_H

#include "web/html/document.h"

struct style_declaration {
	span property, value; /* with no white space before either */
};

/* Takes the next one; after the last, `*rest` is absent. */
static inline struct style_declaration style_next(span *rest)
{
	span value = span_cut(rest, ';');
	span property = span_trim(span_cut(&value, ':'));
	return (struct style_declaration){property, span_trim_start(value)};
}

/* Whether the property, with any vendor's prefix, has one of the values. */
bool style_has(const struct document *document, node_id id,
	       const char *property, const char *values);

#endif
