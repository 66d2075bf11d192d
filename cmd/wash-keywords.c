/* Adds the words of each record's text, counted. */
#include <errno.h>
#include <inttypes.h>

#include "core/cli/filter.h"
#include "core/cli/output.h"
#include "core/file.h"
#include "core/limits.h"
#include "core/record/claim.h"
#include "text/words/phrases.h"
#include "text/words/quality.h"
#include "text/words/sketch.h"

#define NO_TOP SIZE_MAX

static const char *locale;
static string_list filtered, stop_files;
static size_t top = NO_TOP;
static bool phrases, total, quality, fingerprint, prints_rows, adds_keywords;

static const struct option_spec options[] = {
	{'l', "locale", "LANG",
	 "use this language's stop words (default: the\n"
	 "record's, else the text's); none keeps every word",
	 .text = &locale},
	{'x', "filter-keyword", "WORD", "leave out this word too",
	 .list = &filtered},
	{0, "stop-words", "FILE", "leave out the words in FILE too",
	 .list = &stop_files},
	{0, "phrases", NULL, "give names and terms, the most telling first",
	 .flag = &phrases},
	{0, "top", "N", "keep the N most frequent or telling, in order",
	 .number = &top},
	{0, "total", NULL, "make one tally of the whole input", .flag = &total},
	{0, "quality", NULL, "add `words` and `flaws`, in place of keywords",
	 .flag = &quality},
	{0, "fingerprint", NULL,
	 "add the keys that near-identical texts share, in\n"
	 "place of keywords",
	 .flag = &fingerprint},
	{0},
};

static const struct command command = {
	.name = "wash-keywords",
	.operands = "[FILE...]",
	.summary = "Add the keywords of each record's text, or of each line.",
	.examples =
		"wash-density story.html | wash-keywords --phrases --top 10\n"
		"wash-select 'h1, h2, h3' front.html | wash-keywords --total --top 20\n"
		"wash-keywords --total -l de -p word,count speech.txt\n"
		"wash-keywords --quality corpus.jsonl | wash-feed --where '!flaws' -f ndjson\n",
	.options = options,
	.takes = TAKES_JOBS | TAKES_PRINT | TAKES_KEEP_FAILED,
};

static struct keyword_rules rules;

static void read_rules(void)
{
	struct buffer text = {0};
	if (locale && !keywords_set_locale(&rules, span_of(locale), &text))
		die("%s", buffer_string(&text));
	vector_each(word, &filtered)
		keywords_stop(&rules, span_of(*word));
	vector_each(path, &stop_files) {
		text.size = 0;
		const char *error =
			file_read(*path, PAGE_SIZE_LIMIT, &text)
				? keywords_stop_listed(&rules,
						       buffer_span(&text))
				: strerror(errno);
		if (error)
			die("%s: %s", *path, error);
	}
	buffer_free(&text);
}

static void set_keywords(struct record *record, struct buffer *json)
{
	struct claim claim = claim_begin(record, BY_KEYWORDS);
	record_set(record, "keywords", buffer_span(json));
	claim_end(record, claim);
	json->size = 0;
}

static void set_row(struct record *record, const struct table_entry *word)
{
	record_set_text(record, "word", word->key);
	record_set_integer(record, "count", (int64_t)word->value);
}

static void list(struct tally *tally)
{
	if (top == NO_TOP)
		tally_list(tally);
	else
		tally_list_top(tally, top);
}

struct state {
	struct keyword_counter counter;
	struct phrase_finder finder;
	struct quality quality;
	struct buffer json;
};

static void set_quality(struct state *state, struct record *record, span text)
{
	quality_judge(&state->quality, text,
		      locale ? span_of(locale)
			     : record_text(record, "language"));
	struct claim claim = claim_begin(record, BY_QUALITY);
	record_set_integer(record, "words", (int64_t)state->quality.words);
	record_remove(record, "flaws");
	if (state->quality.flaws) {
		quality_add_flaws(&state->json, &state->quality);
		record_set(record, "flaws", buffer_span(&state->json));
	}
	claim_end(record, claim);
	state->json.size = 0;
}

