#include "feed/store/versions.h"

#include <inttypes.h>

#include "core/hash.h"

enum { NAME_DIGITS = 16 };

static bool read_name(span text, uint64_t *name)
{
	uint64_t high, low;
	if (text.size != NAME_DIGITS ||
	    !span_read_number(span_head(text, NAME_DIGITS / 2), 16, &high) ||
	    !span_read_number(span_skip(text, NAME_DIGITS / 2), 16, &low))
		return false;
	*name = high << 32 | low;
	return true;
}

bool version_names_of(version_names *names, const struct identity *identity,
		      struct record *record)
{
	names->count = 0;
	span list = version_mark_member(record, "of");
	uint64_t name;
	for (struct json_walk w = json_walk(list);
	     json_type(list) == JSON_ARRAY && json_next(&w);)
		if (read_name(json_text(w.value, &record->arena), &name))
			vector_push(names, name);
	if (names->count)
		return true;
	/* As written, so that the name outlasts any change in our rules. */
	span url = record_text(record, "url");
	vector_push(names, hash_span(url.size ? url : identity->id));
	return false;
}

span version_pinned_id(struct record *record)
{
	span id = version_mark_member(record, "id");
	if (id.data)
		id = json_text(id, &record->arena);
	return id.size ? id : NO_SPAN;
}

span version_changed(struct record *record)
{
	return version_mark_member(record, "changed");
}

void version_mark(struct record *record, const version_names *names, span id,
		  span changed, span also)
{
	struct buffer mark = {0};
	buffer_add_string(&mark, "{\"of\":[");
	for (size_t i = 0; i < names->count; i++)
		buffer_printf(&mark, "%s\"%016" PRIx64 "\"", i ? "," : "",
			      names->items[i]);
	buffer_add_byte(&mark, ']');
	json_add_member(&mark, "id", id);
	json_add_member(&mark, "changed", changed);
	if (also.size)
		buffer_printf(&mark, ",\"also\":%.*s", SPAN_FORMAT(also));
	buffer_add_byte(&mark, '}');
	record_set(record, VERSION_MARK, buffer_span(&mark));
	buffer_free(&mark);
}

uint32_t versions_add(struct versions *versions, const version_names *names,
		      bool is_marked, uint64_t place)
{
	for (size_t i = 1; i < names->count; i++) {
		uint32_t other =
			hashmap_get(&versions->by_name, names->items[i]);
		if (other)
			versions->places.items[other - 1] = VERSION_GONE;
	}
	uint32_t *number = hashmap_at(&versions->by_name, *names->items);
	if (!*number || !is_marked) {
		vector_push(&versions->places, place);
		*number = (uint32_t)versions->places.count;
	}
	versions->places.items[*number - 1] = place;
	return *number;
}

void versions_free(struct versions *versions)
{
	hashmap_free(&versions->by_name);
	vector_free(&versions->places);
}
