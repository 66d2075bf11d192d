#include "extract/outline/code_block.h"

#include "page/elements.h"
#include "page/inline_style.h"
#include "page/marks.h"
#include "web/html/text.h"

struct writer {
	struct buffer *out;
	size_t start;
	struct page *page;
	const struct document *document;
	bool keeps_spaces; /* between the elements of lines too */
	bool break_is_due; /* after such an element */
};

static void end_line(struct writer *writer)
{
	struct buffer *out = writer->out;
	if (out->size > writer->start && out->data[out->size - 1] != '\n')
		buffer_add_byte(out, '\n');
}

static bool is_numbers(span text)
{
	for (size_t i = 0; i < text.size; i++)
		if (!ascii_is_digit(text.data[i]) &&
		    !ascii_is_space(text.data[i]))
			return false;
	return span_trim(text).size;
}

static bool is_line_number(struct page *page, node_id id)
{
	const struct document *document = &page->document;
	node_id last = html_end(document, id) - 1;
	return last > id && last - id <= 2 &&
	       html_tag(document, last) == TAG_TEXT &&
	       html_tag(document, last - 1) != TAG_TEXT &&
	       html_tag(document, id) != TAG_PRE &&
	       html_tag(document, id) != TAG_CODE &&
	       is_numbers(html_raw_text(document, last)) &&
	       (page_roles(page, id) & ROLE(LINE_NUMBER) ||
		page_markup_roles(page, id) & MARKUP_ROLE(UNSELECTABLE) ||
		style_has(document, id, "user-select", "none"));
}

/* Line numbers may be a listing of their own, in a cell beside the code. */
static bool is_gutter(struct page *page, node_id pre, span code)
{
	const struct document *document = &page->document;
	node_id cell =
		is_numbers(code) ? html_ancestor(document, pre, TAG_TD) : 0;
	if (!cell)
		return false;
	if (page_role_around(page, pre, 3, ROLE(LINE_NUMBER)))
		return true;
	html_each_descendant(id, document, pre)
		if (html_is_element(document, id) &&
		    page_roles(page, id) & ROLE(LINE_NUMBER))
			return true;
	return false;
}

/* Highlighters may give each line an element of its own. */
static bool is_line(const struct page *page, node_id id)
{
	const struct document *document = &page->document;
	enum tag tag = html_tag(document, id);
	return tag != TAG_TEXT && tag != TAG_TD && tag != TAG_BR &&
	       tag != TAG_CODE &&
	       (tag_has(tag, TRAIT_BLOCK) ||
		page_markup_roles(page, id) & MARKUP_ROLE(LINE) ||
		style_has(document, id, "display", "block flex table-row"));
}

static bool is_left_out(struct page *page, node_id id)
{
	const struct node *node = html_node(&page->document, id);
	return html_is_unseen(node) || node->tag == TAG_BUTTON ||
	       node->tag == TAG_SVG || node->tag == TAG_TEXTAREA ||
	       (node->attribute_count &&
		(is_line_number(page, id) ||
		 (page_markup_roles(page, id) & MARKUP_ROLE(CODE_EXTRA) &&
		  !html_find(&page->document, id, TAG_CODE) &&
		  !html_find(&page->document, id, TAG_PRE)) ||
		 page_element(page, id)->own_hiding & HIDING_UNSEEN));
}

static void add_text(struct writer *writer, node_id id)
{
	const struct document *document = writer->document;
	span text = html_raw_text(document, id);
	node_id next = html_next(document, id),
		previous = html_node(document, id)->previous;
	if (!writer->keeps_spaces &&
	    html_node(document, id)->flags & NODE_BLANK &&
	    ((next && is_line(writer->page, next)) ||
	     (previous && is_line(writer->page, previous))))
		return;
	if (writer->break_is_due && !span_starts(text, "\n") &&
	    !span_starts(text, "\r"))
		buffer_add_byte(writer->out, '\n');
	writer->break_is_due = false;
	html_add_verbatim(writer->out, document, id);
}

static void add_children(struct writer *writer, node_id parent)
{
	struct buffer *out = writer->out;
	html_each_child(id, writer->document, parent) {
		enum tag tag = html_tag(writer->document, id);
		if (tag == TAG_TEXT) {
			add_text(writer, id);
			continue;
		}
		if (is_left_out(writer->page, id))
			continue;
		bool has_line = is_line(writer->page, id);
		if (tag == TAG_BR || (has_line && writer->break_is_due))
			buffer_add_byte(out, '\n');
		else if (has_line)
			end_line(writer);
		writer->break_is_due &= tag != TAG_BR && !has_line;
		size_t start = out->size;
		add_children(writer, id);
		if (has_line)
			writer->break_is_due = out->size == start ||
					       out->data[out->size - 1] != '\n';
	}
}

