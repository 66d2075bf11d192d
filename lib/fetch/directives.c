#include "fetch/directives.h"

#include "fetch/source/http_head.h"

enum { REFRESH_SEARCH_SIZE = 32 << 10, REFRESH_REACH = 20 };

/* A crawler's name and a colon give it the rest of the header. */
static unsigned header_restrictions(span list, span names)
{
	static const char with_values[] = "max-snippet max-image-preview "
					  "max-video-preview unavailable_after";
	bool is_ours = true;
	unsigned found = 0;
	while (list.data) {
		span item = span_cut(&list, ','), rest = item;
		span name = span_trim(span_cut(&rest, ':'));
		if (rest.data && name.size && ascii_is_letter(*name.data) &&
		    !span_is_among(name, with_values)) {
			is_ours = span_is(name, "*") ||
				  span_has_word(names, name);
			item = rest;
		}
		if (is_ours)
			found |= restrictions_of_list(item);
	}
	return found;
}

unsigned directives_head_restrictions(span head, span names)
{
	unsigned found = restrictions_of_reservation(
		http_head_first(head, "TDM-Reservation"));
	for (span list; (list = http_head_next(&head, "X-Robots-Tag")).data;)
		found |= header_restrictions(list, names);
	return found;
}

static span skip_any(span text, const char *bytes)
{
	while (text.size && *text.data && strchr(bytes, *text.data))
		text = span_skip(text, 1);
	return text;
}

/* As in the HTML standard, where a fraction of a second counts as none. */
span directives_refresh_target(span value)
{
	value = span_trim(value);
	span rest = skip_any(value, "0");
	if (span_starts(rest, "."))
		rest = skip_any(rest, ".0123456789");
	span target = skip_any(rest, " \t\r\n;,");
	if (!target.data || rest.size == value.size || target.size == rest.size)
		return NO_SPAN;
	span after_name = span_trim_start(span_skip(target, strlen("url")));
	if (span_starts_nocase(target, "url") && span_starts(after_name, "="))
		target = span_trim_start(span_skip(after_name, 1));
	if (span_starts(target, "'") || span_starts(target, "\"")) {
		span quoted = span_skip(target, 1);
		target = span_cut(&quoted, *target.data);
	}
	return target.size ? target : NO_SPAN;
}

/* Goes from one "q" to the next: the rarest letter of "http-equiv". */
static bool has_refresh_after(span html, char letter)
{
	for (span_cut(&html, letter); html.data; span_cut(&html, letter))
		if (span_starts_nocase(html, "uiv") &&
		    span_find_nocase(span_head(html, REFRESH_REACH), "refresh"))
			return true;
	return false;
}

bool directives_may_refresh(span html)
{
	html = span_head(html, REFRESH_SEARCH_SIZE);
	return has_refresh_after(html, 'q') || has_refresh_after(html, 'Q');
}

span directives_page_refresh(struct page *page)
{
	struct document *document = &page->document;
	vector_each(id, &page->declarations) {
		/* That one leads away from the page, to a plea for scripts. */
		if (html_ancestor(document, *id, TAG_NOSCRIPT))
			continue;
		if (span_is_nocase(
			    html_raw_attribute(document, *id, "http-equiv"),
			    "refresh"))
			return directives_refresh_target(
				html_attribute(document, *id, "content"));
	}
	return NO_SPAN;
}
