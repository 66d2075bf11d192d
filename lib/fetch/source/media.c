#include "fetch/source/media.h"

#include "core/charset/charset.h"
#include "core/utf8.h"

span media_type(span content_type)
{
	span type = span_cut(&content_type, ';');
	return span_trim(span_cut(&type, ','));
}

bool media_is_html(span content_type)
{
	return span_is_among(media_type(content_type),
			     "text/html application/xhtml+xml");
}

bool media_may_be_page(span content_type)
{
	static const char vague[] =
		"application/octet-stream binary/octet-stream application/xml "
		"text/xml unknown/unknown application/unknown */*";
	span type = media_type(content_type);
	return !type.size || media_is_html(type) || span_is_among(type, vague);
}

bool media_is_page(span content_type, span body)
{
	if (media_is_html(content_type))
		return media_starts_as_page(body) || !charset_is_binary(body);
	return media_may_be_page(content_type) && media_starts_as_page(body);
}

bool media_is_json(span content_type)
{
	span type = media_type(content_type);
	return span_ends_nocase(type, "/json") ||
	       span_ends_nocase(type, "+json");
}

bool media_is_text(span content_type)
{
	span type = media_type(content_type);
	return span_starts_nocase(type, "text/") || media_is_json(type) ||
	       (span_starts_nocase(type, "application/") &&
		span_ends_nocase(type, "+xml")) ||
	       span_is_among(type, "application/xml application/x-ndjson "
				   "application/jsonl application/yaml");
}

/* What the tags of a page say of its end. */
struct tag_tally {
	ptrdiff_t open_count; /* of elements that need an end tag */
	bool has_root, has_body, has_end;
};

static void count_tag(struct tag_tally *tally, span rest)
{
	bool is_end = span_starts(rest, "/");
	span name = span_leading_alnum(span_skip(rest, is_end));
	if (span_is_among(name, "html body")) {
		tally->has_root = true;
		tally->has_body |= span_is_nocase(name, "body");
		tally->has_end |= is_end;
	} else if (span_is_among(name, "div article main section table ul ol "
				       "script style title pre")) {
		tally->open_count += is_end ? -1 : 1;
	}
}

bool media_stops_in_mid_page(span body)
{
	body = span_trim(body);
	if (span_ends_nocase(body, "</html>"))
		return false;
	struct tag_tally tally = {0};
	span last = NO_SPAN, rest = body;
	for (span_cut(&rest, '<'); rest.data;) {
		last = span_cut(&rest, '<');
		count_tag(&tally, last);
	}
	/* HTML lets a page leave out <html> and <body>, or just their ends. */
	return !tally.has_end && (tally.has_body || tally.open_count > 0 ||
				  (last.data && !span_find_byte(last, '>')) ||
				  (tally.has_root && !span_ends(body, ">")));
}

/* The name in the first tag, past any XML declaration and comments. */
static span first_tag(span bytes)
{
	span rest = utf8_skip_bom(span_head(bytes, MEDIA_SNIFF_SIZE));
	while (span_starts(rest = span_trim(rest), "<?") ||
	       span_starts(rest, "<!--")) {
		span closer = span_of(rest.data[1] == '?' ? ">" : "-->");
		const char *end = span_find(rest, closer);
		if (!end)
			return NO_SPAN;
		rest = span_between(end + closer.size, span_end(rest));
	}
	if (!span_starts(rest, "<"))
		return NO_SPAN;
	rest = span_skip(rest, span_starts_nocase(rest, "<!doctype") ? 9 : 1);
	span name = span_next_word(&rest);
	name = span_cut(&name, '>');
	return span_cut(&name, '/');
}

bool media_starts_as_page(span bytes)
{
	static const char openers[] = "html head body title meta script style "
				      "div p h1 table article main";
	return span_is_among(first_tag(bytes), openers);
}

bool media_starts_as_listing(span bytes)
{
	static const char roots[] = "rss feed rdf:RDF urlset sitemapindex";
	return span_is_among(first_tag(bytes), roots);
}

span media_ending(span path)
{
	size_t at = path.size;
	while (at && path.data[at - 1] != '.' && path.data[at - 1] != '/')
		at--;
	return span_skip(path, at && path.data[at - 1] == '.' ? at : path.size);
}

bool media_has_ending(span path, const char *endings)
{
	span ending = media_ending(path);
	if (span_is_among(ending, "gz zst xz bz2"))
		ending = media_ending(
			span_head(path, path.size - ending.size - 1));
	return span_is_among(ending, endings);
}

bool media_names_page(span path)
{
	return media_has_ending(path, "html htm xhtml shtml");
}
