#include "fuzz.h"

#include "fetch/directives.h"
#include "fetch/gates.h"
#include "fetch/net/cookie_line.h"
#include "fetch/source/http_head.h"
#include "fetch/source/media.h"

static void require_within(span part, span whole)
{
	require(!part.size ||
		(part.data >= whole.data && span_end(part) <= span_end(whole)));
}

/* The bytes are a head, a body, a Refresh value, a cookie and a link. */
int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size)
{
	span text = {(const char *)data, size};
	require_within(http_head_content_type(text), text);
	require_within(http_head_next_link(text), text);
	require_within(directives_refresh_target(text), text);
	http_head_has_whole_range(text);
	directives_head_restrictions(text, span_of("wash"));
	directives_may_refresh(text);
	media_stops_in_mid_page(text);
	require_within(cookie_read_line(text).name, text);

	struct buffer storage = {0};
	struct url base = url_split(span_of("http://example.com/")), url;
	if (url_parse(&url, &storage, text, &base))
		gates_url_logs_out(&url);
	buffer_free(&storage);
	return 0;
}
