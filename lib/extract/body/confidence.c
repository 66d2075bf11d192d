/* Predicts the F1 of the chosen text against the true body. */
#include "extract/body/body_work.h"

#define NO_STORY_CONFIDENCE 0.49F

/* Sums over the kept blocks; those of floats are weighted by size. */
struct choice {
	struct body_totals kept;
	float mass, doubt, words, inner_words, names, walled, hidden;
	uint32_t runs, first, in_description, in_title;
};

static void add_kept(struct choice *choice, const struct body *body,
		     uint32_t index)
{
	const struct block *block = &body->blocks.items[index];
	const struct body_detail *detail = &body->work->details.items[index];
	const struct body_lineage *lineage =
		&body->work->lineages.items[detail->holder];
	float size = (float)block->size;

	if (!choice->kept.count++)
		choice->first = index;
	choice->runs += !index || !block[-1].kept;
	choice->kept.size += block->size;
	choice->kept.link_size += block->link_size;
	choice->kept.prose += detail->prose;
	choice->kept.mass += size * block->score;
	choice->words += size * (float)detail->meaning.body;
	choice->inner_words += size * (float)detail->meaning.inner;
	choice->names += size * (float)lineage->apart;
	choice->hidden += block->flags & BLOCK_HIDDEN ? size : 0;
	if (detail->text_roles & (TEXT_ROLE(WALL) | TEXT_ROLE(LOGIN)))
		choice->walled += size;
	choice->in_description =
		MAXIMUM(choice->in_description, detail->in_description);
	choice->in_title = MAXIMUM(choice->in_title, detail->in_title);
}

void features_of_choice(struct feature_row *row, const struct body *body)
{
	const struct body_work *work = body->work;
	struct choice choice = {0};
	float size;

	for (uint32_t i = 0; i < body->blocks.count; i++) {
		const struct block *block = &body->blocks.items[i];
		float mass = (float)block->size * block->score;

		choice.mass += mass;
		choice.doubt += mass * (1 - block->score);
		if (block->kept)
			add_kept(&choice, body, i);
	}
	size = (float)choice.kept.size + 1;
	FEATURE(row, "expected_f1",
		feature_of_share(2 * choice.kept.mass, size + choice.mass));
	FEATURE(row, "expected_precision",
		feature_of_share(choice.kept.mass, size));
	FEATURE(row, "expected_recall",
		feature_of_share(choice.kept.mass, choice.mass));
	FEATURE(row, "doubt", feature_of_share(choice.doubt, size));
	FEATURE(row, "size", feature_of_count(size));
	FEATURE(row, "prose", feature_of_count(choice.kept.prose));
	FEATURE(row, "runs", feature_of_count((float)choice.runs));
	FEATURE(row, "link_density",
		feature_of_share((float)choice.kept.link_size, size));
	FEATURE(row, "share_of_page",
		feature_of_share(size, (float)box_at(work, 0)->totals.size));
	FEATURE(row, "wall_words", feature_of_share(choice.walled, size));
	FEATURE(row, "title_of_wall", !!(work->title_roles & TEXT_ROLE(WALL)));
	FEATURE(row, "text_inner_weight",
		feature_of_weight((int)(choice.inner_words / size)));
	FEATURE(row, "hidden_share", feature_of_share(choice.hidden, size));
	FEATURE(row, "text_weight",
		feature_of_weight((int)(choice.words / size)));
	FEATURE(row, "names_weight",
		feature_of_weight((int)(choice.names / size)));
	FEATURE(row, "stems_in_description", choice.in_description);
	FEATURE(row, "stems_in_title", choice.in_title);
	FEATURE(row, "blocks_from_headline",
		work->headline ? feature_of_offset((float)choice.first -
						   (float)work->headline)
			       : 255);
	FEATURE(row, "core_fit", feature_of_share(work->core_fit, 1));
	FEATURE(row, "is_article",
		feature_of_share(work->kinds[KIND_ARTICLE], 1));
	FEATURE(row, "is_forum", feature_of_share(work->kinds[KIND_FORUM], 1));
	FEATURE(row, "page_article_weight",
		feature_of_weight(work->type_weights[PAGE_ARTICLE]));
	FEATURE(row, "page_forum_weight",
		feature_of_weight(work->type_weights[PAGE_FORUM]));
}

float confidence_of(const struct body *body)
{
	struct feature_row row = feature_row_of(body->work->columns, 0);

	if (!body->root)
		return 0;
	features_of_choice(&row, body);
	float f1 = model_chance(&body_confidence_model, body->work->columns);

	/* Their text may be just what the page has, and yet it is no story. */
	return body->type == PAGE_WALL || body->type == PAGE_LISTING
		       ? f1 * NO_STORY_CONFIDENCE
		       : f1;
}
