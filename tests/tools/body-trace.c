/*
 * Shows tests/train/body.py what the library sees in each page of standard
 * input, as arrays that each follow their size in bytes.
 *
 *	body-trace words|density|first|second|choice MODEL
 *
 * A record with the numbers `before` and `after` loses the blocks between.
 */
#include <stdio.h>

#include "core/file.h"
#include "core/limits.h"
#include "core/record/reader.h"
#include "core/report.h"
#include "extract/article.h"
#include "extract/body/body_work.h"

struct trace {
	struct body_model model;
	struct article article;
	struct record record;
	struct buffer array;
};

static void add_number(struct trace *trace, uint64_t number)
{
	buffer_add(&trace->array, (span){(char *)&number, sizeof number});
}

static void end_array(struct trace *trace)
{
	uint32_t size = (uint32_t)trace->array.size;

	fwrite(&size, sizeof size, 1, stdout);
	fwrite(buffer_span(&trace->array).data, 1, size, stdout);
	trace->array.size = 0;
}

/* Each stem's hash, and a zero after the last. */
static void add_stems(struct trace *trace, struct stems *stems)
{
	for (size_t i = 0; i < stems->count; i++)
		add_number(trace, stem_hash(stems->items[i]));
	add_number(trace, 0);
	stems->count = 0;
}

static void prepare(struct trace *trace)
{
	metadata_read(&trace->article.shown.metadata,
		      &trace->article.shown.page);
	title_find(&trace->article.shown.title, &trace->article.shown.metadata);
	body_prepare(&trace->article.shown.body, &trace->model,
		     &trace->article.shown.metadata,
		     &trace->article.shown.title);
}

static void write_blocks(struct trace *trace)
{
	const struct body *body = &trace->article.shown.body;

	for (size_t i = 0; i < body->blocks.count; i++) {
		buffer_add(&trace->array, block_text(body, i));
		buffer_add_byte(&trace->array, '\n');
	}
	end_array(trace);
	for (size_t i = 0; i < body->blocks.count; i++) {
		const struct block *block = &body->blocks.items[i];
		uint32_t holder = body->work->details.items[i].holder;

		add_number(trace, block->size);
		add_number(trace, block->link_size);
		add_number(trace, block->flags);
		add_number(trace, holder);
		add_number(
			trace,
			body->work->lineages.items[holder].hints[HINT_CAPTION]);
	}
	end_array(trace);
}

static void write_words(struct trace *trace)
{
	const struct body *body = &trace->article.shown.body;
	struct stems stems = {0};

	write_blocks(trace);
	vector_each(box, &body->work->boxes)
		add_number(trace, box->parent);
	end_array(trace);
	for (size_t i = 0; i < body->blocks.count; i++) {
		stems_add_text(&stems, block_text(body, i));
		add_stems(trace, &stems);
	}
	end_array(trace);
	vector_each(box, &body->work->boxes) {
		box_add_stems(&stems, &trace->article.shown.page.document,
			      box->node);
		add_stems(trace, &stems);
	}
	end_array(trace);
	stems_add_page(&stems, body->work, &trace->article.shown.metadata);
	add_stems(trace, &stems);
	end_array(trace);
}

static struct feature_row begin_row(struct trace *trace)
{
	return (struct feature_row){
		(uint8_t *)buffer_reserve(&trace->array, FEATURE_LIMIT), 1};
}

static void end_row(struct trace *trace, struct feature_row row)
{
	trace->array.size = (char *)row.cell - trace->array.data;
}

/* The features of the blocks that a step is asked about, and their indexes. */
static void write_features(struct trace *trace,
			   bool (*passes)(const struct body *, size_t),
			   void (*describe)(struct feature_row *,
					    const struct body *, size_t))
{
	const struct body *body = &trace->article.shown.body;

	for (size_t i = 0; i < body->blocks.count; i++)
		if (passes(body, i)) {
			struct feature_row row = begin_row(trace);

			describe(&row, body, i);
			end_row(trace, row);
		}
	end_array(trace);
	for (size_t i = 0; i < body->blocks.count; i++)
		if (passes(body, i))
			add_number(trace, i);
	end_array(trace);
}

static void write_density(struct trace *trace)
{
	write_features(trace, score_needs_first, features_of_density);
}

static void write_first(struct trace *trace)
{
	write_features(trace, score_needs_first, features_of_block);
}

