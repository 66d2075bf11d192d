#include "core/file.h"

#include <errno.h>
#include <fcntl.h>
#include <limits.h>
#include <poll.h>
#include <sys/stat.h>
#include <unistd.h>

enum { READ_SIZE = 1 << 16, MOST_LINKS = 40 };

bool file_write_all(int descriptor, span bytes)
{
	while (bytes.size) {
		ssize_t written = write(descriptor, bytes.data, bytes.size);
		if (written >= 0)
			bytes = span_skip(bytes, (size_t)written);
		else if (errno == EAGAIN)
			poll(&(struct pollfd){descriptor, POLLOUT, 0}, 1, -1);
		else if (errno != EINTR)
			return false;
	}
	return true;
}

bool file_read(const char *path, size_t limit, struct buffer *out)
{
	int descriptor = open(path, O_RDONLY | O_CLOEXEC);
	if (descriptor < 0)
		return false;
	size_t start = out->size;
	int error = 0;
	while (!error) {
		ssize_t size = read(descriptor, buffer_reserve(out, READ_SIZE),
				    READ_SIZE);
		if (!size)
			break;
		if (size > 0)
			out->size += (size_t)size;
		else if (errno != EINTR)
			error = errno;
		if (out->size - start > limit)
			error = EFBIG;
	}
	close(descriptor);
	errno = error;
	return !error;
}

span file_folder(const char *path)
{
	const char *slash = strrchr(path, '/');
	return span_between(path, slash ? slash + 1 : path);
}

const char *file_name(const char *path)
{
	return span_end(file_folder(path));
}

void file_follow_links(struct buffer *out, const char *path)
{
	buffer_add_string(out, path);
	char link[PATH_MAX];
	for (int i = 0; i < MOST_LINKS; i++) {
		ssize_t size = readlink(buffer_string(out), link, sizeof link);
		if (size <= 0)
			break;
		out->size = *link == '/' ? 0 : file_folder(out->data).size;
		buffer_add(out, (span){link, (size_t)size});
	}
	buffer_string(out);
}

int file_open_folder(const char *path, int flags)
{
	struct buffer folder = {0};
	buffer_printf(&folder, "%.*s.", SPAN_FORMAT(file_folder(path)));
	int descriptor = open(buffer_string(&folder), flags | O_CLOEXEC);
	buffer_free(&folder);
	return descriptor;
}

void file_sync_folder(const char *path)
{
	int folder = file_open_folder(path, O_RDONLY);
	if (folder < 0)
		return;
	fsync(folder);
	close(folder);
}

bool file_read_at(int descriptor, uint64_t offset, size_t size,
		  struct buffer *out)
{
	errno = EIO;
	if (pread(descriptor, buffer_reserve(out, size), size, (off_t)offset) !=
	    (ssize_t)size)
		return false;
	out->size += size;
	return true;
}

bool file_make_folders(span folder)
{
	struct buffer path = {0};
	bool is_there = true;
	while (folder.data) {
		buffer_add(&path, span_cut(&folder, '/'));
		buffer_add_byte(&path, '/');
		is_there =
			!mkdir(buffer_string(&path), 0777) || errno == EEXIST;
	}
	buffer_free(&path);
	return is_there;
}
