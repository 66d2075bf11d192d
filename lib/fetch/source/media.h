/* Tells pages from other things, by their type and their first bytes. */
#ifndef WASH_MEDIA_H
#define WASH_MEDIA_H

#include "core/span.h"

#define MEDIA_TOO_LARGE "larger than the limit of 64 MB"

/* How many bytes the functions below look at. */
enum { MEDIA_SNIFF_SIZE = 2048 };

/* "text/html" of "text/html; charset=utf-8". */
span media_type(span content_type);

/* Whether the type is HTML or XHTML. */
bool media_is_html(span content_type);

/* Whether a body of this Content-Type could be a page. It may be absent. */
bool media_may_be_page(span content_type);
bool media_is_page(span content_type, span body);

/* Whether the type is JSON; and whether it is any text, JSON included. */
bool media_is_json(span content_type);
bool media_is_text(span content_type);

/* Whether a page that had no stated length looks cut off before its end. */
bool media_stops_in_mid_page(span body);

/* Whether a path has one of the endings, perhaps before ".gz" or the like. */
bool media_has_ending(span path, const char *endings);

/* The same, for the endings of pages. */
bool media_names_page(span path);

/* What follows the last dot of the last name in a path; or empty. */
span media_ending(span path);

/* Whether the bytes open as an HTML document does. */
bool media_starts_as_page(span bytes);

/* Whether they open as a feed or an XML sitemap does. */
bool media_starts_as_listing(span bytes);

#endif
