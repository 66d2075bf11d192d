#include "feed/format/chosen_columns.h"

static span joined(const value_list *values, struct record *view)
{
	if (values->count < 2)
		return values->count ? *values->items : span_of("null");
	view->scratch.size = 0;
	vector_each(value, values) {
		buffer_add_byte(&view->scratch,
				value == values->items ? '[' : ',');
		buffer_add(&view->scratch, *value);
	}
	buffer_add_byte(&view->scratch, ']');
	return arena_take(&view->arena, &view->scratch);
}

struct record *chosen_columns_of(const struct format_settings *settings,
				 struct encoder *encoder, struct record *record)
{
	struct record *view = &encoder->columns;
	if (!settings->columns.count)
		return record;
	record_clear(view);
	vector_each(column, &settings->columns) {
		field_path_find(record, *column, &encoder->values);
		if (!record_find(view, *column))
			record_append(view, *column,
				      joined(&encoder->values, view));
	}
	return view;
}
