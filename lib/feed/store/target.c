#include "feed/store/target.h"

#include <errno.h>
#include <fcntl.h>
#include <sys/stat.h>
#include <unistd.h>

#include "core/cli/output.h"
#include "core/compressor.h"
#include "core/draft.h"
#include "core/file.h"
#include "core/memory.h"
#include "core/report.h"
#include "core/system.h"
#include "feed/store/window.h"

enum { NEW_FILE_MODE = 0666 };

struct target {
	const char *name; /* as the user gave it; NULL for standard output */
	int descriptor;
	struct buffer path; /* past symbolic links; empty for a device */
	struct compressor compressor;
	struct buffer packed;
};

static _Noreturn void fail(const struct target *target)
{
	die("%s: %s", target->name, strerror(errno));
}

static bool is_same_inode(const struct stat *a, const struct stat *b)
{
	return a->st_dev == b->st_dev && a->st_ino == b->st_ino;
}

/* The folder that holds the file, and its name there. */
static bool locate(const char *path, struct stat *folder, struct buffer *name)
{
	file_follow_links(name, path);
	int descriptor = file_open_folder(name->data, system_search_flag());
	if (descriptor < 0)
		return false;
	bool found = !fstat(descriptor, folder);
	close(descriptor);
	return found;
}

bool target_is_same_file(const char *a, const char *b)
{
	struct stat first, second;
	if (!stat(a, &first) && !stat(b, &second))
		return is_same_inode(&first, &second);
	struct buffer one = {0}, other = {0};
	bool same = locate(a, &first, &one) && locate(b, &second, &other) &&
		    is_same_inode(&first, &second) &&
		    !strcmp(file_name(one.data), file_name(other.data));
	buffer_free(&one);
	buffer_free(&other);
	return same;
}

struct target *target_open(const char *path)
{
	struct target *target = xcalloc(1, sizeof *target);
	target->name = path;
	if (!path)
		return target;
	target->compressor = compressor_for_file(path);
	target->descriptor = draft_open_for(path, NEW_FILE_MODE, &target->path);
	if (target->descriptor < 0)
		fail(target);
	return target;
}

static void write_packed(struct target *target, span bytes, bool is_last)
{
	target->packed.size = 0;
	compressor_add(&target->compressor, &target->packed, bytes, is_last);
	if (!file_write_all(target->descriptor, buffer_span(&target->packed)))
		fail(target);
}

void target_write(struct target *target, span bytes)
{
	if (!target->name)
		output_write(bytes);
	else if (target->compressor.method)
		write_packed(target, bytes, false);
	else if (!file_write_all(target->descriptor, bytes))
		fail(target);
}

const char *target_file(const struct target *target)
{
	return target->path.size ? target->path.data : NULL;
}

static bool is_unchanged(const struct target *target)
{
	struct window old = {open(target->path.data, O_RDONLY | O_CLOEXEC),
			     target->name};
	if (old.descriptor < 0)
		return false;
	struct window new = {target->descriptor, target->name};
	off_t size = lseek(new.descriptor, 0, SEEK_END);
	bool same = size == lseek(old.descriptor, 0, SEEK_END);
	for (uint64_t at = 0; same && at < (uint64_t)size;) {
		span part = window_read(&new, at, 1);
		same = span_equal(
			part,
			span_head(window_read(&old, at, part.size), part.size));
		at += part.size;
	}
	close(old.descriptor);
	buffer_free(&old.bytes);
	buffer_free(&new.bytes);
	return same;
}

void target_commit(struct target *target)
{
	if (target->compressor.method)
		write_packed(target, NO_SPAN, true);
	if (target->path.size && !is_unchanged(target) &&
	    !draft_commit(target->descriptor, target->path.data))
		fail(target);
}

void target_close(struct target *target)
{
	if (target->name)
		close(target->descriptor);
	buffer_free(&target->path);
	buffer_free(&target->packed);
	compressor_free(&target->compressor);
	free(target);
}
