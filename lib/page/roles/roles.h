/*
 * What a name says that a thing is for. roles.txt has the words of each role,
 * and says how they match. For an element's roles, see page/elements.h.
 */
#ifndef WASH_ROLES_H
#define WASH_ROLES_H

#include "core/span.h"
#include "web/html/tag.h"

/* One enum for each part of roles.txt. */
enum role {
	/* The body's models have a feature for each of these. */
	ROLE_BODY,
	ROLE_ARTICLE,
	ROLE_MAIN,
	ROLE_LEAD,
	ROLE_COMMENT,
	ROLE_FORUM,
	ROLE_RELATED,
	ROLE_SHARE,
	ROLE_MENU,
	ROLE_HEADER,
	ROLE_FOOTER,
	ROLE_ASIDE,
	ROLE_CAPTION,
	ROLE_FIGURE,
	ROLE_BYLINE,
	ROLE_TOPICS,
	ROLE_ADVERT,
	ROLE_APPEAL,
	ROLE_CONSENT,
	ROLE_DIALOG,
	ROLE_FORM,
	ROLE_HIDDEN,
	ROLE_QUOTE,
	ROLE_CARD,
	ROLE_LIST,
	ROLE_TABLE,
	ROLE_NOSCRIPT,
	/* A role that is added from here on needs no training. */
	ROLE_QUALIFIER,
	ROLE_TITLE,
	ROLE_ZOOM,
	ROLE_LINE_NUMBER,
	ROLE_PRODUCT,
	ROLE_AUTHOR,
	ROLE_NAME,
	ROLE_PROFILE,
	ROLE_AVATAR,
	ROLE_SIGNATURE,
	ROLE_DATE,
	ROLE_PUBLISHED,
	ROLE_MODIFIED,
	ROLE_EVENT,
	ROLE_WIDGET,
	ROLE_LOGO,
	ROLE_ICON,
	ROLE_REVIEW,
	ROLE_MORE,
	ROLE_TEASER,
	ROLE_ITEM,
	ROLE_LISTING,
	ROLE_FILTER,
	ROLE_UNDISPLAYED,
	ROLE_DISPLAYED,
	ROLE_SCREEN_READER,
	ROLE_TOOLTIP,
	ROLE_FOLD,
	ROLE_STATE,
	ROLE_COUNT
};

enum class_role {
	CLASS_ROLE_GENERATED,
	CLASS_ROLE_VALUED,
	CLASS_ROLE_LAYOUT,
};

enum shop_role {
	SHOP_ROLE_QUALIFIER,
	SHOP_ROLE_PRICE,
	SHOP_ROLE_CURRENT,
	SHOP_ROLE_FORMER,
	SHOP_ROLE_STRUCK,
	SHOP_ROLE_RATE,
	SHOP_ROLE_ASIDE,
	SHOP_ROLE_CENTS,
	SHOP_ROLE_BRAND,
	SHOP_ROLE_TINT,
	SHOP_ROLE_BADGE,
	SHOP_ROLE_RATING,
	SHOP_ROLE_VARIANT,
	SHOP_ROLE_OTHER_PRODUCTS,
};

enum key_role {
	KEY_ROLE_DATE,
	KEY_ROLE_PUBLISHED,
	KEY_ROLE_MODIFIED,
	KEY_ROLE_OTHER_DATE,
	KEY_ROLE_TITLE,
	KEY_ROLE_LESSER_PICTURE,
};

enum markup_role {
	MARKUP_ROLE_RENDERED,
	MARKUP_ROLE_FORMULA,
	MARKUP_ROLE_DISPLAY,
	MARKUP_ROLE_NOTE,
	MARKUP_ROLE_BACKLINK,
	MARKUP_ROLE_CONTROL,
	MARKUP_ROLE_ICON_FONT,
	MARKUP_ROLE_TICK,
	MARKUP_ROLE_CROSS,
	MARKUP_ROLE_SWITCH,
	MARKUP_ROLE_CALLOUT,
	MARKUP_ROLE_PART,
	MARKUP_ROLE_TIP,
	MARKUP_ROLE_IMPORTANT,
	MARKUP_ROLE_WARNING,
	MARKUP_ROLE_CAUTION,
	MARKUP_ROLE_POST,
	MARKUP_ROLE_MAYBE_CODE,
	MARKUP_ROLE_CODE,
	MARKUP_ROLE_LINE,
	MARKUP_ROLE_UNSELECTABLE,
	MARKUP_ROLE_CODE_EXTRA,
	MARKUP_ROLE_SPACED,
};

enum url_role {
	URL_ROLE_STORY,
	URL_ROLE_OTHER_PAGE,
	URL_ROLE_AUTHOR,
	URL_ROLE_USER,
	URL_ROLE_SOCIAL,
	URL_ROLE_MEMBER,
	URL_ROLE_FORUM,
	URL_ROLE_TOPIC,
	URL_ROLE_ZOOM,
	URL_ROLE_PICTURE,
	URL_ROLE_ORNAMENT,
	URL_ROLE_GRAPHIC_ORNAMENT,
	URL_ROLE_PLACEHOLDER,
	URL_ROLE_GRAPHIC_PLACEHOLDER,
	URL_ROLE_STOCK,
	URL_ROLE_PLAYER,
	URL_ROLE_ADVERT,
	URL_ROLE_FORMULA,
};

