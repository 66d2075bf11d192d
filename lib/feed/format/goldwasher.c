/* Records as goldwasher's XML: a <nugget> for each, and an element a field. */
#include "feed/format/chosen_columns.h"
#include "feed/format/xml.h"

/* Deeper values are written as JSON text: XML readers limit nesting too. */
enum { DEEPEST = 16 };

static void write_field(struct xml *xml, span name, span value, int depth,
			struct arena *arena);

static void write_value(struct xml *xml, span name, span value, int depth,
			struct arena *arena)
{
	enum json_type type = json_type(value);
	if (type == JSON_STRING) {
		xml_text(xml, json_text(value, arena));
	} else if (type == JSON_ARRAY && depth < DEEPEST) {
		span item =
			span_of(span_is(name, "keywords") ? "keyword" : "item");
		for (struct json_walk w = json_walk(value); json_next(&w);)
			write_field(xml, item, w.value, depth + 1, arena);
	} else if (type == JSON_OBJECT && depth < DEEPEST) {
		for (struct json_walk w = json_walk(value); json_next(&w);)
			write_field(xml, json_unescape(w.name, arena), w.value,
				    depth + 1, arena);
	} else if (type != JSON_NULL) {
		xml_text(xml, value);
	}
}

static void write_field(struct xml *xml, span name, span value, int depth,
			struct arena *arena)
{
	name = arena_copy(arena, name);
	if (xml_is_name(name)) {
		xml_open(xml, name.data);
	} else {
		xml_open(xml, "field");
		xml_attribute(xml, "name", name);
	}
	write_value(xml, name, value, depth, arena);
	xml_close(xml);
}

/* Each thread has a document of its own, of which only nuggets are kept. */
static struct xml *start_inside_root(void)
{
	struct xml *xml = xml_new();
	xml_open(xml, "goldwasher");
	xml_open(xml, "nugget");
	xml_close(xml);
	xml_flush(xml, NULL);
	return xml;
}

static const char *encode(const struct format_settings *settings,
			  struct encoder *encoder, struct record *record,
			  struct buffer *item)
{
	record = chosen_columns_of(settings, encoder, record);
	if (!encoder->xml)
		encoder->xml = start_inside_root();
	xml_open(encoder->xml, "nugget");
	vector_each(field, &record->fields)
		write_field(encoder->xml, field->name,
			    record_value(record, field), 0, &record->arena);
	xml_close(encoder->xml);
	xml_flush(encoder->xml, item);
	return NULL;
}

static void begin(struct writer *writer)
{
	buffer_add_string(&writer->out,
			  "<?xml version=\"1.0\" encoding=\"UTF-8\"?>\n"
			  "<goldwasher>\n");
}

static void add(struct writer *writer, span item)
{
	buffer_add(&writer->out, item);
}

static void end(struct writer *writer)
{
	buffer_add_string(&writer->out, "</goldwasher>\n");
}

const struct format xml_format = {
	.name = "xml",
	.endings = "xml",
	.load = xml_load,
	.encode = encode,
	.begin = begin,
	.add = add,
	.end = end,
};
