#include "core/pattern_index.h"

#include "core/buffer.h"

enum { SHORTEST = 3, LONGEST = 63 };

/* The search for the least used plain string in one alternative of a pattern.
 */
struct choice {
	char run[LONGEST], best[LONGEST];
	size_t run_size, best_size, best_uses;
};

static pattern_numbers *list_of(const struct pattern_index *index,
				const struct table_entry *entry)
{
	return &index->lists.items[entry - index->strings.entries.items];
}

static void end_run(const struct pattern_index *index, struct choice *choice)
{
	span run = {choice->run, choice->run_size};
	choice->run_size = 0;
	if (run.size < SHORTEST)
		return;
	const struct table_entry *entry = table_find(&index->strings, run);
	size_t uses = entry ? list_of(index, entry)->count : 0;
	if (!choice->best_size || uses < choice->best_uses ||
	    (uses == choice->best_uses && run.size > choice->best_size)) {
		memcpy(choice->best, run.data, run.size);
		choice->best_size = run.size;
		choice->best_uses = uses;
	}
}

static bool add_choice(struct pattern_index *index, struct choice *choice)
{
	end_run(index, choice);
	if (!choice->best_size)
		return false;
	const struct table_entry *entry = table_add(
		&index->strings, (span){choice->best, choice->best_size});
	if (index->lists.count < index->strings.entries.count)
		vector_push(&index->lists, (pattern_numbers){0});
	vector_push(list_of(index, entry), index->count);
	index->sizes |= UINT64_C(1) << choice->best_size;
	*choice = (struct choice){0};
	return true;
}

/* The end of a class or a count, or NULL if it is not a simple one. */
static const char *skip_brackets(const char *at, const char *end)
{
	char closing = *at++ == '[' ? ']' : '}';
	at += at < end && *at == '^';
	for (const char *first = at; at < end; at += *at == '\\' ? 2 : 1) {
		if (*at == closing && at != first)
			return at;
		if (*at == '[' ||
		    (*at == '\\' && at + 1 < end && strchr("QEc", at[1])) ||
		    (closing == '}' && !strchr("0123456789,", *at)))
			break;
	}
	return NULL;
}

/* Gives up at any syntax that could change what the rest means. */
static bool add_alternatives(struct pattern_index *index, span source)
{
	struct choice choice = {0};
	size_t depth = 0;
	for (const char *at = source.data, *end = span_end(source); at < end;
	     at++) {
		span rest = span_between(at, end);
		bool is_escaped = *at == '\\' && rest.size > 1;
		char c = *(at += is_escaped);
		if (is_escaped && ascii_is_alnum(c) &&
		    !strchr("AbBdDsSwWzZ", c))
			return false;
		if (span_starts(rest, "(*") ||
		    (span_starts(rest, "(?") && !strchr(":=!", at[2])))
			return false;
		if ((unsigned char)c < 0x80 &&
		    (is_escaped ? !ascii_is_alnum(c)
				: !strchr("^$.|?*+()[{", c))) {
			if (choice.run_size == LONGEST)
				end_run(index, &choice);
			if (!depth)
				choice.run[choice.run_size++] = ascii_lower(c);
			continue;
		}
		choice.run_size -= choice.run_size && strchr("?*{", c);
		end_run(index, &choice);
		depth += (size_t)((c == '(') - (c == ')'));
		if (c == '|' && !depth && !add_choice(index, &choice))
			return false;
		if ((c == '[' || c == '{') && !(at = skip_brackets(at, end)))
			return false;
	}
	return add_choice(index, &choice);
}

bool pattern_index_add(struct pattern_index *index, span source)
{
	bool is_indexed = add_alternatives(index, source);
	if (!is_indexed)
		vector_push(&index->unindexed, index->count);
	index->count++;
	return is_indexed;
}

static int compare_numbers(const void *a, const void *b)
{
	return COMPARE(*(const size_t *)a, *(const size_t *)b);
}

static void add_holders(const struct pattern_index *index, span text,
			pattern_numbers *found)
{
	for (; text.size; text = span_skip(text, 1))
		for (uint64_t sizes = index->sizes; sizes; sizes &= sizes - 1) {
			size_t size = (size_t)__builtin_ctzll(sizes);
			if (size > text.size)
				break;
			const struct table_entry *entry = table_find(
				&index->strings, span_head(text, size));
			if (entry)
				vector_each(number, list_of(index, entry))
					vector_push(found, *number);
		}
}

void pattern_index_find(const struct pattern_index *index, span text,
			pattern_numbers *found)
{
	/* The long s and the kelvin sign match ASCII letters. */
	if (index->count <= PATTERN_INDEX_FEW ||
	    span_find(text, span_of("\u017f")) ||
	    span_find(text, span_of("\u212a"))) {
		for (size_t i = 0; i < index->count; i++)
			vector_push(found, i);
		return;
	}
	struct buffer lower = {0};
	buffer_add_lower(&lower, text);
	add_holders(index, buffer_span(&lower), found);
	buffer_free(&lower);
	vector_each(number, &index->unindexed)
		vector_push(found, *number);
	vector_sort_unique(found, compare_numbers);
}

void pattern_index_free(struct pattern_index *index)
{
	vector_each(list, &index->lists)
		vector_free(list);
	vector_free(&index->lists);
	vector_free(&index->unindexed);
	table_free(&index->strings);
}
