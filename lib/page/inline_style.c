#include "page/inline_style.h"

bool style_has(const struct document *document, node_id id,
	       const char *property, const char *values)
{
	for (span rest = html_raw_attribute(document, id, "style");
	     rest.data;) {
		struct style_declaration next = style_next(&rest);
		if (span_ends_nocase(next.property, property) &&
		    span_is_among(span_next_word(&next.value), values))
			return true;
	}
	return false;
}
