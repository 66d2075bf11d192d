/* What a page in the browser asks for: its scripts, its data, its frames. */
#include "core/limits.h"
#include "fetch/run.h"
#include "fetch/source/coding.h"
#include "fetch/source/http_head.h"

#define CODE_MEMORY (32 * MEGABYTE)

struct stored_answer {
	span head, body;
};

static bool is_same_origin(const struct url *a, const struct url *b)
{
	return span_equal(a->scheme, b->scheme) &&
	       span_equal(a->host, b->host) && span_equal(a->port, b->port);
}

/* Pages that may share a tab may share code. */
static span code_key(struct buffer *key, const struct rendition *rendition,
		     const char *url)
{
	key->size = 0;
	buffer_add(key, (span){(const char *)&rendition->context_key,
			       sizeof rendition->context_key});
	buffer_add_string(key, url);
	return buffer_span(key);
}

void resources_forget(struct rendering *rendering)
{
	table_free(&rendering->code);
	vector_free(&rendering->answers);
	arena_free(&rendering->code_arena);

	rendering->code_size = 0;
}

static void store_code(struct rendering *rendering, span key, span head,
		       span body)
{
	if (rendering->code_size > CODE_MEMORY)
		resources_forget(rendering);
	rendering->code_size += key.size + head.size + body.size;
	table_add(&rendering->code, key)->value = rendering->answers.count;
	vector_push(&rendering->answers,
		    (struct stored_answer){
			    arena_copy(&rendering->code_arena, head),
			    arena_copy(&rendering->code_arena, body)});
}

static bool is_users_header(const struct run *run, span name)
{
	vector_each(header, &run->settings->client.headers) {
		span line = span_of(*header);
		if (span_equal_nocase(span_cut(&line, ':'), name))
			return true;
	}
	return false;
}

/* The browser's cookies may be, or repeat, the user's. */
static void set_content(struct run *run, struct request *request,
			const struct page_request *asked, bool is_own)
{
	struct buffer lines = {0};
	for (span rest = asked->headers; rest.size;) {
		span line = span_cut(&rest, '\n'), value = line;
		span name = span_cut(&value, ':');
		if (span_is_among(name, "Host User-Agent Accept-Encoding "
					"Content-Length Connection") ||
		    (request->is_trusted && is_users_header(run, name)) ||
		    (span_is_nocase(name, "Cookie") && !is_own &&
		     run->client.cookies.has_secrets))
			continue;
		buffer_printf(&lines, "%.*s\n", SPAN_FORMAT(line));
	}
	struct buffer method = {0};
	buffer_add(&method, asked->method);
	request_set_content(request, buffer_string(&method),
			    buffer_span(&lines), asked->body);
	buffer_free(&method);
	buffer_free(&lines);
}

/* Keeps the first loss, or the first that matters. */
static void note_loss(struct rendered_page *page, span url, span cause,
		      bool matters)
{
	if (page->loss.data && (page->loss_matters || !matters))
		return;
	struct buffer text = {0};
	buffer_printf(&text, "%.*s: %.*s", SPAN_FORMAT(url),
		      SPAN_FORMAT(cause));
	page->loss = arena_take(&page->arena, &text);
	page->loss_matters = matters;
	buffer_free(&text);
}

/* Going to another page is a redirect, with a page's pace and rules. */
static void leave(struct run *run, struct rendered_page *page,
		  const struct page_request *asked)
{
	struct renderer *renderer = &run->rendering.renderer;
	if (!span_is(asked->method, "GET")) {
		note_loss(page, asked->url,
			  span_of("its script's form was not posted"), true);
		renderer_refuse(renderer, asked->ticket);
		return;
	}
	page->destination = arena_copy(&page->arena, asked->url);
	renderer_leave(renderer, asked->ticket);
}

void resource_ask(void *context, struct rendition *rendition,
		  const struct page_request *asked)
{
	struct run *run = context;
	struct rendering *rendering = &run->rendering;
	struct rendered_page *page = (struct rendered_page *)rendition;
	const struct request *parent = page->transfer->request;
	struct url home = request_url(parent), url;
	bool is_web = url_parse(&url, &run->address, asked->url, NULL);
	bool is_own = is_web && is_same_origin(&home, &url);
	/* Another site's frame is no part of the document. */
	if (!is_web || (asked->is_frame && !is_own)) {
		renderer_refuse(&rendering->renderer, asked->ticket);
		return;
	}
	span target = asked->url;
	if (asked->is_navigation &&
	    !span_is(span_cut(&target, '#'), parent->url)) {
		leave(run, page, asked);
		return;
	}
	struct request *request = request_resource(
		&url, parent, page->transfer->from_private, is_own);
	const struct table_entry *stored =
		asked->is_code ? table_find(&rendering->code,
					    code_key(&run->address, rendition,
						     request->url))
			       : NULL;
	if (stored) {
		const struct stored_answer *answer =
			&rendering->answers.items[stored->value];
		renderer_answer(&rendering->renderer, asked->ticket, 200,
				answer->head, answer->body);
		request_free(request);
		return;
	}
	request->ticket = xstrdup(asked->ticket.data);
	request->is_code = asked->is_code;
	set_content(run, request, asked, is_own);
	queue_add_first(&run->queue, request, run->now);
}

/*
 * Pages do without trackers and other sites' extras, but not without their own
 * code and data.
 */
static void note_failure(struct run *run, const struct request *request,
			 span cause, bool may_matter)
{
	struct rendered_page *page = (struct rendered_page *)renderer_page_of(
		&run->rendering.renderer, span_of(request->ticket));
	if (!page)
		return;
	struct url home = request_url(page->transfer->request);
	struct url url = request_url(request);
	note_loss(page, url.whole, cause,
		  may_matter && same_site(&home, &url) &&
			  request_is_repeatable(request));
}

void resource_fail(struct run *run, const struct request *request, span cause,
		   bool was_refused)
{
	note_failure(run, request, cause, !was_refused);
	renderer_refuse(&run->rendering.renderer, span_of(request->ticket));
}

void resource_take(struct run *run, struct transfer *transfer)
{
	const struct request *request = transfer->request;
	struct rendering *rendering = &run->rendering;
	span ticket = span_of(request->ticket);
	span head = buffer_span(&transfer->head);
	span body = buffer_span(&transfer->body);
	struct rendition *page = renderer_page_of(&rendering->renderer, ticket);
	enum coding_result result = CODING_DONE;
	if (transfer->labels.content_encoding.size)
		result = coding_decode(&body, transfer->labels.content_encoding,
				       &run->decoded);
	if (result) {
		resource_fail(run, request, span_of(coding_fault(result)),
			      false);
		return;
	}
	client_store(&run->client, transfer);
	int status = transfer->status;
	/* An app expects to be told now and then that something is not there.
	 */
	if (status >= 400)
		note_failure(run, request, span_of(answer_cause(transfer)),
			     status >= 500 || status == 429);
	if (page && request->is_code && status == 200 &&
	    !span_find_nocase(http_head_first(head, "Cache-Control"),
			      "no-store"))
		store_code(rendering,
			   code_key(&run->address, page, request->url), head,
			   body);
	renderer_answer(&rendering->renderer, ticket, status, head, body);
}
