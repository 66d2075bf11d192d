#include "fetch/net/cache.h"

#include <fcntl.h>
#include <inttypes.h>
#include <sys/stat.h>
#include <unistd.h>

#include "core/draft.h"
#include "core/file.h"
#include "core/hash.h"
#include "core/limits.h"
#include "core/record/record.h"

enum { FORMAT_VERSION = 1, HEADER_SIZE_LIMIT = 64 << 10 };

static const char *entry_path(struct buffer *path, const char *folder, span key)
{
	buffer_printf(path, "%s/%016" PRIx64, folder, hash_span(key));
	return buffer_string(path);
}

static span copy_label(struct record *header, const char *name,
		       struct arena *arena)
{
	span text = record_text(header, name);
	/* It goes into a request, where a line break would start a header. */
	return span_find_byte(text, '\n') || span_find_byte(text, '\r')
		       ? NO_SPAN
		       : arena_copy(arena, text);
}

static bool read_header(struct cache_entry *entry, span key,
			struct record *header, struct arena *arena)
{
	char start[HEADER_SIZE_LIMIT];
	struct stat status;
	double version, size;
	ssize_t got = read(entry->descriptor, start, sizeof start);
	span rest = {start, got > 0 ? (size_t)got : 0};
	span line = span_cut(&rest, '\n');
	if (!rest.data || record_parse(header, line) ||
	    fstat(entry->descriptor, &status))
		return false;
	entry->body_offset = line.size + 1;
	entry->body_size = (size_t)status.st_size - entry->body_offset;
	entry->labels = (struct cache_labels){
		copy_label(header, "content_type", arena),
		copy_label(header, "content_encoding", arena),
		copy_label(header, "etag", arena),
		copy_label(header, "last_modified", arena),
	};
	entry->head = arena_copy(arena, record_text(header, "head"));
	entry->variant = copy_label(header, "variant", arena);
	return json_number(record_get(header, "wash_cache"), &version) &&
	       version == FORMAT_VERSION &&
	       span_equal(record_text(header, "key"), key) &&
	       json_number(record_get(header, "size"), &size) &&
	       size == (double)entry->body_size &&
	       entry->body_size <= PAGE_SIZE_LIMIT;
}

struct cache_entry cache_open(const char *folder, span key, struct arena *arena)
{
	struct buffer path = {0};
	struct record header = {0};
	struct cache_entry entry = {.descriptor =
					    open(entry_path(&path, folder, key),
						 O_RDONLY | O_CLOEXEC)};
	entry.is_open = entry.descriptor >= 0;
	if (entry.is_open && !read_header(&entry, key, &header, arena))
		cache_close(&entry);
	record_free(&header);
	buffer_free(&path);
	return entry;
}

bool cache_read_body(const struct cache_entry *entry, struct buffer *out)
{
	out->size = 0;
	return file_read_at(entry->descriptor, entry->body_offset,
			    entry->body_size, out);
}

void cache_close(struct cache_entry *entry)
{
	if (entry->is_open)
		close(entry->descriptor);
	*entry = (struct cache_entry){0};
}

static void add_header(struct buffer *out, span key,
		       const struct cache_entry *entry, size_t size)
{
	const struct cache_labels *labels = &entry->labels;
	struct record header = {0};
	record_set_integer(&header, "wash_cache", FORMAT_VERSION);
	record_set_text(&header, "key", key);
	record_set_text(&header, "content_type", labels->content_type);
	record_set_text(&header, "content_encoding", labels->content_encoding);
	record_set_text(&header, "etag", labels->etag);
	record_set_text(&header, "last_modified", labels->last_modified);
	record_set_text(&header, "head", entry->head);
	record_set_text(&header, "variant", entry->variant);
	record_set_integer(&header, "size", (int64_t)size);
	record_write(&header, out);
	buffer_add_byte(out, '\n');
	record_free(&header);
}

bool cache_store(const char *folder, span key, const struct cache_entry *entry,
		 span body)
{
	struct buffer header = {0}, path = {0};
	add_header(&header, key, entry, body.size);
	/* Pages behind a login may be among them. */
	int draft = draft_open(folder, 0600);
	bool stored = draft >= 0 &&
		      file_write_all(draft, buffer_span(&header)) &&
		      file_write_all(draft, body) &&
		      draft_replace(draft, entry_path(&path, folder, key));
	if (draft >= 0)
		close(draft);
	buffer_free(&header);
	buffer_free(&path);
	return stored;
}
