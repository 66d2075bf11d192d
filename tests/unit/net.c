/* Nothing here opens a socket: addresses are only text to be judged. */
#include "unit.h"

#include <fnmatch.h>

#include "fetch/download.h"
#include "fetch/duration.h"
#include "fetch/net/private.h"
#include "fetch/net/request.h"
#include "fetch/net/robots.h"

static void assert_privacy(const char *hosts, bool wanted)
{
	span rest = span_of(hosts);
	for (span host; (host = span_next_word(&rest)).size;)
		if (private_host(host) != wanted)
			fail_msg("%.*s", SPAN_FORMAT(host));
}

TEST(private_ranges_end_where_they_should)
{
	assert_privacy("0.0.0.0 10.0.0.0 10.255.255.255 100.64.0.0 "
		       "100.127.255.255 127.9.9.9 169.254.0.0 169.254.255.255 "
		       "172.16.0.0 172.31.255.255 192.0.0.1 192.168.0.1 "
		       "198.19.0.1 224.0.0.1 255.255.255.255 [::] [::1] "
		       "[fe80::1] [fd00::1] [ff02::1] [::ffff:a00:1] [::a00:1] "
		       "[64:ff9b::a9fe:1] [64:ff9b:1::1] [2002:c0a8:1::] "
		       "192.0.2.0 192.0.2.255 192.88.99.1 198.51.100.0 "
		       "198.51.100.255 203.0.113.0 203.0.113.255 240.0.0.0 "
		       "[2001::1] [2001:2::1] [2001:1ff:ffff::] [2001:db8::1] "
		       "[3fff::] [3fff:fff::1] [5f00::1] [100::1] [fec0::1] "
		       "[::ffff:cb00:7101] [::ffff:0:a00:1] "
		       "localhost localhost. a.localhost printer wiki.internal",
		       true);
	assert_privacy("9.255.255.255 11.0.0.0 100.63.255.255 100.128.0.0 "
		       "169.255.0.0 172.15.255.255 172.32.0.0 192.169.0.0 "
		       "223.255.255.255 192.0.1.255 192.0.3.0 192.88.98.255 "
		       "192.88.100.0 198.51.99.255 198.51.101.0 203.0.112.255 "
		       "203.0.114.0 [2001:200::] [2001:db7::1] [2001:db9::] "
		       "[3fff:1000::] [::ffff:cb00:7201] "
		       "[64:ff9b::cb00:7201] example.com example.co.uk. "
		       "localhost.example.com",
		       false);
	assert_true(private_ip(span_of("")));
}

static struct request *redirected(struct request *old, const char *address,
				  bool from_private)
{
	struct url url = url_split(span_of(address));
	struct request *request = request_redirected(&url, old, from_private);
	request_free(old);
	return request;
}

TEST(a_public_page_takes_private_addresses_away)
{
	struct url url = url_split(span_of("http://example.com/"));
	struct request *request = request_typed(&url);
	assert_true(request->may_be_private);
	struct request *link = request_linked(&url, request, false);
	assert_false(link->may_be_private);
	request_free(link);
	request = redirected(request, "http://localhost/", false);
	assert_false(request->may_be_private);
	struct request *robots = request_robots(request);
	assert_false(robots->may_be_private);
	assert_string_equal(robots->url, "http://localhost/robots.txt");
	request_free(robots);
	request_free(request);
}

TEST(secrets_stay_on_their_site)
{
	static const struct {
		const char *target;
		bool is_trusted, has_login;
	} cases[] = {
		{"https://a.example.co.uk/x", true, true},
		{"https://b.example.co.uk/", false, false},
		{"https://example.co.uk/", false, false},
		{"https://ba.example.co.uk/", false, false},
		{"https://www.a.example.co.uk/", true, false},
		{"https://c.b.a.example.co.uk./", true, false},
		{"http://a.example.co.uk/", false, false},
		{"https://other.co.uk/", false, false},
		{"https://me:pw@example.com/", false, false},
	};
	struct url url = url_split(span_of("https://me:pw@a.example.co.uk/"));
	for (size_t i = 0; i < COUNT_OF(cases); i++) {
		struct request *request =
			redirected(request_typed(&url), cases[i].target, false);
		assert_int_equal(request->is_trusted, cases[i].is_trusted);
		assert_int_equal(!!request->login, cases[i].has_login);
		assert_null(strchr(request->url, '@'));
		assert_string_equal(request->requested,
				    "https://a.example.co.uk/");
		request_free(request);
	}
}

TEST(secrets_belong_to_the_first_host_of_a_chain)
{
	static const struct {
		const char *target;
		bool is_trusted;
	} hops[] = {
		{"https://example.com/", true},
		{"https://tenant.example.com/", false},
		{"https://a.www.example.com/", true},
		{"https://www.example.com/", true},
		{"https://example.org/", false},
		{"https://www.example.com/", false},
	};
	struct url url = url_split(span_of("https://www.example.com/"));
	struct request *request = request_typed(&url);
	for (size_t i = 0; i < COUNT_OF(hops); i++) {
		request = redirected(request, hops[i].target, false);
		assert_int_equal(request->is_trusted, hops[i].is_trusted);
	}
	request_free(request);
}

static bool allows(const char *text, const char *target)
{
	struct robots robots = robots_parse(span_of(text), span_of("wash"));
	bool allowed = robots_allow(&robots, span_of(target));
	robots_free(&robots);
	return allowed;
}

#define ALL "User-agent: *\n"

