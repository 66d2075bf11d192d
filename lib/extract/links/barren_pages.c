#include "extract/links/barren_pages.h"

#include "core/hash.h"
#include "core/report.h"

enum { MOST_NAMED = 10 };

static void end_run(struct barren_pages *pages)
{
	span source = buffer_span(&pages->source);
	if (pages->has_story)
		hashset_add(&pages->fruitful, hash_span(source));
	else if (source.size)
		table_add(&pages->doubtful, source);
	pages->source.size = 0;
	pages->has_story = false;
}

void barren_pages_add(struct barren_pages *pages, span source, bool is_story)
{
	if (!span_equal(source, buffer_span(&pages->source))) {
		end_run(pages);
		buffer_add(&pages->source, source);
	}
	pages->has_story |= is_story;
}

static void free_pages(struct barren_pages *pages)
{
	table_free(&pages->doubtful);
	hashset_free(&pages->fruitful);
	buffer_free(&pages->source);
}

void barren_pages_merge(struct barren_pages *sum, struct barren_pages *part)
{
	end_run(part);
	vector_each(page, &part->doubtful.entries)
		table_add(&sum->doubtful, page->key);
	for (size_t i = 0; i < part->fruitful.slot_count; i++)
		if (part->fruitful.slots[i])
			hashset_add(&sum->fruitful, part->fruitful.slots[i]);
	free_pages(part);
}

void barren_pages_report(struct barren_pages *sum)
{
	size_t count = 0;
	vector_each(page, &sum->doubtful.entries)
		if (!hashset_has(&sum->fruitful, page->hash) &&
		    count++ < MOST_NAMED)
			report_note(
				"%s: no link is a story; --explain says why",
				page->key.data);
	if (count > MOST_NAMED)
		report_note("nor is any on %zu more pages", count - MOST_NAMED);
	free_pages(sum);
}
