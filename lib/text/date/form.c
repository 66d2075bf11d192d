#include "text/date/form.h"

#include "core/memory.h"

#define MONTH_KINDS (KIND(MONTH) | KIND(PERSIAN_MONTH))
#define COUNT_KINDS (KIND(COUNT) | KIND(HALF) | KIND(FEW))
#define WHOLE_KINDS (KIND(ONE_UNIT) | KIND(TWO_UNITS) | KIND(MINUTES))

/* How many "a few" are taken to be. */
#define FEW 3

/* Each take_ function returns the token after what it took, or NULL. */
typedef const struct date_token *cursor;

static cursor take_number(cursor at, int digits, int least, int most, int *to)
{
	if (at->digits < digits || at->digits > 2 || (int)at->value < least ||
	    (int)at->value > most)
		return NULL;
	*to = (int)at->value;
	return at + 1;
}

static cursor take_field(cursor at, int most, int *to, struct form_parts *parts)
{
	if (!take_number(at, 1, 1, most, to))
		return NULL;
	parts->leading_zero |= at->digits == 2 && at->value < 10;
	parts->unpadded |= at->digits == 1;
	return at + 1;
}

static cursor take_day(cursor at, struct form_parts *parts)
{
	parts->dotted_day = at->digits && token_is_sign(at + 1, '.');
	if (!(at->kinds & KIND(DAY)))
		return take_field(at, 31, &parts->day, parts);
	parts->day = token_meaning(at, WORD_DAY, ALL_LANGUAGES, NULL)->value;
	parts->languages &= token_languages(at, KIND(DAY));
	return at + 1;
}

static cursor take_year(cursor at, bool fits, struct form_parts *parts)
{
	if (!fits)
		return NULL;
	parts->year = at;
	return at + 1;
}

static cursor take_word(cursor at, uint64_t kinds, struct form_parts *parts)
{
	if (!(at->kinds & kinds))
		return NULL;
	parts->languages &= token_languages(at, kinds);
	if (!parts->word)
		parts->word = at;
	if (kinds & (MONTH_KINDS | KIND(ROMAN_MONTH)))
		parts->month_name = at;
	return at + 1;
}

static cursor take_sign(cursor at, char sign)
{
	return token_is_sign(at, sign) ? at + 1 : NULL;
}

/* Arabic often gives a month both its names: "آذار/مارس", "آذار (مارس)". */
static cursor take_month_name(cursor at, struct form_parts *parts)
{
	cursor end = take_word(at, MONTH_KINDS, parts);
	if (!end || !token_is_among(end, "/(") ||
	    !(end[1].kinds & at->kinds & KIND(MONTH)) ||
	    token_meaning(at, WORD_MONTH, ALL_LANGUAGES, NULL)->value !=
		    token_meaning(end + 1, WORD_MONTH, ALL_LANGUAGES, NULL)
			    ->value)
		return end;
	return end + 2 + token_is_sign(end + 2, ')');
}

static cursor take_aside(cursor at)
{
	if (!token_is_sign(at, '('))
		return NULL;
	for (int i = 1; i < 5 && at[i].type != TOKEN_EDGE; i++)
		if (token_is_sign(at + i, ')'))
			return at + i + 1;
	return NULL;
}

static cursor take_separator(cursor at, struct form_parts *parts)
{
	if (!token_is_among(at, "./-|") ||
	    (parts->separator && !token_is_sign(at, parts->separator)))
		return NULL;
	parts->separator = (char)at->value;
	return at + 1;
}

/* Leaves what the next element needs: Vietnamese "Th3" is no English "th". */
static cursor take_gap(cursor at, const char *signs, int next)
{
	uint64_t needed = next == WORD_MONTH_PREFIX ? KIND(MONTH_PREFIX) : 0;
	for (int i = 0; i < 5; i++, at++)
		if ((at->kinds & needed && at[1].digits) ||
		    (!(at->kinds & (KIND(FILLER) | KIND(YEAR_MARK))) &&
		     !token_is_among(at, signs) &&
		     !(token_is_sign(at, ':') && at[1].kinds & KIND(FILLER)) &&
		     (next == PART_APOSTROPHE || !token_is_sign(at, '\''))))
			break;
	return at;
}

