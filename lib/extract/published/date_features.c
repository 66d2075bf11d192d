/* What the model knows of each mention. */
#include "extract/published/date_search.h"

#include <stdlib.h>

#include "page/items/topic.h"
#include "page/roles/roles.h"

/* What all mentions together say. */
struct survey {
	int32_t newest, oldest;
	int32_t published, modified; /* as declared; or 0 */
	int days, shown;
	bool same_day_before[MENTION_LIMIT];
	bool repeated[MENTION_LIMIT]; /* and in the same shape: it has no vote
				       */
};

/* How one mention stands among the others. */
struct standing {
	int sources[MENTION_SOURCE_COUNT]; /* that agree, other than as
					      "modified" */
	int as_published, as_modified, shown, timed;
	int newer, older;        /* days */
	int nearer;              /* other days shown nearer the headline */
	int alike, alike_before; /* other days in the same shape of markup */
	int repeats;             /* the same day in that shape */
	int next_day;            /* declared a day off, as zones may make it */
	uint32_t nearest;        /* the agreeing mention's distance */
};

static bool is_declared(const struct mention *mention)
{
	return mention->source <= MENTION_META;
}

/* A date is seldom far before its headline, so that way counts double. */
static uint32_t distance_of(const struct date_search *search,
			    const struct mention *mention)
{
	if (!mention->node)
		return INT32_MAX;
	int64_t offset = date_search_offset(search, mention);
	return (uint32_t)(offset < 0 ? -2 * offset : offset);
}

static void take_survey(const struct date_search *search, struct survey *survey)
{
	*survey = (struct survey){.oldest = INT32_MAX, .newest = INT32_MIN};
	for (size_t i = 0; i < search->count; i++) {
		const struct mention *mention = &search->mentions[i];
		for (size_t k = 0; k < i; k++) {
			const struct mention *earlier = &search->mentions[k];
			if (earlier->day != mention->day)
				continue;
			survey->same_day_before[i] = true;
			survey->repeated[i] |= earlier->node &&
					       earlier->shape == mention->shape;
		}
		survey->days += !survey->same_day_before[i];
		survey->shown += mention->node != 0;
		survey->newest = MAXIMUM(survey->newest, mention->day);
		survey->oldest = MINIMUM(survey->oldest, mention->day);
		int32_t *day = mention->match.role == DATE_ROLE_MODIFIED
				       ? &survey->modified
				       : &survey->published;
		if (is_declared(mention) && !*day)
			*day = mention->day;
	}
}

static void add_agreeing(const struct date_search *search,
			 const struct mention *other, struct standing *standing)
{
	enum date_role role = other->match.role;
	standing->sources[other->source] += role != DATE_ROLE_MODIFIED;
	standing->as_published += role == DATE_ROLE_PUBLISHED;
	standing->as_modified += role == DATE_ROLE_MODIFIED;
	standing->shown += other->node != 0;
	standing->timed += other->match.date.precision > DATE_DAY;
	standing->nearest =
		MINIMUM(standing->nearest, distance_of(search, other));
}

static struct standing standing_of(const struct date_search *search,
				   const struct survey *survey,
				   const struct mention *mention)
{
	struct standing standing = {.nearest = INT32_MAX};
	uint32_t distance = distance_of(search, mention);
	for (size_t i = 0; i < search->count; i++) {
		const struct mention *other = &search->mentions[i];
		if (other->day == mention->day) {
			standing.repeats +=
				other->node && other->shape == mention->shape;
			if (!survey->repeated[i])
				add_agreeing(search, other, &standing);
			continue;
		}
		if (!survey->same_day_before[i]) {
			standing.newer += other->day > mention->day;
			standing.older += other->day < mention->day;
		}
		standing.nearer += distance_of(search, other) < distance;
		standing.next_day += is_declared(other) &&
				     abs(other->day - mention->day) == 1;
		if (mention->node && other->shape == mention->shape) {
			standing.alike++;
			standing.alike_before += other->node < mention->node;
		}
	}
	return standing;
}

