#include "extract/section_records.h"

#include "core/record/claim.h"
#include "core/utf8.h"
#include "extract/outline/writers.h"
#include "page/anchors.h"

/* Each record repeats these, so absurd ones would cost too much. */
enum { LONGEST_HEADING = 1000, LONGEST_DESCRIPTION = 64 << 10 };

void section_records_begin(struct section_records *sections,
			   struct article *article, struct record *record,
			   struct article_forms forms, size_t limit)
{
	sections->article = article;
	sections->whole = record;
	sections->forms = forms;
	sections->count = 0;
	for (size_t i = 0; i < HEADING_LEVELS; i++)
		sections->headings[i].piece = NULL;
	section_cutter_begin(&sections->cutter, &article->outline, limit);
}

void section_records_begin_text(struct section_records *sections,
				struct record *record, size_t limit)
{
	sections->article = NULL;
	sections->whole = record;
	sections->count = 0;
	sections->cutter.limit = limit;
	sections->plain_text = record_text(record, "text");
}

/* Takes a line, or all the lines of a fenced code block. */
static span take_block(span *rest)
{
	const char *start = rest->data;
	bool is_fenced = false;
	span line;
	do {
		line = span_cut(rest, '\n');
		is_fenced ^= span_starts(span_trim_start(line), "```");
	} while (is_fenced && rest->data);
	return span_between(start, span_end(line));
}

/* Takes as many blocks as fit, and at least one that is not blank. */
static span take_plain_section(span *rest, size_t limit)
{
	span section = NO_SPAN;
	for (size_t size = 0; rest->data;) {
		span before = *rest, block = take_block(rest);
		size += utf8_count(block);
		if (span_trim(block).size) {
			if (section.data && size > limit) {
				*rest = before;
				break;
			}
			section = span_between(section.data ? section.data
							    : block.data,
					       span_end(block));
		}
		size++;
	}
	return section;
}

/* Each heading is read once, however many sections lie under it. */
static span heading_at(struct section_records *sections, size_t level)
{
	struct written_heading *heading = &sections->headings[level];
	struct buffer *text = &heading->text;
	if (heading->piece == sections->cutter.path[level])
		return buffer_span(text);
	heading->piece = sections->cutter.path[level];
	struct outline outline =
		section_cutter_heading(&sections->cutter, level);
	text->size = 0;
	outline_write_text(text, &outline);
	text->size = utf8_head(buffer_span(text), LONGEST_HEADING).size;
	for (size_t at = 0; at < text->size; at++)
		if (text->data[at] == '\n')
			text->data[at] = ' ';
	return buffer_span(text);
}

static void set_headings(struct section_records *sections)
{
	struct buffer *list = &sections->article->scratch;
	list->size = 0;
	buffer_add_byte(list, '[');
	for (size_t i = 0; i < sections->cutter.depth; i++) {
		span text = heading_at(sections, i);
		if (!text.size)
			continue;
		buffer_add_string(list, list->size > 1 ? "," : "");
		json_add_string(list, text);
	}
	buffer_add_byte(list, ']');
	record_set(&sections->record, "headings", buffer_span(list));
}

static void set_url(struct section_records *sections)
{
	const struct section_cutter *cutter = &sections->cutter;
	struct article_reading *shown = &sections->article->shown;
	/* Text from structured data has no place in the page. */
	span anchor = cutter->depth && !shown->body.declared.data
			      ? anchor_of_heading(
					&shown->page,
					cutter->path[cutter->depth - 1]->column)
			      : NO_SPAN;
	span url = anchor_url(&shown->page, anchor);
	if (url.size)
		record_lend_text(&sections->record, "url", url);
}

static void set_images(struct section_records *sections)
{
	const struct outline *section = &sections->cutter.section;
	struct buffer *list = &sections->article->scratch;
	const struct images *images = &sections->article->images;
	list->size = 0;
	/* The picture that only the metadata names goes with the opening. */
	if (sections->count == 1 && images->list.count &&
	    !images->list.items->node)
		article_list_image(list, images->list.items);
	vector_each(piece, &section->pieces)
		if (piece->kind == PIECE_IMAGE)
			article_list_image(
				list,
				&section->images->list.items[piece->number]);
	record_remove(&sections->record, "images");
	article_set_images(&sections->record, list);
}

static void set_article_fields(struct section_records *sections)
{
	struct record *record = &sections->record;
	set_headings(sections);
	set_images(sections);
	if (sections->article->outline.pieces.count) {
		record_remove(record, "text");
		if (sections->forms.markdown)
			record_remove(record, "markdown");
		if (sections->forms.content)
			record_remove(record, "content");
	}
	article_write_text(sections->article, &sections->cutter.section);
	article_set_forms(sections->article, record, &sections->cutter.section,
			  sections->forms);
}

static void set_plain_fields(struct section_records *sections)
{
	span text = take_plain_section(&sections->plain_text,
				       sections->cutter.limit);
	record_set(&sections->record, "headings", span_of("[]"));
	if (text.data)
		record_lend_text(&sections->record, "text", text);
}

struct record *section_records_next(struct section_records *sections)
{
	if (sections->article ? !section_cutter_next(&sections->cutter)
			      : sections->count && !sections->plain_text.data)
		return NULL;
	struct record *record = &sections->record;
	record_borrow(record, sections->whole);
	if (sections->count &&
	    record_get(record, "description").size > LONGEST_DESCRIPTION)
		record_remove(record, "description");
	struct claim claim = claim_begin(record, BY_SECTION);
	if (sections->article)
		set_url(sections);
	/* After `url`, where it is no column of a row. */
	record_remove(record, "part");
	record_set_integer(record, "part", (int64_t)++sections->count);
	if (sections->article)
		set_article_fields(sections);
	else
		set_plain_fields(sections);
	claim_end(record, claim);
	return record;
}

void section_records_free(struct section_records *sections)
{
	section_cutter_free(&sections->cutter);
	record_free(&sections->record);
	for (size_t i = 0; i < HEADING_LEVELS; i++)
		buffer_free(&sections->headings[i].text);
}
