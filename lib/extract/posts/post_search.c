/*
 * Elements that are alike are tried as the bodies of posts. The best group has
 * the most prose, the least else, and a date and an author beside each member.
 * Bodies are sought, and not whole posts, because replies nest and bodies
 * don't.
 */
#include <math.h>

#include "extract/posts/post_search.h"

#include "extract/posts/post_parts.h"
#include "extract/posts/post_work.h"
#include "page/elements.h"
#include "page/items/topic.h"

/* A group that scores no more is too doubtful. */
#define LEAST_SCORE 1
/* Of the nodes around the body of a post that is alone on its page. */
#define FRAME_NODE_LIMIT 200

/* How many of `posts` have the body of one of `others` from `first` to `end`.
 */
static size_t count_holders(const post_list *posts, const post_list *others,
			    bool in_body)
{
	size_t count = 0, at = 0;
	vector_each(post, posts) {
		node_id first = in_body ? post->body : post->first;
		node_id end = in_body ? post->body_end : post->end;
		while (at < others->count && others->items[at].body < first)
			at++;
		count += at < others->count && others->items[at].body < end;
	}
	return count;
}

/* Whether one group are remarks under the posts of the other, as under answers.
 */
static bool is_other_level(const struct post_search *search)
{
	const post_list *found = &search->posts, *trial = &search->trial;
	size_t outer = count_holders(found, trial, false);
	size_t inner = count_holders(trial, found, false);
	if (count_holders(found, trial, true) ||
	    count_holders(trial, found, true) || !outer == !inner)
		return false;
	const uint16_t *places = search->measures.places.items;
	if (trial->count == 1 && places[trial->items->body] & POST_IN_MARGIN)
		return false;
	size_t sure = 0;
	vector_each(post, trial)
		sure += post_likelihood(search, post) >= 0.5 &&
			post_body_signs(search, post).prose;
	return 4 * sure >= 3 * trial->count;
}

/* Whether an element holds, or lies in, the body of a post that was found. */
static bool overlaps_found(const struct post_search *search, node_id id)
{
	const post_list *found = &search->posts;
	size_t low = 0, high = found->count;
	while (low < high) {
		size_t middle = (low + high) / 2;
		if (found->items[middle].body_end <= id)
			low = middle + 1;
		else
			high = middle;
	}
	return low < found->count &&
	       found->items[low].body < html_end(&search->page->document, id);
}

static size_t size_of_group(const keyed_list *keys, size_t first)
{
	size_t end = first + 1;
	while (end < keys->count &&
	       keys->items[end].key == keys->items[first].key)
		end++;
	return end - first;
}

/* The best group is then met early, and its score rules out most others. */
static void rank_groups(struct post_search *search)
{
	search->ranked.count = 0;
	for (size_t first = 0, count; first < search->keys.count;
	     first += count) {
		count = size_of_group(&search->keys, first);
		double bound = post_score_bound(
			search, search->keys.items + first, count);
		if (bound > LEAST_SCORE)
			vector_push(&search->ranked,
				    (struct keyed){~(uint32_t)ceil(bound),
						   (uint32_t)first});
	}
	radix_sort(&search->ranked);
}

/* Sets `chosen` to the best group, or the best at another level than `posts`.
 */
static void choose_group(struct post_search *search, post_list *chosen)
{
	bool is_second = chosen != &search->posts;
	double best = LEAST_SCORE;
	size_t best_first = 0; /* of equal groups, the earlier in `keys` wins */
	vector_each(group, &search->ranked) {
		size_t first = group->value;
		const struct keyed *members = search->keys.items + first;
		if (~group->key < best)
			break;
		if (is_second && overlaps_found(search, members->value))
			continue;
		post_frames_make(search, members,
				 size_of_group(&search->keys, first));
		double score = post_score_trial(search);
		if (score < best || (score == best && first >= best_first) ||
		    (is_second && !is_other_level(search)))
			continue;
		best = score;
		best_first = first;
		post_list worse = *chosen;
		*chosen = search->trial;
		search->trial = worse;
	}
}

/*
 * A lone post has a date and a permalink. Where nothing else says that the page
 * is a thread, it must also lie apart from the headline, as an article does
 * not, and have that link in its byline.
 */
static bool stands_alone(const struct post_search *search,
			 const struct post *post)
{
	const struct post_measures *measures = &search->measures;
	struct post_signs all = post_whole_signs(search, post),
			  own = post_body_signs(search, post);
	if (all.dates == own.dates ||
	    post->body - post->first + post->end - post->body_end >
		    FRAME_NODE_LIMIT)
		return false;
	node_id link = post_permalink(search->page, post);
	if (!link || search->is_thread)
		return link;
	unsigned place = measures->places.items[link] &
			 (POST_IN_CHROME | POST_IN_MARGIN);
	return measures->headline && measures->headline < post->first &&
	       all.authors > own.authors && !all.headlines &&
	       (place == POST_IN_CHROME ||
		post_signs_between(measures, link,
				   html_end(&search->page->document, link))
			.dates);
}

