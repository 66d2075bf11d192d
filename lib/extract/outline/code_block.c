#include "extract/outline/code_block.h"

#include "page/elements.h"
#include "web/html/text.h"

struct writer {
	struct buffer *out;
	size_t start;
	struct page *page;
	const struct document *document;
	const struct body *body;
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
	       page_roles(page, id) & ROLE(LINE_NUMBER);
}

/* Line numbers may be a listing of their own, in a cell beside the code. */
static bool is_gutter(struct page *page, node_id pre, span code)
{
	return is_numbers(code) &&
	       html_ancestor(&page->document, pre, TAG_TD) &&
	       page_role_around(page, pre, 3, ROLE(LINE_NUMBER));
}

/* Highlighters may give each line an element of its own. */
static void add_node(struct writer *writer, node_id id)
{
	const struct node *node = html_node(writer->document, id);
	if (body_verdict(writer->body, id) == VERDICT_DROPPED ||
	    html_is_unseen(node) || node->tag == TAG_BUTTON ||
	    is_line_number(writer->page, id))
		return;
	if (node->tag == TAG_TEXT)
		html_add_verbatim(writer->out, writer->document, id);
	if (node->tag == TAG_BR)
		buffer_add_byte(writer->out, '\n');
	if (tag_has(node->tag, TRAIT_BLOCK) && node->tag != TAG_TD)
		end_line(writer);
	html_each_child(child, writer->document, id)
		add_node(writer, child);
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

span code_block_add(struct buffer *out, struct page *page,
		    const struct body *body, node_id pre)
{
	struct writer writer = {out, out->size, page, &page->document, body};
	add_node(&writer, pre);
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