static void set_fingerprint(struct state *state, struct record *record,
			    span text)
{
	uint64_t keys[SKETCH_KEY_COUNT];
	bool has_words = sketch_make_keys(keys, text, &state->json);
	state->json.size = 0;
	if (!has_words)
		return;
	for (size_t i = 0; i < SKETCH_KEY_COUNT; i++)
		buffer_printf(&state->json, "%c\"%016" PRIx64 "\"",
			      i ? ',' : '[', keys[i]);
	buffer_add_byte(&state->json, ']');
	struct claim claim = claim_begin(record, BY_FINGERPRINT);
	record_set(record, "fingerprint", buffer_span(&state->json));
	claim_end(record, claim);
	state->json.size = 0;
}

static void count(struct state *state, struct record *record, span text)
{
	span language = record_text(record, "language");
	if (phrases)
		phrases_find(&state->finder, &state->counter, &rules, text,
			     record_text(record, "title"), language, top);
	else
		keywords_count(&state->counter, &rules, text, language);
}

static void process(struct job *job, struct record *record)
{
	struct state *state = job->state;
	struct tally *tally = &state->counter.tally;
	span text = record_text(record, "text");
	bool is_page = !text.data && record_holds_page(record);
	/* A record with no text must not pass for one with no flaw. */
	if (quality && !is_page)
		set_quality(state, record, text.data ? text : span_of(""));
	if (fingerprint && text.data)
		set_fingerprint(state, record, text);
	if (text.data && adds_keywords)
		count(state, record, text);
	if (is_page)
		job_hint(job,
			 "this is a page, with no text yet; put "
			 "wash-density or wash-select before this command");
	if (total) {
		if (text.data)
			tally_pack(job->out, tally);
		return;
	}
	if (!text.data || !adds_keywords) {
		job_emit(job, record);
		return;
	}
	if (!phrases)
		list(tally);
	if (prints_rows) {
		vector_each(word, &tally->listed) {
			set_row(record, *word);
			job_emit(job, record);
		}
		return;
	}
	if (phrases)
		phrases_add_json(&state->json, &state->finder, tally);
	else
		tally_add_json(&state->json, tally);
	set_keywords(record, &state->json);
	job_emit(job, record);
}

static void merge(void *sum, span packed)
{
	tally_merge(sum, packed);
}

static void finish(void *sum, void *thread_state)
{
	(void)sum;
	struct state *state = thread_state;
	keyword_counter_free(&state->counter);
	phrase_finder_free(&state->finder);
	quality_free(&state->quality);
	buffer_free(&state->json);
}

static void write_total(struct tally *sum)
{
	struct buffer out = {0}, json = {0};
	struct record record = {0};
	list(sum);
	if (prints_rows) {
		vector_each(word, &sum->listed) {
			record_clear(&record);
			set_row(&record, *word);
			output_add_record(&out, &record);
		}
	} else if (output_is_view()) {
		tally_list_top(sum, top);
		tally_add_bars(&out, sum, output_has_colour());
	} else {
		tally_add_json(&json, sum);
		set_keywords(&record, &json);
		output_add_record(&out, &record);
	}
	output_write(buffer_span(&out));
	record_free(&record);
	buffer_free(&json);
	buffer_free(&out);
}

int main(int argc, char **argv)
{
	struct arguments arguments = options_parse(&command, argc, argv);
	read_rules();
	prints_rows =
		output_prints("word") || (total && output_prints("count"));
	if (total && arguments.keeps_failed)
		die("--total writes no records, so --keep-failed has none to keep");
	if (total && (quality || fingerprint))
		die("--total writes no records for --quality or --fingerprint to add to");
	adds_keywords = !(quality || fingerprint) || phrases || top != NO_TOP ||
			prints_rows || output_prints("keywords");
	struct tally sum = {0};
	struct filter filter = {
		.plain = PLAIN_TEXTS,
		.settings = &sum,
		.state_size = sizeof(struct state),
		.process = process,
		.deliver = total ? merge : NULL,
		.finish = finish,
	};
	if (filter_run(&filter, &arguments) && total)
		write_total(&sum);
	tally_free(&sum);
	keyword_rules_free(&rules);
	return report_status();
}
