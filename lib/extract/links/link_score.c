/* The sum of a link's signs, and the words for it. */
#include "extract/links/evidence.h"

_Static_assert(SIGN_COUNT <= 8 * sizeof(sign_set), "too many signs");

static const char sign_words[][40] = {
#define SIGN(name, belief, words) words,
#include "extract/links/signs.inc"
#undef SIGN
};

static const char rule_words[][48] = {
	[NEWS_NO_LINK] = "no link",
	[NEWS_RELATIVE] = "not an absolute http or https URL",
	[NEWS_NOT_WEB] = "not an http or https URL",
	[NEWS_NO_REAL_HOST] = "no real host",
	[NEWS_NO_SOURCE] = "no source to compare the site with",
	[NEWS_OTHER_SITE] = "not on the site of its source",
	[NEWS_BAD_DOMAIN] = "bad domain",
	[NEWS_STATIC_FILE] = "static file",
	[NEWS_FEED] = "feed",
	[NEWS_HOME_PAGE] = "home page",
	[NEWS_SHORT_PATH] = "short one-part path",
	[NEWS_ARCHIVE] = "archive for a date",
	[NEWS_ABOUT_SITE] = "slug about the site itself",
	[NEWS_UTILITY_PAGE] = "slug names a legal, account or help page",
	[NEWS_LATER_PAGE] = "numbered page of a list",
	[NEWS_ACTION] = "votes on an item, replies to it or the like",
};

void evidence_describe(struct feature_row *row, sign_set signs)
{
	FEATURE_EACH(row, sign, SIGN_LINK, SIGN_COUNT, signs >> sign & 1);
}

void evidence_weigh(struct news_verdict *verdict)
{
	int sum = 0;
	for (sign_set rest = verdict->signs; rest; rest &= rest - 1)
		sum += link_model.weights[__builtin_ctzll(rest)];
	verdict->is_news = sum >= 0;
	verdict->score = trees_chance((float)sum / 10);
}

/* The sign that speaks most for the answer. */
static int strongest(sign_set signs, bool is_news)
{
	const int *weights = link_model.weights;
	int best = __builtin_ctzll(signs);
	for (; signs; signs &= signs - 1) {
		int sign = __builtin_ctzll(signs);
		if (is_news ? weights[sign] > weights[best]
			    : weights[sign] < weights[best])
			best = sign;
	}
	return best;
}

void news_add_reason(struct buffer *out, const struct news_verdict *verdict)
{
	if (verdict->rule != NEWS_SCORED) {
		buffer_add_string(out, rule_words[verdict->rule]);
		return;
	}
	for (sign_set rest = verdict->signs; rest;) {
		int sign = strongest(rest, verdict->is_news);
		int weight = link_model.weights[sign];
		buffer_add_string(out, rest == verdict->signs ? "" : ", ");
		buffer_add_string(out, sign_words[sign]);
		buffer_add_string(out, weight < 0 ? " -" : " +");
		buffer_add_tenths(out, abs(weight));
		rest ^= (sign_set)1 << sign;
	}
}
