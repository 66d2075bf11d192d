#include "core/report.h"
#include "fetch/browser/browser.h"
#include "fetch/credentials.h"
#include "fetch/duration.h"
#include "web/select/css.h"

enum { DEFAULT_TIMEOUT_MS = 30 * 1000, DEFAULT_FILE_SIZE_MB = 2048 };

static struct fetch_settings settings = {
	.client.file_size_limit_mb = DEFAULT_FILE_SIZE_MB,
	.depth = NOT_GIVEN,
	.max_pages = NOT_GIVEN,
};
static const char *interval, *max_interval, *timeout, *deadline, *recheck;
static const char *templates, *follow, *shard, *next;
static string_list endings, excluded, form_parts, headers;
static bool feed, sitemap, crawl;
static struct arena texts;

static const char *render;

static const struct option_spec options[] = {
	{0, "next", "[=SELECTOR]", "follow each page's next page",
	 .text = &next, .group = "Finding pages"},
	{0, "crawl", NULL, "follow links within the site, breadth first",
	 .flag = &crawl},
	{0, "feed", NULL, "list the entries of a feed, or of a site's",
	 .flag = &feed},
	{0, "sitemap", NULL, "list the entries of a sitemap, or of a site's",
	 .flag = &sitemap},
	{0, "depth", "N", "go at most N links (for --next, 100)",
	 .number = &settings.depth},
	{0, "max-pages", "N", "stop after N pages (for a crawl, 1000)",
	 .number = &settings.max_pages},
	{0, "follow", "REGEX", "follow or list only the links that match",
	 .text = &follow},
	{0, "exclude", "REGEX", "leave out the links that match",
	 .list = &excluded},
	{0, "no-parent", NULL, "crawl only within the first page's folder",
	 .flag = &settings.stays_below},
	{0, "skip", "FILE", "leave out the links that are in this file",
	 .list = &settings.skip_files},
	{0, "recheck", "TIME", "but not those first seen within this time",
	 .text = &recheck},
	{'t', "templates", "FILE", "fetch only what a row of this CSV matches",
	 .text = &templates},
	{0, "unmatched", "FILE", "add the other URLs to this file",
	 .text = &settings.unmatched_file},
	{0, "shard", "I/N", "take only the Ith of N shares of the hosts",
	 .text = &shard},
	{0, "render", "[=auto]", "run each page's scripts [if it is empty]",
	 .text = &render, .group = "JavaScript"},
	{0, "wait", "SELECTOR", "until this is there, not until it is quiet",
	 .text = &settings.awaited_text},
	{0, "any", NULL, "take JSON and text too, as `json` and `text`",
	 .flag = &settings.client.takes_any, .group = "Keeping"},
	{0, "save", "EXT,...", "save the files that have these endings",
	 .list = &endings},
	{0, "output-dir", "DIR", "where to save them (default: here)",
	 .text = &settings.client.output_folder},
	{0, "max-file-size", "MB", "save nothing larger (default 2048)",
	 .number = &settings.client.file_size_limit_mb},
	{0, "cache", "DIR", "keep pages here, and ask only for changes",
	 .text = &settings.client.cache_folder},
	{0, "warc", "FILE", "add all that is fetched to this WARC archive",
	 .text = &settings.warc_file},
	{'i', "interval", "TIME", "between requests to a host (default 250ms)",
	 .text = &interval, .group = "Pace"},
	{0, "max-interval", "TIME", "cap the intervals of templates",
	 .text = &max_interval},
	{0, "timeout", "TIME", "for each request (default 30s)",
	 .text = &timeout},
	{0, "deadline", "TIME", "for the whole run", .text = &deadline},
	{0, "no-robots", NULL, "ignore robots.txt and nofollow",
	 .flag = &settings.ignore_robots},
	{'d', "data", "TEXT", "post this form, or @FILE, to the arguments",
	 .list = &form_parts, .group = "Sessions and connections"},
	{'b', "cookie", "TEXT", "send NAME=VALUE, or those in a cookie file",
	 .list = &settings.client.cookies},
	{'c', "cookie-jar", "FILE", "save the cookies in this file",
	 .text = &settings.client.cookie_jar},
	{'H', "header", "LINE", "send \"Name: value\", or each line of @FILE",
	 .list = &headers},
	{'A', "user-agent", "TEXT", "say who is asking",
	 .text = &settings.client.agent},
	{'x', "proxy", "URL", "go through this proxy",
	 .text = &settings.client.proxy},
	{0, "cacert", "FILE", "trust these certificates, and no others",
	 .text = &settings.client.certificates},
	{0, "allow-private", NULL, "let pages lead to private addresses",
	 .flag = &settings.client.allow_private},
	{0},
};

static const struct command command = {
	.name = "wash-fetch",
	.operands = "[URL | FILE | DIR]...",
	.summary =
		"Turns URLs (or those on standard input), files and archives into page records.",
	.examples =
		"wash-fetch https://example.com/ | wash-select a | wash-isnews | wash-fetch\n"
		"wash-fetch -i 2s --crawl --skip f.ndjson https://example.com/ >> f.ndjson\n"
		"wash-fetch --next https://example.com/story | wash-density --join\n",
	.options = options,
	.takes = TAKES_JOBS | TAKES_PRINT | TAKES_KEEP_FAILED,
};

