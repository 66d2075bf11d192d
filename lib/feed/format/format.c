#include "feed/format/format.h"

#include "feed/format/xml.h"

enum { WRITE_SIZE = 1 << 17 };

/* An ending means the first format that has it. */
static const struct format *const formats[] = {
	&json_format, &ndjson_format, &xml_format,
	&atom_format, &rss_format,    &jsonfeed_format,
	&csv_format,  &tsv_format,    &sqlite_format,
};

const struct format *format_named(const char *name)
{
	for (size_t i = 0; i < COUNT_OF(formats); i++)
		if (span_is_nocase(span_of(name), formats[i]->name))
			return formats[i];
	return NULL;
}

static const struct format *format_with_ending(span ending)
{
	for (size_t i = 0; i < COUNT_OF(formats); i++)
		if (span_is_among(ending, formats[i]->endings))
			return formats[i];
	return NULL;
}

const struct format *format_for_file(const char *path)
{
	const char *name = basename(path), *dot = strrchr(name, '.');
	if (!dot)
		return NULL;
	const struct format *format = format_with_ending(span_of(dot + 1));
	/* Feeds are often called atom.xml or news.rss.xml. */
	span stem = span_between(name, dot), last = stem;
	while (stem.data)
		last = span_cut(&stem, '.');
	const struct format *inner = format_with_ending(last);
	return format == &xml_format &&
			       (inner == &atom_format || inner == &rss_format)
		       ? inner
		       : format;
}

void encoder_free(struct encoder *encoder)
{
	identity_free(&encoder->identity);
	vector_free(&encoder->values);
	record_free(&encoder->columns);
	buffer_free(&encoder->text);
	page_free(&encoder->page);
	if (encoder->xml)
		xml_free(encoder->xml);
}

void writer_open(struct writer *writer, const struct format *format,
		 const struct format_settings *settings, struct target *target)
{
	*writer = (struct writer){format, settings, target, settings->self};
	if (format->state_size)
		writer->state = xcalloc(1, format->state_size);
}

void writer_begin(struct writer *writer)
{
	if (writer->format->begin)
		writer->format->begin(writer);
}

void writer_add(struct writer *writer, span item)
{
	writer->format->add(writer, item);
	writer->count++;
	writer_drain(writer);
}

void writer_drain(struct writer *writer)
{
	if (writer->out.size >= WRITE_SIZE)
		writer_flush(writer);
}

void writer_flush(struct writer *writer)
{
	if (writer->format->flush)
		writer->format->flush(writer);
	if (writer->out.size)
		target_write(writer->target, buffer_span(&writer->out));
	writer->out.size = 0;
}

void writer_end(struct writer *writer)
{
	if (writer->format->end)
		writer->format->end(writer);
	writer_flush(writer);
}

void writer_close(struct writer *writer)
{
	if (writer->format->free)
		writer->format->free(writer);
	free(writer->state);
	buffer_free(&writer->out);
}
