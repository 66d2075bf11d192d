/* Finds a site's feed or sitemaps: those it declares, else in the usual places.
 */
#include "fetch/run.h"
#include "fetch/source/media.h"

enum { MOST_GUESSED_LINKS = 3 };

/* The lines are URLs to try in turn, then the page they are tried for. */
static void try_guesses(struct run *run, struct parent parent, span lines)
{
	span line = span_cut(&lines, '\n');
	struct url url, site = parent.request ? request_url(parent.request)
					      : (struct url){0};
	for (; lines.data; line = span_cut(&lines, '\n')) {
		if (!url_parse(&url, &run->address, line, &site))
			continue;
		/* Another page of the site has already set off this search. */
		if (hashset_has(&run->requested, seen_key(&url)))
			return;
		struct request *request = links_request_listing(&url, parent);
		request->depth = 1;
		request->fallbacks = xstrdup(lines.data);
		intake_request(run, request);
		return;
	}
	run_fail(run, "%s: found no %s", line.data,
		 run->settings->mode == FETCH_FEEDS ? "feed" : "sitemap");
}

void discovery_try_next_guess(struct run *run, const struct request *failed)
{
	struct parent parent = {failed, failed->url, failed->may_be_private};
	try_guesses(run, parent, span_of(failed->fallbacks));
}

static void guess(struct run *run, struct parent parent, struct buffer *lines,
		  const char *paths)
{
	struct url site =
		parent.request ? request_url(parent.request) : (struct url){0};
	span rest = span_of(paths);
	for (span path; (path = span_next_word(&rest)).size;)
		if (url_resolve(lines, path, &site) == URL_WEB)
			buffer_add_byte(lines, '\n');
	buffer_add_string(lines, parent.source);
	try_guesses(run, parent, span_of(buffer_string(lines)));
	buffer_free(lines);
}

static bool declares_feed(struct document *document, node_id id)
{
	static const char types[] = "application/rss+xml application/atom+xml "
				    "application/feed+json application/rdf+xml";
	span type = media_type(html_attribute(document, id, "type"));
	span relation = html_raw_attribute(document, id, "rel");
	return html_tag(document, id) == TAG_LINK &&
	       (span_has_word(relation, span_of("alternate")) ||
		span_has_word(relation, span_of("feed"))) &&
	       span_is_among(type, types);
}

/* The first feed that the page declares; one of comments only if it must. */
static span declared_feed(struct page *page)
{
	span of_comments = NO_SPAN;
	vector_each(id, &page->declarations) {
		span link = html_attribute(&page->document, *id, "href");
		if (!link.size || !declares_feed(&page->document, *id))
			continue;
		if (!span_find_nocase(link, "comments"))
			return link;
		if (!of_comments.data)
			of_comments = link;
	}
	return of_comments;
}

static bool looks_like_feed(span path)
{
	static const char names[] = "feed rss atom feed.xml rss.xml atom.xml "
				    "index.xml feed.json";
	span ending = media_ending(path);
	path.size -= span_ends(path, "/");
	return span_is_among(span_after_last(path, '/'), names) ||
	       span_is_nocase(ending, "rss") || span_is_nocase(ending, "atom");
}

static void add_feed_like_links(struct run *run, const struct url *base,
				struct buffer *lines)
{
	struct document *document = &run->page.document;
	struct url url;
	struct hashset added = {0};
	html_each_descendant(id, document, 0) {
		if (html_tag(document, id) != TAG_A)
			continue;
		span link = html_attribute(document, id, "href");
		if (link.size && added.count < MOST_GUESSED_LINKS &&
		    url_parse(&url, &run->address, link, base) &&
		    looks_like_feed(url.path) && base->whole.data &&
		    same_site(base, &url) &&
		    hashset_add(&added, seen_key(&url)))
			buffer_printf(lines, "%.*s\n", SPAN_FORMAT(url.whole));
	}
	hashset_free(&added);
}

void discovery_find_feed(struct run *run, struct parent parent, span html)
{
	const char *fault =
		page_parse(&run->page, html,
			   parent.request ? span_of(parent.source) : NO_SPAN);
	if (fault) {
		if (parent.request)
			answer_fail(run, parent.request, "%s", fault);
		else
			run_fail(run, "%s: %s", parent.source, fault);
		return;
	}
	struct buffer storage = {0}, lines = {0};
	struct url base, url;
	url_parse(&base, &storage, run->page.base, NULL);
	span link = declared_feed(&run->page);
	if (link.data && url_parse(&url, &run->address, link, &base)) {
		intake_request(run, links_request_listing(&url, parent));
	} else {
		add_feed_like_links(run, &base, &lines);
		guess(run, parent, &lines,
		      "/feed /rss /feed.xml /rss.xml /atom.xml /index.xml "
		      "/feed.json");
	}
	buffer_free(&storage);
}

void discovery_find_sitemaps(struct run *run, const struct request *request)
{
	const struct origin *origin = request->origin;
	struct parent parent = {request, request->url, origin->is_private};
	struct url site = request_url(request), url;
	span lines = span_of(origin->robots.sitemaps);
	bool found = false;
	while (lines.size) {
		if (url_parse(&url, &run->address, span_cut(&lines, '\n'),
			      &site)) {
			intake_request(run,
				       links_request_listing(&url, parent));
			found = true;
		}
	}
	if (!found)
		guess(run, parent, &(struct buffer){0},
		      "/sitemap.xml /sitemap_index.xml /sitemap.xml.gz "
		      "/sitemap.txt");
}
