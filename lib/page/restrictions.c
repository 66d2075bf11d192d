#include "page/restrictions.h"

#include "page/meta_tags.h"

static const char *const restriction_names[] = {
	"noindex",   "nofollow",     "tdm-reservation", "noai",
	"noimageai", "noml",         "noarchive",       "nocache",
	"nosnippet", "noimageindex", "notranslate",
};

static unsigned restriction_named(span word)
{
	for (size_t i = 0; i < COUNT_OF(restriction_names); i++)
		if (span_is_nocase(word, restriction_names[i]))
			return 1U << i;
	return 0;
}

unsigned restrictions_of_list(span list)
{
	unsigned found = 0;
	while (list.data) {
		span item = span_cut(&list, ',');
		while (item.data) {
			span words = span_cut(&item, ';'), word;
			/* "none" is a value too: "max-image-preview: none". */
			if (span_has_word(words, span_of("none")) &&
			    !span_find_byte(words, ':'))
				found |= RESTRICTION_NOINDEX |
					 RESTRICTION_NOFOLLOW;
			while ((word = span_next_word(&words)).size)
				found |= restriction_named(word);
		}
	}
	return found;
}

unsigned restrictions_of_reservation(span value)
{
	return span_is(span_trim(value), "1") ? RESTRICTION_TDM : 0;
}

unsigned page_restrictions(struct page *page, span names)
{
	unsigned found = 0;
	const meta_tag_list *tags = page_meta_tags(page);
	vector_each(tag, tags) {
		if (span_is_nocase(tag->name, "robots") ||
		    span_is_nocase(tag->name, "x-robots-tag") ||
		    (tag->name.size <= names.size &&
		     span_has_word(names, tag->name)))
			found |= restrictions_of_list(tag->content);
		else if (span_is_nocase(tag->name, "tdm-reservation"))
			found |= restrictions_of_reservation(tag->content);
	}
	return found;
}

unsigned restrictions_of_record(struct record *record)
{
	span list = record_get(record, "robots");
	unsigned found = 0;
	if (json_type(list) == JSON_ARRAY)
		for (struct json_walk walk = json_walk(list); json_next(&walk);)
			found |= restriction_named(
				json_text(walk.value, &record->arena));
	return found;
}

void restrictions_set_field(struct record *record, unsigned restrictions)
{
	if (!restrictions)
		return;
	struct buffer *list = &record->scratch;
	list->size = 0;
	for (size_t i = 0; i < COUNT_OF(restriction_names); i++)
		if (restrictions >> i & 1)
			buffer_printf(list, "%c\"%s\"", list->size ? ',' : '[',
				      restriction_names[i]);
	buffer_add_byte(list, ']');
	record_set(record, "robots", buffer_span(list));
}
