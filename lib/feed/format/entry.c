#include "feed/format/entry.h"

#include "core/simd.h"
#include "core/utf8.h"
#include "feed/store/frame.h"
#include "web/html/serialize.h"

/* The bytes before any white space that is not a single blank. */
static size_t count_plain(span text)
{
	for (size_t i = 0; i < text.size; i += sizeof(bytes16) - 1) {
		bytes16 c =
			simd_load_partial(text.data + i, text.size - i, '.');
		unsigned spaces = simd_mask(simd_spaces(c));
		unsigned stops = (spaces & spaces >> 1) |
				 (spaces & ~simd_mask(c == ' '));
		if (stops)
			return i + (size_t)__builtin_ctz(stops);
	}
	return text.size;
}

/* Unlike web/html/text.h, this leaves all but ASCII white space as it is. */
static void add_collapsed(struct buffer *out, span text)
{
	while (text.size) {
		size_t size = count_plain(text);
		buffer_add(out, span_head(text, size));
		if (size == text.size)
			return;
		buffer_add_byte(out, ' ');
		text = span_trim_start(span_skip(text, size));
	}
}

void entry_add_line(struct buffer *out, span text, size_t most)
{
	size_t start = out->size;
	text = span_trim(text);
	span head = utf8_head(text, most);
	bool is_cut = head.size < text.size;
	if (is_cut) {
		const char *space = memrchr(head.data, ' ', head.size);
		if (space && space > head.data + head.size / 2)
			head = span_between(head.data, space);
	}
	add_collapsed(out, head);
	if (is_cut && out->size > start)
		buffer_add_string(out, "…");
}

static struct entry_head unpack(span item, span *parts)
{
	struct entry_head head;
	frame_take_object(&item, &head, sizeof head);
	for (size_t i = 0; i < ENTRY_PART_COUNT; i++)
		parts[i] = frame_take(&item);
	return head;
}

/* The other records of a link fill gaps, and a longer text is its teaser. */
static void borrow_parts(struct entry *entry, span frames)
{
	span *own = entry->part;
	bool wants_text = !own[ENTRY_HTML].size &&
			  (!own[ENTRY_TEXT].size ||
			   span_equal(own[ENTRY_TEXT], own[ENTRY_TITLE]));
	entry->text.size = 0;
	for (span last = NO_SPAN; frames.size;) {
		span parts[ENTRY_PART_COUNT];
		unpack(frame_take(&frames), parts);
		span text = parts[ENTRY_TEXT];
		if (wants_text && text.size > own[ENTRY_TITLE].size &&
		    !span_equal(text, last)) {
			buffer_add(&entry->text, last = text);
			buffer_add_string(&entry->text, "\n\n");
		}
		for (size_t i = 0; i < ENTRY_PART_COUNT; i++)
			if (!own[i].size && i != ENTRY_TEXT)
				own[i] = parts[i];
	}
	if (entry->text.size)
		own[ENTRY_TEXT] = span_trim(buffer_span(&entry->text));
}

void entry_read(struct entry *entry, span frames)
{
	span rest = frames;
	struct entry_head best = unpack(frame_take(&rest), entry->part);
	entry->dating = best.dating;
	if (!rest.size)
		return;
	while (rest.size) {
		span parts[ENTRY_PART_COUNT];
		struct entry_head head = unpack(frame_take(&rest), parts);
		dating_merge(&entry->dating, head.dating);
		bool is_fuller =
			head.merit == best.merit && head.merit != MERIT_TITLE &&
			head.merit != MERIT_PARAGRAPH &&
			parts[ENTRY_TITLE].size > entry->part[ENTRY_TITLE].size;
		/* Version 1 stored each change of a row as a row of its own. */
		bool is_newer = head.is_stored_row && best.is_stored_row &&
				head.merit == best.merit &&
				(dating_seconds(head.dating.seen) >
					 dating_seconds(best.dating.seen) ||
				 span_equal(parts[ENTRY_TITLE],
					    entry->part[ENTRY_TITLE]));
		if (head.merit > best.merit || is_fuller || is_newer) {
			best = head;
			/* The first record's URL names the entry. */
			parts[ENTRY_ID] = entry->part[ENTRY_ID];
			parts[ENTRY_SPARE_ID] = entry->part[ENTRY_SPARE_ID];
			memcpy(entry->part, parts, sizeof parts);
		}
	}
	borrow_parts(entry, frames);
}

