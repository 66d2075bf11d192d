#include "feed/format/entry_id.h"

#include "core/hash.h"
#include "feed/store/versions.h"

/* Starts a draft whose rest is the name of a UUID. No id starts so. */
#define UNHASHED " "

/* An archive's ids must not depend on the options that it is read with. */
static span chosen_key(const struct identity *identity)
{
	return identity->kind.named[FIELD_first_seen] ? NO_SPAN
						      : identity->chosen;
}

/* Version 1 knew a story by the URL of the wall that it was sent to. */
static span link_as_id(struct identity *identity, struct record *record)
{
	span wall = identity->completeness == STORY_PROVISIONAL &&
				    completeness_is_unstated(&identity->kind)
			    ? identity_clean_field(identity, record, "url")
			    : NO_SPAN;
	return wall.size ? wall : identity->clean_link;
}

void entry_id_add(struct buffer *out, struct identity *identity,
		  struct record *record)
{
	span pinned = version_pinned_id(record);
	if (pinned.size) {
		buffer_add(out, pinned);
	} else if (identity->clean_link.size) {
		buffer_add(out, link_as_id(identity, record));
	} else {
		identity_of(identity, record);
		identity_add_urn(out, chosen_key(identity).size
					      ? identity->chosen
					      : identity->id);
	}
}

void entry_id_draft_spare(struct buffer *out, struct identity *identity,
			  struct record *record)
{
	if (!identity->clean_link.size) {
		identity_of(identity, record);
		if (identity->chosen.size || identity_may_share_id(identity))
			identity_add_urn(out, identity->chosen.size
						      ? identity->chosen
						      : identity->key);
		return;
	}
	struct buffer *link = &identity->scratch;
	link->size = 0;
	url_add_distinct(link, &identity->link);
	if (identity->part.size) {
		buffer_add(link, identity->part);
	} else if (identity->role == ROLE_OF_STORY && identity->fragment.size) {
		buffer_add_byte(link, '#');
		buffer_add(link, identity->fragment);
	}
	size_t start = out->size;
	identity_add_address(out, buffer_span(link));
	span spare = span_skip(buffer_span(out), start);
	bool has_own_url = !span_equal(spare, identity->clean_link);
	if (has_own_url && !identity->chosen.size &&
	    (!identity->guid.size || span_equal(spare, identity->guid)))
		return;
	buffer_add(link,
		   identity->chosen.size ? identity->chosen : identity->guid);
	out->size = start;
	buffer_add_string(out, UNHASHED);
	buffer_add(out, buffer_span(link));
}

span entry_id_finish_spare(span draft, struct arena *arena)
{
	if (!span_starts(draft, UNHASHED))
		return draft;
	struct buffer urn = {0};
	identity_add_urn(&urn, span_skip(draft, strlen(UNHASHED)));
	span id = arena_take(arena, &urn);
	buffer_free(&urn);
	return id;
}

void entry_id_add_spare(struct buffer *out, struct identity *identity,
			struct record *record)
{
	size_t start = out->size;
	entry_id_draft_spare(out, identity, record);
	span draft = span_skip(buffer_span(out), start);
	span id = entry_id_finish_spare(arena_copy(&record->arena, draft),
					&record->arena);
	out->size = start;
	buffer_add(out, id);
}

struct entry_hashes entry_id_hashes(struct identity *identity,
				    struct record *record)
{
	span pinned = version_pinned_id(record), chosen = chosen_key(identity);
	if (pinned.size || (chosen.size && !identity->clean_link.size)) {
		uint64_t id = hash_span(pinned.size ? pinned : chosen);
		return (struct entry_hashes){id, id};
	}
	if (!identity->clean_link.size)
		return (struct entry_hashes){hash_span(identity->id),
					     hash_span(identity->key)};
	uint64_t id = hash_span(link_as_id(identity, record)), entry = id;
	bool is_post = span_find_byte(identity->clean_link, '#');
	span marks[] = {is_post ? NO_SPAN : identity->part,
			chosen.size ? chosen : identity->guid};
	for (size_t i = 0; i < COUNT_OF(marks); i++)
		if (marks[i].size)
			entry = entry * 31 + hash_span(marks[i]);
	return (struct entry_hashes){id, entry};
}
