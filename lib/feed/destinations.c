#include "feed/destinations.h"

#include <errno.h>

#include "core/file.h"
#include "core/record/subscriptions.h"
#include "core/report.h"
#include "feed/format/xml.h"
#include "feed/store/frame.h"

static void open_destination(struct destinations *destinations,
			     const struct format *format, struct target *target)
{
	const struct feed_plan *plan = destinations->plan;
	struct destination *destination =
		&destinations->each[destinations->count++];
	bool is_feed = format_is_feed(format);
	/* Nothing is shown from an archive until the new records are safe. */
	destination->streams = !is_feed && !plan->order.count && !plan->archive;
	destination->ranking = (struct ranking){plan->limit, is_feed};
	writer_open(&destination->writer, format, &plan->settings, target);
	if (!is_feed)
		writer_begin(&destination->writer);
}

void destinations_open(struct destinations *destinations,
		       const struct feed_plan *plan)
{
	*destinations = (struct destinations){plan};
	if (plan->settings.mongodb)
		open_destination(destinations, &mongodb_format, NULL);
	if (plan->format) {
		const char *folder = plan->settings.folder;
		/* The list of a folder's feeds is XML, whatever they are. */
		if (folder && format_is_feed(plan->format))
			xml_load();
		if (folder && !file_make_folders(span_of(folder)))
			die("%s: %s", folder, strerror(errno));
		if (!folder && !plan->settings.database)
			destinations->target = target_open(plan->output);
		open_destination(destinations, plan->format,
				 destinations->target);
	}
}

void destinations_close(struct destinations *destinations)
{
	for (size_t i = 0; i < destinations->count; i++) {
		writer_close(&destinations->each[i].writer);
		ranking_free(&destinations->each[i].ranking);
	}
	if (destinations->target)
		target_close(destinations->target);
	output_folder_free(&destinations->folder);
	folding_free(&destinations->folding);
}

static const char *add_item(struct buffer *out, const struct writer *writer,
			    struct encoder *encoder, struct record *record)
{
	size_t item = frame_open(out);
	const char *fault =
		writer->format->encode(writer->settings, encoder, record, out);
	frame_close(out, item);
	buffer_add_byte(out, !fault);
	return fault;
}

const char *destinations_encode(const struct destinations *destinations,
				struct encoder *encoder, struct record *record,
				struct buffer *out)
{
	const char *any_fault = NULL;
	const struct writer *writer = NULL;
	for (size_t i = 0; i < destinations->count; i++) {
		writer = &destinations->each[i].writer;
		const char *fault = add_item(out, writer, encoder, record);
		any_fault = fault ? fault : any_fault;
	}
	if (!writer || !destinations->plan->output_folder)
		return any_fault;
	/* The folder is last, and has an item for each feed of the record. */
	struct record view = {0};
	for (struct json_walk w = json_walk(subscriptions_others(record));
	     json_next(&w);) {
		subscription_view(&view, record, w.value);
		const char *fault = add_item(out, writer, encoder, &view);
		any_fault = fault ? fault : any_fault;
	}
	record_free(&view);
	return any_fault;
}

/* A destination's item, or an absent span if it could not be encoded. */
static span item_in(span bundle, size_t destination)
{
	span item = NO_SPAN;
	for (size_t i = 0; bundle.size && i <= destination; i++) {
		item = frame_take(&bundle);
		if (!*bundle.data)
			item = NO_SPAN;
		bundle = span_skip(bundle, 1);
	}
	return item;
}

static bool writes_folder(const struct destinations *destinations, size_t index)
{
	return destinations->plan->output_folder &&
	       index == destinations->count - 1;
}

static bool add_to_files(struct destinations *destinations, span names,
			 struct ranking_pick pick)
{
	bool wanted = false;
	for (; names.size; pick.variant++)
		wanted |=
			ranking_add(output_folder_ranking(&destinations->folder,
							  destinations->plan,
							  frame_take(&names)),
				    pick);
	return wanted;
}

