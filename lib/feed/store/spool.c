#include "feed/store/spool.h"

#include <errno.h>
#include <stdlib.h>
#include <unistd.h>

#include "core/draft.h"
#include "core/file.h"
#include "core/limits.h"
#include "core/report.h"
#include "feed/store/frame.h"

#define MOST_IN_MEMORY (8 * MEGABYTE)
/* Once there is a file, a small buffer stays in the processor's cache. */
#define WRITE_SIZE (MEGABYTE / 4)

static _Noreturn void fail(const struct spool *spool)
{
	die("%s: %s (TMPDIR names the folder for temporary files)",
	    spool->file.name, strerror(errno));
}

static void open_file(struct spool *spool)
{
	spool->file.name = draft_temporary_folder();
	spool->file.descriptor = draft_open(spool->file.name, 0600);
	if (spool->file.descriptor < 0)
		fail(spool);
}

void spool_add(struct spool *spool, span item)
{
	frame_add(&spool->recent, item);
	if (spool->recent.size < (spool->filed ? WRITE_SIZE : MOST_IN_MEMORY))
		return;
	if (!spool->filed)
		open_file(spool);
	if (!file_write_all(spool->file.descriptor,
			    buffer_span(&spool->recent)))
		fail(spool);
	spool->filed += spool->recent.size;
	spool->recent.size = 0;
}

static span bytes_at(struct spool *spool, uint64_t place, size_t size)
{
	if (place < spool->filed)
		return window_read(&spool->file, place, size);
	return span_skip(buffer_span(&spool->recent), place - spool->filed);
}

span spool_read(struct spool *spool, uint64_t *place)
{
	size_t size;
	memcpy(&size, bytes_at(spool, *place, sizeof size).data, sizeof size);
	span item = bytes_at(spool, *place + sizeof size, size);
	*place += sizeof size + size;
	return span_head(item, size);
}

void spool_free(struct spool *spool)
{
	if (spool->filed)
		close(spool->file.descriptor);
	buffer_free(&spool->file.bytes);
	buffer_free(&spool->recent);
}
