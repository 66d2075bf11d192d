#include "feed/format/upsert.h"

#include "feed/format/entry_id.h"
#include "feed/query/change.h"
#include "feed/roster.h"
#include "feed/store/versions.h"

void upsert_add_id(struct buffer *out, struct identity *identity,
		   struct record *record, span name)
{
	/* An archive's story keeps its id when its URL changes. */
	span pinned = identity->role == ROLE_OF_STORY
			      ? version_pinned_id(record)
			      : NO_SPAN;
	identity_add_uuid(out, identity->chosen.size ? identity->chosen
			       : pinned.size         ? pinned
						     : name);
}

void upsert_add_spare_id(struct buffer *out, struct identity *identity,
			 struct record *record)
{
	if (identity->chosen.size)
		return;
	if (identity->role == ROLE_OF_STORY) {
		struct buffer name = {0};
		entry_id_add_spare(&name, identity, record);
		identity_add_uuid(out, buffer_span(&name));
		buffer_free(&name);
	} else if (identity_may_share_id(identity)) {
		identity_add_uuid(out, identity->key);
	}
}

static struct clues find_clues(struct identity *scratch, struct record *record)
{
	struct clues clues;
	identity_of(scratch, record);
	clues_of(&clues, scratch, record);
	return clues;
}

enum upsert_verdict upsert_judge(struct record *stored, struct record *arrival,
				 struct identity *scratch)
{
	struct clues old = find_clues(scratch, stored);
	struct clues new = find_clues(scratch, arrival);
	bool is_same = old.exact == new.exact || scratch->chosen.size;
	if (!is_same && new.page) {
		struct roster roster = {0};
		roster_enter(&roster, 1, &old);
		/* A table of chosen columns may lack the URL. */
		is_same = !old.page || roster_find(&roster, &new);
		roster_free(&roster);
	}
	if (!is_same)
		return UPSERT_TAKE_SPARE_ID;
	return change_may_replace(stored, arrival) ? UPSERT_REPLACE
						   : UPSERT_KEEP;
}
