#include "scrape/suggest.h"

#include "core/cli/output.h"
#include "core/utf8.h"
#include "page/describe.h"
#include "page/repeats.h"
#include "scrape/row_options.h"

enum {
	USUAL_LIMIT = 10,
	SAMPLE_COUNT = 3,
	SAMPLE_SIZE = 100,
	SPARE_TRIES = 30
};

/* Gathers what the selector would give if the user ran it. */
static void try_selector(struct suggester *suggester, struct page *page,
			 const struct gather_options *options)
{
	struct query *query = &suggester->query;
	struct xpath_tree tree = {&page->document};
	struct gather_options unlimited = *options;
	unlimited.limit = SIZE_MAX;
	query_free(query);
	if (query_compile(query, buffer_span(&suggester->selector), QUERY_CSS,
			  &suggester->json)) {
		query_begin(query, &tree);
		query_all(query, 0);
	}
	gather(&suggester->gathering, &unlimited, page, &query->hits, false);
}

static void fill_record(struct suggester *suggester, struct page *page,
			struct record *input)
{
	struct gathering *gathering = &suggester->gathering;
	struct record *record = &suggester->record;
	struct buffer *json = &suggester->json;
	json->size = 0;
	for (size_t i = 0; i < MINIMUM(gathering->kept.count, SAMPLE_COUNT);
	     i++) {
		span text = gathered_text(gathering, i);
		buffer_add_byte(json, i ? ',' : '[');
		json_add_string(json, utf8_head(text, SAMPLE_SIZE));
		if (text.size > SAMPLE_SIZE) {
			json->size--;
			buffer_add_string(json, "…\"");
		}
	}
	buffer_add_byte(json, ']');
	record_clear(record);
	record_lend_text(record, "selector", buffer_span(&suggester->selector));
	record_set_integer(record, "count", (int64_t)gathering->kept.count);
	record_set(record, "samples", buffer_span(json));
	json->size = 0;
	if (!output_printed_field(0) || output_prints("options"))
		row_options_add(json, &suggester->rows, page, input,
				&suggester->query.hits,
				buffer_span(&suggester->selector));
	record_lend_text(record, "options", buffer_span(json));
	record_lend_text(record, "source", page->url);
}

size_t suggest(struct suggester *suggester, struct job *job, struct page *page,
	       struct record *input, const struct gather_options *options)
{
	size_t limit =
		options->limit == SIZE_MAX ? USUAL_LIMIT : options->limit;
	size_t count = 0, wasted = 0;
	/* Each level of a deep nest is a list, and all get the same selector.
	 */
	float wasted_work = 0;
	table_clear(&suggester->said);
	for (size_t rank = 0;
	     count < limit && wasted < SPARE_TRIES && wasted_work < 1; rank++) {
		struct repeat list = page_repeat(page, rank);
		if (!list.count)
			break;
		if (list.is_covered)
			continue;
		suggester->selector.size = 0;
		float work =
			describe_group(&suggester->selector, &page->document,
				       list.members, list.count);
		try_selector(suggester, page, options);
		if (!suggester->gathering.kept.count ||
		    table_add(&suggester->said,
			      buffer_span(&suggester->selector))
			    ->value++) {
			wasted++;
			wasted_work += work;
			continue;
		}
		fill_record(suggester, page, input);
		job_emit(job, &suggester->record);
		count++;
	}
	return count;
}

void suggester_free(struct suggester *suggester)
{
	query_free(&suggester->query);
	gathering_free(&suggester->gathering);
	rows_free(&suggester->rows);
	table_free(&suggester->said);
	record_free(&suggester->record);
	buffer_free(&suggester->selector);
	buffer_free(&suggester->json);
}
