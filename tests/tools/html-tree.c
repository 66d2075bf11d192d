/* Prints the tree of each record's `html`, in html5lib's form, as `tree`. */
#include "core/cli/filter.h"
#include "web/html/serialize.h"
#include "web/html/text.h"

struct dumper {
	struct document document;
	struct buffer tree;
};

static void start_line(struct buffer *tree, size_t depth)
{
	buffer_add_string(tree, "\n| ");
	buffer_add_repeated(tree, ' ', 2 * depth);
}

static void dump_element(struct dumper *dumper, node_id id, size_t depth)
{
	struct document *document = &dumper->document;
	struct buffer *tree = &dumper->tree;
	const struct node *node = html_node(document, id);
	start_line(tree, depth);
	buffer_add_string(tree, node->flags & NODE_SVG      ? "<svg "
				: node->flags & NODE_MATHML ? "<math "
							    : "<");
	html_add_name(tree, document, id);
	buffer_add_byte(tree, '>');
	for (size_t i = 0; i < node->attribute_count; i++) {
		if (html_attribute_is_repeat(document, id, i))
			continue;
		start_line(tree, depth + 1);
		html_add_attribute_name(tree, document, id, i);
		span raw = html_attribute_value(
			document, html_attribute_at(document, id, i));
		buffer_add_string(tree, "=\"");
		buffer_add(tree, html_decode_value(document, raw));
		buffer_add_byte(tree, '"');
	}
}

static void dump_children(struct dumper *dumper, node_id parent, size_t depth)
{
	const struct document *document = &dumper->document;
	html_each_child(id, document, parent) {
		if (html_is_element(document, id)) {
			dump_element(dumper, id, depth);
			dump_children(dumper, id, depth + 1);
			continue;
		}
		start_line(&dumper->tree, depth);
		buffer_add_byte(&dumper->tree, '"');
		html_add_verbatim(&dumper->tree, document, id);
		buffer_add_byte(&dumper->tree, '"');
	}
}

static void dump(struct job *job, struct record *record)
{
	struct dumper *dumper = job->state;
	html_parse(&dumper->document, record_text(record, "html"));
	dumper->tree.size = 0;
	dump_children(dumper, 0, 0);
	record_lend_text(record, "tree", buffer_span(&dumper->tree));
	job_emit(job, record);
}

static void finish(void *settings, void *state)
{
	(void)settings;
	struct dumper *dumper = state;
	html_free(&dumper->document);
	buffer_free(&dumper->tree);
}

int main(int argc, char **argv)
{
	struct command command = {"html-tree",
				  "[FILE...]",
				  "Adds a page's tree.",
				  "html-tree -p tree page.html\n",
				  NULL,
				  TAKES_PRINT};
	struct arguments arguments = options_parse(&command, argc, argv);
	filter_run(&(struct filter){.plain = PLAIN_PAGE,
				    .state_size = sizeof(struct dumper),
				    .process = dump,
				    .finish = finish},
		   &arguments);
	return report_status();
}