static cursor skip_about(cursor at)
{
	for (int i = 0; i < 2; i++)
		at += (at->kinds & KIND(ABOUT) && !(at->kinds & COUNT_KINDS)) ||
		      token_is_among(at, ",-'.+");
	return at;
}

/* Takes "and a half", if it is there. */
static cursor take_half(cursor at, struct form_amount *amount)
{
	cursor half =
		at + (at->kinds & KIND(ABOUT) && !(at->kinds & KIND(HALF)));
	if (!(half->kinds & KIND(HALF)))
		return at;
	amount->halves++;
	return half + 1;
}

static cursor take_count(cursor at, struct form_amount *amount,
			 struct form_parts *parts)
{
	if (at->digits && at->digits <= 3) {
		bool point_five =
			token_runs_on(at + 1, ".,") && at[2].value == 5;
		amount->halves = 2 * (int)at->value + point_five;
		return point_five ? at + 3 : take_half(at + 1, amount);
	}
	if (!(at->kinds & COUNT_KINDS))
		return NULL;
	const struct date_meaning *count =
		token_meaning(at, WORD_COUNT, ALL_LANGUAGES, NULL);
	amount->vague = !count && at->kinds & KIND(FEW);
	amount->halves = count ? 2 * count->value : amount->vague ? 2 * FEW : 1;
	parts->languages &= token_languages(at, COUNT_KINDS);
	return count ? take_half(at + 1, amount) : at + 1;
}

/* A count and its unit, or a word that is both. A "unit-ago" is left. */
static cursor take_quantity(cursor at, struct form_parts *parts)
{
	struct form_amount amount = {.kind = WORD_UNIT};
	language_set languages = parts->languages;
	cursor unit = take_count(at, &amount, parts);
	if (unit && !(unit->kinds & KIND(UNIT)))
		unit = skip_about(unit);
	if (unit && unit->kinds & KIND(UNIT_AGO))
		amount.kind = WORD_UNIT_AGO;
	if (!unit || !(unit->kinds >> amount.kind & 1)) {
		parts->languages = languages;
		if (!(at->kinds & WHOLE_KINDS))
			return NULL;
		unit = at;
		amount = (struct form_amount){
			.kind = __builtin_ctzll(at->kinds & WHOLE_KINDS)};
		amount.halves = amount.kind == WORD_TWO_UNITS ? 4 : 2;
	}
	amount.unit = unit;
	parts->languages &= token_languages(unit, 1ULL << amount.kind);
	cursor end = unit + (amount.kind != WORD_UNIT_AGO);
	if (end->digits == 2 && !end->spaced && unit->kinds & KIND(HOUR_MARK) &&
	    !(end[1].kinds & KIND(UNIT)))
		amount.minutes = (int)end++->value; /* 1h30 */
	else
		end = take_half(end, &amount);
	parts->amounts[parts->amount_count++] = amount;
	return end;
}

static cursor take_amount(cursor at, struct form_parts *parts)
{
	cursor end = NULL;
	if (at->kinds & KIND(ABOUT) &&
	    !(at->kinds & COUNT_KINDS && at[1].kinds & KIND(UNIT)))
		at = skip_about(at + 1);
	while (parts->amount_count < (int)COUNT_OF(parts->amounts) &&
	       (at = take_quantity(at, parts))) {
		end = at + (token_is_sign(at, '.') && !at->spaced);
		at = skip_about(end);
	}
	return end;
}

