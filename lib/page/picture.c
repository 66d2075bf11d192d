#include "page/picture.h"

#include "core/simd.h"
#include "page/roles/roles.h"

#define SOURCE_NODE_LIMIT 64
#define PIXEL_LIMIT 1000000
/* Of a stand-in's name, such as "/loading.jpg". */
#define STAND_IN_SIZE_LIMIT 14

/* A JPEG or WebP, whose name may well describe a scene. */
static bool is_photograph(span reference)
{
	span path = span_cut(&reference, '?');
	return span_ends_nocase(path, ".jpg") ||
	       span_ends_nocase(path, ".jpeg") ||
	       span_ends_nocase(path, ".webp");
}

bool picture_is_ornament(span reference)
{
	return roles_of_url(reference) &
	       (URL_ROLE(ORNAMENT) |
		(is_photograph(reference) ? 0 : URL_ROLE(GRAPHIC_ORNAMENT)));
}

static bool is_one_pixel(span name)
{
	return span_ends(name, "1x1.gif") || span_ends(name, "1x1.png") ||
	       span_starts(name, "/1px");
}

bool picture_is_real(span reference)
{
	if (!reference.size || span_starts_nocase(reference, "data:") ||
	    span_starts_nocase(reference, "blob:") ||
	    span_starts_nocase(reference, "about:") ||
	    span_find_byte(reference, '{') ||
	    !(span_find_byte(reference, '/') || span_find_byte(reference, '.')))
		return false;
	span rest = reference, path = span_cut(&rest, '?');
	const char *slash = memrchr(path.data, '/', path.size);
	span name = slash ? span_between(slash, span_end(path)) : path;
	if (name.size > STAND_IN_SIZE_LIMIT && is_photograph(name))
		return !(roles_of_url(name) & URL_ROLE(PLACEHOLDER));
	return !(roles_of_url(name) &
		 (URL_ROLE(PLACEHOLDER) | URL_ROLE(GRAPHIC_PLACEHOLDER))) &&
	       !is_one_pixel(name);
}

struct choice {
	span reference;
	unsigned width;   /* 0 if unknown */
	unsigned density; /* in hundredths */
};

static struct choice read_descriptor(span reference, span descriptor)
{
	unsigned number = span_take_number(&descriptor, PIXEL_LIMIT);
	if (span_starts(descriptor, "w"))
		return (struct choice){reference, number, 0};
	unsigned density = number || descriptor.size ? number * 100 : 100;
	if (span_starts(descriptor, ".") && descriptor.size > 1 &&
	    ascii_is_digit(descriptor.data[1]))
		density += (descriptor.data[1] - '0') * 10;
	return (struct choice){reference, 0, density};
}

/* As span_next_word with no space first, and faster for a long word. */
static span take_url(span *rest)
{
	size_t size = 0;
	unsigned spaces;
	while (!(spaces = simd_mask(simd_spaces(simd_load_partial(
			 rest->data + size, rest->size - size, ' ')))))
		size += 16;
	span url = span_head(*rest, size + __builtin_ctz(spaces));
	*rest = span_skip(*rest, url.size);
	return url;
}

/* A URL may hold commas: it ends at white space, as the standard has it. */
bool srcset_next(span *rest, struct srcset_candidate *candidate)
{
	while (rest->size &&
	       (*rest->data == ',' || ascii_is_space(*rest->data)))
		*rest = span_skip(*rest, 1);
	if (!rest->size)
		return false;
	*candidate = (struct srcset_candidate){take_url(rest)};
	if (!span_ends(candidate->url, ","))
		candidate->descriptor = span_trim(span_cut(rest, ','));
	while (span_ends(candidate->url, ","))
		candidate->url.size--;
	return true;
}

static bool is_larger(struct choice choice, struct choice other)
{
	return choice.width != other.width ? choice.width > other.width
					   : choice.density > other.density;
}

static struct choice largest_in(span set, struct choice best, bool must_be_real)
{
	for (struct srcset_candidate next; srcset_next(&set, &next);) {
		struct choice choice =
			read_descriptor(next.url, next.descriptor);
		if (is_larger(choice, best) &&
		    (!must_be_real || picture_is_real(next.url)))
			best = choice;
	}
	return best;
}

/* The largest is nearly always real, and then no other needs judging. */
static void choose_from_set(struct choice *best, span set)
{
	struct choice largest = largest_in(set, *best, false);
	if (is_larger(largest, *best))
		*best = picture_is_real(largest.reference)
				? largest
				: largest_in(set, *best, true);
}

static void choose_from_sets(struct choice *best,
			     const struct document *document, node_id id)
{
	for (size_t i = 0; i < html_node(document, id)->attribute_count; i++) {
		const struct attribute *attribute =
			html_attribute_at(document, id, i);
		if (srcset_is_name(html_attribute_name(document, attribute)))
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
	bool is_source = (name.size > 3 && span_ends_nocase(name, "src")) ||
			 span_ends_nocase(name, "original") ||
			 span_is_nocase(name, "data-lazy") ||
			 span_is_nocase(name, "data-lazyload") ||
			 span_is_nocase(name, "data-echo") ||
			 span_is_nocase(name, "file");
	return is_source && !(roles_of_key(name) & KEY_ROLE(LESSER_PICTURE));
}

span picture_in_css(span css)
{
	static const char *const quotes[] = {"'",     "\"",     "&quot;",
					     "&#39;", "&#039;", "&#x27;"};
	span rest = span_after(css, "url(");
	span url = span_trim(span_cut(&rest, ')'));
	for (size_t i = 0; url.size && i < COUNT_OF(quotes); i++) {
		size_t size = strlen(quotes[i]);
		if (url.size > 2 * size && span_starts(url, quotes[i]))
			url = (span){url.data + size, url.size - 2 * size};
	}
	return picture_is_real(url) ? url : NO_SPAN;
}

span picture_background(const struct document *document, node_id id)
{
	span style = html_raw_attribute(document, id, "style");
	span url = picture_in_css(style);
	return url.size && span_find(style, span_of("background")) ? url
								   : NO_SPAN;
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
		    picture_is_real(value))
			return value;
	}
	static const char *const names[] = {"src", "data-url", "data-image"};
	for (size_t i = 0; i < COUNT_OF(names); i++) {
		span value = span_trim(
			html_raw_attribute(document, image, names[i]));
		if (picture_is_real(value))
			return value;
	}
	return html_tag(document, image) == TAG_IMG
		       ? NO_SPAN
		       : picture_background(document, image);
}

static unsigned pixels_of(const struct document *document, node_id image,
			  const char *name)
{
	span value = span_trim(html_raw_attribute(document, image, name));
	unsigned pixels = span_take_number(&value, PIXEL_LIMIT);
	return span_find_byte(value, '%') ? 0 : pixels;
}

static bool is_late_photograph(const struct document *document, node_id image,
			       struct picture picture)
{
	span shown = span_trim(html_raw_attribute(document, image, "src"));
	bool is_icon = picture.width > 1 && picture.width == picture.height;
	return !is_icon && !span_equal(shown, picture.reference) &&
	       is_photograph(picture.reference);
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
