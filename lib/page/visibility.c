#include "page/visibility.h"

#include "page/inline_style.h"

const struct tag_hiding visibility_of_tags[TAG_COUNT] = {
	[TAG_HEAD] = {HIDING_GONE},
	[TAG_TITLE] = {HIDING_GONE},
	[TAG_DATALIST] = {HIDING_GONE},
	[TAG_DIALOG] = {HIDING_GONE},
	[TAG_RP] = {HIDING_GONE},
	[TAG_RT] = {HIDING_GLOSS},
	[TAG_NOSCRIPT] = {HIDING_FOLDED},
	[TAG_DETAILS] = {0, HIDING_FOLDED},
	/* What these hold is for browsers that cannot show them. */
	[TAG_IFRAME] = {0, HIDING_GONE},
	[TAG_VIDEO] = {0, HIDING_GONE},
	[TAG_AUDIO] = {0, HIDING_GONE},
	[TAG_CANVAS] = {0, HIDING_GONE},
};

void visibility_read_style(struct visibility_markup *markup, span style)
{
	bool is_undisplayed = false, is_invisible = false;
	while (style.data) {
		struct style_declaration next = style_next(&style);
		span property = next.property, value = next.value;
		if (span_is_nocase(property, "display"))
			is_undisplayed = span_starts_nocase(value, "none");
		else if (span_is_nocase(property, "visibility"))
			is_invisible = span_starts_nocase(value, "hidden") ||
				       span_starts_nocase(value, "collapse");
		else if (span_is_nocase(property, "text-align"))
			markup->is_centred =
				span_starts_nocase(value, "center");
		else if ((span_is_nocase(property, "left") ||
			  span_is_nocase(property, "text-indent")) &&
			 span_starts(value, "-999"))
			markup->hiding |= HIDING_FROM_SIGHT;
	}
	if (is_undisplayed || is_invisible)
		markup->hiding |= HIDING_GONE;
}

/* Whether a button or a tab says that it opens the element. */
static bool is_controlled(struct page *page, node_id id)
{
	const struct document *document = &page->document;
	struct table *ids = &page->facts.controlled_ids;
	span own = html_raw_attribute(document, id, "id");
	if (own.size && facts_need(&page->facts, FACT_CONTROLLED_IDS)) {
		node_list controls = {0};
		table_clear(ids);
		html_find_with_attribute(document, "aria-controls", &controls);
		vector_each(control, &controls) {
			span rest = html_raw_attribute(document, *control,
						       "aria-controls");
			for (span word; (word = span_next_word(&rest)).size;)
				table_add(ids, word);
		}
		vector_free(&controls);
	}
	return own.size && table_find(ids, own);
}

/* Buttons open menus and dialogs too, but those are no part of the text. */
static bool is_folded(struct page *page, node_id id, role_set roles)
{
	return !(roles & (ROLE(MENU) | ROLE(DIALOG) | ROLE(CONSENT))) &&
	       (roles & ROLE(FOLD) || is_controlled(page, id));
}

static struct tag_hiding hiding_of_tag(const struct document *document,
				       node_id id)
{
	enum tag tag = html_tag(document, id);
	if ((tag == TAG_DETAILS || tag == TAG_DIALOG) &&
	    html_raw_attribute(document, id, "open").data)
		return (struct tag_hiding){0};
	return tag_has(tag, TRAIT_UNSEEN) && tag != TAG_IFRAME
		       ? (struct tag_hiding){HIDING_GONE}
		       : visibility_of_tags[tag];
}

void visibility_judge(struct page *page, node_id id,
		      const struct visibility_markup *markup,
		      struct element *element)
{
	enum tag tag = html_tag(&page->document, id);
	role_set classes = markup->class_roles;
	unsigned hiding = markup->hiding;
	/* Scripts reveal a page that is hidden as a whole. */
	if (tag == TAG_HTML || tag == TAG_BODY)
		return;
	/* "hidden md:block" is hidden only on small screens. */
	if (classes & ROLE(UNDISPLAYED) && !(classes & ROLE(DISPLAYED)))
		hiding |= HIDING_GONE;
	if (classes & ROLE(SCREEN_READER) && !(classes & ROLE(DISPLAYED)))
		hiding |= HIDING_FROM_SIGHT;
	if (classes & ROLE(TOOLTIP) || markup->is_tooltip)
		hiding |= HIDING_GLOSS;
	if (hiding & HIDING_GONE && is_folded(page, id, element->roles))
		hiding = (hiding & ~HIDING_GONE) | HIDING_FOLDED;
	struct tag_hiding of_tag = hiding_of_tag(&page->document, id);
	element->own_hiding = hiding | of_tag.own;
	element->content_hiding = of_tag.content;
}
