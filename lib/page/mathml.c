/* Presentation MathML as TeX. Symbols stay as they are: renderers take them. */
#include "core/utf8.h"
#include "page/formulas.h"
#include "web/html/text.h"

/* In a pattern, a digit stands for that child, and * for all of them. */
static const struct {
	const char *name, *pattern;
} layouts[] = {
	{"mfrac", "\\frac{1}{2}"},
	{"msqrt", "\\sqrt{*}"},
	{"mroot", "\\sqrt[2]{1}"},
	{"msup", "{1}^{2}"},
	{"msub", "{1}_{2}"},
	{"msubsup", "{1}_{2}^{3}"},
	{"munder", "\\underset{2}{1}"},
	{"mover", "\\overset{2}{1}"},
	{"munderover", "{1}_{2}^{3}"},
	{"menclose", "\\boxed{*}"},
	{"semantics", "1"},
	{"maction", "1"},
	{"mphantom", ""},
	{"mspace", "\\;"},
	{"annotation", ""},
	{"annotation-xml", ""},
};

static const struct {
	const char *sign, *pattern;
} accents[] = {
	{"^ ˆ", "\\hat{1}"},        {"~ ˜", "\\tilde{1}"},
	{"¯ ‾ ―", "\\overline{1}"}, {"→ ⃗", "\\vec{1}"},
	{"˙", "\\dot{1}"},          {"¨", "\\ddot{1}"},
	{"⏞", "\\overbrace{1}"},
};

static node_id child_number(const struct document *document, node_id id,
			    int number)
{
	html_each_child(child, document, id)
		if (html_is_element(document, child) && !--number)
			return child;
	return 0;
}

static void add_escaped(struct buffer *out, span text)
{
	for (const char *at = text.data, *end = span_end(text); at < end;) {
		uint32_t c = utf8_next(&at, end);
		/* These are the invisible times, comma and so on. */
		if (c >= 0x2061 && c <= 0x2064)
			continue;
		if (c == '\\' || c == '^' || c == '~') {
			buffer_add_string(out, c == '\\'  ? "\\backslash "
					       : c == '^' ? "\\wedge "
							  : "\\sim ");
			continue;
		}
		if (c < 0x80 && strchr("{}$%&#_", (int)c))
			buffer_add_byte(out, '\\');
		utf8_add(out, c == U'−' ? '-' : c);
	}
}

static void add_token(struct buffer *out, struct document *document, node_id id)
{
	static const char functions[] =
		"sin cos tan cot sec csc sinh cosh tanh arcsin arccos arctan log ln exp lim max min det";
	span text = html_text(document, id);
	enum tag tag = html_tag(document, id);
	bool is_word =
		tag != TAG_MN && text.size > 1 && ascii_is_letter(*text.data);
	if (is_word && tag != TAG_MTEXT && !ascii_is_upper(*text.data) &&
	    span_is_among(text, functions)) {
		buffer_printf(out, "\\%.*s ", SPAN_FORMAT(text));
		return;
	}
	bool is_text = text.size && (tag == TAG_MTEXT || tag == TAG_MS);
	buffer_add_string(out, is_text   ? "\\text{"
			       : is_word ? "\\mathrm{"
					 : "");
	add_escaped(out, text);
	buffer_add_string(out, is_text || is_word ? "}" : "");
}

static void add_joined(struct buffer *out, struct document *document,
		       node_id id, const char *joint)
{
	bool is_first = true;
	html_each_child(child, document, id) {
		if (html_node(document, child)->flags & NODE_BLANK)
			continue;
		if (!is_first)
			buffer_add_string(out, joint);
		is_first = false;
		/* 1 and ½ side by side are no 11/2, but 1 and 2 must not join.
		 */
		if (html_tag(document, child) == TAG_MN && out->size &&
		    ascii_is_digit(out->data[out->size - 1]))
			buffer_add_string(out, "\\,");
		mathml_add_tex(out, document, child);
	}
}

