/* What stands between a request's turn and its start: robots.txt, mainly. */
#include "core/clock.h"
#include "core/limits.h"
#include "fetch/run.h"
#include "fetch/source/coding.h"

enum {
	RULES_LIFE_MS = 24 * 3600 * 1000,
	FAULT_LIFE_MS = 60 * 1000,
	RESOURCE_RETRY_MS = 5,
	NOTABLE_DELAY_MS = 10 * 1000,
};

#define RULES_MEMORY (32 * MEGABYTE)

static void start(struct run *run, struct request *request)
{
	run->pages_running += request->purpose == FOR_PAGE;
	queue_note_start(&run->queue, request, run->now);
	client_start(&run->client, request);
}

static bool lacks_rules(const struct run *run, const struct request *request)
{
	const struct origin *origin = request->origin;
	return origin->rules_state == RULES_UNKNOWN ||
	       origin->rules_expiry < run->now ||
	       (origin->rules_state == RULES_PRIVATE &&
		request->may_be_private);
}

static void refuse(struct run *run, const struct request *request,
		   const char *cause)
{
	const char *refusal = "refused by robots.txt";
	if (request->purpose == FOR_RESOURCE) {
		resource_fail(run, request, span_of(refusal), true);
		return;
	}
	if (request->is_typed || request->fallbacks) {
		answer_fail(run, request, "%s%s (--no-robots overrides it)",
			    refusal, cause);
		return;
	}
	report_note("%s: %s%s", request->url, refusal, cause);
	chain_flush(run, request);
	emit_failure(run, request, span_of(refusal));
}

/* Ends the request with a message if it may not go. */
static bool is_allowed(struct run *run, const struct request *request)
{
	const struct origin *origin = request->origin;
	if (origin->rules_state == RULES_FAILING) {
		refuse(run, request, origin->fault);
		return false;
	}
	if (origin->rules_state != RULES_KNOWN) {
		answer_fail(run, request, "%s", origin->fault);
		return false;
	}
	span target = span_of(request_url(request).path.data);
	if (request->purpose == FOR_SITEMAP_SEARCH ||
	    robots_allow(&origin->robots, target))
		return true;
	refuse(run, request, "");
	return false;
}

static bool is_past_limit(struct run *run, const struct request *request)
{
	if (request->purpose == FOR_FILE || run->page_count < run->page_limit)
		return false;
	run->hit_page_limit = true;
	return true;
}

static bool is_closed(struct run *run, const struct request *request,
		      int64_t hold)
{
	int64_t wait = request->origin->host->closed_until - run->now;
	if (hold > RUN_LONGEST_WAIT_MS)
		wait = MAXIMUM(wait, hold);
	if (wait > 0)
		answer_fail(run, request,
			    "not fetched: the server asks to be left alone "
			    "for %lld s more (Retry-After)",
			    (long long)wait / 1000);
	return wait > 0;
}

/* Puts the request back if there is a wait, for the sake of another process. */
static bool waits(struct run *run, struct request *request, int64_t wait)
{
	if (!wait)
		return false;
	struct host *host = request->origin->host;
	host->next_start = MAXIMUM(host->next_start, clock_steady_ms() + wait);
	queue_add_first(&run->queue, request, run->now);
	return true;
}

static void start_in_turn(struct run *run, struct request *request)
{
	struct origin *origin = request->origin;
	int64_t gap = MAXIMUM(queue_interval(&run->queue, request),
			      origin->host->crawl_delay);
	if (!waits(run, request,
		   turns_claim(&run->client.turns, &origin->turn, gap,
			       clock_unix_ms())))
		start(run, request);
}

/* A page's own requests obey all but the pace between pages. */
static void dispatch_resource(struct run *run, struct request *request)
{
	struct origin *origin = request->origin;
	bool obeys = !run->settings->ignore_robots;
	int64_t hold = turns_held_for(&run->client.turns, &origin->turn,
				      clock_unix_ms());
	if (!renderer_page_of(&run->rendering.renderer,
			      span_of(request->ticket)) ||
	    is_closed(run, request, hold)) {
		request_free(request);
		return;
	}
	if (!hold && obeys && origin->rules_state != RULES_AWAITED &&
	    lacks_rules(run, request)) {
		origin->rules_state = RULES_AWAITED;
		start(run, request_robots(request));
	}
	if (hold || origin->rules_state == RULES_AWAITED ||
	    origin->host->running >= CONNECTIONS_PER_HOST)
		queue_add_first(&run->queue, request,
				run->now + MAXIMUM(hold, RESOURCE_RETRY_MS));
	else if (!obeys || is_allowed(run, request))
		start(run, request);
	else
		request_free(request);
}

