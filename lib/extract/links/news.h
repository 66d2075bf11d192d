/* Whether a link leads to a news story, judged without fetching it. */
#ifndef WASH_NEWS_H
#define WASH_NEWS_H

#include "core/record/record.h"
#include "core/table.h"
#include "extract/links/link_path.h"
#include "web/url/url.h"

/* The plain rules, each of which refuses a link outright. */
enum news_rule {
	NEWS_SCORED, /* none applies */
	NEWS_NO_LINK,
	NEWS_RELATIVE,
	NEWS_NOT_WEB,
	NEWS_NO_REAL_HOST,
	NEWS_NO_SOURCE,
	NEWS_OTHER_SITE,
	NEWS_BAD_DOMAIN,
	NEWS_STATIC_FILE,
	NEWS_FEED,
	NEWS_HOME_PAGE,
	NEWS_SHORT_PATH,
	NEWS_ARCHIVE,
	NEWS_ABOUT_SITE,
	NEWS_UTILITY_PAGE,
	NEWS_LATER_PAGE,
	NEWS_ACTION,
};

enum news_sign {
#define SIGN(name, belief, words) SIGN_##name,
#include "extract/links/signs.inc"
#undef SIGN
	SIGN_COUNT
};

typedef uint64_t sign_set;

/* Zero is the defaults. */
struct news_settings {
	bool same_site;
	struct table kept_parameters, bad_domains;
};

/* Takes a domain or a URL. Returns false if it is neither. */
bool news_add_bad_domain(struct news_settings *settings, span domain);
void news_keep_parameter(struct news_settings *settings, span name);
void news_settings_free(struct news_settings *settings);

/* Any of these may be absent. */
struct news_link {
	span address, text;
	span source; /* the page that holds the link */
	span place;  /* see link_places.h */
};

struct news_link news_link_of(struct record *record);

struct news_verdict {
	bool is_news;
	float score; /* from 0 to 1; a story has a half or more */
	enum news_rule rule;
	sign_set signs;
};

/* One thread's own. Zero is ready. */
struct news_judge {
	struct url url, source;
	struct buffer url_text, source_text, source_as_given, scratch;
	span source_domain;
	struct path path;
};

struct news_verdict news_judge(struct news_judge *judge,
			       const struct news_settings *settings,
			       const struct news_link *link);
void news_judge_free(struct news_judge *judge);

/* Adds the rule, or the signs with their weights, the deciding ones first. */
void news_add_reason(struct buffer *out, const struct news_verdict *verdict);

#endif
