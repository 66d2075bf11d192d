/* Redirects and refreshes. Each hop is a new request, and is judged as one. */
#include "fetch/directives.h"
#include "fetch/run.h"
#include "fetch/source/http_head.h"

enum { MOST_REDIRECTS = 10, LONGEST_LOOP = 100 };

/* Notes a redirect, and tells whether known ones lead from `to` back again. */
static bool closes_loop(struct run *run, uint64_t from, uint64_t to)
{
	table_add(&run->redirects, seen_key_bytes(&from))->value = to;
	for (size_t i = 0; to != from && i < LONGEST_LOOP; i++) {
		struct table_entry *next =
			table_find(&run->redirects, seen_key_bytes(&to));
		if (!next)
			return false;
		to = next->value;
	}
	return to == from;
}

static bool follows(struct run *run, const struct transfer *transfer,
		    struct request *next)
{
	const struct request *old = transfer->request;
	struct url from = request_url(old), to = run_page_url(next);
	uint64_t from_key = run_request_key(run, old),
		 key = run_page_key(run, &to);
	gates_note_redirect(&run->gates, &from, &to);
	if (!crawl_may_redirect(run, old, &to))
		return false;
	if (closes_loop(run, from_key, key)) {
		/* With a new cookie or parameter, the answer may differ. */
		if (transfer->sets_cookie || next->cookies ||
		    cookies_for(&run->client.cookies, next).size ||
		    (key == from_key && !span_equal(from.whole, to.whole)))
			return true;
		answer_fail(run, old, "it redirects in a loop");
		return false;
	}
	if (!hashset_add(&run->requested, key) && !next->needs_own_record) {
		if (old->fallbacks)
			discovery_try_next_guess(run, old);
		return false;
	}
	return intake_passes_skip(run, next);
}

static void go_to(struct run *run, struct transfer *transfer,
		  const struct url *to)
{
	struct request *old = transfer->request;
	if (old->redirects == MOST_REDIRECTS) {
		answer_give_up(run, transfer, "too many redirects");
		return;
	}
	struct request *next =
		request_redirected(to, old, transfer->from_private);
	next->chain = old->chain;
	/* An archive must hear of each link that one wall stands in for. */
	next->needs_own_record |= next->fields &&
				  run->settings->skip_files.count &&
				  run->settings->mode == FETCH_PAGES;
	if (next->purpose != FOR_ROBOTS && !follows(run, transfer, next)) {
		request_free(next);
		return;
	}
	old->chain = NULL;
	next->share = old->share;
	old->share = NULL;
	if (next->needs_own_record && sharing_join(run, next))
		return;
	const struct template_row *row =
		templates_match(&run->settings->templates, span_of(next->url));
	if (row)
		next->template_row = row;
	if (next->purpose == FOR_PAGE &&
	    intake_is_to_save(run, request_url(next).path))
		next->purpose = FOR_FILE;
	queue_add_first(&run->queue, next, run->now);
}

void redirect_follow(struct run *run, struct transfer *transfer)
{
	const struct request *old = transfer->request;
	struct url from = request_url(old), to;
	if (!url_parse(&to, &run->address, transfer->location, &from))
		answer_give_up(
			run, transfer,
			"it redirects to what is not an http or https URL");
	else if (!request_is_repeatable(old) &&
		 (transfer->status == 307 || transfer->status == 308))
		answer_fail(run, old,
			    "it asks for the form to be posted again, to %.*s; "
			    "give that URL if you trust it",
			    SPAN_FORMAT(to.whole));
	else
		go_to(run, transfer, &to);
}

bool redirect_by_refresh(struct run *run, struct transfer *transfer,
			 struct visit *visit)
{
	struct url from = request_url(transfer->request), to = {0};
	span target = directives_refresh_target(
		http_head_first(visit->head, "Refresh"));
	if (target.data)
		url_parse(&to, &run->address, target, &from);
	else if (directives_may_refresh(visit->html) &&
		 (target = directives_page_refresh(visit_page(run, visit)))
			 .data)
		visit_resolve(run, visit, target, &to);
	/* A page that only reloads itself is still the page. */
	if (!to.whole.data ||
	    (run_page_key(run, &to) ==
		     run_request_key(run, transfer->request) &&
	     (!transfer->sets_cookie || transfer->request->redirects)))
		return false;
	go_to(run, transfer, &to);
	return true;
}
