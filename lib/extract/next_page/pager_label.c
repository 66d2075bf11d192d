#include "extract/next_page/pager_label.h"

#include "page/roles/role_table.h"
#include "page/roles/word_cutter.h"
#include "text/words/words.h"
#include "web/html/text.h"

#define LABEL_SIZE_LIMIT 64
#define NUMBER_SIZE_LIMIT 12
#define LABEL_NODE_LIMIT 16
#define LABEL_WORD_LIMIT 12
/* Texts such as "|" and "(current)" may stand between two numbers. */
#define GAP_LIMIT 3

bool pager_text_may_be_label(span text)
{
	if (text.size > LABEL_SIZE_LIMIT)
		return false;
	/* Arrows start with one of these bytes, and so do entities. */
	unsigned char first = text.size ? *text.data : 0;
	if (ascii_is_digit((char)first))
		return text.size <= NUMBER_SIZE_LIMIT;
	if (first < 'A' || first == '[' || first == 0xC2 || first == 0xE2 ||
	    first >= 0xEE)
		return true;
	span word;
	return word_cutter_text(span_head(text, ROLE_WORD_SIZE), &word, 1) &&
	       roles_of_cut_name(PART_PAGER_ROLE, &word, 1);
}

static bool holds_one_of(span text, const char *signs)
{
	for (span rest = span_of(signs); rest.data;)
		if (span_find(text, span_cut(&rest, ' ')))
			return true;
	return false;
}

/* The roles of a label's words, or 0 if one of them is no pager's. */
static role_set roles_of_label(struct page *page, span label)
{
	struct buffer *spaced = &page->scratch;
	spaced->size = 0;
	for (span word; (word = words_next(&label)).size;) {
		buffer_add(spaced, word);
		buffer_add_byte(spaced, ' ');
	}
	span text = buffer_span(spaced), words[LABEL_WORD_LIMIT];
	size_t count = word_cutter_text(text, words, COUNT_OF(words));
	role_set all = 0;
	for (size_t i = 0; i < count; i++) {
		role_set own = ascii_is_digit(*words[i].data)
				       ? PAGER_ROLE(FILLER)
				       : roles_of_cut_name(PART_PAGER_ROLE,
							   &words[i], 1);
		if (!own)
			return 0;
		all |= own;
	}
	return all;
}

static enum pager_label label_of_text(struct page *page, span text)
{
	if (text.size > LABEL_SIZE_LIMIT)
		return LABEL_OTHER;
	if (!text.size)
		return LABEL_NONE;
	if (!words_has_letter_or_digit(text))
		return holds_one_of(text, "< « ‹ ← |") ? LABEL_OTHER
		       : holds_one_of(text, "> » › → ⟩ 〉 ❯ ▶ ► ▸ ⇒ ⟶ ➔ ➜ ＞")
			       ? LABEL_HINT
			       : LABEL_NONE;
	role_set roles = roles_of_label(page, text);
	if (roles & PAGER_ROLE(NEXT))
		return roles & (PAGER_ROLE(PAGE) | PAGER_ROLE(ITEMS))
			       ? LABEL_NEXT_PAGE
			       : LABEL_NEXT;
	return roles & PAGER_ROLE(MORE) ? LABEL_HINT : LABEL_OTHER;
}

/* A tooltip says "next page" of a manual's next chapter too. */
static enum pager_label label_of_attributes(struct page *page, node_id id)
{
	if (!html_node(&page->document, id)->attribute_count)
		return LABEL_NONE;
	static const char names[][12] = {"aria-label", "title", "alt"};
	for (size_t i = 0; i < COUNT_OF(names); i++) {
		span text = span_head(
			html_raw_attribute(&page->document, id, names[i]),
			2 * LABEL_SIZE_LIMIT);
		if (text.size && pager_text_may_be_label(text) &&
		    label_of_text(page, page_clean_text(page, text)) >=
			    LABEL_NEXT)
			return LABEL_NEXT;
	}
	span class = html_raw_attribute(&page->document, id, "class");
	return roles_of_name(PART_PAGER_ROLE, class) &
			       (PAGER_ROLE(NEXT) | PAGER_ROLE(RIGHT))
		       ? LABEL_HINT
		       : LABEL_NONE;
}

