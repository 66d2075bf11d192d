#include "core/saved_page.h"

/* SingleFile's note follows <html>, whose style may be long. */
enum { LOOKED_AT = 256 << 10 };

static span url_in_note(span comment)
{
	/* saved from url=(0020)https://example.com/ */
	span rest = span_after(span_after(comment, "saved from url=("), ")");
	if (!rest.data)
		rest = span_after(span_after(comment, "SingleFile"), "url:");
	span url = span_next_word(&rest);
	return span_starts_http(url) ? url : NO_SPAN;
}

static bool may_precede_note(span tag)
{
	span name = span_leading_alnum(span_skip(tag, span_starts(tag, "/")));
	return !name.size || span_is_among(name, "html head meta title base");
}

/* The note comes before any content, so a page that quotes one has none. */
span saved_page_url(span html)
{
	span rest = span_head(html, LOOKED_AT);
	while ((rest = span_after(rest, "<")).data && may_precede_note(rest)) {
		if (!span_starts(rest, "!--"))
			continue;
		const char *end = span_find(rest, span_of("-->"));
		if (!end)
			break;
		span url = url_in_note(span_between(rest.data, end));
		if (url.size)
			return url;
		rest = span_between(end, span_end(rest));
	}
	return NO_SPAN;
}
