/*
 * A Markdown file for each record. They wait until the input has ended, when it
 * is known which links lead to other files.
 */
#include <errno.h>
#include <unistd.h>

#include "core/draft.h"
#include "core/file.h"
#include "core/hash.h"
#include "core/report.h"
#include "core/table.h"
#include "extract/outline/markdown_scan.h"
#include "feed/format/chosen_columns.h"
#include "feed/format/front_matter.h"
#include "feed/format/markdown_document.h"
#include "feed/format/markdown_paths.h"
#include "feed/store/frame.h"
#include "feed/store/spool.h"
#include "text/words/character.h"

/* An item has a frame for each. */
enum {
	ITEM_URL,
	ITEM_REQUESTED,
	ITEM_CANONICAL,
	ITEM_STEM,
	ITEM_FRONT,
	ITEM_BODY,
	ITEM_PARTS
};

struct files {
	struct spool items;
	struct table stems;   /* in lower case, as some file systems see them */
	struct table paths;   /* one for each item, in order */
	struct table owners;  /* from a page's URL to its path's number */
	struct table aliases; /* the same, for URLs that only lead there */
	VECTOR(uint64_t) bodies; /* a hash for each item */
	struct buffer key, storage, base_storage, link, text;
};

static void add_saved_page_url(struct buffer *out, span path)
{
	buffer_add_string(out, "http://" SAVED_PAGES_HOST);
	buffer_add_string(out, span_starts(path, "/") ? "" : "/");
	for (size_t i = 0; i < path.size; i++) {
		if (span_find_byte(span_of("%#?\\"), path.data[i]))
			buffer_printf(out, "%%%02X", path.data[i]);
		else
			buffer_add_byte(out, path.data[i]);
	}
}

/* With no tracking parameters or password, but with its fragment. */
static span find_url(struct encoder *encoder, struct record *record)
{
	struct buffer *text = &record->scratch;
	span path = record_text(record, "path"),
	     link = record_text(record, "url");
	if (!link.size)
		link = record_link(record);
	text->size = 0;
	struct url url;
	if (!url_parse(&url, &encoder->text, link, NULL) && path.size) {
		add_saved_page_url(text, path);
		url_parse(&url, &encoder->text,
			  arena_take(&record->arena, text), NULL);
	}
	if (!url.whole.size)
		return NO_SPAN;
	url_add_distinct(text, &url);
	if (url.fragment.size)
		buffer_printf(text, "#%.*s", SPAN_FORMAT(url.fragment));
	return arena_take(&record->arena, text);
}

static void add_stem(struct buffer *item, span url, struct record *record,
		     const struct record_kind *kind)
{
	span title = record_text(record, "title"),
	     part = record_get(record, "part");
	struct url parts = url.size ? url_split(url) : (struct url){0};
	if (url.size)
		markdown_path_add(item, &parts);
	else
		markdown_path_add_name(item,
				       title.size ? title : span_of("record"));
	span suffix = kind->writers & (BY_SECTION | BY_POST)
			      ? part
			      : url_route(&parts);
	if (suffix.size) {
		buffer_add_byte(item, '-');
		markdown_path_add_name(item, suffix);
	}
}

static const char *encode(const struct format_settings *settings,
			  struct encoder *encoder, struct record *record,
			  struct buffer *item)
{
	struct record_kind kind;
	record_kind(&kind, record);
	span url = find_url(encoder, record);
	frame_add(item, url);
	frame_add(item, record_text(record, "requested"));
	frame_add(item, record_text(record, "canonical_url"));
	size_t frame = frame_open(item);
	add_stem(item, url, record, &kind);
	frame_close(item, frame);
	frame = frame_open(item);
	front_matter_add(item, chosen_columns_of(settings, encoder, record),
			 settings->columns.count ? NULL : &kind);
	frame_close(item, frame);
	frame = frame_open(item);
	const char *fault = markdown_document_add(
		item, &(struct format_settings){0}, encoder, record, false);
	frame_close(item, frame);
	return fault;
}

