#include "extract/model/compile/model_file.h"

#include "core/file.h"
#include "extract/model/compile/text_file.h"

struct model_reader {
	struct text_file file;
	struct model_file *model;
	span unmet; /* the code's features that the file has yet to name */
	/* Of the tree that is being read: */
	VECTOR(int8_t) path; /* by indent, the last line's value and above */
	bool is_taken[UINT8_MAX + 1];
};

span model_features_in(span listing, span name)
{
	while (listing.data) {
		span line = span_cut(&listing, '\n');

		if (span_equal(span_next_word(&line), name))
			return line;
	}
	die("no MODEL in lib/extract is named %.*s", SPAN_FORMAT(name));
}

/* The name is empty after the file's last feature. */
static void match_feature(struct model_reader *reader, span trained)
{
	span written = span_next_word(&reader->unmet);
	span none = span_of("nothing");

	if (!span_equal(trained, written))
		text_file_die(
			&reader->file,
			"the features have changed: the model was trained on "
			"%.*s where the code has %.*s; run `make train`",
			SPAN_FORMAT(trained.size ? trained : none),
			SPAN_FORMAT(written.size ? written : none));
}

static void read_feature(struct model_reader *reader)
{
	struct model_file *model = reader->model;
	span name = text_file_word(&reader->file);
	size_t index = model->features.entries.count;

	match_feature(reader, name);
	table_add(&model->features, name)->value = index;
	if (text_file_accept(&reader->file, "weight"))
		vector_push(
			&model->weights,
			text_file_integer(&reader->file, INT16_MIN, INT16_MAX));
	if (model->weights.count && model->weights.count != index + 1)
		text_file_die(&reader->file, "only some features have weights");
}

static void read_bias(struct model_reader *reader)
{
	span word = text_file_word(&reader->file);
	char *end;

	reader->model->bias = strtof(word.data, &end);
	if (end != span_end(word))
		text_file_die(&reader->file, "the bias is not a number");
}

/* A value also names its leaf, so a tree may have it only once. */
static int8_t read_value(struct model_reader *reader)
{
	int8_t value = text_file_integer(&reader->file, INT8_MIN, INT8_MAX);

	if (reader->is_taken[(uint8_t)value])
		text_file_die(&reader->file, "the tree has %d twice", value);
	reader->is_taken[(uint8_t)value] = true;
	vector_push(&reader->path, value);
	return value;
}

static void read_tree(struct model_reader *reader)
{
	struct tree tree = {0};

	reader->path.count = 0;
	memset(reader->is_taken, 0, sizeof reader->is_taken);
	tree.start = read_value(reader);
	text_file_expect(&reader->file, "step");
	tree.step = text_file_integer(&reader->file, 0, INT16_MAX);
	vector_push(&reader->model->trees, tree);
}

static void read_split(struct model_reader *reader)
{
	struct text_file *file = &reader->file;
	span name = text_file_word(file);
	const struct table_entry *feature =
		table_find(&reader->model->features, name);
	struct split split;

	if (!feature)
		text_file_die(file, "%.*s is no feature of this model",
			      SPAN_FORMAT(name));
	if (file->indent > reader->path.count)
		text_file_die(file, "the test is under no tree or other test");
	reader->path.count = file->indent;
	split.feature = feature->value;
	split.from = *vector_last(&reader->path);
	text_file_expect(file, ">");
	split.threshold = text_file_integer(file, 0, UINT8_MAX - 1);
	text_file_expect(file, "->");
	split.to = read_value(reader);
	vector_push(&reader->model->splits, split);
	vector_last(&reader->model->trees)->split_count++;
}

void model_file_read(struct model_file *model, const char *path, span listing)
{
	struct model_reader reader = {.model = model};
	struct text_file *file = &reader.file;
	span base = span_of(file_name(path));

	*model = (struct model_file){span_cut(&base, '.')};
	reader.unmet = model_features_in(listing, model->name);
	text_file_open(file, path);
	text_file_next_line(file);
	text_file_expect(file, "trainer");
	file->line = NO_SPAN;
	while (text_file_next_line(file) && text_file_accept(file, "feature"))
		read_feature(&reader);
	match_feature(&reader, NO_SPAN);
	if (!model->weights.count) {
		text_file_expect(file, "bias");
		read_bias(&reader);
	}
	while (text_file_next_line(file)) {
		if (file->indent) {
			read_split(&reader);
		} else {
			text_file_expect(file, "tree");
			read_tree(&reader);
		}
	}
	vector_free(&reader.path);
	text_file_close(file);
}