enum story_role {
	STORY_ROLE_GALLERY,
	STORY_ROLE_TERMS,
	STORY_ROLE_PAYWALL,
	STORY_ROLE_CONTENTS,
	STORY_ROLE_MANUAL_TOOL,
	STORY_ROLE_LOGIN,
};

enum pager_role {
	PAGER_ROLE_NEXT,
	PAGER_ROLE_PAGE,
	PAGER_ROLE_ITEMS,
	PAGER_ROLE_MORE,
	PAGER_ROLE_FILLER,
	PAGER_ROLE_RIGHT,
	PAGER_ROLE_CURRENT,
	PAGER_ROLE_OFFSET,
	PAGER_ROLE_CURSOR,
	PAGER_ROLE_SIZE,
	PAGER_ROLE_COMMENTS,
};

enum text_role {
	TEXT_ROLE_COMMENT,
	TEXT_ROLE_RELATED,
	TEXT_ROLE_BYLINE,
	TEXT_ROLE_APPEAL,
	TEXT_ROLE_WALL,
	TEXT_ROLE_LOGIN,
	TEXT_ROLE_PAYWALL,
	TEXT_ROLE_TERMS,
	TEXT_ROLE_COUNTER,
};

enum state_role {
	STATE_ROLE_CONTENT,
	STATE_ROLE_EXTRA,
	STATE_ROLE_NEVER,
	STATE_ROLE_TYPE,
	STATE_ROLE_TITLE,
	STATE_ROLE_LINK,
	STATE_ROLE_PARAGRAPH,
	STATE_ROLE_LIST,
	STATE_ROLE_NUMBERED,
	STATE_ROLE_ITEM,
	STATE_ROLE_QUOTE,
	STATE_ROLE_CODE,
};

/* Roles of one part, as in ROLE(MENU) | ROLE(FOOTER). */
typedef uint64_t role_set;
_Static_assert(ROLE_COUNT <= 64, "a role_set has a bit for each role");

#define ROLE(name) ((role_set)1 << ROLE_##name)
#define CLASS_ROLE(name) ((role_set)1 << CLASS_ROLE_##name)
#define SHOP_ROLE(name) ((role_set)1 << SHOP_ROLE_##name)
#define KEY_ROLE(name) ((role_set)1 << KEY_ROLE_##name)
#define STATE_ROLE(name) ((role_set)1 << STATE_ROLE_##name)
#define MARKUP_ROLE(name) ((role_set)1 << MARKUP_ROLE_##name)
#define URL_ROLE(name) ((role_set)1 << URL_ROLE_##name)
#define STORY_ROLE(name) ((role_set)1 << STORY_ROLE_##name)
#define PAGER_ROLE(name) ((role_set)1 << PAGER_ROLE_##name)
#define TEXT_ROLE(name) ((role_set)1 << TEXT_ROLE_##name)

enum role_part {
	PART_ROLE,
	PART_CLASS_ROLE,
	PART_SHOP_ROLE,
	PART_KEY_ROLE,
	PART_STATE_ROLE,
	PART_MARKUP_ROLE,
	PART_URL_ROLE,
	PART_STORY_ROLE,
	PART_PAGER_ROLE,
	PART_TEXT_ROLE,
};

extern const role_set roles_of_tags[TAG_COUNT];

/* The roles of a name or URL, of which the first 512 bytes count. */
role_set roles_of_name(enum role_part part, span name);

static inline role_set roles_of_key(span key)
{
	return roles_of_name(PART_KEY_ROLE, key);
}

static inline role_set roles_of_url(span url)
{
	return roles_of_name(PART_URL_ROLE, url);
}

/* The same, for the words of a name that word_cutter_name has cut. */
role_set roles_of_cut_name(enum role_part part, const span *words,
			   size_t count);

/* The same, for what is not to be cut. */
role_set roles_of_word(enum role_part part, span word);

/* The TEXT_ROLEs of the words that word_cutter_text has taken from a text. */
role_set roles_of_text(span text, const span *words, size_t count);

#define ROLE_CACHE_BITS 11

/* The roles of words that were met lately. Zero is empty. */
struct role_cache {
	struct role_cache_slot {
		uint64_t hash;
		role_set roles;
	} slots[1 << ROLE_CACHE_BITS];
};

/* Call it before many names of a page are looked up. */
void roles_prefetch(const struct role_cache *cache);

/*
 * The ROLEs of the words that word_cutter_name has taken from a class or the
 * like. Pages share most of their words, so keep one cache for all.
 */
role_set roles_of_element_name(struct role_cache *cache, span text,
			       const span *words, size_t count);

#endif
