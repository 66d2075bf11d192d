/* Tells what sort of page this is, from its first scores and its census. */
#include "extract/body/choice.h"
#include "page/items/topic.h"
#include "page/meta_tags.h"
#include "page/shell.h"
#include "text/words/words.h"

/* A kind of page that is less likely than this has no say. */
#define UNLIKELY_KIND 0.1F
/* No wall has more to say, though a sign-up may come with its terms. */
#define WALL_SIZE_LIMIT 4000
#define LOGIN_SIZE_LIMIT 10000
#define WALL_CHANCE 0.5F
#define SURE_WALL_CHANCE 0.97F
#define LEAST_TITLE_SHARE 0.7
#define LEAST_WALL_SHARE                                                       \
	0.25F /* of its text, in blocks with a wall's words                    \
	       */

const char *page_type_name(enum page_type type)
{
	static const char *const names[PAGE_TYPE_COUNT] = {
		[PAGE_ARTICLE] = "article",
		[PAGE_FORUM] = "forum",
		[PAGE_PRODUCT] = "product",
		[PAGE_LISTING] = "listing",
		[PAGE_DOCUMENTATION] = "documentation",
		[PAGE_OTHER] = "other",
		[PAGE_WALL] = "wall",
	};

	return names[type];
}

/* Over the blocks that are scored. */
struct block_census {
	float blocks, size, bylines, paragraphs, headings, linked_headings,
		cut_short;
	float wall_size, logins, controls;
	bool has_wall_heading;
};

static struct block_census count_blocks(const struct body *body)
{
	struct block_census census = {0};

	for (size_t i = 0; i < body->blocks.count; i++) {
		const struct block *block = &body->blocks.items[i];
		const struct body_detail *detail = detail_at(body, i);
		bool is_heading = i && detail->heading == i;

		if (detail->is_boilerplate || block->flags & BLOCK_HIDDEN)
			continue;
		census.blocks++;
		census.size += (float)block->size;
		census.bylines += i - body->work->headline + 4 < 12 &&
				  (detail->text_roles & TEXT_ROLE(BYLINE) ||
				   body->work->lineages.items[detail->holder]
					   .roles[ROLE_BYLINE]);
		census.paragraphs += block->size > 200 && block->score > 0.5F;
		census.headings += is_heading;
		census.linked_headings += is_heading && detail->ends_linked;
		census.cut_short += detail->ending == MARK_ELLIPSIS;
		census.logins += !!(detail->text_roles & TEXT_ROLE(LOGIN));
		census.controls += !!(block->flags & BLOCK_CONTROL);
		if (!(detail->text_roles & TEXT_ROLE(WALL)))
			continue;
		census.wall_size += (float)block->size;
		census.has_wall_heading |= block_is_heading(body, i);
	}
	return census;
}

static void put_blocks(struct feature_row *row, const struct body *body)
{
	const struct body_totals *page = &box_at(body->work, 0)->totals;
	struct block_census census = count_blocks(body);

	FEATURE(row, "count", feature_of_count(census.blocks));
	FEATURE(row, "size", feature_of_count(census.size));
	FEATURE(row, "prose", feature_of_count(page->prose));
	FEATURE(row, "teasers", feature_of_count((float)page->teasers));
	FEATURE(row, "prices", feature_of_count((float)page->prices));
	FEATURE(row, "bylines_by_headline", (unsigned)census.bylines);
	FEATURE(row, "paragraphs", feature_of_count(census.paragraphs));
	FEATURE(row, "headings", feature_of_count(census.headings));
	FEATURE(row, "linked_headings",
		feature_of_share(census.linked_headings, census.headings));
	FEATURE(row, "cut_short", feature_of_count(census.cut_short));
	FEATURE(row, "controls",
		feature_of_share(census.controls, census.blocks));
	FEATURE(row, "logins", feature_of_share(census.logins, census.blocks));
	FEATURE(row, "wall_words",
		feature_of_share(census.wall_size, census.size));
}

