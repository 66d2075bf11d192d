#include "scrape/kept_columns.h"

#include "core/record/columns.h"

static bool is_column(const struct record_kind *kind, enum field_id id)
{
	if (id == FIELD_source || id == FIELD_html)
		return false;
	if (id == FIELD_url)
		return kind_has_column(kind, id);
	return id == FIELD_link_text || field_has(id, FIELD_SHARED) ||
	       !kind_owns(kind, id);
}

void kept_columns_read(struct kept_columns *kept, struct record *input,
		       unsigned writers)
{
	struct record *columns = &kept->columns;
	struct record_kind kind;
	record_kind(&kind, input);
	record_clear(columns);
	vector_each(field, &input->fields)
		if (is_column(&kind, field_find(field->name)))
			record_append(columns, field->name,
				      record_value(input, field));
	if (kind.writers & BY_PAGE)
		columns_restore_names(columns, input);
	for (const struct own_field *own = own_fields; own->name; own++)
		if (own->writers & writers && !(own->traits & FIELD_SHARED) &&
		    record_has(columns, own->name))
			record_move_aside(columns, own->name);
	table_clear(&kept->places);
	for (size_t i = 0; i < columns->fields.count; i++)
		table_add(&kept->places, columns->fields.items[i].name)->value =
			i;
}

static bool is_empty(const struct field *field)
{
	span json = field->value;
	return json.data ? span_is(json, "null") || span_is(json, "\"\"") ||
				   span_is(json, "[]")
			 : !field->text.size;
}

void kept_columns_join(struct kept_columns *kept, struct record *row)
{
	struct record *joined = &kept->joined;
	if (!kept->columns.fields.count)
		return;
	record_borrow(joined, &kept->columns);
	vector_each(field, &row->fields) {
		const struct table_entry *place =
			table_find(&kept->places, field->name);
		if (!place)
			vector_push(&joined->fields, *field);
		else if (!is_empty(field))
			joined->fields.items[place->value] = *field;
	}
	row->fields.count = 0;
	vector_each(field, &joined->fields)
		vector_push(&row->fields, *field);
}

void kept_columns_free(struct kept_columns *kept)
{
	record_free(&kept->columns);
	record_free(&kept->joined);
	table_free(&kept->places);
}
