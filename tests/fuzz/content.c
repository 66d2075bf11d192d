/* A record's content: as a reader parses it from a feed, nothing can run. */
#include "fuzz.h"

#include "core/utf8.h"
#include "feed/format/content.h"
#include "web/html/text.h"

static void check_element(struct document *document, node_id id)
{
	const struct node *node = html_node(document, id);
	require(!html_is_unseen(node) && node->tag != TAG_OTHER &&
		!(node->flags & (NODE_SVG | NODE_MATHML)));
	for (size_t i = 0; i < node->attribute_count; i++) {
		const struct attribute *at = html_attribute_at(document, id, i);
		span name = html_attribute_name(document, at);
		require(span_has_word(
			span_of("href src alt start colspan rowspan class"),
			name));
		if (span_is(name, "href") || span_is(name, "src"))
			require(!span_starts_nocase(
				span_trim(html_attribute_value(document, at)),
				"javascript:"));
	}
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size)
{
	span html = {(const char *)data, size};
	if (!utf8_is_valid(html))
		return 0;
	struct page page = {0};
	struct buffer clean = {0};
	content_add_clean(&clean, html,
			  span_of(size % 2 ? "https://example.com/" : ""),
			  &page);
	html_parse(&page.document, buffer_span(&clean));
	html_each_descendant(id, &page.document, 0)
		if (html_is_element(&page.document, id))
			check_element(&page.document, id);
	buffer_free(&clean);
	page_free(&page);
	return 0;
}
