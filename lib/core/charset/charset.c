#include "core/charset/charset.h"

#include <errno.h>
#include <iconv.h>

#include "core/charset/labels.h"
#include "core/libraries/libuchardet.h"
#include "core/report.h"
#include "core/utf8.h"

/* What browsers show for a byte that iconv refuses. */
static uint32_t stand_in(const char *decoder, unsigned char byte)
{
	if (byte == 0x80 && !strcmp(decoder, "GB18030"))
		return 0x20AC;
	if (byte >= 0x80 && byte < 0xA0 && !strncmp(decoder, "CP125", 5))
		return byte;
	return REPLACEMENT_CHARACTER;
}

/* Converts until the input ends or iconv refuses it; NULL input flushes. */
static void convert(iconv_t converter, char **from, size_t *left,
		    struct buffer *out)
{
	size_t status;
	do {
		size_t room = *left + *left / 2 + 16;
		char *to = buffer_reserve(out, room);
		status = iconv(converter, from, left, &to, &room);
		out->size = (size_t)(to - out->data);
	} while (status == (size_t)-1 && errno == E2BIG);
}

static void add_decoded(struct buffer *out, span bytes, const char *decoder)
{
	if (!strcmp(decoder, "UTF-8")) {
		utf8_add_repaired(out, bytes);
		return;
	}
	iconv_t converter = iconv_open("UTF-8", decoder);
	if ((intptr_t)converter == -1)
		die("iconv cannot decode %s: %s", decoder, strerror(errno));
	size_t unit = strstr(decoder, "UTF-16") ? 2 : 1;
	while (bytes.size) {
		char *from = (char *)bytes.data;
		size_t left = bytes.size;
		convert(converter, &from, &left, out);
		/* Some decoders hold their last character back. */
		convert(converter, NULL, &(size_t){0}, out);
		if (left)
			utf8_add(out, stand_in(decoder, (unsigned char)*from));
		bytes = span_skip((span){from, left}, unit);
	}
	iconv_close(converter);
}

static const char *guess_decoder(span bytes)
{
	uchardet_t guess = libuchardet()->uchardet_new();
	libuchardet()->uchardet_handle_data(guess, bytes.data, bytes.size);
	libuchardet()->uchardet_data_end(guess);
	span name = span_of(libuchardet()->uchardet_get_charset(guess));
	/* uchardet has its own names for these two. */
	const char *decoder = span_is(name, "UHC") ? "CP949"
			      : span_is(name, "MAC-CYRILLIC")
				      ? "MAC-CYRILLIC"
				      : charset_decoder_for(name);
	libuchardet()->uchardet_delete(guess);
	return decoder ? decoder : "CP1252";
}

bool charset_has_utf16_bom(span bytes)
{
	return span_starts(bytes, "\xFF\xFE") || span_starts(bytes, "\xFE\xFF");
}

static const char *labelled_decoder(span bytes, span content_type)
{
	const char *decoder = charset_of_content_type(content_type);
	return decoder ? decoder : charset_of_meta(bytes);
}

/* ISO-2022-JP is all ASCII bytes, so it would pass for UTF-8. */
static bool is_iso_2022_jp(span bytes, span content_type)
{
	const char *escape = span_find_byte(bytes, '\033');
	const char *decoder =
		escape ? labelled_decoder(bytes, content_type) : NULL;
	return decoder && strstr(decoder, "2022");
}

span charset_decode_page(span bytes, span content_type, struct buffer *storage)
{
	const char *decoder;
	span body = utf8_skip_bom(bytes);
	if (charset_has_utf16_bom(bytes)) {
		decoder = *bytes.data == '\xFF' ? "UTF-16LE" : "UTF-16BE";
		body = span_skip(bytes, 2);
	} else if (utf8_is_valid(body) &&
		   !is_iso_2022_jp(bytes, content_type)) {
		return body;
	} else if (body.size != bytes.size) {
		decoder = "UTF-8";
	} else if (!(decoder = labelled_decoder(bytes, content_type))) {
		decoder = guess_decoder(bytes);
	}
	storage->size = 0;
	add_decoded(storage, body, decoder);
	return buffer_span(storage);
}

const char *charset_of_queries(span bytes, span content_type)
{
	const char *label = labelled_decoder(bytes, content_type);
	if (charset_has_utf16_bom(bytes) ||
	    utf8_skip_bom(bytes).size != bytes.size ||
	    (label && strstr(label, "UTF")))
		return NULL;
	if (!utf8_is_valid(bytes))
		return label ? label : guess_decoder(bytes);
	/* Other valid UTF-8 than ASCII is read as that, whatever its label. */
	return label && utf8_count(bytes) == bytes.size ? label : NULL;
}

/* A character that the set lacks is sent as a reference, such as "&#8364;". */
static void add_escaped_run(struct buffer *out, span text, iconv_t converter)
{
	struct buffer bytes = {0};
	while (text.size) {
		char *from = (char *)text.data;
		size_t left = text.size;
		bytes.size = 0;
		convert(converter, &from, &left, &bytes);
		convert(converter, NULL, &(size_t){0}, &bytes);
		const char *rest = from;
		if (left)
			buffer_printf(&bytes, "&#%u;",
				      utf8_next(&rest, span_end(text)));
		for (size_t i = 0; i < bytes.size; i++)
			buffer_printf(out,
				      ascii_is_alnum(bytes.data[i]) ? "%c"
								    : "%%%02X",
				      (unsigned char)bytes.data[i]);
		text = span_between(rest, span_end(text));
	}
	buffer_free(&bytes);
}

void charset_add_link(struct buffer *out, span link, const char *charset)
{
	span query = span_cut(&link, '#'), before = span_cut(&query, '?');
	buffer_add(out, before);
	if (query.data)
		buffer_add_byte(out, '?');
	if (utf8_count(query) == query.size) {
		buffer_add(out, query);
		return;
	}
	iconv_t converter = iconv_open(charset, "UTF-8");
	if ((intptr_t)converter == -1)
		die("iconv cannot encode %s: %s", charset, strerror(errno));
	while (query.size) {
		size_t size = 0;
		while (size < query.size && query.data[size] & 0x80)
			size++;
		if (size)
			add_escaped_run(out, span_head(query, size), converter);
		else
			buffer_add_byte(out, *query.data);
		query = span_skip(query, size ? size : 1);
	}
	iconv_close(converter);
}

bool charset_is_binary(span bytes)
{
	/* Real pages hold a stray control now and then; random bytes, 10%. */
	span start = span_head(bytes, 1024);
	size_t controls = 0;
	for (size_t i = 0; i < start.size; i++) {
		char byte = start.data[i];
		controls += (unsigned char)byte < ' ' &&
			    !ascii_is_space(byte) && byte != '\033';
	}
	return span_starts(start, "%PDF-") ||
	       (controls > 2 && controls > start.size / 32 &&
		!charset_has_utf16_bom(start));
}
