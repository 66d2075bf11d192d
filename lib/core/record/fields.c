#include "core/record/fields.h"

const struct own_field own_fields[FIELD_COUNT] = {
#define FIELD(name, writers, added_by, traits)                                 \
	{#name, (writers) | (added_by), added_by, traits},
#include "core/record/fields.inc"
#undef FIELD
};

/* Where `size` is a constant, only the names of that size are compiled in. */
__attribute__((always_inline)) static inline enum field_id
find_of_size(const char *text, size_t size)
{
#define FIELD(name, writers, added_by, traits)                                 \
	if (size == sizeof #name - 1 && !memcmp(text, #name, size))            \
		return FIELD_##name;
#include "core/record/fields.inc"
#undef FIELD
	return FIELD_USERS;
}

enum field_id field_find(span name)
{
	switch (name.size) {
	case 3:
		return find_of_size(name.data, 3);
	case 4:
		return find_of_size(name.data, 4);
	case 5:
		return find_of_size(name.data, 5);
	case 6:
		return find_of_size(name.data, 6);
	case 7:
		return find_of_size(name.data, 7);
	case 8:
		return find_of_size(name.data, 8);
	case 9:
		return find_of_size(name.data, 9);
	case 10:
		return find_of_size(name.data, 10);
	default:
		return find_of_size(name.data, name.size);
	}
}
