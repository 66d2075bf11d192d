#include "fetch/download.h"

#include <errno.h>
#include <utf8proc.h>

#include "core/draft.h"
#include "core/hash.h"
#include "core/utf8.h"

enum { LONGEST_STEM = 150, LONGEST_ENDING = 20 };

/* Keeps letters, digits, and the marks that no shell or system reads. */
static void add_safe_text(struct buffer *out, span text)
{
	for (const char *at = text.data; at < span_end(text);) {
		uint32_t c = utf8_next(&at, span_end(text));
		utf8proc_category_t category = utf8proc_category((int32_t)c);
		bool is_word = category >= UTF8PROC_CATEGORY_LU &&
			       category <= UTF8PROC_CATEGORY_ND;
		bool is_mark =
			c == '-' ||
			(c == '.' && (at == span_end(text) || *at != '.'));
		utf8_add(out, is_word || is_mark ? c : '_');
	}
}

static span ending_of(span name)
{
	const char *dot = memrchr(name.data, '.', name.size);
	return dot && span_end(name) - dot <= LONGEST_ENDING
		       ? span_between(dot, span_end(name))
		       : span_skip(name, name.size);
}

void download_add_safe_name(struct buffer *out, span url_path)
{
	struct buffer decoded = {0}, safe = {0};
	span name = span_after_last(url_path, '/');
	url_add_decoded(&decoded, name.size ? name : span_of("index"));
	/* A leading mark would hide the file or make it an option. */
	if (*decoded.data == '.' || *decoded.data == '-')
		buffer_add_byte(&safe, '_');
	add_safe_text(&safe, buffer_span(&decoded));
	name = buffer_span(&safe);
	span ending = ending_of(name);
	buffer_add(out, utf8_head(span_head(name, name.size - ending.size),
				  LONGEST_STEM));
	buffer_add(out, ending);
	buffer_free(&decoded);
	buffer_free(&safe);
}

bool download_publish(int draft, const char *folder, const struct url *url,
		      struct buffer *path)
{
	struct buffer name = {0};
	download_add_safe_name(&name, url->path);
	span ending = ending_of(buffer_span(&name));
	bool published;
	unsigned attempt = 0;
	do {
		path->size = 0;
		buffer_printf(path, "%s%s%.*s", folder,
			      span_ends(span_of(folder), "/") ? "" : "/",
			      (int)(name.size - ending.size), name.data);
		/* Counting alone would be slow for a thousand "image.jpg". */
		if (attempt)
			buffer_printf(path, "-%08x",
				      (uint32_t)hash_span(url->whole));
		if (attempt++ > 1)
			buffer_printf(path, "-%u", attempt - 1);
		buffer_add(path, ending);
		published = draft_publish(draft, buffer_string(path));
	} while (!published && errno == EEXIST);
	buffer_free(&name);
	return published;
}
