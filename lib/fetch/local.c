/* Walks the files and folders that are named as arguments. */
#include <dirent.h>
#include <errno.h>
#include <sys/stat.h>

#include "fetch/run.h"
#include "fetch/source/media.h"

/* Files that are named as archives, which are read last, side by side. */
struct archives {
	struct run *run;
	VECTOR(char *) paths;
	atomic_size_t next;
	size_t unread_count; /* in the folder: of other shards, or put off */
};

static void *read_archives(void *pointer)
{
	struct archives *archives = pointer;
	struct emitter emitter = {0};
	for (size_t i; (i = archives->next++) < archives->paths.count;) {
		if (!local_must_stop(archives->run))
			local_read_file(archives->run, &emitter,
					archives->paths.items[i], true);
		free(archives->paths.items[i]);
	}
	emit_free(&emitter);
	return NULL;
}

static void read_side_by_side(struct archives *archives, size_t jobs)
{
	VECTOR(pthread_t) threads = {0};
	pthread_t thread;
	while (threads.count + 1 < MINIMUM(jobs, archives->paths.count) &&
	       !pthread_create(&thread, NULL, read_archives, archives))
		vector_push(&threads, thread);
	read_archives(archives);
	vector_each(started, &threads)
		pthread_join(*started, NULL);
	vector_free(&threads);
}

static void take_file(struct archives *archives, const char *path,
		      bool is_named)
{
	struct run *run = archives->run;
	span name = span_of(path);
	bool wants_pages = !run_wants_listings(run);
	if (!intake_is_in_shard(run, name)) {
		archives->unread_count++;
	} else if (wants_pages && local_names_archive(path)) {
		vector_push(&archives->paths, xstrdup(path));
		archives->unread_count++;
	} else {
		local_read_file(
			run, &run->emitter, path,
			is_named || (wants_pages &&
				     media_has_ending(
					     name, "mht mhtml arc wacz har")));
	}
}

static void explain_barren_folder(struct run *run, const char *root,
				  size_t file_count, size_t passed_count)
{
	run->has_barren_input = true;
	report_note("%s: no page or archive among this folder's %zu %s%s", root,
		    file_count, file_count == 1 ? "file" : "files",
		    passed_count
			    ? "; hidden files and symbolic links are not read"
			    : "");
}

/* A folder that was named, and what was met in it. */
struct walk {
	struct archives *archives;
	struct buffer path;
	size_t file_count, passed_count;
};

static int compare_names(const struct dirent **a, const struct dirent **b)
{
	return strcmp((*a)->d_name, (*b)->d_name);
}

static int is_below(const struct dirent *entry)
{
	span name = span_of(entry->d_name);
	return !span_is(name, ".") && !span_is(name, "..");
}

static void walk_folder(struct walk *walk);

static void walk_entry(struct walk *walk, const char *name)
{
	if (!span_ends(buffer_span(&walk->path), "/"))
		buffer_add_byte(&walk->path, '/');
	buffer_add_string(&walk->path, name);
	const char *path = buffer_string(&walk->path);
	struct stat status;
	if (*name != '.' && lstat(path, &status)) {
		run_fail(walk->archives->run, "%s: %s", path, strerror(errno));
	} else if (*name == '.' || S_ISLNK(status.st_mode)) {
		walk->passed_count++;
	} else if (S_ISDIR(status.st_mode)) {
		walk_folder(walk);
	} else if (S_ISREG(status.st_mode)) {
		take_file(walk->archives, path, false);
		walk->file_count++;
	}
}

static void walk_folder(struct walk *walk)
{
	struct run *run = walk->archives->run;
	struct dirent **entries;
	int count = scandir(buffer_string(&walk->path), &entries, is_below,
			    compare_names);
	if (count < 0) {
		run_fail(run, "%s: %s", walk->path.data, strerror(errno));
		return;
	}
	size_t size = walk->path.size;
	for (int i = 0; i < count; i++) {
		walk->path.size = size;
		if (!local_must_stop(run))
			walk_entry(walk, entries[i]->d_name);
		free(entries[i]);
	}
	free(entries);
}

static size_t result_count(const struct archives *archives)
{
	return archives->run->page_count + archives->run->failure_count +
	       archives->unread_count;
}

/* Like grep -r, it follows a symbolic link only if that was named. */
static void take_operand(struct archives *archives, const char *root)
{
	struct run *run = archives->run;
	struct stat status;
	if (local_must_stop(run))
		return;
	if (stat(root, &status)) {
		run_fail(run, "%s: %s", root, strerror(errno));
		return;
	}
	if (!S_ISDIR(status.st_mode)) {
		take_file(archives, root, true);
		return;
	}
	size_t results = result_count(archives);
	struct walk walk = {archives};
	buffer_add_string(&walk.path, root);
	walk_folder(&walk);
	buffer_free(&walk.path);
	/* A listing may have had only links that the options leave out. */
	if (!local_must_stop(run) && !run_wants_listings(run) &&
	    results == result_count(archives))
		explain_barren_folder(run, root, walk.file_count,
				      walk.passed_count);
}

void local_read(struct run *run, const string_list *paths, size_t jobs)
{
	struct archives archives = {run};
	vector_each(path, paths)
		take_operand(&archives, *path);
	read_side_by_side(&archives, jobs);
	vector_free(&archives.paths);
}
