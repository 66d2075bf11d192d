/* Files and folders named as arguments: saved pages, archives and listings. */
#include <errno.h>
#include <fcntl.h>
#include <fts.h>
#include <unistd.h>

#include "core/charset/charset.h"
#include "core/clock.h"
#include "core/limits.h"
#include "core/utf8.h"
#include "fetch/run.h"
#include "fetch/source/media.h"
#include "fetch/source/warc.h"

#define LIST_HINT                                                              \
	"a list of addresses or records goes to standard input: wash-fetch < FILE"

struct file {
	struct run *run;
	struct emitter *emitter;
	const char *path;
	bool is_named; /* not just found in a folder */
	struct stream stream;
};

/* Files named *.warc or *.warc.gz, which are read last, side by side. */
struct archives {
	struct run *run;
	VECTOR(char *) paths;
	atomic_size_t next;
};

static bool must_stop(struct run *run)
{
	if (clock_steady_ms() >= run->deadline)
		run->hit_deadline = true;
	return run->hit_deadline || run->hit_page_limit;
}

static void fail(struct run *run, const char *path, const char *cause)
{
	run->failure_count++;
	report_failure("%s: %s", path, cause);
}

static void write_page(struct file *file, struct capture *capture)
{
	const struct template_row *row = templates_match(
		&file->run->settings->templates,
		capture->url.data ? capture->url : capture->path);
	if (!emit_claim_page(file->run))
		return;
	struct record *record = emit_begin(file->emitter, NULL);
	capture->template_name = row ? row->name : NO_SPAN;
	capture_describe(capture, record);
	capture_lend_html(capture, record, &file->emitter->text);
	emit_record(file->run, file->emitter);
	emit_progress(file->run);
}

static bool is_skipped(const struct run *run, span address,
		       struct buffer *storage)
{
	struct url url;
	return run->skipped.count && url_parse(&url, storage, address, NULL) &&
	       hashset_has(&run->skipped, seen_key(&url));
}

static void read_archive(struct file *file)
{
	struct warc warc = {.stream = &file->stream};
	struct buffer storage = {0};
	bool may_pause = lseek(file->stream.descriptor, 0, SEEK_CUR) < 0;
	enum warc_step step;
	while (!must_stop(file->run) && (step = warc_next(&warc))) {
		if (step == WARC_FAULT)
			fail(file->run, file->path, buffer_string(&warc.fault));
		else if (!is_skipped(file->run, warc.page.url, &storage))
			write_page(file, &warc.page);
		if (may_pause)
			emit_flush(file->run, file->emitter);
	}
	buffer_free(&storage);
	warc_free(&warc);
}

/* Absent, with a message, if the file is damaged or too large. */
static span read_whole(struct file *file)
{
	span bytes = stream_peek(&file->stream, PAGE_SIZE_LIMIT + 1);
	const char *cause = bytes.size > PAGE_SIZE_LIMIT ? MEDIA_TOO_LARGE
							 : file->stream.fault;
	if (cause)
		fail(file->run, file->path, cause);
	return cause ? NO_SPAN : bytes;
}

/* Why a file that was named is no page, or NULL. */
static const char *objection(const char *path, span start)
{
	span text =
		span_trim(utf8_skip_bom(span_head(start, MEDIA_SNIFF_SIZE)));
	if (media_starts_as_page(start))
		return NULL;
	if (media_starts_as_listing(start))
		return "not a page; --feed or --sitemap lists its links";
	if (!media_is_page(span_of("text/html"), start))
		return "neither a page nor a WARC archive";
	if (media_names_page(span_of(path)) && span_find_byte(start, '<'))
		return NULL;
	if (span_starts(text, "{") || span_starts(text, "[{") ||
	    span_starts_http(text) ||
	    (!span_find_byte(start, '<') && span_find(start, span_of("://"))))
		return "not a page; " LIST_HINT;
	return span_find_byte(start, '<') || media_names_page(span_of(path))
		       ? NULL
		       : "neither a page nor a WARC archive";
}

