/* The links that a crawl follows from a page. */
#include "fetch/run.h"
#include "fetch/source/media.h"
#include "page/restrictions.h"
#include "web/url/host.h"

/* A request for one of these would only be dropped on seeing its type. */
static bool names_no_page(span path)
{
	static const char endings[] =
		"jpg jpeg png gif webp avif svg ico bmp tif tiff css mp3 mp4 m4a "
		"ogg wav avi mov mkv webm pdf doc docx xls xlsx ppt pptx epub zip "
		"gz tgz bz2 xz 7z rar exe dmg iso apk woff woff2 ttf";
	return span_is_among(media_ending(path), endings);
}

/* The link of an element, and whether a reader could go on to a page by it. */
static span link_of(struct run *run, node_id id, bool *leads_on)
{
	struct document *document = &run->page.document;
	enum tag tag = html_tag(document, id);
	bool is_anchor = tag == TAG_A || tag == TAG_AREA;
	bool is_frame = tag == TAG_FRAME || tag == TAG_IFRAME;
	*leads_on = is_anchor || is_frame;
	if (!*leads_on && !run->settings->endings.size)
		return NO_SPAN;
	if (is_anchor && !run->settings->ignore_robots &&
	    span_has_word(html_raw_attribute(document, id, "rel"),
			  span_of("nofollow")))
		return NO_SPAN;
	return html_attribute(document, id,
			      is_anchor || tag == TAG_LINK ? "href"
			      : tag == TAG_OBJECT          ? "data"
							   : "src");
}

/* From the host, less any "www.", to the end of the path. */
static span place_of(const struct url *url)
{
	return host_without_www(
		span_between(url->host.data, span_end(url->path)));
}

/*
 * The folder of the first page, since /docs often leads to /docs/. A folder
 * that the user wrote with its slash stands, if the page lies within it.
 */
static const char *scope_of(struct run *run, const struct request *first)
{
	struct url here = request_url(first);
	struct url asked = url_split(span_of(request_first_url(first)));
	span folder = place_of(&here), named = place_of(&asked);
	if (span_ends(named, "/") &&
	    span_equal(span_head(folder, named.size), named))
		folder = named;
	while (folder.size && folder.data[folder.size - 1] != '/')
		folder.size--;
	return table_add(&run->scopes, folder)->key.data;
}

static bool is_in_scope(const char *scope, const struct url *url)
{
	span folder = span_of(scope), place = place_of(url);
	return !scope || span_starts(place, scope) ||
	       span_equal(place, span_head(folder, folder.size - 1));
}

static bool avoids_logout(struct run *run, const struct url *url, node_id link)
{
	if (!gates_url_logs_out(url) &&
	    !(link && gates_label_logs_out(&run->page, link)))
		return false;
	/* Another page may link to it with only an icon. */
	hashset_add(&run->requested, run_page_key(run, url));
	if (!run->has_met_logout)
		report_note("%.*s: not followed, nor is any other link that "
			    "seems to log out",
			    SPAN_FORMAT(url_without_query(url)));
	run->has_met_logout = true;
	return true;
}

bool crawl_may_redirect(struct run *run, const struct request *old,
			const struct url *to)
{
	struct url from = request_url(old);
	if (run->settings->mode != FETCH_CRAWL || !old->depth)
		return true;
	if (old->purpose == FOR_PAGE &&
	    !(same_site(&from, to) && is_in_scope(old->scope, to)))
		return false;
	return !intake_excludes(run, to->whole) && !avoids_logout(run, to, 0);
}

static bool is_worth_following(struct run *run, const struct url *url,
			       const char *scope, bool leads_on)
{
	if (leads_on && !is_in_scope(scope, url))
		return false;
	if (intake_is_to_save(run, url->path))
		return !intake_excludes(run, url->whole);
	return leads_on && !names_no_page(url->path) &&
	       links_may_follow(run, url->whole);
}

void crawl_follow_links(struct run *run, struct visit *visit)
{
	const struct fetch_settings *settings = run->settings;
	const struct request *parent = visit->parent.request;
	if (parent->depth >= settings->depth)
		return;
	struct page *page = visit_page(run, visit);
	if (!settings->ignore_robots &&
	    (visit->restrictions |
	     page_restrictions(page, settings->robots_names)) &
		    RESTRICTION_NOFOLLOW)
		return;
	const char *scope = settings->stays_below && !parent->depth
				    ? scope_of(run, parent)
				    : parent->scope;
	struct url here = request_url(parent), url;
	struct buffer fields = {0};
	buffer_add_string(&fields, "{\"source\":");
	json_add_string(&fields, here.whole);
	buffer_add_byte(&fields, '}');

	for (node_id id = 1; id < page->document.nodes.count; id++) {
		bool leads_on;
		span link = link_of(run, id, &leads_on);
		if (!link.size || !visit_resolve(run, visit, link, &url) ||
		    hashset_has(&run->requested, run_page_key(run, &url)) ||
		    !same_site(&here, &url) ||
		    !is_worth_following(run, &url, scope, leads_on) ||
		    (leads_on && avoids_logout(run, &url, id)))
			continue;
		if (!links_have_room(run, visit->parent))
			break;
		struct request *request =
			request_linked(&url, parent, visit->parent.is_private);
		request->purpose = FOR_PAGE;
		request->depth++;
		request->scope = scope;
		request->fields = xstrdup(buffer_string(&fields));
		intake_request(run, request);
	}
	buffer_free(&fields);
}
