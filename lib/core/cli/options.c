#include "core/cli/options.h"

#include <errno.h>
#include <getopt.h>
#include <unistd.h>

#include "core/cli/help.h"
#include "core/cli/output.h"
#include "core/libraries/presence.h"
#include "core/report.h"
#include "core/system.h"

enum { MOST_OPTIONS = 64, FIRST_LONG_CODE = 256, MOST_JOBS = 1024 };

struct parser {
	const struct command *command;
	struct option_spec specs[MOST_OPTIONS]; /* ends with {0} */
	size_t count;
	struct option long_options[MOST_OPTIONS];
	char letters[3 * MOST_OPTIONS];
	struct arguments arguments;
	string_list print;
	bool json, help, version;
};

static bool takes_optional(const struct option_spec *spec)
{
	return spec->argument && *spec->argument == '[';
}

static void add_option(struct parser *parser, struct option_spec spec)
{
	int needs = !spec.argument          ? no_argument
		    : takes_optional(&spec) ? optional_argument
					    : required_argument;
	size_t index = parser->count++;
	parser->specs[index] = spec;
	parser->long_options[index] = (struct option){
		spec.name, needs, NULL, FIRST_LONG_CODE + (int)index};
	if (spec.letter) {
		char *end = strchr(parser->letters, '\0');
		*end = spec.letter;
		memset(end + 1, ':', (size_t)needs);
	}
}

static bool letter_is_free(const struct parser *parser, char letter)
{
	return !strchr(parser->letters, letter);
}

static void add_options(struct parser *parser)
{
	const struct command *command = parser->command;
	for (const struct option_spec *spec = command->options;
	     spec && spec->name; spec++)
		add_option(parser, *spec);
	size_t own_count = parser->count;
	if (command->takes & TAKES_URL)
		add_option(parser, (struct option_spec){
					   'u', "url", "URL",
					   "the URL of a plain HTML page",
					   .text = &parser->arguments.url});
	if (command->takes & TAKES_KEEP_FAILED)
		add_option(parser,
			   (struct option_spec){
				   0, "keep-failed", NULL,
				   "write what fails too, with an error field",
				   .flag = &parser->arguments.keeps_failed});
	if (command->takes & TAKES_PRINT) {
		add_option(parser,
			   (struct option_spec){
				   'p', "print", "FIELD,...",
				   "print these values as text, not records",
				   .list = &parser->print});
		add_option(parser,
			   (struct option_spec){
				   0, "json", NULL,
				   "write plain JSON lines on a terminal too",
				   .flag = &parser->json});
	}
	if (command->takes & TAKES_JOBS)
		add_option(parser,
			   (struct option_spec){
				   'j', "jobs", "N",
				   "threads to use (default: all cores)",
				   .number = &parser->arguments.jobs});
	add_option(parser,
		   (struct option_spec){letter_is_free(parser, 'h') ? 'h' : 0,
					"help", NULL, "show this help",
					.flag = &parser->help});
	add_option(parser,
		   (struct option_spec){0, "version", NULL, "show the version",
					.flag = &parser->version});
	if (parser->specs->group)
		parser->specs[own_count].group = "Common options";
}

static const struct option_spec *spec_for(const struct parser *parser, int code)
{
	if (code >= FIRST_LONG_CODE)
		return &parser->specs[code - FIRST_LONG_CODE];
	for (size_t i = 0; code && i < parser->count; i++)
		if (parser->specs[i].letter == code)
			return &parser->specs[i];
	return NULL;
}

static size_t whole_number(const struct option_spec *spec, const char *value)
{
	char *end;
	errno = 0;
	unsigned long long number = strtoull(value, &end, 10);
	if (!ascii_is_digit(*value) || *end || errno)
		die("--%s: '%s' is not a whole number", spec->name, value);
	return (size_t)number;
}

static void set_target(const struct option_spec *spec, const char *value)
{
	if (spec->flag)
		*spec->flag = true;
	else if (spec->text)
		*spec->text = value;
	else if (spec->list)
		vector_push(spec->list, value);
	else
		*spec->number = whole_number(spec, value);
}

static _Noreturn void refuse(const struct parser *parser, const char *typed)
{
	const struct option_spec *spec = spec_for(parser, optopt);
	if (spec && spec->argument)
		die("--%s needs a value: %s", spec->name, spec->argument);
	if (spec)
		die("--%s takes no value", spec->name);
	if (optopt)
		die("-%c: no such option; see %s --help", optopt, program_name);
	span rest = span_skip(span_of(typed), 2), name = span_cut(&rest, '=');
	const char *nearest = help_nearest_option(parser->specs, name);
	if (nearest)
		die("--%.*s: no such option; did you mean --%s?",
		    SPAN_FORMAT(name), nearest);
	die("--%.*s: no such option; see %s --help", SPAN_FORMAT(name),
	    program_name);
}

static _Noreturn void show_help(const struct parser *parser, int status)
{
	struct buffer text = {0};
	if (parser->version && !parser->help)
		buffer_printf(&text, "%s %s\n", program_name, WASH_VERSION);
	else
		help_add(&text, parser->command, parser->specs);
	output_write(buffer_span(&text));
	_exit(status);
}

struct arguments options_parse(const struct command *command, int argc,
			       char **argv)
{
	program_name = command->name;
	struct parser parser = {.command = command};
	add_options(&parser);

	opterr = 0;
	for (int code; (code = getopt_long(argc, argv, parser.letters,
					   parser.long_options, NULL)) != -1;) {
		const struct option_spec *spec = spec_for(&parser, code);
		if (!spec)
			refuse(&parser, argv[optind - 1]);
		set_target(spec, optarg ? optarg : "");
	}
	if (parser.help || parser.version)
		show_help(&parser, EXIT_SUCCESS);
	if (argc == 1 && isatty(STDIN_FILENO))
		show_help(&parser, EXIT_CANNOT_RUN);
	if (parser.arguments.jobs > MOST_JOBS)
		die("--jobs: at most %d", MOST_JOBS);

	if (!parser.arguments.jobs)
		parser.arguments.jobs = system_core_count();
	span url = span_of(parser.arguments.url);
	if (url.data && !span_starts_http(url))
		die("--url: '%s' does not start with http:// or https://",
		    url.data);

	vector_each(names, &parser.print)
		output_print_fields(*names);
	vector_free(&parser.print);
	output_configure(parser.json);
	libraries_check_presence();
	parser.arguments.operands = argv + optind;
	parser.arguments.operand_count = (size_t)(argc - optind);
	return parser.arguments;
}
