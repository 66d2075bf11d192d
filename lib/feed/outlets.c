#include "feed/outlets.h"

#include "base/report.h"
#include "store/parcel.h"

static void open_outlet(struct outlets *outlets, const struct format *format,
			struct target *target)
{
	const struct feed_plan *plan = outlets->plan;
	struct outlet *outlet = &outlets->each[outlets->count++];
	bool is_feed = format_is_feed(format);
	/* Nothing is shown from an archive until the new records are safe. */
	outlet->streams = !is_feed && !plan->order.count && !plan->archive;
	outlet->ranking = (struct ranking){plan->limit, is_feed};
	writer_open(&outlet->writer, format, &plan->settings, target);
	if (!is_feed)
		writer_begin(&outlet->writer);
}

void outlets_open(struct outlets *outlets, const struct feed_plan *plan)
{
	*outlets = (struct outlets){plan};
	if (plan->settings.mongodb)
		open_outlet(outlets, &mongodb_format, NULL);
	if (plan->format) {
		outlets->target = target_open(plan->output);
		open_outlet(outlets, plan->format, outlets->target);
	}
}

void outlets_close(struct outlets *outlets)
{
	for (size_t i = 0; i < outlets->count; i++) {
		writer_close(&outlets->each[i].writer);
		ranking_free(&outlets->each[i].ranking);
	}
	if (outlets->target)
		target_close(outlets->target);
	hashset_free(&outlets->identities);
	sketch_index_free(&outlets->sketches);
}

const char *outlets_encode(const struct outlets *outlets,
			   struct encoder *encoder, struct record *record,
			   struct buffer *out)
{
	const char *any_fault = NULL;
	for (size_t i = 0; i < outlets->count; i++) {
		const struct writer *writer = &outlets->each[i].writer;
		size_t item = parcel_open(out);
		const char *fault = writer->format->encode(
			writer->settings, encoder, record, out);
		parcel_close(out, item);
		buffer_add_byte(out, !fault);
		any_fault = fault ? fault : any_fault;
	}
	return any_fault;
}

/* An outlet's item, or an absent span if it could not be encoded. */
static span item_in(span bundle, size_t outlet)
{
	span item = NO_SPAN;
	for (size_t i = 0; bundle.size && i <= outlet; i++) {
		item = parcel_take(&bundle);
		if (!*bundle.data)
			item = NO_SPAN;
		bundle = span_skip(bundle, 1);
	}
	return item;
}

static bool is_repeat(struct outlets *outlets, const struct marks *marks)
{
	return outlets->plan->unique &&
	       (!hashset_add(&outlets->identities, marks->identity) ||
		(marks->has_sketch &&
		 !sketch_index_add(&outlets->sketches, &marks->sketch)));
}

bool outlets_offer(struct outlets *outlets, const struct marks *marks, span key,
		   span bundle, uint64_t place)
{
	outlets->lacks_sort_field =
		!marks->has_sort_field &&
		(outlets->lacks_sort_field || !outlets->offered);
	outlets->offered++;
	if (is_repeat(outlets, marks))
		return false;
	bool wanted = false;
	for (size_t i = 0; i < outlets->count; i++) {
		struct outlet *outlet = &outlets->each[i];
		span item = item_in(bundle, i);
		if (!outlet->streams)
			wanted |=
				ranking_add(&outlet->ranking,
					    (struct pick){place, marks->entry,
							  marks->dating, key});
		else if (item.data &&
			 outlet->writer.count < outlets->plan->limit)
			writer_add(&outlet->writer, item);
	}
	return wanted;
}

bool outlets_can_fill(const struct outlets *outlets)
{
	for (size_t i = 0; i < outlets->count; i++)
		if (!outlets->each[i].streams)
			return false;
	return outlets->plan->limit != SIZE_MAX;
}

bool outlets_are_full(const struct outlets *outlets)
{
	for (size_t i = 0; i < outlets->count; i++)
		if (outlets->each[i].writer.count < outlets->plan->limit)
			return false;
	return outlets_can_fill(outlets);
}

void outlets_flush(struct outlets *outlets)
{
	for (size_t i = 0; i < outlets->count; i++)
		if (outlets->each[i].streams)
			writer_flush(&outlets->each[i].writer);
}

/* Calls `take` with the item of each rank; a feed's is a run of parcels. */
static void replay(struct outlets *outlets, size_t index, fetch_bundle *fetch,
		   void *store, void (*take)(struct writer *, span))
{
	struct outlet *outlet = &outlets->each[index];
	struct buffer parcels = {0};
	vector_each(rank, &outlet->ranking.ranks) {
		parcels.size = 0;
		for (size_t i = 0; i < rank->count; i++) {
			span item = item_in(fetch(store, rank->picks[i].place),
					    index);
			if (item.data && outlet->ranking.folds)
				parcel_add(&parcels, item);
			else if (item.data)
				take(&outlet->writer, item);
		}
		if (parcels.size)
			take(&outlet->writer, buffer_span(&parcels));
	}
	buffer_free(&parcels);
}

void outlets_finish(struct outlets *outlets, fetch_bundle *fetch, void *store)
{
	if (outlets->plan->order.count && outlets->lacks_sort_field)
		report_note("--sort: no record has the field '%.*s'",
			    SPAN_FORMAT(outlets->plan->order.items->path));
	for (size_t i = 0; i < outlets->count; i++) {
		struct writer *writer = &outlets->each[i].writer;
		ranking_finish(&outlets->each[i].ranking);
		if (format_is_feed(writer->format)) {
			replay(outlets, i, fetch, store,
			       writer->format->survey);
			writer_begin(writer);
		}
		replay(outlets, i, fetch, store, writer_add);
		writer_end(writer);
	}
	if (outlets->target)
		target_commit(outlets->target);
}
