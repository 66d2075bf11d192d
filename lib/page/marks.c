#include "page/marks.h"

#include "core/utf8.h"
#include "page/anchors.h"
#include "page/elements.h"
#include "web/html/text.h"

enum {
	SIGN_NODE_LIMIT = 12,
	MARK_SIZE_LIMIT = 12,
	LABEL_SIZE_LIMIT = 80,
	EMOJI_SIZE_LIMIT = 40,
};

role_set page_markup_roles(const struct page *page, node_id id)
{
	span class = html_raw_attribute(&page->document, id, "class");
	return class.size
		       ? roles_of_name(PART_MARKUP_ROLE, span_head(class, 256))
		       : 0;
}

span page_own_fragment(const struct page *page, node_id link)
{
	span fragment =
		span_trim(html_raw_attribute(&page->document, link, "href"));
	span_cut(&fragment, '#');
	return fragment.data && anchor_stays_here(page, link) ? fragment
							      : NO_SPAN;
}

/* Absent for an element that is too large to be a sign. */
static span short_text(struct page *page, node_id id)
{
	const struct document *document = &page->document;
	if (html_end(document, id) - id > SIGN_NODE_LIMIT)
		return NO_SPAN;
	size_t size = 0;
	html_each_descendant(inner, document, id)
		if (html_tag(document, inner) == TAG_TEXT)
			size += span_trim(html_raw_text(document, inner)).size;
	return size > LABEL_SIZE_LIMIT / 2 ? NO_SPAN
					   : html_text(&page->document, id);
}

bool page_is_note_mark(struct page *page, node_id id)
{
	const struct document *document = &page->document;
	bool is_link = html_tag(document, id) == TAG_A;
	node_id parent = html_parent(document, id);
	span text = short_text(page, id);
	if (!text.data || !text.size)
		return false;
	node_id link = is_link ? id
		       : html_tag(document, parent) == TAG_A
			       ? parent
			       : html_find(document, id, TAG_A);
	bool is_listed = text.size <= 3 && span_ends(text, ")") &&
			 !span_starts(text, "("); /* as "1)" is */
	if (!is_link && (is_listed || span_starts(text, "[") ||
			 span_is_among(text, "* ** *** † ‡ §")))
		return true;
	if (!link || text.size > MARK_SIZE_LIMIT ||
	    !span_find_byte(html_raw_attribute(document, link, "href"), '#'))
		return false;
	if (!is_link || html_tag(document, parent) == TAG_SUP ||
	    html_find(document, id, TAG_SUP))
		return true;
	return span_is(html_raw_attribute(document, id, "role"),
		       "doc-noteref") ||
	       html_raw_attribute(document, id, "data-footnote-ref").data ||
	       page_markup_roles(page, id) & MARKUP_ROLE(NOTE) ||
	       (span_starts(text, "[") && span_ends(text, "]") &&
		ascii_is_digit(text.data[1]));
}

static bool is_ligature(span text)
{
	for (size_t i = 0; i < text.size; i++)
		if (ascii_is_upper(text.data[i]) ||
		    !(ascii_is_alnum(text.data[i]) || text.data[i] == '_'))
			return false;
	return text.size > 1 && ascii_is_letter(*text.data);
}

static bool is_sign_link(struct page *page, node_id id, bool in_heading)
{
	bool stays_here = anchor_points_within(page, id);
	if (!in_heading && !stays_here)
		return false;
	span text = short_text(page, id);
	return text.data &&
	       (text.size ? span_is_among(
				    text,
				    "# ¶ § ◆ 🔗 ↩ ↩︎ ⚓ ⚓︎") ||
				    (in_heading &&
				     span_is_among(text, "[edit] permalink"))
			  : in_heading && stays_here);
}

/* A permalink may be a link around the heading's own words. */
static bool is_whole_heading(struct page *page, node_id id)
{
	node_id parent = html_parent(&page->document, id);
	span text = short_text(page, parent);
	return tag_has(html_tag(&page->document, parent), TRAIT_HEADING) &&
	       text.size && span_equal(text, short_text(page, id));
}

bool page_is_control_sign(struct page *page, node_id id, bool in_heading)
{
	const struct document *document = &page->document;
	role_set roles = page_markup_roles(page, id);
	if (roles & MARKUP_ROLE(ICON_FONT) && is_ligature(short_text(page, id)))
		return true;
	if (roles & MARKUP_ROLE(CONTROL) && short_text(page, id).data &&
	    !(in_heading && is_whole_heading(page, id)))
		return true;
	return html_tag(document, id) == TAG_A &&
	       is_sign_link(page, id, in_heading);
}

