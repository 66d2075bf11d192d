#include "feed/query/ranking.h"

#include "core/hashset.h"
#include "feed/query/sortkey.h"

enum { FEWEST_TO_PRUNE = 1024 };

static int by_key(const void *left, const void *right)
{
	const struct ranking_pick *a = left, *b = right;
	int order = span_compare(a->key, b->key);
	return order ? order : COMPARE(a->order, b->order);
}

static int by_group(const void *left, const void *right)
{
	const struct ranking_pick *a = left, *b = right;
	return a->group != b->group ? COMPARE(a->group, b->group)
				    : COMPARE(a->order, b->order);
}

static int by_rank(const void *left, const void *right)
{
	const struct rank *a = left, *b = right;
	int order = span_compare(a->key, b->key);
	if (!order)
		order = COMPARE(b->date, a->date);
	if (!order)
		order = COMPARE(b->seen, a->seen);
	return order ? order : COMPARE(a->picks->order, b->picks->order);
}

/* Forgets what is past the limit, so that a top ten needs little memory. */
static void prune(struct ranking *ranking)
{
	qsort(ranking->picks.items, ranking->picks.count,
	      sizeof(struct ranking_pick), by_key);
	ranking->picks.count = ranking->limit;
	struct arena keys = {0};
	vector_each(pick, &ranking->picks)
		ranking->worst = pick->key = arena_copy(&keys, pick->key);
	arena_free(&ranking->keys);
	ranking->keys = keys;
}

bool ranking_add(struct ranking *ranking, struct ranking_pick pick)
{
	ranking->has_open_keys |= sortkey_is_open(pick.key);
	if (!ranking->has_open_keys && ranking->worst.data &&
	    span_compare(pick.key, ranking->worst) >= 0)
		return false;
	pick.key =
		pick.key.size ? arena_copy(&ranking->keys, pick.key) : NO_SPAN;
	vector_push(&ranking->picks, pick);
	if (!ranking->folds && !ranking->has_open_keys &&
	    ranking->picks.count >= FEWEST_TO_PRUNE &&
	    ranking->picks.count / 2 >= ranking->limit)
		prune(ranking);
	return true;
}

/* A group takes the best key and the earliest dates of its picks. */
static struct rank fold(const struct ranking_pick *picks, size_t available)
{
	struct rank rank = {picks, 1, picks->key};
	struct dating dating = picks->dating;
	for (; rank.count < available; rank.count++) {
		const struct ranking_pick *pick = &picks[rank.count];
		if (pick->group != picks->group)
			break;
		dating_merge(&dating, pick->dating);
		if (span_compare(pick->key, rank.key) < 0)
			rank.key = pick->key;
	}
	rank.date = dating_rank(dating);
	rank.seen = dating_seconds(dating.seen);
	return rank;
}

static void keep_best_ranks(struct ranking *ranking)
{
	if (ranking->folds)
		qsort(ranking->ranks.items, ranking->ranks.count,
		      sizeof(struct rank), by_rank);
	ranking->ranks.count = MINIMUM(ranking->ranks.count, ranking->limit);
}

static bool has_group_of_several(const struct ranking *ranking)
{
	struct hashset groups = {0};
	hashset_reserve(&groups, ranking->picks.count);
	size_t i = 0;
	while (i < ranking->picks.count &&
	       hashset_add(&groups, ranking->picks.items[i].group))
		i++;
	hashset_free(&groups);
	return i < ranking->picks.count;
}

void ranking_finish(struct ranking *ranking)
{
	struct ranking_pick *picks = ranking->picks.items;
	size_t count = ranking->picks.count, limit = ranking->limit;
	if (!count || !limit)
		return;
	for (size_t i = 0; ranking->has_open_keys && i < count; i++)
		if (sortkey_is_open(picks[i].key))
			sortkey_settle((char *)picks[i].key.data,
				       &picks[i].key.size);
	if (!ranking->folds || has_group_of_several(ranking))
		qsort(picks, count, sizeof *picks,
		      ranking->folds ? by_group : by_key);
	bool is_full = false;
	for (size_t i = 0; i < count;) {
		struct rank rank =
			fold(&picks[i], ranking->folds ? count - i : 1);
		i += rank.count;
		if (is_full &&
		    by_rank(&rank, &ranking->ranks.items[limit - 1]) > 0)
			continue;
		vector_push(&ranking->ranks, rank);
		if (ranking->ranks.count / 2 >= limit) {
			keep_best_ranks(ranking);
			is_full = true;
		}
	}
	keep_best_ranks(ranking);
}

void ranking_free(struct ranking *ranking)
{
	vector_free(&ranking->picks);
	vector_free(&ranking->ranks);
	arena_free(&ranking->keys);
}
