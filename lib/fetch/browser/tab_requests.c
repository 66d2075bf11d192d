/* The requests that the browser holds for us, and their answers. */
#include <inttypes.h>

#include "core/base64.h"
#include "core/record/json.h"
#include "fetch/browser/tab.h"

/* A page that polls without pause must not be let loose on its server. */
enum { MOST_REQUESTS = 1000 };

#define PAGE_HEAD "HTTP/1.1 200\r\nContent-Type: text/html; charset=utf-8\r\n"

static void fail_request(struct browser *browser, const char *session, span id)
{
	/* After any other error, a navigation ends in an error page. */
	browser_send(browser, session, "Fetch.failRequest",
		     "\"requestId\":%.*s,\"errorReason\":\"Aborted\"",
		     SPAN_FORMAT(id));
}

static void add_response_headers(struct buffer *out, span head)
{
	const char *comma = "";
	span_cut(&head, '\n');
	while (head.size) {
		span value = span_cut(&head, '\n');
		span name = span_cut(&value, ':');
		if (!value.data || span_find_byte(name, ' ') ||
		    span_is_among(name, "Content-Encoding Content-Length "
					"Transfer-Encoding Alt-Svc Link"))
			continue;
		buffer_printf(out, "%s{\"name\":", comma);
		json_add_string(out, name);
		buffer_add_string(out, ",\"value\":");
		json_add_string(out, span_trim(value));
		buffer_add_byte(out, '}');
		comma = ",";
	}
}

static void fulfil(struct browser *browser, const char *session, span id,
		   int status, span head, span body)
{
	struct buffer *out =
		browser_begin(browser, session, "Fetch.fulfillRequest");
	/* Without a phrase, it refuses a status that it does not know. */
	buffer_printf(out,
		      "\"requestId\":%.*s,\"responseCode\":%d,"
		      "\"responsePhrase\":\"%s\",\"responseHeaders\":[",
		      SPAN_FORMAT(id), status, status < 300 ? "OK" : "Other");
	add_response_headers(out, head);
	buffer_add_string(out, "],\"body\":\"");
	base64_encode(out, body);
	buffer_add_byte(out, '"');
	browser_end(browser);
}

static span text_of(struct renderer *renderer, span object, const char *name)
{
	return json_text(json_member(object, name), &renderer->arena);
}

static span header_lines(struct renderer *renderer, span headers)
{
	struct buffer *lines = &renderer->text;
	lines->size = 0;
	for (struct json_walk walk = json_walk(headers); json_next(&walk);) {
		json_add_unescaped(lines, walk.name);
		buffer_add_string(lines, ": ");
		json_add_text(lines, walk.value);
		buffer_add_byte(lines, '\n');
	}
	return arena_take(&renderer->arena, lines);
}

static span body_of(struct renderer *renderer, span request)
{
	span entries = json_member(request, "postDataEntries");
	if (!entries.data)
		return text_of(renderer, request, "postData");
	renderer->text.size = 0;
	for (struct json_walk walk = json_walk(entries); json_next(&walk);)
		base64_decode(&renderer->text,
			      text_of(renderer, walk.value, "bytes"));
	return arena_take(&renderer->arena, &renderer->text);
}

/* Not pictures, media, fonts, beacons, or streams that never end. */
static bool is_wanted(span type, span headers)
{
	span accepted = json_member(headers, "Accept");
	return span_is_among(type, "Document Stylesheet Script XHR Fetch "
				   "Preflight Other") &&
	       !span_starts(accepted, "\"image/") &&
	       !span_starts(accepted, "\"text/event-stream");
}

static void pass_on(struct renderer *renderer, struct tab *tab, span id,
		    span json, struct page_request request)
{
	renderer->text.size = 0;
	buffer_add(&renderer->text, text_of(renderer, json, "url"));
	buffer_add(&renderer->text, text_of(renderer, json, "urlFragment"));
	request.url = arena_take(&renderer->arena, &renderer->text);
	request.method = text_of(renderer, json, "method");
	request.headers = header_lines(renderer, json_member(json, "headers"));
	request.body = body_of(renderer, json);
	renderer->text.size = 0;
	buffer_printf(&renderer->text, "%" PRIu64 " %.*s", tab->visit,
		      SPAN_FORMAT(id));
	request.ticket = arena_take(&renderer->arena, &renderer->text);
	tab->pending++;
	/* It was not quiet after all, and the reply will be passed over. */
	if (!renderer->settings.is_ready && !tab->is_overdue &&
	    (tab->step == TAB_QUIET || tab->step == TAB_DOCUMENT)) {
		tab->step = TAB_LOADING;
		tab->awaited = 0;
	}
	renderer->settings.request(renderer->settings.context, tab->page,
				   &request);
}

void tab_take_request(struct renderer *renderer, struct tab *tab,
		      const char *session, span parameters)
{
	span id = json_member(parameters, "requestId");
	span json = json_member(parameters, "request");
	span type = text_of(renderer, parameters, "resourceType");
	bool is_document = span_is(type, "Document");
	bool is_top = tab && span_is(text_of(renderer, parameters, "frameId"),
				     tab->target);
	if (tab && tab->step == TAB_NAVIGATION && !tab->has_document &&
	    is_document && is_top) {
		tab->has_document = true;
		fulfil(&renderer->browser, session, id, 200, span_of(PAGE_HEAD),
		       tab->page->html);
	} else if (!tab || !tab->page || !tab->has_document ||
		   tab->step == TAB_LAST_COOKIES ||
		   !is_wanted(type, json_member(json, "headers"))) {
		fail_request(&renderer->browser, session, id);
	} else if (++tab->requests > MOST_REQUESTS) {
		/* Left unanswered, and its time is up. */
		if (!tab->is_overdue && tab->step >= TAB_LOADING)
			tab->limit = renderer->now;
	} else {
		pass_on(renderer, tab, id, json,
			(struct page_request){
				.is_navigation = is_document && is_top,
				.is_frame = is_document && !is_top,
				.is_code = span_is_among(type,
							 "Script Stylesheet")});
	}
}

/* Leaves the request's id in `*ticket`. */
static struct tab *tab_of(struct renderer *renderer, span *ticket)
{
	uint64_t visit = 0;
	span_read_number(span_cut(ticket, ' '), 10, &visit);
	for (struct tab *tab = renderer->tabs;
	     tab < renderer->tabs + RENDERER_TABS; tab++)
		if (tab->page && tab->visit == visit)
			return tab;
	return NULL;
}

struct rendition *renderer_page_of(struct renderer *renderer, span ticket)
{
	struct tab *tab = tab_of(renderer, &ticket);
	return tab ? tab->page : NULL;
}

void renderer_answer(struct renderer *renderer, span ticket, int status,
		     span head, span body)
{
	struct tab *tab = tab_of(renderer, &ticket);
	if (!tab)
		return;
	tab->pending--;
	fulfil(&renderer->browser, tab->session, ticket, status, head, body);
}

void renderer_refuse(struct renderer *renderer, span ticket)
{
	struct tab *tab = tab_of(renderer, &ticket);
	if (!tab)
		return;
	tab->pending--;
	fail_request(&renderer->browser, tab->session, ticket);
}

void renderer_leave(struct renderer *renderer, span ticket)
{
	renderer_refuse(renderer, ticket);
	struct tab *tab = tab_of(renderer, &ticket);
	if (tab)
		tab_succeed(renderer, tab, RENDITION_LEFT, NO_SPAN);
}
