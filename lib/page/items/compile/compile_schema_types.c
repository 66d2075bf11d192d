/* compile-schema-types FILE writes the table of page/items/schema_types.h. */
#include <stdio.h>

#include "core/file.h"
#include "core/limits.h"
#include "core/report.h"
#include "core/table.h"
#include "page/items/schema_types.h"

struct kinship {
	span type, parent;
};

static VECTOR(struct kinship) kinships;
static struct table places; /* of the names, plus one */

static void add_name(span name)
{
	if (name.size >= sizeof(struct schema_type){0}.name)
		die("%.*s: the name is too long", SPAN_FORMAT(name));
	struct table_entry *entry = table_add(&places, name);
	if (!entry->value)
		entry->value = places.entries.count;
}

static void read_types(span text)
{
	span parent = NO_SPAN;
	while (text.data) {
		span comment = span_cut(&text, '\n');
		span line = span_cut(&comment, '#');
		for (span word; (word = span_next_word(&line)).size;) {
			span name = span_cut(&word, ':');
			add_name(name);
			if (word.data)
				parent = name;
			else if (parent.data)
				vector_push(&kinships,
					    (struct kinship){name, parent});
		}
	}
}

static void write_slots(void)
{
	static bool is_taken[SCHEMA_SLOT_COUNT];
	if (places.entries.count > SCHEMA_SLOT_COUNT / 2)
		die("there are too many types");
	puts("static const uint16_t schema_slots[SCHEMA_SLOT_COUNT] = {");
	vector_each(type, &places.entries) {
		size_t slot = schema_first_slot(type->key);
		while (is_taken[slot])
			slot = (slot + 1) % SCHEMA_SLOT_COUNT;
		is_taken[slot] = true;
		printf("[%zu] = %zu,\n", slot, type->value);
	}
	puts("};");
}

static void write_type(span name)
{
	size_t count = 0;
	printf("{\"%.*s\", %zu, {", SPAN_FORMAT(name), name.size);
	vector_each(kinship, &kinships)
		if (span_equal(kinship->type, name)) {
			printf("%zu,",
			       table_add(&places, kinship->parent)->value);
			count++;
		}
	if (count > COUNT_OF((struct schema_type){0}.parents))
		die("%.*s: it is a kind of too many", SPAN_FORMAT(name));
	puts(count ? "}}," : "0}},");
}

int main(int argc, char **argv)
{
	static struct buffer text;
	program_name = "compile-schema-types";
	if (file_read(argv[argc - 1], MEGABYTE, &text))
		read_types(buffer_span(&text));
	if (!places.entries.count)
		die("%s: no types can be read from it", argv[argc - 1]);
	write_slots();
	puts("static const struct schema_type schema_types[] = {");
	vector_each(type, &places.entries)
		write_type(type->key);
	puts("};");
	return fflush(stdout) || ferror(stdout);
}
