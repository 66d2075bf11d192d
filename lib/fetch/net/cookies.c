#include "fetch/net/cookies.h"

#include <errno.h>
#include <unistd.h>

#include "core/draft.h"
#include "core/file.h"
#include "core/hash.h"
#include "core/hashset.h"
#include "core/limits.h"
#include "core/report.h"
#include "core/utf8.h"
#include "fetch/net/cookie_line.h"
#include "fetch/source/http_head.h"
#include "web/url/domain.h"
#include "web/url/host.h"

enum {
	/* Past this, a site's oldest cookies make room for its new ones. */
	SITE_SIZE_LIMIT = 256 << 10,
	FIELDS_BEFORE_EXPIRY = 4,
};

static struct buffer *lines_of_site(struct cookie_jar *jar, span host)
{
	struct table_entry *site =
		table_add(&jar->sites, domain_registrable(host));
	if (!site->value) {
		vector_push(&jar->lines, (struct buffer){0});
		site->value = jar->lines.count;
	}
	return &jar->lines.items[site->value - 1];
}

static void add_line(struct buffer *lines, span line)
{
	buffer_add(lines, line);
	buffer_add_byte(lines, '\n');
}

static void give_lines(CURL *handle, span lines)
{
	struct buffer line = {0};
	while (lines.size) {
		line.size = 0;
		buffer_add(&line, span_cut(&lines, '\n'));
		curl_easy_setopt(handle, CURLOPT_COOKIELIST,
				 buffer_string(&line));
	}
	buffer_free(&line);
}

static void take_lines(CURL *handle, struct buffer *lines)
{
	struct curl_slist *list = NULL;
	curl_easy_getinfo(handle, CURLINFO_COOKIELIST, &list);
	for (struct curl_slist *item = list; item; item = item->next)
		add_line(lines, span_of(item->data));
	curl_slist_free_all(list);
}

/*
 * Puts lines in libcurl's form. Of two for one cookie, the later stays. Give it
 * one site's at a time, because libcurl takes quadratic time.
 */
static void normalise(struct buffer *lines)
{
	CURL *handle = curl_easy_init();
	if (!handle)
		die("cannot start libcurl");
	give_lines(handle, buffer_span(lines));
	lines->size = 0;
	take_lines(handle, lines);
	curl_easy_cleanup(handle);
}

static void add_given(struct cookies *cookies, span pairs)
{
	if (cookies->given.size)
		buffer_add_string(&cookies->given, "; ");
	buffer_add(&cookies->given, span_trim(pairs));
}

static void add_loaded(struct cookies *cookies, span line)
{
	struct buffer host = {0};
	buffer_add_lower(&host, cookie_read_line(line).domain);
	add_line(lines_of_site(&cookies->trusted, buffer_span(&host)), line);
	buffer_free(&host);
}

/* Only libcurl reads the domain of a Set-Cookie header. */
static void add_loaded_header(struct cookies *cookies, span header)
{
	struct buffer lines = {0};
	add_line(&lines, header);
	normalise(&lines);
	for (span rest = buffer_span(&lines); rest.size;)
		add_loaded(cookies, span_cut(&rest, '\n'));
	buffer_free(&lines);
}

static void read_file(struct cookies *cookies, const char *path)
{
	struct buffer file = {0};
	/* What is no file may be a secret, so the message does not repeat it.
	 */
	if (!file_read(path, 64 * MEGABYTE, &file))
		die("--cookie: neither NAME=VALUE nor a file that can be read (%s)",
		    strerror(errno));
	span rest = utf8_skip_bom(buffer_span(&file));
	for (size_t number = 1; rest.data; number++) {
		span line = span_cut(&rest, '\n');
		line = span_trim_start(span_cut(&line, '\r'));
		span header = http_head_first(line, "Set-Cookie");
		if (!line.size ||
		    (*line.data == '#' && !span_starts(line, COOKIE_HTTP_ONLY)))
			continue;
		if (header.data && !span_find_nocase(header, "domain="))
			add_given(cookies, span_cut(&header, ';'));
		else if (header.data)
			add_loaded_header(cookies, line);
		else if (cookie_read_line(line).name.data)
			add_loaded(cookies, line);
		/* curl takes a saved response, with all its headers. */
		else if (!span_starts(span_trim(buffer_span(&file)), "HTTP/"))
			die("%s: line %zu: not a cookie as curl writes it, in "
			    "seven columns separated by tabs",
			    path, number);
	}
	cookies->has_file = true;
	buffer_free(&file);
}

