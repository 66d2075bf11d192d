#include "fuzz.h"

#include "fetch/net/robots.h"

/* The first line is also the path that is asked about. */
int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size)
{
	span text = {(const char *)data, size}, rest = text;
	struct robots robots = robots_parse(text, span_of("wash"));
	require(robots.delay_ms >= 0);
	require(robots_allow(&robots, span_cut(&rest, '\n')) || robots.rules);
	require(robots_allow(&robots, span_of("/robots.txt")));
	robots_free(&robots);
	return 0;
}
