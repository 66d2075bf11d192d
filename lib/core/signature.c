#include "core/signature.h"

#include "core/charset/charset.h"
#include "core/memory.h"
#include "core/utf8.h"

enum { LOOKED_AT = 1024 };

enum compression signature_compression(span start)
{
	if (span_starts(start, GZIP_MAGIC))
		return COMPRESSION_GZIP;
	/* A zstd file may open with a frame that holds a dictionary or a note.
	 */
	bool is_skippable = span_starts(span_skip(start, 1), "\x2A\x4D\x18") &&
			    (*start.data & 0xF0) == 0x50;
	return is_skippable || span_starts(start, ZSTD_MAGIC)
		       ? COMPRESSION_ZSTD
		       : COMPRESSION_NONE;
}

bool signature_is_warc(span start)
{
	span version = span_skip(start, strlen("WARC/"));
	return version.size > 1 && span_starts(start, "WARC/") &&
	       ascii_is_digit(version.data[0]) && version.data[1] == '.';
}

bool signature_opens_warc(span start)
{
	return signature_is_warc(span_trim_start(utf8_skip_bom(start)));
}

char signature_line_end(span start)
{
	span line = span_cut(&start, '\n');
	span_cut(&line, '\r');
	return span_trim(line).size ? '\r' : '\n';
}

/* Each program that saves one has its own headers, in its own order. */
bool signature_is_mhtml(span start)
{
	span rest = span_trim_start(utf8_skip_bom(start));
	for (char line_end = signature_line_end(rest); rest.size;) {
		span value = span_cut(&rest, line_end);
		if (span_starts(value, " ") || span_starts(value, "\t"))
			continue;
		span name = span_cut(&value, ':');
		if (!value.data || !name.size || !ascii_is_letter(*name.data) ||
		    span_find_byte(name, ' ') || span_starts(value, "//"))
			return false;
		if (span_is_among(name,
				  "MIME-Version Snapshot-Content-Location") ||
		    (span_is_nocase(name, "Content-Type") &&
		     span_starts_nocase(span_trim(value), "multipart/related")))
			return true;
	}
	return false;
}

static bool has_list(span json, const char *quoted_name)
{
	span rest = span_trim_start(span_after(json, quoted_name));
	return span_starts(span_trim_start(span_skip(rest, 1)), "[");
}

/* Its first members are {"log": {"version": …, "creator": …, "entries": …}}. */
static bool is_har(span text)
{
	static const char *const opening[] = {"{", "\"log\"", ":", "{"};
	for (size_t i = 0; i < COUNT_OF(opening); i++) {
		if (!span_starts(text = span_trim_start(text), opening[i]))
			return false;
		text = span_skip(text, strlen(opening[i]));
	}
	return (span_find(text, span_of("\"version\"")) &&
		span_find(text, span_of("\"creator\""))) ||
	       has_list(text, "\"entries\"") || has_list(text, "\"pages\"");
}

/* As PowerShell writes them, or with no BOM. */
static bool is_utf16_records(span bytes)
{
	if (charset_has_utf16_bom(bytes))
		bytes = span_skip(bytes, 2);
	if (!span_find_byte(span_head(bytes, 2), '\0'))
		return false;
	while (bytes.size && (!*bytes.data || ascii_is_space(*bytes.data)))
		bytes = span_skip(bytes, 1);
	return span_starts(bytes, "{") || span_starts(bytes, "[");
}

const char *signature_refusal(span start)
{
	static const struct {
		const char *magic, *refusal;
	} formats[] = {
		{"filedesc://",
		 "it is an ARC archive; convert it with warcio recompress "
		 "FILE.arc.gz FILE.warc.gz"},
		{"PK\3\4", "it is a ZIP or WACZ file; unzip it, and name the "
			   "folder (a WACZ's archive/) to wash-fetch"},
		{"\xFD\x37zXZ",
		 "it is compressed with xz; pipe it through xzcat"},
		{"BZh91AY&SY",
		 "it is compressed with bzip2; pipe it through bzcat"},
		{"PAR1\x15",
		 "it is a Parquet file; duckdb -jsonlines -c \"FROM "
		 "'FILE'\" writes it as records"},
		{"SQLite format 3",
		 "it is an SQLite database; sqlite3 -json FILE "
		 "'SELECT * FROM records' writes it as records"},
		{"bplist00",
		 "it is a property list, such as Safari's web archive; "
		 "convert that with textutil -convert html FILE"},
		{"%PDF-",
		 "it is a PDF file, not a page; pdftotext reads its text"},
	};
	start = span_head(start, LOOKED_AT);
	for (size_t i = 0; i < COUNT_OF(formats); i++)
		if (span_starts(start, formats[i].magic))
			return formats[i].refusal;
	if (is_utf16_records(start))
		return UTF16_REFUSAL;
	if (span_starts(span_skip(start, 257), "ustar"))
		return "it is a tar file; unpack it, and name the folder to "
		       "wash-fetch";
	return is_har(utf8_skip_bom(start))
		       ? "it is a HAR file; convert it with har2warc FILE.har "
			 "FILE.warc.gz"
		       : NULL;
}
