#include "fuzz.h"

#include "fetch/source/listing.h"

static void take(void *context, const struct listing_entry *entry)
{
	(void)context;
	require(span_starts(entry->href, "http"));
	require(!span_find_byte(entry->text, '\n'));
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size)
{
	struct listing listing = {span_of("http://example.com/a/"),
				  .take = take, .may_be_text = true};
	listing_read(&listing, (span){(const char *)data, size});
	return 0;
}
