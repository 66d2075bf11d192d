/* Where in a page a date is shown, by the tags and names around it. */
#include "extract/published/date_search.h"

#include "page/anchors.h"
#include "page/elements.h"

#define NEAR_PLACES (IN(DATE) | IN(PUBLISHED) | IN(MODIFIED) | IN(BYLINE))
#define NEAR_LEVELS 3
#define FAR_LEVELS 14

static const role_set place_roles[] = {
	[PLACE_DATE] = ROLE(DATE),
	[PLACE_PUBLISHED] = ROLE(PUBLISHED),
	[PLACE_MODIFIED] = ROLE(MODIFIED),
	[PLACE_BYLINE] = ROLE(BYLINE) | ROLE(AUTHOR),
	[PLACE_COMMENT] = ROLE(COMMENT) | ROLE(REVIEW),
	[PLACE_RELATED] = ROLE(RELATED) | ROLE(MORE) | ROLE(TEASER) |
			  ROLE(CARD) | ROLE(LISTING),
	[PLACE_ASIDE] = ROLE(ASIDE) | ROLE(WIDGET) | ROLE(MENU),
	[PLACE_EVENT] = ROLE(EVENT) | ROLE(PROFILE) | ROLE(CAPTION),
	[PLACE_POST] = ROLE(ARTICLE) | ROLE(FORUM),
	[PLACE_FOOTER] = ROLE(FOOTER),
	[PLACE_HEADER] = ROLE(HEADER),
};

static uint32_t places_of_tag(const struct date_search *search, node_id id)
{
	enum tag tag = html_tag(&search->page->document, id);
	switch (tag) {
	case TAG_A:
		return anchor_stays_here(search->page, id) ? IN(LINK_HERE)
							   : IN(LINK_AWAY);
	case TAG_TIME:
		return IN(TIME);
	case TAG_BLOCKQUOTE:
	case TAG_FIGCAPTION:
	case TAG_PRE:
	case TAG_CODE:
		return IN(QUOTE);
	case TAG_LI:
		return IN(ITEM);
	case TAG_TD:
		return IN(CELL);
	default:
		return tag_has(tag, TRAIT_HEADING) ? IN(HEADING) : 0;
	}
}

static uint32_t places_of(struct date_search *search, node_id id)
{
	role_set roles = page_roles(search->page, id);
	uint32_t places = places_of_tag(search, id);
	for (size_t place = 0; roles && place < COUNT_OF(place_roles); place++)
		places |= (uint32_t) !!(roles & place_roles[place]) << place;
	return places;
}

/* Themes mark a post that was never changed "published updated". */
static enum date_role role_of_places(uint32_t places)
{
	return places & IN(PUBLISHED)  ? DATE_ROLE_PUBLISHED
	       : places & IN(MODIFIED) ? DATE_ROLE_MODIFIED
				       : DATE_ROLE_NONE;
}

void date_search_place(struct date_search *search, struct mention *mention)
{
	const struct document *document = &search->page->document;
	node_id id = mention->node;
	const struct element *element = page_element(search->page, id);
	bool is_hidden = page_hides_apart(search->page, id,
					  search->end ? search->first
						      : search->headline);
	/* "Published" and "Reviewed" in like boxes are no list. */
	mention->shape =
		element->tag_path + element->likeness + mention->source +
		MENTION_SOURCE_COUNT * (2 * mention->match.role + is_hidden);
	mention->places = is_hidden ? IN(HIDDEN) : 0;
	for (int level = 0; level < FAR_LEVELS && id > document->body;
	     level++) {
		if (level && (id < search->first ||
			      html_contains(document, id, search->headline)))
			break;
		uint32_t places = places_of(search, id);
		mention->places |=
			level < NEAR_LEVELS ? places : places & ~NEAR_PLACES;
		if (level < 2 && !mention->match.role)
			mention->match.role = role_of_places(places);
		id = html_parent(document, id);
	}
	/* Page builders call every box a widget, and a byline a list. */
	if (mention->places & IN(PUBLISHED) &&
	    date_search_is_near(search, mention) &&
	    date_search_offset(search, mention) <= STORY_SIZE)
		mention->places &= ~(IN(ASIDE) | IN(RELATED));
}
