/* What choosing the article in a page's state shares with writing it. */
#ifndef WASH_STATE_WORK_H
#define WASH_STATE_WORK_H

#include "extract/state/script_values.h"
#include "page/roles/roles.h"

/* What is known of a value. */
struct state_fact {
	uint32_t weight;   /* bytes of text that it could give to an article */
	uint32_t prose;    /* of those, in whole sentences */
	uint32_t heaviest; /* child */
	uint32_t title;    /* an object's member */
	uint32_t link;     /* likewise */
	uint32_t roles;    /* STATE_ROLE: of the type that an object declares */
	span type;         /* that type, if it is one word, as a tag is */
	bool is_story;     /* it has a title, and a link or a date */
};

struct state_work {
	struct script_values values;
	struct state_fact *facts; /* by value */
	size_t prose;             /* of all strings */
	struct buffer title_key, scratch;
};

static inline const struct script_value *
state_value(const struct state_work *work, uint32_t id)
{
	return &work->values.list.items[id];
}

/* React writes an element as ["$", tag, key, properties]. Returns the tag. */
uint32_t state_element_tag(const struct state_work *work, uint32_t id);

void state_write(struct buffer *out, struct state_work *work, uint32_t id);

#endif
