/* What the user says of where a page's body is, which overrules the model. */
#ifndef WASH_ARTICLE_RULES_H
#define WASH_ARTICLE_RULES_H

#include "select/css.h"
#include "template/template.h"

/* Either may be NULL. */
struct rule {
	struct selector *body, *remove;
};

/* Zero has none. Once filled, any thread may read it. */
struct rules {
	struct rule everywhere;
	struct templates templates;
	VECTOR(struct rule) by_row;
};

/*
 * `body` and the path may be NULL. Exits with a message if a selector or the
 * file of templates cannot be used.
 */
void rules_load(struct rules *rules, const char *body,
		const char *const *removals, size_t removal_count,
		const char *templates_path);
void rules_free(struct rules *rules);

/* The rule of the page's template, which is empty if it has none. */
struct rule rules_of_template(const struct rules *rules, struct record *page);

#endif
