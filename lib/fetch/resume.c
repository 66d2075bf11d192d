#include "fetch/resume.h"

#include <sys/stat.h>

#include "core/file.h"
#include "core/record/kind.h"
#include "fetch/net/seen.h"

struct stored_page {
	int descriptor;
	uint64_t offset;
	size_t size;
};

static void add_page(struct resume *resume, struct stored_page page)
{
	static const char *const names[] = {"url", "requested"};
	for (size_t i = 0; i < COUNT_OF(names); i++) {
		struct url url;
		if (!url_parse(&url, &resume->text,
			       record_text(&resume->record, names[i]), NULL))
			continue;
		uint64_t key = seen_route_key(&url);
		table_add(&resume->by_url, seen_key_bytes(&key))->value =
			resume->pages.count;
	}
	vector_push(&resume->pages, page);
}

void resume_add_file(struct resume *resume, const char *path)
{
	struct stat status;
	FILE *file = !stat(path, &status) && S_ISREG(status.st_mode)
			     ? fopen(path, "re")
			     : NULL;
	if (!file)
		return;
	vector_push(&resume->files, file);
	char *line = NULL;
	size_t capacity = 0;
	uint64_t offset = 0;
	for (ssize_t size; (size = getline(&line, &capacity, file)) > 0;
	     offset += (uint64_t)size) {
		span text = {line, (size_t)size};
		if (!record_parse(&resume->record, span_trim(text)) &&
		    record_holds_page(&resume->record))
			add_page(resume,
				 (struct stored_page){fileno(file), offset,
						      text.size});
	}
	free(line);
}

bool resume_has(const struct resume *resume, uint64_t key)
{
	return table_find(&resume->by_url, seen_key_bytes(&key));
}

struct record *resume_read(struct resume *resume, uint64_t key)
{
	const struct table_entry *entry =
		table_find(&resume->by_url, seen_key_bytes(&key));
	if (!entry)
		return NULL;
	const struct stored_page *page = &resume->pages.items[entry->value];
	resume->text.size = 0;
	if (!file_read_at(page->descriptor, page->offset, page->size,
			  &resume->text) ||
	    record_parse(&resume->record,
			 span_trim(buffer_span(&resume->text))))
		return NULL;
	return &resume->record;
}

void resume_free(struct resume *resume)
{
	vector_each(file, &resume->files)
		fclose(*file);
	vector_free(&resume->files);
	vector_free(&resume->pages);
	table_free(&resume->by_url);
	record_free(&resume->record);
	buffer_free(&resume->text);
}
