/* A pattern, and then from the first line break a text: the index finds it. */
#include "core/pattern.h"
#include "core/pattern_index.h"
#include "core/utf8.h"
#include "fuzz.h"

static bool is_offered(span source, span text)
{
	struct pattern_index index = {0};
	pattern_numbers found = {0};
	pattern_index_add(&index, source);
	for (size_t i = 0; i < PATTERN_INDEX_FEW; i++)
		pattern_index_add(&index, span_of("other"));
	pattern_index_find(&index, text, &found);
	bool is_first = found.count && found.items[0] == 0;
	vector_free(&found);
	pattern_index_free(&index);
	return is_first;
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size)
{
	span text = {(const char *)data, size}, source = span_cut(&text, '\n');
	if (!text.data || !utf8_is_valid(text))
		return 0;
	struct buffer error = {0};
	struct pattern *pattern = pattern_compile(
		source, PATTERN_CASELESS | PATTERN_SELDOM_USED, &error);
	if (pattern) {
		require(is_offered(source, text) ||
			pattern_test(pattern, text) != PATTERN_FOUND);
		pattern_free(pattern);
	}
	buffer_free(&error);
	return 0;
}
