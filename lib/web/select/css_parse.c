/* From a selector's text to the chains, steps and tests of
 * web/select/css_syntax.h. */
#include "web/html/text.h"
#include "web/select/css_scan.h"
#include "web/select/css_syntax.h"

/* The matcher recurses on both. */
#define NESTING_LIMIT 32
#define STEP_LIMIT 4096

struct parser {
	struct scanner scanner;
	struct selector *selector;
	size_t depth, step_count;
	size_t root_uses; /* tests so far that depend on the root */
	bool page_wide;   /* inside a test that is worked out once for a page */
	struct css_step *step;
	struct css_test **tail; /* where the step's next test goes */
};

#define CONTROLS "button,input,select,textarea,fieldset"
#define FIELDS "input,select,textarea"
#define LINKS ":is(a,area,link)[href]"

/* Pseudo-classes that can be said in terms of others. */
static const char *const synonyms[][2] = {
	{"first-child", ":nth-child(1)"},
	{"last-child", ":nth-last-child(1)"},
	{"only-child", ":first-child:last-child"},
	{"first-of-type", ":nth-of-type(1)"},
	{"last-of-type", ":nth-last-of-type(1)"},
	{"only-of-type", ":first-of-type:last-of-type"},
	{"first", ":eq(0)"},
	{"last", ":eq(-1)"},
	{"link", LINKS},
	{"any-link", LINKS},
	{"checked", ":is(input:is([type=checkbox],[type=radio])[checked],"
		    "option[selected])"},
	{"disabled", ":is(:is(" CONTROLS "):is([disabled],fieldset[disabled]>*,"
		     "fieldset[disabled]>:not(legend:first-of-type) *),"
		     ":is(optgroup,option)[disabled],"
		     "optgroup[disabled]>option)"},
	{"enabled", ":is(" CONTROLS ",optgroup,option):not(:disabled)"},
	{"required", ":is(" FIELDS ")[required]"},
	{"optional", ":is(" FIELDS "):not([required])"},
	{"read-write", ":is(:is(input,textarea):not([readonly],:disabled),"
		       "[contenteditable]:not([contenteditable=false i]))"},
	{"read-only", ":not(:read-write)"},
	{"open", ":is(details,dialog)[open]"},
};

/* Valid, and never true of a page that nobody is looking at. */
static const char states[] =
	"active focus focus-visible focus-within hover target visited";
static const char pseudo_elements[] =
	"after before first-letter first-line marker placeholder selection";

/* HTML compares the values of these without regard to case. */
static const char caseless_attributes[] =
	"accept accept-charset align alink axis bgcolor charset checked clear "
	"codetype color compact declare defer dir direction disabled enctype "
	"face frame hreflang http-equiv lang language link media method "
	"multiple nohref noresize noshade nowrap readonly rel rev rules scope "
	"scrolling selected shape target text type valign valuetype vlink";

static struct css_chain *parse_list(struct parser *parser, bool relative);
static void parse_tests(struct parser *parser);

static struct css_test *add_test(struct parser *parser, enum test_kind kind)
{
	struct css_test *test =
		arena_allocate_zeroed(&parser->selector->arena, sizeof *test);
	test->kind = kind;
	parser->root_uses += kind == TEST_SCOPE || kind == TEST_PLACE;
	if (kind >= TEST_PLACE)
		test->memo = parser->selector->memo_count++;
	*parser->tail = test;
	parser->tail = &test->next;
	return test;
}

static void add_step(struct parser *parser, struct css_chain *chain,
		     char combinator)
{
	if (++parser->step_count > STEP_LIMIT)
		scan_fail(&parser->scanner, "the selector is too long");
	struct css_step *step =
		arena_allocate_zeroed(&parser->selector->arena, sizeof *step);
	step->combinator = combinator;
	step->backward_memo = parser->selector->memo_count++;
	step->forward_memo = parser->selector->memo_count++;
	step->candidate_memo = parser->selector->memo_count++;
	step->left = chain->last;
	*(chain->last ? &chain->last->right : &chain->first) = step;
	chain->last = parser->step = step;
	parser->tail = &step->tests;
}

static span expect_identifier(struct scanner *scanner, const char *cause)
{
	span name = scan_identifier(scanner);
	if (!name.data)
		scan_fail(scanner, ascii_is_digit(scan_peek(scanner, 0))
					   ? "a name cannot start with a digit"
					   : cause);
	return name;
}

