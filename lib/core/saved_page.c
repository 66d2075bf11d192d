#include "core/saved_page.h"

/* The note comes before the head, so a page that quotes one has none. */
static span opening_of(span html)
{
	span opening = span_head(html, 4096);
	for (const char *at = opening.data;
	     (at = span_find_byte(span_between(at, span_end(opening)), '<'));
	     at++) {
		span tag = span_between(at + 1, span_end(opening));
		if (!span_starts(tag, "!") && !span_starts(tag, "?") &&
		    !span_starts_nocase(tag, "html"))
			return span_between(opening.data, at);
	}
	return opening;
}

static span after(span text, const char *words)
{
	const char *at = span_find(text, span_of(words));
	return at ? span_between(at + strlen(words), span_end(text)) : NO_SPAN;
}

span saved_page_url(span html)
{
	span opening = opening_of(html);
	/* saved from url=(0020)https://example.com/ */
	span rest = after(after(opening, "saved from url=("), ")");
	if (!rest.data)
		rest = after(after(opening, "SingleFile"), "url:");
	span url = span_next_word(&rest);
	if (span_ends(url, "-->"))
		url.size -= strlen("-->");
	return span_starts_http(url) ? url : NO_SPAN;
}
