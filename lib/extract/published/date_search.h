/* The work on one page: every mention of a date, and what is known of it. */
#ifndef WASH_DATE_SEARCH_H
#define WASH_DATE_SEARCH_H

#include "extract/model/model.h"
#include "page/texts.h"
#include "text/date/date_scan.h"
#include "text/date/url_date.h"

/* For the time of day, the earlier ones are the more trusted. */
enum mention_source {
	MENTION_LINKED,    /* JSON-LD of the page's topic, or of its WebPage */
	MENTION_META,      /* a <meta> whose name tells the role */
	MENTION_ATTRIBUTE, /* datetime, title, data-… or content, in the body */
	MENTION_LOOSE_META,
	MENTION_SCRIPT, /* other JSON-LD, or a script's data */
	MENTION_TEXT,
	MENTION_ADDRESS,
	MENTION_SOURCE_COUNT
};

struct mention {
	struct date_match match;
	enum mention_source source;
	span name;       /* of the property or attribute */
	node_id node;    /* the element that shows it, or 0 */
	uint32_t leaf;   /* the text that holds it, or comes next */
	uint32_t shape;  /* the same for the items of a list */
	uint32_t places; /* enum date_place, as bits */
	int32_t day;     /* date_day_number() */
	bool eligible;   /* to be the date of publication */
	float score;     /* log-odds that it is the day of publication */
};

/* A text node that is not blank. */
struct date_leaf {
	const struct page_text *text;
	uint32_t offset;  /* bytes of text before it */
	bool after_break; /* a block's edge comes before it */
	bool wanted;      /* may hold a date */
};

/* What the tags and names of a mention's element and ancestors say. */
enum date_place {
	/* These count on the element and just above it. */
	PLACE_DATE,
	PLACE_PUBLISHED,
	PLACE_MODIFIED,
	PLACE_BYLINE,
	/* These count on any ancestor that does not hold the headline. */
	PLACE_COMMENT,
	PLACE_RELATED,
	PLACE_ASIDE,
	PLACE_EVENT,
	PLACE_POST,
	PLACE_FOOTER,
	PLACE_HEADER,
	/* From here on, no names of classes show them. */
	PLACE_QUOTE,
	PLACE_ITEM,
	PLACE_CELL,
	PLACE_HEADING,
	PLACE_TIME,
	PLACE_LINK_AWAY,
	PLACE_LINK_HERE,
	PLACE_HIDDEN, /* out of sight, while the headline is not */
	PLACE_COUNT
};

/* A set of places, with one member. */
#define IN(place) (1U << PLACE_##place)

/* Where a date is that of something else than the page. */
#define FOREIGN_PLACES                                                         \
	(IN(COMMENT) | IN(RELATED) | IN(ASIDE) | IN(QUOTE) | IN(LINK_AWAY))

/* The clocks of sites and readers differ, and some stories are dated ahead. */
#define DAYS_AHEAD 3

/* Bytes of text after the headline by which the story has begun. */
#define STORY_SIZE 130

/* In texts from the headline. */
#define NEAR_BEFORE 4
#define NEAR_AFTER 12

#define MENTION_LIMIT TREES_BATCH

struct date_search {
	struct page *page;
	node_id headline;
	node_id first, end; /* of the part that is searched; 0 for the page */
	span url;
	struct date_locale locale;
	struct date now;

	size_t count; /* of mentions */
	struct link_date address;
	struct date image;    /* in the URL of the page's picture */
	bool declares;        /* its publication, in metadata or its URL */
	bool has_future_date; /* which was left out */
	bool brief;           /* in full: the body is only a second opinion */
	bool is_article, is_product, has_author; /* as its metadata says */
	int shown_orders[3];      /* dates that show each enum month_place */
	struct date_match faulty; /* the first that gave no date */
	uint32_t headline_leaf;
	uint32_t prose_size; /* bytes in long texts */
	uint32_t tag_counts[TAG_COUNT];
	const struct mention *likeliest, *published, *modified;

	/* From here on, nothing is cleared between pages. */
	struct mention mentions[MENTION_LIMIT];
	VECTOR(struct date_leaf)
	leaves; /* and one more for the end of the page */
	struct buffer passage;
	feature_column features[FEATURE_LIMIT];
};

/* Finds the mentions. Takes what page_dates_find takes. */
void date_search_page(struct date_search *search, struct page *page,
		      node_id headline, const struct date_context *context);

/* The same for the nodes from `first` up to `end`. None is marked eligible. */
void date_search_part(struct date_search *search, struct page *page,
		      node_id first, node_id end,
		      const struct date_context *context);

/* Bytes of text from the headline to a mention in the body. */
int64_t date_search_offset(const struct date_search *search,
			   const struct mention *mention);

/* Whether the mention is shown within a few texts of the headline. */
static inline bool date_search_is_near(const struct date_search *search,
				       const struct mention *mention)
{
	return mention->node && search->headline &&
	       mention->leaf + NEAR_BEFORE - search->headline_leaf <
		       NEAR_BEFORE + NEAR_AFTER;
}

/* Returns the new mention, or NULL if it is of no use or there is no room. */
struct mention *date_search_add(struct date_search *search,
				enum mention_source source,
				const struct date_match *match);

/* As date_search_add, for a value that is meant to be a date. */
struct mention *date_search_add_value(struct date_search *search,
				      enum mention_source source, span name,
				      span value);

/* The role that a property's or an attribute's name gives its value. */
enum date_role date_search_role_of_name(span name);

/* Gather from metadata, the URL and scripts; and from the body. */
void date_search_declared(struct date_search *search);
void date_search_scripts(struct date_search *search);
void date_search_shown(struct date_search *search);

/* Sets the `places` and `shape` of a mention in the body, and its role. */
void date_search_place(struct date_search *search, struct mention *mention);

void date_search_mark_eligible(struct date_search *search);

/* Sets `features`, and returns how many a mention has. */
size_t date_search_describe(struct date_search *search);

/* Whether a mention has the day of publication. */
MODEL(date_chooser_model, date_search_describe);

/* From the likeliest mention: whether a page that declares none has a date. */
MODEL(date_gate_model, date_search_describe);

#endif
