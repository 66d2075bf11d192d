#include "feed/store/unreported.h"

#include <fcntl.h>
#include <inttypes.h>
#include <stdio.h>
#include <sys/file.h>
#include <unistd.h>

void unreported_open(struct unreported *unreported, const char *archive,
		     uint64_t size)
{
	unreported->start = size;
	buffer_printf(&unreported->path, "%s.unreported", archive);
	int descriptor = open(buffer_string(&unreported->path),
			      O_RDWR | O_CREAT | O_CLOEXEC, 0666);
	if (descriptor >= 0 && flock(descriptor, LOCK_EX | LOCK_NB)) {
		close(descriptor);
		descriptor = -1;
	}
	unreported->descriptor = descriptor;
	if (descriptor < 0)
		return;
	char digits[24];
	ssize_t count = read(descriptor, digits, sizeof digits);
	uint64_t start;
	if (count > 0 &&
	    span_read_number(span_trim((span){digits, (size_t)count}), 10,
			     &start) &&
	    start <= size)
		unreported->start = start;
	else if (!ftruncate(descriptor, 0) && !lseek(descriptor, 0, SEEK_SET))
		dprintf(descriptor, "%" PRIu64 "\n", size);
}

void unreported_close(struct unreported *unreported)
{
	if (unreported->path.size && unreported->descriptor >= 0) {
		unlink(unreported->path.data);
		close(unreported->descriptor);
	}
	buffer_free(&unreported->path);
}
