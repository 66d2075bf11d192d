/* What a feed says of a record, whichever format the feed is in. */
#ifndef WASH_ENTRY_H
#define WASH_ENTRY_H

#include "feed/format/format.h"
#include "feed/query/dating.h"

enum { ENTRY_SUMMARY_SIZE = 300 };

/* How well a record's title would serve for all the records of its link. */
enum entry_merit {
	MERIT_NONE,
	MERIT_LABEL,     /* "Read more" */
	MERIT_PARAGRAPH, /* a teaser */
	MERIT_HEADLINE,  /* as long as one */
	MERIT_HEADING,
	MERIT_TITLE,
};

/* What an item starts with. A frame for each part follows. */
struct entry_head {
	struct dating dating;
	enum entry_merit merit;
	bool is_stored_row;
};

/* Only `id` and `title` are never empty. */
enum entry_part {
	ENTRY_ID,
	ENTRY_SPARE_ID, /* a draft, if other records may have the same id */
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
	ENTRY_CATEGORIES, /* a frame each */
	ENTRY_ENCLOSURES, /* for entry_next_enclosure */
	ENTRY_GUID,       /* the id that its own feed gave it */
	ENTRY_CHANNEL_TITLE,
	ENTRY_CHANNEL_DESCRIPTION,
	ENTRY_CHANNEL_LINK,
	ENTRY_CHANNEL_ICON,
	ENTRY_PART_COUNT,
};

/* Zero is ready for entry_read, and it may be used again and again. */
struct entry {
	span part[ENTRY_PART_COUNT];
	struct dating dating;
	struct buffer text, html, summary, enclosures;
};

/* Only `length` may be empty. */
struct enclosure {
	span url, type, length;
};

/* The `encode` of every feed format. */
const char *entry_encode(const struct format_settings *settings,
			 struct encoder *encoder, struct record *record,
			 struct buffer *item);

/* Folds the frames that entry_encode made of a link's records into one. */
void entry_read(struct entry *entry, span frames);
void entry_free(struct entry *entry);

/* Never empty. It opens with the lead image, unless it shows that already. */
span entry_html(struct entry *entry);

/* Plain text; empty if it would only repeat the title. */
span entry_summary(struct entry *entry);

/* Adds the text on one line, cut after a word if it is over `most` bytes. */
void entry_add_line(struct buffer *out, span text, size_t most);

bool entry_next_enclosure(span *rest, struct enclosure *enclosure);

/* Its enclosures, as frames; with none, its image is one. */
span entry_enclosures(struct entry *entry);

/* Empty if it would only repeat the id. */
span entry_guid(const struct entry *entry);

#endif