/* 0: another month; 1: none given; 2: the same month; 3: the same day. */
static int agreement(struct date given, struct date date)
{
	if (!given.precision)
		return 1;
	if (given.year != date.year || given.month != date.month)
		return 0;
	return 2 + (given.precision >= DATE_DAY && given.day == date.day);
}

/* The nearest ancestor of the headline that holds the mention. */
static node_id shared_ancestor(const struct date_search *search, node_id id,
			       int *levels)
{
	const struct document *document = &search->page->document;
	node_id shared = search->headline;
	for (; shared && !html_contains(document, shared, id); ++*levels)
		shared = html_parent(document, shared);
	return shared;
}

static void put_own(struct feature_row *row, const struct mention *mention)
{
	const struct date_match *match = &mention->match;
	FEATURE(row, "source", mention->source);
	FEATURE(row, "as_published", match->role == DATE_ROLE_PUBLISHED);
	FEATURE(row, "as_modified", match->role == DATE_ROLE_MODIFIED);
	FEATURE(row, "as_unrelated", match->role == DATE_ROLE_UNRELATED);
	FEATURE(row, "has_time", match->date.precision > DATE_DAY);
	FEATURE(row, "before_1998", match->date.year < 1998);
	FEATURE(row, "set_off", match->set_off);
	FEATURE(row, "alone", match->alone);
	FEATURE(row, "in_byline", match->byline);
	FEATURE_EACH(row, place, PLACE_DATE, PLACE_COUNT,
		     mention->places >> place & 1);
}

static void put_position(struct feature_row *row,
			 const struct date_search *search,
			 const struct mention *mention)
{
	const struct document *document = &search->page->document;
	const struct date_leaf *leaves = search->leaves.items;
	const struct date_leaf *leaf = &leaves[mention->leaf];
	bool shown = mention->node, led = shown && search->headline;
	int levels = 0;
	node_id shared = shared_ancestor(search, mention->node, &levels);
	float total = (float)leaves[search->leaves.count].offset;
	FEATURE(row, "bytes_from_headline",
		led ? feature_of_offset(
			      (float)date_search_offset(search, mention))
		    : 0);
	FEATURE(row, "texts_from_headline",
		led ? feature_of_offset((float)mention->leaf -
					(float)search->headline_leaf)
		    : 0);
	FEATURE(row, "levels_from_headline", led ? levels : UINT8_MAX);
	FEATURE(row, "share_around_headline",
		led ? feature_of_share(
			      (float)(html_end(document, shared) - shared),
			      (float)html_end(document, 0))
		    : UINT8_MAX);
	FEATURE(row, "position",
		shown ? feature_of_share((float)leaf->offset, total) : 0);
	FEATURE(row, "text_size",
		feature_of_count((float)(mention->source == MENTION_TEXT
						 ? leaf[1].offset - leaf->offset
						 : 0)));
	/* Whether a long text follows soon, as a story follows its byline. */
	size_t end = MINIMUM(mention->leaf + 12, search->leaves.count);
	FEATURE(row, "text_following",
		feature_of_count((
			float)(shown ? leaves[end].offset - leaf->offset : 0)));
}

static void put_standing(struct feature_row *row,
			 const struct standing *standing)
{
	int kinds = 0;
	for (int source = 0; source < MENTION_SOURCE_COUNT; source++)
		kinds += standing->sources[source] > 0;
	FEATURE_GROUP("same_day",
		      FEATURE_EACH(row, source, MENTION_LINKED,
				   MENTION_SOURCE_COUNT,
				   MINIMUM(standing->sources[source], 3)));
	FEATURE(row, "same_day_sources", kinds);
	FEATURE(row, "same_day_published", standing->as_published);
	FEATURE(row, "same_day_modified", standing->as_modified);
	FEATURE(row, "same_day_shown", standing->shown);
	FEATURE(row, "same_day_timed", standing->timed);
	FEATURE(row, "newer_days", standing->newer);
	FEATURE(row, "older_days", standing->older);
	FEATURE(row, "nearer_days", standing->nearer);
	FEATURE(row, "alike",
		standing->alike + MAXIMUM(standing->repeats - 2, 0));
	FEATURE(row, "alike_before", standing->alike_before);
	FEATURE(row, "declared_a_day_off", standing->next_day);
	FEATURE(row, "same_day_distance",
		feature_of_count((float)standing->nearest));
}

