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
		source->bytes[NODE] |=
			1; /* multicast: no network card's address */
	}
	uuid_t timed;
	uuid_generate_time(timed);
	source->ticks = MAXIMUM(source->ticks, ticks_of(timed));
}

span uuid_next(struct uuid_source *source, int64_t now_ms,
	       struct uuid_json *out)
{
	if (!source->ticks || now_ms - source->asked_ms >= STALE_MS) {
		ask_library(source);
		source->asked_ms = now_ms;
	}
	uint64_t fields = htobe64(time_fields(source->ticks++));
	memcpy(source->bytes, &fields, sizeof fields);
	uuid_unparse_lower(source->bytes, out->text + 1);
	out->text[0] = out->text[sizeof out->text - 1] = '"';
	return (span){out->text, sizeof out->text};
}