unsigned pager_number_of(span text)
{
	if (!text.data || text.size > LABEL_SIZE_LIMIT)
		return 0;
	for (bool is_trimmed = false; !is_trimmed;) {
		size_t size =
			span_ends(text, "&nbsp;") ? 6
			: span_ends(text, "\xC2\xA0") || span_ends(text, "·")
				? 2
				: text.size && strchr(" \t\r\n]|,.)-",
						      span_end(text)[-1]);
		text.size -= size;
		is_trimmed = !size;
	}
	size_t start = text.size;
	while (start && ascii_is_digit(text.data[start - 1]))
		start--;
	/* A version, a price or a time. */
	if (start > 1 && strchr(".:", text.data[start - 1]) &&
	    ascii_is_digit(text.data[start - 2]))
		return 0;
	uint64_t number;
	return text.size - start <= 5 &&
			       span_read_number(span_skip(text, start), 10,
						&number)
		       ? (unsigned)number
		       : 0;
}

/* The nearest text before this one that ends in a number, or NULL. */
static const struct page_text *number_before(struct page *page,
					     const struct page_text *text)
{
	const struct page_text *first = page_texts(page)->items;
	for (int i = 0; i < GAP_LIMIT && text > first; i++)
		if (pager_number_of(page_text_source(page, --text)))
			return text;
	return NULL;
}

static bool is_marked_current(const struct document *document, node_id id)
{
	span state = html_raw_attribute(document, id, "aria-current");
	span class = span_head(html_raw_attribute(document, id, "class"), 200);
	return (state.size && !span_is(state, "false")) ||
	       (roles_of_name(PART_PAGER_ROLE, class) & PAGER_ROLE(CURRENT) &&
		!(roles_of_name(PART_ROLE, class) & ROLE(QUALIFIER)));
}

/* The current page's number is no link, or is marked. */
static bool is_current(const struct document *document,
		       const struct page_text *number)
{
	node_id id = number->node;
	for (int level = 0; level < 3; level++) {
		id = html_parent(document, id);
		if (html_tag(document, id) != TAG_A)
			continue;
		span href = html_raw_attribute(document, id, "href");
		return !href.size || span_is(href, "#") ||
		       span_starts(href, "javascript:") ||
		       is_marked_current(document, id) ||
		       is_marked_current(document, html_parent(document, id));
	}
	return true;
}

static bool is_current_with(struct page *page, const struct page_text *text,
			    unsigned number)
{
	return text && number &&
	       pager_number_of(page_text_source(page, text)) == number &&
	       is_current(&page->document, text);
}

/* In a calendar or a table, many numbers are no links. */
static bool follows_current(struct page *page, node_id link, unsigned number)
{
	const struct page_text *own = page_text_from(page, link);
	const struct page_text *before = number_before(page, own);
	return is_current_with(page, before, number - 1) &&
	       !is_current_with(page, number_before(page, before),
				number - 2) &&
	       !is_current_with(page, own + 1, number + 1);
}

bool pager_is_around(const struct document *document, node_id link)
{
	for (int level = 0; level < 3 && link; level++) {
		span class = html_raw_attribute(document, link, "class");
		if (span_find_nocase(span_head(class, 200), "pag"))
			return true;
		link = html_parent(document, link);
	}
	return false;
}

bool pager_has_numbers_before(struct page *page, node_id link)
{
	const struct page_text *last =
		number_before(page, page_text_from(page, link));
	const struct page_text *other = last ? number_before(page, last) : NULL;
	return other && last->size <= 8 && other->size <= 8 &&
	       !is_current(&page->document, last);
}

enum pager_label pager_label_of(struct page *page, node_id link)
{
	struct document *document = &page->document;
	node_id end = html_end(document, link);
	if (end - link > LABEL_NODE_LIMIT ||
	    page_text_from(page, end)->size_before -
			    page_text_from(page, link)->size_before >
		    2 * LABEL_SIZE_LIMIT)
		return LABEL_OTHER;
	span text = html_text(document, link);
	unsigned number = pager_number_of(text);
	if (number && follows_current(page, link, number) &&
	    roles_of_label(page, text))
		return LABEL_FOLLOWER;
	uint64_t digits;
	if (span_read_number(text, 10, &digits))
		return LABEL_OTHER;
	enum pager_label label = label_of_text(page, text);
	if (label != LABEL_NONE && label != LABEL_HINT)
		return label;
	for (node_id id = link; id < end; id++) {
		enum pager_label own = label_of_attributes(page, id);
		label = MAXIMUM(label, own);
	}
	return label ? label
		     : label_of_attributes(page, html_parent(document, link));
}