static int64_t read_time(const char *option, const char *text, int64_t usual)
{
	const char *error = text ? duration_parse(span_of(text), &usual) : NULL;
	if (error)
		die("%s %s: %s", option, text, error);
	return usual;
}

static void read_times(void)
{
	settings.interval_ms = read_time("--interval", interval, -1);
	settings.max_interval_ms =
		read_time("--max-interval", max_interval, -1);
	settings.deadline_ms = read_time("--deadline", deadline, -1);
	settings.recheck_ms = read_time("--recheck", recheck, 0);
	if (recheck && !settings.skip_files.count)
		die("--recheck needs --skip");
	settings.client.timeout_ms =
		read_time("--timeout", timeout, DEFAULT_TIMEOUT_MS);
	if (!settings.client.timeout_ms)
		die("--timeout must be more than 0");
}

static void read_mode(void)
{
	if (feed + sitemap + crawl + !!next > 1)
		die("choose one of --feed, --sitemap, --crawl and --next");
	settings.mode = feed      ? FETCH_FEEDS
			: sitemap ? FETCH_SITEMAPS
			: crawl   ? FETCH_CRAWL
			: next    ? FETCH_NEXT
				  : FETCH_PAGES;
	if (!settings.mode && (follow || settings.depth != NOT_GIVEN))
		die("%s needs --crawl or --next",
		    follow ? "--follow" : "--depth");
	if (settings.stays_below && !crawl)
		die("--no-parent needs --crawl");
	if (next && settings.depth == NOT_GIVEN)
		settings.depth = DEFAULT_NEXT_DEPTH;
	if ((feed || sitemap) && endings.count)
		die("--save takes the links from another wash-fetch: "
		    "wash-fetch --feed URL | wash-fetch --save EXT");
	if (settings.client.output_folder && !endings.count)
		die("--output-dir needs --save, with the endings to save");
	if (settings.unmatched_file && !templates)
		die("--unmatched needs --templates");
}

static struct pattern *read_pattern(const char *option, const char *text)
{
	struct buffer error = {0};
	struct pattern *pattern = pattern_compile(span_of(text), false, &error);
	if (!pattern)
		die("%s %s: %s", option, text, buffer_string(&error));
	return pattern;
}

static void read_patterns(void)
{
	if (follow)
		settings.follow = read_pattern("--follow", follow);
	vector_each(text, &excluded)
		vector_push(&settings.excluded,
			    read_pattern("--exclude", *text));
	struct buffer error = {0};
	if (next && *next &&
	    !(settings.next_selector = css_compile(span_of(next), &error)))
		die("--next: %s", buffer_string(&error));
}

static void read_shard(void)
{
	char *slash, *end;
	settings.shard = strtoul(shard, &slash, 10);
	if (ascii_is_digit(*shard) && *slash == '/' &&
	    ascii_is_digit(slash[1])) {
		settings.shard_count = strtoul(slash + 1, &end, 10);
		if (!*end && settings.shard_count &&
		    settings.shard <= settings.shard_count)
			return;
	}
	die("--shard %s: not I/N with I from 1 to N, such as 2/4", shard);
}

static void read_endings(void)
{
	struct buffer words = {0};
	vector_each(list, &endings) {
		for (span rest = span_of(*list); rest.data;) {
			span ending = span_trim(span_cut(&rest, ','));
			ending = span_skip(ending, span_starts(ending, "*"));
			ending = span_skip(ending, span_starts(ending, "."));
			buffer_printf(&words, "%.*s ", SPAN_FORMAT(ending));
		}
	}
	settings.endings = arena_copy(&texts, span_trim(buffer_span(&words)));
	if (!settings.endings.size)
		die("--save needs endings, such as pdf,jpg");
	if (!settings.client.output_folder)
		settings.client.output_folder = ".";
	buffer_free(&words);
}

static void read_rendering(void)
{
	const char *awaited = settings.awaited_text;
	if (!render) {
		if (awaited)
			die("--wait needs --render");
		return;
	}
	if (*render && strcmp(render, "auto") != 0)
		die("--render=%s: say --render or --render=auto", render);
	if (feed || sitemap)
		die("--render is for pages, not for --feed or --sitemap");
	struct buffer error = {0};
	if (awaited &&
	    !(settings.awaited = css_compile(span_of(awaited), &error)))
		die("--wait: %s", buffer_string(&error));
	settings.renders_only_shells = *render;
	settings.browser = browser_find();
}

int main(int argc, char **argv)
{
	struct arguments arguments = options_parse(&command, argc, argv);
	read_times();
	read_mode();
	read_patterns();
	read_rendering();
	credentials_read(&settings, &headers, &texts);
	if (form_parts.count)
		credentials_read_form(&settings, &form_parts, &arguments,
				      &texts);
	if (shard)
		read_shard();
	if (endings.count)
		read_endings();
	if (templates)
		templates_load(&settings.templates, templates);
	fetch_run(&settings, &arguments);
	return report_status();
}