static void expand(struct parser *parser, const char *meaning)
{
	struct scanner *scanner = &parser->scanner;
	const char *at = scanner->at, *end = scanner->end;
	scanner->at = meaning;
	scanner->end = meaning + strlen(meaning);
	parse_tests(parser);
	scanner->end = end;
	scanner->at = scanner->cause ? end : at;
	if (scanner->cause)
		scanner->fault = at - 1;
}

static void parse_class_or_id(struct parser *parser)
{
	bool is_class = *parser->scanner.at++ == '.';
	struct css_test *test = add_test(parser, TEST_ATTRIBUTE);
	test->name = span_of(is_class ? "class" : "id");
	test->comparison = is_class ? '~' : '=';
	test->case_rule = CASE_IGNORED_IN_QUIRKS;
	test->value = expect_identifier(&parser->scanner,
					is_class ? "expected a class name"
						 : "expected an id");
}

static void parse_attribute_value(struct scanner *scanner,
				  struct css_test *test)
{
	scan_space(scanner);
	test->value = scan_string(scanner);
	if (!test->value.data)
		test->value = scan_identifier(scanner);
	if (!test->value.data)
		scan_fail(scanner, "expected a name, or a value in quotes");
	else if (test->comparison == '~' &&
		 strpbrk(test->value.data, " \t\n\f\r"))
		test->value.size = 0; /* as it is no word, it never matches */
	scan_space(scanner);
	if (scan_take(scanner, "i") ||
	    (!scan_take(scanner, "s") &&
	     span_is_among(test->name, caseless_attributes)))
		test->case_rule = CASE_IGNORED;
	scan_space(scanner);
}

static void parse_attribute(struct parser *parser)
{
	struct scanner *scanner = &parser->scanner;
	struct css_test *test = add_test(parser, TEST_ATTRIBUTE);
	scan_space(scanner);
	if (!scan_take(scanner, "*|"))
		scan_take(scanner, "|");
	test->name = expect_identifier(scanner, "expected an attribute's name");
	scan_space(scanner);
	if (scan_take(scanner, "=")) {
		test->comparison = '=';
	} else if (scan_is_at(scanner, "~|^$*") &&
		   scan_peek(scanner, 1) == '=') {
		test->comparison = *scanner->at;
		scanner->at += 2;
	}
	if (test->comparison)
		parse_attribute_value(scanner, test);
	if (!scan_take(scanner, "]"))
		scan_fail(scanner,
			  test->comparison && scanner->at < scanner->end
				  ? "expected ], or quotes around the value"
				  : "expected ]");
}

static struct css_chain *parse_inner_list(struct parser *parser, bool relative,
					  bool page_wide)
{
	struct parser outer = *parser;
	if (++parser->depth > NESTING_LIMIT)
		scan_fail(&parser->scanner,
			  "the selector is nested too deeply");
	parser->page_wide |= page_wide;
	struct css_chain *chains = parse_list(parser, relative);
	parser->depth--;
	parser->page_wide = outer.page_wide;
	parser->step = outer.step;
	parser->tail = outer.tail;
	return chains;
}

static void parse_is(struct parser *parser, bool negated)
{
	struct css_test *test = add_test(parser, TEST_IS);
	struct css_chain *chains = parse_inner_list(parser, false, false);
	const struct css_step *step = chains->first;
	/* li:not(:first) counts among the li, and not among all elements. */
	if (!chains->next && !step->right && !step->tag && step->tests &&
	    !step->tests->next && step->tests->kind == TEST_PLACE)
		*test = *step->tests;
	else
		test->chains = chains;
	test->negated ^= negated;
}

static void parse_nth(struct parser *parser, span name)
{
	struct scanner *scanner = &parser->scanner;
	struct css_test *test = add_test(parser, TEST_NTH);
	test->from_end = span_starts_nocase(name, "nth-last");
	test->of_type = span_ends_nocase(name, "type");
	scan_an_plus_b(scanner, &test->a, &test->b);
	scan_space(scanner);
	if (!test->of_type && scan_take(scanner, "of"))
		test->chains = parse_inner_list(parser, false, true);
}

static void parse_place(struct parser *parser, const char *start,
			char comparison)
{
	struct css_test *test = add_test(parser, TEST_PLACE);
	test->comparison = comparison;
	test->b = scan_integer(&parser->scanner);
	parser->selector->memo_count++; /* for counting from the end */
	parser->selector->floating = true;
	if (parser->page_wide)
		scan_fail_at(&parser->scanner, start,
			     "jQuery's places cannot be counted here; "
			     "use :nth-child() or :nth-of-type()");
}

