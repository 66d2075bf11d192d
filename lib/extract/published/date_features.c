/* What the model knows of each mention. tests/train/date.py fits it. */
#include "extract/published/date_search.h"

#include <stdlib.h>

#include "page/hint.h"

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

struct writer {
	feature_column *columns;
	size_t row, count;
};

static void put(struct writer *writer, int value)
{
	writer->columns[writer->count++][writer->row] =
		(uint8_t)MINIMUM(value, UINT8_MAX);
}

static void put_count(struct writer *writer, size_t count)
{
	put(writer, feature_of_count((float)count));
}

static void put_own(struct writer *writer, const struct mention *mention)
{
	const struct date_match *match = &mention->match;
	put(writer, mention->source);
	put(writer, match->role == DATE_ROLE_PUBLISHED);
	put(writer, match->role == DATE_ROLE_MODIFIED);
	put(writer, match->role == DATE_ROLE_UNRELATED);
	put(writer, match->date.precision > DATE_DAY);
	put(writer, match->date.year < 1998);
	put(writer, match->set_off);
	put(writer, match->alone);
	put(writer, match->byline);
	for (int place = 0; place < PLACE_COUNT; place++)
		put(writer, (int)(mention->places >> place & 1));
}

static void put_position(struct writer *writer,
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
	put(writer,
	    led ? feature_of_offset((float)date_search_offset(search, mention))
		: 0);
	put(writer, led ? feature_of_offset((float)mention->leaf -
					    (float)search->headline_leaf)
			: 0);
	put(writer, led ? levels : UINT8_MAX);
	put(writer,
	    led ? feature_of_share((float)(html_end(document, shared) - shared),
				   (float)html_end(document, 0))
		: UINT8_MAX);
	put(writer, shown ? feature_of_share((float)leaf->offset, total) : 0);
	put_count(writer, mention->source == MENTION_TEXT
				  ? leaf[1].offset - leaf->offset
				  : 0);
	/* Whether a long text follows soon, as a story follows its byline. */
	size_t end = MINIMUM(mention->leaf + 12, search->leaves.count);
	put_count(writer, shown ? leaves[end].offset - leaf->offset : 0);
}

static void put_standing(struct writer *writer, const struct standing *standing)
{
	int kinds = 0;
	for (int source = 0; source < MENTION_SOURCE_COUNT; source++) {
		put(writer, MINIMUM(standing->sources[source], 3));
		kinds += standing->sources[source] > 0;
	}
	put(writer, kinds);
	put(writer, standing->as_published);
	put(writer, standing->as_modified);
	put(writer, standing->shown);
	put(writer, standing->timed);
	put(writer, standing->newer);
	put(writer, standing->older);
	put(writer, standing->nearer);
	put(writer, standing->alike + MAXIMUM(standing->repeats - 2, 0));
	put(writer, standing->alike_before);
	put(writer, standing->next_day);
	put_count(writer, standing->nearest);
}

static int days_from(int32_t declared, int32_t day)
{
	return declared ? feature_of_offset((float)(day - declared)) : 0;
}

static void put_page(struct writer *writer, const struct date_search *search,
		     const struct survey *survey, const struct mention *mention)
{
	const struct linked_object *topic = search->metadata->topic;
	put(writer, agreement(search->address.date, mention->match.date));
	put(writer, agreement(search->image, mention->match.date));
	put(writer, days_from(survey->published, mention->day));
	put(writer, days_from(survey->modified, mention->day));
	put_count(writer, survey->newest - mention->day);
	put_count(writer, mention->day - survey->oldest);
	put(writer, survey->days);
	put(writer, survey->shown);
	put(writer, search->declares);
	put(writer,
	    search->is_article || (topic && topic->kind == LINKED_ARTICLE));
	put(writer, search->has_author);
	put(writer, search->headline != 0);
}

static const hint_word story_paths[] = {"blog",  "news",  "artic",  "artik",
					"post",  "story", "thread", "topic",
					"press", ""};
static const hint_word other_paths[] = {
	"product", "shop",    "item", "itm",     "collection", "categor", "tag",
	"docs",    "service", "list", "section", "search",     "app",     ""};

/* What kind of page it is: a story, or a list, a product, a manual. */
static void put_kind(struct writer *writer, const struct date_search *search)
{
	static const uint8_t tags[] = {TAG_A,    TAG_P,    TAG_ARTICLE,
				       TAG_H3,   TAG_TIME, TAG_BUTTON,
				       TAG_CODE, TAG_IMG};
	const struct linked_object *topic = search->metadata->topic;
	struct buffer *padded = &search->page->scratch;
	padded->size = 0;
	buffer_reserve(padded, 0);
	buffer_add(padded, date_link_path(search->url));
	span path = buffer_span(padded);
	int depth = 0, words = 0, digits = 0;
	for (size_t i = 0; i < path.size; i++) {
		depth += path.data[i] != '/' && (!i || path.data[i - 1] == '/');
		words += path.data[i] == '-' || path.data[i] == '_';
		digits += ascii_is_digit(path.data[i]);
	}

	put(writer, search->url.size ? depth : 2);
	put(writer, search->url.size ? words : 4);
	put(writer, digits);
	put(writer, hint_in_text(path, story_paths));
	put(writer, hint_in_text(path, other_paths));
	put(writer,
	    search->is_product || (topic && topic->kind == LINKED_WORK));
	put(writer,
	    feature_of_share(
		    (float)search->prose_size,
		    (float)search->leaves.items[search->leaves.count].offset));
	for (size_t i = 0; i < COUNT_OF(tags); i++)
		put_count(writer, search->tag_counts[tags[i]]);
}

size_t date_search_features(const struct date_search *search,
			    feature_column columns[DATE_FEATURE_LIMIT])
{
	struct survey survey;
	struct writer writer = {columns};
	take_survey(search, &survey);
	for (; writer.row < search->count; writer.row++) {
		const struct mention *mention = &search->mentions[writer.row];
		struct standing standing =
			standing_of(search, &survey, mention);
		writer.count = 0;
		put_own(&writer, mention);
		put_position(&writer, search, mention);
		put_standing(&writer, &standing);
		put_page(&writer, search, &survey, mention);
	}
	size_t shared = writer.count;
	writer.row = 0;
	put_kind(&writer, search);
	for (; shared < writer.count; shared++)
		memset(columns[shared], columns[shared][0], search->count);
	return writer.count;
}
