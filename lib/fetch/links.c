/* What all links that pages and listings supply have in common. */
#include "core/limits.h"
#include "fetch/run.h"

/* More than input alone can fill. */
enum { LINKS_MEMORY_MB = 256 };

bool links_may_follow(const struct run *run, span url)
{
	const struct pattern *follow = run->settings->follow;
	return (!follow || pattern_test(follow, url) == PATTERN_FOUND) &&
	       !intake_excludes(run, url);
}

/*
 * Links cannot wait in a pipe as input does, so one page could fill the memory.
 * A crawl may still queue as many as it is allowed to fetch.
 */
bool links_have_room(struct run *run, struct parent parent)
{
	if (run->queue.size < LINKS_MEMORY_MB * MEGABYTE ||
	    (run->settings->mode == FETCH_CRAWL &&
	     run->queue.waiting < run->page_limit - run->page_count))
		return true;
	if (!run->has_overflowed)
		report_failure("%s: the queue is full, so links are left out",
			       parent.source);
	run->has_overflowed = true;
	return false;
}

struct request *links_request_listing(const struct url *url,
				      struct parent parent)
{
	struct request *request =
		request_linked(url, parent.request, parent.is_private);
	request->purpose = FOR_LISTING;
	request->depth++;
	if (parent.request)
		request->fields =
			span_duplicate(span_of(parent.request->fields));
	return request;
}
