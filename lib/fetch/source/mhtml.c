#include "fetch/source/mhtml.h"

#include "core/base64.h"
#include "core/signature.h"
#include "core/utf8.h"
#include "fetch/source/http_head.h"
#include "fetch/source/media.h"

/* Mail wraps a page in an alternative to plain text, and that in a mixture. */
enum { NESTING_LIMIT = 4 };

struct mime_part {
	span head, body;
	bool is_cut; /* no boundary follows it */
};

static struct mime_part split_part(span bytes, struct arena *arena)
{
	struct buffer unfolded = {0};
	span head = http_head_find(bytes);
	struct mime_part part = {
		arena_copy(arena, http_head_unfold(head, &unfolded)),
		span_skip(bytes, head.size)};
	buffer_free(&unfolded);
	return part;
}

/* Returns what comes before the next boundary line, and moves past that. */
static span cut_at_boundary(span *rest, span boundary)
{
	const char *start = rest->data;
	while (rest->data) {
		const char *line_start = rest->data;
		span line = span_trim(span_cut(rest, '\n'));
		span name = span_skip(line, 2);
		if (line.data && span_starts(line, "--") &&
		    span_equal(span_head(name, boundary.size), boundary) &&
		    (name.size == boundary.size ||
		     span_is(span_skip(name, boundary.size), "--")))
			return span_between(start, line_start);
	}
	return NO_SPAN;
}

/* The top page is the one named `start`, else the first; the rest are frames.
 */
static struct mime_part find_page(struct mime_part part, struct arena *arena,
				  int depth)
{
	span type = http_head_first(part.head, "Content-Type");
	span boundary = http_head_parameter(type, "boundary"), rest = part.body;
	span start = http_head_parameter(type, "start");
	struct mime_part first = {0};
	if (!boundary.size)
		return media_is_html(type) ? part : (struct mime_part){0};
	cut_at_boundary(&rest, boundary);
	while (rest.size && depth < NESTING_LIMIT) {
		span all = rest, bytes = cut_at_boundary(&rest, boundary);
		struct mime_part inner =
			split_part(bytes.data ? bytes : all, arena);
		inner.is_cut = !bytes.data;
		span id = http_head_first(inner.head, "Content-ID");
		inner = find_page(inner, arena, depth + 1);
		if (inner.head.data && (!start.size || span_equal(id, start)))
			return inner;
		if (!first.head.data)
			first = inner;
	}
	return first;
}

static void decode_quoted_printable(struct buffer *out, span text)
{
	while (text.data) {
		buffer_add(out, span_cut(&text, '='));
		uint64_t byte;
		/* Spaces may pad the line after a soft break. */
		span padded = text;
		while (span_starts(padded, " ") || span_starts(padded, "\t"))
			padded = span_skip(padded, 1);
		if (span_starts(padded, "\n") || span_starts(padded, "\r\n")) {
			span_cut(&text, '\n');
		} else if (text.size >= 2 &&
			   span_read_number(span_head(text, 2), 16, &byte)) {
			buffer_add_byte(out, (char)byte);
			text = span_skip(text, 2);
		} else if (text.size) {
			buffer_add_byte(out, '=');
		}
	}
}

static span decode_body(const struct mime_part *part, struct arena *arena)
{
	span coding = http_head_first(part->head, "Content-Transfer-Encoding");
	struct buffer decoded = {0};
	if (span_is_nocase(coding, "quoted-printable"))
		decode_quoted_printable(&decoded, part->body);
	else if (span_is_nocase(coding, "base64"))
		base64_decode(&decoded, part->body);
	else
		return part->body;
	span body = arena_take(arena, &decoded);
	buffer_free(&decoded);
	return body;
}

static span with_line_feeds(span file, struct arena *arena)
{
	if (signature_line_end(file) == '\n')
		return file;
	char *copy = arena_allocate(arena, file.size);
	for (size_t i = 0; i < file.size; i++)
		copy[i] = (char)(file.data[i] == '\r' ? '\n' : file.data[i]);
	return (span){copy, file.size};
}

const char *mhtml_read(struct capture *capture, span file, struct arena *arena)
{
	file = with_line_feeds(span_trim_start(utf8_skip_bom(file)), arena);
	struct mime_part whole = split_part(file, arena);
	struct mime_part page = find_page(whole, arena, 0);
	if (!page.head.data)
		return "it is MHTML, or a mail, with no HTML page in it";
	span url = http_head_first(whole.head, "Snapshot-Content-Location");
	if (!url.size)
		url = http_head_first(page.head, "Content-Location");
	capture->url = span_starts_http(url) ? url : NO_SPAN;
	capture->content_type = http_head_first(page.head, "Content-Type");
	capture->body = decode_body(&page, arena);
	date_parse(http_head_first(whole.head, "Date"), NULL,
		   &capture->visited);
	capture->is_truncated = page.is_cut;
	return NULL;
}
