#include "core/charset/charset.h"
#include "core/hash.h"
#include "fetch/run.h"
#include "page/shell.h"

static bool has_awaited(struct run *run, struct page *page)
{
	struct css_matcher *matcher = &run->rendering.matcher;
	css_select(matcher, run->settings->awaited, &page->document);
	return matcher->matches.count;
}

static bool is_ready(void *context, span html)
{
	struct run *run = context;
	/* A page that is refused has nothing to wait for. */
	return page_parse(&run->page, html, NO_SPAN) ||
	       has_awaited(run, &run->page);
}

static void write_page(struct run *run, struct rendered_page *page, span html,
		       bool is_busy)
{
	const char *url = page->transfer->request->url;
	struct visit visit = visit_begin(run, page->transfer, &page->capture);
	visit.body = visit.html = html;
	visit.charset = page->charset;
	visit.knows_charset = true;
	bool is_lacking =
		page->loss.data &&
		(page->loss_matters || page_is_shell(visit_page(run, &visit)));
	if (is_lacking)
		report_note("%s: may lack a part: %s", url, page->loss.data);
	else if (is_busy)
		report_note("%s: still loading at --timeout; --wait SELECTOR "
			    "says when it is ready",
			    url);
	page->capture.is_truncated |= is_lacking || is_busy;
	visit_take(run, &visit, &page->capture);
}

static void take_cookies(void *context, struct rendition *rendition, span list)
{
	struct run *run = context;
	browser_cookies_keep(&run->client.cookies,
			     (struct rendered_page *)rendition, list);
}

static void finish(void *context, struct rendition *rendition,
		   enum rendition_end end, span text)
{
	struct run *run = context;
	struct rendered_page *page = (struct rendered_page *)rendition;
	struct transfer *transfer = page->transfer;
	struct request *request = transfer->request;
	run->pages_running--;
	if (page->destination.data) {
		transfer->location = page->destination;
		redirect_follow(run, transfer);
	} else if (end == RENDITION_BUSY && run->settings->awaited) {
		answer_fail(run, request,
			    "--wait %s: nothing matched within --timeout%s%s",
			    run->settings->awaited_text,
			    page->loss.data ? "; " : "",
			    page->loss.data ? page->loss.data : "");
	} else if (end != RENDITION_FAILED) {
		write_page(run, page, text, end == RENDITION_BUSY);
	} else if (text.data) {
		answer_fail(run, request, "%.*s", SPAN_FORMAT(text));
	} else if (run->hit_deadline) {
		emit_missed_deadline(run, request);
	}
	run_end_request(run, request);
	client_release(&run->client, transfer);
	arena_free(&page->arena);
	free(page);
}

void rendering_prepare(struct run *run)
{
	const struct fetch_settings *settings = run->settings;
	run->rendering.renderer.settings = (struct renderer_settings){
		.program = settings->browser,
		.agent = settings->client.agent,
		.timeout_ms = settings->client.timeout_ms,
		.context = run,
		.request = resource_ask,
		.take_cookies = take_cookies,
		.finish = finish,
		.is_ready = settings->awaited ? is_ready : NULL,
	};
}

static bool needs_browser(struct run *run, struct visit *visit)
{
	const struct fetch_settings *settings = run->settings;
	if (!settings->browser || !visit->html.data)
		return false;
	if (!settings->renders_only_shells)
		return true;
	struct page *page = visit_page(run, visit);
	if (visit->fault)
		return false;
	return settings->awaited ? !has_awaited(run, page)
				 : page_is_shell(page);
}

bool rendering_takes(struct run *run, struct transfer *transfer,
		     struct visit *visit, const struct capture *capture)
{
	if (!needs_browser(run, visit))
		return false;
	const struct request *request = transfer->request;
	struct rendered_page *page = xcalloc(1, sizeof *page);
	struct rendition *rendition = &page->rendition;
	struct url url = request_url(request);
	struct buffer text = {0};
	page->transfer = transfer;
	page->capture = *capture;
	page->capture.body = NO_SPAN;
	page->charset = charset_of_queries(visit->body, visit->content_type);
	rendition->html = arena_copy(&page->arena, visit->html);
	buffer_printf(&text, "%s%s", request->url,
		      request->route ? request->route : "");
	rendition->url = arena_take(&page->arena, &text);
	page->capture.url = rendition->url;
	browser_cookies_add(&text, &run->client.cookies, request);
	rendition->cookies = arena_take(&page->arena, &text);
	url_add_origin(&text, &url);
	rendition->context_key = hash_span(buffer_span(&text)) +
				 request->is_trusted +
				 (uint64_t)2 * transfer->from_private;
	buffer_free(&text);
	transfer->is_kept = true;
	run->pages_running++;
	renderer_add(&run->rendering.renderer, rendition);
	return true;
}

void rendering_advance(struct run *run)
{
	struct renderer *renderer = &run->rendering.renderer;
	if (!run->settings->browser)
		return;
	/* That clock stands still while a slow reader holds the run up. */
	renderer_advance(renderer, run->client.clock);
	const struct browser *browser = &renderer->browser;
	run->client.companion = (struct curl_waitfd){
		browser->socket, !browser->process ? 0
				 : browser_has_output(browser)
					 ? CURL_WAIT_POLLIN | CURL_WAIT_POLLOUT
					 : CURL_WAIT_POLLIN};
}

int64_t rendering_next_time(const struct run *run)
{
	int64_t next = renderer_next_time(&run->rendering.renderer);
	return next == INT64_MAX ? next : run->now + next - run->client.clock;
}

void rendering_free(struct run *run)
{
	renderer_free(&run->rendering.renderer);
	css_matcher_free(&run->rendering.matcher);
	resources_forget(&run->rendering);
}
