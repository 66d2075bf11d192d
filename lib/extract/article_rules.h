/* What the user says of where an article's parts are, which overrules wash. */
#ifndef WASH_ARTICLE_RULES_H
#define WASH_ARTICLE_RULES_H

#include "core/template.h"
#include "web/select/css.h"

/* Any may be NULL. */
struct article_rule {
	struct selector *body, *remove, *title, *author, *published;
};

/* Zero has none. Once filled, any thread may read it. */
struct article_rules {
	struct article_rule everywhere;
	struct templates templates;
	VECTOR(struct article_rule) by_row;
};

/*
 * `body` and the path may be NULL. Exits with a message if a selector or the
 * file of templates cannot be used.
 */
void article_rules_load(struct article_rules *rules, const char *body,
			const char *const *removals, size_t removal_count,
			const char *templates_path);
void article_rules_free(struct article_rules *rules);

/* The rule of the page's template, which is empty if it has none. */
struct article_rule article_rules_of_template(const struct article_rules *rules,
					      struct record *page);

#endif
