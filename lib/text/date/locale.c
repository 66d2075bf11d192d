#include "text/date/locale.h"

#include "text/date/token.h"
#include "text/words/language.h"
#include "web/url/url.h"

/* Lists of codes of two letters, with or without spaces between them. */
static const char month_first_regions[] = "US PH PR GU FM CN JP KR TW HU";
static const char mixed_regions[] = "CA";
/* Chinese is written there with the day first, as English is. */
static const char day_first_regions[] = "HK MO SG MY";
/* Countries' domains that are sold to all the world. */
static const char generic_domains[] = "AI CC CO FM GG IO LY ME SH SO TO TV WS";

static bool list_has(const char *list, const char *code)
{
	for (; *list; list += 2 + (list[2] == ' '))
		if (list[0] == code[0] && list[1] == code[1])
			return true;
	return false;
}

language_set date_language_set(const char *code)
{
	for (size_t i = 0; *date_languages[i].codes; i++)
		if (list_has(date_languages[i].codes, code))
			return 1ULL << i;
	return 0;
}

const struct date_language *date_language_first(language_set languages)
{
	return &date_languages[__builtin_ctzll(languages)];
}

static void set_region(char *region, span code)
{
	if (code.size != 2 || !ascii_is_letter(code.data[0]) ||
	    !ascii_is_letter(code.data[1]))
		return;
	region[0] = (char)(code.data[0] & ~0x20);
	region[1] = (char)(code.data[1] & ~0x20);
}

/* The region is the last part of "zh-Hant-TW" or "en_GB.UTF-8". */
static void read_region(char *region, span tag)
{
	tag = span_head(tag, 32);
	tag = span_cut(&tag, ',');
	tag = span_trim(span_cut(&tag, '.'));
	if (tag.size >= 5 && strchr("-_", tag.data[tag.size - 3]))
		set_region(region, span_skip(tag, tag.size - 2));
}

static void read_domain(char *region, span url)
{
	span ending = NO_SPAN, owner = NO_SPAN;
	for (span host = url_split_written(url).host; host.size;) {
		owner = ending;
		ending = span_cut(&host, '.');
	}
	if (span_is_among(ending, "gov edu mil"))
		ending = span_of("US");
	set_region(region, ending);
	if (list_has(generic_domains, region) && !span_is(owner, "com"))
		region[0] = region[1] = 0;
}

struct date_locale date_locale_of(const struct date_context *context)
{
	struct date_locale locale = {.english = date_language_set("en")};
	if (context->language.size) {
		struct language language = language_of_tag(context->language);
		locale.declared = *language.code;
		if (!language.code[2])
			locale.language = date_language_set(language.code);
		read_region(locale.region, context->language);
	}
	if (context->url.size)
		read_domain(locale.domain, context->url);
	return locale;
}

language_set date_locale_language(const struct date_locale *locale)
{
	if (locale->declared || !*locale->domain)
		return locale->language;
	for (size_t i = 0; *date_languages[i].codes; i++)
		if (list_has(date_languages[i].regions, locale->domain))
			return 1ULL << i;
	return 0;
}

const char *date_locale_region(const struct date_locale *locale)
{
	if (*locale->region)
		return locale->region;
	if (locale->language & ~locale->english)
		return date_language_first(locale->language)->regions;
	return locale->domain;
}

enum month_place date_locale_month_place(const struct date_locale *locale)
{
	const char *region = *locale->region ? locale->region : locale->domain;
	enum field_order order = ORDER_BY_REGION;
	if (locale->language)
		order = date_language_first(locale->language)->order;
	else if (locale->declared)
		order = ORDER_DAY_FIRST;
	if (order == ORDER_YEAR_FIRST && !list_has(day_first_regions, region))
		return MONTH_FIRST;
	if (order != ORDER_BY_REGION)
		return MONTH_SECOND;
	if (!*region || list_has(mixed_regions, region))
		return MONTH_UNSETTLED;
	return list_has(month_first_regions, region) ? MONTH_FIRST
						     : MONTH_SECOND;
}
