#include "web/select/xpath.h"

#include <stdio.h>

#include "core/libraries/libxml2.h"
#include "web/select/css_scan.h"
#include "web/select/xpath_steps.h"

typedef VECTOR(xmlNode *) node_set;

/* What is known of a node on a far axis. */
struct axis_cell {
	node_id nearest; /* one more than the first from here on that passes */
	uint32_t taken;  /* by which evaluation */
};

struct step {
	const struct xpath_step *syntax;
	xmlXPathCompExpr *compiled, *test;
	VECTOR(struct axis_cell) cells;
	const xmlNode *last_start; /* if it last started from a single node */
};

struct path {
	bool from_root;
	VECTOR(struct step) steps;
	/* The last result: nodes, or a computed value. */
	node_set nodes;
	span value;
};

/* An expression, compiled to find all of its nodes or only the first. */
struct program {
	struct xpath_steps syntax;
	VECTOR(struct path) paths;
	xmlXPathCompExpr *function;
	VECTOR(struct program) arguments;
	span value;          /* its last, as an argument */
	size_t tree_version; /* that its paths remember */
};

struct xpath {
	struct buffer source;
	xmlXPathContext *context;
	struct program programs[2]; /* by whether only the first is wanted */
	bool reads_attributes, reads_ids;

	struct xpath_tree *tree;
	uint32_t evaluations;
	node_set starts, reached, passed, found;
	span value;
	const char *fault;
};

static const char *cause_of(const xmlError *error)
{
	switch (error->code) {
	case XML_XPATH_UNFINISHED_LITERAL_ERROR:
		return "this quote is not closed";
	case XML_XPATH_INVALID_PREDICATE_ERROR:
		return "expected ]";
	case XML_XPATH_UNKNOWN_FUNC_ERROR:
		return "a function is not in XPath 1.0";
	case XML_XPATH_INVALID_ARITY:
		return "a function has the wrong number of arguments";
	case XML_XPATH_INVALID_TYPE:
		return "a value has the wrong type";
	case XML_XPATH_UNDEF_VARIABLE_ERROR:
		return "there are no variables";
	case XML_XPATH_UNDEF_PREFIX_ERROR:
		return "unknown namespace";
	case XML_XPATH_MEMORY_ERROR:
	case XML_ERR_NO_MEMORY:
		return "too many nodes for XPath";
	default:
		return "not an XPath expression";
	}
}

static void ignore_message(void *context, const char *format, ...)
{
	(void)context;
	(void)format;
}

/* NULL for an absent source, or a bad one. */
static xmlXPathCompExpr *compile(struct xpath *xpath, const char *source)
{
	return source ? libxml2()->xmlXPathCtxtCompile(xpath->context,
						       BAD_CAST source)
		      : NULL;
}

struct xpath *xpath_compile(span source, struct buffer *error)
{
	static pthread_once_t once = PTHREAD_ONCE_INIT;
	pthread_once(&once, xpath_tree_start_library);
	libxml2()->xmlSetGenericErrorFunc(NULL, ignore_message);
	struct xpath *xpath = xcalloc(1, sizeof *xpath);
	buffer_add(&xpath->source, source);
	xpath->context = libxml2()->xmlXPathNewContext(NULL);
	xpath->context->flags = XML_XPATH_CHECKNS | XML_XPATH_NOVAR;
	libxml2()->xmlXPathContextSetCache(xpath->context, 1, -1, 0);
	xmlXPathCompExpr *whole = compile(xpath, buffer_string(&xpath->source));
	if (!whole) {
		const xmlError *fault = &xpath->context->lastError;
		syntax_add_fault(error, source, (size_t)fault->int1,
				 cause_of(fault));
		xpath_free(xpath);
		return NULL;
	}
	libxml2()->xmlXPathFreeCompExpr(whole);
	xpath->reads_ids = span_find(source, span_of("id(")) ||
			   span_find(source, span_of("id ("));
	xpath->reads_attributes = xpath->reads_ids ||
				  span_find_byte(source, '@') ||
				  span_find(source, span_of("attribute"));
	return xpath;
}

static void program_compile(struct xpath *xpath, struct program *program,
			    span source, bool first_only)
{
	xpath_steps_cut(&program->syntax, source, first_only);
	vector_each(argument, &program->syntax.arguments) {
		vector_push(&program->arguments, (struct program){0});
		program_compile(xpath, vector_last(&program->arguments),
				*argument, true);
	}
	xpath->context->flags &= ~XML_XPATH_NOVAR;
	program->function = compile(xpath, program->syntax.function.data);
	xpath->context->flags |= XML_XPATH_NOVAR;
	vector_each(syntax, &program->syntax.paths) {
		struct path path = {syntax->from_root};
		vector_each(step, &syntax->steps)
			vector_push(
				&path.steps,
				(struct step){step,
					      compile(xpath, step->source.data),
					      compile(xpath, step->test.data)});
		vector_push(&program->paths, path);
	}
}

static void program_forget(struct program *program)
{
	vector_each(path, &program->paths)
		vector_each(step, &path->steps) {
			step->cells.count = 0;
			step->last_start = NULL;
		}
}

