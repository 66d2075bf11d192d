#include "core/signature.h"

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

bool signature_is_mhtml(span start)
{
	span rest = span_head(utf8_skip_bom(start), LOOKED_AT), first = rest;
	return span_is_among(span_cut(&first, ':'),
			     "From MIME-Version Subject Date Content-Type "
			     "Snapshot-Content-Location") &&
	       first.data &&
	       (span_find_nocase(rest, "MIME-Version:") ||
		span_find_nocase(rest, "Snapshot-Content-Location:") ||
		span_find_nocase(rest, "Content-Type: multipart/related"));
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
	return span_find(text, span_of("\"creator\"")) ||
	       span_find(text, span_of("\"entries\""));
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
		{"%PDF-",
		 "it is a PDF file, not a page; pdftotext reads its text"},
	};
	start = span_head(start, LOOKED_AT);
	for (size_t i = 0; i < COUNT_OF(formats); i++)
		if (span_starts(start, formats[i].magic))
			return formats[i].refusal;
	if (span_starts(span_skip(start, 257), "ustar"))
		return "it is a tar file; unpack it, and name the folder to "
		       "wash-fetch";
	return is_har(utf8_skip_bom(start))
		       ? "it is a HAR file; convert it with har2warc FILE.har "
			 "FILE.warc.gz"
		       : NULL;
}