static bool is_topic(const struct page_topic *topic, const char *type)
{
	return (topic->item && item_is_a(topic->item, span_of(type))) ||
	       (topic->web_page && item_is_a(topic->web_page, span_of(type)));
}

static void put_declared(struct feature_row *row, struct page *page)
{
	const struct page_topic *topic = page_topic(page);

	FEATURE(row, "article", topic->kind == TOPIC_ARTICLE);
	FEATURE(row, "product", is_topic(topic, "Product"));
	FEATURE(row, "collection", is_topic(topic, "CollectionPage"));
	FEATURE(row, "discussion",
		is_topic(topic, "DiscussionForumPosting") ||
			is_topic(topic, "QAPage"));
	FEATURE(row, "published",
		!!page_raw_meta(page, "article:published_time").size);
}

static void put_url(struct feature_row *row, const struct page *page)
{
	span rest = page->base, last = NO_SPAN;
	unsigned parts = 0;

	FEATURE(row, "login",
		!!(roles_of_name(PART_STORY_ROLE, rest) & STORY_ROLE(LOGIN)));
	for (rest = span_cut(&rest, '?'); rest.data;) {
		span part = span_cut(&rest, '/');

		if (part.size && ++parts > 2)
			last = part;
	}
	FEATURE(row, "parts", parts);
	FEATURE(row, "last_part_size", (unsigned)last.size);
	FEATURE(row, "story", !!(roles_of_url(page->base) & URL_ROLE(STORY)));
}

static void put_census(struct feature_row *row, const struct body *body)
{
	const struct body_work *work = body->work;
	const struct body_census *census = &work->census;

	FEATURE_EACH(row, type, PAGE_ARTICLE, PAGE_TYPE_COUNT,
		     feature_of_weight(work->type_weights[type]));
	FEATURE_GROUP("blocks", put_blocks(row, body));
	FEATURE_GROUP("declared", put_declared(row, work->page));
	FEATURE(row, "code", feature_of_count((float)census->code));
	FEATURE(row, "code_per_block",
		feature_of_share((float)census->code,
				 (float)body->blocks.count));
	FEATURE(row, "pictures", feature_of_count((float)census->pictures));
	FEATURE(row, "fields", feature_of_count((float)census->fields));
	FEATURE(row, "passwords", census->passwords);
	FEATURE(row, "passwords_aside", census->passwords_aside);
	FEATURE(row, "title_of_wall", !!(work->title_roles & TEXT_ROLE(WALL)));
	FEATURE(row, "title_of_login",
		!!(work->title_roles & TEXT_ROLE(LOGIN)));
	FEATURE_GROUP("url", put_url(row, work->page));
}

/* A page is described by what its likely text is like. */
void features_of_page(struct feature_row *row, const struct body *body)
{
	const struct body_work *work = body->work;
	const struct body_totals *page = &box_at(work, 0)->totals;

	FEATURE_GROUP("page", put_census(row, body));
	FEATURE(row, "core_fit", feature_of_share(work->core_fit, 1));
	FEATURE(row, "top_score", feature_of_share(work->top_score, 1));
	FEATURE(row, "mass", feature_of_count(page->mass));
	FEATURE(row, "mean_score",
		feature_of_share(page->mass, (float)page->size));
	FEATURE_GROUP("mean", FEATURE_NAMES_OF(features_of_block));
	for (size_t f = 0; f < work->profile_size; f++)
		feature_write(row,
			      feature_of_share(work->profile[f],
					       work->profile_mass * UINT8_MAX));
}

void features_of_wall(struct feature_row *row, const struct body *body)
{
	FEATURE_GROUP("page", put_census(row, body));
	features_of_choice(row, body);
}

static float rounded(float chance)
{
	if (chance < UNLIKELY_KIND)
		return 0;
	return chance > 1 - UNLIKELY_KIND ? 1 : chance;
}

