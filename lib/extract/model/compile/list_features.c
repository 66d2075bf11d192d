/*
 * list-features FILE... writes a line for each MODEL: its name, and then the
 * names of its features. The files are C that has been preprocessed with
 * -DLISTING_FEATURES, which turns the macros of feature.h into marker words.
 */
#include <stdio.h>

#include "core/file.h"
#include "core/limits.h"
#include "core/report.h"
#include "core/table.h"
#include "extract/model/feature.h"

#define DEPTH_LIMIT 32

struct function {
	span name;
	size_t file;       /* the first token of its file */
	size_t first, end; /* the tokens of its body */
	bool takes_row;
};

/* The names of one model's features, so far. */
struct listing {
	span model;
	struct table names;
	struct buffer name; /* the open groups, each with a dot after it */
	int depth;          /* of calls */
};

static struct arena sources;
static VECTOR(span) tokens;
static VECTOR(struct function) functions;
static struct table models; /* the value is the token of its function's name */

static bool is_word_byte(char byte)
{
	return ascii_is_alnum(byte) || byte == '_';
}

/* A word, a quoted literal, or any other one byte. */
static span first_token(span text)
{
	char first = text.data[0];
	size_t size = 1;

	if (first == '"' || first == '\'') {
		while (size < text.size && text.data[size] != first)
			size += text.data[size] == '\\' ? 2 : 1;
		size++;
	} else if (is_word_byte(first)) {
		while (size < text.size && is_word_byte(text.data[size]))
			size++;
	}
	return span_head(text, size);
}

static void add_tokens(span text)
{
	while (text.data) {
		span line = span_trim(span_cut(&text, '\n'));

		if (span_starts(line, "#"))
			continue;
		while (line.size) {
			span token = first_token(line);

			vector_push(&tokens, token);
			line = span_trim_start(span_skip(line, token.size));
		}
	}
}

static span token_at(size_t index)
{
	return index < tokens.count ? tokens.items[index] : NO_SPAN;
}

static bool token_is(size_t index, const char *text)
{
	return span_is(token_at(index), text);
}

/* The token that closes the bracket at `at`. */
static size_t closer_of(size_t at, const char *opening, const char *closing)
{
	for (int depth = 0; at < tokens.count; at++) {
		depth += token_is(at, opening) - token_is(at, closing);
		if (!depth)
			break;
	}
	return at;
}

/* Notes the file's models, and its functions: `NAME(…) {` at the top level. */
static void find_definitions(size_t file)
{
	for (size_t at = file; at < tokens.count; at++) {
		if (token_is(at, "LISTED_MODEL"))
			table_add(&models, token_at(at + 1))->value = at + 2;
		if (!token_is(at, "("))
			continue;
		struct function function = {token_at(at - 1), file};

		for (size_t end = closer_of(at, "(", ")"); at < end; at++)
			function.takes_row |= token_is(at, "feature_row");
		if (!token_is(at + 1, "{"))
			continue;
		function.first = at + 1;
		function.end = at = closer_of(at + 1, "{", "}");
		vector_push(&functions, function);
	}
}

static void read_source(const char *path)
{
	struct buffer text = {0};
	size_t file = tokens.count;

	if (!file_read(path, 64 * MEGABYTE, &text))
		die("%s: cannot be read", path);
	add_tokens(arena_copy(&sources, buffer_span(&text)));
	find_definitions(file);
	buffer_free(&text);
}

/* Prefers the caller's own file, where a static function must be. */
static const struct function *function_named(span name, size_t file)
{
	const struct function *found = NULL;

	vector_each(function, &functions)
		if (span_equal(function->name, name) &&
		    (!found || function->file == file))
			found = function;
	return found;
}

/* A name is given in quotes. */
static span unquoted(const struct listing *listing, span token)
{
	span name = span_head(span_skip(token, 1), token.size - 2);
	bool is_good = token.size > 2 && token.data[0] == '"';

	for (size_t i = 0; i < name.size; i++)
		is_good &= is_word_byte(name.data[i]);
	if (!is_good)
		die("%.*s: %.*s is no name: use letters, digits and _, in quotes",
		    SPAN_FORMAT(listing->model), SPAN_FORMAT(token));
	return name;
}

static void add_feature(struct listing *listing, span own_name)
{
	size_t groups_size = listing->name.size;

	buffer_add_lower(&listing->name, own_name);
	if (table_add(&listing->names, buffer_span(&listing->name))->value++)
		die("%.*s: two features are named %s",
		    SPAN_FORMAT(listing->model), buffer_string(&listing->name));
	listing->name.size = groups_size;
}

/* A member's first mention in its file is in its enum. */
static void add_members(struct listing *listing, size_t file, span first,
			span end)
{
	size_t at = file;

	while (at < tokens.count && !span_equal(token_at(at), first))
		at++;
	for (; !span_equal(token_at(at), end); at += 2) {
		add_feature(listing, token_at(at));
		if (token_is(at + 1, "=") && span_equal(token_at(at), first))
			at += 2;
		if (!token_is(at + 1, ","))
			die("%.*s: %.*s to %.*s is no plain run of an enum's members",
			    SPAN_FORMAT(listing->model), SPAN_FORMAT(first),
			    SPAN_FORMAT(end));
	}
}

static void close_group(struct buffer *name)
{
	do
		name->size--;
	while (name->size && name->data[name->size - 1] != '.');
}

static void add_function(struct listing *listing,
			 const struct function *function)
{
	if (++listing->depth > DEPTH_LIMIT)
		die("%.*s calls itself", SPAN_FORMAT(function->name));
	for (size_t at = function->first; at < function->end; at++) {
		span next = token_at(at + 1);

		if (token_is(at, "LISTED_FEATURE")) {
			add_feature(listing, unquoted(listing, next));
		} else if (token_is(at, "LISTED_EACH")) {
			add_members(listing, function->file, next,
				    token_at(at + 2));
		} else if (token_is(at, "LISTED_GROUP")) {
			buffer_add(&listing->name, unquoted(listing, next));
			buffer_add_byte(&listing->name, '.');
		} else if (token_is(at, "LISTED_END")) {
			close_group(&listing->name);
		} else if (span_is(next, "(")) {
			const struct function *called =
				function_named(token_at(at), function->file);

			if (called && called->takes_row)
				add_function(listing, called);
		}
	}
	listing->depth--;
}

static void write_model(span model, span function_name)
{
	const struct function *function = function_named(function_name, 0);
	struct listing listing = {model};

	if (!function)
		die("%.*s: its function %.*s is not in lib/extract",
		    SPAN_FORMAT(model), SPAN_FORMAT(function_name));
	add_function(&listing, function);
	if (listing.names.entries.count > FEATURE_LIMIT)
		die("%.*s: more than %d features", SPAN_FORMAT(model),
		    FEATURE_LIMIT);
	printf("%.*s", SPAN_FORMAT(model));
	vector_each(name, &listing.names.entries)
		printf(" %s", name->key.data);
	putchar('\n');
	table_free(&listing.names);
	buffer_free(&listing.name);
}

int main(int argc, char **argv)
{
	program_name = "list-features";
	for (int i = 1; i < argc; i++)
		read_source(argv[i]);
	vector_each(model, &models.entries)
		write_model(model->key, token_at(model->value));
	return fflush(stdout) || ferror(stdout);
}