static void program_free(struct program *program)
{
	vector_each(path, &program->paths) {
		vector_each(step, &path->steps) {
			libxml2()->xmlXPathFreeCompExpr(step->compiled);
			libxml2()->xmlXPathFreeCompExpr(step->test);
			vector_free(&step->cells);
		}
		vector_free(&path->steps);
		vector_free(&path->nodes);
	}
	vector_free(&program->paths);
	vector_each(argument, &program->arguments)
		program_free(argument);
	vector_free(&program->arguments);
	libxml2()->xmlXPathFreeCompExpr(program->function);
	xpath_steps_free(&program->syntax);
}

void xpath_free(struct xpath *xpath)
{
	if (!xpath)
		return;
	program_free(&xpath->programs[false]);
	program_free(&xpath->programs[true]);
	libxml2()->xmlXPathFreeContext(xpath->context);
	buffer_free(&xpath->source);
	vector_free(&xpath->starts);
	vector_free(&xpath->reached);
	vector_free(&xpath->passed);
	vector_free(&xpath->found);
	free(xpath);
}

/* Adds the nodes of the result, or else sets `value`. */
static void evaluate(struct xpath *xpath, xmlXPathCompExpr *compiled,
		     xmlNode *start, node_set *nodes)
{
	xmlXPathContext *context = xpath->context;
	if (xpath->fault)
		return;
	context->node = start;
	context->contextSize = context->proximityPosition = 1;
	xmlXPathObject *result =
		libxml2()->xmlXPathCompiledEval(compiled, context);
	if (!result) {
		xpath->fault = cause_of(&context->lastError);
		return;
	}
	if (result->type == XPATH_NODESET) {
		const xmlNodeSet *set = result->nodesetval;
		for (int i = 0; set && i < set->nodeNr; i++)
			if (set->nodeTab[i]->type != XML_NAMESPACE_DECL)
				vector_push(nodes, set->nodeTab[i]);
	} else {
		result = libxml2()->xmlXPathConvertString(result);
		xpath->value =
			arena_copy(&xpath->tree->arena,
				   span_of((const char *)result->stringval));
	}
	libxml2()->xmlXPathFreeObject(result);
}

/* The next node on the axis, ancestors included; or 0. */
static node_id advance(const struct document *document, enum far_axis axis,
		       node_id id)
{
	switch (axis) {
	case AXIS_FOLLOWING_SIBLING:
		return html_next_element(document, id);
	case AXIS_PRECEDING_SIBLING:
		return html_previous_element(document, id);
	case AXIS_FOLLOWING:
		return id + 1 < html_end(document, 0) ? id + 1 : 0;
	default:
		return id - 1;
	}
}

/* The first element beyond `from` that passes the test. None is tested twice.
 */
static node_id nearest(struct xpath *xpath, struct step *step, node_id from)
{
	const struct xpath_tree *tree = xpath->tree;
	enum far_axis axis = step->syntax->axis;
	struct axis_cell *cells = step->cells.items;
	node_id first = advance(tree->document, axis, from), id = first;
	for (; id && !cells[id].nearest;
	     id = advance(tree->document, axis, id)) {
		xpath->passed.count = 0;
		if (tree->nodes.items[id])
			evaluate(xpath, step->test, tree->nodes.items[id],
				 &xpath->passed);
		if (xpath->passed.count) {
			cells[id].nearest = id + 1;
			break;
		}
	}
	node_id found = id ? cells[id].nearest - 1 : 0;
	for (; first != id; first = advance(tree->document, axis, first))
		cells[first].nearest = found + 1;
	return found;
}

static void walk_axis(struct xpath *xpath, struct step *step, node_id start)
{
	const struct xpath_tree *tree = xpath->tree;
	while (step->cells.count < tree->nodes.count)
		vector_push(&step->cells, (struct axis_cell){0});
	size_t place = step->syntax->place, passed = 0;
	node_id id = step->syntax->axis == AXIS_FOLLOWING
			     ? html_end(tree->document, start) - 1
			     : start;
	while ((id = nearest(xpath, step, id))) {
		bool is_ancestor =
			id < start && html_end(tree->document, id) > start;
		if (is_ancestor || ++passed < place)
			continue;
		if (step->cells.items[id].taken == xpath->evaluations)
			return;
		step->cells.items[id].taken = xpath->evaluations;
		vector_push(&xpath->reached, tree->nodes.items[id]);
		if (place)
			return;
	}
}

/* Replaces `starts` with the nodes that the step leads to. */
static void take_step(struct xpath *xpath, struct step *step)
{
	node_set starts = xpath->starts;
	/* The last node's preceding ones take in those of all others. */
	bool backward = step->syntax->axis == AXIS_PRECEDING;
	node_id searched_to = 0;
	xpath->reached.count = 0;
	xpath->evaluations++;
	for (size_t i = 0; i < starts.count; i++) {
		xmlNode *start =
			starts.items[backward ? starts.count - 1 - i : i];
		node_id id = xpath_node_id(xpath->tree, start);
		bool is_element = start->type == XML_ELEMENT_NODE;
		if (is_element && id < searched_to)
			continue;
		if (is_element && step->syntax->descends)
			searched_to = html_end(xpath->tree->document, id);
		if (is_element && step->test)
			walk_axis(xpath, step, id);
		else
			evaluate(xpath, step->compiled, start, &xpath->reached);
	}
	vector_sort_unique(&xpath->reached, xpath_compare_nodes);
	xpath->starts = xpath->reached;
	xpath->reached = starts;
}

