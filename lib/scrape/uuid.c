/*
 * A call to libuuid costs more than the rest of a nugget, so it is asked for
 * the time only now and then, and the ticks after that are counted off here.
 * Each source has its own random node, which keeps threads and processes apart.
 */
#include "scrape/uuid.h"

#include <endian.h>
#include <uuid/uuid.h>

#include "core/memory.h"

enum { STALE_MS = 100, NODE = 10 };

/* The layout of the first eight bytes, as one big-endian number. */
static uint64_t time_fields(uint64_t ticks)
{
	return ticks << 32 | (ticks >> 32 & 0xFFFF) << 16 | 0x1000 |
	       ticks >> 48;
}

static uint64_t ticks_of(const uuid_t uuid)
{
	uint64_t fields;
	memcpy(&fields, uuid, sizeof fields);
	fields = be64toh(fields);
	return fields >> 32 | (fields >> 16 & 0xFFFF) << 32 |
	       (fields & 0xFFF) << 48;
}

static void ask_library(struct uuid_source *source)
{
	if (!source->ticks) {
		uuid_generate_random(source->bytes);
		/* The multicast bit shows that it is no network card's. */
		source->bytes[NODE] |= 1;
	}
	uuid_t timed;
	uuid_generate_time(timed);
	source->ticks = MAXIMUM(source->ticks, ticks_of(timed));
}

static void write_whole(struct uuid_source *source)
{
	char *text = source->last_whole.text;
	uint64_t fields = htobe64(time_fields(source->ticks));
	memcpy(source->bytes, &fields, sizeof fields);
	uuid_unparse_lower(source->bytes, text + 1);
	text[0] = text[sizeof source->last_whole.text - 1] = '"';
}

span uuid_next(struct uuid_source *source, int64_t now_ms,
	       struct uuid_json *out)
{
	bool is_stale = !source->ticks || now_ms - source->asked_ms >= STALE_MS;
	if (is_stale) {
		ask_library(source);
		source->asked_ms = now_ms;
	}
	if (is_stale || !(source->ticks & 0xFF))
		write_whole(source);
	/* In between, only the two digits of the lowest byte change. */
	*out = source->last_whole;
	out->text[7] = "0123456789abcdef"[source->ticks >> 4 & 15];
	out->text[8] = "0123456789abcdef"[source->ticks & 15];
	source->ticks++;
	return (span){out->text, sizeof out->text};
}