static void add_pattern(struct buffer *out, struct document *document,
			node_id id, const char *pattern)
{
	node_id base = child_number(document, id, 1);
	enum tag tag = html_tag(document, base);
	/* x^{2} reads better than {x}^{2}. */
	if (span_starts(span_of(pattern), "{1}") &&
	    (tag == TAG_MI || tag == TAG_MN || tag == TAG_MO)) {
		mathml_add_tex(out, document, base);
		pattern += strlen("{1}");
	}
	for (; *pattern; pattern++) {
		node_id child =
			ascii_is_digit(*pattern)
				? child_number(document, id, *pattern - '0')
				: 0;
		if (child)
			mathml_add_tex(out, document, child);
		else if (*pattern == '*')
			add_joined(out, document, id, "");
		else if (!ascii_is_digit(*pattern))
			buffer_add_byte(out, *pattern);
	}
}

static span text_of_operator(struct document *document, node_id id, int number)
{
	node_id child = child_number(document, id, number);
	return html_tag(document, child) == TAG_MO ||
			       html_tag(document, child) == TAG_MI
		       ? html_text(document, child)
		       : NO_SPAN;
}

static const char *pattern_of(struct document *document, node_id id, span name)
{
	span sign = span_is(name, "mover") ? text_of_operator(document, id, 2)
					   : NO_SPAN;
	for (size_t i = 0; sign.size && i < COUNT_OF(accents); i++)
		if (span_is_among(sign, accents[i].sign))
			return accents[i].pattern;
	if (span_is(name, "munder") &&
	    (sign = text_of_operator(document, id, 1)).size &&
	    span_is_among(sign, "∑ ∏ ∫ ⋃ ⋂ lim max min"))
		return "{1}_{2}";
	if (span_is(name, "mfrac") &&
	    span_is_among(html_raw_attribute(document, id, "linethickness"),
			  "0 0px 0pt"))
		return "{1\\atop 2}";
	for (size_t i = 0; i < COUNT_OF(layouts); i++)
		if (span_is_nocase(name, layouts[i].name))
			return layouts[i].pattern;
	return NULL;
}

static void add_fenced(struct buffer *out, struct document *document,
		       node_id id)
{
	span opener = html_attribute(document, id, "open"),
	     closer = html_attribute(document, id, "close");
	add_escaped(out, opener.data ? opener : span_of("("));
	add_joined(out, document, id,
		   html_raw_attribute(document, id, "separators").data ? ""
								       : ",");
	add_escaped(out, closer.data ? closer : span_of(")"));
}

/* The base, then pairs of scripts; those after <mprescripts> go before it. */
static void add_multiscripts(struct buffer *out, struct document *document,
			     node_id id)
{
	node_id base = child_number(document, id, 1), before = 0;
	html_each_child(child, document, id)
		if (html_is_element(document, child) &&
		    span_is(html_name(document, child), "mprescripts"))
			before = child;
	for (int side = !before; base && side < 2; side++) {
		if (side)
			mathml_add_tex(out, document, base);
		bool is_low = true;
		for (node_id script =
			     html_next_element(document, side ? base : before);
		     script && script != before;
		     script = html_next_element(document, script),
			     is_low = !is_low) {
			buffer_add_string(out, is_low ? "{}_{" : "^{");
			mathml_add_tex(out, document, script);
			buffer_add_byte(out, '}');
		}
	}
}

void mathml_add_tex(struct buffer *out, struct document *document, node_id id)
{
	enum tag tag = html_tag(document, id);
	if (tag == TAG_TEXT || tag == TAG_MI || tag == TAG_MN ||
	    tag == TAG_MO || tag == TAG_MTEXT || tag == TAG_MS) {
		add_token(out, document, id);
		return;
	}
	span name = html_name(document, id);
	const char *pattern = pattern_of(document, id, name);
	if (pattern) {
		add_pattern(out, document, id, pattern);
	} else if (span_is(name, "mtable")) {
		buffer_add_string(out, "\\begin{matrix}");
		add_joined(out, document, id, " \\\\ ");
		buffer_add_string(out, "\\end{matrix}");
	} else if (span_is(name, "mfenced")) {
		add_fenced(out, document, id);
	} else if (span_is(name, "mmultiscripts")) {
		add_multiscripts(out, document, id);
	} else {
		add_joined(out, document, id,
			   span_ends(name, "tr") ? " & " : "");
	}
}
