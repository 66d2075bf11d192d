#include "scrape/typed_value.h"

#include "page/address.h"
#include "page/main_picture.h"
#include "page/meta_tags.h"
#include "page/picture.h"
#include "page/prices.h"

void typed_reader_begin(struct typed_reader *reader, struct page *page,
			struct record *input)
{
	reader->page = page;
	reader->input = input;
}

/* Whether the excerpt is one element, whose markup can help to read it. */
static bool is_element(const struct excerpt *excerpt)
{
	return !excerpt->hit.value.data &&
	       excerpt->last == excerpt->hit.element;
}

/* The value that an element gives to programs. */
static bool read_declared(struct page *page, node_id id, struct amount *amount)
{
	span value = html_attribute(&page->document, id, "content");
	if (!value.size)
		value = html_attribute(&page->document, id, "value");
	return value.size &&
	       amount_read(value, &(struct amount_locale){'.'}, amount);
}

static bool add_number(struct buffer *json, struct page *page,
		       const struct excerpt *excerpt, span text)
{
	struct amount amount;
	/* Programs read attributes, so "1.250" there has a decimal point. */
	bool is_plain = excerpt->hit.value.data &&
			(excerpt->hit.attribute || !excerpt->hit.element) &&
			json_type(text) == JSON_NUMBER && !json_check(text);
	struct amount_locale locale = is_plain ? (struct amount_locale){'.'}
					       : page_amount_locale(page);
	if (!(is_element(excerpt)
		      ? page_amount(page, excerpt->hit.element, &amount) ||
				read_declared(page, excerpt->hit.element,
					      &amount)
		      : amount_read(text, &locale, &amount)))
		return false;
	amount_add_json(json, amount.number);
	return true;
}

static bool add_date(struct buffer *json, struct typed_reader *reader,
		     const struct excerpt *excerpt, span text)
{
	struct page *page = reader->page;
	struct date_context context = page_dates_context(reader->input);
	struct date date = {0};
	if (!excerpt->hit.value.data)
		date = page_dates_of_part(
			&reader->dates, page, excerpt->hit.element,
			html_end(&page->document, excerpt->last), &context);
	if (!context.language.size)
		context.language = page_language(page);
	context.url = page->url;
	if (!date.precision && !date_parse(text, &context, &date))
		return false;
	buffer_add_byte(json, '"');
	date_add_iso(json, date);
	buffer_add_byte(json, '"');
	return true;
}

/* The user may well mean an avatar or an icon, if there is no other. */
static span picture_in(struct page *page, const struct excerpt *excerpt)
{
	const struct document *document = &page->document;
	node_id first = excerpt->hit.element;
	span url = page_main_picture(page, first,
				     html_end(document, excerpt->last))
			   .url;
	if (url.size)
		return url;
	node_id image = html_tag(document, first) == TAG_IMG
				? first
				: html_find(document, first, TAG_IMG);
	return image ? address_resolve(page,
				       picture_of(document, image).reference,
				       ADDRESS_OF_FILE)
		     : NO_SPAN;
}

static bool add_image(struct buffer *json, struct page *page,
		      const struct excerpt *excerpt)
{
	const struct hit *hit = &excerpt->hit;
	span url = NO_SPAN;
	bool is_stand_in = hit->attribute &&
			   html_tag(&page->document, hit->element) == TAG_IMG &&
			   (!picture_is_real(hit->value) ||
			    !strcmp(hit->attribute, "srcset"));
	if (!hit->value.data || is_stand_in)
		url = picture_in(page, excerpt);
	else if (span_trim(hit->value).size)
		url = page_resolve(page, hit->value);
	if (url.size)
		json_add_string(json, url);
	return url.size;
}

static void add_element(struct typed_reader *reader, enum value_type type,
			node_id id)
{
	const struct document *document = &reader->page->document;
	const struct outline *outline = &reader->element.outline;
	struct buffer *out = &reader->text;
	enum tag tag = html_tag(document, id);
	/* Cell by cell, or the whole table would be read for each row. */
	if (tag == TAG_TR || tag == TAG_TBODY || tag == TAG_THEAD) {
		html_each_child(child, document, id)
			if (html_is_element(document, child))
				add_element(reader, type, child);
		return;
	}
	element_outline_build(&reader->element, reader->page, id, NULL, true);
	if (out->size && outline->pieces.count)
		buffer_add_string(out, type == VALUE_HTML ? "\n" : "\n\n");
	if (type == VALUE_HTML)
		outline_write_html(out, outline);
	else
		outline_write_markdown(out, outline, &reader->scratch);
}

static void add_markup(struct buffer *json, struct typed_reader *reader,
		       enum value_type type, const struct excerpt *excerpt)
{
	reader->text.size = 0;
	for (node_id id = excerpt->hit.element; id;
	     id = excerpt_next(&reader->page->document, excerpt, id))
		add_element(reader, type, id);
	json_add_string(json, buffer_span(&reader->text));
}

bool typed_add_value(struct buffer *json, struct typed_reader *reader,
		     enum value_type type, const struct excerpt *excerpt,
		     span text)
{
	switch (type) {
	case VALUE_NUMBER:
		return add_number(json, reader->page, excerpt, text);
	case VALUE_DATE:
		return add_date(json, reader, excerpt, text);
	case VALUE_IMAGE:
		return add_image(json, reader->page, excerpt);
	default:
		/* An attribute, or one of XPath's strings, has no markup. */
		if (!excerpt->hit.value.data)
			add_markup(json, reader, type, excerpt);
		return !excerpt->hit.value.data;
	}
}

void typed_reader_free(struct typed_reader *reader)
{
	page_dates_free(&reader->dates);
	element_outline_free(&reader->element);
	buffer_free(&reader->text);
	buffer_free(&reader->scratch);
}