/* Rows whose paths meet, at the root or at a parent, share the rest of the way.
 */
static void follow_path(struct xpath *xpath, struct path *path, node_id context)
{
	node_set *starts = &xpath->starts;
	starts->count = 0;
	xmlNode *start =
		xpath->tree->nodes.items[path->from_root ? 0 : context];
	if (start)
		vector_push(starts, start);
	vector_each(step, &path->steps) {
		const xmlNode *only =
			starts->count == 1 ? *starts->items : NULL;
		if (starts->count == 1 && only == step->last_start) {
			xpath->value = path->value;
			return;
		}
		step->last_start = only;
		take_step(xpath, step);
	}
	node_set spare = path->nodes;
	path->nodes = *starts;
	path->value = xpath->value;
	*starts = spare;
}

static void add_hit(const struct xpath_tree *tree, const xmlNode *node,
		    hit_list *hits)
{
	struct hit hit = {0};
	if (node->type == XML_ELEMENT_NODE) {
		hit.element = xpath_node_id(tree, node);
	} else if (node->type == XML_DOCUMENT_NODE && node->children) {
		hit.element = xpath_node_id(tree, node->children);
	} else if (node->type == XML_TEXT_NODE) {
		hit.element = xpath_node_id(tree, node->parent);
		hit.value = span_of((const char *)node->content);
	} else if (node->type == XML_ATTRIBUTE_NODE) {
		hit.element = xpath_node_id(tree, node->parent);
		hit.value = span_of((const char *)node->children->content);
		hit.attribute = (const char *)node->name;
	} else {
		return;
	}
	vector_push(hits, hit);
}

static void program_run(struct xpath *xpath, struct program *program,
			node_id context, size_t limit);

static void follow_paths(struct xpath *xpath, struct program *program,
			 node_id context, size_t limit)
{
	if (program->tree_version != xpath->tree->version)
		program_forget(program);
	program->tree_version = xpath->tree->version;
	node_set *found = &xpath->found;
	found->count = 0;
	xpath->value = NO_SPAN;
	limit = program->function ? 1 : limit;
	vector_each(path, &program->paths) {
		follow_path(xpath, path, context);
		for (size_t i = 0; i < MINIMUM(path->nodes.count, limit); i++)
			vector_push(found, path->nodes.items[i]);
	}
	vector_sort_unique(found, xpath_compare_nodes);
	if (program->function && found->count) {
		evaluate(xpath, program->function, *found->items, found);
		found->count = 0;
	}
	/* Or the next row would share a result that was never found. */
	if (xpath->fault)
		program_forget(program);
}

static void call_function(struct xpath *xpath, struct program *program,
			  node_id context)
{
	vector_each(argument, &program->arguments) {
		program_run(xpath, argument, context, 1);
		argument->value = xpath->value;
	}
	for (size_t i = 0; i < program->arguments.count; i++) {
		char name[24];
		span value = program->arguments.items[i].value;
		snprintf(name, sizeof name, XPATH_ARGUMENT_NAME, i);
		libxml2()->xmlXPathRegisterVariable(
			xpath->context, BAD_CAST name,
			libxml2()->xmlXPathNewString(
				BAD_CAST(value.size ? value.data : "")));
	}
	xpath->found.count = 0;
	evaluate(xpath, program->function, (xmlNode *)xpath->tree->root,
		 &xpath->found);
}

/* Sets `value`, or else `found` to at least the first `limit` nodes. */
static void program_run(struct xpath *xpath, struct program *program,
			node_id context, size_t limit)
{
	if (program->arguments.count)
		call_function(xpath, program, context);
	else
		follow_paths(xpath, program, context, limit);
}

const char *xpath_find(struct xpath *xpath, struct xpath_tree *tree,
		       node_id context, bool first_only, hit_list *hits)
{
	struct program *program = &xpath->programs[first_only];
	xpath_tree_prepare(tree, xpath->reads_attributes, xpath->reads_ids);
	if (!program->paths.count && !program->arguments.count)
		program_compile(xpath, program, buffer_span(&xpath->source),
				first_only);
	xpath->tree = tree;
	xpath->context->doc = tree->root;
	xpath->fault = NULL;
	libxml2()->xmlResetError(&xpath->context->lastError);

	size_t limit = first_only ? 1 : SIZE_MAX;
	program_run(xpath, program, context, limit);
	if (xpath->fault)
		return xpath->fault;
	if (xpath->value.size)
		vector_push(hits, (struct hit){0, xpath->value});
	for (size_t i = 0; i < MINIMUM(xpath->found.count, limit); i++)
		add_hit(tree, xpath->found.items[i], hits);
	return NULL;
}
