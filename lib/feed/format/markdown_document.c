/* Records as one Markdown document, each as its entry in a feed would be. */
#include "feed/format/markdown_document.h"

#include "core/utf8.h"
#include "extract/outline/element_forms.h"
#include "extract/outline/markdown_scan.h"
#include "feed/format/entry.h"
#include "feed/store/frame.h"
#include "web/html/serialize.h"

/* All goes through the one writer of Markdown, so that text stays text. */
static const char *add_converted(struct buffer *out, struct encoder *encoder,
				 span html)
{
	struct page *page = &encoder->page;
	const char *fault = page_parse(page, html, NO_SPAN);
	if (fault)
		return fault;
	struct buffer markdown = {0}, scratch = {0};
	element_outline_build(&encoder->element, page, page->document.body,
			      NULL, true);
	outline_write_markdown(&markdown, &encoder->element.outline, &scratch);
	if (markdown.size) {
		utf8_add_printable(out, buffer_span(&markdown));
		buffer_add_string(out, "\n\n");
	}
	buffer_free(&markdown);
	buffer_free(&scratch);
	return NULL;
}

static void add_byline(struct buffer *html, const struct entry *entry,
		       struct record *record)
{
	record->scratch.size = 0;
	if (entry->dating.published.precision)
		date_add_iso(&record->scratch, entry->dating.published);
	span day = span_head(arena_take(&record->arena, &record->scratch),
			     strlen("2024-03-12"));
	span parts[] = {entry->part[ENTRY_AUTHOR],
			day.size ? day : record_text(record, "published")};
	span link = entry->part[ENTRY_LINK];
	buffer_add_string(html, "<p>");
	size_t start = html->size;
	for (size_t i = 0; i < COUNT_OF(parts); i++) {
		buffer_add_string(
			html, parts[i].size && html->size > start ? ", " : "");
		html_add_escaped(html, parts[i]);
	}
	if (link.size) {
		buffer_add_string(html, html->size > start ? ", <a href=\""
							   : "<a href=\"");
		html_add_escaped(html, link);
		buffer_add_string(html, "\">");
		html_add_escaped(html, link);
		buffer_add_string(html, "</a>");
	}
	buffer_add_string(html, "</p>");
}

const char *markdown_document_add(struct buffer *out,
				  const struct format_settings *settings,
				  struct encoder *encoder,
				  struct record *record, bool has_byline)
{
	struct buffer frames = {0}, html = {0};
	struct entry entry = {0};
	size_t frame = frame_open(&frames);
	const char *content_fault =
		entry_encode(settings, encoder, record, &frames);
	frame_close(&frames, frame);
	entry_read(&entry, buffer_span(&frames));

	const struct record_kind *kind = &encoder->identity.kind;
	bool goes_on = kind->writers & BY_SECTION &&
		       !span_is(record_get(record, "part"), "1");
	if (!goes_on) {
		buffer_add_string(&html, "<h1>");
		html_add_escaped(&html, entry.part[ENTRY_TITLE]);
		buffer_add_string(&html, "</h1>");
		if (has_byline)
			add_byline(&html, &entry, record);
	}
	span markdown = settings->columns.count || kind_has_users_column(
							   kind, FIELD_markdown)
				? NO_SPAN
				: span_trim(record_text(record, "markdown"));
	if (!markdown.size &&
	    (entry.part[ENTRY_HTML].size || entry_summary(&entry).size))
		buffer_add(&html, entry_html(&entry));
	const char *fault = markdown.size ? NULL : content_fault;
	if (!fault)
		fault = add_converted(out, encoder, buffer_span(&html));
	utf8_add_printable(out, markdown);
	out->size -= span_ends(buffer_span(out), "\n\n") ? 2 : 0;
	buffer_add_byte(out, '\n');
	entry_free(&entry);
	buffer_free(&frames);
	buffer_free(&html);
	return fault;
}

static const char *encode(const struct format_settings *settings,
			  struct encoder *encoder, struct record *record,
			  struct buffer *item)
{
	return markdown_document_add(item, settings, encoder, record, true);
}

/* Each record numbers its notes from 1. */
static void add(struct writer *writer, span item)
{
	buffer_add_string(&writer->out, writer->count ? "\n" : "");
	markdown_add_renumbered(&writer->out, item, writer->state);
}

const struct format markdown_format = {
	.name = "markdown",
	.endings = "md markdown",
	.state_size = sizeof(uint64_t),
	.encode = encode,
	.add = add,
};
