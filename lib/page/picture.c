#include "page/picture.h"

#include "page/hint.h"

#define SOURCE_NODE_LIMIT 64
/* Of a stand-in's name, such as "/loading.jpg". */
#define STAND_IN_SIZE_LIMIT 14

static unsigned leading_number(span *text)
{
	unsigned number = 0;
	for (; text->size && ascii_is_digit(*text->data);
	     *text = span_skip(*text, 1))
		number = MINIMUM(number * 10 + (*text->data - '0'), 1000000U);
	return number;
}

bool picture_is_photograph(span reference)
{
	span path = span_cut(&reference, '?');
	return span_ends_nocase(path, ".jpg") ||
	       span_ends_nocase(path, ".jpeg") ||
	       span_ends_nocase(path, ".webp");
}

/* Rules out inline data, templates, and the files that hold a place. */
static bool is_real(span reference)
{
	static const hint_word stand_ins[] = {
		"placeholder",  "blank.",    "spacer",   "transparent.",
		"transparent_", "loading",   "lazy.",    "lazyload",
		"lazy_",        "1x1.gif",   "1x1.png",  "pixel.",
		"empty.",       "clear.gif", "grey.gif", "trans.gif",
		"1px",          ""};
	static const hint_word sure_stand_ins[] = {"placeholder", "lazyload",
						   "lazy_", ""};
	if (!reference.size || span_starts_nocase(reference, "data:") ||
	    span_starts_nocase(reference, "blob:") ||
	    span_starts_nocase(reference, "about:") ||
	    span_find_byte(reference, '{') ||
	    !(span_find_byte(reference, '/') || span_find_byte(reference, '.')))
		return false;
	span rest = reference, path = span_cut(&rest, '?');
	const char *slash = memrchr(path.data, '/', path.size);
	span name = slash ? span_between(slash, span_end(path)) : path;
	if (name.size > STAND_IN_SIZE_LIMIT && picture_is_photograph(name))
		return !hint_in_text(name, sure_stand_ins);
	return !hint_in_text(name, stand_ins);
}

struct choice {
	span reference;
	unsigned width;   /* 0 if unknown */
	unsigned density; /* in hundredths */
};

static struct choice read_descriptor(span reference, span descriptor)
{
	unsigned number = leading_number(&descriptor);
	if (span_starts(descriptor, "w"))
		return (struct choice){reference, number, 0};
	unsigned density = number || descriptor.size ? number * 100 : 100;
	if (span_starts(descriptor, ".") && descriptor.size > 1 &&
	    ascii_is_digit(descriptor.data[1]))
		density += (descriptor.data[1] - '0') * 10;
	return (struct choice){reference, 0, density};
}

/* An address may hold commas: it ends at white space, as the standard has it.
 */
static void choose_from_set(struct choice *best, span set)
{
	while (set.data && set.size) {
		if (*set.data == ',' || ascii_is_space(*set.data)) {
			set = span_skip(set, 1);
			continue;
		}
		span reference = span_next_word(&set), descriptor = NO_SPAN;
		if (span_ends(reference, ","))
			reference.size--;
		else
			descriptor = span_trim(span_cut(&set, ','));
		struct choice choice = read_descriptor(reference, descriptor);
		bool is_larger = choice.width != best->width
					 ? choice.width > best->width
					 : choice.density > best->density;
		if (is_larger && is_real(reference))
			*best = choice;
	}
}

static void choose_from_sets(struct choice *best,
			     const struct document *document, node_id id)
{
	for (size_t i = 0; i < html_node(document, id)->attribute_count; i++) {
		const struct attribute *attribute =
			html_attribute_at(document, id, i);
		if (span_ends_nocase(html_attribute_name(document, attribute),
				     "srcset"))
			choose_from_set(best, html_attribute_value(document,
								   attribute));
	}
}

static void choose_from_sources(struct choice *best,
				const struct document *document, node_id image)
{
	node_id picture = html_parent(document, image);
	if (html_tag(document, picture) != TAG_PICTURE)
		picture = html_parent(document, picture);
	if (html_tag(document, picture) != TAG_PICTURE ||
	    image - picture > SOURCE_NODE_LIMIT)
		return;
	for (node_id id = picture; id < image; id++) {
		span type = html_raw_attribute(document, id, "type");
		/* Fewer readers can show these. */
		if (html_tag(document, id) == TAG_SOURCE &&
		    !span_ends(type, "avif") && !span_ends(type, "jxl"))
			choose_from_sets(best, document, id);
	}
}

static bool names_lazy_source(span name)
{
	static const hint_word lesser[] = {"error", "fallback", "placeholder",
					   "low",   "thumb",    "lowsrc",
					   ""};
	if (name.size <= 3 || hint_in_text(name, lesser))
		return false;
	return span_ends_nocase(name, "src") ||
	       span_ends_nocase(name, "original") ||
	       span_is_nocase(name, "data-lazy") ||
	       span_is_nocase(name, "data-lazyload") ||
	       span_is_nocase(name, "data-echo") ||
	       span_is_nocase(name, "file");
}

static span single_source(const struct document *document, node_id image)
{
	for (size_t i = 0; i < html_node(document, image)->attribute_count;
	     i++) {
		const struct attribute *attribute =
			html_attribute_at(document, image, i);
		span value =
			span_trim(html_attribute_value(document, attribute));
		if (names_lazy_source(
			    html_attribute_name(document, attribute)) &&
		    is_real(value))
			return value;
	}
	static const char *const names[] = {"src", "data-url", "data-image"};
	for (size_t i = 0; i < COUNT_OF(names); i++) {
		span value = span_trim(
			html_raw_attribute(document, image, names[i]));
		if (is_real(value))
			return value;
	}
	return NO_SPAN;
}

static unsigned pixels_of(const struct document *document, node_id image,
			  const char *name)
{
	span value = span_trim(html_raw_attribute(document, image, name));
	unsigned pixels = leading_number(&value);
	return span_find_byte(value, '%') ? 0 : pixels;
}

static bool is_late_photograph(const struct document *document, node_id image,
			       struct picture picture)
{
	span shown = span_trim(html_raw_attribute(document, image, "src"));
	bool is_icon = picture.width > 1 && picture.width == picture.height;
	return !is_icon && !span_equal(shown, picture.reference) &&
	       picture_is_photograph(picture.reference);
}

struct picture picture_of(const struct document *document, node_id image)
{
	struct choice best = {0};
	choose_from_sets(&best, document, image);
	choose_from_sources(&best, document, image);
	struct picture picture = {
		.reference = best.reference.data
				     ? best.reference
				     : single_source(document, image),
		.width = pixels_of(document, image, "width"),
		.height = pixels_of(document, image, "height"),
		.widest = best.width,
	};
	/* A few units may only give the shape of what is still to load. */
	if (picture.width < 20 && (picture.width || picture.height) &&
	    (picture.widest >= 400 ||
	     is_late_photograph(document, image, picture)))
		picture.width = picture.height = 0;
	return picture;
}
