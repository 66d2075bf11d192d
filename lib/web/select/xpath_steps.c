#include "web/select/xpath_steps.h"

#include <pthread.h>

#include "core/pattern.h"

#define LITERAL "'[^']*'|\"[^\"]*\""
#define NAME "[A-Za-z_][\\w.-]*+"
#define DEFINE_BALANCED                                                        \
	"(?(DEFINE)(?<in>(?:[^][()'\"]++|" LITERAL                             \
	"|\\[(?&in)]|\\((?&in)\\))*+))"

enum shape { STEP, FILTERS, FUNCTION, CALL, ARGUMENT, ROOTED, SHAPE_COUNT };
enum { WHOLE, SLASHES, BODY, AXIS, NODE_TEST, PREDICATES, STEP_GROUPS };

static const char *const shape_sources[SHAPE_COUNT] = {
	[STEP] =
		"^\\s*(/{0,2})\\s*((?:\\.\\.?|(?:((?!namespace)[a-z][a-z-]*)::|@)?"
		"(text\\(\\)|node\\(\\)|\\*|" NAME "))((?:\\[(?&in)])*+))"
		"\\s*(?=[/|]|$)" DEFINE_BALANCED,
	/* Predicates that cannot be numbers; then perhaps a place, and more. */
	[FILTERS] =
		"^((?:\\[(?!(?&in_place))\\s*(?:"
		"(?:[^][()'\"=<>]++|\\((?&in)\\))*+[=<>](?&in)|(?:@|[a-z][a-z-]*::)?" NAME
		"|(?:contains|starts-with|not)\\((?&in)\\))\\s*])*+)"
		"(?:\\[(?:position\\(\\)\\s*=\\s*)?([1-9]\\d?)](.*))?$"
		"(?(DEFINE)(?<in_place>(?:[^][()'\"]|" LITERAL
		"|\\[(?&in)]|[()])*?(?:position|last)\\s*\\())" DEFINE_BALANCED,
	[FUNCTION] = "^(string|normalize-space)\\(((?&in))\\)$" DEFINE_BALANCED,
	/* The functions whose arguments are all strings. */
	[CALL] =
		"^(concat|contains|normalize-space|starts-with|string|string-length"
		"|substring-after|substring-before|translate)\\(((?&in))\\)$" DEFINE_BALANCED,
	[ARGUMENT] = "^(?:[^][()'\",]++|" LITERAL
		     "|\\[(?&in)]|\\((?&in)\\))*+" DEFINE_BALANCED,
	/* Every path outside of predicates starts at the root. */
	[ROOTED] =
		"^(?:" LITERAL "|\\[(?&in)]|[\\s\\d(),|=<>!+]"
		"|/++(?:[a-z][a-z-]*::|@)?(?:\\*|\\.\\.?|" NAME "(?:\\(\\))?)"
		"|(?!lang)" NAME "\\((?!\\s*\\)))*+$" DEFINE_BALANCED,
};

static struct pattern *shapes[SHAPE_COUNT];

static void compile_shapes(void)
{
	for (size_t i = 0; i < SHAPE_COUNT; i++)
		shapes[i] = pattern_compile(span_of(shape_sources[i]),
					    PATTERN_SELDOM_USED,
					    &(struct buffer){0});
}

static bool has_shape(span text, enum shape shape, span *groups, size_t count)
{
	return pattern_search(shapes[shape], text, 0, groups, count) ==
	       PATTERN_FOUND;
}

static span joined(struct xpath_steps *steps, span first, span second)
{
	struct buffer text = {0};
	buffer_add(&text, first);
	buffer_add(&text, second);
	span copy = arena_take(&steps->arena, &text);
	buffer_free(&text);
	return copy;
}

static bool goes_down(const span *step)
{
	span axis = step[AXIS];
	return axis.data ? span_is(axis, "child") ||
				   span_starts(axis, "descendant")
			 : !span_starts(step[BODY], "..");
}

/* The rest of a path, if it stays inside the node that it starts from. */
static span inner_rest(span rest)
{
	const char *start = rest.data;
	for (span step[STEP_GROUPS]; span_starts(rest, "/");
	     rest = span_skip(rest, step[WHOLE].size))
		if (!has_shape(rest, STEP, step, STEP_GROUPS) ||
		    !goes_down(step))
			return NO_SPAN;
	return span_between(start, rest.data);
}

static enum far_axis far_axis_of(span name)
{
	return span_is(name, "following-sibling")   ? AXIS_FOLLOWING_SIBLING
	       : span_is(name, "following")         ? AXIS_FOLLOWING
	       : span_is(name, "preceding-sibling") ? AXIS_PRECEDING_SIBLING
	       : span_is(name, "preceding")         ? AXIS_PRECEDING
						    : AXIS_NEAR;
}

/*
 * `wanted` is the rest of the path, if only the first node under this step
 * counts. Returns the predicates that are left for the node that it finds.
 */
