#include "web/html/tag.h"

#include <endian.h>

#include "core/memory.h"
#include "core/simd.h"

const uint16_t tag_traits[TAG_COUNT] = {
#define TAG(identifier, name, traits) [TAG_##identifier] = (traits),
#include "web/html/tags.inc"
#undef TAG
};

static const char NAMES[TAG_COUNT][16] = {
#define TAG(identifier, name, traits) [TAG_##identifier] = {name},
#include "web/html/tags.inc"
#undef TAG
};

enum { SLOT_BITS = 11, SLOT_COUNT = 1 << SLOT_BITS };
static uint8_t slots[SLOT_COUNT];

/* Reads eight bytes, whatever the name's size. */
static inline size_t first_slot(span name)
{
	uint64_t start;
	memcpy(&start, name.data, sizeof start);
	start = (le64toh(start) | 0x2020202020202020)
		<< 8 * (8 - MINIMUM(name.size, 8));
	start ^= start >> 32;
	return start * 0x9E3779B97F4A7C15 >> (64 - SLOT_BITS);
}

__attribute__((constructor)) static void fill_slots(void)
{
	for (int tag = TAG_OTHER + 1; tag < TAG_COUNT; tag++) {
		size_t slot = first_slot(span_of(NAMES[tag]));
		while (slots[slot])
			slot = (slot + 1) % SLOT_COUNT;
		slots[slot] = (uint8_t)tag;
	}
}

const char *tag_name(enum tag tag)
{
	return NAMES[tag];
}

enum tag tag_find_padded(span name)
{
	const bytes16 places = {0, 1, 2,  3,  4,  5,  6,  7,
				8, 9, 10, 11, 12, 13, 14, 15};
	if (name.size >= sizeof(bytes16))
		return TAG_OTHER;
	bytes16 bytes = simd_load(name.data);
	bytes |= (bytes16)(bytes - 'A' < 26) & 0x20;
	bytes &= (bytes16)(places < (unsigned char)name.size);
	for (size_t slot = first_slot(name); slots[slot];
	     slot = (slot + 1) % SLOT_COUNT)
		if (simd_mask(bytes == simd_load(NAMES[slots[slot]])) == 0xFFFF)
			return slots[slot];
	return TAG_OTHER;
}

enum tag tag_find(span name)
{
	char padded[16] = {0};
	if (!name.size || name.size >= sizeof padded)
		return TAG_OTHER;
	memcpy(padded, name.data, name.size);
	return tag_find_padded((span){padded, name.size});
}
