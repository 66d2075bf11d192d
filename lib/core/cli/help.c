#include "core/cli/help.h"

enum { HELP_COLUMN = 28, LONGEST_NAME = 32 };

static void add_lines(struct buffer *out, const char *lines, size_t indent,
		      size_t first_indent)
{
	for (span rest = span_of(lines); rest.size; first_indent = indent) {
		span line = span_cut(&rest, '\n');
		buffer_add_repeated(out, ' ', line.size ? first_indent : 0);
		buffer_printf(out, "%.*s\n", SPAN_FORMAT(line));
	}
}

static void add_option(struct buffer *out, const struct option_spec *spec)
{
	size_t start = out->size;
	if (spec->letter)
		buffer_printf(out, "  -%c, --%s", spec->letter, spec->name);
	else
		buffer_printf(out, "      --%s", spec->name);
	if (spec->argument)
		buffer_printf(out, "%s%s", *spec->argument == '[' ? "" : " ",
			      spec->argument);
	size_t width = out->size - start;
	if (width + 2 > HELP_COLUMN) {
		buffer_add_byte(out, '\n');
		width = 0;
	}
	add_lines(out, spec->help, HELP_COLUMN, HELP_COLUMN - width);
}

void help_add(struct buffer *out, const struct command *command,
	      const struct option_spec *specs)
{
	buffer_printf(out, "Usage: %s [OPTION...] %s\n", command->name,
		      command->operands);
	add_lines(out, command->summary, 0, 0);
	if (!specs->group)
		buffer_add_string(out, "\nOptions:\n");
	for (; specs->name; specs++) {
		if (specs->group)
			buffer_printf(out, "%s:\n", specs->group);
		add_option(out, specs);
	}
	buffer_add_string(out, "\nExamples:\n");
	add_lines(out, command->examples, 2, 2);
	buffer_printf(out, "\nSee %s(1) for more, and wash(7) for recipes.\n",
		      command->name);
}

static size_t edit_distance(span a, span b)
{
	size_t row[LONGEST_NAME + 1];
	b = span_head(b, LONGEST_NAME);
	for (size_t j = 0; j <= b.size; j++)
		row[j] = j;
	for (size_t i = 0; i < a.size; i++) {
		size_t diagonal = row[0]++;
		for (size_t j = 1; j <= b.size; j++) {
			size_t changed = diagonal + (ascii_lower(a.data[i]) !=
						     b.data[j - 1]);
			diagonal = row[j];
			row[j] = MINIMUM(changed,
					 MINIMUM(row[j], row[j - 1]) + 1);
		}
	}
	return row[b.size];
}

const char *help_nearest_option(const struct option_spec *specs, span typed)
{
	const char *nearest = NULL;
	size_t least = typed.size / 3 + 2;
	for (; specs->name; specs++) {
		span name = span_of(specs->name);
		size_t distance =
			span_find(name, typed) ? 1 : edit_distance(typed, name);
		if (distance < least) {
			least = distance;
			nearest = specs->name;
		}
	}
	return nearest;
}