static span read_far_axis(struct xpath_steps *steps, struct xpath_step *step,
			  const span *parts, span wanted)
{
	span filters[4];
	if (step->descends || !far_axis_of(parts[AXIS]) ||
	    span_ends(parts[NODE_TEST], ")") ||
	    !has_shape(parts[PREDICATES], FILTERS, filters, COUNT_OF(filters)))
		return NO_SPAN;
	step->axis = far_axis_of(parts[AXIS]);
	step->place = filters[2].data ? strtoul(filters[2].data, NULL, 10) : 0;
	step->test = joined(
		steps, span_of("self::"),
		span_between(parts[NODE_TEST].data, span_end(filters[1])));
	if (!step->place && wanted.data &&
	    (step->axis == AXIS_FOLLOWING_SIBLING ||
	     (step->axis == AXIS_FOLLOWING && !wanted.size))) {
		step->test = joined(steps, step->test, wanted);
		step->place = 1;
	}
	step->source = joined(
		steps,
		span_head(step->source, step->source.size - filters[3].size),
		NO_SPAN);
	return filters[3];
}

static bool cut_path(struct xpath_steps *steps, span *rest, bool first_only)
{
	vector_push(&steps->paths, (struct xpath_path){0});
	struct xpath_path *path = vector_last(&steps->paths);
	bool is_first = true, went_down = false;
	do {
		span parts[STEP_GROUPS];
		if (!has_shape(*rest, STEP, parts, STEP_GROUPS))
			return false;
		*rest = span_skip(*rest, parts[WHOLE].size);
		path->from_root |= is_first && parts[SLASHES].size;
		is_first = false;
		if (span_is(parts[WHOLE], ".") && span_starts(*rest, "/"))
			continue;
		struct xpath_step step = {.descends = parts[SLASHES].size == 2};
		/* Children cannot be found twice, so libxml2 may go on to them.
		 */
		if (went_down && !step.descends && !parts[AXIS].data &&
		    goes_down(parts)) {
			span *source = &vector_last(&path->steps)->source;
			*source = joined(steps, *source, parts[WHOLE]);
			continue;
		}
		went_down = goes_down(parts);
		step.source = joined(
			steps,
			span_of(step.descends ? "descendant-or-self::node()/"
					      : ""),
			parts[BODY]);
		span left =
			read_far_axis(steps, &step, parts,
				      first_only ? inner_rest(*rest) : NO_SPAN);
		vector_push(&path->steps, step);
		if (left.size)
			vector_push(&path->steps,
				    (struct xpath_step){joined(
					    steps, span_of("self::*"), left)});
	} while (span_starts(*rest, "/"));
	return true;
}

static bool cut_union(struct xpath_steps *steps, span rest, bool first_only)
{
	for (; cut_path(steps, &rest, first_only); rest = span_skip(rest, 1))
		if (!rest.size)
			return true;
	return false;
}

static void cut_arguments(struct xpath_steps *steps, span name, span rest)
{
	struct buffer call = {0};
	buffer_printf(&call, "%.*s(", SPAN_FORMAT(name));
	for (span argument;
	     rest.size && has_shape(rest, ARGUMENT, &argument, 1);
	     rest = span_skip(rest, argument.size + 1)) {
		buffer_printf(&call, "%s$" XPATH_ARGUMENT_NAME,
			      steps->arguments.count ? "," : "",
			      steps->arguments.count);
		span start =
			joined(steps, span_of("string("), span_trim(argument));
		vector_push(&steps->arguments,
			    joined(steps, start, span_of(")")));
	}
	buffer_add_byte(&call, ')');
	steps->function = arena_take(&steps->arena, &call);
	buffer_free(&call);
}

static bool cut_call(struct xpath_steps *steps, span source)
{
	span call[3];
	if (!has_shape(source, CALL, call, COUNT_OF(call)) ||
	    !span_trim(call[2]).size)
		return false;
	/* The result of any call becomes a string. */
	if (span_is(call[1], "string"))
		return cut_call(steps, span_trim(call[2]));
	cut_arguments(steps, call[1], call[2]);
	return true;
}

void xpath_steps_cut(struct xpath_steps *steps, span source, bool first_only)
{
	static pthread_once_t once = PTHREAD_ONCE_INIT;
	pthread_once(&once, compile_shapes);
	span call[3];
	bool is_call = has_shape(source, FUNCTION, call, COUNT_OF(call));
	if (is_call)
		steps->function = joined(steps, call[1], span_of("(.)"));
	if (cut_union(steps, is_call ? call[2] : source, is_call || first_only))
		return;
	xpath_steps_free(steps);
	if (cut_call(steps, source))
		return;
	struct xpath_path path = {has_shape(source, ROOTED, NULL, 0)};
	vector_push(&path.steps,
		    (struct xpath_step){arena_copy(&steps->arena, source)});
	vector_push(&steps->paths, path);
}

void xpath_steps_free(struct xpath_steps *steps)
{
	vector_each(path, &steps->paths)
		vector_free(&path->steps);
	vector_free(&steps->paths);
	vector_free(&steps->arguments);
	arena_free(&steps->arena);
	*steps = (struct xpath_steps){0};
}
