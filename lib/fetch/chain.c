#include <errno.h>
#include <unistd.h>

#include "core/cli/output.h"
#include "core/draft.h"
#include "core/file.h"
#include "core/hash.h"
#include "core/limits.h"
#include "core/record/kind.h"
#include "core/utf8.h"
#include "extract/next_page/next_page.h"
#include "fetch/run.h"
#include "fetch/source/http_head.h"

#define MOST_IN_MEMORY (32 * MEGABYTE)

struct extent {
	uint64_t offset;
	size_t size;
};

struct chain {
	struct chain *next, **link_to_it;
	VECTOR(struct extent) filed; /* its first records */
	struct buffer held;          /* and the rest */
	uint32_t page_count;
	uint64_t last_hash;
};

uint32_t chain_part(const struct request *request)
{
	return request->chain ? request->chain->page_count + 1 : 1;
}

static span link_within(struct document *document, node_id root)
{
	for (node_id id = root; id < html_end(document, root); id++) {
		span link = html_is_element(document, id)
				    ? html_attribute(document, id, "href")
				    : NO_SPAN;
		if (link.size)
			return link;
	}
	node_id anchor = html_ancestor(document, root, TAG_A);
	return anchor ? html_attribute(document, anchor, "href") : NO_SPAN;
}

static bool find_selected(struct run *run, struct visit *visit, struct url *url)
{
	struct document *document = &visit_page(run, visit)->document;
	struct css_matcher *matcher = &run->chains.matcher;
	css_select(matcher, run->settings->next_selector, document);
	vector_each(id, &matcher->matches) {
		span link = link_within(document, *id);
		if (link.size && visit_resolve(run, visit, link, url))
			return true;
	}
	return false;
}

/* Goes back to the link as written if its query needs the page's charset. */
static bool find_guessed(struct run *run, struct visit *visit, struct url *url)
{
	struct page *page = visit_page(run, visit);
	struct document *document = &page->document;
	span found = next_page_find(page);
	if (!found.size)
		return false;
	for (node_id id = 1;
	     span_find_byte(found, '%') && id < document->nodes.count; id++) {
		enum tag tag = html_tag(document, id);
		span link = tag == TAG_A || tag == TAG_LINK
				    ? html_attribute(document, id, "href")
				    : NO_SPAN;
		span whole = utf8_count(link) == link.size
				     ? NO_SPAN
				     : page_resolve(page, link);
		if (span_equal(span_cut(&whole, '#'), found))
			return visit_resolve(run, visit, link, url);
	}
	return url_parse(url, &run->address, found, NULL);
}

span chain_find_next(struct run *run, struct visit *visit)
{
	struct url here = run_page_url(visit->parent.request), url;
	span announced = http_head_next_link(visit->head);
	bool is_found = false;
	if (run->settings->next_selector && visit->html.data)
		is_found = find_selected(run, visit, &url);
	else if (announced.data)
		is_found = url_parse(&url, &run->address, announced, &here);
	else if (visit->html.data)
		is_found = find_guessed(run, visit, &url);
	if (!is_found || run_page_key(run, &url) == run_page_key(run, &here) ||
	    gates_url_logs_out(&url))
		return NO_SPAN;
	struct buffer *text = &run->chains.next_url;
	text->size = 0;
	bool keeps_route = run->settings->browser && url_route(&url).size;
	url_add_without_login(text,
			      keeps_route ? url : url_without_fragment(url));
	return buffer_span(text);
}

bool chain_repeats(const struct request *request, span body)
{
	return request->chain && request->chain->last_hash == hash_span(body);
}

static struct chain *chain_of(struct chains *chains, struct request *request)
{
	if (request->chain)
		return request->chain;
	struct chain *chain = xmalloc(sizeof *chain);
	*chain = (struct chain){chains->first, &chains->first};
	if (chains->first)
		chains->first->link_to_it = &chain->next;
	return chains->first = request->chain = chain;
}

static _Noreturn void fail_file(void)
{
	die("%s: %s (TMPDIR names the folder for temporary files)",
	    draft_temporary_folder(), strerror(errno));
}

static void forget_held(struct chains *chains, struct chain *chain)
{
	chains->size_in_memory -= chain->held.size;
	buffer_free(&chain->held);
}

