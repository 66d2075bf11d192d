/* The fragment by which a URL can point at a post. */
#include "extract/posts/post_parts.h"
#include "page/anchors.h"

enum { MOST_ANCHORS = 24, WRAPPER_LIMIT = 2 };

struct anchors {
	span names[MOST_ANCHORS];
	size_t count;
};

static void add_anchor(struct anchors *anchors, const struct document *document,
		       node_id id)
{
	span name = anchor_name(document, id);
	if (name.size && anchors->count < MOST_ANCHORS)
		anchors->names[anchors->count++] = name;
}

/* An empty element that is there to be linked to. */
static bool is_marker(const struct document *document, node_id id)
{
	enum tag tag = html_tag(document, id);
	return tag == TAG_A
		       ? html_raw_attribute(document, id, "name").size ||
				 html_end(document, id) == id + 1
		       : tag == TAG_SPAN && html_end(document, id) == id + 1;
}

/* As "#post-12" does, and "/thread/post-12". */
static bool ends_in_name(span url, span name)
{
	size_t start = url.size - name.size;
	return url.size > name.size &&
	       span_equal(span_skip(url, start), name) &&
	       (url.data[start - 1] == '#' || url.data[start - 1] == '/');
}

struct permalink {
	node_id link;
	span anchor;
};

/* A link to one of the post's own anchors, as on its date or its number. */
static struct permalink permalink_in(const struct document *document,
				     node_id first, node_id end,
				     const struct anchors *anchors)
{
	for (node_id id = first; id < end; id++) {
		if (html_tag(document, id) != TAG_A)
			continue;
		span url = html_raw_attribute(document, id, "href");
		for (size_t i = 0; i < anchors->count; i++)
			if (ends_in_name(url, anchors->names[i]))
				return (struct permalink){id,
							  anchors->names[i]};
	}
	return (struct permalink){0};
}

static struct anchors anchors_of(const struct document *document,
				 const struct post *post, node_id earlier)
{
	struct anchors anchors = {0};
	node_id first = post->first;
	node_id before = html_previous_element(document, first);
	for (node_id id = first; id <= post->body; id++)
		if (html_contains(document, id, post->body) ||
		    html_parent(document, id) < first)
			add_anchor(&anchors, document, id);
	/* A comment may be wrapped, together with its replies. */
	for (node_id id = html_parent(document, first), levels = 0;
	     id > earlier && levels < WRAPPER_LIMIT;
	     id = html_parent(document, id), levels++)
		add_anchor(&anchors, document, id);
	if (before && is_marker(document, before))
		add_anchor(&anchors, document, before);
	for (node_id id = first; id < post->body; id++)
		if (is_marker(document, id))
			add_anchor(&anchors, document, id);
	return anchors;
}

node_id post_permalink(struct page *page, const struct post *post)
{
	struct anchors anchors = anchors_of(&page->document, post, 0);
	struct permalink found = permalink_in(&page->document, post->first,
					      post->body, &anchors);
	if (!found.link)
		found = permalink_in(&page->document, post->body_end, post->end,
				     &anchors);
	return span_has_digit(found.anchor) ? found.link : 0;
}

span post_anchor(struct page *page, const struct post *post, node_id earlier)
{
	struct anchors anchors = anchors_of(&page->document, post, earlier);
	span anchor =
		permalink_in(&page->document, post->first, post->end, &anchors)
			.anchor;
	for (size_t i = 0; i < anchors.count && !anchor.size; i++)
		if (span_has_digit(anchors.names[i]))
			anchor = anchors.names[i];
	return anchor;
}