static cursor take_time_element(enum form_element element, cursor at,
				struct time_parts *time)
{
	switch (element) {
	case PART_HOUR:
		return take_number(at, 1, 0, 23, &time->hour);
	case PART_MINUTE:
	case PART_FEW_MINUTES:
		return take_number(at, element == PART_MINUTE ? 2 : 1, 0, 59,
				   &time->minute);
	case PART_SECOND:
	case PART_FEW_SECONDS:
		time->has_second = true;
		return take_number(at, element == PART_SECOND ? 2 : 1, 0, 60,
				   &time->second);
	case PART_FRACTION:
		return token_runs_on(at, ".,:") ? at + 2 : NULL;
	case PART_COLON:
		return take_sign(at, ':');
	case PART_DOT:
		return token_runs_on(at, ".") ? at + 1 : NULL;
	default:
		time->minute += (int)element == WORD_HALF ? 30 : 0;
		return at->kinds >> element & 1 ? at + 1 : NULL;
	}
}

static cursor take_element(const uint8_t *element, cursor at,
			   struct form_parts *parts)
{
	int last_day;
	switch (*element & ~PART_OPTIONAL) {
	case PART_DAY:
		return take_day(at, parts);
	case PART_LAST_DAY:
		return take_number(at, 1, parts->day + 1, 31, &last_day);
	case PART_MONTH:
		return take_field(at, 12, &parts->month, parts);
	case PART_MONTH_NAME:
		return take_month_name(at, parts);
	case PART_EITHER:
		return take_field(at, 31, &parts->either[parts->either_count++],
				  parts);
	case PART_YEAR:
		return take_year(at, at->digits == 4, parts);
	case PART_SHORT_YEAR:
		return take_year(at, at->digits == 2, parts);
	case PART_ERA_YEAR:
		return take_year(at,
				 at->digits ? at->digits <= 3
					    : parts->word &&
						      at->kinds & KIND(COUNT),
				 parts);
	case PART_COMPACT:
		parts->month = (int)(at->value / 100 % 100);
		parts->day = (int)(at->value % 100);
		return take_year(at, at->digits == 8 && parts->day, parts);
	case PART_SEPARATOR:
		return take_separator(at, parts);
	case PART_LINK:
	case PART_GAP:
		return take_gap(at, *element == PART_GAP ? ",.-/|" : ".-/",
				element[1]);
	case PART_ASIDE:
		return take_aside(at);
	case PART_TIME:
		return form_match_time(at, &parts->time) ? parts->time.end
							 : NULL;
	case PART_AMOUNT:
		return take_amount(at, parts);
	case PART_DASH:
		return at->spaced ? NULL : take_sign(at, '-');
	case PART_DOT:
		return take_sign(at, '.');
	case PART_COLON:
		return take_sign(at, ':');
	case PART_SLASH:
		return take_sign(at, '/');
	case PART_APOSTROPHE:
		return take_sign(at, '\'');
	default:
		return take_word(at, 1ULL << (*element & ~PART_OPTIONAL),
				 parts);
	}
}

bool form_may_start(const struct date_token *token)
{
	const uint64_t kinds = MONTH_KINDS | WHOLE_KINDS | COUNT_KINDS |
			       KIND(ERA) | KIND(MONTH_PREFIX) |
			       KIND(AGO_BEFORE) | KIND(ABOUT) | KIND(DAYS_AGO) |
			       KIND(LAST_UNIT) | KIND(NOW) | KIND(WEEKDAY) |
			       KIND(DAY) | KIND(PREVIOUS);
	return token->digits ? token->digits <= 4 || token->digits == 8
			     : token->kinds & kinds;
}

static element_set elements_of_number(unsigned digits)
{
	const element_set of_three =
		ELEMENT(PART_ERA_YEAR) | ELEMENT(PART_AMOUNT);
	const element_set of_one =
		of_three | ELEMENT(PART_DAY) | ELEMENT(PART_LAST_DAY) |
		ELEMENT(PART_MONTH) | ELEMENT(PART_EITHER) | ELEMENT(PART_TIME);
	return digits == 1   ? of_one
	       : digits == 2 ? of_one | ELEMENT(PART_SHORT_YEAR)
	       : digits == 3 ? of_three
	       : digits == 4 ? ELEMENT(PART_YEAR)
	       : digits == 8 ? ELEMENT(PART_COMPACT)
			     : 0;
}