bool destinations_offer(struct destinations *destinations,
			const struct record_keys *keys, span key, span bundle,
			uint64_t place)
{
	destinations->lacks_sort_field =
		!keys->has_sort_field &&
		(destinations->lacks_sort_field || !destinations->offered);
	destinations->offered++;
	uint64_t entry;
	if (!folding_add(&destinations->folding, destinations->plan, keys,
			 &entry))
		return false;
	span files =
		destinations->plan->output_folder ? frame_take(&key) : NO_SPAN;
	struct ranking_pick pick = {destinations->offered, place, entry,
				    keys->dating, .key = key};
	bool wanted = false;
	for (size_t i = 0; i < destinations->count; i++) {
		struct destination *destination = &destinations->each[i];
		span item = item_in(bundle, i);
		if (writes_folder(destinations, i))
			wanted |= add_to_files(destinations, files, pick);
		else if (!destination->streams)
			wanted |= ranking_add(&destination->ranking, pick);
		else if (item.data &&
			 destination->writer.count < destinations->plan->limit)
			writer_add(&destination->writer, item);
	}
	return wanted;
}

bool destinations_can_fill(const struct destinations *destinations)
{
	for (size_t i = 0; i < destinations->count; i++)
		if (!destinations->each[i].streams)
			return false;
	return destinations->plan->limit != SIZE_MAX;
}

bool destinations_are_full(const struct destinations *destinations)
{
	for (size_t i = 0; i < destinations->count; i++)
		if (destinations->each[i].writer.count <
		    destinations->plan->limit)
			return false;
	return destinations_can_fill(destinations);
}

void destinations_flush(struct destinations *destinations)
{
	for (size_t i = 0; i < destinations->count; i++)
		if (destinations->each[i].streams)
			writer_flush(&destinations->each[i].writer);
}

/* Where one destination's waiting items are. */
struct waiting_items {
	const struct destinations *destinations;
	size_t index;
	fetch_bundle *fetch;
	void *store;
};

/* Calls `take` with the item of each rank; a feed's is a run of frames. */
static void replay(const struct waiting_items *items, struct writer *writer,
		   const struct ranking *ranking,
		   void (*take)(struct writer *, span))
{
	struct buffer frames = {0};
	vector_each(rank, &ranking->ranks) {
		frames.size = 0;
		for (size_t i = 0; i < rank->count; i++) {
			const struct ranking_pick *pick = &rank->picks[i];
			span item =
				item_in(items->fetch(items->store, pick->place),
					items->index + pick->variant);
			if (item.data && ranking->folds)
				frame_add(&frames, item);
			else if (item.data)
				take(writer, item);
		}
		writer->takes_spare_id = hashset_has(
			&items->destinations->folding.holders.displaced,
			rank->picks->group);
		if (frames.size)
			take(writer, buffer_span(&frames));
	}
	buffer_free(&frames);
}

static void write_in_order(void *items, struct writer *writer,
			   struct ranking *ranking)
{
	ranking_finish(ranking);
	if (format_is_feed(writer->format)) {
		replay(items, writer, ranking, writer->format->survey);
		writer_begin(writer);
	}
	replay(items, writer, ranking, writer_add);
	writer_end(writer);
}

static size_t count_picks(const struct ranking *ranking)
{
	size_t count = 0;
	vector_each(rank, &ranking->ranks)
		count += rank->count;
	return count;
}

size_t destinations_count_written(const struct destinations *destinations)
{
	const struct destination *last =
		&destinations->each[destinations->count - 1];
	size_t count = last->streams ? last->writer.count
				     : count_picks(&last->ranking);
	vector_each(ranking, &destinations->folder.rankings)
		count += count_picks(ranking);
	return count;
}

void destinations_finish(struct destinations *destinations, fetch_bundle *fetch,
			 void *store)
{
	if (destinations->plan->order.count && destinations->lacks_sort_field)
		report_note("--sort: no record has the field '%.*s'",
			    SPAN_FORMAT(destinations->plan->order.items->path));
	id_holders_finish(&destinations->folding.holders);
	for (size_t i = 0; i < destinations->count; i++) {
		struct destination *each = &destinations->each[i];
		struct waiting_items items = {destinations, i, fetch, store};
		if (writes_folder(destinations, i))
			output_folder_write(&destinations->folder,
					    destinations->plan, write_in_order,
					    &items);
		else
			write_in_order(&items, &each->writer, &each->ranking);
	}
}
