#include "core/draft.h"

#include <errno.h>
#include <fcntl.h>
#include <inttypes.h>
#include <limits.h>
#include <stdio.h>
#include <sys/stat.h>
#include <unistd.h>

#include "core/environment.h"
#include "core/file.h"
#include "core/memory.h"
#include "core/system.h"

enum { COPY_STEP = 1 << 20 };

/* A hidden name in the folder, which is empty for the working one. */
static bool make_temporary_name(char name[PATH_MAX], span folder)
{
	uint64_t salt;
	if (getentropy(&salt, sizeof salt))
		return false;
	errno = ENAMETOOLONG;
	return snprintf(name, PATH_MAX, "%.*s%s.wash-%016" PRIx64,
			SPAN_FORMAT(folder), folder.size ? "/" : "",
			salt) < PATH_MAX;
}

/* Returns false, and leaves errno as it was. */
static bool discard(const char *path)
{
	int cause = errno;
	unlink(path);
	errno = cause;
	return false;
}

int draft_open(const char *folder, mode_t mode)
{
	int draft = system_open_unnamed(folder, mode);
	if (draft >= 0 || errno != ENOTSUP)
		return draft;
	/* NFS and FAT have no unnamed files; a deleted one is copied later. */
	char name[PATH_MAX];
	if (!make_temporary_name(name, span_of(folder)))
		return -1;
	draft = open(name, O_CREAT | O_EXCL | O_RDWR | O_CLOEXEC, mode);
	if (draft >= 0)
		unlink(name);
	return draft;
}

int draft_open_beside(const char *path, mode_t mode)
{
	struct buffer folder = {0};
	buffer_printf(&folder, "%.*s.", SPAN_FORMAT(file_folder(path)));
	int draft = draft_open(buffer_string(&folder), mode);
	buffer_free(&folder);
	return draft;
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

int draft_open_for(const char *path, mode_t mode, struct buffer *place)
{
	if (!is_replaceable(path))
		return open(path, O_WRONLY | O_APPEND | O_CLOEXEC);
	file_follow_links(place, path);
	return draft_open_beside(place->data, mode);
}

static bool take_permissions(int descriptor, const char *path)
{
	struct stat old;
	if (stat(path, &old))
		return true;
	/* A group that cannot be kept must not pass its rights to another. */
	if (fchown(descriptor, old.st_uid, old.st_gid) &&
	    fchown(descriptor, (uid_t)-1, old.st_gid))
		old.st_mode &= ~(mode_t)S_IRWXG | (old.st_mode & S_IRWXO) << 3;
	system_copy_access_list(path, descriptor);
	return !fchmod(descriptor, old.st_mode & 07777);
}

static bool copy_bytes(int from, int to, uint64_t size)
{
	struct buffer piece = {0};
	bool is_sound = true;
	for (uint64_t done = 0; is_sound && done < size; done += COPY_STEP) {
		piece.size = 0;
		is_sound =
			file_read_at(from, done,
				     MINIMUM(size - done, COPY_STEP), &piece) &&
			file_write_all(to, buffer_span(&piece));
	}
	buffer_free(&piece);
	return is_sound;
}

/* With `committed`, the path of draft_commit, the copy gets the same care. */
static bool copy_to(int draft, const char *path, const char *committed)
{
	struct stat status;
	if (fstat(draft, &status))
		return false;
	int copy = open(path, O_CREAT | O_EXCL | O_WRONLY | O_CLOEXEC,
			status.st_mode & 0777);
	if (copy < 0)
		return false;
	bool is_sound = (!committed || take_permissions(copy, committed)) &&
			copy_bytes(draft, copy, (uint64_t)status.st_size) &&
			(!committed || !fsync(copy));
	return (!close(copy) && is_sound) || discard(path);
}

bool draft_publish(int draft, const char *path)
{
	if (system_name_file(draft, path))
		return true;
	char name[PATH_MAX];
	if (errno == EEXIST || !make_temporary_name(name, file_folder(path)) ||
	    !copy_to(draft, name, NULL))
		return false;
	/* FAT has only the first way, and NFS only the second. */
	if (system_rename_if_free(name, path))
		return true;
	bool is_linked = errno != EEXIST && !link(name, path);
	discard(name);
	return is_linked;
}

static bool replace(int draft, const char *path, const char *committed)
{
	char name[PATH_MAX];
	return make_temporary_name(name, file_folder(path)) &&
	       (system_name_file(draft, name) ||
		copy_to(draft, name, committed)) &&
	       (!rename(name, path) || discard(name));
}

bool draft_replace(int draft, const char *path)
{
	return system_name_file(draft, path) || replace(draft, path, NULL);
}

bool draft_commit(int draft, const char *path)
{
	if (!take_permissions(draft, path) || fsync(draft) ||
	    !replace(draft, path, path))
		return false;
	file_sync_folder(path);
	return true;
}

const char *draft_temporary_folder(void)
{
	const char *folder = environment_get("TMPDIR");
	return folder ? folder : "/tmp";
}
