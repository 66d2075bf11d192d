#include "fuzz.h"

#include "core/record/json.h"
#include "fetch/source/listing.h"

static void take(void *context, const struct listing_entry *entry)
{
	(void)context;
	require(entry->href.size ? span_starts(entry->href, "http")
				 : entry->channel.size);
	span lists[] = {entry->tags, entry->enclosures, entry->channel};
	for (size_t i = 0; i < 3; i++)
		require(!lists[i].size || !json_check(lists[i]));
	require(!span_find_byte(entry->text, '\n'));
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size)
{
	struct listing listing = {span_of("http://example.com/a/"),
				  .take = take, .may_be_text = true};
	listing_read(&listing, (span){(const char *)data, size});
	return 0;
}