static void unpack(span *parts, span item)
{
	for (size_t i = 0; i < ITEM_PARTS; i++)
		parts[i] = frame_take(&item);
}

enum key_form { KEY_WITH_FRAGMENT, KEY_OF_PAGE, KEY_LOOSE };

/* A loose key is the same for /docs, /docs/ and /docs/index.html. */
static span key_of(struct files *files, const struct url *url,
		   enum key_form form)
{
	files->key.size = 0;
	url_add_distinct(&files->key, url);
	if (form == KEY_WITH_FRAGMENT)
		buffer_printf(&files->key, "#%.*s", SPAN_FORMAT(url->fragment));
	span key = span_skip(buffer_span(&files->key), url->scheme.size);
	if (form != KEY_LOOSE || url->query.size)
		return key;
	if (span_ends(key, "/index.html"))
		key.size -= strlen("index.html");
	key.size -= span_ends(key, "/");
	return key;
}

/* The first file of a URL keeps it. */
static void enter(struct files *files, struct table *table, span link,
		  enum key_form form)
{
	struct url url;
	if (!link.size || !url_parse(&url, &files->storage, link, NULL))
		return;
	struct table_entry *entry = table_add(table, key_of(files, &url, form));
	if (!entry->value)
		entry->value = files->paths.entries.count;
}

/* How many files have wanted this stem before. */
static size_t claim_stem(struct files *files, span stem)
{
	files->key.size = 0;
	for (const char *at = stem.data, *end = span_end(stem); at != end;)
		utf8_add(&files->key, (uint32_t)utf8proc_tolower(
					      (int32_t)utf8_next(&at, end)));
	return table_add(&files->stems, buffer_span(&files->key))->value++;
}

/* A crawl meets one page as both /docs/ and /docs/index.html. */
static bool is_copy(struct files *files, const span *parts)
{
	struct url url;
	if (!parts[ITEM_URL].size ||
	    !url_parse(&url, &files->storage, parts[ITEM_URL], NULL) ||
	    table_find(&files->owners, key_of(files, &url, KEY_OF_PAGE)))
		return false;
	const struct table_entry *alias =
		table_find(&files->aliases, key_of(files, &url, KEY_LOOSE));
	return alias && files->bodies.items[alias->value - 1] ==
				hash_span(parts[ITEM_BODY]);
}

static void add(struct writer *writer, span item)
{
	struct files *files = writer->state;
	struct buffer *path = &files->text;
	span parts[ITEM_PARTS];
	unpack(parts, item);
	if (is_copy(files, parts))
		return;
	vector_push(&files->bodies, hash_span(parts[ITEM_BODY]));
	path->size = 0;
	buffer_add(path, parts[ITEM_STEM]);
	for (size_t earlier; (earlier = claim_stem(files, buffer_span(path)));)
		buffer_printf(path, "~%zu", earlier + 1);
	buffer_add_string(path, ".md");
	table_add(&files->paths, buffer_span(path));
	enter(files, &files->owners, parts[ITEM_URL], KEY_WITH_FRAGMENT);
	enter(files, &files->owners, parts[ITEM_URL], KEY_OF_PAGE);
	enter(files, &files->aliases, parts[ITEM_URL], KEY_LOOSE);
	enter(files, &files->aliases, parts[ITEM_REQUESTED], KEY_LOOSE);
	enter(files, &files->aliases, parts[ITEM_CANONICAL], KEY_LOOSE);
	spool_add(&files->items, item);
}

static span path_of(struct files *files, const struct url *url)
{
	const struct table_entry *entry = table_find(
		&files->owners, key_of(files, url, KEY_WITH_FRAGMENT));
	if (!entry)
		entry = table_find(&files->owners,
				   key_of(files, url, KEY_OF_PAGE));
	if (!entry)
		entry = table_find(&files->aliases,
				   key_of(files, url, KEY_LOOSE));
	return entry ? files->paths.entries.items[entry->value - 1].key
		     : NO_SPAN;
}