/* Shares out what is left of the chance once `article` has had its part. */
static void judge_rest(float *chances, feature_column *columns)
{
	static const struct model *const models[PAGE_WALL] = {
		[PAGE_FORUM] = &body_is_forum_model,
		[PAGE_PRODUCT] = &body_is_product_model,
		[PAGE_LISTING] = &body_is_listing_model,
		[PAGE_DOCUMENTATION] = &body_is_documentation_model,
		[PAGE_OTHER] = &body_is_other_model,
	};
	float sum = 1e-6F;

	for (int type = PAGE_FORUM; type < PAGE_WALL; type++)
		sum += chances[type] = model_chance(models[type], columns);
	for (int type = PAGE_FORUM; type < PAGE_WALL; type++)
		chances[type] *= (1 - chances[PAGE_ARTICLE]) / sum;
}

/* The tools that write manuals sign their pages. Some write blogs too. */
static bool is_made_as_manual(struct page *page)
{
	role_set tool = roles_of_name(PART_STORY_ROLE,
				      page_raw_meta(page, "generator"));

	return tool & STORY_ROLE(MANUAL_TOOL) &&
	       !page_raw_meta(page, "article:published_time").size &&
	       !is_topic(page_topic(page), "BlogPosting");
}

void page_type_judge(struct body *body)
{
	struct body_work *work = body->work;
	struct feature_row row = feature_row_of(work->columns, 0);
	float chances[PAGE_WALL] = {0};

	if (is_made_as_manual(work->page)) {
		chances[PAGE_DOCUMENTATION] = 1;
	} else if (work->profile_mass > 0) {
		features_of_page(&row, body);
		chances[PAGE_ARTICLE] = rounded(
			model_chance(&body_is_article_model, work->columns));
		if (chances[PAGE_ARTICLE] < 1)
			judge_rest(chances, work->columns);
	}
	body->type = PAGE_OTHER;
	for (int type = PAGE_ARTICLE; type < PAGE_OTHER; type++)
		if (chances[type] > chances[body->type])
			body->type = type;
	work->kinds[KIND_ARTICLE] = chances[PAGE_ARTICLE];
	work->kinds[KIND_FORUM] = rounded(chances[PAGE_FORUM]);
	work->kinds[KIND_OTHER] = rounded(1 - work->kinds[KIND_ARTICLE] -
					  work->kinds[KIND_FORUM]);
}

bool page_type_may_be_wall(const struct body *body)
{
	return body_kept_size(body) < (body->work->census.passwords
					       ? LOGIN_SIZE_LIMIT
					       : WALL_SIZE_LIMIT);
}

/* A wall in a story's place has another title than the URL's slug. */
static bool answers_to_url(const struct body_work *work)
{
	span path = url_split_written(work->page->url).path;

	return path.size && !work->census.fields &&
	       words_share(work->title, path) > LEAST_TITLE_SHARE;
}

/* Size alone must not decide, since short stories and small shops are real. */
static bool has_sign_of_wall(const struct body *body)
{
	const struct body_work *work = body->work;
	struct block_census census = count_blocks(body);

	if (work->title_roles & (TEXT_ROLE(WALL) | TEXT_ROLE(LOGIN)))
		return true;
	return !answers_to_url(work) &&
	       (work->census.passwords || census.logins ||
		census.has_wall_heading ||
		census.wall_size >= census.size * LEAST_WALL_SHARE);
}

bool page_type_is_wall(const struct body *body)
{
	struct body_work *work = body->work;
	struct feature_row row = feature_row_of(work->columns, 0);

	if (!page_type_may_be_wall(body) || is_made_as_manual(work->page))
		return false;
	if (body_kept_size(body) < SHORT_SIZE && page_is_shell(work->page))
		return true;
	features_of_wall(&row, body);
	return body->blocks.count && has_sign_of_wall(body) &&
	       model_chance(&body_is_wall_model, work->columns) >
		       (answers_to_url(work) ? SURE_WALL_CHANCE : WALL_CHANCE);
}
