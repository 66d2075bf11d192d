#include "fuzz.h"

#include <sys/mman.h>
#include <unistd.h>

#include "core/file.h"
#include "core/limits.h"
#include "fetch/source/warc.h"

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size)
{
	struct stream stream = {.descriptor = memfd_create("archive", 0)};
	require(file_write_all(stream.descriptor,
			       (span){(const char *)data, size}));
	lseek(stream.descriptor, 0, SEEK_SET);
	struct warc warc = {.stream = &stream};
	struct record record = {0};
	for (enum warc_step step; (step = warc_next(&warc));) {
		require((step == WARC_FAULT) == (warc.fault.size > 0));
		if (step == WARC_PAGE) {
			require(warc.page.body.size <= PAGE_SIZE_LIMIT);
			record_clear(&record);
			capture_describe(&warc.page, &record);
		}
	}
	record_free(&record);
	warc_free(&warc);
	stream_free(&stream);
	close(stream.descriptor);
	return 0;
}
