#include <unistd.h>

#include "core/cli/output.h"
#include "core/compressor.h"
#include "core/environment.h"
#include "core/report.h"
#include "feed/feed.h"
#include "feed/store/archive.h"
#include "text/words/sketch.h"

static const char *format, *output, *archive, *unique, *mongodb, *collection;
static const char *title, *site_link, *description, *author, *self, *folder;
static const char *similarity;
static string_list tests, sorts, columns, keys;
static size_t limit = SIZE_MAX;
static bool only_new, reverse;

static const struct option_spec options[] = {
	{'f', "format", "NAME",
	 "json, ndjson, xml, atom, rss, jsonfeed, csv, tsv,\n"
	 "sqlite or markdown (default: by -o, else json)",
	 .text = &format, .group = "Output"},
	{'o', "output", "FILE", "replace FILE safely, if there are records",
	 .text = &output},
	{0, "output-dir", "DIR",
	 "write a feed for each source, and an OPML list;\n"
	 "or a Markdown file for each record",
	 .text = &folder},
	{0, "columns", "A,B", "write only these fields, in this order",
	 .list = &columns},
	{0, "archive", "FILE",
	 "add new records to FILE, then write from all of it", .text = &archive,
	 .group = "Choosing records"},
	{0, "new", NULL, "with --archive, write only what is new or changed",
	 .flag = &only_new},
	{0, "key", "FIELD,...", "the fields that identify a record",
	 .list = &keys},
	{0, "where", "TEST",
	 "keep records that pass every TEST: FIELD, !FIELD,\n"
	 "FIELD=VALUE, !=, <, <=, >, >=, FIELD~PATTERN, !~",
	 .list = &tests},
	{0, "unique", "[=text]", "drop repeats [and near-identical texts]",
	 .text = &unique},
	{0, "similarity", "SHARE",
	 "how alike they are, from 0.2 to 1 (default 0.65)",
	 .text = &similarity},
	{0, "sort", "FIELD,...", "order by FIELD, or downward by -FIELD",
	 .list = &sorts},
	{'r', "reverse", NULL, "turn the order of --sort around",
	 .flag = &reverse},
	{'n', "limit", "N", "write the first N only", .number = &limit},
	{0, "title", "TEXT", "the feed's title (default: the site's name)",
	 .text = &title, .group = "Feeds"},
	{0, "link", "URL", "the feed's page (default: the records' source)",
	 .text = &site_link},
	{0, "description", "TEXT", "the feed's description",
	 .text = &description},
	{0, "author", "NAME", "the feed's author", .text = &author},
	{0, "self", "URL", "where the feed will be served", .text = &self},
	{0, "mongodb", "URI", "store in MongoDB (or set WASH_MONGODB_URI)",
	 .text = &mongodb, .group = "Databases"},
	{0, "collection", "NAME",
	 "its collection, or SQLite's table (default: records)",
	 .text = &collection},
	{0},
};

static const struct command command = {
	.name = "wash-feed",
	.operands = "[FILE...]",
	.summary =
		"Writes records as a feed, JSON, XML, CSV or Markdown, or to a database.",
	.examples = "wash-feed -f atom articles.ndjson\n"
		    "wash-feed --archive news.ndjson --limit 50 -o news.atom\n"
		    "wash-feed --where 'price<20' --sort price -o shop.csv "
		    "rows.ndjson\n"
		    "wash-feed --unique=text -f ndjson crawl.ndjson\n",
	.options = options,
	.takes = TAKES_JOBS | TAKES_PRINT,
};

static void plan_tests(struct feed_plan *plan)
{
	plan->test_texts = tests;
	vector_each(test, &tests) {
		struct buffer error = {0};
		struct where *where = where_compile(span_of(*test), &error);
		if (!where)
			die("--where '%s': %s", *test, buffer_string(&error));
		vector_push(&plan->tests, where);
		buffer_free(&error);
	}
}

static span take_name(span *list, const char *option)
{
	span name = span_trim(span_cut(list, ','));
	if (!name.size)
		die("--%s: a field's name is missing", option);
	return name;
}

static double read_similarity(void)
{
	char *end;
	double share = strtod(similarity, &end);
	if (!strcmp(end, "%"))
		share /= 100;
	else if (*end)
		share = 0;
	if (!(share >= SKETCH_LEAST_SIMILARITY && share <= 1))
		die("--similarity %s: give a share from %g to 1, such as 0.8",
		    similarity, SKETCH_LEAST_SIMILARITY);
	return share;
}

static void plan_selection(struct feed_plan *plan)
{
	if (unique && *unique && strcmp(unique, "text") != 0)
		die("--unique=%s: say --unique or --unique=text", unique);
	if (unique)
		plan->unique = *unique ? UNIQUE_TEXT : UNIQUE_IDENTITY;
	if (similarity) {
		plan->similarity = read_similarity();
		plan->unique = UNIQUE_TEXT;
	}
	if (reverse && !sorts.count)
		die("--reverse needs --sort");
	vector_each(sort, &sorts) {
		for (span rest = span_of(*sort); rest.data;) {
			span path = take_name(&rest, "sort");
			bool down = span_starts(path, "-");
			vector_push(
				&plan->order,
				(struct sort_field){
					span_skip(path, down), down != reverse,
					xcalloc(1, sizeof(struct date_order))});
		}
	}
	plan->limit = limit;
	if (only_new && !archive)
		die("--new needs --archive");
	span name = span_of(archive);
	if (compression_of_name(&name) && access(archive, F_OK))
		die("%s: " ARCHIVE_IS_PLAIN, archive);
	plan->archive = archive;
	plan->only_new = only_new;
}