static void read_page(struct file *file, span start)
{
	const char *cause = objection(file->path, start);
	if (cause && file->is_named)
		fail(file->run, file->path, cause);
	if (cause || !(file->is_named || media_starts_as_page(start) ||
		       media_names_page(span_of(file->path))))
		return;
	struct capture capture = {.path = span_of(file->path),
				  .content_type = span_of("text/html"),
				  .body = read_whole(file)};
	if (capture.body.size)
		write_page(file, &capture);
}

static void read_listing(struct file *file, span start)
{
	if (!file->is_named && !media_starts_as_listing(start) &&
	    !span_find(start, span_of("jsonfeed")))
		return;
	struct run *run = file->run;
	struct parent parent = {.source = file->path};
	span bytes = read_whole(file);
	if (!bytes.data || links_take_listing(run, parent, bytes, NO_SPAN) ||
	    !file->is_named)
		return;
	if (run->settings->mode == FETCH_FEEDS && media_starts_as_page(bytes))
		links_find_feed(run, parent,
				charset_decode_page(bytes, NO_SPAN,
						    &file->emitter->text));
	else if (span_starts_nocase(utf8_skip_bom(bytes), "http"))
		fail(run, file->path, "not a feed; " LIST_HINT);
	else
		fail(run, file->path, "not a feed or a sitemap");
}

static void read_file(struct run *run, struct emitter *emitter,
		      const char *path, bool is_named)
{
	struct file file = {run,
			    emitter,
			    path,
			    is_named,
			    {.descriptor = open(path, O_RDONLY | O_CLOEXEC)}};
	if (file.stream.descriptor < 0) {
		fail(run, path, strerror(errno));
		return;
	}
	span start = stream_peek(&file.stream, MEDIA_SNIFF_SIZE);
	bool is_damaged = file.stream.fault;
	if (run_wants_listings(run))
		read_listing(&file, start);
	else if (warc_is_archive(start) ||
		 (is_damaged && strstr(path, ".warc")))
		read_archive(&file);
	else if (is_damaged)
		fail(run, path, file.stream.fault);
	else if (start.size)
		read_page(&file, start);
	emit_flush(run, emitter);
	stream_free(&file.stream);
	close(file.stream.descriptor);
}

static void *read_archives(void *pointer)
{
	struct archives *archives = pointer;
	struct emitter emitter = {0};
	for (size_t i; (i = archives->next++) < archives->paths.count;) {
		if (!must_stop(archives->run))
			read_file(archives->run, &emitter,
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
	if (!intake_is_in_shard(run, name))
		return;
	if (!run_wants_listings(run) &&
	    (span_ends(name, ".warc") || span_ends(name, ".warc.gz")))
		vector_push(&archives->paths, xstrdup(path));
	else
		read_file(run, &run->emitter, path, is_named);
}

static int compare_names(const FTSENT **a, const FTSENT **b)
{
	return strcmp((*a)->fts_name, (*b)->fts_name);
}

/* Like grep -r, it follows a symbolic link only if that was named. */
static void walk(struct archives *archives, const char *root)
{
	char *roots[] = {(char *)root, NULL};
	FTS *tree = fts_open(roots, FTS_PHYSICAL | FTS_COMFOLLOW | FTS_NOCHDIR,
			     compare_names);
	if (!tree) {
		fail(archives->run, root, strerror(errno));
		return;
	}
	for (FTSENT *entry;
	     !must_stop(archives->run) && (entry = fts_read(tree));) {
		bool is_named = entry->fts_level == FTS_ROOTLEVEL;
		int kind = entry->fts_info;
		if (!is_named && entry->fts_name[0] == '.')
			fts_set(tree, entry, FTS_SKIP);
		else if (kind == FTS_DNR || kind == FTS_ERR || kind == FTS_NS)
			fail(archives->run, entry->fts_path,
			     strerror(entry->fts_errno));
		else if (kind == FTS_F ||
			 (is_named && kind != FTS_D && kind != FTS_DP))
			take_file(archives, entry->fts_path, is_named);
	}
	fts_close(tree);
}

void local_read(struct run *run, const string_list *paths, size_t jobs)
{
	struct archives archives = {run};
	vector_each(path, paths)
		walk(&archives, *path);
	read_side_by_side(&archives, jobs);
	vector_free(&archives.paths);
}