span page_icon_label(struct page *page, node_id id)
{
	const struct document *document = &page->document;
	span label = anchor_own_label(document, id);
	node_id title = html_tag(document, id) == TAG_SVG
				? html_find(document, id, TAG_TITLE)
				: 0;
	if (!label.size && title && html_end(document, title) > title + 1)
		label = html_raw_text(document, title + 1);
	if (label.size)
		return label.size <= LABEL_SIZE_LIMIT
			       ? page_clean_text(page, label)
			       : NO_SPAN;
	role_set roles = page_markup_roles(page, id);
	if (html_tag(document, id) == TAG_INPUT &&
	    span_is_nocase(html_raw_attribute(document, id, "type"),
			   "checkbox"))
		roles = html_raw_attribute(document, id, "checked").data
				? MARKUP_ROLE(TICK)
				: MARKUP_ROLE(CROSS);
	return roles & MARKUP_ROLE(CROSS)  ? span_of("✗")
	       : roles & MARKUP_ROLE(TICK) ? span_of("✓")
					   : NO_SPAN;
}

span page_emoji(struct page *page, node_id image)
{
	span alt = html_raw_attribute(&page->document, image, "alt");
	if (!alt.size || alt.size > EMOJI_SIZE_LIMIT ||
	    ascii_is_letter(*alt.data))
		return NO_SPAN;
	alt = page_clean_text(page, alt);
	for (const char *at = alt.data; at < span_end(alt);) {
		uint32_t c = utf8_next(&at, span_end(alt));
		bool is_symbol = (c >= 0x200D && c < 0x2C00) || c == 0xFE0F ||
				 (c >= 0x1F000 && c < 0x1FB00) || c >= 0xE0020;
		if (!is_symbol)
			return NO_SPAN;
	}
	return alt;
}

enum callout page_callout(const struct page *page, node_id id)
{
	role_set roles = page_markup_roles(page, id);
	if (!(roles & MARKUP_ROLE(CALLOUT)) ||
	    roles & (MARKUP_ROLE(PART) | MARKUP_ROLE(NOTE)))
		return CALLOUT_NONE;
	roles |= roles_of_name(
		PART_MARKUP_ROLE,
		html_raw_attribute(&page->document, id, "data-callout"));
	return roles & MARKUP_ROLE(CAUTION)     ? CALLOUT_CAUTION
	       : roles & MARKUP_ROLE(WARNING)   ? CALLOUT_WARNING
	       : roles & MARKUP_ROLE(IMPORTANT) ? CALLOUT_IMPORTANT
	       : roles & MARKUP_ROLE(TIP)       ? CALLOUT_TIP
						: CALLOUT_NOTE;
}

static span source_of(const struct document *document, node_id id)
{
	static const char *const names[] = {"src", "data-src", "data-lazy-src"};
	for (size_t i = 0; i < COUNT_OF(names); i++) {
		span value =
			span_trim(html_raw_attribute(document, id, names[i]));
		if (value.size && !span_starts(value, "about:") &&
		    !span_starts(value, "data:"))
			return value;
	}
	return NO_SPAN;
}

static bool is_playing_frame(const struct document *document, node_id id,
			     span source)
{
	span path = span_cut(&source, '?');
	role_set roles = roles_of_url(path);
	return !(roles & URL_ROLE(ADVERT)) &&
	       (roles & URL_ROLE(PLAYER) ||
		html_raw_attribute(document, id, "allowfullscreen").data);
}

struct player page_player(struct page *page, node_id id)
{
	const struct document *document = &page->document;
	enum tag tag = html_tag(document, id);
	span source = source_of(document, id);
	node_id inner = source.data || tag == TAG_IFRAME
				? 0
				: html_find(document, id, TAG_SOURCE);
	if (inner)
		source = source_of(document, inner);
	span width = html_raw_attribute(document, id, "width");
	if (!source.data || span_is(width, "0") || span_is(width, "1") ||
	    (tag == TAG_IFRAME && !is_playing_frame(document, id, source)))
		return (struct player){0};
	span title = page_clean_text(page, anchor_own_label(document, id));
	if (!title.size || title.size > 4 * LABEL_SIZE_LIMIT)
		title = span_of(tag == TAG_AUDIO   ? "Audio"
				: tag == TAG_VIDEO ? "Video"
						   : "Embedded media");
	return (struct player){source, title};
}
