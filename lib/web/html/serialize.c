#include "web/html/serialize.h"

#include "core/simd.h"
#include "core/utf8.h"
#include "web/html/entity.h"
#include "web/html/text.h"

typedef char spelling[20];

/* The names in SVG and MathML that have capitals. An empty one ends each list.
 */
/* clang-format off */
static const spelling MIXED_CASE_ELEMENTS[] = {
	"altGlyph", "altGlyphDef", "altGlyphItem", "animateColor",
	"animateMotion", "animateTransform", "clipPath", "feBlend",
	"feColorMatrix", "feComponentTransfer", "feComposite",
	"feConvolveMatrix", "feDiffuseLighting", "feDisplacementMap",
	"feDistantLight", "feDropShadow", "feFlood", "feFuncA", "feFuncB",
	"feFuncG", "feFuncR", "feGaussianBlur", "feImage", "feMerge",
	"feMergeNode", "feMorphology", "feOffset", "fePointLight",
	"feSpecularLighting", "feSpotLight", "feTile", "feTurbulence",
	"foreignObject", "glyphRef", "linearGradient", "radialGradient",
	"textPath", "",
};
static const spelling MIXED_CASE_ATTRIBUTES[] = {
	"viewBox", "attributeName", "attributeType", "baseFrequency",
	"baseProfile", "calcMode", "clipPathUnits", "diffuseConstant",
	"edgeMode", "filterUnits", "glyphRef", "gradientTransform",
	"gradientUnits", "kernelMatrix", "kernelUnitLength", "keyPoints",
	"keySplines", "keyTimes", "lengthAdjust", "limitingConeAngle",
	"markerHeight", "markerUnits", "markerWidth", "maskContentUnits",
	"maskUnits", "numOctaves", "pathLength", "patternContentUnits",
	"patternTransform", "patternUnits", "pointsAtX", "pointsAtY",
	"pointsAtZ", "preserveAlpha", "preserveAspectRatio", "primitiveUnits",
	"refX", "refY", "repeatCount", "repeatDur", "requiredExtensions",
	"requiredFeatures", "specularConstant", "specularExponent",
	"spreadMethod", "startOffset", "stdDeviation", "stitchTiles",
	"surfaceScale", "systemLanguage", "tableValues", "targetX", "targetY",
	"textLength", "viewTarget", "xChannelSelector", "yChannelSelector",
	"zoomAndPan", "",
};
static const spelling MIXED_CASE_IN_MATHML[] = {"definitionURL", ""};
/* clang-format on */

static void add_spelt_as_in(struct buffer *out, span name,
			    const spelling *spellings)
{
	if (spellings && name.size > 3)
		for (char first = ascii_lower(*name.data); **spellings;
		     spellings++)
			if (**spellings == first &&
			    span_is_nocase(name, *spellings)) {
				buffer_add_string(out, *spellings);
				return;
			}
	buffer_add_lower(out, name);
}

void html_add_name(struct buffer *out, const struct document *document,
		   node_id id)
{
	const struct node *node = html_node(document, id);
	bool may_be_mixed =
		(node->flags & NODE_SVG) &&
		(node->tag == TAG_OTHER || node->tag == TAG_FOREIGNOBJECT);
	add_spelt_as_in(out, html_name(document, id),
			may_be_mixed ? MIXED_CASE_ELEMENTS : NULL);
}

void html_add_attribute_name(struct buffer *out,
			     const struct document *document, node_id id,
			     size_t index)
{
	unsigned flags = html_node(document, id)->flags;
	add_spelt_as_in(
		out,
		html_attribute_name(document,
				    html_attribute_at(document, id, index)),
		flags & NODE_SVG      ? MIXED_CASE_ATTRIBUTES
		: flags & NODE_MATHML ? MIXED_CASE_IN_MATHML
				      : NULL);
}

static const char *reference_for(char byte)
{
	return byte == '&'   ? "&amp;"
	       : byte == '<' ? "&lt;"
	       : byte == '>' ? "&gt;"
			     : "&quot;";
}

static size_t size_before_markup(span text, unsigned char quote)
{
	for (size_t size = 0;; size += 16) {
		bytes16 bytes = simd_load_partial(text.data + size,
						  text.size - size, '&');
		unsigned stops = simd_mask((bytes == '&') | (bytes == '<') |
					   (bytes == '>') | (bytes == quote));
		if (stops)
			return size + (size_t)__builtin_ctz(stops);
	}
}

static void add_escaped(struct buffer *out, span text, bool quotes)
{
	while (text.size) {
		size_t plain = size_before_markup(text, quotes ? '"' : '&');
		utf8_add_printable(out, span_head(text, plain));
		if (plain < text.size)
			buffer_add_string(out, reference_for(text.data[plain]));
		text = span_skip(text, plain + 1);
	}
}

void html_add_escaped(struct buffer *out, span text)
{
	add_escaped(out, text, true);
}

static void add_reencoded(struct buffer *out, struct buffer *scratch, span raw,
			  enum decoding decoding)
{
	scratch->size = 0;
	entity_add_decoded(scratch, raw, decoding);
	add_escaped(out, buffer_span(scratch), decoding == DECODE_VALUE);
}

static void add_start_tag(struct buffer *out, struct buffer *scratch,
			  const struct document *document, node_id id)
{
	buffer_add_byte(out, '<');
	html_add_name(out, document, id);
	for (size_t i = 0; i < html_node(document, id)->attribute_count; i++) {
		if (html_attribute_is_repeat(document, id, i))
			continue;
		buffer_add_byte(out, ' ');
		html_add_attribute_name(out, document, id, i);
		buffer_add_string(out, "=\"");
		add_reencoded(
			out, scratch,
			html_attribute_value(
				document, html_attribute_at(document, id, i)),
			DECODE_VALUE);
		buffer_add_byte(out, '"');
	}
	buffer_add_byte(out, '>');
}

static void add_node(struct buffer *out, struct buffer *scratch,
		     const struct document *document, node_id id)
{
	const struct node *node = html_node(document, id);
	if (node->tag == TAG_TEXT) {
		bool raw = node->flags & NODE_RAW;
		if (raw && !(html_node(document, node->parent)->flags &
			     (NODE_SVG | NODE_MATHML)))
			html_add_verbatim(out, document, id);
		else
			add_reencoded(out, scratch, html_raw_text(document, id),
				      raw ? DECODE_RAW_TEXT : DECODE_TEXT);
		return;
	}
	if (id)
		add_start_tag(out, scratch, document, id);
	html_each_child(child, document, id)
		add_node(out, scratch, document, child);
	if (id && (node->flags || !tag_has(node->tag, TRAIT_VOID))) {
		buffer_add_string(out, "</");
		html_add_name(out, document, id);
		buffer_add_byte(out, '>');
	}
}

void html_add_outer(struct buffer *out, struct document *document, node_id id)
{
	add_node(out, &document->scratch, document, id);
	document->scratch.size = 0;
}
