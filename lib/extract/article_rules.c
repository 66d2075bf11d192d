#include "extract/article_rules.h"

#include "core/report.h"

static struct selector *compile(span source, const char *place,
				const char *name)
{
	if (!source.data)
		return NULL;
	struct buffer error = {0};
	struct selector *selector = css_compile(source, &error);
	if (!selector)
		die("%s%s: %s", place, name, buffer_string(&error));
	return selector;
}

static struct article_rule compile_rule(const struct template_row *row,
					const char *place)
{
	return (struct article_rule){
		compile(row->body, place, "body"),
		compile(row->remove, place, "remove"),
		compile(row->title, place, "title"),
		compile(row->author, place, "author"),
		compile(row->published, place, "published")};
}

void article_rules_load(struct article_rules *rules, const char *body,
			const char *const *removals, size_t removal_count,
			const char *templates_path)
{
	struct buffer remove = {0};
	for (size_t i = 0; i < removal_count; i++)
		buffer_printf(&remove, "%s%s", i ? ", " : "", removals[i]);
	struct template_row options = {
		.body = span_of(body),
		.remove = removal_count ? buffer_span(&remove) : NO_SPAN};
	rules->everywhere = compile_rule(&options, "--");
	buffer_free(&remove);
	if (!templates_path)
		return;
	templates_load(&rules->templates, templates_path);
	struct buffer place = {0};
	vector_each(row, &rules->templates.rows) {
		place.size = 0;
		buffer_printf(&place, "%s: row %zu: ", templates_path,
			      row->number);
		vector_push(&rules->by_row,
			    compile_rule(row, buffer_string(&place)));
	}
	buffer_free(&place);
}

static void free_rule(struct article_rule *rule)
{
	struct selector *all[] = {rule->body, rule->remove, rule->title,
				  rule->author, rule->published};
	for (size_t i = 0; i < COUNT_OF(all); i++)
		if (all[i])
			css_free(all[i]);
}

void article_rules_free(struct article_rules *rules)
{
	free_rule(&rules->everywhere);
	vector_each(rule, &rules->by_row)
		free_rule(rule);
	vector_free(&rules->by_row);
	templates_free(&rules->templates);
}

struct article_rule article_rules_of_template(const struct article_rules *rules,
					      struct record *page)
{
	const struct template_row *row =
		rules->by_row.count
			? templates_for_page(&rules->templates, page)
			: NULL;
	return row ? rules->by_row.items[row->index] : (struct article_rule){0};
}