/* The value is a list with spaces between. */
static void parse_languages(struct parser *parser)
{
	struct scanner *scanner = &parser->scanner;
	struct buffer list = {0};
	do {
		scan_space(scanner);
		span name = scan_string(scanner);
		if (!name.data)
			name = expect_identifier(scanner,
						 "expected a language");
		buffer_printf(&list, "%.*s ", SPAN_FORMAT(name));
		scan_space(scanner);
	} while (scan_take(scanner, ","));
	add_test(parser, TEST_LANGUAGE)->value =
		arena_copy(scanner->arena, buffer_span(&list));
	buffer_free(&list);
}

static void parse_contains(struct parser *parser)
{
	struct scanner *scanner = &parser->scanner;
	span text = scan_string(scanner);
	if (!text.data)
		text = scan_bare_text(scanner);
	/* Spaced as a page's text is; the bars keep the spaces at its ends. */
	struct buffer spaced = {0};
	struct text_writer writer = text_begin(&spaced);
	text_add_plain(&writer, span_of("|"));
	text_add_plain(&writer, text);
	text_add_plain(&writer, span_of("|"));
	add_test(parser, TEST_CONTAINS)->value = arena_copy(
		scanner->arena, (span){spaced.data + 1, spaced.size - 2});
	buffer_free(&spaced);
}

static void parse_function(struct parser *parser, const char *start, span name)
{
	struct scanner *scanner = &parser->scanner;
	scan_space(scanner);
	if (span_is_among(name, "is where not")) {
		parse_is(parser, span_is_nocase(name, "not"));
	} else if (span_is_nocase(name, "has")) {
		struct css_test *test = add_test(parser, TEST_HAS);
		test->chains = parse_inner_list(parser, true, true);
	} else if (span_is_among(name, "nth-child nth-last-child nth-of-type "
				       "nth-last-of-type")) {
		parse_nth(parser, name);
	} else if (span_is_nocase(name, "lang")) {
		parse_languages(parser);
	} else if (span_is_nocase(name, "contains")) {
		parse_contains(parser);
	} else if (span_is_nocase(name, "eq")) {
		parse_place(parser, start, '=');
	} else if (span_is_among(name, "lt gt")) {
		parse_place(parser, start,
			    span_is_nocase(name, "lt") ? '<' : '>');
	} else {
		scan_fail_at(scanner, start, "unknown pseudo-class");
	}
	scan_space(scanner);
	if (!scan_take(scanner, ")"))
		scan_fail(scanner, "expected )");
}

static void parse_scope(struct parser *parser, const char *start)
{
	add_test(parser, TEST_SCOPE);
	if (parser->page_wide)
		scan_fail_at(&parser->scanner, start,
			     ":scope cannot be used here");
	if (parser->depth || parser->step->left)
		parser->selector->floating = true;
}

static const char *meaning_of(span name)
{
	for (size_t i = 0; i < COUNT_OF(synonyms); i++)
		if (span_is_nocase(name, synonyms[i][0]))
			return synonyms[i][1];
	return span_is_among(name, states) ? ":not(*)" : NULL;
}

static void parse_pseudo(struct parser *parser)
{
	struct scanner *scanner = &parser->scanner;
	const char *start = scanner->at++;
	bool is_element = scan_take(scanner, ":");
	span name = expect_identifier(scanner, "expected a pseudo-class");
	if (!name.data)
		return;
	const char *meaning = meaning_of(name);
	if (span_is_among(name, pseudo_elements))
		expand(parser, ":not(*)");
	else if (is_element && span_is_among(name, "text attr"))
		scan_fail_at(scanner, start,
			     "leave this out: text is the default, "
			     "and @NAME gives an attribute");
	else if (is_element)
		scan_fail_at(scanner, start, "unknown pseudo-element");
	else if (scan_take(scanner, "("))
		parse_function(parser, start, name);
	else if (span_is_nocase(name, "root"))
		add_test(parser, TEST_ROOT);
	else if (span_is_nocase(name, "empty"))
		add_test(parser, TEST_EMPTY);
	else if (span_is_nocase(name, "scope"))
		parse_scope(parser, start);
	else if (meaning)
		expand(parser, meaning);
	else
		scan_fail_at(
			scanner, start,
			"unknown pseudo-class (a colon in a name is written \\:)");
}

