/* What holds for any link. The unit test and the fuzzer share it. */
#ifndef WASH_TESTS_URL_CHECKS_H
#define WASH_TESTS_URL_CHECKS_H

#include "web/url/url.h"

/*
 * A resolved URL is printable ASCII and resolves to itself. A fragment with
 * a space in it changes nothing else, though it turns the fast path off.
 */
static inline bool link_resolves_soundly(span link, const struct url *base)
{
	struct buffer first = {0}, again = {0}, slow_link = {0};
	struct url url, other;
	bool sound = true;
	if (url_parse(&url, &first, link, base)) {
		for (size_t i = 0; i < first.size; i++)
			sound &= first.data[i] > ' ' && first.data[i] < 0x7F;
		sound &= url_parse(&other, &again, url.whole, NULL) &&
			 span_equal(url.whole, other.whole);
	}
	if (link.size && (unsigned char)link.data[link.size - 1] > ' ') {
		buffer_add(&slow_link, link);
		buffer_add_string(&slow_link, "# x");
		url_parse(&other, &again, buffer_span(&slow_link), base);
		sound &= span_equal(span_cut(&url.whole, '#'),
				    span_cut(&other.whole, '#'));
	}
	buffer_free(&first);
	buffer_free(&again);
	buffer_free(&slow_link);
	return sound;
}

#endif
