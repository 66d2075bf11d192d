#include "feed/store/target.h"

#include <errno.h>
#include <fcntl.h>
#include <inttypes.h>
#include <linux/limits.h>
#include <stdio.h>
#include <sys/random.h>
#include <sys/stat.h>
#include <sys/xattr.h>
#include <unistd.h>

#include "core/cli/output.h"
#include "core/file.h"
#include "core/report.h"
#include "feed/store/window.h"

#define ACCESS_LIST "system.posix_acl_access"

enum { MOST_LINKS = 40, NEW_FILE_MODE = 0666 };

struct target {
	const char *name; /* as the user gave it; NULL for standard output */
	int descriptor;
	struct buffer path;  /* past symbolic links; empty for a device */
	struct buffer draft; /* the new file's name until it is in place */
	bool draft_exists;
};

static _Noreturn void fail(struct target *target)
{
	int cause = errno;
	if (target->draft_exists)
		unlink(target->draft.data);
	die("%s: %s", target->name, strerror(cause));
}

/* With its last slash; empty for the working folder. */
static span folder_of(const char *path)
{
	const char *slash = strrchr(path, '/');
	return span_between(path, slash ? slash + 1 : path);
}

static int open_folder(const char *path, int flags)
{
	struct buffer folder = {0};
	buffer_printf(&folder, "%.*s.", SPAN_FORMAT(folder_of(path)));
	int descriptor =
		open(buffer_string(&folder), flags | O_CLOEXEC, NEW_FILE_MODE);
	buffer_free(&folder);
	return descriptor;
}

/* Unlike realpath(3), this follows a link to a file that is yet to be made. */
static void follow_links(struct buffer *out, const char *path)
{
	buffer_add_string(out, path);
	char link[PATH_MAX];
	for (int i = 0; i < MOST_LINKS; i++) {
		ssize_t size = readlink(buffer_string(out), link, sizeof link);
		if (size <= 0)
			break;
		out->size = *link == '/' ? 0 : folder_of(out->data).size;
		buffer_add(out, (span){link, (size_t)size});
	}
	buffer_string(out);
}

static bool is_same_inode(const struct stat *a, const struct stat *b)
{
	return a->st_dev == b->st_dev && a->st_ino == b->st_ino;
}

/* The folder that holds the file, and its name there. */
static bool locate(const char *path, struct stat *folder, struct buffer *name)
{
	follow_links(name, path);
	int descriptor = open_folder(name->data, O_PATH);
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
		    !strcmp(basename(one.data), basename(other.data));
	buffer_free(&one);
	buffer_free(&other);
	return same;
}

void target_sync_folder(const char *path)
{
	int folder = open_folder(path, O_RDONLY);
	if (folder < 0)
		return;
	fsync(folder);
	close(folder);
}

static void copy_permissions(struct target *target)
{
	struct stat old;
	if (stat(target->path.data, &old))
		return;
	/* A group that cannot be kept must not pass its rights to another. */
	if (fchown(target->descriptor, old.st_uid, old.st_gid) &&
	    fchown(target->descriptor, (uid_t)-1, old.st_gid))
		old.st_mode &= ~(mode_t)S_IRWXG | (old.st_mode & S_IRWXO) << 3;
	char *list = xmalloc(XATTR_SIZE_MAX);
	ssize_t size =
		getxattr(target->path.data, ACCESS_LIST, list, XATTR_SIZE_MAX);
	if (size > 0)
		fsetxattr(target->descriptor, ACCESS_LIST, list, (size_t)size,
			  0);
	free(list);
	if (fchmod(target->descriptor, old.st_mode & ALLPERMS))
		fail(target);
}

/* Where it can, the draft has no name, so a killed run leaves nothing. */
static void open_draft(struct target *target)
{
	follow_links(&target->path, target->name);
	uint64_t salt;
	if (getentropy(&salt, sizeof salt))
		fail(target);
	buffer_printf(&target->draft, "%.*s.wash-%016" PRIx64,
		      SPAN_FORMAT(folder_of(target->path.data)), salt);
	buffer_string(&target->draft);

	target->descriptor =
		access("/proc/self/fd", X_OK)
			? -1
			: open_folder(target->path.data, O_TMPFILE | O_RDWR);
	if (target->descriptor < 0) {
		target->descriptor = open(target->draft.data,
					  O_RDWR | O_CREAT | O_EXCL | O_CLOEXEC,
					  NEW_FILE_MODE);
		if (target->descriptor < 0)
			fail(target);
		target->draft_exists = true;
	}
	copy_permissions(target);
}

/* Not a device or a pipe, nor the log that /dev/stdout may lead to. */
static bool is_replaceable(const char *path)
{
	span name = span_of(path);
	if (span_starts(name, "/dev/std") || span_starts(name, "/dev/fd/") ||
	    span_starts(name, "/proc/self/fd/"))
		return false;
	struct stat status;
	return stat(path, &status) ? errno == ENOENT : S_ISREG(status.st_mode);
}

struct target *target_open(const char *path)
{
	struct target *target = xcalloc(1, sizeof *target);
	target->name = path;
	if (path && is_replaceable(path)) {
		open_draft(target);
	} else if (path) {
		target->descriptor =
			open(path, O_WRONLY | O_APPEND | O_CLOEXEC);
		if (target->descriptor < 0)
			fail(target);
	}
	return target;
}

void target_write(struct target *target, span bytes)
{
	if (!target->name)
		output_write(bytes);
	else if (!file_write_all(target->descriptor, bytes))
		fail(target);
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
	if (!target->path.size || is_unchanged(target))
		return;
	if (fsync(target->descriptor))
		fail(target);
	if (!target->draft_exists) {
		char self[32];
		snprintf(self, sizeof self, "/proc/self/fd/%d",
			 target->descriptor);
		if (linkat(AT_FDCWD, self, AT_FDCWD, target->draft.data,
			   AT_SYMLINK_FOLLOW))
			fail(target);
		target->draft_exists = true;
	}
	if (rename(target->draft.data, target->path.data))
		fail(target);
	target->draft_exists = false;
	target_sync_folder(target->path.data);
}

void target_close(struct target *target)
{
	if (target->draft_exists)
		unlink(target->draft.data);
	if (target->name)
		close(target->descriptor);
	buffer_free(&target->path);
	buffer_free(&target->draft);
	free(target);
}
