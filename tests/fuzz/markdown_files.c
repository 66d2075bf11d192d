/*
 * A URL, then Markdown, through wash-feed -f markdown --output-dir: each record
 * gets a file inside the folder, whatever its links.
 */
#include "fuzz.h"

#include <ftw.h>
#include <stdio.h>

#include "core/utf8.h"
#include "feed/format/format.h"

static size_t file_count;

static int remove_entry(const char *path, const struct stat *status, int kind,
			struct FTW *place)
{
	(void)status, (void)place;
	file_count += kind == FTW_F;
	return remove(path);
}

static void add_page(struct writer *writer, span url, span markdown)
{
	static struct encoder encoder;
	static struct record record;
	static struct buffer item;
	record_clear(&record);
	record_set_text(&record, "url", url);
	record_set_text(&record, "title", url);
	record_set_text(&record, "markdown", markdown);
	item.size = 0;
	require(!writer->format->encode(writer->settings, &encoder, &record,
					&item));
	writer_add(writer, buffer_span(&item));
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size)
{
	span markdown = {(const char *)data, size};
	if (!utf8_is_valid(markdown))
		return 0;
	span url = span_cut(&markdown, '\n');
	char folder[] = "/tmp/wash-fuzz-XXXXXX";
	require(mkdtemp(folder));
	struct format_settings settings = {.folder = folder};
	struct writer writer;
	writer_open(&writer, &markdown_files_format, &settings, NULL);
	writer_begin(&writer);
	add_page(&writer, span_of("https://example.com/a/b.html"), markdown);
	add_page(&writer, url, markdown);
	writer_end(&writer);
	writer_close(&writer);
	file_count = 0;
	require(!nftw(folder, remove_entry, 16, FTW_DEPTH | FTW_PHYS));
	require(file_count == 2);
	return 0;
}
