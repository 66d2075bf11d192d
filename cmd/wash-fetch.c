#include <errno.h>

#include "core/file.h"
#include "core/limits.h"
#include "core/report.h"
#include "core/utf8.h"
#include "fetch/duration.h"
#include "fetch/fetch.h"
#include "fetch/net/robots.h"

enum { DEFAULT_TIMEOUT_MS = 30 * 1000, DEFAULT_FILE_SIZE_MB = 2048 };

static struct fetch_settings settings = {
	.client.file_size_limit_mb = DEFAULT_FILE_SIZE_MB,
	.depth = NOT_GIVEN,
	.max_pages = NOT_GIVEN,
};
static const char *interval, *max_interval, *timeout, *deadline;
static const char *templates, *follow, *shard;
static string_list endings, headers;
static bool feed, sitemap, crawl;
static struct arena texts;

static const struct option_spec options[] = {
	{'i', "interval", "TIME", "between requests to a host (default 250ms)",
	 .text = &interval},
	{0, "max-interval", "TIME", "cap the intervals of templates",
	 .text = &max_interval},
	{'t', "templates", "FILE", "fetch only what a row of this CSV matches",
	 .text = &templates},
	{0, "unmatched", "FILE", "add the other addresses to this file",
	 .text = &settings.unmatched_file},
	{0, "skip", "FILE", "leave out the links that are in this file",
	 .list = &settings.skip_files},
	{0, "cache", "DIR", "keep pages here, and ask only for changes",
	 .text = &settings.client.cache_folder},
	{0, "feed", NULL, "list the entries of a feed, or of a site's",
	 .flag = &feed},
	{0, "sitemap", NULL, "list the entries of a sitemap, or of a site's",
	 .flag = &sitemap},
	{0, "crawl", NULL, "follow links within the site, breadth first",
	 .flag = &crawl},
	{0, "depth", "N", "go at most N links from the start",
	 .number = &settings.depth},
	{0, "max-pages", "N", "stop after N pages (for a crawl, 1000)",
	 .number = &settings.max_pages},
	{0, "follow", "REGEX", "follow or list only the links that match",
	 .text = &follow},
	{0, "save", "EXT,...", "save the files that have these endings",
	 .list = &endings},
	{0, "output-dir", "DIR", "where to save them (default: here)",
	 .text = &settings.client.output_folder},
	{0, "max-file-size", "MB", "save nothing larger (default 2048)",
	 .number = &settings.client.file_size_limit_mb},
	{0, "shard", "I/N", "take only the Ith of N shares of the hosts",
	 .text = &shard},
	{0, "timeout", "TIME", "for each request (default 30s)",
	 .text = &timeout},
	{0, "deadline", "TIME", "for the whole run", .text = &deadline},
	{0, "no-robots", NULL, "ignore robots.txt and nofollow",
	 .flag = &settings.ignore_robots},
	{0, "allow-private", NULL, "let pages lead to private addresses",
	 .flag = &settings.client.allow_private},
	{'H', "header", "LINE", "send \"Name: value\", or each line of @FILE",
	 .list = &headers},
	{'A', "user-agent", "TEXT", "say who is asking",
	 .text = &settings.client.agent},
	{'b', "cookie", "TEXT", "send NAME=VALUE, or those in a cookie file",
	 .list = &settings.client.cookies},
	{'c', "cookie-jar", "FILE", "save the cookies in this file",
	 .text = &settings.client.cookie_jar},
	{'x', "proxy", "URL", "go through this proxy",
	 .text = &settings.client.proxy},
	{0, "cacert", "FILE", "trust these certificates, and no others",
	 .text = &settings.client.certificates},
	{0},
};

static const struct command command = {
	.name = "wash-fetch",
	.operands = "[URL | FILE | DIR]...",
	.summary = "Turns addresses, saved pages and WARC archives into page "
		   "records.\nWith no arguments, it reads addresses or records "
		   "from standard input.\nA TIME is 500ms, 2s or 5m.",
	.examples =
		"wash-fetch https://example.com/ | wash-select a | wash-isnews | wash-fetch\n"
		"wash-fetch -i 2s --skip pages.ndjson < addresses.txt >> pages.ndjson\n"
		"wash-fetch --feed https://example.com/ | wash-fetch | wash-density\n"
		"wash-fetch --crawl --save pdf --output-dir papers https://example.com/\n"
		"wash-fetch crawl.warc.gz | wash-density --markdown\n",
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
	settings.client.timeout_ms =
		read_time("--timeout", timeout, DEFAULT_TIMEOUT_MS);
	if (!settings.client.timeout_ms)
		die("--timeout must be more than 0");
}

