/* The rules about a link's scheme, host and query. */
#include "extract/links/news.h"

#include "extract/links/evidence.h"
#include "extract/links/link_places.h"
#include "extract/links/vocabulary.h"
#include "web/url/domain.h"
#include "web/url/host.h"

bool news_add_bad_domain(struct news_settings *settings, span domain)
{
	struct buffer address = {0}, storage = {0};
	struct url url;
	domain = span_trim(domain);
	if (!span_find(domain, span_of("://")))
		buffer_add_string(&address, "http://");
	/* "*.example.com" and ".example.com" mean what "example.com" does. */
	domain = span_skip(domain, span_starts(domain, "*."));
	buffer_add(&address, span_skip(domain, span_starts(domain, ".")));
	bool good = url_parse(&url, &storage, buffer_span(&address), NULL) &&
		    span_is(url.path, "/") && !span_find_byte(url.host, ',');
	if (good)
		table_add(&settings->bad_domains,
			  host_without_www(host_without_final_dot(url.host)));
	buffer_free(&address);
	buffer_free(&storage);
	return good;
}

void news_keep_parameter(struct news_settings *settings, span name)
{
	struct buffer decoded = {0};
	url_add_decoded(&decoded, name);
	table_add(&settings->kept_parameters, buffer_span(&decoded));
	buffer_free(&decoded);
}

void news_settings_free(struct news_settings *settings)
{
	table_free(&settings->kept_parameters);
	table_free(&settings->bad_domains);
}

/* Links come page by page, so the last source is mostly the next one too. */
static void read_source(struct news_judge *judge, span source)
{
	if (span_equal(source, buffer_span(&judge->source_as_given)))
		return;
	judge->source_as_given.size = 0;
	buffer_add(&judge->source_as_given, source);
	judge->source_domain =
		url_parse(&judge->source, &judge->source_text, source, NULL)
			? domain_registrable(judge->source.host)
			: NO_SPAN;
}

static bool is_on_source_site(const struct news_judge *judge)
{
	return span_equal(judge->url.host, judge->source.host) ||
	       span_equal(domain_registrable(judge->url.host),
			  judge->source_domain);
}

static enum news_rule check_host(const struct news_settings *settings,
				 span host, sign_set *signs)
{
	host = host_without_final_dot(host);
	if (!domain_is_real(host))
		return NEWS_NO_REAL_HOST;
	for (span rest = host; rest.data;) {
		span domain = rest, label = span_cut(&rest, '.');
		if (table_find(&settings->bad_domains, domain))
			return NEWS_BAD_DOMAIN;
		if (!rest.data || span_is(label, "www"))
			continue;
		if (vocabulary_find(domain) & VOCABULARY_BAD_DOMAIN)
			return NEWS_BAD_DOMAIN;
		unsigned lists = vocabulary_find(label) &
				 (VOCABULARY_BAD_NAME | VOCABULARY_SERVICE |
				  VOCABULARY_COMMERCE | VOCABULARY_SIDE_HOST);
		if (!lists)
			continue;
		size_t site_size = domain_registrable(host).size;
		if (lists & VOCABULARY_BAD_NAME && domain.size == site_size)
			return NEWS_BAD_DOMAIN;
		if (lists != VOCABULARY_BAD_NAME && domain.size > site_size)
			*signs |= HAS(SERVICE_HOST);
	}
	return NEWS_SCORED;
}

static size_t count_digits(span text)
{
	size_t digits = 0;
	for (size_t i = 0; i < text.size; i++)
		digits += ascii_is_digit(text.data[i]);
	return digits;
}

/* By its letters alone: "Article_ID" is "articleid". */
static bool is_story_parameter(span name)
{
	char plain[16];
	size_t size = 0;
	for (size_t i = 0; i < name.size && size < sizeof plain; i++)
		if (ascii_is_letter(name.data[i]))
			plain[size++] = ascii_lower(name.data[i]);
	return vocabulary_find((span){plain, size}) &
	       VOCABULARY_STORY_PARAMETER;
}

/* As "view.php" and "news_detail.asp". */
static bool is_story_script(const struct path *path)
{
	if (!path->ending || !path->part_count)
		return false;
	for (size_t i = path->parts[path->part_count - 1].first;
	     i < path->token_count; i++)
		if (vocabulary_names_one_story(path->tokens[i].lists) &&
		    path->tokens[i].text.size > 2)
			return true;
	return false;
}

static bool identifies_story(span name, span value, const struct path *path)
{
	const size_t shortest_session = 20;
	size_t digits = count_digits(value);
	bool is_number = digits && digits == value.size;
	if (!is_story_parameter(name))
		return is_number && digits >= 5 && is_story_script(path);
	if (!value.data) /* as "?article123" */
		return name.size > 4 && count_digits(name);
	/* Below the root, "?p=2" is the second page of a list. */
	if (span_is(name, "p"))
		return is_number && (!path->part_count || digits >= 3);
	if (span_is_nocase(name, "sid") && value.size >= shortest_session)
		return false;
	return digits || value.size >= 8;
}