static void parse_tests(struct parser *parser)
{
	struct scanner *scanner = &parser->scanner;
	for (;;) {
		if (scan_is_at(scanner, ".#"))
			parse_class_or_id(parser);
		else if (scan_take(scanner, "["))
			parse_attribute(parser);
		else if (scan_is_at(scanner, ":"))
			parse_pseudo(parser);
		else
			return;
	}
}

static void parse_type(struct parser *parser)
{
	struct scanner *scanner = &parser->scanner;
	/* Every element of an HTML page has a namespace. */
	bool nowhere = scan_take(scanner, "|");
	bool prefixed = nowhere || scan_take(scanner, "*|");
	span name = scan_identifier(scanner);
	if (name.data) {
		parser->step->tag = tag_find(name);
		if (parser->step->tag == TAG_OTHER)
			add_test(parser, TEST_NAME)->name = name;
	} else if (!scan_take(scanner, "*") && prefixed) {
		scan_fail(scanner, "expected an element's name");
	}
	if (scan_is_at(scanner, "|"))
		scan_fail(scanner, "unknown namespace");
	if (nowhere && !scanner->cause)
		expand(parser, ":not(*)");
}

/* Returns 0 at the end of a chain. */
static char parse_combinator(struct scanner *scanner)
{
	char combinator = scan_space(scanner) ? ' ' : '\0';
	if (scanner->at == scanner->end || scan_is_at(scanner, ",)"))
		return '\0';
	if (scan_is_at(scanner, ">+~"))
		combinator = *scanner->at++;
	scan_space(scanner);
	return combinator;
}

static struct css_chain *parse_chain(struct parser *parser, bool relative)
{
	struct scanner *scanner = &parser->scanner;
	struct css_chain *chain =
		arena_allocate_zeroed(&parser->selector->arena, sizeof *chain);
	char combinator = ' ';
	size_t root_uses = parser->root_uses;
	scan_space(scanner);
	if (scan_is_at(scanner, ">+~") && (relative || !parser->depth)) {
		if (!relative) {
			add_step(parser, chain, ' ');
			add_test(parser, TEST_SCOPE);
		}
		combinator = parse_combinator(scanner);
	}
	do {
		const char *start = scanner->at;
		add_step(parser, chain, combinator);
		parser->step->scoped = parser->root_uses > root_uses;
		parse_type(parser);
		parse_tests(parser);
		if (scanner->at == start)
			scan_fail(scanner, "expected a selector");
	} while ((combinator = parse_combinator(scanner)));
	for (struct css_test *test = chain->first->tests; test;
	     test = test->next)
		chain->anchored |= test->kind == TEST_SCOPE;
	return chain;
}

static struct css_chain *parse_list(struct parser *parser, bool relative)
{
	struct css_chain *first = parse_chain(parser, relative);
	for (struct css_chain *last = first; scan_take(&parser->scanner, ",");
	     last = last->next)
		last->next = parse_chain(parser, relative);
	return first;
}

static void summarize(struct selector *selector)
{
	for (const struct css_chain *chain = selector->chains; chain;
	     chain = chain->next) {
		if (chain->anchored)
			selector->anchored = true;
		else if (chain->last->tag)
			selector->may_match[chain->last->tag] = true;
		else
			memset(selector->may_match + TAG_OTHER, true,
			       TAG_COUNT - TAG_OTHER);
	}
}

struct selector *css_compile(span source, struct buffer *error)
{
	struct selector *selector = xcalloc(1, sizeof *selector);
	struct parser parser = {
		.scanner = {source.data, span_end(source),
			    .arena = &selector->arena},
		.selector = selector,
	};
	struct scanner *scanner = &parser.scanner;
	selector->chains = parse_list(&parser, false);
	if (scanner->at < scanner->end)
		scan_fail(
			scanner,
			scan_is_at(scanner, "{")
				? "for pup's text{} or attr{NAME}, use -p text or -p @NAME"
				: "unexpected character");
	buffer_free(&scanner->word);
	if (scanner->cause) {
		syntax_add_fault(error, source,
				 (size_t)(scanner->fault - source.data),
				 scanner->cause);
		css_free(selector);
		return NULL;
	}
	summarize(selector);
	return selector;
}

void css_free(struct selector *selector)
{
	if (selector)
		arena_free(&selector->arena);
	free(selector);
}