static element_set elements_of_sign(uint32_t sign)
{
	static const element_set table[] = {
		['.'] = ELEMENT(PART_SEPARATOR) | ELEMENT(PART_DOT),
		['/'] = ELEMENT(PART_SEPARATOR) | ELEMENT(PART_SLASH),
		['-'] = ELEMENT(PART_SEPARATOR) | ELEMENT(PART_DASH),
		['|'] = ELEMENT(PART_SEPARATOR),
		[':'] = ELEMENT(PART_COLON),
		['\''] = ELEMENT(PART_APOSTROPHE),
		['('] = ELEMENT(PART_ASIDE),
	};
	return sign < COUNT_OF(table) ? table[sign] : 0;
}

/* Every element that take_element could start with the token. */
static inline element_set elements_of(cursor at)
{
	uint64_t kinds = at->kinds;
	if (at->digits)
		return elements_of_number(at->digits);
	if (at->type == TOKEN_SIGN)
		return elements_of_sign(at->value);
	return kinds | (kinds & KIND(DAY) ? ELEMENT(PART_DAY) : 0) |
	       (kinds & MONTH_KINDS ? ELEMENT(PART_MONTH_NAME) : 0) |
	       (kinds & KIND(COUNT) ? ELEMENT(PART_ERA_YEAR) : 0) |
	       (kinds & (COUNT_KINDS | WHOLE_KINDS | KIND(ABOUT))
			? ELEMENT(PART_AMOUNT)
			: 0);
}

struct form_outlook form_outlook_at(const struct date_token *start)
{
	element_set first = elements_of(start), all = first;
	for (cursor at = start; first && at->type != TOKEN_EDGE &&
				++at < start + FORM_TOKEN_LIMIT;) {
		/* Only brackets let a form pass over an unknown word. */
		if (at->type == TOKEN_WORD && !at->kinds &&
		    !(all & ELEMENT(PART_ASIDE)))
			break;
		all |= elements_of(at);
	}
	return (struct form_outlook){first, all};
}

bool form_match(const struct form *form, const struct date_token *start,
		struct form_parts *parts)
{

	cursor at = start;
	memory_clear(parts, sizeof *parts);
	parts->start = start;
	parts->languages = ALL_LANGUAGES;
	for (const uint8_t *element = form->elements; *element != PART_END;
	     element++) {
		cursor next = take_element(element, at, parts);
		if (!next && !(*element & PART_OPTIONAL))
			return false;
		at = next ? next : at;
	}
	parts->end = at;
	return true;
}

bool form_match_strong(const struct date_token *start)
{
	struct form_parts parts;
	if (!form_may_start(start))
		return false;
	struct form_outlook outlook = form_outlook_at(start);
	for (const struct form *form = date_forms; !(form->flags & FORM_WEAK);
	     form++)
		if (form_is_possible(form, outlook) &&
		    form_match(form, start, &parts))
			return true;
	return false;
}

/* "10:00-11:00" is a range, so a bare "-11:00" needs a time to the second. */
static cursor take_offset(cursor at, struct time_parts *time)
{
	if (!token_is_among(at, "+-") || !at[1].digits || at[1].digits > 4)
		return NULL;
	bool west = token_is_sign(at, '-'), joined = at[1].digits > 2;
	if (!time->offset_is_due && (at[1].spaced || at[1].digits % 2 ||
				     (!joined && west && !time->has_second)))
		return NULL;
	int hours = (int)(joined ? at[1].value / 100 : at[1].value);
	int minutes = (int)(joined ? at[1].value % 100 : 0);
	at += 2;
	if (!joined && token_runs_on(at, ":.")) {
		minutes = (int)at[1].value;
		at += 2;
	}
	if (hours > 14 || minutes > 45 || minutes % 15 ||
	    token_runs_on(at, ":./-"))
		return NULL;
	time->offset = (west ? -1 : 1) * (hours * 60 + minutes);
	time->has_offset = true;
	return at;
}