void admission_dispatch(struct run *run, struct request *request)
{
	if (request->purpose == FOR_ROBOTS) {
		start(run, request);
		return;
	}
	if (request->purpose == FOR_RESOURCE) {
		dispatch_resource(run, request);
		return;
	}
	if (is_past_limit(run, request) || visit_stored(run, request)) {
		run_end_request(run, request);
		return;
	}
	bool obeys = !run->settings->ignore_robots;
	bool is_search = request->purpose == FOR_SITEMAP_SEARCH;
	int64_t hold = turns_held_for(&run->client.turns,
				      &request->origin->turn, clock_unix_ms());
	bool may_go = !is_closed(run, request, hold);
	if (may_go && waits(run, request, hold))
		return;
	if (may_go && (obeys || is_search) && lacks_rules(run, request)) {
		request->origin->rules_state = RULES_AWAITED;
		start(run, request_robots(request));
		queue_add_first(&run->queue, request, run->now);
		return;
	}
	may_go = may_go && (!obeys || is_allowed(run, request));
	if (may_go && !is_search) {
		start_in_turn(run, request);
		return;
	}
	if (may_go)
		discovery_find_sitemaps(run, request);
	run_end_request(run, request);
}

static void take_rules(struct run *run, struct transfer *transfer)
{
	const struct request *request = transfer->request;
	struct origin *origin = request->origin;
	span text = buffer_span(&transfer->body);
	/* The part of it that could be decoded is better than no rules. */
	coding_decode(&text, transfer->labels.content_encoding, &run->decoded);
	origin->robots = robots_parse(text, run->settings->robots_names);
	run->rules_size += robots_size(&origin->robots);

	int64_t delay = origin->robots.delay_ms;
	if (run->settings->ignore_robots || delay <= origin->host->crawl_delay)
		return;
	origin->host->crawl_delay = delay;
	if (delay > NOTABLE_DELAY_MS)
		report_note("%s: asks for %g s between requests", request->url,
			    (double)delay / 1000);
}

static void take_fault(const struct transfer *transfer, const char *cause)
{
	struct origin *origin = transfer->request->origin;
	struct buffer text = {0};
	if (transfer->fault == FAULT_PRIVATE && !transfer->request->redirects) {
		origin->rules_state = RULES_PRIVATE;
		buffer_add_string(&text, cause);
	} else if (transfer->fault) {
		origin->rules_state = RULES_UNREACHABLE;
		buffer_printf(&text, "%s (on asking for robots.txt)", cause);
	} else {
		origin->rules_state = RULES_FAILING;
		buffer_printf(&text, ", which forbids everything by giving %s",
			      cause);
	}
	origin->fault = xstrdup(buffer_string(&text));
	buffer_free(&text);
}

void admission_learn(struct run *run, struct transfer *transfer,
		     const char *cause)
{
	struct origin *origin = transfer->request->origin;
	bool failed = transfer->fault || transfer->status >= 500 ||
		      transfer->status == 429;
	if (run->rules_size > RULES_MEMORY + run->rules_size_in_use)
		run->rules_size_in_use = run->rules_size =
			queue_forget_idle_rules(&run->queue);
	robots_free(&origin->robots);
	free(origin->fault);
	origin->fault = NULL;
	origin->rules_state = RULES_KNOWN;
	origin->rules_expiry =
		run->now + (failed ? FAULT_LIFE_MS : RULES_LIFE_MS);
	origin->is_private = transfer->from_private;
	if (failed)
		take_fault(transfer, cause);
	else if (transfer->status / 100 == 2)
		take_rules(run, transfer);
	queue_wake(&run->queue, origin->host, run->now);
}
