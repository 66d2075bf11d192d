/* A page through wash-density --posts: each post is a valid record. */
#include "extract/posts/posts.h"
#include "core/utf8.h"
#include "fuzz.h"

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size)
{
	static struct article article;
	static struct posts posts;
	static struct record record;
	static struct article_rules rules;
	static struct buffer line;
	span html = {(const char *)data, size};
	if (!utf8_is_valid(html))
		return 0;
	record_clear(&record);
	record_set_text(&record, "url", span_of("https://example.com/t/1"));
	record_set_text(&record, "html", html);
	if (article_load(&article, &record, &rules))
		return 0;
	record_remove(&record, "html");
	size_t count = posts_find(&posts, &article, &record,
				  (struct article_forms){true, true}, NULL);
	for (size_t i = 0; i < count; i++) {
		line.size = 0;
		record_write(posts_record(&posts, i), &line);
		require(utf8_is_valid(buffer_span(&line)) &&
			!json_check(buffer_span(&line)));
	}
	return 0;
}
