/* How much a group of elements looks like the bodies of posts. */
#include <math.h>

#include "extract/posts/post_work.h"
#include "page/elements.h"

/* More prose than this, in bytes, makes a body no likelier. */
#define AMPLE_PROSE 1500
/* So much linked text beside a body is the title of a teaser. */
#define TITLE_SIZE 28

double post_body_worth(const struct post_search *search,
		       const struct post *post)
{
	struct post_signs own = post_body_signs(search, post);
	role_set roles = page_element(search->page, post->body)->roles;
	double prose = own.prose + own.links / 4.0;
	double other = own.chrome + own.links / 4.0;
	double worth = sqrt(MINIMUM(prose, AMPLE_PROSE) + 10) * (prose + 5) /
		       (prose + 5 + 1.5 * other);
	if (roles & (ROLE(BODY) | ROLE(MAIN)))
		worth *= 1.1;
	if (!own.prose)
		worth /= 4;
	/* One paragraph of several is only a part. */
	const struct document *document = &search->page->document;
	node_id parent = html_parent(document, post->body);
	if (html_tag(document, post->body) == TAG_P)
		worth *= post_signs_between(&search->measures, parent,
					    html_end(document, parent))
						 .prose > own.prose + 10
				 ? 0.5
				 : 0.85;
	return own.dates > 2 && own.authors > 2 ? worth / 2 : worth;
}

/* Whether posts are to be expected where this one lies. */
static bool is_expected(const struct post_search *search,
			const struct post *post)
{
	unsigned place = search->measures.places.items[post->body];
	return place & POST_IN_COMMENTS || search->is_surely_thread ||
	       (search->is_thread && place & POST_IN_FORUM);
}

double post_likelihood(const struct post_search *search,
		       const struct post *post)
{
	struct post_signs all = post_whole_signs(search, post),
			  own = post_body_signs(search, post);
	unsigned place = search->measures.places.items[post->body];
	node_id headline = search->measures.headline;
	double date = all.dates > own.dates ? 1 : own.dates ? 0.85 : 0;
	double author = all.authors > own.authors ? 1 : own.authors ? 0.85 : 0;
	double likelihood = 0.35 * date + 0.25 * author + 0.4 * date * author;
	if (!search->is_thread && headline >= post->first &&
	    headline < post->end)
		return 0;
	bool is_teaser = all.headlines || all.links > own.links + TITLE_SIZE;
	if (is_teaser && !author && !(place & POST_IN_COMMENTS))
		likelihood /= 4;
	if (!is_expected(search, post)) {
		if (!date || !author || place & POST_IN_MARGIN || is_teaser)
			return 0;
		likelihood *=
			search->is_thread || place & POST_IN_FORUM ? 1 : 0.5;
	}
	if (place & POST_IN_MARGIN)
		likelihood *= search->is_thread && date && author ? 0.5 : 0.1;
	/* What lies beside a whole list of posts has no byline of its own. */
	if (search->trial.count < 3 && all.dates > own.dates + 6)
		likelihood /= 10;
	return all.headlines ? 0.7 * likelihood : likelihood;
}

double post_score_trial(struct post_search *search)
{
	post_list *posts = &search->trial;
	double score = 0, likeliest = 0;
	size_t kept = 0, expected = 0, prose = 0, links = 0;
	vector_each(post, posts) {
		double likelihood = post_likelihood(search, post);
		if (!likelihood)
			continue;
		score += likelihood * post_body_worth(search, post);
		likeliest = MAXIMUM(likeliest, likelihood);
		expected += is_expected(search, post);
		prose += post_body_signs(search, post).prose;
		links += post_body_signs(search, post).links;
		posts->items[kept++] = *post;
	}
	double share = (double)kept / (double)posts->count;
	posts->count = kept;
	/* Where none is expected, several must all look like posts. */
	if (!expected && (kept < 3 || share < 0.75))
		return 0;
	if (kept == 1 && search->measures.places.items[posts->items->body] &
				 POST_UNDER_HEADING)
		return 0;
	if ((kept == 1 && (likeliest < 0.5 || prose < 10)) ||
	    (prose <= links && !search->is_surely_thread))
		return 0;
	return score * sqrt(share);
}

double post_score_bound(const struct post_search *search,
			const struct keyed *members, size_t count)
{
	const struct document *document = &search->page->document;
	double bound = 0;
	for (size_t i = 0; i < count; i++) {
		node_id id = members[i].value, end = html_end(document, id);
		if (i + 1 < count)
			end = MINIMUM(end, members[i + 1].value);
		bound += post_body_worth(search, &(struct post){id, end});
	}
	return bound;
}