void entry_free(struct entry *entry)
{
	buffer_free(&entry->text);
	buffer_free(&entry->html);
	buffer_free(&entry->summary);
	buffer_free(&entry->enclosures);
}

static void add_paragraphs(struct buffer *out, span text)
{
	const char *opener = "<p>";
	size_t start = out->size;
	while (text.data) {
		span line = span_trim(span_cut(&text, '\n'));
		if (line.size) {
			buffer_add_string(out, opener);
			html_add_escaped(out, line);
			opener = "<br>";
		} else if (out->size > start) {
			opener = "</p>\n<p>";
		}
	}
	buffer_add_string(out, "</p>");
}

/* A picture near the top is most likely the lead image, in another size. */
static bool lacks_lead_image(const struct entry *entry)
{
	enum { OPENING_SIZE = 600 };
	span image = entry->part[ENTRY_IMAGE], html = entry->part[ENTRY_HTML];
	return image.size &&
	       !span_find(span_head(html, OPENING_SIZE), span_of("<img")) &&
	       !span_find(html, span_cut(&image, '?'));
}

span entry_html(struct entry *entry)
{
	const span *part = entry->part;
	struct buffer *out = &entry->html;
	out->size = 0;
	if (lacks_lead_image(entry)) {
		buffer_add_string(out, "<p><img src=\"");
		html_add_escaped(out, part[ENTRY_IMAGE]);
		buffer_add_string(out, "\" alt=\"\"></p>\n");
	} else if (part[ENTRY_HTML].size) {
		return part[ENTRY_HTML];
	}
	if (part[ENTRY_HTML].size)
		buffer_add(out, part[ENTRY_HTML]);
	else
		add_paragraphs(out, part[ENTRY_TEXT].size ? part[ENTRY_TEXT]
				    : part[ENTRY_DESCRIPTION].size
					    ? part[ENTRY_DESCRIPTION]
					    : part[ENTRY_TITLE]);
	return buffer_span(out);
}

span entry_summary(struct entry *entry)
{
	const span *part = entry->part;
	if (part[ENTRY_DESCRIPTION].size)
		return part[ENTRY_DESCRIPTION];
	entry->summary.size = 0;
	if (!span_equal(part[ENTRY_TEXT], part[ENTRY_TITLE]))
		entry_add_line(&entry->summary, part[ENTRY_TEXT],
			       ENTRY_SUMMARY_SIZE);
	return buffer_span(&entry->summary);
}

span entry_guid(const struct entry *entry)
{
	span guid = entry->part[ENTRY_GUID];
	return span_equal(guid, entry->part[ENTRY_ID]) ? NO_SPAN : guid;
}

/* A guess from the URL, for formats that ask for one. */
static span guess_type(span url, const char *otherwise)
{
	static const char types[][2][16] = {
		{".png", "image/png"},     {".gif", "image/gif"},
		{".webp", "image/webp"},   {".avif", "image/avif"},
		{".svg", "image/svg+xml"}, {".jpg", "image/jpeg"},
		{".mp3", "audio/mpeg"},    {".m4a", "audio/mp4"},
		{".ogg", "audio/ogg"},     {".mp4", "video/mp4"},
	};
	span path = span_cut(&url, '?');
	for (size_t i = 0; path.data && i < COUNT_OF(types); i++)
		if (span_ends_nocase(path, types[i][0]))
			return span_of(types[i][1]);
	return span_of(otherwise);
}

span entry_enclosures(struct entry *entry)
{
	const span *part = entry->part;
	if (part[ENTRY_ENCLOSURES].size || !part[ENTRY_IMAGE].size)
		return part[ENTRY_ENCLOSURES];
	entry->enclosures.size = 0;
	frame_add(&entry->enclosures, part[ENTRY_IMAGE]);
	frame_add(&entry->enclosures,
		  guess_type(part[ENTRY_IMAGE], "image/jpeg"));
	frame_add(&entry->enclosures, NO_SPAN);
	return buffer_span(&entry->enclosures);
}

bool entry_next_enclosure(span *rest, struct enclosure *enclosure)
{
	if (!rest->size)
		return false;
	enclosure->url = frame_take(rest);
	enclosure->type = frame_take(rest);
	enclosure->length = frame_take(rest);
	if (!enclosure->type.size)
		enclosure->type =
			guess_type(enclosure->url, "application/octet-stream");
	return true;
}