static sign_set signs_of_query(struct news_judge *judge,
			       const struct news_settings *settings)
{
	sign_set signs = 0;
	for (span query = judge->url.query; query.size;) {
		span value = span_cut(&query, '&'),
		     name = span_cut(&value, '=');
		if (span_find_byte(name, '%')) {
			judge->scratch.size = 0;
			url_add_decoded(&judge->scratch, name);
			name = buffer_span(&judge->scratch);
		}
		if (value.size && table_find(&settings->kept_parameters, name))
			signs |= HAS(ID_IN_QUERY) | HAS(KEPT_QUERY);
		else if (identifies_story(name, value, &judge->path))
			signs |= HAS(ID_IN_QUERY);
	}
	return signs;
}

/* As "?page=2". A story's own number is longer, and "?page=1" may be one. */
static bool turns_page(span query)
{
	while (query.size) {
		span value = span_cut(&query, '&'),
		     name = span_cut(&value, '=');
		uint64_t number;
		if (vocabulary_find(name) & VOCABULARY_PAGER &&
		    span_read_number(value, 10, &number) && number > 1 &&
		    number < 1000)
			return true;
	}
	return false;
}

static sign_set signs_of_place(span place, sign_set signs)
{
	_Static_assert(SIGN_IN_MENU + LINK_PLACE_KIN == SIGN_KIN,
		       "a sign for each place");
	signs |= (sign_set)link_places_read(place) << SIGN_IN_MENU;
	bool is_listed =
		signs & HAS(AMONG_HEADLINES) && !(signs & HAS(IN_PROSE));
	return place.data && !is_listed && signs & HAS(OTHER_SITE)
		       ? signs | HAS(CITED)
		       : signs;
}

static enum news_rule read_address(struct news_judge *judge,
				   const struct news_link *link)
{
	if (!link->address.size)
		return NEWS_NO_LINK;
	read_source(judge, link->source);
	if (url_parse(&judge->url, &judge->url_text, link->address,
		      &judge->source))
		return NEWS_SCORED;
	if (judge->url_text.size)
		return NEWS_NOT_WEB;
	bool is_absolute = judge->source_domain.data ||
			   span_starts_nocase(link->address, "http:") ||
			   span_starts_nocase(link->address, "https:");
	return is_absolute ? NEWS_NO_REAL_HOST : NEWS_RELATIVE;
}

static enum news_rule gather(struct news_judge *judge,
			     const struct news_settings *settings,
			     const struct news_link *link, sign_set *signs)
{
	const struct url *url = &judge->url;
	enum news_rule rule = read_address(judge, link);
	if (!rule)
		rule = check_host(settings, url->host, signs);
	if (rule)
		return rule;
	if (judge->source_domain.data && !is_on_source_site(judge))
		*signs |= HAS(OTHER_SITE);
	if (settings->same_site && !judge->source_domain.data)
		return NEWS_NO_SOURCE;
	if (settings->same_site && *signs & HAS(OTHER_SITE))
		return NEWS_OTHER_SITE;

	path_read(&judge->path, url->path);
	if (judge->path.ending & VOCABULARY_FILE_ENDING)
		return NEWS_STATIC_FILE;
	*signs |= signs_of_query(judge, settings);
	if (turns_page(url->query))
		*signs |= HAS(PAGE_NUMBER);
	*signs = signs_of_place(link->place, *signs);
	/* Questions that unfold look like headlines, and link to their page. */
	if (!(*signs & HAS(OTHER_SITE)) &&
	    span_equal(url->path, judge->source.path) &&
	    span_equal(url->query, judge->source.query))
		*signs &= ~HAS(AMONG_HEADLINES);
	rule = evidence_of_path(&judge->path, url->host, signs);
	if (!rule)
		*signs |= evidence_of_text(link->text, &judge->scratch);
	return rule;
}

struct news_link news_link_of(struct record *record)
{
	/* Beside a `url`, a long text is the page's own, not the link's. */
	const size_t longest_headline = 300;
	struct news_link link = {
		record_text(record, "href"), record_text(record, "link_text"),
		record_text(record, "source"), record_text(record, "place")};
	if (!link.text.data &&
	    (link.address.data ||
	     record_get(record, "text").size <= longest_headline))
		link.text = record_text(record, "text");
	if (!link.address.data)
		link.address = record_link(record);
	return link;
}

struct news_verdict news_judge(struct news_judge *judge,
			       const struct news_settings *settings,
			       const struct news_link *link)
{
	struct news_verdict verdict = {.signs = HAS(LINK)};
	verdict.rule = gather(judge, settings, link, &verdict.signs);
	if (verdict.rule == NEWS_SCORED)
		evidence_weigh(&verdict);
	return verdict;
}

void news_judge_free(struct news_judge *judge)
{
	buffer_free(&judge->url_text);
	buffer_free(&judge->source_text);
	buffer_free(&judge->source_as_given);
	buffer_free(&judge->scratch);
	path_free(&judge->path);
}
