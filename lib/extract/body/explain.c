#include "extract/body/explain.h"

#include "core/utf8.h"
#include "extract/body/body_work.h"
#include "page/describe.h"
#include "web/html/serialize.h"
#include "web/html/text.h"

/* Each selector costs several searches of the page. */
#define REMOVAL_LIMIT 8

static const char head[] =
	"<!DOCTYPE html>\n<html lang=\"en\">\n<meta charset=\"utf-8\">\n"
	"<meta http-equiv=\"Content-Security-Policy\" "
	"content=\"default-src 'none'; style-src 'unsafe-inline'\">\n"
	"<meta name=\"viewport\" content=\"width=device-width\">\n<style>\n"
	":root{color-scheme:light dark;--good:#15803d;--faint:#8888}\n"
	"body{font:16px/1.45 system-ui,sans-serif;max-width:62rem;"
	"margin:2rem auto;padding:0 1rem;overflow-wrap:anywhere}\n"
	"h1{font-size:1.5rem;margin:0}\n"
	"dl{display:grid;grid-template-columns:7rem 1fr;gap:.3rem 0}\n"
	"dt,th,td:not(:last-child){opacity:.75}dd{margin:0}\n"
	"code{background:#8882;padding:.1rem .35rem;border-radius:4px;"
	"user-select:all}\n"
	"table{border-collapse:collapse;width:100%;table-layout:fixed;"
	"margin-top:1rem;font-size:.85rem}\n"
	"th{text-align:left}th:nth-child(1){width:3rem}"
	"th:nth-child(2){width:4.5rem}th:nth-child(3){width:24%}\n"
	"td,th{padding:.2rem .5rem;vertical-align:baseline}\n"
	"td:nth-child(3){font-family:monospace;white-space:nowrap;"
	"overflow:hidden;text-overflow:ellipsis}\n"
	"tbody tr{background:rgb(34 197 94/calc(var(--score)*.3));"
	"border-top:1px solid #8882;border-left:4px solid var(--faint)}\n"
	"tbody .kept{border-left-color:var(--good)}\n"
	".kept td:last-child{font-size:1rem}\n"
	"#only:checked~table .dropped{display:none}\n</style>\n";

/* Adds ` OPTION 'SELECTOR'`, quoted for a shell and then for HTML. */
static void add_option(struct buffer *out, const char *option, span selector)
{
	buffer_printf(out, "%s '", option);
	while (selector.data) {
		html_add_escaped(out, span_cut(&selector, '\''));
		buffer_add_string(out, selector.data ? "'\\''" : "'");
	}
}

/* Whether --body would bring back text of this box, all of which was dropped.
 */
static bool needs_removal(const struct body *body, const struct box *box,
			  node_id headline)
{
	const struct document *document = body->work->document;

	return box->totals.count &&
	       html_contains(document, body->root, box->node) &&
	       body_verdict(body, box->node) != VERDICT_KEPT &&
	       body_verdict(body, html_parent(document, box->node)) ==
		       VERDICT_KEPT &&
	       !(box->style & (STYLE_HIDDEN | STYLE_CAPTION)) &&
	       box->tag != TAG_FIGURE && box->node != headline;
}

/* Describes the largest parts of the root that were dropped. */
static void describe_removals(struct buffer *selector, const struct body *body,
			      node_id headline)
{
	const struct box *largest[REMOVAL_LIMIT + 1];
	size_t count = 0;

	vector_each(box, &body->work->boxes) {
		size_t at = count;

		if (!needs_removal(body, box, headline))
			continue;
		for (; at && largest[at - 1]->totals.size < box->totals.size;
		     at--)
			largest[at] = largest[at - 1];
		largest[at] = box;
		count += count < REMOVAL_LIMIT;
	}
	for (size_t i = 0; i < count; i++) {
		buffer_add_string(selector, i ? ", " : "");
		describe_element(selector, body->work->document,
				 largest[i]->node);
	}
}