/* Takes a link's destination, as written, and leaves it unescaped in `link`. */
static span take_destination(span *rest, struct buffer *link)
{
	size_t size = 0;
	link->size = 0;
	for (; size < rest->size &&
	       !span_find_byte(span_of("() \n"), rest->data[size]);
	     size++) {
		size += rest->data[size] == '\\' && size + 1 < rest->size;
		buffer_add_byte(link, rest->data[size]);
		if (span_starts(span_skip(*rest, size), "&amp;"))
			size += strlen("amp;");
	}
	span written = span_head(*rest, size);
	*rest = span_skip(*rest, size);
	return written;
}

static void add_body(struct files *files, span body, span own_url,
		     span own_path)
{
	struct buffer *out = &files->text;
	struct url base, url;
	url_parse(&base, &files->base_storage, own_url, NULL);
	while (buffer_add(out, markdown_take_until(&body, ']')), body.size) {
		size_t opening = span_starts(body, "](") ? 2 : 1;
		buffer_add(out, span_head(body, opening));
		body = span_skip(body, opening);
		span written = opening == 2
				       ? take_destination(&body, &files->link)
				       : NO_SPAN;
		span path = written.size && !span_starts(body, "(") &&
					    url_parse(&url, &files->storage,
						      buffer_span(&files->link),
						      &base)
				    ? path_of(files, &url)
				    : NO_SPAN;
		if (path.size) {
			span fragment = written;
			written = span_skip(written,
					    span_cut(&fragment, '#').size);
		}
		if (path.size && !(written.size && span_equal(path, own_path)))
			markdown_path_add_relative(out, own_path, path);
		buffer_add(out, written);
	}
}

/* A file that would not change is not touched. */
static bool store(const char *path, span text)
{
	struct buffer old = {0};
	bool is_current = file_read(path, text.size, &old) &&
			  span_equal(buffer_span(&old), text);
	buffer_free(&old);
	if (is_current)
		return true;
	int draft = file_make_folders(file_folder(path))
			    ? draft_open_beside(path, 0666)
			    : -1;
	if (draft < 0)
		return false;
	bool is_stored =
		file_write_all(draft, text) && draft_replace(draft, path);
	int cause = errno;
	close(draft);
	errno = cause;
	return is_stored;
}

static void end(struct writer *writer)
{
	struct files *files = writer->state;
	struct buffer place = {0};
	uint64_t at = 0;
	vector_each(path, &files->paths.entries) {
		span parts[ITEM_PARTS];
		unpack(parts, spool_read(&files->items, &at));
		files->text.size = place.size = 0;
		buffer_add(&files->text, parts[ITEM_FRONT]);
		add_body(files, parts[ITEM_BODY], parts[ITEM_URL], path->key);
		buffer_printf(&place, "%s/%s", writer->settings->folder,
			      path->key.data);
		if (store(buffer_string(&place), buffer_span(&files->text)))
			continue;
		/* A file of the user's may be in the way of just this one. */
		if (errno != EISDIR && errno != ENOTDIR &&
		    errno != ENAMETOOLONG)
			die("%s: %s", place.data, strerror(errno));
		report_failure("%s: %s", place.data, strerror(errno));
	}
	buffer_free(&place);
}

static void free_files(struct writer *writer)
{
	struct files *files = writer->state;
	spool_free(&files->items);
	table_free(&files->stems);
	table_free(&files->paths);
	table_free(&files->owners);
	table_free(&files->aliases);
	vector_free(&files->bodies);
	buffer_free(&files->key);
	buffer_free(&files->storage);
	buffer_free(&files->base_storage);
	buffer_free(&files->link);
	buffer_free(&files->text);
}

const struct format markdown_files_format = {
	.name = "markdown",
	.state_size = sizeof(struct files),
	.encode = encode,
	.add = add,
	.end = end,
	.free = free_files,
};