/* A cookie's name never holds a slash, but its value may. */
static bool names_file(const char *option)
{
	span value = span_of(option), name = span_cut(&value, '=');
	return !value.data || span_find_byte(name, '/') ||
	       !access(option, F_OK);
}

void cookies_load(struct cookies *cookies, const string_list *options,
		  const char *jar_path)
{
	vector_each(option, options) {
		bool is_new_jar = jar_path && !strcmp(*option, jar_path) &&
				  access(jar_path, F_OK) && errno == ENOENT;
		if (!**option || is_new_jar)
			continue;
		if (names_file(*option))
			read_file(cookies, *option);
		else
			add_given(cookies, span_of(*option));
	}
	vector_each(lines, &cookies->trusted.lines)
		normalise(lines);
}

static struct buffer *lines_for(struct cookies *cookies,
				const struct request *request)
{
	span host = host_without_brackets(request_url(request).host);
	return lines_of_site(request->is_trusted || !cookies->has_secrets
				     ? &cookies->trusted
				     : &cookies->untrusted,
			     host);
}

span cookies_for(struct cookies *cookies, const struct request *request)
{
	return cookies->last_for_run ? buffer_span(lines_for(cookies, request))
				     : span_of(request->cookies);
}

static span superseding_key(struct buffer *key, const struct request *request,
			    span pair)
{
	key->size = 0;
	buffer_printf(key, "%.*s ", SPAN_FORMAT(request_url(request).host));
	buffer_add(key, span_trim(span_cut(&pair, '=')));
	return buffer_span(key);
}

void cookies_offer(struct cookies *cookies, const struct request *request,
		   span lines, CURL *handle)
{
	curl_easy_setopt(handle, CURLOPT_COOKIEFILE, "");
	give_lines(handle, lines);
	if (!request->is_trusted || !cookies->given.size)
		return;
	struct buffer pairs = {0}, key = {0};
	for (span rest = buffer_span(&cookies->given); rest.data;) {
		span pair = span_trim(span_cut(&rest, ';'));
		if (pair.size &&
		    !table_find(&cookies->superseded,
				superseding_key(&key, request, pair)))
			buffer_printf(&pairs, "%s%.*s", pairs.size ? "; " : "",
				      SPAN_FORMAT(pair));
	}
	if (pairs.size)
		curl_easy_setopt(handle, CURLOPT_COOKIE, buffer_string(&pairs));
	buffer_free(&pairs);
	buffer_free(&key);
}

static bool covers_whole_host(span cookie, span path)
{
	while (cookie.data) {
		span attribute = span_trim(span_cut(&cookie, ';'));
		if (span_starts_nocase(attribute, "path="))
			return span_is_nocase(attribute, "path=/");
	}
	return !span_find_byte(span_skip(path, 1), '/');
}

/* A server that renews a session would otherwise get the old one as well. */
static void supersede(struct cookies *cookies, const struct request *request,
		      span head)
{
	struct buffer key = {0};
	for (span cookie;
	     (cookie = http_head_next(&head, "Set-Cookie")).data;) {
		span value = cookie, name = span_cut(&value, '=');
		if (span_find(buffer_span(&cookies->given), name) &&
		    covers_whole_host(cookie, request_url(request).path))
			table_add(&cookies->superseded,
				  superseding_key(&key, request, cookie));
	}
	buffer_free(&key);
}

static struct hashset set_of(span lines)
{
	struct hashset set = {0};
	while (lines.size)
		hashset_add(&set, hash_span(span_cut(&lines, '\n')));
	return set;
}

