#include "core/hash.h"

#define XXH_INLINE_ALL
#include <xxhash.h>

uint64_t hash_span(span bytes)
{
	return XXH3_64bits(bytes.data, bytes.size);
}