/* "ist", "et" and "Central" are also plain words, and then more follow. */
static bool is_zone_name(cursor at)
{
	if (!(at->kinds & KIND(ZONE)))
		return false;
	char last = span_end(at->text)[-1];
	return !ascii_is_letter(last) || ascii_is_upper(last) ||
	       at->text.size > 7 || at[1].type != TOKEN_WORD;
}

const struct date_token *form_match_zone(const struct date_token *start,
					 struct time_parts *time)
{
	cursor at = start, end;
	for (int i = 0; i < 2 && token_is_among(at, ".,(["); i++)
		at++;
	if (!is_zone_name(at))
		return (end = take_offset(at, time)) ? end : start;
	time->zone = at++;
	time->offset_is_due =
		!token_meaning(time->zone, WORD_ZONE, ALL_LANGUAGES, NULL)
			 ->value;
	return time->offset_is_due && (end = take_offset(at, time)) ? end : at;
}

static cursor take_clock(const struct form *form, cursor at,
			 struct time_parts *time)
{
	for (const uint8_t *element = form->elements;
	     at && *element != PART_END; element++) {
		cursor next =
			take_time_element(*element & ~PART_OPTIONAL, at, time);
		if (next || !(*element & PART_OPTIONAL))
			at = next;
	}
	return at;
}

/* German's "12:30 am 4. März" is no "a.m.". A lone letter is joined: "2:30p".
 */
static bool is_period(cursor at)
{
	return at->kinds & KIND(PERIOD) &&
	       !(at->text.size == 1 && at->spaced) &&
	       !(at->kinds & KIND(FILLER) && at[1].digits &&
		 token_is_sign(at + 2, '.'));
}

static bool match_clock(const struct form *form, cursor at, bool announced,
			struct time_parts *time)
{
	at = take_clock(form, at, time);
	if (!at || token_runs_on(at, ".:") || token_is_unit(at))
		return false;
	const struct date_meaning *unit =
		token_meaning(at, WORD_UNIT, ALL_LANGUAGES, NULL);
	if (unit && unit->value == UNIT_MINUTE && at->text.size == 3 &&
	    form->elements[1] == PART_COLON && ascii_is_letter(*at->text.data))
		return false; /* "12:36 min" is a length */
	bool marked = at->kinds & KIND(HOUR_MARK);
	at += marked;
	if (at->kinds & KIND(AGO_AFTER) && marked)
		return false;
	if (is_period(at))
		time->period = at++;
	time->end = form_match_zone(at, time);
	bool worded =
		marked || time->period ||
		(announced && ((at->type != TOKEN_WORD && time->hour > 6) ||
			       time->zone || form->elements[1] != PART_END));
	time->doubtful = form->flags & FORM_NUMERIC && !worded && !time->zone;
	return worded || !(form->flags & FORM_MARKED);
}

bool form_match_time(const struct date_token *start, struct time_parts *time)
{
	cursor at = start, period = NULL;
	bool announced = at->kinds & KIND(AT) &&
			 !(at->text.size == 1 && *at->text.data == 'T');
	if (at->kinds & KIND(AT))
		at += 1 + token_is_among(at + 1, ".:");
	if (announced && at->kinds & KIND(OCLOCK)) {
		*time = (struct time_parts){
			.start = start,
			.hour = token_meaning(at, WORD_OCLOCK, ALL_LANGUAGES,
					      NULL)
					->value};
		time->end = form_match_zone(at + 1, time);
		return true;
	}
	if (at->kinds & KIND(PERIOD_BEFORE)) {
		period = at++;
		at += token_is_sign(at, '.');
	}
	for (const struct form *form = time_forms;
	     at->digits && at->digits <= 2 && *form->elements != PART_END;
	     form++) {
		*time = (struct time_parts){.start = start, .period = period};
		if (match_clock(form, at, announced, time))
			return true;
	}
	*time = (struct time_parts){0};
	return false;
}
