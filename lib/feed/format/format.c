#include "feed/format/format.h"

#include "core/compressor.h"
#include "core/file.h"
#include "feed/format/xml.h"

enum { WRITE_SIZE = 1 << 17 };

/* An ending means the first format that has it. */
static const struct format *const formats[] = {
	&json_format,   &ndjson_format,   &xml_format, &atom_format,
	&rss_format,    &jsonfeed_format, &csv_format, &tsv_format,
	&sqlite_format, &markdown_format,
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

/* Takes the ending off a file's name, past that of its compression. */
static span cut_ending(span *name)
{
	compression_of_name(name);
	const char *dot = memrchr(name->data, '.', name->size);
	if (!dot)
		return NO_SPAN;
	span ending = span_between(dot + 1, span_end(*name));
	*name = span_between(name->data, dot);
	return ending;
}

const char *format_refusal(const char *path)
{
	static const struct {
		const char *endings, *advice;
	} others[] = {
		{"xlsx xlsm xlsb xls ods numbers",
		 "write FILE.csv, which spreadsheets open, or convert that with "
		 "soffice --headless --convert-to xlsx FILE.csv"},
		{"parquet arrow feather avro orc duckdb pkl pickle h5 hdf5 msgpack bson",
		 "write FILE.jsonl, then run duckdb -c \"COPY (FROM "
		 "'FILE.jsonl') TO 'FILE.parquet'\""},
		{"xz lzma bz2 lz4 br zip rar 7z tar tgz",
		 "end the name in .gz or .zst, or pipe the output to a packer"},
		{"html htm pdf doc docx rtf odt epub",
		 "write FILE.md, and convert that with pandoc"},
		{"yaml yml toml", "write JSON, and convert that with yq"},
		{"warc wacz", "wash-fetch --warc writes web archives"},
	};
	span name = span_of(file_name(path)), ending = cut_ending(&name);
	for (size_t i = 0; ending.size && i < COUNT_OF(others); i++)
		if (span_is_among(ending, others[i].endings))
			return others[i].advice;
	return NULL;
}

const struct format *format_for_file(const char *path)
{
	span stem = span_of(file_name(path)), ending = cut_ending(&stem);
	if (!ending.size)
		return NULL;
	const struct format *format = format_with_ending(ending);
	/* Feeds are often called atom.xml or news.rss.xml. */
	span last = stem;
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
	record_free(&encoder->stand_in);
	buffer_free(&encoder->text);
	page_free(&encoder->page);
	element_outline_free(&encoder->element);
	if (encoder->xml)
		xml_free(encoder->xml);
}

void writer_open(struct writer *writer, const struct format *format,
		 const struct format_settings *settings, struct target *target)
{
	*writer = (struct writer){format, settings, target, settings->self};
	if (format->load)
		format->load();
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
