/*
 * The data in a page's scripts, as one tree: JSON, JavaScript's literals, JSON
 * inside strings, and the forms that Next.js, Nuxt and Apollo write, with their
 * references replaced by what they name. No script is run.
 */
#ifndef WASH_SCRIPT_VALUES_H
#define WASH_SCRIPT_VALUES_H

#include "core/table.h"
#include "page/page.h"

/* Walks stop here, since references can chain values to any depth. */
#define SCRIPT_DEPTH_LIMIT 128

enum script_type { SCRIPT_OTHER, SCRIPT_STRING, SCRIPT_ARRAY, SCRIPT_OBJECT };

/* Values are numbered from 0, the root, so 0 also means "none". */
struct script_value {
	span key;  /* in an object; as written */
	span text; /* of a string, decoded; of a number, as written */
	uint32_t first, next;
	uint8_t type;
	bool is_open, is_linked;
};

/* Zero is empty. Spans last until the page's next load. */
struct script_values {
	VECTOR(struct script_value) list;
	struct page *page;
	struct table ids;          /* what a string may refer to */
	VECTOR(uint32_t) numbered; /* what a number may refer to */
	struct buffer scratch, stream;
};

void script_values_read(struct script_values *values, struct page *page);
void script_values_free(struct script_values *values);

#define script_each_child(child, values, id)                                   \
	for (uint32_t(child) = (values)->list.items[id].first; (child);        \
	     (child) = (values)->list.items[child].next)

#endif