/* Only the changes count, since other transfers may have made their own. */
static void merge(struct buffer *lines, span before, span after)
{
	struct hashset had = set_of(before), has = set_of(after), kept = {0};
	struct buffer merged = {0};
	for (span rest = buffer_span(lines); rest.size;) {
		span line = span_cut(&rest, '\n');
		uint64_t hash = hash_span(line);
		if ((!hashset_has(&had, hash) || hashset_has(&has, hash)) &&
		    hashset_add(&kept, hash))
			add_line(&merged, line);
	}
	while (after.size) {
		span line = span_cut(&after, '\n');
		uint64_t hash = hash_span(line);
		if (!hashset_has(&had, hash) && hashset_add(&kept, hash))
			add_line(&merged, line);
	}
	span newest = buffer_span(&merged);
	while (newest.size > SITE_SIZE_LIMIT)
		span_cut(&newest, '\n');
	lines->size = 0;
	buffer_add(lines, newest);
	buffer_free(&merged);
	hashset_free(&had);
	hashset_free(&has);
	hashset_free(&kept);
}

static void keep_changes(struct cookies *cookies, struct request *request,
			 span before, struct buffer *after)
{
	if (cookies->last_for_run) {
		merge(lines_for(cookies, request), before, buffer_span(after));
		cookies->has_changed = true;
	} else {
		free(request->cookies);
		request->cookies =
			after->size ? xstrdup(buffer_string(after)) : NULL;
		request->has_secret_cookies |=
			request->is_trusted && cookies->has_secrets;
	}
	buffer_free(after);
}

void cookies_keep(struct cookies *cookies, struct request *request,
		  span offered, CURL *handle, span head)
{
	struct buffer after = {0};
	take_lines(handle, &after);
	keep_changes(cookies, request, offered, &after);
	if (request->is_trusted && cookies->given.size)
		supersede(cookies, request, head);
}

void cookies_add(struct cookies *cookies, struct request *request, span lines)
{
	span before = cookies_for(cookies, request);
	struct buffer after = {0};
	buffer_add(&after, before);
	buffer_add(&after, lines);
	normalise(&after);
	keep_changes(cookies, request, before, &after);
}

uint64_t cookies_hash(span lines)
{
	uint64_t sum = 0;
	while (lines.size) {
		span line = span_cut(&lines, '\n'), rest = line;
		for (int i = 0; i < FIELDS_BEFORE_EXPIRY; i++)
			span_cut(&rest, '\t');
		span scope = span_head(line, line.size - rest.size);
		span_cut(&rest, '\t');
		sum += (hash_span(scope) | 1) * hash_span(rest);
	}
	return sum;
}

static void add_jars(struct buffer *out, struct cookies *cookies)
{
	struct buffer lines = {0};
	vector_each(site, &cookies->untrusted.sites.entries)
		lines_of_site(&cookies->trusted, site->key);
	vector_each(site, &cookies->trusted.sites.entries) {
		lines.size = 0;
		buffer_add(&lines, buffer_span(lines_of_site(
					   &cookies->untrusted, site->key)));
		buffer_add(&lines,
			   buffer_span(&cookies->trusted.lines
						.items[site->value - 1]));
		if (lines.size)
			normalise(&lines);
		buffer_add(out, buffer_span(&lines));
	}
	buffer_free(&lines);
}

void cookies_save(struct cookies *cookies, const char *path)
{
	struct buffer text = {0}, place = {0};
	buffer_add_string(&text, "# Netscape HTTP Cookie File\n");
	add_jars(&text, cookies);
	int file = draft_open_for(path, 0600, &place);
	if (file < 0 || !file_write_all(file, buffer_span(&text)) ||
	    (place.size && !draft_replace(file, place.data)))
		die("%s: %s", path, strerror(errno));
	close(file);
	cookies->has_changed = false;
	buffer_free(&place);
	buffer_free(&text);
}

static void free_jar(struct cookie_jar *jar)
{
	vector_each(lines, &jar->lines)
		buffer_free(lines);
	vector_free(&jar->lines);
	table_free(&jar->sites);
}

void cookies_free(struct cookies *cookies)
{
	free_jar(&cookies->trusted);
	free_jar(&cookies->untrusted);
	buffer_free(&cookies->given);
	table_free(&cookies->superseded);
}
