/* From the body of a post to the whole of it, with its byline. */
#include "extract/posts/post_work.h"

enum { MOST_CLIMBS = 16, MOST_BYLINE_ROWS = 4, PROFILE_SIZE_LIMIT = 80 };

/* The bodies on either side of a post: 0, or the page's end, if there is none.
 */
struct neighbours {
	node_id previous, next;
};

/* Climbs from the body while no other is taken in. Returns how far. */
static size_t climb(const struct document *document, struct post *post,
		    struct neighbours around, size_t limit)
{
	size_t steps = 0;
	node_id id = post->body;
	for (; steps < limit; steps++) {
		node_id parent = html_parent(document, id);
		if (parent <= MAXIMUM(around.previous, document->body) ||
		    html_end(document, parent) > around.next)
			break;
		id = parent;
	}
	post->first = id;
	post->end = MINIMUM(html_end(document, id), around.next);
	return steps;
}

static bool has_byline(const struct post_search *search,
		       const struct post *post)
{
	struct post_signs all = post_whole_signs(search, post),
			  own = post_body_signs(search, post);
	return all.dates > own.dates && all.authors > own.authors;
}

/* Climbs from `least` steps up to `most`, and stops where it has a byline. */
static bool climb_to_byline(const struct post_search *search, struct post *post,
			    struct neighbours around, size_t least, size_t most)
{
	for (size_t steps = least; steps <= most; steps++) {
		bool is_stuck = climb(&search->page->document, post, around,
				      steps) < steps;
		if (has_byline(search, post))
			return true;
		if (is_stuck)
			break;
	}
	return false;
}

bool post_reach_byline(const struct post_search *search, struct post *post,
		       node_id next)
{
	return climb_to_byline(search, post, (struct neighbours){0, next}, 0,
			       MOST_CLIMBS);
}

static bool is_inline(const struct post_search *search, node_id id)
{
	return !tag_has(html_tag(&search->page->document, id), TRAIT_BLOCK);
}

/* A byline may be in a row of its own, above the element that has the body. */
static void take_in_byline(const struct post_search *search, struct post *post,
			   node_id earlier_end)
{
	struct post_signs all = post_whole_signs(search, post),
			  own = post_body_signs(search, post);
	if (all.dates > own.dates || (own.dates && own.authors))
		return;
	node_id id = post->first;
	for (int i = 0; i < MOST_BYLINE_ROWS && !has_byline(search, post);
	     i++) {
		id = html_previous_element(&search->page->document, id);
		if (!id || id < earlier_end)
			break;
		struct post_signs above =
			post_signs_between(&search->measures, id, post->first);
		bool is_same_line = is_inline(search, id) &&
				    is_inline(search, post->first) &&
				    post->first < post->body;
		if (above.dates || above.authors || is_same_line)
			post->first = id;
	}
}

/* In a definition list, a post is a term and all that describes it. */
static void take_in_term(const struct document *document, struct post *post,
			 struct neighbours around)
{
	node_id term = html_previous_element(document, post->first);
	if (html_tag(document, post->first) != TAG_DD ||
	    term <= around.previous || html_tag(document, term) != TAG_DT)
		return;
	for (node_id id = html_next_element(document, post->first);
	     id && html_tag(document, id) == TAG_DD &&
	     html_end(document, id) <= around.next;
	     id = html_next_element(document, id))
		post->end = html_end(document, id);
	post->first = term;
}

/* No neighbour shows how far a lone post reaches; its profile may lie beside
 * it. */
static void take_in_profile(const struct post_search *search, struct post *post)
{
	const struct document *document = &search->page->document;
	node_id parent = html_parent(document, post->first);
	struct post wider = {post->body, post->body_end, parent,
			     html_end(document, parent)};
	struct post_signs own = post_whole_signs(search, post),
			  all = post_whole_signs(search, &wider);
	if (search->measures.headline && search->measures.headline < parent &&
	    all.authors > own.authors &&
	    all.prose + all.links <= own.prose + own.links + PROFILE_SIZE_LIMIT)
		*post = wider;
}

static struct neighbours neighbours_of(const struct document *document,
				       const struct keyed *members,
				       size_t count, size_t index)
{
	return (struct neighbours){index ? members[index - 1].value : 0,
				   index + 1 < count ? members[index + 1].value
						     : html_end(document, 0)};
}

/*
 * The first or last member could take in half the page, so none climbs much
 * further than most do.
 */
void post_frames_make(struct post_search *search, const struct keyed *members,
		      size_t count)
{
	const struct document *document = &search->page->document;
	size_t climbs[MOST_CLIMBS + 1] = {0}, usual = 0;
	post_list *posts = &search->trial;
	posts->count = 0;
	for (size_t i = 0; i < count; i++) {
		struct neighbours around =
			neighbours_of(document, members, count, i);
		node_id id = members[i].value;
		struct post post = {
			id, MINIMUM(html_end(document, id), around.next)};
		climbs[climb(document, &post, around, MOST_CLIMBS)]++;
		vector_push(posts, post);
	}
	for (size_t seen = climbs[0]; seen < 2 * count / 3;)
		seen += climbs[++usual];
	for (size_t i = 0; i < count; i++) {
		struct post *post = &posts->items[i];
		struct neighbours around =
			neighbours_of(document, members, count, i);
		climb_to_byline(search, post, around, usual,
				usual + (count == 1 ? 4 : 2));
		if (count == 1)
			take_in_profile(search, post);
		take_in_term(document, post, around);
		take_in_byline(search, post, i ? post[-1].end : 0);
	}
}
