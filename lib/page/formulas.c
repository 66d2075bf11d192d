#include "page/formulas.h"

#include "page/marks.h"
#include "web/html/text.h"

void formula_add_tex(struct buffer *out, span tex)
{
	size_t start = out->size;
	bool is_spaced = false;
	const char *last_end =
		tex.size ? memrchr(tex.data, '\n', tex.size) : NULL;
	for (size_t i = 0; i < tex.size; i++) {
		char byte = tex.data[i];
		/* One that ends the TeX is a slip for a per cent sign. */
		if (byte == '%' && last_end && tex.data + i < last_end) {
			while (tex.data[i] != '\n')
				i++;
			continue;
		}
		if ((unsigned char)byte <= ' ') {
			is_spaced = out->size > start;
			continue;
		}
		if (is_spaced)
			buffer_add_byte(out, ' ');
		is_spaced = false;
		if (byte == '$' || byte == '%')
			buffer_add_byte(out, '\\');
		if (byte == '\\' && (i + 1 == tex.size ||
				     (unsigned char)tex.data[i + 1] <= ' ')) {
			buffer_add_string(out, "\\;");
			continue;
		}
		buffer_add_byte(out, byte);
		if (byte == '\\' && tex.data[i + 1] > ' ' &&
		    tex.data[i + 1] < 0x7F)
			buffer_add_byte(out, tex.data[++i]);
	}
}

bool formula_is_prose(span text)
{
	size_t run = 0, longest = 0;
	for (size_t i = 0; i < text.size; i++) {
		char byte = text.data[i];
		if (byte == '\\' || byte == '^' || byte == '_' || byte == '=' ||
		    byte == '{')
			return false;
		run = ascii_is_letter(byte) && !ascii_is_upper(byte) ? run + 1
								     : 0;
		longest = MAXIMUM(longest, run);
	}
	return longest > 3;
}

/* Takes off `$…$`, `\[…\]` and the like, and tells which they were. */
static enum formula strip_delimiters(span *tex)
{
	static const struct {
		const char *opener, *closer;
		enum formula kind;
	} pairs[] = {
		{"$$", "$$", FORMULA_DISPLAY},
		{"\\[", "\\]", FORMULA_DISPLAY},
		{"$", "$", FORMULA_INLINE},
		{"\\(", "\\)", FORMULA_INLINE},
		{"{\\displaystyle", "}", FORMULA_INLINE},
		{"{\\textstyle", "}", FORMULA_INLINE},
		{"% <![CDATA[", "%]]>", FORMULA_INLINE},
	};
	*tex = span_trim(*tex);
	for (size_t i = 0; i < COUNT_OF(pairs); i++) {
		size_t before = strlen(pairs[i].opener),
		       after = strlen(pairs[i].closer);
		if (tex->size > before + after &&
		    span_starts(*tex, pairs[i].opener) &&
		    span_ends(*tex, pairs[i].closer)) {
			*tex = span_trim((span){tex->data + before,
						tex->size - before - after});
			return pairs[i].kind;
		}
	}
	return FORMULA_NONE;
}

static enum formula add_written(struct buffer *out, span tex, bool is_display)
{
	is_display |= strip_delimiters(&tex) == FORMULA_DISPLAY;
	formula_add_tex(out, tex);
	return !tex.size    ? FORMULA_NONE
	       : is_display ? FORMULA_DISPLAY
			    : FORMULA_INLINE;
}

static span verbatim_text(struct page *page, node_id id)
{
	struct document *document = &page->document;
	page->scratch.size = 0;
	html_each_descendant(inner, document, id)
		if (html_tag(document, inner) == TAG_TEXT)
			html_add_verbatim(&page->scratch, document, inner);
	return buffer_span(&page->scratch);
}

static enum formula add_math(struct page *page, node_id id, struct buffer *out)
{
	struct document *document = &page->document;
	bool is_display =
		span_is(html_raw_attribute(document, id, "display"), "block") ||
		span_is(html_raw_attribute(document, id, "mode"), "display");
	html_each_descendant(inner, document, id)
		if (html_tag(document, inner) == TAG_ANNOTATION &&
		    span_ends_nocase(
			    html_raw_attribute(document, inner, "encoding"),
			    "tex"))
			return add_written(out, verbatim_text(page, inner),
					   is_display);
	span written = span_trim(html_attribute(document, id, "alttext"));
	/* Some publishers put "No alternative text available" there. */
	bool is_speech = formula_is_prose(written);
	if (written.size && !is_speech)
		return add_written(out, written, is_display);
	size_t start = out->size;
	mathml_add_tex(out, document, id);
	while (out->size > start && out->data[out->size - 1] == ' ')
		out->size--;
	return out->size == start ? FORMULA_NONE
	       : is_display       ? FORMULA_DISPLAY
				  : FORMULA_INLINE;
}

static bool is_tex_script(const struct document *document, node_id id)
{
	return html_tag(document, id) == TAG_SCRIPT &&
	       span_starts_nocase(html_raw_attribute(document, id, "type"),
				  "math/tex");
}

