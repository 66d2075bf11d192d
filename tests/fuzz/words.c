#include "fuzz.h"

#include "core/record/json.h"
#include "core/utf8.h"
#include "text/words/fold.h"
#include "text/words/language.h"
#include "text/words/phrases.h"
#include "text/words/quality.h"
#include "text/words/sketch.h"

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size)
{
	static struct keyword_counter counter;
	span text = {(const char *)data, size};
	struct keyword_rules rules = {0};
	struct buffer out = {0};
	keywords_stop_listed(&rules, span_head(text, size / 2));
	keywords_count(&counter, &rules, text, span_head(text, 3));
	tally_list_top(&counter.tally, 50);
	tally_add_json(&out, &counter.tally);
	require(!json_check(buffer_span(&out)));
	static struct phrase_finder finder;
	phrases_find(&finder, &counter, &rules, text, span_head(text, 20),
		     NO_SPAN, 5);
	out.size = 0;
	phrases_add_json(&out, &finder, &counter.tally);
	require(!json_check(buffer_span(&out)));
	static struct quality quality;
	quality_judge(&quality, text, span_head(text, 2));
	require(quality.words <= size);
	uint64_t keys[SKETCH_KEY_COUNT];
	sketch_make_keys(keys, text, &out);
	fold_add(&out, text);
	require(utf8_is_valid(buffer_span(&out)));
	struct language language = language_detect(text, span_head(text, 8));
	require(!language.code[sizeof language.code - 1]);
	keyword_rules_free(&rules);
	buffer_free(&out);
	return 0;
}
