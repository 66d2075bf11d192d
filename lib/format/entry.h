/* What a feed says of a record, whichever format the feed is in. */
#ifndef WASH_FORMAT_ENTRY_H
#define WASH_FORMAT_ENTRY_H

#include "format/format.h"
#include "query/dating.h"

enum { ENTRY_CATEGORIES = 5 };

/* Only `id` and `title` are never empty. The order is that of an item. */
enum entry_part {
	ENTRY_ID,
	ENTRY_LINK,
	ENTRY_TITLE,
	ENTRY_AUTHOR,
	ENTRY_DESCRIPTION,
	ENTRY_IMAGE,
	ENTRY_SITE,
	ENTRY_SOURCE,
	ENTRY_LANGUAGE,
	ENTRY_TEXT,
	ENTRY_HTML,
	ENTRY_KEYWORDS, /* for entry_next_keyword */
	ENTRY_PART_COUNT,
};

/* Zero is ready for entry_read, and it may be used again and again. */
struct entry {
	span part[ENTRY_PART_COUNT];
	struct dating dating;
	struct buffer text, html, summary;
};

struct keyword {
	span word;
	size_t count;
};

/* The `encode` of every feed format. */
const char *entry_encode(const struct format_settings *settings,
			 struct encoder *encoder, struct record *record,
			 struct buffer *item);

/* Folds the parcels that entry_encode made of a link's records into one. */
void entry_read(struct entry *entry, span parcels);
void entry_free(struct entry *entry);

/* Never empty. */
span entry_html(struct entry *entry);

/* Plain text; empty if it would only repeat the title. */
span entry_summary(struct entry *entry);

bool entry_next_keyword(span *rest, struct keyword *keyword);

/* Keeps the `most` commonest in `top`, in order. Returns how many it holds. */
size_t entry_rank_keyword(struct keyword *top, size_t count, size_t most,
			  struct keyword keyword);
size_t entry_categories(const struct entry *entry,
			struct keyword top[ENTRY_CATEGORIES]);

/* A guess from the address, for formats that ask for one. */
span entry_image_type(const struct entry *entry);

#endif