static enum formula add_picture(struct page *page, node_id id,
				struct buffer *out)
{
	struct document *document = &page->document;
	span alt = html_raw_attribute(document, id, "alt"), bare = alt;
	bool is_delimited = strip_delimiters(&bare);
	if (!alt.size || (!is_delimited && formula_is_prose(alt)))
		return FORMULA_NONE;
	node_id parent = html_parent(document, id);
	role_set roles =
		page_markup_roles(page, id) | page_markup_roles(page, parent);
	bool has_signs = span_find_byte(alt, '\\') ||
			 span_find_byte(alt, '^') || span_find_byte(alt, '=');
	if (!is_delimited && !(roles & MARKUP_ROLE(FORMULA)) &&
	    !(has_signs &&
	      roles_of_url(html_raw_attribute(document, id, "src")) &
		      URL_ROLE(FORMULA)))
		return FORMULA_NONE;
	return add_written(out, html_decode_value(document, alt),
			   roles & MARKUP_ROLE(DISPLAY));
}

static enum formula add_source(struct page *page, node_id id,
			       struct buffer *out)
{
	const struct document *document = &page->document;
	enum tag tag = html_tag(document, id);
	if (tag == TAG_MATH)
		return add_math(page, id, out);
	if (tag == TAG_IMG)
		return add_picture(page, id, out);
	if (!is_tex_script(document, id))
		return FORMULA_NONE;
	return add_written(out, verbatim_text(page, id),
			   span_find(html_raw_attribute(document, id, "type"),
				     span_of("display")));
}

/* MathJax 2 puts a preview and a drawing before the script with the TeX. */
static bool precedes_script(const struct document *document, node_id id)
{
	for (int i = 0; i < 2; i++) {
		id = html_next(document, id);
		while (id && html_node(document, id)->flags & NODE_BLANK)
			id = html_next(document, id);
		if (!id || html_tag(document, id) == TAG_TEXT)
			return false;
		if (is_tex_script(document, id))
			return true;
	}
	return false;
}

static span tex_attribute(struct document *document, node_id id)
{
	static const char *const names[] = {"data-tex", "data-latex",
					    "data-math", "data-formula"};
	span tex = NO_SPAN;
	for (size_t i = 0; i < COUNT_OF(names) && !tex.size; i++)
		tex = html_attribute(document, id, names[i]);
	return tex;
}

/* What a renderer leaves has the formula in several forms. The first counts. */
static enum formula add_rendered(struct page *page, node_id id,
				 struct buffer *out)
{
	struct document *document = &page->document;
	if (precedes_script(document, id))
		return FORMULA_TWIN;
	node_id source = 0;
	html_each_descendant(inner, document, id) {
		enum tag tag = html_tag(document, inner);
		/* A wrapper around a whole text may be named for its renderer.
		 */
		if (tag == TAG_P || (tag == TAG_MATH && source &&
				     html_tag(document, source) == TAG_MATH))
			return FORMULA_NONE;
		if (!source &&
		    (tag == TAG_MATH || tag == TAG_IMG || tag == TAG_SCRIPT))
			source = inner;
	}
	return source ? add_source(page, source, out) : FORMULA_NONE;
}

enum formula page_formula(struct page *page, node_id id, struct buffer *out)
{
	struct document *document = &page->document;
	enum tag tag = html_tag(document, id);
	if (tag == TAG_MATH || tag == TAG_IMG || tag == TAG_SCRIPT)
		return add_source(page, id, out);
	role_set roles = page_markup_roles(page, id);
	if (!(roles & (MARKUP_ROLE(RENDERED) | MARKUP_ROLE(FORMULA))))
		return FORMULA_NONE;
	bool is_display =
		roles & MARKUP_ROLE(DISPLAY) || tag == TAG_DIV ||
		span_is(html_raw_attribute(document, id, "display"), "true");
	span tex = tex_attribute(document, id);
	if (tex.size)
		return add_written(out, tex, is_display);
	if (roles & MARKUP_ROLE(RENDERED)) {
		enum formula kind = add_rendered(page, id, out);
		if (kind)
			return kind == FORMULA_INLINE && is_display
				       ? FORMULA_DISPLAY
				       : kind;
	}
	/* TeX that a script has still to draw. */
	if (html_end(document, id) != id + 2 ||
	    html_tag(document, id + 1) != TAG_TEXT)
		return FORMULA_NONE;
	span bare = tex = verbatim_text(page, id);
	bool is_whole = strip_delimiters(&bare) &&
			!span_find(bare, span_of("\\(")) &&
			!span_find_byte(bare, '$');
	bool is_bare = bare.size == span_trim(tex).size &&
		       !span_find_byte(tex, '$') &&
		       !span_find(tex, span_of("\\(")) &&
		       (span_find_byte(tex, '\\') || span_find_byte(tex, '^') ||
			span_find_byte(tex, '_'));
	return is_whole || is_bare ? add_written(out, tex, is_display)
				   : FORMULA_NONE;
}
