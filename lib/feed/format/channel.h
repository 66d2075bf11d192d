/* What a feed says of itself, and the state of every feed format's writer. */
#ifndef WASH_CHANNEL_H
#define WASH_CHANNEL_H

#include "core/table.h"
#include "feed/format/entry.h"
#include "feed/format/old_dates.h"

enum { CHANNEL_CATEGORIES = 10 };

struct channel {
	/* From channel_settle. Only the first three are never empty. */
	span id, title, author, link, description, icon, language;
	struct date date; /* of the last change to an entry, or zero */
	span categories;  /* a frame each */

	/* How often the entries name each. */
	struct table sites, sources, origins, authors, languages, keywords,
		source_titles;
	/* What the first entry that knows them says of its source. */
	span source_title, source_description, source_link, source_icon;
	size_t entry_count;
	struct arena arena;

	struct old_dates old_dates;
	struct date now;
	struct entry entry;
	struct xml *xml;
	struct buffer scratch;
};

/* The entry of an item, until the next call. */
struct entry *channel_read_entry(struct writer *writer, span item);

/* The `survey` and `free` of every feed format. */
void channel_survey(struct writer *writer, span item);
void channel_free(struct writer *writer);

/* Settles from the survey what the user left open. */
struct channel *channel_settle(struct writer *writer);

/*
 * What neither RSS nor Atom has an element for: an entry's image, and the id
 * that its own feed gave it. The root element declares their namespaces.
 */
void channel_declare_extensions(struct channel *channel);
void channel_write_extensions(struct channel *channel,
			      const struct entry *entry);

/* The date as `add` writes it, until the next call; empty for no date. */
span channel_date(struct channel *channel, struct date date,
		  void (*add)(struct buffer *, struct date));

#endif
