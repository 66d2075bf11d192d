/* The first line is a link, and the rest its text. */
#include "fuzz.h"

#include "../unit/url_checks.h"
#include "extract/links/news.h"
#include "fetch/source/url_list.h"

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size)
{
	static const struct news_settings defaults;
	struct news_link link = {.text = {(const char *)data, size},
				 .source =
					 span_of("https://example.com/a/b?q")};
	link.address = span_cut(&link.text, '\n');
	struct url base = url_split(link.source);
	require(link_resolves_soundly(link.address, &base));
	require(link_resolves_soundly(link.address, NULL));

	struct news_judge judge = {0};
	struct buffer out = {0};
	struct news_verdict verdict = news_judge(&judge, &defaults, &link);
	require(verdict.is_news == (verdict.score >= 0.5));
	news_add_reason(&out, &verdict);
	require(out.size);
	if (judge.url.whole.size)
		url_add_clean(&out, &judge.url);

	struct url listed;
	bool has_priority;
	if (!url_list_read_line(link.address, &listed, &out, &has_priority))
		require(!listed.whole.size || span_starts_http(listed.whole));
	news_judge_free(&judge);
	buffer_free(&out);
	return 0;
}