static void add_selectors(struct buffer *out, const struct body *body,
			  node_id headline)
{
	struct buffer selector = {0};

	describe_element(&selector, body->work->document, body->root);
	buffer_add_string(out, "<dt>Body<dd><code id=\"body\">");
	add_option(out, "--body", buffer_span(&selector));
	buffer_add_string(out, "</code> <a href=\"#start\">Go to it</a>\n");
	selector.size = 0;
	describe_removals(&selector, body, headline);
	if (selector.size) {
		buffer_add_string(out, "<dt>Without<dd><code id=\"remove\">");
		add_option(out, "--remove", buffer_span(&selector));
		buffer_add_string(out, "</code>\n");
	}
	buffer_free(&selector);
}

static void add_summary(struct buffer *out, const struct body *body,
			const struct page *page, const struct title *title)
{
	size_t kept = 0;

	vector_each(block, &body->blocks)
		kept += block->kept;
	buffer_add_string(out, "<dl>\n");
	if (page->url.data) {
		buffer_add_string(out, "<dt>Page<dd>");
		html_add_escaped(out, page->url);
	}
	buffer_printf(out, "\n<dt>Kept<dd>%zu of %zu blocks%s\n", kept,
		      body->blocks.count,
		      body->declared.data ? "; the body is only in the JSON-LD"
					  : "");
	buffer_printf(out, "<dt>Confidence<dd>%.2f\n", body->confidence);
	if (body->root)
		add_selectors(out, body, title->headline);
	buffer_add_string(out, "</dl>\n");
}

static const char *fate_of(const struct block *block)
{
	if (block->kept)
		return "kept";
	if (block->flags & BLOCK_HEADLINE)
		return "headline";
	if (block->flags & BLOCK_CAPTION)
		return "caption";
	if (block->flags & BLOCK_MENU)
		return "menu";
	if (block->flags & BLOCK_HIDDEN)
		return "hidden";
	return block->link_size > block->size / 2 ? "links" : "";
}

/* Adds `tag#id` or `tag.class`, and returns whether there was such a name. */
static bool add_name(struct buffer *out, struct document *document, node_id id)
{
	span names = span_head(html_raw_attribute(document, id, "class"), 200);
	span name = span_next_word(&names);
	char sign = name.size ? '.' : '#';

	if (!name.size)
		name = html_raw_attribute(document, id, "id");
	html_add_escaped(out, utf8_head(html_name(document, id), 40));
	if (name.size) {
		buffer_add_byte(out, sign);
		html_add_escaped(out, utf8_head(name, 40));
	}
	return name.size;
}

static void add_block(struct buffer *out, const struct body *body, size_t index,
		      bool is_start)
{
	const struct block *block = &body->blocks.items[index];
	struct document *document = body->work->document;

	buffer_printf(out,
		      "<tr class=\"%s\"%s style=\"--score:%.2f\">"
		      "<td>%.2f<td>%s<td>",
		      block->kept ? "kept" : "dropped",
		      is_start ? " id=\"start\"" : "", block->score,
		      block->score, fate_of(block));
	if (!add_name(out, document, block->element)) {
		buffer_add_string(out, " in ");
		add_name(out, document, html_parent(document, block->element));
	}
	buffer_add_string(out, "<td dir=\"auto\">");
	html_add_escaped(out, block->flags & BLOCK_MENU
				      ? html_text(document, block->element)
				      : block_text(body, index));
	buffer_add_byte(out, '\n');
}

void body_explain(struct buffer *out, const struct body *body,
		  struct page *page, const struct title *title)
{
	span name = title->text.data ? title->text : span_of("No title");
	bool started = false;

	buffer_add_string(out, head);
	buffer_add_string(out, "<title>");
	html_add_escaped(out, name);
	buffer_add_string(out, "</title>\n<h1 dir=\"auto\">");
	html_add_escaped(out, name);
	buffer_add_string(out, "</h1>\n");
	add_summary(out, body, page, title);
	buffer_add_string(
		out, "<input type=\"checkbox\" id=\"only\"> "
		     "<label for=\"only\">Show only what was kept</label>\n"
		     "<table>\n<thead><tr><th>Score<th>Fate<th>Element<th>Text"
		     "\n<tbody>\n");
	for (size_t i = 0; i < body->blocks.count; i++) {
		bool kept = body->blocks.items[i].kept;

		add_block(out, body, i, kept && !started);
		started |= kept;
	}
	buffer_add_string(out, "</table>\n</html>\n");
}
