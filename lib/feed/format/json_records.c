/* Records as they are: in a JSON array, or one a line. */
#include "core/cli/output.h"
#include "feed/format/chosen_columns.h"

static const char *encode(const struct format_settings *settings,
			  struct encoder *encoder, struct record *record,
			  struct buffer *item)
{
	record = chosen_columns_of(settings, encoder, record);
	if (settings->for_person) {
		output_add_record(item, record);
	} else {
		record_write(record, item);
		buffer_add_byte(item, '\n');
	}
	return NULL;
}

static void add_line(struct writer *writer, span item)
{
	buffer_add(&writer->out, item);
}

static void add_to_array(struct writer *writer, span item)
{
	buffer_add_string(&writer->out, writer->count ? ",\n" : "[\n");
	buffer_add(&writer->out, span_trim(item));
}

static void end_array(struct writer *writer)
{
	buffer_add_string(&writer->out, writer->count ? "\n]\n" : "[]\n");
}

const struct format json_format = {
	.name = "json",
	.endings = "json",
	.encode = encode,
	.add = add_to_array,
	.end = end_array,
};

const struct format ndjson_format = {
	.name = "ndjson",
	.endings = "ndjson jsonl",
	.encode = encode,
	.add = add_line,
};
