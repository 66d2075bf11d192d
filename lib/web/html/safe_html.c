#include "web/html/safe_html.h"

#include "web/html/serialize.h"

static const bool elements[TAG_COUNT] = {
	[TAG_A] = true,          [TAG_ABBR] = true,       [TAG_B] = true,
	[TAG_BDI] = true,        [TAG_BLOCKQUOTE] = true, [TAG_BR] = true,
	[TAG_CAPTION] = true,    [TAG_CITE] = true,       [TAG_CODE] = true,
	[TAG_DD] = true,         [TAG_DEL] = true,        [TAG_DIV] = true,
	[TAG_DL] = true,         [TAG_DT] = true,         [TAG_EM] = true,
	[TAG_FIGCAPTION] = true, [TAG_FIGURE] = true,     [TAG_H1] = true,
	[TAG_H2] = true,         [TAG_H3] = true,         [TAG_H4] = true,
	[TAG_H5] = true,         [TAG_H6] = true,         [TAG_HR] = true,
	[TAG_I] = true,          [TAG_IMG] = true,        [TAG_INS] = true,
	[TAG_KBD] = true,        [TAG_LI] = true,         [TAG_MARK] = true,
	[TAG_OL] = true,         [TAG_P] = true,          [TAG_PRE] = true,
	[TAG_Q] = true,          [TAG_RP] = true,         [TAG_RT] = true,
	[TAG_RUBY] = true,       [TAG_S] = true,          [TAG_SMALL] = true,
	[TAG_STRONG] = true,     [TAG_SUB] = true,        [TAG_SUP] = true,
	[TAG_TABLE] = true,      [TAG_TD] = true,         [TAG_TFOOT] = true,
	[TAG_TH] = true,         [TAG_THEAD] = true,      [TAG_TR] = true,
	[TAG_U] = true,          [TAG_UL] = true,
};

static const uint16_t attributes[TAG_COUNT] = {
	[TAG_A] = 1 << SAFE_HREF,
	[TAG_IMG] = 1 << SAFE_SRC | 1 << SAFE_ALT,
	[TAG_OL] = 1 << SAFE_START | 1 << SAFE_REVERSED,
	[TAG_LI] = 1 << SAFE_VALUE,
	[TAG_TD] = 1 << SAFE_COLSPAN | 1 << SAFE_ROWSPAN,
	[TAG_TH] = 1 << SAFE_COLSPAN | 1 << SAFE_ROWSPAN,
	[TAG_CODE] = 1 << SAFE_CLASS,
};

static const char attribute_names[][12] = {
	[SAFE_HREF] = "href",       [SAFE_SRC] = "src",
	[SAFE_ALT] = "alt",         [SAFE_START] = "start",
	[SAFE_COLSPAN] = "colspan", [SAFE_ROWSPAN] = "rowspan",
	[SAFE_CLASS] = "class",     [SAFE_REVERSED] = "reversed",
	[SAFE_VALUE] = "value",
};

bool safe_html_allows(enum tag tag)
{
	return elements[tag];
}

unsigned safe_html_attributes(enum tag tag)
{
	return attributes[tag];
}

const char *safe_html_attribute_name(enum safe_attribute attribute)
{
	return attribute_names[attribute];
}

void safe_html_open(struct buffer *out, enum tag tag)
{
	if (!elements[tag])
		return;
	buffer_add_byte(out, '<');
	buffer_add_string(out, tag_name(tag));
	buffer_add_byte(out, '>');
}

/* Any other class could borrow the style of the reader's own page. */
static bool names_language(span classes)
{
	span rest = classes;
	return span_starts(classes, "language-") &&
	       span_next_word(&rest).size == classes.size;
}

void safe_html_add_attribute(struct buffer *out, enum tag tag,
			     enum safe_attribute attribute, span value)
{
	if (!value.data || !(attributes[tag] & 1 << attribute) ||
	    (attribute == SAFE_CLASS && !names_language(value)))
		return;
	out->data[out->size - 1] = ' ';
	buffer_add_string(out, attribute_names[attribute]);
	buffer_add_string(out, "=\"");
	html_add_escaped(out, value);
	buffer_add_string(out, "\">");
}

void safe_html_close(struct buffer *out, enum tag tag)
{
	if (!elements[tag] || tag_has(tag, TRAIT_VOID))
		return;
	buffer_add_string(out, "</");
	buffer_add_string(out, tag_name(tag));
	buffer_add_byte(out, '>');
}
