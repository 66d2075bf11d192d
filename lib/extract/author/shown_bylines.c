/* The bylines that a page shows, by their markup or their labels. */
#include "core/utf8.h"
#include "extract/author/author_search.h"
#include "extract/author/byline.h"
#include "page/elements.h"
#include "page/texts.h"
#include "web/html/text.h"

#define LINE_NODE_LIMIT 80
#define BYLINE_NODE_LIMIT 150

static span link_of(const struct document *document, node_id id)
{
	return html_tag(document, id) == TAG_A
		       ? html_raw_attribute(document, id, "href")
		       : NO_SPAN;
}

static bool is_left_out(struct page *page, node_id id)
{
	enum tag tag = html_tag(&page->document, id);
	return tag == TAG_BUTTON || tag == TAG_SVG ||
	       page_element(page, id)->own_hiding &
		       (HIDING_GONE | HIDING_GLOSS);
}

static bool are_alike(const struct document *document, node_id a, node_id b)
{
	return a && html_tag(document, a) == html_tag(document, b) &&
	       span_equal(html_raw_attribute(document, a, "class"),
			  html_raw_attribute(document, b, "class"));
}

/*
 * What an element holds after a whole name is no part of that name: a job, a
 * date, "Follow". Another name would be marked up like the first.
 */
static const char *joint_before(const struct author_search *search, node_id id,
				span line, bool is_marked)
{
	const struct document *document = search->document;
	if (html_tag(document, id) == TAG_TIME)
		return " | ";
	span names = byline_after_label(line);
	if (!byline_ends_with_name(names.data || !is_marked ? names : line))
		return "";
	span text = page_text_source(search->page,
				     page_text_from(search->page, id));
	if (byline_starts_with_joint(text))
		return "";
	span href = link_of(document, id);
	bool is_next_name =
		are_alike(document, html_previous_element(document, id), id) &&
		roles_of_url(href) & URL_ROLE(AUTHOR);
	return is_next_name ? ", " : " | ";
}

/* Each element's text is separated from the next. Absent if it is too long. */
static span line_of(struct author_search *search, node_id first, node_id end,
		    bool is_marked)
{
	const struct document *document = search->document;
	struct buffer *text = &search->authors->scratch;
	text->size = 0;
	struct text_writer writer = text_begin(text);
	size_t judged = 0;
	for (node_id id = first; id < MINIMUM(end, first + LINE_NODE_LIMIT);
	     id++) {
		const struct node *node = html_node(document, id);
		writer.space_due |= node->tag != TAG_TEXT || node->previous;
		if (node->tag == TAG_TEXT) {
			if (node->size < 2000)
				text_add_leaf(&writer, document, id);
		} else if (id != first && is_left_out(search->page, id)) {
			id = node->end - 1;
		} else if (text->size > judged) {
			text_add_plain(&writer,
				       span_of(joint_before(search, id,
							    buffer_span(text),
							    is_marked)));
			judged = text->size;
		}
		if (text->size > BYLINE_SIZE_LIMIT)
			return judged && is_marked
				       ? span_head(buffer_span(text), judged)
				       : NO_SPAN;
	}
	return buffer_span(text);
}

static span name_in(struct author_search *search, node_id id)
{
	span text = line_of(search, id, html_end(search->document, id), true);
	span labelled = byline_after_label(text);
	span name = byline_name(labelled.data ? labelled : text);
	/* A user's name is one word, in any case. */
	return span_find_byte(name, ' ') ? byline_proper_name(name) : name;
}

/* Such a link may bear a name too, but only the first one does. */
static bool is_contact(struct author_search *search, node_id id)
{
	role_set roles = page_roles(search->page, id);
	span href = link_of(search->document, id);
	return roles & ROLE(SHARE) || span_starts_nocase(href, "mailto:") ||
	       roles_of_url(href) & URL_ROLE(SOCIAL) ||
	       span_starts(page_text_source(search->page,
					    page_text_from(search->page, id)),
			   "@");
}

static bool is_name_element(const struct author_search *search, node_id id)
{
	role_set roles = page_roles(search->page, id);
	span href = link_of(search->document, id);
	return roles & ROLE(NAME) || (href.data && roles & ROLE(AUTHOR)) ||
	       roles_of_url(href) & (URL_ROLE(AUTHOR) | URL_ROLE(USER));
}

