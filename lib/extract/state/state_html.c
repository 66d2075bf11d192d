/*
 * Writes a value as HTML, which is then read as a page is. So it need not be
 * safe or well-formed.
 */
#include "extract/state/state_work.h"
#include "page/embedded_html.h"
#include "web/html/serialize.h"

/* A story amid the blocks with less text than this is a teaser. */
enum { TEASER_SIZE = 400 };

struct state_writer {
	struct buffer *out;
	struct state_work *work;
	bool ends_sentence; /* the last text did, with no space after it */
};

static bool ends_sentence(span text)
{
	static const char *const endings[] = {".", "!", "?",   "。",
					      "”", "»", ".\"", "।"};
	for (size_t i = 0; i < COUNT_OF(endings); i++)
		if (span_ends(text, endings[i]))
			return true;
	return false;
}

static void write_text(struct state_writer *writer, span text, bool is_code)
{
	if (!text.size)
		return;
	/* React doubles a dollar sign that is no reference. */
	if (span_starts(text, "$$") && !span_ends(text, "$$"))
		text = span_skip(text, 1);
	/* Blocks of a type that we do not know would run together. */
	if (writer->ends_sentence && !is_code && !strchr(" .,;:)", *text.data))
		buffer_add_string(writer->out, "<p>");
	if (is_code)
		html_add_escaped(writer->out, text);
	else
		embedded_html_add(writer->out, text);
	writer->ends_sentence = ends_sentence(text);
}

static enum tag tag_of(const struct state_fact *fact)
{
	static const struct {
		role_set role;
		enum tag tag;
	} tags[] = {
		{STATE_ROLE(ITEM), TAG_LI},
		{STATE_ROLE(NUMBERED), TAG_OL},
		{STATE_ROLE(LIST), TAG_UL},
		{STATE_ROLE(TITLE), TAG_H2},
		{STATE_ROLE(QUOTE), TAG_BLOCKQUOTE},
		{STATE_ROLE(CODE), TAG_PRE},
		{STATE_ROLE(LINK), TAG_A},
		{STATE_ROLE(PARAGRAPH), TAG_P},
	};
	enum tag tag = tag_find(fact->type);
	if (tag != TAG_OTHER && !tag_has(tag, TRAIT_HEAD_CONTENT) &&
	    !(fact->roles & (STATE_ROLE(TITLE) | STATE_ROLE(ITEM))))
		return tag;
	for (size_t i = 0; i < COUNT_OF(tags); i++)
		if (fact->roles & tags[i].role)
			return tags[i].tag;
	return TAG_SPAN;
}

static void write_value(struct state_writer *writer, uint32_t id,
			enum tag around, int depth);

static void write_object(struct state_writer *writer, uint32_t id,
			 enum tag around, int depth)
{
	const struct state_work *work = writer->work;
	const struct state_fact *fact = &work->facts[id];
	enum tag tag = tag_of(fact);
	uint32_t link =
		fact->link ? fact->link : work->facts[fact->heaviest].link;
	if (fact->title && fact->weight && tag == TAG_SPAN) {
		buffer_add_string(writer->out, "<h2>");
		embedded_html_add(writer->out,
				  state_value(work, fact->title)->text);
		buffer_add_string(writer->out, "</h2>");
	}
	buffer_printf(writer->out, "<%s", tag_name(tag));
	if (tag == TAG_A && link) {
		buffer_add_string(writer->out, " href=\"");
		html_add_escaped(writer->out, state_value(work, link)->text);
		buffer_add_byte(writer->out, '"');
	}
	buffer_add_byte(writer->out, '>');
	writer->ends_sentence &= !tag_has(tag, TRAIT_BLOCK);
	write_value(writer, fact->heaviest ? fact->heaviest : fact->title,
		    tag == TAG_SPAN || around == TAG_PRE ? around : tag,
		    depth + 1);
	buffer_printf(writer->out, "</%s>", tag_name(tag));
	writer->ends_sentence &= !tag_has(tag, TRAIT_BLOCK);
}

static void write_items(struct state_writer *writer, uint32_t id,
			enum tag around, int depth)
{
	const struct state_work *work = writer->work;
	bool is_list = around == TAG_UL || around == TAG_OL;
	bool holds_blocks = around == TAG_DOCUMENT;
	script_each_child(child, &work->values, id) {
		const struct state_fact *fact = &work->facts[child];
		if (fact->is_story && fact->weight < TEASER_SIZE)
			continue;
		if (is_list && tag_of(fact) != TAG_LI)
			buffer_add_string(writer->out, "<li>");
		else if (holds_blocks && tag_of(fact) != TAG_LI)
			buffer_add_string(writer->out, "<div>");
		writer->ends_sentence &= !is_list && !holds_blocks;
		write_value(writer, child,
			    is_list || holds_blocks ? TAG_DIV : around,
			    depth + 1);
		if (holds_blocks && tag_of(fact) != TAG_LI)
			buffer_add_string(writer->out, "</div>");
	}
}

static void write_value(struct state_writer *writer, uint32_t id,
			enum tag around, int depth)
{
	const struct state_work *work = writer->work;
	const struct script_value *value = state_value(work, id);
	const struct state_fact *fact = &work->facts[id];
	bool is_heading = fact->title && fact->roles & STATE_ROLE(TITLE);
	if (!id || depth > SCRIPT_DEPTH_LIMIT)
		return;
	if (value->type == SCRIPT_STRING && (fact->weight || around == TAG_H2))
		write_text(writer, value->text, around == TAG_PRE);
	else if (!fact->weight && !is_heading && !tag_is_cell(tag_of(fact)))
		return;
	else if (value->type == SCRIPT_OBJECT || state_element_tag(work, id))
		write_object(writer, id, around, depth);
	else
		write_items(writer, id, around, depth);
}

void state_write(struct buffer *out, struct state_work *work, uint32_t id)
{
	struct state_writer writer = {out, work};
	write_value(&writer, id, TAG_DOCUMENT, 0);
}
