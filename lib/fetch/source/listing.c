#include "core/charset/charset.h"
#include "fetch/source/listing_parts.h"

static enum listing_result read_lines(struct listing_reader *reader, span text,
				      const struct url *base)
{
	enum listing_result result = LISTING_NONE;
	while (text.data) {
		struct raw_entry raw = {
			.link = span_trim(span_cut(&text, '\n'))};
		if (span_starts_http(raw.link)) {
			listing_deliver(reader, &raw, base);
			result = LISTING_WHOLE;
		}
	}
	return result;
}

/* Makes a Content-Type of the XML declaration's encoding, if it has one. */
static span declared_type(span bytes, struct buffer *out)
{
	span declaration = span_trim(span_head(bytes, 256));
	declaration = span_cut(&declaration, '>');
	const char *at = span_find_nocase(declaration, "encoding");
	if (!at || !span_starts(declaration, "<?xml"))
		return NO_SPAN;
	span rest = span_between(at, span_end(declaration));
	span_cut(&rest, '=');
	rest = span_trim(rest);
	if (!rest.size)
		return NO_SPAN;
	char quote = rest.data[0];
	rest = span_skip(rest, 1);
	buffer_add_string(out, "text/xml; charset=");
	buffer_add(out, span_cut(&rest, quote));
	return buffer_span(out);
}

enum listing_result listing_read(const struct listing *listing, span bytes)
{
	struct listing_reader reader = {listing};
	struct buffer label = {0}, decoded = {0}, address = {0};
	struct url base;
	url_parse(&base, &address, listing->url, NULL);
	span type = span_find_nocase(listing->content_type, "charset")
			    ? listing->content_type
			    : declared_type(bytes, &label);
	span text = span_trim(charset_decode_page(bytes, type, &decoded));

	enum listing_result result = LISTING_NONE;
	if (span_starts(text, "{"))
		result = listing_read_json(&reader, text, &base);
	else if (span_find_byte(span_head(text, 1024), '<'))
		result = listing_read_xml(&reader, text, &base);
	else if (listing->may_be_text)
		result = read_lines(&reader, text, &base);

	buffer_free(&label);
	buffer_free(&decoded);
	buffer_free(&address);
	listing_reader_free(&reader);
	return result;
}
