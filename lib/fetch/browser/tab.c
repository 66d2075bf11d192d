/* One tab's steps, from its opening to a page's document. */
#include "fetch/browser/tab.h"

#include "core/limits.h"
#include "core/record/json.h"

enum {
	/* How long the browser may take over anything but a page's scripts. */
	REPLY_MS = 20 * 1000,
	/* How long a page that is out of time has to give its document. */
	LAST_CHANCE_MS = 10 * 1000,
	PING_MS = 5 * 1000,
	LOOK_MS = 100,
};

/* The page's own clock counts, so a slow machine does not cut it short. */
static const char quiet_script[] =
	"new Promise(done => {"
	" const wait = () => setTimeout(done, 500);"
	" if (document.readyState == 'complete') wait();"
	" else addEventListener('load', wait) })";

/*
 * The document as it is shown: shadow trees are flattened, and <noscript> goes.
 * If a script has changed its URL, a <base> keeps its links right.
 * Null while it is being parsed, unless time is up; 0 if it is too large.
 */
static const char document_script[] =
	"((isLast, limit) => {"
	" if (document.readyState == 'loading' && !isLast) return null;"
	" const inert = document.implementation.createHTMLDocument('');"
	" const copy = node => {"
	"  const twin = inert.importNode(node, false);"
	"  const slotted = node.assignedNodes?.() ?? [];"
	"  const inside = node.shadowRoot?.childNodes ??"
	"   (slotted.length ? slotted : node.childNodes);"
	"  for (const child of inside) twin.appendChild(copy(child));"
	"  return twin };"
	" const hasShadow = [...document.querySelectorAll('*')]"
	"  .some(element => element.shadowRoot);"
	" const root = hasShadow ? copy(document.documentElement) :"
	"  inert.importNode(document.documentElement, true);"
	" root.querySelectorAll('noscript').forEach(node => node.remove());"
	" const path = url => url.split(/[?#]/)[0];"
	" const [first] = performance.getEntriesByType('navigation');"
	" if (first && path(first.name) != path(location.href) &&"
	"  !root.querySelector('base[href]'))"
	"  root.querySelector('head')?.prepend(Object.assign("
	"   inert.createElement('base'), {href: location.href}));"
	" const html = (document.doctype ? '<!DOCTYPE html>' : '') +"
	"  root.outerHTML;"
	" return html.length > limit ? 0 : html })";

static void await(struct tab *tab, enum tab_step step, int64_t id)
{
	tab->step = step;
	tab->awaited = id;
}

static void close_tab(struct renderer *renderer, struct tab *tab)
{
	if (*tab->context)
		browser_send(&renderer->browser, NULL,
			     "Target.disposeBrowserContext",
			     "\"browserContextId\":\"%s\"", tab->context);
	buffer_free(&tab->html);
	*tab = (struct tab){0};
}

static void hand_back(struct renderer *renderer, struct rendition *page,
		      enum rendition_end end, span text)
{
	renderer->page_count--;
	renderer->settings.finish(renderer->settings.context, page, end, text);
}

void tab_fail(struct renderer *renderer, struct tab *tab, span cause)
{
	struct rendition *page = tab->page;
	close_tab(renderer, tab);
	if (page)
		hand_back(renderer, page, RENDITION_FAILED, cause);
}

void tab_succeed(struct renderer *renderer, struct tab *tab,
		 enum rendition_end end, span html)
{
	tab->end = end;
	buffer_add(&tab->html, html);
	tab->limit = renderer->now + REPLY_MS;
	await(tab, TAB_LAST_COOKIES,
	      browser_send(&renderer->browser, NULL, "Storage.getCookies",
			   "\"browserContextId\":\"%s\"", tab->context));
}

/* A blank page stops the scripts, and leaves the tab ready for the next. */
static void take_last_cookies(struct renderer *renderer, struct tab *tab,
			      span result)
{
	struct rendition *page = tab->page;
	tab->page = NULL;
	tab->limit = renderer->now + LAST_CHANCE_MS;
	await(tab, TAB_BLANK,
	      browser_send(&renderer->browser, tab->session, "Page.navigate",
			   "\"url\":\"about:blank\""));
	renderer->settings.take_cookies(renderer->settings.context, page,
					json_member(result, "cookies"));
	hand_back(renderer, page, tab->end, buffer_span(&tab->html));
	buffer_free(&tab->html);
}