void author_search_byline(struct author_search *search, node_id byline)
{
	const struct document *document = search->document;
	node_id end = MINIMUM(html_end(document, byline), byline + 200);
	size_t count = search->count;
	bool has_person = false;
	for (node_id id = byline + 1; id < end; id++) {
		if (!html_is_element(document, id) ||
		    !is_name_element(search, id))
			continue;
		span name =
			is_contact(search, id) ? NO_SPAN : name_in(search, id);
		if (!name.size || (has_person && !byline_is_person(name)))
			continue;
		has_person |= byline_is_person(name);
		author_search_add(search, name);
		id = html_end(document, id) - 1;
	}
	if (search->count == count)
		author_search_add(search, name_in(search, byline));
}

static bool has_text(const struct author_search *search, node_id id)
{
	return page_text_from(search->page, id)->node <
	       html_end(search->document, id);
}

static bool is_own(const struct author_search *search, node_id id)
{
	return !author_search_is_foreign(search, id) &&
	       page_hides_apart(search->page, id, search->anchor) ==
		       search->wants_hidden;
}

static bool is_byline(const struct author_search *search, node_id id)
{
	const struct document *document = search->document;
	const struct node *node = html_node(document, id);
	if (!node->attribute_count || node->end - id > BYLINE_NODE_LIMIT)
		return false;
	span href = span_head(link_of(document, id), 512);
	bool is_marked = page_roles(search->page, id) & ROLE(AUTHOR) ||
			 span_find(href, span_of("/author/"));
	/* A post may be marked with its author's name as a whole. */
	return is_marked && has_text(search, id) &&
	       (!html_contains(document, id, search->anchor) ||
		(search->is_part && node->end - id < 8)) &&
	       !(page_roles(search->page, id) & ROLE(AVATAR)) &&
	       !(roles_of_url(href) & URL_ROLE(SOCIAL) && !search->is_part &&
		 !(page_roles(search->page, id) & ROLE(NAME)) &&
		 !span_is(html_raw_attribute(document, id, "rel"), "author")) &&
	       html_tag(document, html_parent(document, id)) != TAG_FIGURE &&
	       is_own(search, id);
}

/* Several authors may each have an element of their own. */
static void add_like_siblings(struct author_search *search, node_id byline)
{
	const struct document *document = search->document;
	node_id next = byline;
	for (int i = 0;
	     i < AUTHOR_LIMIT && (next = html_next_element(document, next));
	     i++) {
		if (!are_alike(document, next, byline) ||
		    !is_byline(search, next))
			continue;
		span name = name_in(search, next);
		if (byline_is_person(name))
			author_search_add(search, name);
	}
}

static node_id inside_page(const struct author_search *search, node_id end)
{
	return author_search_has_any(search)
		       ? 0
		       : MINIMUM(end, html_end(search->document, 0));
}

void author_search_marked(struct author_search *search, node_id first,
			  node_id end)
{
	end = inside_page(search, end);
	for (node_id id = first; id < end && !search->count; id++) {
		if (!is_byline(search, id))
			continue;
		/* Beside a user's name, a post has ranks and mottoes. */
		if (search->is_part)
			author_search_users(search, id + 1,
					    html_end(search->document, id));
		if (!search->count)
			author_search_byline(search, id);
		if (search->count && !search->is_part)
			add_like_siblings(search, id);
	}
}

/* The node after the last that is on one line with this text. */
static node_id line_end(const struct document *document, node_id text,
			node_id limit)
{
	node_id block = html_parent(document, text);
	for (int level = 0; level < 8 && block &&
			    !tag_has(html_tag(document, block), TRAIT_BLOCK);
	     level++)
		block = html_parent(document, block);
	node_id id = text + 1;
	while (id < MINIMUM(html_end(document, block), limit) &&
	       !tag_has(html_tag(document, id), TRAIT_BLOCK))
		id++;
	return id;
}

/* The short line that starts at `*text`, or absent. Moves on to the next. */
static span next_line(struct author_search *search,
		      const struct page_text **text, node_id limit)
{
	const struct page_text *first = *text;
	node_id end = line_end(search->document, first->node, limit);
	do
		++*text;
	while ((*text)->node < end);
	if ((*text)->size_before - first->size_before > BYLINE_SIZE_LIMIT ||
	    (!search->is_part &&
	     html_contains(search->document, search->anchor, first->node)))
		return NO_SPAN;
	return line_of(search, first->node, end, false);
}