/* Short words beside a <pre>'s one <code> are its label and its links. */
static node_id narrow_to_code(const struct page *page, node_id pre)
{
	enum { LABELS_SIZE = 40 };
	const struct document *document = &page->document;
	node_id code = html_find(document, pre, TAG_CODE);
	size_t size = 0;
	for (node_id id = pre + 1; code && id < html_end(document, pre); id++) {
		const struct node *node = html_node(document, id);
		if (id == code)
			id = node->end - 1;
		else if (node->tag == TAG_CODE || node->tag == TAG_SAMP ||
			 node->tag == TAG_KBD || node->tag == TAG_VAR ||
			 node->tag == TAG_B || node->tag == TAG_STRONG ||
			 node->tag == TAG_EM ||
			 (node->tag == TAG_TEXT &&
			  !(node->flags & NODE_BLANK) &&
			  (html_contains(document, node->parent, code) ||
			   (size += node->size) > LABELS_SIZE)))
			return pre;
	}
	return code ? code : pre;
}

/* Makes line ends and no-break spaces plain, and drops control characters. */
static size_t clean(char *text, size_t size)
{
	size_t kept = 0;
	for (size_t i = 0; i < size; i++) {
		unsigned char c = text[i],
			      next = i + 1 < size ? text[i + 1] : 0;
		if (c == 0xC2 && next <= 0xA0) {
			c = next == 0xA0 ? ' ' : '\0';
			i++;
		} else if (c == '\r' && next != '\n') {
			c = '\n';
		}
		if (c >= ' ' || c == '\n' || c == '\t')
			text[kept++] = (char)c;
	}
	return kept;
}

span code_block_add(struct buffer *out, struct page *page, node_id pre)
{
	struct writer writer = {out, out->size, page, &page->document,
				html_tag(&page->document, pre) != TAG_DIV &&
					html_tag(&page->document, pre) !=
						TAG_TABLE};
	add_children(&writer, narrow_to_code(page, pre));
	char *start = buffer_reserve(out, 0) - (out->size - writer.start);
	size_t size = clean(start, out->size - writer.start);
	out->size = writer.start + size;
	span code = span_trim((span){start, size});
	if (is_gutter(page, pre, code))
		return NO_SPAN;
	const char *first = code.data;
	while (code.size && first > start && first[-1] != '\n')
		first--;
	return span_between(first, span_end(code));
}

static bool is_name(span name)
{
	for (size_t i = 0; i < name.size; i++)
		if (!ascii_is_alnum(name.data[i]) &&
		    !span_find_byte(span_of("+#-"), name.data[i]))
			return false;
	return name.size && !span_is_among(name, "none default");
}

static span language_in(span classes)
{
	static const char prefixes[][20] = {"language-",  "lang-",
					    "brush:",     "highlight-source-",
					    "highlight-", "sourceCode"};
	for (span word; (word = span_next_word(&classes)).size;) {
		for (size_t i = 0; i < COUNT_OF(prefixes); i++) {
			if (!span_starts(word, prefixes[i]))
				continue;
			span name =
				span_is(word, prefixes[i])
					? span_next_word(&classes)
					: span_skip(word, strlen(prefixes[i]));
			name = span_cut(&name, ';');
			return is_name(name) ? name : NO_SPAN;
		}
	}
	return NO_SPAN;
}

static span language_of(const struct document *document, node_id id)
{
	span name =
		span_head(html_raw_attribute(document, id, "data-lang"), 32);
	if (!name.size)
		name = span_head(
			html_raw_attribute(document, id, "data-language"), 32);
	span class = language_in(
		span_head(html_raw_attribute(document, id, "class"), 256));
	return class.data || !is_name(name) ? class : name;
}

/* It is named by the <pre>, its <code> or a wrapper. */
span code_block_language(const struct document *document, node_id pre)
{
	node_id parent = html_parent(document, pre);
	node_id holders[] = {html_find(document, pre, TAG_CODE), pre, parent,
			     html_parent(document, parent)};
	span name = NO_SPAN;
	for (size_t i = 0; i < COUNT_OF(holders) && !name.data; i++)
		name = language_of(document, holders[i]);
	return name;
}