static void read_mode(void)
{
	if (feed + sitemap + crawl > 1)
		die("choose one of --feed, --sitemap and --crawl");
	settings.mode = feed      ? FETCH_FEEDS
			: sitemap ? FETCH_SITEMAPS
			: crawl   ? FETCH_CRAWL
				  : FETCH_PAGES;
	if (!settings.mode && (follow || settings.depth != NOT_GIVEN))
		die("%s needs --crawl", follow ? "--follow" : "--depth");
	if ((feed || sitemap) && endings.count)
		die("--save takes the links from another wash-fetch: "
		    "wash-fetch --feed URL | wash-fetch --save EXT");
	if (settings.client.output_folder && !endings.count)
		die("--output-dir needs --save, with the endings to save");
	if (settings.unmatched_file && !templates)
		die("--unmatched needs --templates");
	struct buffer error = {0};
	if (follow && !(settings.follow = pattern_compile(span_of(follow),
							  false, &error)))
		die("--follow %s: %s", follow, buffer_string(&error));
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

/* The text may be a secret, so no message repeats it. */
static void need_one_line(const char *option, span text)
{
	if (span_find_byte(text, '\n') || span_find_byte(text, '\r'))
		die("%s: a line break cannot be sent", option);
}

static void add_header(span line)
{
	need_one_line("--header", line);
	if (!span_find_byte(line, ':') && !span_ends(line, ";"))
		die("--header: not of the form \"Name: value\"");
	span value = arena_copy(&texts, span_trim(line));
	if (span_starts_nocase(line, "User-Agent:")) {
		span_cut(&value, ':');
		settings.client.agent = span_trim(value).data;
	} else {
		vector_push(&settings.client.headers, value.data);
	}
}

static void add_headers_of_file(const char *path)
{
	struct buffer file = {0};
	if (!file_read(path, MEGABYTE, &file))
		die("%s: %s", path, strerror(errno));
	for (span rest = utf8_skip_bom(buffer_span(&file)); rest.data;) {
		span line = span_trim(span_cut(&rest, '\n'));
		if (line.size)
			add_header(line);
	}
	buffer_free(&file);
}

static void read_identity(void)
{
	struct client_settings *client = &settings.client;
	vector_each(header, &headers) {
		if (**header == '@')
			add_headers_of_file(*header + 1);
		else
			add_header(span_of(*header));
	}
	need_one_line("--user-agent", span_of(client->agent));
	vector_each(cookie, &client->cookies)
		need_one_line("--cookie", span_of(*cookie));
	if (client->cookie_jar && !strcmp(client->cookie_jar, "-"))
		die("--cookie-jar: standard output is for records; name a file");
	settings.robots_names = client->agent
					? robots_token(span_of(client->agent))
					: span_of("wash wash-fetch");
	if (!client->agent)
		client->agent = "wash/" WASH_VERSION " (wash-fetch)";
}

static const char *variable(const char *name)
{
	const char *value = getenv(name);
	return value && *value ? value : NULL;
}

/* In the order that curl reads them. */
static void find_certificates(struct client_settings *client)
{
	if (client->certificates ||
	    (client->certificates = variable("CURL_CA_BUNDLE")))
		return;
	client->certificates = variable("SSL_CERT_FILE");
	client->certificate_folder = variable("SSL_CERT_DIR");
}

int main(int argc, char **argv)
{
	struct arguments arguments = options_parse(&command, argc, argv);
	read_times();
	read_mode();
	read_identity();
	find_certificates(&settings.client);
	if (shard)
		read_shard();
	if (endings.count)
		read_endings();
	if (templates)
		templates_load(&settings.templates, templates);
	fetch_run(&settings, &arguments);
	return report_status();
}