static void move_to_file(struct chains *chains, struct chain *chain)
{
	if (!chains->file_size)
		chains->file = draft_open(draft_temporary_folder(), 0600);
	if (chains->file < 0 ||
	    !file_write_all(chains->file, buffer_span(&chain->held)))
		fail_file();
	vector_push(&chain->filed,
		    (struct extent){chains->file_size, chain->held.size});
	chains->file_size += chain->held.size;
	forget_held(chains, chain);
}

static void write_held(struct run *run, struct chain *chain)
{
	struct emitter *emitter = &run->emitter;
	vector_each(extent, &chain->filed) {
		if (!file_read_at(run->chains.file, extent->offset,
				  extent->size, &emitter->out))
			fail_file();
		emit_flush(run, emitter);
	}
	chain->filed.count = 0;
	buffer_add(&emitter->out, buffer_span(&chain->held));
	forget_held(&run->chains, chain);
}

void chain_emit(struct run *run, struct request *request, bool has_next)
{
	/* If no other record can come, there is nothing to wait for. */
	bool is_alone = !run->has_input && run_is_idle(run) &&
			!(request->share && request->share->first);
	if (!has_next || is_alone) {
		if (request->chain)
			write_held(run, request->chain);
		emit_record(run, &run->emitter);
		return;
	}
	struct chains *chains = &run->chains;
	struct chain *chain = chain_of(chains, request);
	size_t before = chain->held.size;
	output_add_record(&chain->held, &run->emitter.record);
	chains->size_in_memory += chain->held.size - before;
	if (chains->size_in_memory > MOST_IN_MEMORY && chain->held.size)
		move_to_file(chains, chain);
}

/* The user's fields go on, but the link that they came with was the first's. */
static char *fields_for_next(struct run *run, const struct request *request)
{
	struct record *record = emit_begin(&run->emitter, request->fields);
	struct buffer text = {0};
	record_remove(record, "href");
	record_remove(record, "link_text");
	if (record_is_entry(record))
		record_remove(record, "guid");
	record_set_text(record, "source", span_of(request->url));
	record_write(record, &text);
	char *fields = span_duplicate(buffer_span(&text));
	buffer_free(&text);
	return fields;
}

void chain_go_on(struct run *run, struct visit *visit, span next_url)
{
	struct request *request = visit->request;
	struct url url;
	if (!url_parse(&url, &run->address, next_url, NULL) ||
	    hashset_has(&run->requested, run_page_key(run, &url)) ||
	    !links_may_follow(run, url.whole))
		return;
	if (chain_part(request) > run->settings->depth) {
		report_note("%s: its next page is past --depth %zu",
			    request->url, run->settings->depth);
		return;
	}
	struct request *next = request_linked(&url, visit->parent.request,
					      visit->parent.is_private);
	next->purpose = FOR_PAGE;
	next->fields = fields_for_next(run, request);
	request_pass_cookies(request, next);
	next->chain = chain_of(&run->chains, request);
	request->chain = NULL;
	next->chain->page_count++;
	next->chain->last_hash = hash_span(visit->body);
	if (intake_is_wanted(run, next))
		queue_add_first(&run->queue, next, run->now);
	else
		run_end_request(run, next);
}

static void finish(struct run *run, struct chain *chain)
{
	write_held(run, chain);
	*chain->link_to_it = chain->next;
	if (chain->next)
		chain->next->link_to_it = chain->link_to_it;
	vector_free(&chain->filed);
	free(chain);
}

void chain_end(struct run *run, struct request *request)
{
	if (request->chain)
		finish(run, request->chain);
	request->chain = NULL;
}

void chain_flush(struct run *run, const struct request *request)
{
	if (request->chain)
		write_held(run, request->chain);
}

void chains_finish(struct run *run)
{
	struct chains *chains = &run->chains;
	for (struct chain *chain = chains->first, *next; chain; chain = next) {
		next = chain->next;
		finish(run, chain);
		emit_flush(run, &run->emitter);
	}
	if (chains->file_size)
		close(chains->file);
	css_matcher_free(&chains->matcher);
	buffer_free(&chains->next_url);
}
