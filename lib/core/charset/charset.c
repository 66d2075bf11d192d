#include "core/charset/charset.h"

#include "core/charset/labels.h"
#include "core/libraries/icu.h"
#include "core/libraries/libuchardet.h"
#include "core/report.h"
#include "core/utf8.h"

static void need_success(UErrorCode error, const char *charset)
{
	if (U_FAILURE(error))
		die("ICU cannot convert %s: %s", charset,
		    icu()->u_errorName(error));
}

static void add_decoded(struct buffer *out, span bytes, const char *decoder)
{
	/* No byte becomes more than three. */
	size_t room = 3 * bytes.size + 1;
	UErrorCode error = U_ZERO_ERROR;
	int32_t size = icu()->ucnv_convert(
		"UTF-8", decoder, buffer_reserve(out, room), (int32_t)room,
		bytes.data, (int32_t)bytes.size, &error);
	need_success(error, decoder);
	out->size += (size_t)size;
}

static const char *guess_decoder(span bytes)
{
	uchardet_t guess = libuchardet()->uchardet_new();
	libuchardet()->uchardet_handle_data(guess, bytes.data, bytes.size);
	libuchardet()->uchardet_data_end(guess);
	span name = span_of(libuchardet()->uchardet_get_charset(guess));
	/* uchardet has its own names for these two. */
	const char *decoder = span_is(name, "UHC") ? "windows-949"
			      : span_is(name, "MAC-CYRILLIC")
				      ? "x-mac-cyrillic"
				      : charset_decoder_for(name);
	libuchardet()->uchardet_delete(guess);
	return decoder ? decoder : "windows-1252";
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
static void add_escaped_run(struct buffer *out, span text,
			    UConverter *converter, UErrorCode *error)
{
	struct buffer bytes = {0};
	size_t room = 8 * text.size + 16;
	int32_t size = icu()->ucnv_fromAlgorithmic(
		converter, UCNV_UTF8, buffer_reserve(&bytes, room),
		(int32_t)room, text.data, (int32_t)text.size, error);
	for (int32_t i = 0; U_SUCCESS(*error) && i < size; i++)
		buffer_printf(out,
			      ascii_is_alnum(bytes.data[i]) ? "%c" : "%%%02X",
			      (unsigned char)bytes.data[i]);
	buffer_free(&bytes);
}

void charset_add_link(struct buffer *out, span link, const char *charset)
{
	span query = span_cut(&link, '#'), before = span_cut(&query, '?');
	buffer_add(out, before);
	if (!query.data)
		return;
	buffer_add_byte(out, '?');
	if (utf8_count(query) == query.size) {
		buffer_add(out, query);
		return;
	}
	UErrorCode error = U_ZERO_ERROR;
	UConverter *converter = icu()->ucnv_open(charset, &error);
	icu()->ucnv_setFromUCallBack(converter,
				     icu()->UCNV_FROM_U_CALLBACK_ESCAPE,
				     UCNV_ESCAPE_XML_DEC, NULL, NULL, &error);
	while (query.size) {
		size_t size = 0;
		while (size < query.size && query.data[size] & 0x80)
			size++;
		if (size)
			add_escaped_run(out, span_head(query, size), converter,
					&error);
		else
			buffer_add_byte(out, *query.data);
		query = span_skip(query, size ? size : 1);
	}
	need_success(error, charset);
	icu()->ucnv_close(converter);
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