/* The last page of a thread may have only one post, and a short one. */
static void find_lone_post(struct post_search *search)
{
	double best = 0;
	for (size_t first = 0, count; first < search->keys.count;
	     first += count) {
		const struct keyed *member = search->keys.items + first;
		struct post body = {
			member->value,
			html_end(&search->page->document, member->value)};
		struct post_signs own = post_body_signs(search, &body);
		count = size_of_group(&search->keys, first);
		if (count > 1 || own.prose <= own.links)
			continue;
		post_frames_make(search, member, 1);
		const struct post *post = search->trial.items;
		double score = post_likelihood(search, post) *
			       post_body_worth(search, post);
		if (score <= best || !stands_alone(search, post))
			continue;
		best = score;
		search->posts.count = 0;
		vector_push(&search->posts, *post);
	}
}

static int compare_posts(const void *left, const void *right)
{
	const struct post *a = left, *b = right;
	return COMPARE(a->body, b->body);
}

/*
 * On a page with few posts, a notice above or below them can pass for one more,
 * since the element around them all has their bylines.
 */
static bool borrows_byline(const struct post_search *search,
			   const post_list *outer, const post_list *inner)
{
	if (outer->count != 1 || !count_holders(outer, inner, false))
		return false;
	const struct post *post = outer->items, *first = inner->items;
	node_id headline = search->measures.headline;
	uint32_t dates = 0;
	vector_each(other, inner)
		if (other->first >= post->first && other->end <= post->end)
			dates += post_whole_signs(search, other).dates;
	bool is_undated = post_whole_signs(search, post).dates <= dates;
	if (post->body < first->body)
		return post->body_end <= headline || is_undated;
	/* Words may also follow a byline with a motto, which is no comment. */
	return post->first <= headline ||
	       (is_undated &&
		search->measures.places.items[first->body] & POST_IN_COMMENTS);
}

static void add_other_level(struct post_search *search)
{
	post_list *posts = &search->posts;
	search->others.count = 0;
	choose_group(search, &search->others);
	if (!search->others.count ||
	    borrows_byline(search, &search->others, posts))
		return;
	if (borrows_byline(search, posts, &search->others))
		posts->count = 0;
	vector_each(post, &search->others)
		vector_push(posts, *post);
	qsort(posts->items, posts->count, sizeof *posts->items, compare_posts);
	for (size_t i = 1; i < posts->count; i++) {
		struct post *earlier = &posts->items[i - 1];
		earlier->end =
			MAXIMUM(earlier->body_end,
				MINIMUM(earlier->end, posts->items[i].first));
	}
}

/* A question is often set unlike its answers, between them and the headline. */
static void find_opening(struct post_search *search, node_id headline)
{
	const struct document *document = &search->page->document;
	post_list *posts = &search->posts;
	node_id end =
		posts->count ? posts->items->first : html_end(document, 0);
	struct post opening = {0};
	double best = 0;
	vector_each(key, &search->keys) {
		struct post post = {key->value, html_end(document, key->value)};
		if (post.body < headline || post.body_end > end ||
		    search->measures.places.items[post.body] & POST_IN_MARGIN ||
		    post_body_signs(search, &post).prose < 40)
			continue;
		double worth = post_body_worth(search, &post);
		if (worth > best ||
		    (worth == best && post.body > opening.body)) {
			best = worth;
			opening = post;
		}
	}
	if (!opening.body || !post_reach_byline(search, &opening, end))
		return;
	vector_push(posts, opening);
	qsort(posts->items, posts->count, sizeof *posts->items, compare_posts);
}

static void take_bodies(struct post_search *search, const node_list *bodies)
{
	search->keys.count = 0;
	vector_each(id, bodies)
		vector_push(&search->keys, (struct keyed){0, *id});
	if (!bodies->count)
		return;
	post_frames_make(search, search->keys.items, bodies->count);
	vector_each(post, &search->trial)
		vector_push(&search->posts, *post);
}

static bool declares_thread(struct page *page)
{
	const struct item *topic = page_topic(page)->item;
	return (topic && (item_is_a(topic, span_of("DiscussionForumPosting")) ||
			  item_is_a(topic, span_of("QAPage")) ||
			  item_is_a(topic, span_of("Question"))));
}

void post_search_run(struct post_search *search, struct page *page,
		     node_id headline, const node_list *bodies)
{
	search->page = page;
	search->posts.count = 0;
	if (!page->document.body)
		return;
	span url = page_own_url(page);
	role_set roles = roles_of_url(url);
	search->is_surely_thread =
		roles & URL_ROLE(FORUM) || declares_thread(page);
	search->is_thread = search->is_surely_thread || roles & URL_ROLE(TOPIC);
	post_measures_take(&search->measures, page, headline);
	if (bodies) {
		take_bodies(search, bodies);
		return;
	}
	post_groups_find(search);
	rank_groups(search);
	choose_group(search, &search->posts);
	if (search->is_thread && search->posts.count)
		add_other_level(search);
	if (!search->posts.count)
		find_lone_post(search);
	if (search->is_thread && headline &&
	    (search->posts.count || search->is_surely_thread))
		find_opening(search, headline);
}

void post_search_free(struct post_search *search)
{
	vector_free(&search->posts);
	post_measures_free(&search->measures);
	vector_free(&search->keys);
	vector_free(&search->ranked);
	vector_free(&search->kinds);
	vector_free(&search->trial);
	vector_free(&search->others);
}