TEST(robots_rules_compare_octets)
{
	assert_false(allows(ALL "Disallow: /caf\xC3\xA9", "/caf%c3%a9"));
	assert_false(allows(ALL "Disallow: /%7Ea", "/~a"));
	assert_true(allows(ALL "Disallow: /a%2Fb", "/a/b"));
	assert_false(allows(ALL "Disallow: /a%2A", "/a*"));
	assert_true(allows(ALL "Disallow: /a%2A", "/ab"));
	assert_false(allows(ALL "Disallow: /a$b", "/a$b"));
	assert_true(allows(ALL "Disallow: /", "/robots.txt"));
	assert_true(allows(ALL "Disallow: /a\nAllow: /a", "/a"));
	assert_true(allows(ALL "Allow: /a\nDisallow: /a", "/a"));
	assert_true(allows(ALL "Disallow: /\nUser-agent: WASH/2", "/"));
	assert_true(allows("User-agent: washer\nDisallow: /", "/"));
	assert_false(allows("user agent: *\rdisallow /", "/"));
}

TEST(robots_wildcards_agree_with_fnmatch)
{
	uint64_t seed = 1;
	for (int round = 0; round < 20000; round++) {
		char pattern[12] = "/", target[12] = "/";
		size_t size = 1 + random_below(&seed, 7);
		for (size_t i = 1; i < size; i++)
			pattern[i] = "ab*"[random_below(&seed, 3)];
		for (size_t i = random_below(&seed, 8); i; i--)
			target[i] = "ab"[random_below(&seed, 2)];
		bool anchored = random_below(&seed, 2);
		struct buffer text = {0};
		buffer_printf(&text, ALL "Disallow: %s%s", pattern,
			      anchored ? "$" : "");
		pattern[size] = anchored ? '\0' : '*';
		assert_int_equal(allows(buffer_string(&text), target),
				 fnmatch(pattern, target, 0) != 0);
		buffer_free(&text);
	}
}

TEST(crawl_delay_is_that_of_our_group)
{
	static const struct {
		const char *text;
		int64_t delay;
	} cases[] = {
		{ALL "Crawl-delay: 1.2505", 1250},
		{ALL "Crawl-delay: -1", 0},
		{ALL "Crawl-delay: 1\nUser-agent: other\nCrawl-delay: 9", 1000},
		{ALL "Crawl-delay: 9\nAllow:\nUser-agent: wash\nCrawl-delay: 2",
		 2000},
		{"User-agent: other\nCrawl-delay: 9\n\n" ALL "Disallow: /a", 0},
	};
	for (size_t i = 0; i < COUNT_OF(cases); i++) {
		struct robots robots =
			robots_parse(span_of(cases[i].text), span_of("wash"));
		assert_int_equal(robots.delay_ms, cases[i].delay);
		robots_free(&robots);
	}
}

TEST(a_long_robots_file_is_cut_between_lines)
{
	struct buffer text = {0};
	buffer_add_string(&text, ALL);
	buffer_add_repeated(&text, '#', ROBOTS_SIZE_LIMIT - 35);
	buffer_add_string(&text, "\nDisallow: /\nAllow: /only-this\n");
	assert_false(allows(buffer_string(&text), "/other"));
	buffer_free(&text);
}

TEST(durations)
{
	static const struct {
		const char *text;
		int64_t milliseconds;
	} cases[] = {
		{"0", 0},       {"20", 20},     {"5ms", 5},
		{"1.5s", 1500}, {"0,5 S", 500}, {"5 min", 300000},
		{"1", -1},      {"19", -1},     {"0.5", -1},
		{"1,000", -1},  {"-1s", -1},    {"", -1},
		{"s", -1},      {"1e99", -1},   {"99999999999d", -1},
	};
	for (size_t i = 0; i < COUNT_OF(cases); i++) {
		int64_t got = -1;
		const char *error =
			duration_parse(span_of(cases[i].text), &got);
		assert_int_equal(got, cases[i].milliseconds);
		assert_int_equal(!error, got >= 0);
	}
}

TEST(any_path_gives_a_safe_name)
{
	static const char *const parts[] = {
		"/",
		".",
		"..",
		"%2F",
		"%00",
		"-",
		"%0A",
		"%5C",
		"%FF",
		"%E2%80%AE",
		"%E4%B8%AD%E4%B8%AD%E4%B8%AD%E4%B8%AD%E4%B8%AD%E4%B8%AD"};
	uint64_t seed = 2;
	struct buffer path = {0}, name = {0};
	for (int round = 0; round < 5000; round++) {
		path.size = name.size = 0;
		buffer_add_string(&path, "/");
		for (size_t i = random_below(&seed, 200); i; i--)
			buffer_add_string(
				&path,
				parts[random_below(&seed, COUNT_OF(parts))]);
		buffer_add_string(&path, ".pdf");
		download_add_safe_name(&name, buffer_span(&path));
		const char *text = buffer_string(&name);
		assert_uint_in_range(strlen(text), name.size, 200);
		assert_null(strchr(".-", *text));
		assert_null(strpbrk(text, "/\\\n\xFF\xE2"));
		assert_true(span_ends(span_of(text), ".pdf"));
	}
	buffer_free(&path);
	buffer_free(&name);
}

int main(void)
{
	const struct CMUnitTest tests[] = {
		cmocka_unit_test(private_ranges_end_where_they_should),
		cmocka_unit_test(a_public_page_takes_private_addresses_away),
		cmocka_unit_test(secrets_stay_on_their_site),
		cmocka_unit_test(secrets_belong_to_the_first_host_of_a_chain),
		cmocka_unit_test(robots_rules_compare_octets),
		cmocka_unit_test(robots_wildcards_agree_with_fnmatch),
		cmocka_unit_test(crawl_delay_is_that_of_our_group),
		cmocka_unit_test(a_long_robots_file_is_cut_between_lines),
		cmocka_unit_test(durations),
		cmocka_unit_test(any_path_gives_a_safe_name),
	};
	return cmocka_run_group_tests(tests, NULL, NULL);
}
