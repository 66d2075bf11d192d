#include "feed/id_holders.h"

#include "feed/store/frame.h"

void id_holders_add(struct id_holders *holders, uint64_t id, uint64_t key,
		    bool is_settled)
{
	if (id == key) {
		vector_push(&holders->whole, id);
		return;
	}
	struct table_entry *first =
		table_add(&holders->first_keys, BYTES_OF(id));
	if (!first->value)
		first->value = key;
	if (first->value == key)
		return;
	hashset_add(&holders->displaced, key);
	if (!is_settled)
		hashset_add(&holders->displaced, first->value);
}

void id_holders_finish(struct id_holders *holders)
{
	if (!holders->first_keys.entries.count)
		return;
	vector_each(id, &holders->whole) {
		const struct table_entry *first =
			table_find(&holders->first_keys, BYTES_OF(*id));
		if (first)
			hashset_add(&holders->displaced, first->value);
	}
}

void id_holders_free(struct id_holders *holders)
{
	vector_free(&holders->whole);
	table_free(&holders->first_keys);
	hashset_free(&holders->displaced);
}
