/* Hands pages to tabs and messages to their tab, and replaces a bad browser. */
#include "core/memory.h"
#include "core/record/json.h"
#include "core/report.h"
#include "fetch/browser/tab.h"

#define renderer_each_tab(tab, renderer)                                       \
	for (__typeof__ (&*(renderer)->tabs)(tab) = (renderer)->tabs;          \
	     (tab) < (renderer)->tabs + RENDERER_TABS; (tab)++)

static void add_first(struct renderer *renderer, struct rendition *page)
{
	if (!(page->next = renderer->first))
		renderer->last = page;
	renderer->first = page;
}

void renderer_add(struct renderer *renderer, struct rendition *page)
{
	page->next = NULL;
	*(renderer->first ? &renderer->last->next : &renderer->first) = page;
	renderer->last = page;
	renderer->page_count++;
}

/* Opening a tab costs several pages' time, so one that fits is worth a wait. */
static struct tab *choose_tab(struct renderer *renderer, uint64_t context_key)
{
	struct tab *closed = NULL, *idle = NULL;
	bool is_coming = false;
	renderer_each_tab(tab, renderer) {
		bool fits = tab->context_key == context_key;
		if (tab->step == TAB_IDLE && fits)
			return tab;
		is_coming |= tab->step == TAB_BLANK && fits;
		closed = tab->step == TAB_CLOSED ? tab : closed;
		idle = tab->step == TAB_IDLE ? tab : idle;
	}
	return is_coming ? NULL : closed ? closed : idle;
}

static void start_pages(struct renderer *renderer)
{
	for (struct tab *tab;
	     renderer->first &&
	     (tab = choose_tab(renderer, renderer->first->context_key));) {
		if (!renderer->browser.process) {
			browser_start(&renderer->browser,
				      renderer->settings.program);
			/* For requests of no tab, such as a service worker's.
			 */
			browser_send(&renderer->browser, NULL, "Fetch.enable",
				     "%s", "");
		}
		struct rendition *page = renderer->first;
		renderer->first = page->next;
		tab_start(renderer, tab, page);
	}
}

/* Its pages get one more try, since any one of them may have been the cause. */
static void replace_browser(struct renderer *renderer, const char *cause)
{
	if (!renderer->has_spoken) {
		renderer->text.size = 0;
		browser_add_last_words(&renderer->browser, &renderer->text);
		browser_stop(&renderer->browser);
		die("%s does not start%s%s", renderer->settings.program,
		    renderer->text.size ? ": " : "",
		    buffer_string(&renderer->text));
	}
	browser_stop(&renderer->browser);
	renderer_each_tab(tab, renderer) {
		*tab->context = '\0';
		if (tab->page && !tab->page->is_retry) {
			tab->page->is_retry = true;
			add_first(renderer, tab->page);
			tab->page = NULL;
		}
		tab_fail(renderer, tab, span_of(cause));
	}
}

static void take_event(struct renderer *renderer, span method, span session,
		       span parameters)
{
	struct tab *owner = NULL;
	renderer_each_tab(tab, renderer)
		if (session.size && span_is(session, tab->session))
			owner = tab;
	const char *name = session.size
				   ? arena_copy(&renderer->arena, session).data
				   : NULL;
	if (span_is(method, "Fetch.requestPaused"))
		tab_take_request(renderer, owner, name, parameters);
	else if (span_is(method, "Page.javascriptDialogOpening"))
		browser_send(&renderer->browser, name,
			     "Page.handleJavaScriptDialog", "\"accept\":%s",
			     span_is(json_member(parameters, "type"),
				     "\"beforeunload\"")
				     ? "true"
				     : "false");
	else if (owner && span_is(method, "Inspector.targetCrashed"))
		tab_fail(renderer, owner,
			 span_of("it crashed the browser's tab"));
}

static void take_message(struct renderer *renderer, span message)
{
	span method = NO_SPAN, session = NO_SPAN, content = NO_SPAN;
	uint64_t id = 0;
	arena_reset(&renderer->arena);
	renderer->has_spoken = true;
	for (struct json_walk walk = json_walk(message); json_next(&walk);) {
		if (span_is(walk.name, "id"))
			span_read_number(walk.value, 10, &id);
		else if (span_is(walk.name, "method"))
			method = json_text(walk.value, &renderer->arena);
		else if (span_is(walk.name, "sessionId"))
			session = json_text(walk.value, &renderer->arena);
		else if (span_is_among(walk.name, "result params"))
			content = walk.value;
	}
	if (method.data)
		take_event(renderer, method, session, content);
	renderer_each_tab(tab, renderer)
		if (id && tab->awaited == (int64_t)id)
			tab_take_reply(renderer, tab, content);
}

void renderer_advance(struct renderer *renderer, int64_t now)
{
	struct browser *browser = &renderer->browser;
	renderer->now = now;
	if (browser->process && !browser_read(browser))
		replace_browser(renderer, "the browser died on it twice");
	for (span message; (message = browser_next_message(browser)).data;)
		take_message(renderer, message);
	renderer_each_tab(tab, renderer)
		if (!tab_advance(renderer, tab))
			replace_browser(renderer,
					"the browser hung on it twice");
	start_pages(renderer);
	if (browser->process)
		browser_write(browser);
}

int64_t renderer_next_time(const struct renderer *renderer)
{
	int64_t next = INT64_MAX;
	renderer_each_tab(tab, renderer)
		next = MINIMUM(next, tab_next_time(renderer, tab));
	return next;
}

void renderer_free(struct renderer *renderer)
{
	renderer_each_tab(tab, renderer) {
		buffer_free(&tab->html);
		if (tab->page)
			add_first(renderer, tab->page);
	}
	browser_stop(&renderer->browser);
	for (struct rendition *page; (page = renderer->first);) {
		renderer->first = page->next;
		renderer->settings.finish(renderer->settings.context, page,
					  RENDITION_FAILED, NO_SPAN);
	}
	buffer_free(&renderer->text);
	arena_free(&renderer->arena);
}
