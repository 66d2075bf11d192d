#include "extract/license/license.h"

#include "page/address.h"
#include "page/elements.h"
#include "page/items/topic.h"
#include "page/meta_tags.h"
#include "page/texts.h"
#include "web/url/host.h"

enum { LONGEST_NAME = 200, LEVELS_AROUND = 8 };

static bool has_license_relation(const struct document *document, node_id id)
{
	span relations = html_raw_attribute(document, id, "rel");
	return relations.size >= strlen("license") &&
	       span_has_word(relations, span_of("license"));
}

static bool is_creative_commons(span url)
{
	if (url.size < strlen("//creativecommons.org/licenses/by"))
		return false;
	url = span_skip(url, url.data[4] == 's' ? strlen("https://")
			     : *url.data == '/' ? strlen("//")
						: strlen("http://"));
	url = host_without_www(url);
	/* Not just any page of that site. */
	return span_starts(url, "creativecommons.org/licenses/by") ||
	       span_starts(url, "creativecommons.org/publicdomain/");
}

static bool is_copyright_notice(span text)
{
	return span_starts_nocase(text, "copyright") ||
	       span_starts(text, "©") ||
	       span_find_nocase(text, "rights reserved");
}

static span target_of(struct page *page, node_id link)
{
	return address_resolve(
		page, html_raw_attribute(&page->document, link, "href"),
		ADDRESS_OF_FILE);
}

/* The credit of a picture, a quotation or a teaser names another work's. */
static bool speaks_of_a_part(struct page *page, node_id link)
{
	const role_set parts = ROLE(CAPTION) | ROLE(FIGURE) | ROLE(QUOTE) |
			       ROLE(COMMENT) | ROLE(TEASER) | ROLE(RELATED);
	node_id around = page_role_around(page, link, LEVELS_AROUND,
					  parts | ROLE(FOOTER) | ROLE(ARTICLE) |
						  ROLE(MAIN));
	return around && page_roles(page, around) & parts;
}

static span of_head(struct page *page)
{
	vector_each(id, &page->declarations)
		if (html_tag(&page->document, *id) == TAG_LINK &&
		    has_license_relation(&page->document, *id) &&
		    !speaks_of_a_part(page, *id))
			return target_of(page, *id);
	span named = page_meta(
		page, "dcterms.license dc.license dc.rights.license "
		      "citation_license cc:license og:license license");
	if (named.size && !is_copyright_notice(named))
		return named;
	/* These more often hold a notice of copyright. */
	span rights = page_meta(page, "dc.rights dcterms.rights");
	return is_creative_commons(rights) || span_starts(rights, "CC")
		       ? rights
		       : NO_SPAN;
}

static span of_topic(struct page *page)
{
	const struct item_value *value = page_topic_value(page, "license");
	const struct item *item = value ? value->item : NULL;
	if (!item)
		return item_text(page, value);
	span url = item_literal(page, item_get(item, "url"));
	return url.size                     ? url
	       : span_starts_http(item->id) ? item->id
					    : item_text(page, value);
}

/* A bare link counts only in a footer: a story may just mention a licence. */
static span of_links(struct page *page)
{
	const struct document *document = &page->document;
	node_id marked = 0, bare = 0;
	const node_list *links = page_links(page);
	vector_each(link, links) {
		node_id id = *link;
		if (has_license_relation(document, id)) {
			if (!speaks_of_a_part(page, id))
				marked = id;
		} else if (!bare &&
			   is_creative_commons(
				   html_raw_attribute(document, id, "href")) &&
			   page_role_around(page, id, LEVELS_AROUND,
					    ROLE(FOOTER)) &&
			   !speaks_of_a_part(page, id)) {
			bare = id;
		}
	}
	return marked || bare ? target_of(page, marked ? marked : bare)
			      : NO_SPAN;
}

span license_find(struct page *page)
{
	span license = of_head(page);
	if (!license.size)
		license = of_topic(page);
	if (!license.size)
		license = of_links(page);
	return license.size <= LONGEST_NAME || span_starts_http(license)
		       ? license
		       : NO_SPAN;
}
