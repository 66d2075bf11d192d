#include "scrape/field_value.h"

void field_reader_begin(struct field_reader *reader, struct page *page,
			struct record *input)
{
	reader->page = page;
	typed_reader_begin(&reader->typed, page, input);
	arena_reset(&reader->page_values);
}

static void find_in(struct field_reader *reader, struct plan_field *field,
		    node_id root)
{
	struct query *query = &field->query;
	if (field->is_list)
		query_all(query, root);
	else
		query_first(query, root);
	size_t count = field->is_list ? query->hits.count : !!query->hits.count;
	for (size_t i = 0; i < count; i++)
		vector_push(&reader->hits, query->hits.items[i]);
}

static void find_hits(struct field_reader *reader, struct plan_field *field,
		      const struct excerpt *excerpt)
{
	const struct document *document = &reader->page->document;
	/* From the document, so that a selector can match <html> too. */
	if (excerpt_is_page(excerpt) && query_selects(&field->query)) {
		find_in(reader, field, 0);
		return;
	}
	for (node_id id = excerpt->hit.element;
	     id && (field->is_list || !reader->hits.count);
	     id = excerpt_next(document, excerpt, id))
		find_in(reader, field, id);
}

/* A <meta> has no text, and stands for its `content`. */
static span text_of(struct field_reader *reader, struct excerpt *excerpt)
{
	struct document *document = &reader->page->document;
	struct hit *hit = &excerpt->hit;
	reader->text.size = 0;
	excerpt_swap_arena(reader->page, &reader->spare);
	if (!hit->value.data && html_tag(document, hit->element) == TAG_META)
		*hit = (struct hit){
			hit->element,
			html_attribute(document, hit->element, "content"),
			"content"};
	excerpt_add_text(&reader->text, reader->page, excerpt);
	excerpt_swap_arena(reader->page, &reader->spare);
	return buffer_span(&reader->text);
}

span field_text_value(struct field_reader *reader, struct excerpt excerpt)
{
	reader->json.size = 0;
	json_add_string(&reader->json, text_of(reader, &excerpt));
	arena_reset(&reader->spare);
	return buffer_span(&reader->json);
}

/* What is not of the field's type is null, so that lists stay in step. */
static void add_value(struct field_reader *reader, struct plan_field *field,
		      struct excerpt excerpt)
{
	span text = text_of(reader, &excerpt);
	field->found = true;
	if (field->type == VALUE_TEXT) {
		json_add_string(&reader->json, text);
	} else if (!typed_add_value(&reader->json, &reader->typed, field->type,
				    &excerpt, text)) {
		buffer_add_string(&reader->json, "null");
		field->misread |= text.size || field->type == VALUE_IMAGE;
	}
}

static void add_values(struct field_reader *reader, struct plan_field *field,
		       const struct excerpt *excerpt)
{
	struct buffer *json = &reader->json;
	reader->hits.count = 0;
	/* The match itself may be several elements, or only a value. */
	if (!field->is_list && !query_selects(&field->query) &&
	    !field->query.attribute &&
	    (excerpt->hit.element || excerpt->hit.value.data)) {
		add_value(reader, field, *excerpt);
		return;
	}
	excerpt_swap_arena(reader->page, &reader->spare);
	find_hits(reader, field, excerpt);
	excerpt_swap_arena(reader->page, &reader->spare);
	if (field->is_list)
		buffer_add_byte(json, '[');
	vector_each(hit, &reader->hits) {
		if (hit != reader->hits.items)
			buffer_add_byte(json, ',');
		add_value(reader, field, excerpt_of(*hit));
	}
	if (field->is_list)
		buffer_add_byte(json, ']');
	else if (!reader->hits.count)
		buffer_add_string(json, "null");
}

span field_value(struct field_reader *reader, struct plan_field *field,
		 const struct excerpt *excerpt)
{
	bool reads_page = field->reads_page || excerpt_is_page(excerpt);
	if (reads_page && field->page_value.data)
		return field->page_value;
	reader->json.size = 0;
	add_values(reader, field, reads_page ? &EXCERPT_OF_PAGE : excerpt);
	arena_reset(&reader->spare);
	span json = buffer_span(&reader->json);
	if (reads_page)
		field->page_value = arena_copy(&reader->page_values, json);
	return json;
}

void field_reader_free(struct field_reader *reader)
{
	typed_reader_free(&reader->typed);
	vector_free(&reader->hits);
	buffer_free(&reader->json);
	buffer_free(&reader->text);
	arena_free(&reader->spare);
	arena_free(&reader->page_values);
}
