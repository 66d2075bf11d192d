#include "unit.h"

#include "core/file.h"
#include "core/limits.h"
#include "core/record/record.h"
#include "url_checks.h"
#include "web/url/domain.h"

static struct buffer base_text, out;

static struct url parsed(const char *address)
{
	struct url url;
	assert_true(url_parse(&url, &base_text, span_of(address), NULL));
	return url;
}

TEST(links_resolve_as_in_a_browser)
{
	static const char *const cases[][2] = {
		{"", "https://example.com/a/b.html?q"},
		{"#x", "https://example.com/a/b.html?q#x"},
		{"?p=1 2", "https://example.com/a/b.html?p=1%202"},
		{"c", "https://example.com/a/c"},
		{"https:c", "https://example.com/a/c"},
		{"https:../c", "https://example.com/c"},
		{"http:c", "http://c/"},
		{" \t/c\nd ", "https://example.com/cd"},
		{"../../%2E./c/.", "https://example.com/c/"},
		{"\\\\Other.ORG:443\\é", "https://other.org/%C3%A9"},
		{"//me:p@ss@host:0080?'", "https://me:p%40ss@host:80/?%27"},
		{"//Bücher.example", "https://xn--bcher-kva.example/"},
		{"//%65xample.org", "https://example.org/"},
		{"//0x7f.1", "https://127.0.0.1/"},
		{"//2130706433", "https://127.0.0.1/"},
		{"//[0:0:0:0:0:FFFF:1.2.3.4]", "https://[::ffff:102:304]/"},
		{"//[1:0:0:2:0:0:0:0]:1", "https://[1:0:0:2::]:1/"},
	};
	struct url base = parsed("https://example.com/a/b.html?q#f");
	for (size_t i = 0; i < COUNT_OF(cases); i++) {
		out.size = 0;
		assert_int_equal(url_resolve(&out, span_of(cases[i][0]), &base),
				 URL_WEB);
		assert_span(buffer_span(&out), cases[i][1]);
	}
}

TEST(bad_links_add_nothing)
{
	static const char *const links[] = {
		"",
		"/relative",
		"//host/",
		"http://",
		"http://a b/",
		"http://a:x/",
		"http://a:65536/",
		"http://1.2.3.4.5/",
		"http://256.1.1.1/",
		"http://a.09/",
		"http://[::1/",
		"http://[:::]/",
		"http://a%2Fb/",
		"http://\xFF/",
	};
	for (size_t i = 0; i < COUNT_OF(links); i++) {
		out.size = 0;
		assert_int_equal(url_resolve(&out, span_of(links[i]), NULL),
				 URL_INVALID);
		assert_int_equal(out.size, 0);
	}
}

TEST(other_schemes_cannot_hide)
{
	out.size = 0;
	assert_int_equal(
		url_resolve(&out, span_of("\1 Java\tScript:f(A)"), NULL),
		URL_OTHER);
	assert_span(buffer_span(&out), "javascript:f(A)");
}

TEST(parts)
{
	struct url url = parsed("http://me:pw@[::1]:8/a@b:c?d?e#f#g");
	assert_span(url.scheme, "http");
	assert_span(url.userinfo, "me:pw");
	assert_span(url.host, "[::1]");
	assert_span(url.port, "8");
	assert_span(url.path, "/a@b:c");
	assert_span(url.query, "d?e");
	assert_span(url.fragment, "f#g");
	out.size = 0;
	url_add_origin(&out, &url);
	assert_span(buffer_span(&out), "http://[::1]:8");

	url = parsed("https://me:pw@example.com");
	assert_true(!url.port.data && !url.query.data && !url.fragment.data);
}

TEST(parts_as_written)
{
	struct url url =
		url_split_written(span_of("HTTP://me@[::1]:8/a//b?c#d"));
	assert_span(url.scheme, "HTTP");
	assert_span(url.userinfo, "me");
	assert_span(url.host, "[::1]");
	assert_span(url.port, "8");
	assert_span(url.path, "/a//b");
	assert_span(url.query, "c");
	assert_span(url.fragment, "d");

	url = url_split_written(span_of("//example.de?to=/a.fr"));
	assert_span(url.host, "example.de");
	assert_int_equal(url.path.size, 0);
	url = url_split_written(span_of("a//b/c"));
	assert_null(url.host.data);
	assert_span(url.path, "a//b/c");
	assert_null(url_split_written(NO_SPAN).path.data);
}