static void set_cookies(struct renderer *renderer, struct tab *tab)
{
	struct browser *browser = &renderer->browser;
	browser_send(browser, tab->session, "Network.clearBrowserCookies", "%s",
		     "");
	await(tab, TAB_COOKIES,
	      browser_send(browser, tab->session, "Network.setCookies",
			   "\"cookies\":%.*s",
			   SPAN_FORMAT(tab->page->cookies)));
}

void tab_start(struct renderer *renderer, struct tab *tab,
	       struct rendition *page)
{
	if (tab->step == TAB_IDLE && tab->context_key != page->context_key)
		close_tab(renderer, tab);
	tab->page = page;
	tab->context_key = page->context_key;
	tab->visit = ++renderer->last_visit;
	tab->pending = tab->requests = 0;
	tab->has_document = tab->is_overdue = false;
	tab->limit = renderer->now + REPLY_MS;
	if (tab->step == TAB_IDLE)
		set_cookies(renderer, tab);
	else
		await(tab, TAB_CONTEXT,
		      browser_send(&renderer->browser, NULL,
				   "Target.createBrowserContext", "%s", ""));
}

/* The browser's ids are short and plain. Returns false for anything else. */
static bool keep_id(char *id, size_t size, span result, const char *name)
{
	span json = json_member(result, name);
	if (json_type(json) != JSON_STRING || json.size > size)
		return false;
	memcpy(id, json.data + 1, json.size - 2);
	id[json.size - 2] = '\0';
	return true;
}

static void open_target(struct renderer *renderer, struct tab *tab)
{
	struct browser *browser = &renderer->browser;
	browser_send(browser, NULL, "Browser.setDownloadBehavior",
		     "\"behavior\":\"deny\",\"browserContextId\":\"%s\"",
		     tab->context);
	await(tab, TAB_TARGET,
	      browser_send(browser, NULL, "Target.createTarget",
			   "\"url\":\"about:blank\",\"width\":1280,"
			   "\"height\":2000,\"browserContextId\":\"%s\"",
			   tab->context));
}

static void prepare_session(struct renderer *renderer, struct tab *tab)
{
	struct browser *browser = &renderer->browser;
	browser_send(browser, tab->session, "Fetch.enable", "%s", "");
	/* For its dialogs, which would stop the page. */
	browser_send(browser, tab->session, "Page.enable", "%s", "");
	struct buffer *out = browser_begin(browser, tab->session,
					   "Emulation.setUserAgentOverride");
	buffer_add_string(out, "\"userAgent\":");
	json_add_string(out, span_of(renderer->settings.agent));
	browser_end(browser);
	set_cookies(renderer, tab);
}

static void navigate(struct renderer *renderer, struct tab *tab)
{
	struct buffer *out = browser_begin(&renderer->browser, tab->session,
					   "Page.navigate");
	buffer_add_string(out, "\"url\":");
	json_add_string(out, tab->page->url);
	await(tab, TAB_NAVIGATION, browser_end(&renderer->browser));
}

/* Returns false if the reply lacks what the next step needs. */
static bool open_further(struct renderer *renderer, struct tab *tab,
			 span result)
{
	if (tab->step == TAB_CONTEXT) {
		if (!keep_id(tab->context, sizeof tab->context, result,
			     "browserContextId"))
			return false;
		open_target(renderer, tab);
	} else if (tab->step == TAB_TARGET) {
		if (!keep_id(tab->target, sizeof tab->target, result,
			     "targetId"))
			return false;
		await(tab, TAB_SESSION,
		      browser_send(&renderer->browser, NULL,
				   "Target.attachToTarget",
				   "\"targetId\":\"%s\",\"flatten\":true",
				   tab->target));
	} else {
		if (!keep_id(tab->session, sizeof tab->session, result,
			     "sessionId"))
			return false;
		prepare_session(renderer, tab);
	}
	return true;
}

static void evaluate(struct renderer *renderer, struct tab *tab,
		     enum tab_step step)
{
	struct buffer *script = &renderer->text;
	script->size = 0;
	if (step == TAB_QUIET)
		buffer_add_string(script, quiet_script);
	else
		buffer_printf(script, "%s(%d, %zu)", document_script,
			      tab->is_overdue, PAGE_SIZE_LIMIT);
	struct buffer *out = browser_begin(&renderer->browser, tab->session,
					   "Runtime.evaluate");
	buffer_add_string(out, "\"awaitPromise\":true,\"expression\":");
	json_add_string(out, buffer_span(script));
	await(tab, step, browser_end(&renderer->browser));
}

