#include "feed/format/content.h"

#include "page/address.h"
#include "web/html/serialize.h"
#include "web/html/text.h"

/* Other elements give up their tags, and keep their text. */
static const uint8_t kept_tags[] = {
	TAG_P,          TAG_A,          TAG_EM,      TAG_STRONG, TAG_LI,
	TAG_BR,         TAG_IMG,        TAG_TD,      TAG_ABBR,   TAG_B,
	TAG_BDI,        TAG_BLOCKQUOTE, TAG_CAPTION, TAG_CITE,   TAG_CODE,
	TAG_DD,         TAG_DEL,        TAG_DIV,     TAG_DL,     TAG_DT,
	TAG_FIGCAPTION, TAG_FIGURE,     TAG_H1,      TAG_H2,     TAG_H3,
	TAG_H4,         TAG_H5,         TAG_H6,      TAG_HR,     TAG_I,
	TAG_INS,        TAG_KBD,        TAG_MARK,    TAG_OL,     TAG_PRE,
	TAG_Q,          TAG_RP,         TAG_RT,      TAG_RUBY,   TAG_S,
	TAG_SMALL,      TAG_SUB,        TAG_SUP,     TAG_TABLE,  TAG_TFOOT,
	TAG_TH,         TAG_THEAD,      TAG_TR,      TAG_U,      TAG_UL,
};

static const struct {
	uint8_t tag;
	char name[8];
} kept_attributes[] = {
	{TAG_A, "href"},     {TAG_IMG, "src"},    {TAG_IMG, "alt"},
	{TAG_OL, "start"},   {TAG_TD, "colspan"}, {TAG_TD, "rowspan"},
	{TAG_TH, "colspan"}, {TAG_TH, "rowspan"}, {TAG_CODE, "class"},
};

bool content_is_html(span content)
{
	return span_starts(content, "<") || span_find(content, span_of("</")) ||
	       span_find(content, span_of("<br"));
}

/* Absent if the element lacks the attribute, or its value is not safe. */
static span safe_value(struct page *page, node_id id, span name)
{
	struct document *document = &page->document;
	span raw = html_find_attribute(document, html_node(document, id), name);
	if (span_is(name, "href"))
		return address_resolve(page, raw, ADDRESS_OF_LINK);
	if (span_is(name, "src"))
		return address_resolve(page, raw, ADDRESS_OF_FILE);
	/* Any other class could borrow the style of the reader's own page. */
	if (span_is(name, "class") &&
	    (!span_starts(raw, "language-") ||
	     span_next_word(&(span){raw.data, raw.size}).size < raw.size))
		return NO_SPAN;
	return html_decode_value(document, raw);
}

static void add_attributes(struct buffer *out, struct page *page, node_id id)
{
	for (size_t i = 0; i < COUNT_OF(kept_attributes); i++) {
		if (kept_attributes[i].tag != html_tag(&page->document, id))
			continue;
		span name = span_of(kept_attributes[i].name);
		span value = safe_value(page, id, name);
		if (!value.data)
			continue;
		buffer_add_byte(out, ' ');
		buffer_add(out, name);
		buffer_add_string(out, "=\"");
		html_add_escaped(out, value);
		buffer_add_byte(out, '"');
	}
}

/* The tag to write for an element, or NULL for none. */
static const char *name_for(const struct node *node)
{
	if (node->flags & NODE_MATHML)
		return NULL;
	if (memchr(kept_tags, node->tag, sizeof kept_tags))
		return tag_name(node->tag);
	bool is_implied = node->tag == TAG_HTML || node->tag == TAG_BODY ||
			  tag_has(node->tag, TRAIT_TABLE_PART);
	return tag_has(node->tag, TRAIT_BLOCK) && !is_implied ? "div" : NULL;
}

static void add_node(struct buffer *out, struct page *page, node_id id)
{
	const struct document *document = &page->document;
	const struct node *node = html_node(document, id);
	if (node->tag == TAG_TEXT) {
		page->scratch.size = 0;
		html_add_verbatim(&page->scratch, document, id);
		html_add_escaped(out, buffer_span(&page->scratch));
		return;
	}
	if (html_is_unseen(node) || node->tag == TAG_HEAD ||
	    (node->flags & NODE_SVG))
		return;
	const char *name = name_for(node);
	if (name) {
		buffer_add_byte(out, '<');
		buffer_add_string(out, name);
		add_attributes(out, page, id);
		buffer_add_byte(out, '>');
	}
	html_each_child(child, document, id)
		add_node(out, page, child);
	if (name && !tag_has(node->tag, TRAIT_VOID)) {
		buffer_add_string(out, "</");
		buffer_add_string(out, name);
		buffer_add_byte(out, '>');
	}
}

void content_add_clean(struct buffer *out, span html, span link,
		       struct page *page)
{
	page_parse(page, html, link);
	add_node(out, page, 0);
}
