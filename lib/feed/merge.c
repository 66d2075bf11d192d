#include "feed/merge.h"

#include "core/hash.h"
#include "core/report.h"
#include "feed/store/frame.h"

void merge_encode(struct buffer *out, struct encoder *encoder,
		  struct record *record, struct date now)
{
	identity_of(&encoder->identity, record);
	uint64_t identity = hash_span(encoder->identity.key);
	buffer_add(out, BYTES_OF(identity));
	struct date seen = dating_of(record).seen;
	encoder->text.size = 0;
	date_add_iso(&encoder->text, seen.precision ? seen : now);
	archive_encode(out, record, buffer_span(&encoder->text));
}

static uint64_t take_identity(span *arrival)
{
	uint64_t identity;
	frame_take_object(arrival, &identity, sizeof identity);
	return identity;
}

void merge_collect(struct merge *merge, span arrival)
{
	span line = arrival;
	if (hashset_add(&merge->arrived, take_identity(&line)))
		spool_add(&merge->arrivals, arrival);
}

static void report_once(struct merge *merge, uint64_t place, const char *fault)
{
	if (hashset_add(&merge->damaged, hash_span(BYTES_OF(place))))
		report_failure("%s: line %zu: %s", merge->archive.file.name,
			       archive_line_number(&merge->archive, place),
			       fault);
}

static bool parse(struct merge *merge, span line, uint64_t place)
{
	const char *fault = record_parse(&merge->record, line);
	if (fault)
		report_once(merge, place, fault);
	return !fault;
}

static struct record_keys mark(struct merge *merge)
{
	merge->scratch.size = 0;
	return record_keys_of(merge->destinations->plan, &merge->encoder,
			      &merge->record, &merge->scratch);
}

static void offer_lines(struct merge *merge)
{
	bool may_skim =
		record_keys_need_only_skimming(merge->destinations->plan);
	span line;
	for (uint64_t place; archive_next(&merge->archive, &line, &place);) {
		struct record_keys keys = {0};
		if (may_skim && archive_skim(line, &merge->record))
			keys = mark(merge);
		/* Only a sound line may turn an arrival away. */
		if (!keys.has_link ||
		    hashset_has(&merge->arrived, keys.identity)) {
			if (!parse(merge, line, place))
				continue;
			keys = mark(merge);
			if (hashset_has(&merge->arrived, keys.identity))
				hashset_add(&merge->already_stored,
					    keys.identity);
		}
		destinations_offer(merge->destinations, &keys,
				   buffer_span(&merge->scratch), NO_SPAN,
				   place);
	}
}

void merge_run(struct merge *merge, const char *path,
	       struct destinations *destinations)
{
	merge->destinations = destinations;
	archive_open(&merge->archive, path);
	offer_lines(merge);
	for (uint64_t place = 0; place < spool_end(&merge->arrivals);) {
		span line = spool_read(&merge->arrivals, &place);
		if (!hashset_has(&merge->already_stored, take_identity(&line)))
			archive_append(&merge->archive, line);
	}
	archive_sync(&merge->archive);
	hashset_free(&merge->arrived);
	offer_lines(merge);
}

span merge_fetch(void *store, uint64_t place)
{
	struct merge *merge = store;
	if (!parse(merge, archive_line(&merge->archive, place), place))
		return NO_SPAN;
	merge->scratch.size = 0;
	const char *fault =
		destinations_encode(merge->destinations, &merge->encoder,
				    &merge->record, &merge->scratch);
	if (fault)
		report_once(merge, place, fault);
	return buffer_span(&merge->scratch);
}

void merge_close(struct merge *merge)
{
	archive_close(&merge->archive);
	spool_free(&merge->arrivals);
	hashset_free(&merge->already_stored);
	hashset_free(&merge->damaged);
	encoder_free(&merge->encoder);
	record_free(&merge->record);
	buffer_free(&merge->scratch);
}
