/* The body that JSON-LD declares, for pages that leave showing it to scripts.
 */
#include "extract/body/body_work.h"
#include "page/embedded_html.h"
#include "page/items/topic.h"
#include "web/html/text.h"

#define LEAST_SIZE 100
#define PROBE_COUNT 8
#define PROBE_SIZE 24
#define DECLARED_CONFIDENCE 0.85F

static span as_html(struct body_work *work, span text)
{
	work->scratch.size = 0;
	embedded_html_add(&work->scratch, text);
	return arena_take(&work->document->arena, &work->scratch);
}

/* Adds the text of some HTML, roughly, and returns it. */
static span strip_tags(struct buffer *out, span html)
{
	struct text_writer writer;

	out->size = 0;
	writer = text_begin(out);
	while (html.data) {
		text_add_encoded(&writer, span_cut(&html, '<'));
		span_cut(&html, '>');
	}
	return buffer_span(out);
}

/* Whether the page's blocks hold much of the text, by a few samples of it. */
static bool is_shown(const struct body_work *work, span text)
{
	size_t found = 0;

	for (size_t i = 0; i < PROBE_COUNT; i++) {
		span probe = span_skip(text, i * (text.size / PROBE_COUNT));

		found += !!span_find(buffer_span(&work->text),
				     span_head(probe, PROBE_SIZE));
	}
	return found > PROBE_COUNT / 2;
}

void declared_consider(struct body *body, struct page *page)
{
	struct body_work *work = body->work;
	const struct item_value *value = page_topic_value(page, "articleBody");
	span html, text;
	size_t kept = body_kept_size(body);

	if (!value || value->json.size < LEAST_SIZE ||
	    value->json.size < kept * 2)
		return;
	html = item_literal(page, value);
	if (!html.data)
		return;
	html = as_html(work, html);
	text = strip_tags(&work->scratch, html);
	if (text.size < LEAST_SIZE || text.size < kept * 2 ||
	    is_shown(work, text))
		return;
	vector_each(block, &body->blocks)
		block->kept = false;
	body->declared = html;
	body->type = PAGE_ARTICLE;
	body->confidence = DECLARED_CONFIDENCE;
}
