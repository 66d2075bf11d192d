#include "feed/format/waiting_rows.h"

#include "core/hash.h"
#include "feed/store/frame.h"

struct row_clues row_clues_of(struct identity *identity, struct record *record)
{
	struct clues clues = {0};
	if (identity->role == ROLE_OF_ROW)
		clues_of(&clues, identity, record);
	if (!clues.link)
		return (struct row_clues){0};
	uint64_t link = clues.link + clues.guid,
		 parts[] = {link, clues.title, clues.shape};
	return (struct row_clues){link, hash_span(BYTES_OF(parts)),
				  clues.exact};
}

void waiting_rows_add(struct waiting_rows *rows, struct row_clues clues,
		      span own_id, span item)
{
	if (clues.link)
		row_links_add(&rows->links, hash_span(own_id), clues.link);
	spool_add(&rows->items, item);
}

static span id_at(const struct waiting_rows *rows, uint64_t clue)
{
	const struct table_entry *entry =
		table_find(&rows->stored, BYTES_OF(clue));
	return entry ? rows->stored_ids.items[entry->value - 1] : NO_SPAN;
}

static void set_id(struct waiting_rows *rows, uint64_t clue, span id)
{
	vector_push(&rows->stored_ids, id);
	table_add(&rows->stored, BYTES_OF(clue))->value =
		rows->stored_ids.count;
}

void waiting_rows_note_stored(struct waiting_rows *rows, struct row_clues clues,
			      span id)
{
	if (!row_links_has(&rows->links, clues.link))
		return;
	id = arena_copy(&rows->arena, id);
	/* The id of its earlier version, which is back, is for that one. */
	bool is_claimed =
		row_links_is_shared(&rows->links, clues.link) &&
		row_links_has_row(&rows->links, hash_span(id), clues.link);
	if (!is_claimed)
		set_id(rows, clues.exact, id);
	set_id(rows, clues.likeness, id);
	bool is_first = !table_find(&rows->stored, BYTES_OF(clues.link));
	set_id(rows, clues.link, is_first ? id : NO_SPAN);
}

span waiting_rows_find_stored(const struct waiting_rows *rows,
			      struct row_clues clues)
{
	span id = id_at(rows, clues.exact);
	if (id.data || row_links_is_shared(&rows->links, clues.link))
		return id;
	id = id_at(rows, clues.likeness);
	return id.data ? id : id_at(rows, clues.link);
}

bool waiting_rows_is_alone(const struct waiting_rows *rows,
			   struct row_clues clues)
{
	return !row_links_is_shared(&rows->links, clues.link) &&
	       !table_find(&rows->stored, BYTES_OF(clues.link));
}

void waiting_rows_free(struct waiting_rows *rows)
{
	spool_free(&rows->items);
	row_links_free(&rows->links);
	table_free(&rows->stored);
	vector_free(&rows->stored_ids);
	arena_free(&rows->arena);
}
