/* Adds `signs`, the set that wash-isnews weighs, or 0 if a rule refuses. */
#include "core/cli/filter.h"
#include "extract/links/news.h"

static void process(struct job *job, struct record *record)
{
	static const struct news_settings defaults;
	struct news_link link = news_link_of(record);
	struct news_verdict verdict = news_judge(job->state, &defaults, &link);
	record_set_integer(record, "signs",
			   verdict.rule ? 0 : (int64_t)verdict.signs);
	job_emit(job, record);
}

static void finish(void *settings, void *judge)
{
	(void)settings;
	news_judge_free(judge);
}

int main(void)
{
	const struct filter filter = {
		.state_size = sizeof(struct news_judge),
		.process = process,
		.finish = finish,
	};
	filter_run(&filter, &(struct arguments){.jobs = 1});
	return report_status();
}
