#include "extract/article.h"

#include "core/record/claim.h"
#include "extract/license/license.h"
#include "extract/next_page/next_page.h"
#include "extract/outline/writers.h"
#include "extract/state/state.h"
#include "page/address.h"
#include "page/items/topic.h"
#include "page/meta_tags.h"
#include "page/restrictions.h"
#include "page/shell.h"
#include "text/words/language.h"

/* Pages that leave their story to scripts show next to nothing. */
static void consider_state(struct article_reading *shown)
{
	enum { MOST_SHOWN = 600 };
	struct body *body = &shown->body;
	size_t kept = body_kept_size(body);
	if (body->declared.data || kept > MOST_SHOWN ||
	    body->type == PAGE_PRODUCT)
		return;
	struct state_article found =
		state_find_article(&shown->page, shown->title.text);
	if (found.size < kept * 3 || !found.html.data ||
	    !(found.is_named || page_is_shell(&shown->page)))
		return;
	body->declared = found.html;
	body->type = PAGE_ARTICLE;
	body->confidence = found.is_named ? 0.85F : 0.6F;
	bool names_only_site = !shown->title.text.size ||
			       span_equal(shown->title.text, shown->title.site);
	if (found.title.size && (found.is_named || names_only_site))
		shown->title.text = found.title;
}

static void find_body(struct article *article, const struct selector *selector)
{
	struct article_reading *shown = &article->shown;
	node_list *roots = &article->matcher.matches;
	roots->count = 0;
	if (selector)
		css_select(&article->matcher, selector, &shown->page.document);
	article->rule_missed = selector && !roots->count;
	if (roots->count) {
		body_take(&shown->body, &shown->page, &shown->title,
			  roots->items, roots->count);
		return;
	}
	body_find(&shown->body, &shown->page, &shown->title);
	consider_state(shown);
}

static void remove_matches(struct article *article,
			   const struct selector *selector)
{
	if (!selector)
		return;
	struct page *page = &article->shown.page;
	const node_list *matches = &article->matcher.matches;
	css_select(&article->matcher, selector, &page->document);
	if (matches->count)
		page_remove(page, matches->items, matches->count);
}

static const node_list *select_field(struct article *article,
				     const struct selector *selector)
{
	css_select(&article->field_matcher, selector,
		   &article->shown.page.document);
	return &article->field_matcher.matches;
}

static void find_title(struct article *article)
{
	struct article_reading *shown = &article->shown;
	title_find(&shown->title, &shown->page);
	if (!article->rule.title)
		return;
	const node_list *matches = select_field(article, article->rule.title);
	vector_each(id, matches)
		if (title_take(&shown->title, &shown->page, *id))
			return;
	article->missed_column = "title";
}

static span find_authors(struct article *article)
{
	struct article_reading *shown = &article->shown;
	if (article->rule.author) {
		span names = authors_of_elements(
			&article->authors, &shown->page,
			select_field(article, article->rule.author));
		if (names.size)
			return names;
		article->missed_column = "author";
	}
	return authors_find(&article->authors, &shown->page, &shown->title,
			    &shown->body);
}

/* page_dates_set then keeps it, as it does any date that the record has. */
static void set_selected_date(struct article *article, struct record *record)
{
	enum { MATCH_LIMIT = 30 };
	struct page *page = &article->shown.page;
	struct date_context context = page_dates_context(record);
	const node_list *matches =
		select_field(article, article->rule.published);
	for (size_t i = 0; i < MINIMUM(matches->count, MATCH_LIMIT); i++) {
		node_id id = matches->items[i];
		struct date date = page_dates_of_part(
			&article->dates, page, id,
			html_end(&page->document, id), &context);
		if (date.precision) {
			article->scratch.size = 0;
			date_add_iso(&article->scratch, date);
			record_set_text(record, "published",
					buffer_span(&article->scratch));
			return;
		}
	}
	article->missed_column = "published";
}

const char *article_load(struct article *article, struct record *record,
			 const struct article_rules *rules)
{
	struct article_reading *shown = &article->shown;
	const char *error = page_load(&shown->page, record);
	if (error)
		return error;
	struct article_rule own = article_rules_of_template(rules, record);
	remove_matches(article, rules->everywhere.remove);
	remove_matches(article, own.remove);
	article->rule = own;
	article->missed_column = NULL;
	find_title(article);
	return NULL;
}

const char *article_find(struct article *article, struct record *record,
			 const struct article_rules *rules)
{
	const char *error = article_load(article, record, rules);
	if (!error)
		find_body(article, rules->everywhere.body
					   ? rules->everywhere.body
					   : article->rule.body);
	return error;
}

static void build_outline(struct article *article, bool styled)
{
	struct article_reading *shown = &article->shown,
			       *declared = &article->declared;
	if (!shown->body.declared.data) {
		outline_build(&article->outline, &shown->page, &shown->body,
			      &article->images, styled);
		return;
	}
	body_take(&declared->body, &declared->page, &declared->title,
		  &declared->page.document.body, 1);
	outline_build(&article->outline, &declared->page, &declared->body,
		      &article->no_images, styled);
}

/* With no answer, what the record had already stays. */
static void set_text(struct record *record, const char *name, span text)
{
	if (text.size)
		record_lend_text(record, name, text);
}

void article_list_image(struct buffer *list, const struct image *image)
{
	buffer_add_byte(list, list->size ? ',' : '[');
	buffer_add_string(list, "{\"url\":");
	json_add_string(list, image->url);
	json_add_member(list, "alt", image->alt);
	json_add_member(list, "caption", image->caption);
	buffer_add_byte(list, '}');
}

void article_set_images(struct record *record, struct buffer *list)
{
	if (!list->size)
		return;
	buffer_add_byte(list, ']');
	record_set(record, "images", buffer_span(list));
}

