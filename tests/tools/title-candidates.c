/* Replaces each page with the candidates for its title, for training. */
#include "core/cli/filter.h"
#include "extract/title/title.h"
#include "extract/title/title_search.h"

struct state {
	struct page page;
	struct metadata metadata;
	struct title title;
	struct buffer json;
};

static void add_candidate(struct buffer *out, const struct title_search *search,
			  size_t index)
{
	buffer_add_string(out, "{\"text\":");
	json_add_string(out, search->candidates[index].text);
	for (size_t i = 0; i < TITLE_FEATURE_COUNT; i++)
		buffer_printf(out, "%s%d", i ? "," : ",\"features\":[",
			      search->features[i][index]);
	buffer_add_string(out, "]}");
}

static void process(struct job *job, struct record *record)
{
	struct state *state = job->state;
	const char *error = page_load(&state->page, record);
	if (error) {
		job_fail(job, "%s", error);
		return;
	}
	metadata_read(&state->metadata, &state->page);
	title_find(&state->title, &state->metadata);
	const struct title_search *search = state->title.search;
	state->json.size = 0;
	buffer_add_byte(&state->json, '[');
	for (size_t i = 0; i < search->count; i++) {
		if (search->candidates[i].is_ruled_out)
			continue;
		buffer_add_string(&state->json,
				  state->json.size > 1 ? "," : "");
		add_candidate(&state->json, search, i);
	}
	buffer_add_byte(&state->json, ']');
	record_remove(record, "html");
	record_set(record, "candidates", buffer_span(&state->json));
	job_emit(job, record);
}

static void finish(void *settings, void *own)
{
	struct state *state = own;
	(void)settings;
	title_free(&state->title);
	metadata_free(&state->metadata);
	page_free(&state->page);
	buffer_free(&state->json);
}

int main(int argc, char **argv)
{
	static const struct option_spec options[] = {{0}};
	static const struct command command = {
		.name = "title-candidates",
		.operands = "[FILE...]",
		.summary = "List what could be each page's title.",
		.examples = "title-candidates pages.ndjson\n",
		.options = options,
	};
	struct arguments arguments = options_parse(&command, argc, argv);
	filter_run(&(struct filter){.plain = PLAIN_PAGE,
				    .state_size = sizeof(struct state),
				    .process = process,
				    .finish = finish},
		   &arguments);
	return report_status();
}