static void look_again(struct renderer *renderer, struct tab *tab)
{
	await(tab, TAB_LOADING, 0);
	tab->next_look = renderer->now + LOOK_MS;
}

static void take_document(struct renderer *renderer, struct tab *tab,
			  span result)
{
	const struct renderer_settings *settings = &renderer->settings;
	span value = json_member(json_member(result, "result"), "value");
	span html = json_text(value, &renderer->arena);
	if (json_type(value) == JSON_NUMBER)
		tab_fail(renderer, tab,
			 span_of("its scripts make it larger than 64 MB"));
	else if (html.data && settings->is_ready &&
		 settings->is_ready(settings->context, html))
		tab_succeed(renderer, tab, RENDITION_WHOLE, html);
	else if (html.data && (tab->is_overdue || !settings->is_ready))
		tab_succeed(renderer, tab,
			    tab->is_overdue ? RENDITION_BUSY : RENDITION_WHOLE,
			    html);
	else if (tab->is_overdue)
		tab_fail(renderer, tab,
			 span_of("the browser gave no document (--timeout)"));
	else
		look_again(renderer, tab);
}

static void take_navigation(struct renderer *renderer, struct tab *tab,
			    span result)
{
	span error =
		json_text(json_member(result, "errorText"), &renderer->arena);
	if (result.data && !error.size) {
		tab->limit = renderer->now + renderer->settings.timeout_ms;
		await(tab, TAB_LOADING, 0);
		return;
	}
	renderer->text.size = 0;
	buffer_printf(&renderer->text, "the browser cannot open it: %.*s",
		      SPAN_FORMAT(error));
	tab_fail(renderer, tab, buffer_span(&renderer->text));
}

void tab_take_reply(struct renderer *renderer, struct tab *tab, span result)
{
	switch (tab->step) {
	case TAB_COOKIES:
		navigate(renderer, tab);
		break;
	case TAB_NAVIGATION:
		take_navigation(renderer, tab, result);
		break;
	case TAB_QUIET:
		/* There is no result if the page has moved on to another. */
		if (result.data)
			evaluate(renderer, tab, TAB_DOCUMENT);
		else
			look_again(renderer, tab);
		break;
	case TAB_DOCUMENT:
		take_document(renderer, tab, result);
		break;
	case TAB_LAST_COOKIES:
		take_last_cookies(renderer, tab, result);
		break;
	case TAB_BLANK:
		await(tab, TAB_IDLE, 0);
		break;
	case TAB_PING:
		tab_fail(renderer, tab,
			 span_of("its scripts do not end (--timeout)"));
		break;
	default:
		if (!open_further(renderer, tab, result))
			tab_fail(renderer, tab,
				 span_of("the browser cannot open a tab"));
	}
}

static bool wants_look(const struct renderer *renderer, const struct tab *tab)
{
	return tab->step == TAB_LOADING &&
	       (renderer->settings.is_ready || !tab->pending);
}

static bool take_overdue(struct renderer *renderer, struct tab *tab)
{
	if (tab->step == TAB_BLANK) {
		close_tab(renderer, tab);
	} else if (tab->step < TAB_LOADING || tab->step >= TAB_LAST_COOKIES) {
		return false;
	} else if (!tab->is_overdue) {
		tab->is_overdue = true;
		tab->limit = renderer->now + LAST_CHANCE_MS;
		evaluate(renderer, tab, TAB_DOCUMENT);
	} else {
		tab->limit = renderer->now + PING_MS;
		await(tab, TAB_PING,
		      browser_send(&renderer->browser, NULL,
				   "Browser.getVersion", "%s", ""));
	}
	return true;
}

bool tab_advance(struct renderer *renderer, struct tab *tab)
{
	if (tab->step <= TAB_IDLE)
		return true;
	if (renderer->now >= tab->limit)
		return take_overdue(renderer, tab);
	if (wants_look(renderer, tab) && renderer->now >= tab->next_look)
		evaluate(renderer, tab,
			 renderer->settings.is_ready ? TAB_DOCUMENT
						     : TAB_QUIET);
	return true;
}

int64_t tab_next_time(const struct renderer *renderer, const struct tab *tab)
{
	if (tab->step <= TAB_IDLE)
		return INT64_MAX;
	return wants_look(renderer, tab) && tab->next_look < tab->limit
		       ? tab->next_look
		       : tab->limit;
}
