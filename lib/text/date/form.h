/* The forms of dates and times, and matching tokens against them. */
#ifndef WASH_FORM_H
#define WASH_FORM_H

#include "text/date/token.h"

/* Values below these are a word of that enum word_kind. */
enum form_element {
	PART_DAY = WORD_KIND_COUNT, /* 1 to 31, or a word for it */
	PART_LAST_DAY,              /* of a range; only the first counts */
	PART_MONTH,                 /* 1 to 12 */
	PART_MONTH_NAME,            /* of any calendar */
	PART_EITHER,                /* a day or a month, as the locale says */
	PART_YEAR,                  /* four digits */
	PART_SHORT_YEAR,            /* two digits */
	PART_ERA_YEAR,              /* up to three digits, or a word for 1 */
	PART_COMPACT,               /* 20250304 */
	PART_SEPARATOR,             /* one of . / - | and the same each time */
	PART_LINK,   /* any fillers and light signs, but no comma */
	PART_GAP,    /* the same, with commas */
	PART_ASIDE,  /* a few tokens in brackets */
	PART_TIME,   /* any form of a time, and its zone */
	PART_AMOUNT, /* "about 2 hours and 5 minutes" */
	PART_HOUR,
	PART_MINUTE, /* two digits */
	PART_SECOND,
	PART_FEW_MINUTES, /* one digit or two, as before a mark */
	PART_FEW_SECONDS,
	PART_FRACTION,
	PART_COLON,
	PART_DASH,
	PART_DOT,
	PART_SLASH,
	PART_APOSTROPHE,
	PART_END,
	PART_OPTIONAL = 128, /* added to an element */
};

enum form_flag {
	/* Might be a version or a phone number: its neighbours count. */
	FORM_NUMERIC = 1 << 0,
	/* Gives way to a form without this flag that starts inside it. */
	FORM_WEAK = 1 << 1,
	/* Needs to be set off from other words, or a label, weekday or time. */
	FORM_SET_OFF = 1 << 2,
	/* Needs a text that holds nothing else, or a label or a time. */
	FORM_ALONE = 1 << 3,
	FORM_TIMED = 1 << 4,    /* needs a time */
	FORM_RELATIVE = 1 << 5, /* counts back from now */
	/* Of a time: needs a word, such as "at", "pm" or "Uhr". */
	FORM_MARKED = 1 << 6,
	/* Only as all of a value that is meant to be a date. These come last.
	 */
	FORM_TERSE = 1 << 7,
};

/* A bit for each enum form_element below 64, so a KIND() is one too. */
typedef uint64_t element_set;
#define ELEMENT(element) ((element_set)((int)(element) < 64) << (element) % 64)

struct form {
	uint8_t flags;
	uint8_t elements[11];
	element_set openers; /* its first token is one of these */
	element_set needed;  /* its tokens include all of these */
};

/* Each in order of preference, and ending with an empty form. */
extern const struct form date_forms[], time_forms[];

/* The most tokens that any form can take or look at. */
#define FORM_TOKEN_LIMIT 48

struct time_parts {
	const struct date_token *start, *end; /* NULL if there is no time */
	const struct date_token *period, *zone;
	int hour, minute, second;
	int offset; /* minutes, beyond those of the zone's name */
	bool has_second, has_offset;
	bool offset_is_due; /* a sign and a number can be nothing else */
	bool doubtful;      /* "9.30" with no word for a time may be a price */
};

struct form_amount {
	const struct date_token *unit;
	enum word_kind kind; /* the unit's */
	int halves;
	int minutes; /* that follow with no unit of their own */
	bool vague;  /* "a few" */
};

/* What a form found. Numbers are as written. */
struct form_parts {
	const struct date_token *start, *end;
	const struct date_token *year, *month_name, *word; /* word: the first */
	int month, day, either[2], either_count;
	char separator;
	bool leading_zero, unpadded, dotted_day;
	language_set languages; /* those that have all its words */
	struct form_amount amounts[3];
	int amount_count;
	struct time_parts time;
};

/* Whether a form could start with the token. */
bool form_may_start(const struct date_token *token);

/* What the tokens from some start on could be. It rules out most forms. */
struct form_outlook {
	element_set first, all;
};

/* The tokens must end with a TOKEN_EDGE or go on for FORM_TOKEN_LIMIT. */
struct form_outlook form_outlook_at(const struct date_token *start);

static inline bool form_is_possible(const struct form *form,
				    struct form_outlook outlook)
{
	return form->openers & outlook.first && !(form->needed & ~outlook.all);
}

/* For a form that is possible at `start`. */
bool form_match(const struct form *form, const struct date_token *start,
		struct form_parts *parts);

/* Whether any form without FORM_WEAK matches. */
bool form_match_strong(const struct date_token *start);

/* Matches a time of day, with the words around it and its zone. */
bool form_match_time(const struct date_token *start, struct time_parts *time);

/* Matches a zone's name, an offset, or both. Returns their end. */
const struct date_token *form_match_zone(const struct date_token *start,
					 struct time_parts *time);

#endif
