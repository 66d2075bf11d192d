#include "page/items/schema_types.h"

#include "core/memory.h"

#include "schema_types.inc"

span schema_short_name(span name)
{
	static const char host[] = "schema.org/", prefix[] = "schema:";
	if (name.size < sizeof prefix)
		return name;
	if (span_starts(name, prefix))
		return span_skip(name, strlen(prefix));
	const char *slash = memrchr(name.data, '/', name.size);
	return slash && span_ends_nocase(span_between(name.data, slash + 1),
					 host)
		       ? span_between(slash + 1, span_end(name))
		       : name;
}

static span name_of(const struct schema_type *type)
{
	return (span){type->name, type->size};
}

const struct schema_type *schema_type_find(span name)
{
	for (size_t slot = schema_first_slot(name); schema_slots[slot];
	     slot = (slot + 1) % SCHEMA_SLOT_COUNT)
		if (span_equal_nocase(
			    name,
			    name_of(&schema_types[schema_slots[slot] - 1])))
			return &schema_types[schema_slots[slot] - 1];
	return NULL;
}

bool schema_type_is_a(const struct schema_type *type, span name)
{
	if (span_equal_nocase(name_of(type), name))
		return true;
	for (size_t i = 0; i < COUNT_OF(type->parents) && type->parents[i]; i++)
		if (schema_type_is_a(&schema_types[type->parents[i] - 1], name))
			return true;
	return false;
}
