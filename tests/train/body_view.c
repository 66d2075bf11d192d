/*
 * What each step of finding the body sees. A record with the numbers `before`
 * and `after` first loses the blocks between those two.
 */
#include "bridge.h"
#include "core/report.h"
#include "extract/body/body_work.h"
#include "extract/body/compile/lexicon_file.h"

/* Takes out all that lies wholly between two blocks that stay. */
static void cut_between(struct article_reading *reading, size_t before,
			size_t after)
{
	const struct document *document = &reading->page.document;
	const struct block *blocks = reading->body.blocks.items;
	VECTOR(node_id) gone = {0};

	if (before >= after || after >= reading->body.blocks.count)
		die("no such blocks to cut between");
	for (node_id id = blocks[before].end; id < blocks[after].first; id++)
		if (html_end(document, id) <= blocks[after].first &&
		    html_tag(document, id) != TAG_BR) {
			vector_push(&gone, id);
			id = html_end(document, id) - 1;
		}
	page_remove(&reading->page, gone.items, gone.count);
	vector_free(&gone);
	title_find(&reading->title, &reading->page);
}

static struct body *prepare(struct bridge *bridge)
{
	struct article_reading *reading = bridge_page(bridge);
	double before, after;

	body_prepare(&reading->body, &reading->page, &reading->title);
	if (json_number(record_get(&bridge->record, "before"), &before) &&
	    json_number(record_get(&bridge->record, "after"), &after)) {
		cut_between(reading, (size_t)before, (size_t)after);
		body_prepare(&reading->body, &reading->page, &reading->title);
	}
	return &reading->body;
}

/* A zero follows the last stem. */
static void add_stems(struct bridge *bridge, const char *name,
		      struct stems *stems)
{
	for (size_t i = 0; i < stems->count; i++)
		bridge_add_number(bridge, name, (int64_t)stems->items[i]);
	bridge_add_number(bridge, name, 0);
	stems->count = 0;
}

static void add_block(struct bridge *bridge, const struct body *body,
		      size_t index)
{
	const struct block *block = &body->blocks.items[index];
	uint32_t holder = body->work->details.items[index].holder;
	const uint8_t *roles = body->work->lineages.items[holder].roles;

	bridge_add_text(bridge, "texts", block_text(body, index));
	bridge_add_number(bridge, "sizes", block->size);
	bridge_add_number(bridge, "link_sizes", block->link_size);
	bridge_add_number(bridge, "holders", holder);
	bridge_add_number(bridge, "is_scored", score_needs_first(body, index));
	bridge_add_number(bridge, "is_hidden", block->flags & BLOCK_HIDDEN);
	bridge_add_number(bridge, "is_never_kept",
			  block->flags & (BLOCK_HEADLINE | BLOCK_CAPTION));
	bridge_add_number(bridge, "is_named_caption", roles[ROLE_CAPTION]);
}

/* The blocks, the tree of boxes around them, and the stems of all. */
VIEW(body_blocks)
{
	const struct body *body = prepare(bridge);
	struct stems stems = {0};

	for (size_t i = 0; i < body->blocks.count; i++) {
		add_block(bridge, body, i);
		stems_add_text(&stems, block_text(body, i));
		add_stems(bridge, "block_stems", &stems);
	}
	vector_each(box, &body->work->boxes) {
		bridge_add_number(bridge, "parents", box->parent);
		box_add_stems(&stems, body->work->page, box->node);
		add_stems(bridge, "box_stems", &stems);
	}
	stems_add_page(&stems, body->work, &bridge->article.shown.page);
	add_stems(bridge, "page_stems", &stems);
	for (unsigned source = 0; source < STEM_SOURCE_COUNT; source++)
		bridge_add_text(bridge, "stem_sources",
				span_of(lexicon_file_source(source)));
}

/* The features of the blocks that a step is asked about, and their indexes. */
static void add_block_rows(struct bridge *bridge, const struct model *model,
			   block_test *passes, block_describer *describe)
{
	const struct body *body = &bridge->article.shown.body;
	feature_column *columns = body->work->columns;

	for (size_t i = 0; i < body->blocks.count; i++) {
		struct feature_row row = feature_row_of(columns, 0);

		if (!passes(body, i))
			continue;
		describe(&row, body, i);
		bridge_add_row(bridge, model, columns, 0,
			       feature_row_size(row, columns));
		bridge_add_number(bridge, "blocks", (int64_t)i);
	}
}

static void add_page_row(struct bridge *bridge, const struct model *model,
			 void (*describe)(struct feature_row *,
					  const struct body *))
{
	const struct body *body = &bridge->article.shown.body;
	feature_column *columns = body->work->columns;
	struct feature_row row = feature_row_of(columns, 0);

	describe(&row, body);
	bridge_add_row(bridge, model, columns, 0,
		       feature_row_size(row, columns));
}

VIEW(body_first)
{
	prepare(bridge);
	add_block_rows(bridge, &body_first_model, score_needs_first,
		       features_of_block);
}

/* The models for the other kinds of page take the same rows. */
VIEW(body_second)
{
	struct body *body = prepare(bridge);

	score_first(body);
	add_block_rows(bridge, &body_article_model, score_needs_second,
		       features_of_context);
	if (body->work->profile_mass > 0)
		add_page_row(bridge, &body_is_article_model, features_of_page);
}

/* The text that wash-density gives, and what its type and confidence rest on.
 */
VIEW(body_choice)
{
	struct body *body = prepare(bridge);

	body_decide(body, &bridge->article.shown.page);
	article_set_fields(&bridge->article, &bridge->record,
			   (struct article_forms){0});
	bridge_add_text(bridge, "answer", record_text(&bridge->record, "text"));
	bridge_add_text(bridge, "title", record_text(&bridge->record, "title"));
	bridge_add_text(bridge, "page_type",
			span_of(page_type_name(body->type)));
	if (page_type_may_be_wall(body) && body->blocks.count)
		add_page_row(bridge, &body_is_wall_model, features_of_wall);
	if (body->root)
		add_page_row(bridge, &body_confidence_model,
			     features_of_choice);
}
