/* The body that JSON-LD declares, for pages that leave showing it to scripts.
 */
#include "extract/body/body_work.h"
#include "page/items/topic.h"
#include "web/html/entity.h"
#include "web/html/text.h"

#define LEAST_SIZE 100
#define PROBE_COUNT 8
#define PROBE_SIZE 24
#define DECLARED_CONFIDENCE 0.85F

static bool has_markup(span text)
{
	return span_find_nocase(text, "</p>") ||
	       span_find_nocase(text, "<p>") || span_find_nocase(text, "<br") ||
	       span_find_nocase(text, "</div>") ||
	       span_find_nocase(text, "</a>");
}

/* Some templates escape the markup, as they would outside a script. */
static span unescaped(struct body_work *work, span text)
{
	work->scratch.size = 0;
	entity_add_decoded(&work->scratch, text, DECODE_TEXT);
	return arena_copy(&work->document->arena, buffer_span(&work->scratch));
}

/* Each line becomes a paragraph. Publishers leave entities in such text. */
static span as_paragraphs(struct body_work *work, span text)
{
	struct buffer *html = &work->scratch;

	html->size = 0;
	while (text.data) {
		span line = span_cut(&text, '\n');

		buffer_add_string(html, "<p>");
		while (line.data) {
			buffer_add(html, span_cut(&line, '<'));
			if (line.data)
				buffer_add_string(html, "&lt;");
		}
	}
	return arena_copy(&work->document->arena, buffer_span(html));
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
	if (span_find_nocase(html, "&lt;/p&gt;") && !has_markup(html))
		html = unescaped(work, html);
	if (!has_markup(html))
		html = as_paragraphs(work, html);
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