static void write_second(struct trace *trace)
{
	struct body *body = &trace->article.shown.body;
	struct feature_row row;

	score_first(body);
	write_features(trace, score_needs_second, features_of_context);
	row = begin_row(trace);
	if (body->work->profile_mass > 0)
		features_of_page(&row, body);
	end_row(trace, row);
	end_array(trace);
}

static void write_choice(struct trace *trace)
{
	struct body *body = &trace->article.shown.body;
	struct feature_row row;

	body_decide(body, &trace->article.shown.metadata);
	article_set_fields(&trace->article, &trace->record,
			   (struct article_forms){0});
	buffer_add(&trace->array, record_text(&trace->record, "text"));
	end_array(trace);
	row = begin_row(trace);
	if (body->root)
		features_of_choice(&row, body);
	end_row(trace, row);
	end_array(trace);
	vector_each(block, &body->blocks)
		add_number(trace, (int)(block->score * 1000) * 2 + block->kept);
	end_array(trace);
}

/* Takes out all that lies wholly between two blocks that stay. */
static void cut_between(struct trace *trace, size_t before, size_t after)
{
	struct article_reading *shown = &trace->article.shown;
	const struct document *document = &shown->page.document;
	VECTOR(node_id) gone = {0};
	node_id end;

	if (before >= after || after >= shown->body.blocks.count)
		die("no such blocks to cut between");
	end = shown->body.blocks.items[after].first;
	for (node_id id = shown->body.blocks.items[before].end; id < end; id++)
		if (html_end(document, id) <= end &&
		    html_tag(document, id) != TAG_BR) {
			vector_push(&gone, id);
			id = html_end(document, id) - 1;
		}
	page_remove(&shown->page, gone.items, gone.count);
	vector_free(&gone);
}

static void load(struct trace *trace)
{
	double before, after;

	if (page_load(&trace->article.shown.page, &trace->record))
		die("a record has no page");
	prepare(trace);
	if (json_number(record_get(&trace->record, "before"), &before) &&
	    json_number(record_get(&trace->record, "after"), &after)) {
		cut_between(trace, (size_t)before, (size_t)after);
		prepare(trace);
	}
}

static const void *take(span *rest, size_t size)
{
	const char *taken = rest->data;

	if (rest->size < size)
		die("the model is cut short");
	*rest = span_skip(*rest, size);
	return taken;
}

/* The sets of trees, as trees.py packs them, and then the lexicon. */
static struct body_model read_model(const char *path)
{
	static struct buffer file;
	static struct trees trees[7];
	span rest;

	if (!file_read(path, 64 * MEGABYTE, &file))
		die("%s: cannot be read", path);
	rest = buffer_span(&file);
	for (size_t i = 0; i < COUNT_OF(trees); i++) {
		const uint32_t *counts = take(&rest, 2 * sizeof *counts);

		trees[i].count = counts[0];
		trees[i].bias = *(const float *)take(&rest, sizeof(float));
		trees[i].trees = take(&rest, counts[0] * sizeof(struct tree));
		trees[i].splits = take(&rest, counts[1] * sizeof(struct split));
	}
	return (struct body_model){
		take(&rest, LEXICON_SIZE * sizeof(struct lexicon_entry)),
		&trees[0],
		&trees[1],
		&trees[2],
		{&trees[3], &trees[4], &trees[5]},
		&trees[6]};
}

static const struct stage {
	const char *name;
	void (*write)(struct trace *trace);
} stages[] = {
	{"words", write_words},   {"density", write_density},
	{"first", write_first},   {"second", write_second},
	{"choice", write_choice},
};

static void trace_pages(struct trace *trace, const struct stage *stage)
{
	struct reader *reader = reader_open(NULL, PLAIN_PAGE);
	struct batch batch = {0};

	while (reader_read(reader, &batch))
		for (size_t i = 0; i < batch.items.count; i++) {
			if (!batch_record(&batch, i, &trace->record))
				exit(EXIT_CANNOT_RUN);
			load(trace);
			stage->write(trace);
		}
	batch_free(&batch);
	reader_close(reader);
}

int main(int argc, char **argv)
{
	static struct trace trace;

	program_name = "body-trace";
	for (size_t i = 0; argc == 3 && i < COUNT_OF(stages); i++)
		if (!strcmp(argv[1], stages[i].name)) {
			trace.model = read_model(argv[2]);
			trace_pages(&trace, &stages[i]);
			return fflush(stdout) || ferror(stdout);
		}
	die("usage: body-trace STAGE MODEL");
}