TEST(clean_form)
{
	static const char *const cases[][2] = {
		{"http://a/b?utm_source=x#comments", "http://a/b"},
		{"http://a/b?UTM_medium&id=3&&fbclid=y&ref=z",
		 "http://a/b?id=3&ref=z"},
		{"http://a/b?", "http://a/b"},
		{"http://a/b?autumn=1&gclid2=2&=3",
		 "http://a/b?autumn=1&gclid2=2&=3"},
		{"http://a/b?pk_id=7&pk_campaign=x", "http://a/b?pk_id=7"},
	};
	for (size_t i = 0; i < COUNT_OF(cases); i++) {
		struct url url = parsed(cases[i][0]);
		out.size = 0;
		url_add_clean(&out, &url);
		assert_span(buffer_span(&out), cases[i][1]);
	}
}

TEST(decoding_keeps_broken_escapes)
{
	out.size = 0;
	url_add_decoded(&out, span_of("%zz%c3%A9+%41%4"));
	assert_span(buffer_span(&out), "%zzé+A%4");
}

TEST(domains)
{
	static const struct {
		const char *host, *registrable;
		bool is_real;
	} cases[] = {
		{"news.example.co.uk", "example.co.uk", true},
		{"www.example.com.", "example.com", true},
		{"www.example.co.za", "example.co.za", true},
		{"me.github.io", "me.github.io", true},
		{"a.xn--p1ai", "a.xn--p1ai", true},
		{"192.0.2.1", "192.0.2.1", true},
		{"[::1]", "[::1]", true},
		{"localhost", "localhost", true},
		{"com", "com", false},
		{"a.b.nosuchsuffix", "b.nosuchsuffix", false},
	};
	for (size_t i = 0; i < COUNT_OF(cases); i++) {
		span host = span_of(cases[i].host);
		assert_span(domain_registrable(host), cases[i].registrable);
		assert_int_equal(domain_is_real(host), cases[i].is_real);
	}
	assert_false(domain_is_real(span_of("a..com")));
}

TEST(any_link_resolves_soundly)
{
	static const char *const pieces[] = {
		"http:", "https:",      "https://",
		"/",     "/",           "/",
		"a",     "example.org", "0123456789abc",
		".",     "..",          "%2e",
		"%41",   "?",           "#",
		":",     "@",           "\\",
		" ",     "é",           "^",
		"`",     "'",           "<",
		"{",     "[::1]",
	};
	struct url base = parsed("https://example.com/a/b?q");
	uint64_t seed = 1;
	for (int round = 0; round < 50000; round++) {
		out.size = 0;
		for (uint32_t n = random_below(&seed, 10); n; n--)
			buffer_add_string(
				&out,
				pieces[random_below(&seed, COUNT_OF(pieces))]);
		if (!link_resolves_soundly(buffer_span(&out), &base))
			fail_msg("%s", buffer_string(&out));
	}
}

/* Returns whether the case is a valid http(s) URL. */
static bool check_standard_case(struct record *test)
{
	struct url base, url;
	span input = record_text(test, "input"),
	     wanted = record_text(test, "href");
	bool is_web =
		span_starts(wanted, "http:") || span_starts(wanted, "https:");
	url_parse(&base, &base_text, record_text(test, "base"), NULL);
	url_parse(&url, &out, input, &base);
	if (!span_equal(url.whole, is_web ? wanted : NO_SPAN))
		fail_msg("\"%.*s\" gave \"%.*s\"", SPAN_FORMAT(input),
			 SPAN_FORMAT(url.whole));
	return is_web;
}

TEST(the_standard_s_cases)
{
	struct buffer path = {0}, file = {0};
	const char *folder = getenv("CONFORMANCE");
	buffer_printf(&path, "%s/wpt-url/urltestdata.json",
		      folder ? folder : "");
	bool found = file_read(buffer_string(&path), MEGABYTE, &file);
	buffer_free(&path);
	if (!found)
		skip();
	struct record test = {0};
	size_t valid = 0;
	for (struct json_walk walk = json_walk(span_trim(buffer_span(&file)));
	     json_next(&walk);)
		if (!record_parse(&test, walk.value))
			valid += check_standard_case(&test);
	assert_true(valid >= 244);
	record_free(&test);
	buffer_free(&file);
}

int main(void)
{
	const struct CMUnitTest tests[] = {
		cmocka_unit_test(links_resolve_as_in_a_browser),
		cmocka_unit_test(bad_links_add_nothing),
		cmocka_unit_test(other_schemes_cannot_hide),
		cmocka_unit_test(parts),
		cmocka_unit_test(parts_as_written),
		cmocka_unit_test(clean_form),
		cmocka_unit_test(decoding_keeps_broken_escapes),
		cmocka_unit_test(domains),
		cmocka_unit_test(any_link_resolves_soundly),
		cmocka_unit_test(the_standard_s_cases),
	};
	return cmocka_run_group_tests(tests, NULL, NULL);
}
