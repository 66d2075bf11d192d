#include "fuzz.h"

#include "core/cli/view.h"
#include "core/record/claim.h"
#include "core/record/splitter.h"
#include "core/utf8.h"

/* What is read must be written as one valid line, and shown harmlessly. */
static void check_record(struct record *record)
{
	struct record view = {0};
	claim_end(record, claim_begin(record, BY_ARTICLE | BY_NEWS));
	record_as_pinned(record, &view);
	record_free(&view);
	struct buffer out = {0};
	record_write(record, &out);
	span line = buffer_span(&out);
	require(utf8_is_valid(line) && !json_check(line) &&
		!span_find_byte(line, '\n'));
	record_get_path(record, span_of("a.0.b"));
	view_add_record(&out, record, false);
	require(!span_find_byte(buffer_span(&out), '\033'));
	buffer_free(&out);
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size)
{
	span bytes = {(const char *)data, size};
	struct splitter splitter = {0};
	struct batch batch = {0};
	struct record record = {0};
	splitter_run(&splitter, span_head(bytes, size / 2), false, &batch);
	splitter_run(&splitter, bytes, true, &batch);
	vector_each(item, &batch.items)
		if (!record_parse(&record, (span){bytes.data + item->offset,
						  item->size}))
			check_record(&record);
	/* As a page's JSON-LD is read: unchecked. */
	for (struct json_walk walk = json_walk(bytes); json_next(&walk);)
		json_text(walk.value, &record.arena);
	record_free(&record);
	batch_free(&batch);
	return 0;
}