static void set_images(struct article *article, struct record *record)
{
	article->scratch.size = 0;
	vector_each(image, &article->images.list)
		article_list_image(&article->scratch, image);
	article_set_images(record, &article->scratch);
}

/* Those that the record came with, from a user or a feed, stay. */
static void set_topics(struct article *article, struct record *record)
{
	struct topics *topics = &article->topics;
	struct buffer *out = &article->scratch;
	topics_find(topics, &article->shown.page, &article->shown.title);
	if (!record_has(record, "section"))
		set_text(record, "section", topics->section);
	out->size = 0;
	vector_each(tag, &topics->tags) {
		buffer_add_byte(out, out->size ? ',' : '[');
		json_add_string(out, *tag);
	}
	if (!out->size || record_has(record, "tags"))
		return;
	buffer_add_byte(out, ']');
	record_set(record, "tags", buffer_span(out));
}

/* A licence that the record came with may be that of something else. */
static void set_terms(struct page *page, struct record *record)
{
	restrictions_set_field(
		record,
		restrictions_of_record(record) |
			page_restrictions(page, span_of(OWN_ROBOT_NAMES)));
	span license = license_find(page);
	if (!license.size ||
	    span_equal(license, record_text(record, "license")))
		return;
	if (record_has(record, "license"))
		record_pin(record, record_move_aside(record, "license"),
			   NO_SPAN);
	record_lend_text(record, "license", license);
}

static void set_language(struct article *article, struct record *record)
{
	struct article_reading *shown = &article->shown;
	struct language language =
		language_detect(article->text.size ? buffer_span(&article->text)
						   : shown->title.text,
				page_language(&shown->page));
	if (*language.code)
		record_set_text(record, "language", span_of(language.code));
}

static span description_of(struct page *page)
{
	span text = page_meta(page, "og:description description "
				    "twitter:description dc.description");
	return text.data ? text : page_topic_text(page, "description");
}

static span canonical_of(struct page *page)
{
	span address = page->canonical;
	if (!span_starts_http(address))
		address = address_resolve(page, page_raw_meta(page, "og:url"),
					  ADDRESS_OF_FILE);
	return span_starts_http(address) ? address : NO_SPAN;
}

void article_write_text(struct article *article, const struct outline *outline)
{
	article->text.size = 0;
	outline_write_text(&article->text, outline);
}

void article_set_forms(struct article *article, struct record *record,
		       const struct outline *outline,
		       struct article_forms forms)
{
	article->markdown.size = article->content.size = 0;
	if (forms.markdown)
		outline_write_markdown(&article->markdown, outline,
				       &article->scratch);
	if (forms.content)
		outline_write_html(&article->content, outline);
	set_text(record, "text", buffer_span(&article->text));
	set_text(record, "markdown", buffer_span(&article->markdown));
	set_text(record, "content", buffer_span(&article->content));
}

static unsigned writers_of(struct record *record, struct article_forms forms)
{
	struct record_kind kind;
	record_kind(&kind, record);
	/* Left in an article, a row's `content` could pass for markup. */
	bool claims_content =
		forms.content || kind_has_column(&kind, FIELD_content);
	return BY_ARTICLE | (forms.markdown ? BY_MARKDOWN : 0) |
	       (claims_content ? BY_CONTENT : 0);
}

const char *article_set_fields(struct article *article, struct record *record,
			       struct article_forms forms)
{
	struct article_reading *shown = &article->shown;
	struct page *page = &shown->page;
	const char *error =
		shown->body.declared.data
			? page_parse(&article->declared.page,
				     shown->body.declared, page->base)
			: NULL;
	if (error)
		return error;
	struct claim claim = claim_begin(record, writers_of(record, forms));
	set_text(record, "title", shown->title.text);
	set_text(record, "author", find_authors(article));
	if (article->rule.published)
		set_selected_date(article, record);
	page_dates_set(&article->dates, record, page, shown->title.headline);
	images_find(&article->images, page, &shown->body, shown->title.headline,
		    &article->matcher.matches);
	article->outline.omits = forms.omits;
	build_outline(article, forms.markdown || forms.content);
	article_write_text(article, &article->outline);
	/* What looked like a story in the scripts was all hidden. */
	if (shown->body.declared.data && !article->text.size) {
		shown->body.type = PAGE_WALL;
		shown->body.confidence = 0;
	}
	set_text(record, "site", shown->title.site);
	set_language(article, record);
	set_text(record, "description", description_of(page));
	set_topics(article, record);
	set_terms(page, record);
	set_text(record, "canonical_url", canonical_of(page));
	set_text(record, "next_url", next_page_find(page));
	record_set_decimal(record, "confidence", shown->body.confidence, 2);
	set_text(record, "page_type",
		 span_of(page_type_name(shown->body.type)));
	if (shown->body.is_paywalled)
		record_set(record, "paywalled", span_of("true"));
	set_images(article, record);
	article_set_forms(article, record, &article->outline, forms);
	claim_end(record, claim);
	return NULL;
}

static void free_reading(struct article_reading *reading)
{
	body_free(&reading->body);
	title_free(&reading->title);
	page_free(&reading->page);
}

void article_free(struct article *article)
{
	free_reading(&article->shown);
	free_reading(&article->declared);
	css_matcher_free(&article->matcher);
	css_matcher_free(&article->field_matcher);
	page_dates_free(&article->dates);
	topics_free(&article->topics);
	authors_free(&article->authors);
	images_free(&article->images);
	outline_free(&article->outline);
	buffer_free(&article->text);
	buffer_free(&article->markdown);
	buffer_free(&article->content);
	buffer_free(&article->scratch);
}
