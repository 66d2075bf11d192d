/*
 * Reads records and writes them again: the shared loop and nothing else, which
 * is the least that any command can cost.
 */
#include "core/cli/filter.h"

static void copy(struct job *job, struct record *record)
{
	string_list *dropped = job->settings;
	vector_each(name, dropped)
		record_remove(record, *name);
	job_emit(job, record);
}

int main(int argc, char **argv)
{
	string_list dropped = {0};
	const struct option_spec options[] = {
		{'d', "drop", "FIELD", "leave this field out",
		 .list = &dropped},
		{0},
	};
	struct command command = {
		"copy-records",    "[FILE...]",
		"Copies records.", "copy-records --drop html pages.ndjson\n",
		options,           TAKES_JOBS | TAKES_PRINT | TAKES_URL};
	struct arguments arguments = options_parse(&command, argc, argv);
	filter_run(&(struct filter){.plain = PLAIN_PAGE_OR_TEXTS,
				    .settings = &dropped,
				    .process = copy},
		   &arguments);
	vector_free(&dropped);
	return report_status();
}
