#include "scrape/typed_value.h"

void typed_reader_begin(struct typed_reader *reader, struct page *page,
			struct record *input)
{
	reader->page = page;
	reader->input = input;
}

bool typed_add_value(struct buffer *json, struct typed_reader *reader,
		     enum value_type type, const struct excerpt *excerpt,
		     span text)
{
	(void)json, (void)reader, (void)type, (void)excerpt, (void)text;
	return false;
}

void typed_reader_free(struct typed_reader *reader)
{
	buffer_free(&reader->text);
}
