#include "feed/query/field_path.h"

static void find_members(span value, span rest, struct arena *arena,
			 value_list *values)
{
	while (rest.data && json_type(value) == JSON_OBJECT) {
		span name = arena_copy(arena, span_cut(&rest, '.'));
		value = json_member(value, name.data);
	}
	if (!rest.data) {
		if (value.data)
			vector_push(values, value);
	} else if (json_type(value) == JSON_ARRAY) {
		for (struct json_walk w = json_walk(value); json_next(&w);)
			if (json_type(w.value) == JSON_OBJECT)
				find_members(w.value, rest, arena, values);
	}
}

void field_path_find(struct record *record, span path, value_list *values)
{
	values->count = 0;
	span value = record_get_path(record, path), rest = NO_SPAN;
	for (size_t i = path.size; !value.data && i--;) {
		if (path.data[i] != '.')
			continue;
		value = record_get_path(record, span_head(path, i));
		rest = span_skip(path, i + 1);
	}
	find_members(value, rest, &record->arena, values);
}
