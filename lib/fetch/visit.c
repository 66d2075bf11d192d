/* A page that has come, or was stored: its record, and where it leads. */
#include "core/charset/charset.h"
#include "core/record/claim.h"
#include "core/utf8.h"
#include "fetch/directives.h"
#include "fetch/net/private.h"
#include "fetch/run.h"

struct page *visit_page(struct run *run, struct visit *visit)
{
	if (!visit->is_parsed)
		visit->fault = page_parse(&run->page, visit->html,
					  span_of(visit->parent.source));
	visit->is_parsed = true;
	return &run->page;
}

bool visit_resolve(struct run *run, struct visit *visit, span link,
		   struct url *url)
{
	bool needs_charset =
		span_find_byte(link, '?') && utf8_count(link) != link.size;
	if (needs_charset && !visit->knows_charset) {
		visit->charset =
			charset_of_queries(visit->body, visit->content_type);
		visit->knows_charset = true;
	}
	struct buffer escaped = {0};
	if (needs_charset && visit->charset) {
		charset_add_link(&escaped, link, visit->charset);
		link = buffer_span(&escaped);
	}
	bool is_web = url_parse(url, &run->address, link,
				&visit_page(run, visit)->base_parts);
	buffer_free(&escaped);
	return is_web;
}

struct visit visit_begin(struct run *run, const struct transfer *transfer,
			 const struct capture *capture)
{
	struct request *request = transfer->request;
	struct visit visit = {
		.request = request,
		.parent = {request, request->url, transfer->from_private},
		.head = buffer_span(&transfer->head),
		.body = capture->body,
		.content_type = capture->content_type,
	};
	if (!capture->is_text)
		visit.html = charset_decode_page(visit.body, visit.content_type,
						 &run->emitter.text);
	return visit;
}

static void write_record(struct run *run, struct visit *visit,
			 const struct capture *capture, span next_url)
{
	struct request *request = visit->request;
	bool is_part = run->settings->mode == FETCH_NEXT;
	struct record *record = emit_begin_page(&run->emitter, request->fields);
	struct claim claim = claim_begin(
		record, capture_writers(capture) | (is_part ? BY_PART : 0) |
				(visit->restrictions ? BY_ROBOTS : 0));
	run->emitter.inherited_count = record->fields.count;
	capture_describe(capture, record);
	if (is_part)
		record_set_integer(record, "part", chain_part(request));
	if (next_url.data)
		record_set_text(record, "next_url", next_url);
	restrictions_set_field(record, visit->restrictions);
	if (visit->html.data)
		record_lend_text(record, "html", visit->html);
	else
		capture_lend_text(capture, record, &run->emitter.text);
	claim_end(record, claim);
	if (is_part)
		chain_emit(run, request, next_url.data);
	else
		emit_record(run, &run->emitter);
	sharing_answer(run, request);
}

static void go_on(struct run *run, struct visit *visit, span next_url)
{
	if (next_url.size)
		chain_go_on(run, visit, next_url);
	else if (run->settings->mode == FETCH_CRAWL && visit->html.data)
		crawl_follow_links(run, visit);
}

/* Fails a page that must be parsed and cannot be, before any of it is written.
 */
static bool refuse_unparsed(struct run *run, struct visit *visit)
{
	const struct fetch_settings *settings = run->settings;
	if (visit->html.data && (settings->mode == FETCH_NEXT ||
				 (settings->mode == FETCH_CRAWL &&
				  visit->request->depth < settings->depth)))
		visit_page(run, visit);
	if (visit->fault)
		answer_fail(run, visit->request, "%s", visit->fault);
	return visit->fault;
}

void visit_take(struct run *run, struct visit *visit,
		const struct capture *capture)
{
	const struct fetch_settings *settings = run->settings;
	const struct request *request = visit->request;
	if (chain_repeats(request, visit->body) ||
	    refuse_unparsed(run, visit) ||
	    (!request->is_known && !emit_claim_page(run)))
		return;
	struct url here = request_url(request);
	if (request->redirects)
		gates_note_page(&run->gates, &here, visit->html);
	visit->restrictions = directives_head_restrictions(
		visit->head, settings->robots_names);
	span next_url = settings->mode == FETCH_NEXT
				? chain_find_next(run, visit)
				: NO_SPAN;
	if (!request->is_known)
		write_record(run, visit, capture, next_url);
	go_on(run, visit, next_url);
}

/* The stored page's address is not known, only its host's name. */
static bool was_private(const struct request *request, const struct url *url)
{
	return private_host(url->host) ||
	       (request->may_be_private && !request->is_typed &&
		span_equal(request_url(request).host, url->host));
}

/* The part of a stored page that decoding left alone, with its <meta>. */
static span ascii_start(span html)
{
	size_t size = 0;
	while (size < html.size && !(html.data[size] & 0x80))
		size++;
	return span_head(html, size);
}

bool visit_stored(struct run *run, struct request *request)
{
	const struct fetch_settings *settings = run->settings;
	struct url asked = run_page_url(request), url;
	/* A crawl's first page is where new links appear. */
	if (!request->is_known || request->content ||
	    (settings->mode == FETCH_CRAWL && !request->depth))
		return false;
	struct record *record =
		resume_read(&run->resume, run_page_key(run, &asked));
	if (!record ||
	    !url_parse(&url, &run->address, record_text(record, "url"), NULL))
		return false;
	if (run_page_key(run, &url) != run_page_key(run, &asked) &&
	    !hashset_add(&run->requested, run_page_key(run, &url)))
		return true;
	struct request *reached = request_linked(&url, request, false);
	struct visit visit = {
		.request = request,
		.parent = {reached, reached->url, was_private(request, &url)},
		.html = record_text(record, "html"),
		.restrictions = restrictions_of_record(record),
	};
	visit.body = visit.html;
	visit.charset = charset_of_queries(ascii_start(visit.html), NO_SPAN);
	visit.knows_charset = true;
	span next_url = NO_SPAN;
	if (settings->mode == FETCH_NEXT &&
	    !(next_url = record_text(record, "next_url")).size)
		next_url = chain_find_next(run, &visit);
	if (next_url.size || !refuse_unparsed(run, &visit))
		go_on(run, &visit, next_url);
	request_free(reached);
	return true;
}
