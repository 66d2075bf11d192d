/* Finds a page's label before it can be parsed: HTML's "prescan". */
#include "core/charset/labels.h"

static span take_until(span *rest, const char *stops)
{
	size_t size = 0;
	while (size < rest->size && !ascii_is_space(rest->data[size]) &&
	       !(rest->data[size] && strchr(stops, rest->data[size])))
		size++;
	span taken = span_head(*rest, size);
	*rest = span_skip(*rest, size);
	return taken;
}

/* Takes `= value`, quoted or not. Absent if there is no such thing. */
static span take_value(span *rest, const char *stops)
{
	*rest = span_trim_start(*rest);
	if (!span_starts(*rest, "="))
		return NO_SPAN;
	*rest = span_trim_start(span_skip(*rest, 1));
	if (!span_starts(*rest, "\"") && !span_starts(*rest, "'"))
		return take_until(rest, stops);
	char quote = *rest->data;
	*rest = span_skip(*rest, 1);
	span value = span_cut(rest, quote);
	return rest->data ? value : NO_SPAN;
}

const char *charset_of_content_type(span rest)
{
	for (const char *at; (at = span_find_nocase(rest, "charset"));) {
		rest = span_between(at + strlen("charset"), span_end(rest));
		span label = take_value(&rest, ";");
		if (label.data)
			return charset_decoder_for(label);
	}
	return NULL;
}

/* Moves past a tag's attributes, and returns the decoder that they name. */
static const char *take_attributes(span *rest)
{
	const char *by_charset = NULL, *by_content = NULL;
	bool is_header = false;
	while ((*rest = span_trim_start(*rest)).size && *rest->data != '>') {
		span name = take_until(rest, "=/>");
		if (!name.size) {
			*rest = span_skip(*rest, 1);
			continue;
		}
		span value = take_value(rest, ">");
		if (span_is_nocase(name, "charset") && !by_charset)
			by_charset = charset_decoder_for(span_cut(&value, '/'));
		else if (span_is_nocase(name, "content") && !by_content)
			by_content = charset_of_content_type(value);
		else if (span_is_nocase(name, "http-equiv"))
			is_header = span_is_nocase(value, "content-type");
	}
	return by_charset ? by_charset : is_header ? by_content : NULL;
}

static const char *charset_of_xml_declaration(span page)
{
	if (!span_starts(page, "<?xml"))
		return NULL;
	span rest = span_cut(&page, '>');
	const char *name = span_find(rest, span_of("encoding"));
	if (!name)
		return NULL;
	rest = span_between(name + strlen("encoding"), span_end(rest));
	return charset_decoder_for(take_value(&rest, "?"));
}

static span skip_to(span rest, const char *mark)
{
	const char *found = span_find_nocase(rest, mark);
	return found ? span_between(found, span_end(rest)) : NO_SPAN;
}

static const char *find_meta(span rest, bool in_scripts)
{
	for (span_cut(&rest, '<'); rest.size; span_cut(&rest, '<')) {
		if (span_starts(rest, "!--")) {
			rest = skip_to(rest, "-->");
		} else if (ascii_is_letter(*rest.data)) {
			span name = take_until(&rest, "/>");
			const char *decoder = take_attributes(&rest);
			if (span_is_nocase(name, "meta") && decoder)
				return decoder;
			if (!in_scripts && span_is_nocase(name, "script"))
				rest = skip_to(rest, "</script");
		}
	}
	return NULL;
}

const char *charset_of_meta(span page)
{
	/* A script's label may be for another page that it writes. */
	const char *decoder = find_meta(page, false);
	decoder = decoder ? decoder : find_meta(page, true);
	decoder = decoder ? decoder : charset_of_xml_declaration(page);
	/* A label that could be read as ASCII is not in UTF-16. */
	return decoder && strstr(decoder, "UTF-16") ? "UTF-8" : decoder;
}
