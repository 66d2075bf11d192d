/* What a run must know of a record in order to keep it and place it. */
#ifndef WASH_RECORD_KEYS_H
#define WASH_RECORD_KEYS_H

#include "feed/feed.h"
#include "feed/format/entry_id.h"
#include "feed/query/dating.h"
#include "feed/query/record_clues.h"
#include "text/words/sketch.h"

/* Only what the plan calls for is set. */
struct record_keys {
	struct entry_hashes hashes;
	struct dating dating;
	bool is_entry; /* of a feed */
	bool is_archived, has_link, has_fragment, has_sort_field, has_sketch;
	/* An archive keeps the rest only for --unique. */
	struct clues clues;
	struct sketch sketch;
};

/*
 * With an archive, call identity_of first. Adds the record's sort key to `key`.
 * With --output-dir, the names of its files come before that, as a frame of
 * frames.
 */
struct record_keys record_keys_of(const struct feed_plan *plan,
				  struct encoder *encoder,
				  struct record *record, struct buffer *key);

/* Whether what archive_skim reads is enough for record_keys_of. */
bool record_keys_need_only_skimming(const struct feed_plan *plan);

/* For an archive: adds the keys after the sort key, which unpacking returns. */
void record_keys_pack(struct buffer *key, const struct feed_plan *plan,
		      const struct record_keys *keys);
span record_keys_unpack(struct record_keys *keys, const struct feed_plan *plan,
			span packed);

#endif
