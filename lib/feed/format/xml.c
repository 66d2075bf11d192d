#include "feed/format/xml.h"

#include "core/libraries/libxml2.h"
#include "core/memory.h"
#include "core/report.h"
#include "core/utf8.h"

enum {
	/* libxml2 counts in ints, and copies each text that it escapes. */
	LONGEST_PIECE = 1 << 16,
	/* Its reader refuses far longer names. */
	LONGEST_NAME = 1000,
};

struct xml {
	const struct libxml2_functions *library;
	xmlTextWriterPtr writer;
	struct buffer written, scrubbed;
};

static void check(int result)
{
	if (result < 0)
		die("libxml2 could not write");
}

static int keep_written(void *context, const char *bytes, int size)
{
	struct xml *xml = context;
	buffer_add(&xml->written, (span){bytes, (size_t)size});
	return size;
}

void xml_load(void)
{
	libxml2()->xmlInitParser();
}

struct xml *xml_new(void)
{
	struct xml *xml = xcalloc(1, sizeof *xml);
	const struct libxml2_functions *library = xml->library = libxml2();
	xml->writer =
		library->xmlNewTextWriter(library->xmlOutputBufferCreateIO(
			keep_written, NULL, xml, NULL));
	check(library->xmlTextWriterSetIndent(xml->writer, 1));
	check(library->xmlTextWriterSetIndentString(xml->writer,
						    BAD_CAST "  "));
	check(library->xmlTextWriterStartDocument(xml->writer, NULL, "UTF-8",
						  NULL));
	return xml;
}

void xml_free(struct xml *xml)
{
	xml->library->xmlFreeTextWriter(xml->writer);
	buffer_free(&xml->written);
	buffer_free(&xml->scrubbed);
	free(xml);
}

void xml_flush(struct xml *xml, struct buffer *out)
{
	check(xml->library->xmlTextWriterFlush(xml->writer));
	if (out)
		buffer_add(out, buffer_span(&xml->written));
	xml->written.size = 0;
}

bool xml_is_name(span name)
{
	bool is_plain = name.size && ascii_is_letter(*name.data);
	for (size_t i = 0; i < name.size; i++) {
		/* No name has these, and libxml2 complains of some aloud. */
		if ((unsigned char)name.data[i] <= ' ' ||
		    (unsigned char)name.data[i] >= 0xEF)
			return false;
		is_plain &= ascii_is_alnum(name.data[i]) || name.data[i] == '_';
	}
	return name.size <= LONGEST_NAME &&
	       (is_plain ||
		(utf8_is_valid(name) &&
		 !libxml2()->xmlValidateNCName(BAD_CAST name.data, 0)));
}

/* libxml2 would write out controls, bad UTF-8, U+FFFE and U+FFFF. */
static const xmlChar *scrub(struct xml *xml, span text)
{
	struct buffer *out = &xml->scrubbed;
	out->size = 0;
	utf8_add_printable(out, text);
	buffer_string(out);
	for (char *at = out->data; (at = strchr(at, '\xEF')); at++)
		if (at[1] == '\xBF' && (unsigned char)at[2] >= 0xBE)
			utf8_encode(at, REPLACEMENT_CHARACTER);
	return BAD_CAST out->data;
}

void xml_open(struct xml *xml, const char *name)
{
	check(xml->library->xmlTextWriterStartElement(xml->writer,
						      BAD_CAST name));
}

void xml_attribute(struct xml *xml, const char *name, span value)
{
	check(xml->library->xmlTextWriterWriteAttribute(
		xml->writer, BAD_CAST name, scrub(xml, value)));
}

void xml_text(struct xml *xml, span text)
{
	while (text.size) {
		/* A piece ends neither within a character nor within CR LF. */
		size_t size = MINIMUM(text.size, LONGEST_PIECE);
		while (size < text.size &&
		       (utf8_is_continuation(text.data[size]) ||
			text.data[size] == '\n'))
			size++;
		span piece = span_head(text, size);
		const xmlChar *clean = scrub(xml, piece);
		/* Escaping allocates, and most texts need none. */
		if (strpbrk((const char *)clean, "<>&\r"))
			check(xml->library->xmlTextWriterWriteString(
				xml->writer, clean));
		else
			check(xml->library->xmlTextWriterWriteRawLen(
				xml->writer, clean, (int)xml->scrubbed.size));
		text = span_skip(text, piece.size);
	}
}

void xml_close(struct xml *xml)
{
	check(xml->library->xmlTextWriterEndElement(xml->writer));
}

void xml_element(struct xml *xml, const char *name, span text)
{
	if (!text.size)
		return;
	xml_open(xml, name);
	xml_text(xml, text);
	xml_close(xml);
}
