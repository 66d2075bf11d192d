#include <unistd.h>

#include "core/cli/output.h"
#include "core/report.h"
#include "page/items/schema_types.h"
#include "scrape/selection.h"

static struct selection selection = {.gather.limit = SIZE_MAX};
static string_list terms, stop_texts, stop_files;
static const char *templates_path, *data_types;
static bool wants_rows, wants_product, wants_table;

static const struct option_spec options[] = {
	{'f', "field", "NAME=[SELECTOR][@ATTR]",
	 "make rows, with this value from each match;\n"
	 "NAME[]=... gives all values as a list;\n"
	 "NAME=^SELECTOR looks in the whole page;\n"
	 "NAME may end in :number, :date, :image, :html or\n"
	 ":markdown. With no SELECTOR, a row for each page",
	 .list = &selection.request.fields, .group = "Rows"},
	{0, "rows", NULL,
	 "a row for each item of the main list, or each match:\n"
	 "title, href, image, price, published, text...",
	 .flag = &wants_rows},
	{0, "product", NULL,
	 "a row for each page's product: price, sku, stock...",
	 .flag = &wants_product},
	{0, "table", NULL,
	 "a row for each row of every table, or of each match",
	 .flag = &wants_table},
	{0, "data", "[=TYPE]", "a row for each schema.org item [of TYPE]",
	 .text = &data_types},
	{0, "keep", NULL, "add the columns of the row that led to the page",
	 .flag = &selection.keep},
	{'s', "search", "TERM", "keep matches that hold any TERM",
	 .list = &terms, .group = "Matches"},
	{0, "filter-text", "TEXT", "drop matches whose whole text is TEXT",
	 .list = &stop_texts},
	{0, "stop-texts", "FILE", "the same, for each line of FILE",
	 .list = &stop_files},
	{'n', "limit", "N", "at most N records a page",
	 .number = &selection.gather.limit},
	{0, "contract-adjacent", NULL,
	 "merge neighbours that have the same tag",
	 .flag = &selection.gather.contract_adjacent},
	{0, "html", NULL, "add each match's outer HTML",
	 .flag = &selection.html},
	{0, "remove", "SELECTOR", "drop these elements first",
	 .list = &selection.removals},
	{0, "xpath", NULL, "SELECTOR is XPath 1.0, not CSS",
	 .flag = &selection.request.xpath},
	{'t', "templates", "FILE",
	 "take each site's selector and fields from a CSV",
	 .text = &templates_path},
	{0, "suggest", NULL, "propose selectors for the page's lists",
	 .flag = &selection.suggest, .group = "Looking at a page"},
	{0, "page", NULL, "one record a page: headings, text, links, meta",
	 .flag = &selection.page},
	{0},
};

static const struct command command = {
	"wash-select",
	"[SELECTOR] [FILE...]",
	"Turns pages into a record for each element that matches a CSS\n"
	"selector. The default is '" DEFAULT_SELECTOR "'.",
	"wash-fetch https://example.com/ | wash-select a -p text,href\n"
	"wash-select --suggest shop.html\n"
	"wash-select .item -f name=h3 -f photo=img@src shop.html "
	"| wash-feed -f csv\n"
	"wash-select img -p @src page.html\n"
	"wash-select --xpath '//th[contains(.,\"Price\")]/../td' page.html\n",
	options,
	TAKES_JOBS | TAKES_PRINT | TAKES_KEEP_FAILED | TAKES_URL,
};

/* "div.html" could be a selector, but "index.html" cannot be meant as one. */
static bool names_input(const char *operand)
{
	static const char endings[] = "html htm xhtml ndjson jsonl json";
	const char *ending = strrchr(operand, '.');
	bool is_path = !selection.request.xpath && strchr(operand, '/');
	if (!strcmp(operand, "-") || (is_path && !access(operand, F_OK)))
		return true;
	if (!strncmp(operand, "http", 4) && strstr(operand, "://"))
		return true;
	if (!ending)
		return false;
	span stem = span_head(span_of(operand), strcspn(operand, "."));
	bool like_selector = strpbrk(operand, " #[(:>,*") ||
			     (!strchr(operand, '/') &&
			      (!stem.size || tag_find(stem) != TAG_OTHER));
	bool exists = !access(operand, F_OK);
	return span_is_among(span_of(ending + 1), endings)
		       ? exists || !like_selector
		       : exists && !like_selector;
}

static void offer_mode(const struct mode *mode, bool is_asked_for)
{
	const struct mode **chosen = &selection.request.mode;
	if (!is_asked_for)
		return;
	if (*chosen)
		die("%s and %s cannot be used together", (*chosen)->option,
		    mode->option);
	*chosen = mode;
}

static void choose_mode(const struct arguments *arguments)
{
	offer_mode(&rows_mode, wants_rows);
	offer_mode(&product_mode, wants_product);
	offer_mode(&table_mode, wants_table);
	offer_mode(&data_mode, data_types);
	selection.request.mode_argument = data_types;
	const char *first =
		arguments->operand_count ? *arguments->operands : "";
	if (data_types && !*data_types && schema_type_find(span_of(first)) &&
	    access(first, F_OK))
		die("--data %s: say --data=%s", first, first);
}

static void take_selector(struct arguments *arguments)
{
	const struct mode *mode = selection.request.mode;
	if (selection.page || selection.suggest ||
	    (mode && !mode->takes_selector) || !arguments->operand_count ||
	    names_input(arguments->operands[0]))
		return;
	selection.request.selector = *arguments->operands++;
	arguments->operand_count--;
}

static void refuse_conflicts(void)
{
	const struct gather_options *gather = &selection.gather;
	const struct mode *mode = selection.request.mode;
	if ((mode || selection.keep) && (selection.page || selection.suggest))
		die("%s and %s cannot be used together",
		    mode ? mode->option : "--keep",
		    selection.page ? "--page" : "--suggest");
	if (mode && gather->contract_adjacent)
		die("%s and --contract-adjacent cannot be used together",
		    mode->option);
	bool shapes_matches = selection.request.fields.count ||
			      selection.html || templates_path ||
			      gather->contract_adjacent;
	if (selection.page &&
	    (shapes_matches || selection.suggest || gather->limit != SIZE_MAX ||
	     !text_filter_is_empty(&gather->filter)))
		die("--page describes whole pages; of the options for matches "
		    "it takes only --remove");
	if (selection.suggest && shapes_matches)
		die("--suggest takes no --field, --html, --templates or "
		    "--contract-adjacent");
	if (selection.request.xpath && !selection.request.selector &&
	    !templates_path && !selection.removals.count &&
	    !selection.request.fields.count)
		die("--xpath needs an expression, such as //h2/a");
}

int main(int argc, char **argv)
{
	struct arguments arguments = options_parse(&command, argc, argv);
	choose_mode(&arguments);
	take_selector(&arguments);
	vector_each(term, &terms)
		text_filter_add_term(&selection.gather.filter, span_of(*term));
	vector_each(text, &stop_texts)
		text_filter_add_stop_text(&selection.gather.filter,
					  span_of(*text));
	vector_each(path, &stop_files)
		text_filter_load_stop_texts(&selection.gather.filter, *path);
	refuse_conflicts();
	if (templates_path)
		templates_load(&selection.templates, templates_path);
	selection.html |= output_prints("html");
	selection.gather.keeps_wordless = selection.html;
	for (size_t i = 0; output_printed_field(i); i++)
		selection.gather.keeps_wordless |=
			*output_printed_field(i) == '@';
	selection_run(&selection, &arguments);
	return report_status();
}
