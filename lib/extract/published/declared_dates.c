/* The dates that a page states for machines: metadata, scripts, its URL. */
#include "extract/published/date_search.h"

#include "core/simd.h"
#include "page/items/topic.h"
#include "page/meta_tags.h"
#include "page/roles/roles.h"

/* Leaves room for the mentions in the body. */
#define DECLARED_LIMIT 32
#define SCRIPT_MENTION_LIMIT 6

enum date_role date_search_role_of_name(span name)
{
	role_set roles = roles_of_key(name);
	return roles & KEY_ROLE(MODIFIED)     ? DATE_ROLE_MODIFIED
	       : roles & KEY_ROLE(OTHER_DATE) ? DATE_ROLE_UNRELATED
	       : roles & KEY_ROLE(PUBLISHED)  ? DATE_ROLE_PUBLISHED
					      : DATE_ROLE_NONE;
}

static bool may_be_date(span value)
{
	int digits = 0;
	for (size_t i = 0; value.size <= 80 && i < value.size; i++)
		digits += ascii_is_digit(value.data[i]) || value.data[i] & 0x80;
	return digits >= 5;
}

static void add_declared(struct date_search *search, enum mention_source source,
			 span name, span value)
{
	if (search->count >= DECLARED_LIMIT)
		return;
	struct mention *mention =
		date_search_add_value(search, source, name, value);
	search->declares |= mention && source <= MENTION_META &&
			    mention->match.role == DATE_ROLE_PUBLISHED &&
			    !mention->match.fault;
}

static bool read_property(struct date_search *search, const struct item *item,
			  enum mention_source source, const char *name)
{
	span value = item_literal(search->page, item_get(item, name));
	size_t count = search->count;
	if (may_be_date(value))
		add_declared(search, source, span_of(name), value);
	return search->count > count;
}

/* Microdata's dates lie in the body, where their place tells more. */
static void read_item(struct date_search *search, const struct item *item,
		      enum mention_source source)
{
	static const char publications[][16] = {"datePublished", "datePosted",
						"dateCreated"};
	if (!item || item->is_microdata)
		return;
	for (size_t i = 0; i < COUNT_OF(publications); i++)
		if (read_property(search, item, source, publications[i]))
			break;
	read_property(search, item, source, "dateModified");
	/* A video's date need not be that of the page that shows it. */
	read_property(search, item, MENTION_SCRIPT, "uploadDate");
}

static void read_items(struct date_search *search)
{
	const struct page_topic *topic = page_topic(search->page);
	read_item(search, topic->item, MENTION_LINKED);
	if (topic->web_page != topic->item)
		read_item(search, topic->web_page, MENTION_LINKED);
	vector_each(item, page_linked_items(search->page))
		if (*item != topic->item && *item != topic->web_page &&
		    search->count < DECLARED_LIMIT / 2 && topic_may_be(*item))
			read_item(search, *item, MENTION_SCRIPT);
	search->has_author = page_topic_value(search->page, "author");
}

/* A <meta itemprop> in the body is weighed by its place, as attributes are. */
static void read_meta(struct date_search *search, const struct meta_tag *tag)
{
	struct document *document = &search->page->document;
	if (span_is(tag->name, "og:type")) {
		search->is_article = span_is_nocase(tag->content, "article");
		search->is_product = span_find_nocase(tag->content, "product");
	} else if (span_ends_nocase(tag->name, "author")) {
		search->has_author = true;
	} else if (span_is(tag->name, "og:image") && !search->image.precision) {
		search->image =
			date_of_link(tag->content, &search->locale).date;
	}
	if (!may_be_date(tag->content) ||
	    (tag->node > document->body && document->body &&
	     html_raw_attribute(document, tag->node, "itemprop").size))
		return;
	enum date_role role = date_search_role_of_name(tag->name);
	if (role == DATE_ROLE_UNRELATED ||
	    (!role && !(roles_of_key(tag->name) & KEY_ROLE(DATE))))
		return;
	add_declared(search, role ? MENTION_META : MENTION_LOOSE_META,
		     tag->name, html_decode_value(document, tag->content));
}

static void read_address(struct date_search *search)
{
	search->address = date_of_link(search->url, &search->locale);
	if (search->address.date.precision < DATE_DAY &&
	    !span_equal(search->page->canonical, search->url)) {
		struct link_date canonical =
			date_of_link(search->page->canonical, &search->locale);
		if (canonical.date.precision > search->address.date.precision)
			search->address = canonical;
	}
	struct date_match match = {
		.date = search->address.date,
		.set_off = !search->address.in_slug,
		.alone = !search->address.doubtful,
	};
	if (date_search_add(search, MENTION_ADDRESS, &match))
		search->declares |= !search->address.doubtful;
}

void date_search_declared(struct date_search *search)
{
	read_items(search);
	vector_each(tag, page_meta_tags(search->page))
		read_meta(search, tag);
	read_address(search);
}

static bool is_name_byte(char c)
{
	return ascii_is_alnum(c) || c == '_';
}

static bool is_among(char c, const char *bytes)
{
	return c && strchr(bytes, c);
}

/* Skips what lies between a name and its value. */
static const char *skip_joint(const char *at, const char *end)
{
	for (; at < end; at++) {
		if (span_starts(span_between(at, end), "&quot;"))
			at += strlen("quot;");
		else if (!is_among(*at, "\\\"' :="))
			break;
	}
	return at;
}

/* Reads `"publishedAt": "…"` and the like, around a part of the name. */
static void read_assignment(struct date_search *search, span script,
			    const char *inside)
{
	const char *start = inside, *at = inside, *end = span_end(script);
	while (start > script.data && inside - start < 24 &&
	       is_name_byte(start[-1]))
		start--;
	end = MINIMUM(end, inside + 96);
	while (at < end && is_name_byte(*at))
		at++;
	span name = span_between(start, at);
	at = skip_joint(at, end);
	const char *value = at;
	if (at == end || !ascii_is_digit(*at))
		return;
	while (at < end && !is_among(*at, "\\\"',;}&"))
		at++;
	if (may_be_date(span_between(value, at)) &&
	    !span_find_nocase(name, "publisher"))
		date_search_add_value(search, MENTION_SCRIPT, name,
				      span_between(value, at));
}

/* Looks for "publi", "pubDate" and "pub_date", in any case. */
static void read_script(struct date_search *search, span script, size_t limit)
{
	for (size_t at = 0; at < script.size && search->count < limit;
	     at += 16) {
		const char *bytes = script.data + at;
		unsigned starts = simd_mask((simd_load(bytes + 1) == 'u') &
					    (simd_load(bytes + 2) == 'b'));
		for (; starts; starts &= starts - 1) {
			size_t start = at + __builtin_ctz(starts);
			span rest = span_skip(script, start);
			if (span_starts_nocase(rest, "publi") ||
			    span_starts_nocase(rest, "pubd") ||
			    span_starts_nocase(rest, "pub_"))
				read_assignment(search, script, rest.data);
		}
	}
}

void date_search_scripts(struct date_search *search)
{
	const struct document *document = &search->page->document;
	size_t limit = search->count + SCRIPT_MENTION_LIMIT;
	vector_each(id, &search->page->declarations)
		if (html_tag(document, *id) == TAG_SCRIPT &&
		    html_end(document, *id) > *id + 1)
			read_script(search, html_raw_text(document, *id + 1),
				    limit);
	/* Some frameworks put JSON-LD in a <meta> by mistake. */
	vector_each(tag, page_meta_tags(search->page))
		if (span_ends(tag->name, "ld+json"))
			read_script(search, tag->content, limit);
}
