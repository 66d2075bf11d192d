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

static const struct {
	char name[8];
	uint8_t tags[2];
} attributes[SAFE_ATTRIBUTE_COUNT] = {
	[SAFE_HREF] = {"href", {TAG_A}},
	[SAFE_SRC] = {"src", {TAG_IMG}},
	[SAFE_ALT] = {"alt", {TAG_IMG}},
	[SAFE_START] = {"start", {TAG_OL}},
	[SAFE_COLSPAN] = {"colspan", {TAG_TD, TAG_TH}},
	[SAFE_ROWSPAN] = {"rowspan", {TAG_TD, TAG_TH}},
	[SAFE_CLASS] = {"class", {TAG_CODE}},
};

bool safe_html_allows(enum tag tag)
{
	return elements[tag];
}

bool safe_html_allows_attribute(enum tag tag, enum safe_attribute attribute)
{
	const uint8_t *tags = attributes[attribute].tags;
	return elements[tag] && (tag == tags[0] || tag == tags[1]);
}

const char *safe_html_attribute_name(enum safe_attribute attribute)
{
	return attributes[attribute].name;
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
	if (!value.data || !safe_html_allows_attribute(tag, attribute) ||
	    (attribute == SAFE_CLASS && !names_language(value)))
		return;
	out->data[out->size - 1] = ' ';
	buffer_add_string(out, attributes[attribute].name);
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
