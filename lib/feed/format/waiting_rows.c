#include "feed/format/waiting_rows.h"

#include "core/hash.h"
#include "feed/store/frame.h"

uint64_t waiting_rows_link(struct identity *identity, struct record *record)
{
	if (identity->role != ROLE_OF_ROW)
		return 0;
	struct clues clues;
	clues_of(&clues, identity, record);
	return clues.link + clues.guid;
}

void waiting_rows_add(struct waiting_rows *rows, uint64_t link, span name,
		      span item)
{
	row_links_add(&rows->links, hash_span(name), link);
	spool_add(&rows->items, item);
}

void waiting_rows_note_stored(struct waiting_rows *rows, uint64_t link, span id)
{
	if (!row_links_is_unique(&rows->links, link))
		return;
	struct table_entry *entry = table_add(&rows->stored, BYTES_OF(link));
	if (entry->value) {
		rows->stored_ids.items[entry->value - 1] = NO_SPAN;
		return;
	}
	vector_push(&rows->stored_ids, arena_copy(&rows->arena, id));
	entry->value = rows->stored_ids.count;
}

span waiting_rows_find_stored(const struct waiting_rows *rows, uint64_t link)
{
	const struct table_entry *entry =
		table_find(&rows->stored, BYTES_OF(link));
	return entry ? rows->stored_ids.items[entry->value - 1] : NO_SPAN;
}

void waiting_rows_free(struct waiting_rows *rows)
{
	spool_free(&rows->items);
	row_links_free(&rows->links);
	table_free(&rows->stored);
	vector_free(&rows->stored_ids);
	arena_free(&rows->arena);
}
