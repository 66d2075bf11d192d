/*
 *	bridge FEATURES NOW VIEW [TRAINED...] <records
 *	bridge FEATURES NOW --score MODEL <rows
 *
 * FEATURES is the output of list-features, and NOW stands in for the clock.
 * Models that no file gives are empty.
 * For each record, a view writes a line "NAME SIZE" and then the bytes of each
 * array, and an empty line. --score writes a float for each row of features.
 */
#include "bridge.h"

#include <stdio.h>

#include "core/record/reader.h"
#include "extract/body/compile/lexicon_file.h"
#include "extract/model/compile/model_file.h"
#include "extract/model/compile/text_file.h"

/* The bridge is linked without the compiled models, and has its own. */
#define X(name) struct model name;
#include "model_names.inc"
#undef X

static struct known_model {
	const char *name;
	struct model *model;
	size_t feature_count;
	struct model_file file;
} models[] = {
#define X(name) {#name, &(name)},
#include "model_names.inc"
#undef X
};

static struct stem_lexicon lexicon;
const struct stem_lexicon *stem_lexicon = &lexicon;

struct bridge_view {
	const char *name;
	void (*show)(struct bridge *);
};

static VECTOR(struct bridge_view) views;

void bridge_add_view(const char *name, void (*show)(struct bridge *))
{
	vector_push(&views, (struct bridge_view){name, show});
}

static struct buffer *array_named(struct bridge *bridge, const char *name)
{
	struct table_entry *entry = table_add(&bridge->names, span_of(name));

	if (!entry->value) {
		vector_push(&bridge->arrays, (struct buffer){0});
		entry->value = bridge->arrays.count;
	}
	return &bridge->arrays.items[entry->value - 1];
}

void bridge_add_number(struct bridge *bridge, const char *name, int64_t number)
{
	buffer_add(array_named(bridge, name),
		   (span){(const char *)&number, sizeof number});
}

/* 0xFF, which UTF-8 never has, ends each text. */
void bridge_add_text(struct bridge *bridge, const char *name, span text)
{
	struct buffer *array = array_named(bridge, name);

	buffer_add(array, text);
	buffer_add_byte(array, '\xFF');
}

void bridge_add_row(struct bridge *bridge, const struct model *model,
		    feature_column *columns, size_t sample, size_t size)
{
	const struct known_model *known = models;

	while (known->model != model)
		known++;
	if (size != known->feature_count)
		die("%s: %zu features were written, and %zu are named; is a "
		    "FEATURE in a loop, or under an if?",
		    known->name, size, known->feature_count);
	struct buffer *array = array_named(bridge, known->name);
	char *row = buffer_reserve(array, size);

	for (size_t i = 0; i < size; i++)
		row[i] = (char)columns[i][sample];
	array->size += size;
}

struct article_reading *bridge_page(struct bridge *bridge)
{
	struct article_reading *reading = &bridge->article.shown;
	const char *error = page_load(&reading->page, &bridge->record);

	if (error)
		die("%s", error);
	record_set_text(&bridge->record, "visited", bridge->now);
	title_find(&reading->title, &reading->page);
	return reading;
}

/* All but the page, which Python would be slow to decode. */
VIEW(record)
{
	record_remove(&bridge->record, "html");
	bridge->scratch.size = 0;
	record_write(&bridge->record, &bridge->scratch);
	bridge_add_text(bridge, "json", buffer_span(&bridge->scratch));
}

static void write_arrays(struct bridge *bridge)
{
	vector_each(name, &bridge->names.entries) {
		struct buffer *array = &bridge->arrays.items[name->value - 1];

		printf("%s %zu\n", name->key.data, array->size);
		fwrite(buffer_span(array).data, 1, array->size, stdout);
		array->size = 0;
	}
	putchar('\n');
}

static void show_records(const struct bridge_view *view, span now)
{
	static struct bridge bridge;
	struct reader *reader = reader_open(NULL, PLAIN_REFUSED);
	struct batch batch = {0};

	bridge.now = now;
	while (reader_read(reader, &batch))
		for (size_t i = 0; i < batch.items.count; i++) {
			if (!batch_record(&batch, i, &bridge.record))
				exit(EXIT_CANNOT_RUN);
			view->show(&bridge);
			write_arrays(&bridge);
		}
	batch_free(&batch);
	reader_close(reader);
}

static void score_rows(const struct known_model *known)
{
	static uint8_t rows[TREES_BATCH * FEATURE_LIMIT];
	static feature_column columns[FEATURE_LIMIT];
	size_t size = known->feature_count, count;
	float scores[TREES_BATCH];

	while ((count = fread(rows, size, TREES_BATCH, stdin))) {
		for (size_t i = 0; i < count * size; i++)
			columns[i % size][i / size] = rows[i];
		model_score(known->model, columns, count, scores);
		fwrite(scores, sizeof *scores, count, stdout);
	}
}

static void empty_models(span listing)
{
	static const int no_weights[FEATURE_LIMIT];

	for (size_t i = 0; i < COUNT_OF(models); i++) {
		span names =
			model_features_in(listing, span_of(models[i].name));

		while (span_next_word(&names).size)
			models[i].feature_count++;
		models[i].model->weights = no_weights;
	}
}

static const struct known_model *read_model(const char *path, span listing)
{
	struct known_model *known = models;
	struct model_file file;

	model_file_read(&file, path, listing);
	while (!span_is(file.name, known->name))
		known++;
	known->file = file;
	*known->model = (struct model){{file.trees.items, file.splits.items,
					file.trees.count, file.bias},
				       file.weights.items};
	return known;
}

static const struct bridge_view *view_named(const char *name)
{
	vector_each(view, &views)
		if (!strcmp(view->name, name))
			return view;
	die("no VIEW is named %s", name);
}

int main(int argc, char **argv)
{
	static struct text_file listing;

	program_name = "bridge";
	if (argc < 4)
		die("usage: bridge FEATURES NOW VIEW [TRAINED...]");
	text_file_open(&listing, argv[1]);
	empty_models(listing.rest);
	if (argc == 5 && !strcmp(argv[3], "--score")) {
		score_rows(read_model(argv[4], listing.rest));
	} else {
		for (int i = 4; i < argc; i++)
			if (span_ends(span_of(argv[i]), "body_lexicon.txt"))
				lexicon_file_read(&lexicon, argv[i]);
			else
				read_model(argv[i], listing.rest);
		show_records(view_named(argv[3]), span_of(argv[2]));
	}
	return fflush(stdout) || ferror(stdout) || report_status();
}