static void plan_key(void)
{
	static VECTOR(span) paths;
	vector_each(list, &keys)
		for (span rest = span_of(*list); rest.data;)
			vector_push(&paths, take_name(&rest, "key"));
	identity_choose_fields(paths.items, paths.count);
}

static void plan_mongodb(struct feed_plan *plan, bool wants_output)
{
	const char *from_environment = environment_get("WASH_MONGODB_URI");
	bool is_for_mongodb = collection && plan->format != &sqlite_format;
	plan->settings.collection = collection ? collection : "records";
	if (!mongodb && (is_for_mongodb || !wants_output))
		mongodb = from_environment;
	if (is_for_mongodb && !mongodb)
		die("--collection needs --mongodb, WASH_MONGODB_URI or -f sqlite");
	if (!mongodb)
		return;
	plan->settings.mongodb = xstrdup(mongodb);
	/* Other users can read a command line, password and all. */
	if (mongodb != from_environment)
		memset((char *)mongodb, '*', strlen(mongodb));
}

static const struct format *choose_format(void)
{
	const struct format *chosen = NULL;
	if (format && !(chosen = format_named(format)))
		die("--format: '%s' is none of json, ndjson, xml, atom, rss, "
		    "jsonfeed, csv, tsv, sqlite and markdown",
		    format);
	if (output_printed_field(0)) {
		if (chosen && chosen != &ndjson_format &&
		    chosen != &json_format)
			die("--print writes plain text, not %s", format);
		return &ndjson_format;
	}
	if (!chosen && output && format_refusal(output))
		die("%s: that format is not written; %s", output,
		    format_refusal(output));
	if (!chosen && output)
		chosen = format_for_file(output);
	if (!chosen && folder)
		chosen = &atom_format;
	if (!chosen)
		chosen = columns.count ? &csv_format : &json_format;
	return chosen;
}

static void plan_database(struct feed_plan *plan)
{
	if (!plan->output)
		die("-f sqlite needs a file: give -o FILE");
	if (compression_of_name(&(span){plan->output, strlen(plan->output)}))
		die("%s: a database cannot be compressed", plan->output);
	plan->settings.database = plan->output;
}

static void plan_folder(struct feed_plan *plan)
{
	if (!*folder)
		die("--output-dir: the folder's name is empty");
	if (output || site_link)
		die("--%s is for one feed, and --output-dir writes many",
		    output ? "output" : "link");
	if (plan->format == &markdown_format)
		plan->format = &markdown_files_format;
	else if (format_is_feed(plan->format))
		plan->output_folder = folder;
	else
		die("--output-dir writes atom, rss, jsonfeed or markdown");
	plan->settings.folder = folder;
}

static void plan_output(struct feed_plan *plan)
{
	bool wants_output = format || output || folder || columns.count ||
			    output_printed_field(0);
	plan->format = choose_format();
	plan_mongodb(plan, wants_output);
	if (mongodb && !wants_output) {
		plan->format = NULL;
		return;
	}
	plan->output = span_is(span_of(output), "-") ? NULL : output;
	if (folder)
		plan_folder(plan);
	if (plan->format == &sqlite_format)
		plan_database(plan);
	if (output && archive && target_is_same_file(output, archive))
		die("%s: the output would replace the archive", output);
	plan->settings.for_person =
		output_printed_field(0) || (output_is_view() && !plan->output);
	if ((title || site_link || description || author || self) && !format &&
	    !format_is_feed(plan->format))
		report_note("writing %s, which has no use for a feed's title, "
			    "link, description or author; -f atom makes a feed",
			    plan->format->name);
	if (columns.count && output_printed_field(0))
		die("--columns and --print cannot be used together");
	vector_each(list, &columns)
		for (span rest = span_of(*list); rest.data;)
			vector_push(&plan->settings.columns,
				    take_name(&rest, "columns"));
}

static span read_url(const char *option, const char *text,
		     struct buffer *storage)
{
	struct url url = {0};
	if (text && !url_parse(&url, storage, span_of(text), NULL))
		die("--%s: '%s' is no http or https URL", option, text);
	return url.whole;
}

static void plan_channel(struct format_settings *settings)
{
	static struct buffer link_storage, self_storage;
	settings->link = read_url("link", site_link, &link_storage);
	settings->self = read_url("self", self, &self_storage);
	settings->title = span_trim(span_of(title));
	settings->description = span_trim(span_of(description));
	settings->author = span_trim(span_of(author));
}

static void check_operands(const struct arguments *arguments)
{
	for (size_t i = 0; i < arguments->operand_count; i++) {
		span operand = span_of(arguments->operands[i]);
		/* "No such file" would show the password. */
		if (span_starts(operand, "mongodb:") ||
		    span_starts(operand, "mongodb+srv:"))
			die("a MongoDB URL goes after --mongodb");
		if (unique && !*unique && span_is(operand, "text") &&
		    access("text", F_OK))
			die("--unique text: say --unique=text");
	}
}

int main(int argc, char **argv)
{
	struct arguments arguments = options_parse(&command, argc, argv);
	check_operands(&arguments);
	if ((output && !*output) || (archive && !*archive))
		die("--%s: the file's name is empty",
		    output && !*output ? "output" : "archive");

	static struct feed_plan plan;
	plan_tests(&plan);
	plan_selection(&plan);
	plan_key();
	plan_output(&plan);
	plan_channel(&plan.settings);
	return feed_run(&plan, &arguments) ? report_status() : EXIT_SOME_FAILED;
}
