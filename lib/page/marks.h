/* The small devices of a text: notes' marks, callouts, icons, signs, players.
 */
#ifndef WASH_MARKS_H
#define WASH_MARKS_H

#include "page/page.h"
#include "page/roles/roles.h"

/* The MARKUP_ROLEs of an element's class. */
role_set page_markup_roles(const struct page *page, node_id id);

/* The id that a link leads to in its own page, as written; or absent. */
span page_own_fragment(const struct page *page, node_id link);

/* Whether a link, or a <sup>, is the number or sign that points to a note. */
bool page_is_note_mark(struct page *page, node_id id);

/* A permalink's sign, an [edit] link or a word that a font draws as an icon. */
bool page_is_control_sign(struct page *page, node_id id, bool in_heading);

/* What a tick or other icon says, as clean text; or absent. */
span page_icon_label(struct page *page, node_id id);

/* The character that a picture of an emoji shows, or absent. */
span page_emoji(struct page *page, node_id image);

enum callout {
	CALLOUT_NONE,
	CALLOUT_NOTE,
	CALLOUT_TIP,
	CALLOUT_IMPORTANT,
	CALLOUT_WARNING,
	CALLOUT_CAUTION,
};

enum callout page_callout(const struct page *page, node_id id);

struct player {
	span reference; /* as written; absent if the element is no player */
	span title;
};

/* A video or audio element, or a frame that plays one. */
struct player page_player(struct page *page, node_id id);

#endif
