/*
 * Finds what has the shape of a date. Which day it is does not matter here, so
 * 03/04/05 counts, although it could not be read.
 */
#include "extract/links/link_path.h"

#include "core/memory.h"
#include "extract/links/vocabulary.h"

enum {
	YEAR = 1 << 0,
	SHORT_YEAR = 1 << 1,
	MONTH = 1 << 2,
	PADDED_MONTH = 1 << 3, /* two digits, or a name */
	DAY = 1 << 4,
	PADDED_DAY = 1 << 5,
	YEAR_MONTH = 1 << 6,
	MONTH_DAY = 1 << 7,
	WHOLE_DATE = 1 << 8,
	FOLDER = 1 << 9, /* the token is a whole part of the path */
};

/* The first that fits counts. */
static const struct form {
	unsigned short roles[3];
	enum path_date date;
} forms[] = {
	{{YEAR, MONTH, DAY}, PATH_DAY},
	{{DAY, MONTH, YEAR}, PATH_DAY},
	{{MONTH, DAY, YEAR}, PATH_DAY},
	{{YEAR, DAY, MONTH}, PATH_DAY},
	{{SHORT_YEAR, PADDED_MONTH, PADDED_DAY}, PATH_DAY},
	{{PADDED_DAY, PADDED_MONTH, SHORT_YEAR}, PATH_DAY},
	{{PADDED_MONTH, PADDED_DAY, SHORT_YEAR}, PATH_DAY},
	{{YEAR_MONTH, PADDED_DAY}, PATH_DAY},
	{{YEAR, MONTH_DAY}, PATH_DAY},
	{{WHOLE_DATE}, PATH_DAY},
	{{YEAR, PADDED_MONTH}, PATH_MONTH},
	{{YEAR | FOLDER, MONTH | FOLDER}, PATH_MONTH},
	{{PADDED_MONTH, YEAR}, PATH_MONTH},
	{{SHORT_YEAR | FOLDER, PADDED_MONTH | FOLDER}, PATH_MONTH},
	{{YEAR_MONTH | FOLDER}, PATH_MONTH},
};

static bool is_between(unsigned number, unsigned least, unsigned most)
{
	return number >= least && number <= most;
}

static bool is_year(unsigned number)
{
	return is_between(number, 1900, 2099);
}

static bool is_month_day(unsigned number)
{
	return is_between(number / 100, 1, 12) &&
	       is_between(number % 100, 1, 31);
}

static unsigned roles_of_digits(span digits)
{
	if (digits.size > 8)
		return 0;
	unsigned n = 0;
	for (size_t i = 0; i < digits.size; i++)
		n = n * 10 + (digits.data[i] - '0');
	switch (digits.size) {
	case 1:
		return n ? MONTH | DAY : 0;
	case 2:
		return SHORT_YEAR |
		       (is_between(n, 1, 12) ? MONTH | PADDED_MONTH : 0) |
		       (is_between(n, 1, 31) ? DAY | PADDED_DAY : 0);
	case 4:
		return is_year(n) ? YEAR : is_month_day(n) ? MONTH_DAY : 0;
	case 6:
		return is_year(n / 100) && is_between(n % 100, 1, 12)
			       ? YEAR_MONTH
			       : 0;
	case 8:
		return is_year(n / 10000) && is_month_day(n % 10000)
			       ? WHOLE_DATE
			       : 0;
	default:
		return 0;
	}
}

static unsigned roles_of(const struct path *path, size_t index)
{
	if (index >= path->token_count)
		return 0;
	const struct path_token *token = &path->tokens[index];
	if (!token->is_number && !(token->lists & VOCABULARY_MONTH))
		return 0;
	unsigned roles = token->is_number ? roles_of_digits(token->text)
					  : MONTH | PADDED_MONTH;
	const struct path_part *part = &path->parts[token->part];
	if (token->in_code)
		return roles & WHOLE_DATE;
	/* "/article/20240312" is an id, where "/news/20240312" is a day. */
	if (index && index + 1 == path->token_count &&
	    vocabulary_names_one_story(token[-1].lists))
		roles &= ~(WHOLE_DATE | YEAR_MONTH);
	return roles && part->end - part->first == 1 ? roles | FOLDER : roles;
}

/* Returns how many tokens the form takes, or 0. */
static size_t fit(const struct form *form, const unsigned roles[3])
{
	size_t count = 0;
	for (; count < COUNT_OF(form->roles) && form->roles[count]; count++)
		if (form->roles[count] & ~roles[count])
			return 0;
	return count;
}

enum path_date path_mark_date(struct path *path)
{
	for (size_t i = 0; i < path->token_count; i++) {
		unsigned first = roles_of(path, i);
		if (!first)
			continue;
		/* 1899/03/12 is not December of 2003. */
		if (i && path->tokens[i - 1].is_number &&
		    path->tokens[i - 1].text.size == 4 &&
		    !roles_of(path, i + 2))
			first &= ~SHORT_YEAR;
		unsigned roles[] = {first, roles_of(path, i + 1),
				    roles_of(path, i + 2)};
		for (size_t f = 0; f < COUNT_OF(forms); f++) {
			size_t count = fit(&forms[f], roles);
			for (size_t t = 0; t < count; t++)
				path->tokens[i + t].in_date = true;
			if (count)
				return forms[f].date;
		}
	}
	return PATH_UNDATED;
}