void author_search_lines(struct author_search *search, node_id first,
			 node_id end, span (*read)(span line))
{
	node_id limit = search->is_part ? end : html_end(search->document, 0);
	end = inside_page(search, end);
	for (const struct page_text *text = page_text_from(search->page, first);
	     text->node < end && !search->count;) {
		node_id start = text->node;
		span name = read(next_line(search, &text, limit));
		/* A label may stand on a line of its own. */
		if (name.data && !name.size && text->node < limit) {
			const struct page_text *next = text;
			name = byline_proper_name(
				next_line(search, &next, limit));
		}
		if (name.size &&
		    is_own(search, html_parent(search->document, start)))
			author_search_add(search, name);
	}
}

static span read_labelled(span line)
{
	span name = byline_after_label(line);
	return name.size ? byline_proper_name(name) : name;
}

void author_search_labelled(struct author_search *search, node_id first,
			    node_id end)
{
	author_search_lines(search, first, end, read_labelled);
}

static bool is_user(const struct author_search *search, node_id id)
{
	const struct document *document = search->document;
	const struct node *node = html_node(document, id);
	if (!node->attribute_count || node->end - id > 12)
		return false;
	role_set roles = page_roles(search->page, id);
	bool is_named =
		roles & ROLE(NAME) &&
		(roles & ROLE(PROFILE) ||
		 (search->is_part &&
		  page_role_around(search->page, id, 3, ROLE(PROFILE))));
	role_set of_url = roles_of_url(link_of(document, id));
	/* A share button has the page's URL in place of a user's id. */
	bool is_linked = of_url & URL_ROLE(USER) &&
			 (search->is_part || !(of_url & URL_ROLE(SOCIAL)));
	return (is_named || is_linked) &&
	       !(roles & (ROLE(AVATAR) | ROLE(SHARE))) &&
	       has_text(search, id) &&
	       (search->is_part ||
		!page_role_around(search->page, id, 4, ROLE(MENU))) &&
	       is_own(search, id);
}

static bool is_account_link(span href)
{
	return roles_of_name(PART_ROLE, href) & ROLE(APPEAL);
}

/* A user may be called anything, but one letter stands for a portrait. */
static span user_name_in(struct author_search *search, node_id id)
{
	span text = line_of(search, id, html_end(search->document, id), true);
	span name = byline_name(text);
	if (name.data || !link_of(search->document, id).data)
		return name;
	return utf8_count(text) > 2 && ascii_is_letter(*text.data) &&
			       !span_find_byte(text, ' ')
		       ? text
		       : NO_SPAN;
}

void author_search_users(struct author_search *search, node_id first,
			 node_id end)
{
	end = inside_page(search, end);
	for (node_id id = first; id < end && !search->count; id++) {
		if (!is_user(search, id))
			continue;
		span name = user_name_in(search, id);
		/* "Members" and "Sign up" lead to such pages too. */
		role_set named = roles_of_url(name) & URL_ROLE(USER);
		if (name.size <= USER_NAME_SIZE_LIMIT &&
		    !(named && !span_has_digit(name)) &&
		    !is_account_link(link_of(search->document, id)))
			author_search_add(search, name);
	}
}

static bool portrays(struct author_search *search, node_id image, span name)
{
	span alt = html_attribute(search->document, image, "alt");
	return span_find(span_head(alt, 100), name) ||
	       page_roles(search->page, image) & ROLE(AVATAR);
}

void author_search_portrayed(struct author_search *search, node_id first,
			     node_id end)
{
	end = inside_page(search, end);
	for (node_id id = first; id < end && !search->count; id++) {
		if (html_tag(search->document, id) != TAG_IMG)
			continue;
		const struct page_text *text = page_text_from(search->page, id);
		if (text->node >= end || text->node > id + 12)
			continue;
		span name = byline_name(
			line_of(search, text->node, text->node + 1, true));
		if (byline_is_person(name) && portrays(search, id, name) &&
		    is_own(search, html_parent(search->document, text->node)))
			author_search_add(search, name);
	}
}
