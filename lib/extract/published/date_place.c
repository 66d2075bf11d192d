/* Where in a page a date is shown, by the tags and names around it. */
#include "extract/published/date_search.h"

#include "core/hash.h"
#include "page/hint.h"

#define NEAR_PLACES (IN(DATE) | IN(PUBLISHED) | IN(MODIFIED) | IN(BYLINE))
#define NEAR_LEVELS 3
#define FAR_LEVELS 14

static const hint_word place_words[PLACE_NAMED_COUNT][12] = {
	[PLACE_DATE] = {"date", "time", "datum", "fecha", "zeit", "day"},
	[PLACE_PUBLISHED] = {"publi", "pubdate", "pubtime", "posted", "creat",
			     "release"},
	[PLACE_MODIFIED] = {"modif", "updat", "edited", "lastmod", "revis"},
	[PLACE_BYLINE] = {"byline", "author", "meta", "info", "source",
			  "submitted", "detail"},
	[PLACE_COMMENT] = {"comment", "komment", "reply", "answer", "review",
			   "respond", "pingback"},
	[PLACE_RELATED] = {"related", "recent", "latest", "popular", "teaser",
			   "card", "recommend", "more", "next", "prev", "list"},
	[PLACE_ASIDE] = {"sidebar", "widget", "aside", "menu", "nav", "archiv"},
	[PLACE_EVENT] = {"event", "termin", "calendar", "profile", "join",
			 "caption", "today", "current"},
	[PLACE_POST] = {"post", "entry", "article", "message", "story"},
	[PLACE_FOOTER] = {"footer", "copyright"},
	[PLACE_HEADER] = {"header"},
};

static uint32_t places_of_link(const struct date_search *search, node_id id)
{
	span href = html_raw_attribute(&search->page->document, id, "href");
	span url = search->url;
	href = span_cut(&href, '#');
	url = span_cut(&url, '#');
	bool here = !href.size ||
		    (href.size > 1 && url.size && href.size <= url.size &&
		     span_equal(href, span_skip(url, url.size - href.size))) ||
		    span_equal(href, search->page->canonical);
	return here ? IN(LINK_HERE) : IN(LINK_AWAY);
}

static uint32_t places_of_tag(const struct date_search *search, node_id id)
{
	enum tag tag = html_tag(&search->page->document, id);
	switch (tag) {
	case TAG_A:
		return places_of_link(search, id);
	case TAG_TIME:
		return IN(TIME);
	case TAG_ARTICLE:
		return IN(POST);
	case TAG_ASIDE:
	case TAG_NAV:
		return IN(ASIDE);
	case TAG_FOOTER:
		return IN(FOOTER);
	case TAG_HEADER:
		return IN(HEADER);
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

/* Looks only for the named places from `first` on. */
static uint32_t places_of(struct date_search *search, node_id id,
			  enum date_place first)
{
	const struct document *document = &search->page->document;
	__auto_type cached = &search->place_cache[id % PLACE_CACHE_SIZE];
	if (cached->node == id && cached->first <= first)
		return cached->places;
	uint32_t places = places_of_tag(search, id);
	if (html_node(document, id)->attribute_count) {
		struct buffer *names = &search->passage;
		names->size = 0;
		static const char attributes[][12] = {"class", "id", "itemprop",
						      "data-testid"};
		for (size_t i = 0; i < COUNT_OF(attributes); i++) {
			span value =
				html_raw_attribute(document, id, attributes[i]);
			buffer_add(names, span_head(value, 96));
			if (value.size)
				buffer_add_byte(names, ' ');
		}
		for (int place = first;
		     names->size && place < PLACE_NAMED_COUNT; place++)
			places |= (uint32_t)hint_in_text(buffer_span(names),
							 place_words[place])
				  << place;
	}
	cached->node = id;
	cached->first = first;
	return cached->places = places;
}

static uint32_t shape_of(const struct document *document, node_id id)
{
	span class = span_head(html_raw_attribute(document, id, "class"), 16);
	uint32_t shape = class.size ? (uint32_t)hash_span(class) : 0;
	for (int level = 0; id && level < 6; level++) {
		shape = shape * 131 + html_tag(document, id);
		id = html_parent(document, id);
	}
	return shape;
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
	/* "Published" and "Reviewed" in like boxes are no list. */
	mention->shape = shape_of(document, id) + mention->source +
			 MENTION_SOURCE_COUNT * mention->match.role;
	for (int level = 0; level < FAR_LEVELS && id > document->body;
	     level++) {
		if (level && html_contains(document, id, search->headline))
			break;
		uint32_t places = places_of(
			search, id,
			level < NEAR_LEVELS ? PLACE_DATE : PLACE_COMMENT);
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
