/* What a language, a region and a domain say about how dates are written. */
#ifndef WASH_LOCALE_H
#define WASH_LOCALE_H

#include "text/date/date.h"
#include "text/date/date_words.h"

enum month_place { MONTH_UNSETTLED, MONTH_FIRST, MONTH_SECOND };

struct date_locale {
	language_set language; /* one, or none if it is not in the tables */
	language_set english;
	bool declared;     /* a language is known, even if not in the tables */
	bool expects_date; /* the text is a value that is meant to be one */
	char region[3];    /* from the language tag; or empty */
	char domain[3];    /* the domain's country; or empty */
};

struct date_locale date_locale_of(const struct date_context *context);

/* The set that holds just the language with this code, or none. */
language_set date_language_set(const char *code);

/* The first language of a set that is not empty. */
const struct date_language *date_language_first(language_set languages);

/* The locale's language, else that of its domain's country, else none. */
language_set date_locale_language(const struct date_locale *locale);

/* Two letters, or "". For the names of zones. */
const char *date_locale_region(const struct date_locale *locale);

/* Where the month is in 03/04/2025. */
enum month_place date_locale_month_place(const struct date_locale *locale);

#endif
