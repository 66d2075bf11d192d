/* robots-check FILE AGENT: prints 1 or 0 for each URL on standard input. */
#include <stdio.h>
#include <stdlib.h>

#include "core/file.h"
#include "fetch/net/robots.h"
#include "web/url/url.h"

int main(int argc, char **argv)
{
	struct buffer file = {0}, input = {0}, storage = {0};
	if (argc != 3 || !file_read(argv[1], SIZE_MAX / 2, &file) ||
	    !file_read("/dev/stdin", SIZE_MAX / 2, &input))
		exit(2);
	struct robots robots = robots_parse(buffer_span(&file),
					    robots_token(span_of(argv[2])));
	struct url url;
	for (span rest = buffer_span(&input); rest.size;) {
		if (!url_parse(&url, &storage, span_cut(&rest, '\n'), NULL))
			exit(2);
		span target = span_between(url.path.data, span_end(url.whole));
		printf("%d\n", robots_allow(&robots, target));
	}
	robots_free(&robots);
	buffer_free(&file);
	buffer_free(&input);
	buffer_free(&storage);
	return 0;
}
