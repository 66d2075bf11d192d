#include "feed/holdback.h"

#include "feed/store/frame.h"

/* A version that failed the tests has only names, to hide the older ones. */
struct packet {
	span bytes, names;
	bool is_marked, has_passed;
	span key;
	struct record_keys keys;
	span bundle;
};

static void add_names(struct buffer *out, struct encoder *encoder,
		      struct record *record)
{
	version_names names = {0};
	bool is_marked = false;
	if (record_has(record, "first_seen")) {
		if (!record_has(record, "url"))
			identity_of(&encoder->identity, record);
		is_marked =
			version_names_of(&names, &encoder->identity, record);
	}
	frame_add(out, (span){(const char *)names.items,
			      names.count * sizeof *names.items});
	buffer_add(out, BYTES_OF(is_marked));
	vector_free(&names);
}

const char *holdback_pack(const struct holdback *holdback,
			  struct encoder *encoder, struct record *record,
			  bool has_passed, struct buffer *out)
{
	if (!has_passed && !record_has(record, "first_seen"))
		return NULL;
	const struct feed_plan *plan = holdback->destinations->plan;
	const char *fault = NULL;
	size_t packet = frame_open(out);
	add_names(out, encoder, record);
	if (has_passed) {
		size_t key = frame_open(out);
		struct record_keys keys =
			record_keys_of(plan, encoder, record, out);
		frame_close(out, key);
		buffer_add(out, BYTES_OF(keys));
		fault = destinations_encode(holdback->destinations, encoder,
					    record, out);
	}
	frame_close(out, packet);
	return fault;
}

static void unpack(struct packet *packet, span bytes)
{
	packet->bytes = bytes;
	packet->names = frame_take(&bytes);
	frame_take_object(&bytes, &packet->is_marked, sizeof packet->is_marked);
	packet->has_passed = bytes.size;
	if (!packet->has_passed)
		return;
	packet->key = frame_take(&bytes);
	frame_take_object(&bytes, &packet->keys, sizeof packet->keys);
	packet->bundle = bytes;
}

static void offer(struct holdback *holdback, const struct packet *packet)
{
	if (packet->has_passed &&
	    destinations_offer(holdback->destinations, &packet->keys,
			       packet->key, packet->bundle,
			       spool_end(&holdback->bundles)))
		spool_add(&holdback->bundles, packet->bundle);
}

static bool may_come_whole(const struct feed_plan *plan,
			   const struct packet *packet)
{
	if (!packet->has_passed || packet->keys.is_archived ||
	    !packet->keys.clues.exact)
		return false;
	enum completeness completeness = packet->keys.clues.completeness;
	/* A feed has an order of its own, so waiting costs it nothing. */
	return packet->keys.is_entry
		       ? completeness != STORY_WHOLE
		       : plan->unique && completeness == STORY_PROVISIONAL;
}

static void take(struct holdback *holdback, const struct packet *packet)
{
	uint64_t place = spool_end(&holdback->packets);
	if (packet->names.size) {
		version_names *names = &holdback->names;
		names->count = packet->names.size / sizeof *names->items;
		vector_reserve(names, names->count);
		memcpy(names->items, packet->names.data, packet->names.size);
		versions_add(&holdback->versions, names, packet->is_marked,
			     place);
	} else if (may_come_whole(holdback->destinations->plan, packet)) {
		vector_push(
			&holdback->incomplete[packet->keys.clues.completeness],
			place);
	} else if (holdback->versions.places.count) {
		/* It must stay behind the lines that wait. */
		vector_push(&holdback->versions.places, place);
	} else {
		offer(holdback, packet);
		return;
	}
	spool_add(&holdback->packets, packet->bytes);
}

void holdback_take(struct holdback *holdback, span packets)
{
	/* In groups, so that their look-ups wait for memory together. */
	struct packet group[8];
	while (packets.size) {
		size_t count = 0;
		for (; packets.size && count < COUNT_OF(group); count++) {
			unpack(&group[count], frame_take(&packets));
			if (group[count].has_passed)
				folding_prefetch(
					&holdback->destinations->folding,
					&group[count].keys);
		}
		for (size_t i = 0; i < count; i++)
			take(holdback, &group[i]);
	}
}

static void offer_from(struct holdback *holdback, uint64_t place)
{
	if (place == VERSION_GONE)
		return;
	struct packet packet;
	unpack(&packet, spool_read(&holdback->packets, &place));
	offer(holdback, &packet);
}

void holdback_release(struct holdback *holdback)
{
	vector_each(place, &holdback->versions.places)
		offer_from(holdback, *place);
	for (size_t i = COUNT_OF(holdback->incomplete); i--;)
		vector_each(place, &holdback->incomplete[i])
			offer_from(holdback, *place);
}

span holdback_fetch(void *store, uint64_t place)
{
	struct holdback *holdback = store;
	return spool_read(&holdback->bundles, &place);
}

void holdback_free(struct holdback *holdback)
{
	spool_free(&holdback->bundles);
	spool_free(&holdback->packets);
	versions_free(&holdback->versions);
	for (size_t i = 0; i < COUNT_OF(holdback->incomplete); i++)
		vector_free(&holdback->incomplete[i]);
	vector_free(&holdback->names);
}