static int days_from(int32_t declared, int32_t day)
{
	return declared ? feature_of_offset((float)(day - declared)) : 0;
}

static void put_page(struct feature_row *row, const struct date_search *search,
		     const struct survey *survey, const struct mention *mention)
{
	enum topic_kind kind = page_topic(search->page)->kind;
	FEATURE(row, "agrees_with_url",
		agreement(search->address.date, mention->match.date));
	FEATURE(row, "agrees_with_image",
		agreement(search->image, mention->match.date));
	FEATURE(row, "days_from_published",
		days_from(survey->published, mention->day));
	FEATURE(row, "days_from_modified",
		days_from(survey->modified, mention->day));
	FEATURE(row, "days_before_newest",
		feature_of_count((float)(survey->newest - mention->day)));
	FEATURE(row, "days_after_oldest",
		feature_of_count((float)(mention->day - survey->oldest)));
	FEATURE(row, "page_days", survey->days);
	FEATURE(row, "page_dates_shown", survey->shown);
	FEATURE(row, "page_declares", search->declares);
	FEATURE(row, "page_is_article",
		search->is_article || kind == TOPIC_ARTICLE);
	FEATURE(row, "page_has_author", search->has_author);
	FEATURE(row, "page_has_headline", search->headline != 0);
}

/* What kind of page it is: a story, or a list, a product, a manual. */
static void put_kind(struct feature_row *row, const struct date_search *search)
{
	const uint32_t *tags = search->tag_counts;
	enum topic_kind kind = page_topic(search->page)->kind;
	span path = date_link_path(search->url);
	role_set roles = roles_of_url(path);
	int depth = 0, words = 0, digits = 0;
	for (size_t i = 0; i < path.size; i++) {
		depth += path.data[i] != '/' && (!i || path.data[i - 1] == '/');
		words += path.data[i] == '-' || path.data[i] == '_';
		digits += ascii_is_digit(path.data[i]);
	}

	FEATURE(row, "path_depth", search->url.size ? depth : 2);
	FEATURE(row, "path_words", search->url.size ? words : 4);
	FEATURE(row, "path_digits", digits);
	FEATURE(row, "path_of_story", !!(roles & URL_ROLE(STORY)));
	FEATURE(row, "path_of_other", !!(roles & URL_ROLE(OTHER_PAGE)));
	FEATURE(row, "is_product", search->is_product || kind == TOPIC_WORK);
	FEATURE(row, "prose_share",
		feature_of_share(
			(float)search->prose_size,
			(float)search->leaves.items[search->leaves.count]
				.offset));
	FEATURE(row, "links", feature_of_count((float)tags[TAG_A]));
	FEATURE(row, "paragraphs", feature_of_count((float)tags[TAG_P]));
	FEATURE(row, "articles", feature_of_count((float)tags[TAG_ARTICLE]));
	FEATURE(row, "h3s", feature_of_count((float)tags[TAG_H3]));
	FEATURE(row, "times", feature_of_count((float)tags[TAG_TIME]));
	FEATURE(row, "buttons", feature_of_count((float)tags[TAG_BUTTON]));
	FEATURE(row, "code_elements", feature_of_count((float)tags[TAG_CODE]));
	FEATURE(row, "images", feature_of_count((float)tags[TAG_IMG]));
}

size_t date_search_describe(struct date_search *search)
{
	struct survey survey;
	struct feature_row row;
	if (!search->count)
		return 0;
	take_survey(search, &survey);
	/* The first row comes last, and goes on with the page's features. */
	for (size_t i = search->count; i--;) {
		const struct mention *mention = &search->mentions[i];
		struct standing standing =
			standing_of(search, &survey, mention);
		row = feature_row_of(search->features, i);
		put_own(&row, mention);
		put_position(&row, search, mention);
		put_standing(&row, &standing);
		put_page(&row, search, &survey, mention);
	}
	struct feature_row own_end = row;
	FEATURE_GROUP("page", put_kind(&row, search));
	feature_copy_to_all(own_end, row);
	return feature_row_size(row, search->features);
}
