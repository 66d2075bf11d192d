/* Files and folders named as arguments: saved pages, archives and listings. */
#include <dirent.h>
#include <errno.h>
#include <fcntl.h>
#include <sys/stat.h>
#include <unistd.h>

#include "core/charset/charset.h"
#include "core/clock.h"
#include "core/limits.h"
#include "core/saved_page.h"
#include "core/signature.h"
#include "core/utf8.h"
#include "fetch/directives.h"
#include "fetch/run.h"
#include "fetch/source/media.h"
#include "fetch/source/mhtml.h"
#include "fetch/source/warc.h"

#define LIST_HINT                                                              \
	"a list of URLs or records goes to standard input: wash-fetch < FILE"

struct file {
	struct run *run;
	struct emitter *emitter;
	const char *path; /* NULL for standard input */
	bool is_named; /* as an argument, or by an ending that promises pages */
	struct stream *stream;
	struct record place; /* for the `warc` field */
};

/* Files that are named as archives, which are read last, side by side. */
struct archives {
	struct run *run;
	VECTOR(char *) paths;
	atomic_size_t next;
	size_t unread_count; /* in the folder: of other shards, or put off */
};

static bool must_stop(struct run *run)
{
	if (clock_steady_ms() >= run->deadline)
		run->hit_deadline = true;
	return run->hit_deadline || run->hit_page_limit;
}

static const char *name_of(const char *path)
{
	return path ? path : "standard input";
}

static void fail(struct run *run, const char *path, const char *cause)
{
	run_fail(run, "%s: %s", name_of(path), cause);
}

static bool names_archive(const char *path)
{
	return media_has_ending(span_of(path), "warc wet");
}

static void set_place_in_archive(struct record *record, struct file *file,
				 const struct warc *warc)
{
	struct record *place = &file->place;
	record_clear(place);
	if (warc->id.size)
		record_set_text(place, "id", warc->id);
	if (file->path)
		record_set_text(place, "file", span_of(file->path));
	if (warc->position >= 0)
		record_set_integer(place, "offset", warc->position);
	record->scratch.size = 0;
	record_write(place, &record->scratch);
	record_set(record, "warc", buffer_span(&record->scratch));
}

/* `warc` is the archive that the page is from, or NULL. */
static void write_page(struct file *file, struct capture *capture,
		       const struct warc *warc)
{
	const struct fetch_settings *settings = file->run->settings;
	const struct template_row *row = templates_match(
		&settings->templates,
		capture->url.data ? capture->url : capture->path);
	if (!emit_claim_page(file->run))
		return;
	struct record *record = emit_begin(file->emitter, NULL);
	capture->template_name = row ? row->name : NO_SPAN;
	span text = capture->is_text
			    ? NO_SPAN
			    : charset_decode_page(capture->body,
						  capture->content_type,
						  &file->emitter->text);
	if (!capture->url.size)
		capture->url = saved_page_url(text);
	capture_describe(capture, record);
	if (warc) {
		restrictions_set_field(
			record, directives_head_restrictions(
					warc->head, settings->robots_names));
		set_place_in_archive(record, file, warc);
	}
	if (capture->is_text)
		capture_lend_text(capture, record, &file->emitter->text);
	else
		record_lend_text(record, "html", text);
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

/* No failure by itself: crawlers leave archives of their logs beside the rest.
 */
static void explain_no_page(struct file *file, const struct warc *warc)
{
	size_t response_count = warc->unsuccessful_count + warc->unwanted_count;
	file->run->has_barren_input = true;
	if (!warc->record_count)
		report_note("%s: it is empty", name_of(file->path));
	else
		report_note(
			"%s: it has no page (errors and redirects: %zu; other "
			"kinds of file: %zu; records that are no response: %zu)",
			name_of(file->path), warc->unsuccessful_count,
			warc->unwanted_count,
			warc->record_count - response_count);
}

static void read_archive(struct file *file)
{
	struct warc warc = {file->stream,
			    file->run->settings->client.takes_any};
	struct buffer storage = {0};
	bool may_pause = lseek(file->stream->descriptor, 0, SEEK_CUR) < 0;
	bool has_given = false;
	enum warc_step step;
	while (!must_stop(file->run) && (step = warc_next(&warc))) {
		has_given = true;
		if (step == WARC_FAULT)
			fail(file->run, file->path, buffer_string(&warc.fault));
		else if (!is_skipped(file->run, warc.page.url, &storage))
			write_page(file, &warc.page, &warc);
		if (may_pause)
			emit_flush(file->run, file->emitter);
	}
	if (!has_given && !must_stop(file->run))
		explain_no_page(file, &warc);
	record_free(&file->place);
	buffer_free(&storage);
	warc_free(&warc);
}

/* Absent, with a message, if the file is damaged or too large. */
static span read_whole(struct file *file)
{
	span bytes = stream_peek(file->stream, PAGE_SIZE_LIMIT + 1);
	const char *cause = bytes.size > PAGE_SIZE_LIMIT ? MEDIA_TOO_LARGE
							 : file->stream->fault;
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
	const char *refusal = signature_refusal(start);
	if (refusal)
		return refusal;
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
		write_page(file, &capture, NULL);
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

static void read_mhtml(struct file *file)
{
	struct arena arena = {0};
	struct capture capture = {.path = span_of(file->path)};
	span bytes = read_whole(file);
	const char *cause =
		bytes.data ? mhtml_read(&capture, bytes, &arena) : NULL;
	if (cause)
		fail(file->run, file->path, cause);
	else if (bytes.data)
		write_page(file, &capture, NULL);
	arena_free(&arena);
}

static void read_stream(struct file *file)
{
	span start = stream_peek(file->stream, MEDIA_SNIFF_SIZE);
	const char *fault = file->stream->fault;
	if (run_wants_listings(file->run))
		read_listing(file, start);
	else if (signature_opens_warc(start) ||
		 ((fault || !start.size) && names_archive(file->path)))
		read_archive(file);
	else if (fault)
		fail(file->run, file->path, fault);
	else if (file->is_named && signature_is_mhtml(start))
		read_mhtml(file);
	else if (start.size)
		read_page(file, start);
	emit_flush(file->run, file->emitter);
}

void local_read_input(struct run *run, struct stream *stream)
{
	read_stream(&(struct file){run, &run->emitter, NULL, true, stream});
}

static void read_file(struct run *run, struct emitter *emitter,
		      const char *path, bool is_named)
{
	struct stream stream = {.descriptor = open(path, O_RDONLY | O_CLOEXEC)};
	if (stream.descriptor < 0) {
		fail(run, path, strerror(errno));
		return;
	}
	read_stream(&(struct file){run, emitter, path, is_named, &stream});
	stream_free(&stream);
	close(stream.descriptor);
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
	bool wants_pages = !run_wants_listings(run);
	if (!intake_is_in_shard(run, name)) {
		archives->unread_count++;
	} else if (wants_pages && names_archive(path)) {
		vector_push(&archives->paths, xstrdup(path));
		archives->unread_count++;
	} else {
		read_file(run, &run->emitter, path,
			  is_named ||
				  (wants_pages &&
				   media_has_ending(name,
						    "mht mhtml arc wacz har")));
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
		fail(walk->archives->run, path, strerror(errno));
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
		fail(run, walk->path.data, strerror(errno));
		return;
	}
	size_t size = walk->path.size;
	for (int i = 0; i < count; i++) {
		walk->path.size = size;
		if (!must_stop(run))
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
	if (must_stop(run))
		return;
	if (stat(root, &status)) {
		fail(run, root, strerror(errno));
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
	if (!must_stop(run) && !run_wants_listings(run) &&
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
