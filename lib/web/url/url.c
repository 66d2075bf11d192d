#include "web/url/url.h"

#include "core/memory.h"
#include "web/url/host.h"

/* Parameters that say who sent a reader, and never which page is meant. */
static const char tracking_prefixes[][10] = {
	"utm_",    "utm-", "itm_", "mtm_", "piwik_",
	"matomo_", "hsa_", "_hs",  "__hs", "wt_mc",
	"wt_zmc",  "wt.",  "gad_", "oly_", "guce_refe",
};
static const char tracking_names[][24] = {
	"__twitter_impression",
	"_ga",
	"_gl",
	"_openstat",
	"at_campaign",
	"at_campaign_type",
	"at_medium",
	"at_format",
	"at_link_id",
	"at_link_origin",
	"at_link_type",
	"at_ptr_name",
	"cmpid",
	"dclid",
	"dicbo",
	"fbclid",
	"gbraid",
	"gclid",
	"gclsrc",
	"guccounter",
	"icid",
	"igshid",
	"intcid",
	"intcmp",
	"ito",
	"li_fat_id",
	"mbid",
	"mc_cid",
	"mc_eid",
	"mkt_tok",
	"msclkid",
	"ncid",
	"ns_campaign",
	"ns_fee",
	"ns_linkname",
	"ns_mchannel",
	"ns_source",
	"ocid",
	"pk_campaign",
	"pk_content",
	"pk_keyword",
	"pk_kwd",
	"pk_medium",
	"pk_source",
	"ref_src",
	"ref_url",
	"s_cid",
	"s_kwcid",
	"smid",
	"smtyp",
	"spm",
	"srsltid",
	"ttclid",
	"twclid",
	"vero_conv",
	"vero_id",
	"wbraid",
	"xtor",
	"yclid",
	"ysclid",
};

bool url_parse(struct url *url, struct buffer *storage, span link,
	       const struct url *base)
{
	storage->size = 0;
	bool is_web = url_resolve(storage, link, base) == URL_WEB;
	*url = is_web ? url_split(buffer_span(storage)) : (struct url){0};
	return is_web;
}

struct url url_split(span resolved)
{
	struct url url = {.whole = resolved};
	url.scheme = span_head(resolved, resolved.data[4] == 's' ? 5 : 4);
	span rest = span_skip(resolved, url.scheme.size + strlen("://"));
	const char *host = rest.data, *colon = NULL, *at = host;
	for (; *at != '/'; at++) {
		if (*at >= 'a')
			continue;
		if (*at == '@') {
			url.userinfo = span_between(host, at);
			host = at + 1;
		}
		if (*at == '@' || *at == ']')
			colon = NULL;
		else if (*at == ':')
			colon = at;
	}
	url.host = span_between(host, colon ? colon : at);
	if (colon)
		url.port = span_between(colon + 1, at);
	url.fragment = span_between(at, span_end(resolved));
	url.query = span_cut(&url.fragment, '#');
	url.path = span_cut(&url.query, '?');
	return url;
}

struct url url_split_written(span link)
{
	struct url url = {.whole = link, .fragment = link};
	url.query = span_cut(&url.fragment, '#');
	url.path = span_cut(&url.query, '?');
	span rest = url.path, scheme = span_cut(&rest, '/');
	if (!span_starts(rest, "/") || (scheme.size && !span_ends(scheme, ":")))
		return url;
	url.scheme = span_head(scheme, scheme.size - !!scheme.size);
	rest = span_skip(rest, 1);
	span authority = span_cut(&rest, '/');
	url.path = span_between(span_end(authority), span_end(url.path));
	if (span_find_byte(authority, '@'))
		url.userinfo = span_cut(&authority, '@');
	const char *colon = memrchr(authority.data, ':', authority.size);
	url.host = authority;
	if (colon && !span_ends(authority, "]")) {
		url.host = span_between(authority.data, colon);
		url.port = span_between(colon + 1, span_end(authority));
	}
	return url;
}

static bool is_tracking(span name)
{
	char first = name.size ? ascii_lower(name.data[0]) : '\0';
	for (size_t i = 0; i < COUNT_OF(tracking_prefixes); i++)
		if (first == tracking_prefixes[i][0] &&
		    span_starts_nocase(name, tracking_prefixes[i]))
			return true;
	for (size_t i = 0; i < COUNT_OF(tracking_names); i++)
		if (first == tracking_names[i][0] &&
		    span_is_nocase(name, tracking_names[i]))
			return true;
	return false;
}

static bool may_name_page(span name)
{
	return span_is_among(name, "cmpid icid ito mbid ncid ocid smid");
}

/* Takes the next parameter that is to be kept; empty when there is none. */
static span next_parameter(span *rest, bool keeps_doubtful)
{
	while (rest->data) {
		span parameter = span_cut(rest, '&'), value = parameter;
		span name = span_cut(&value, '=');
		if (parameter.size && (!is_tracking(name) ||
				       (keeps_doubtful && may_name_page(name))))
			return parameter;
	}
	return NO_SPAN;
}

static void add_without_tracking(struct buffer *out, const struct url *url,
				 bool keeps_doubtful)
{
	buffer_add(out, url_without_query(url));
	char separator = '?';
	for (span rest = url->query, parameter;
	     (parameter = next_parameter(&rest, keeps_doubtful)).size;) {
		buffer_add_byte(out, separator);
		buffer_add(out, parameter);
		separator = '&';
	}
}

void url_add_clean(struct buffer *out, const struct url *url)
{
	add_without_tracking(out, url, false);
}

void url_add_distinct(struct buffer *out, const struct url *url)
{
	add_without_tracking(out, url, true);
}

span url_route(const struct url *url)
{
	span fragment = url->fragment;
	bool is_route =
		span_starts(fragment, "/") || span_starts(fragment, "!");
	return is_route && fragment.size > 1 && !span_is(fragment, "!/")
		       ? fragment
		       : NO_SPAN;
}

/* As "en" or "pt-br". Codes that are common words, such as "id", are left out.
 */
static bool names_edition(span folder)
{
	bool has_region = folder.size == strlen("pt-br") &&
			  (folder.data[2] == '-' || folder.data[2] == '_');
	return (has_region || folder.size == 2) &&
	       span_is_among(span_head(folder, 2),
			     "ar cs da de el en es fi fr he hu it ja ko nl pl "
			     "pt ro ru sv tr uk us vi zh");
}

bool url_is_front_page(const struct url *url)
{
	span query = url->query, name = span_skip(url->path, 1), rest = name;
	if (names_edition(span_cut(&rest, '/')))
		name = rest;
	name.size -= span_ends(name, "/");
	return (!name.size ||
		span_is_among(name, "index.html index.htm index.php home "
				    "default.aspx")) &&
	       !next_parameter(&query, true).size && !url_route(url).size;
}

void url_add_origin(struct buffer *out, const struct url *url)
{
	buffer_add(out, url->scheme);
	buffer_add_string(out, "://");
	buffer_add(out, span_between(url->host.data, url->path.data));
}

void url_add_without_login(struct buffer *out, struct url url)
{
	url_add_origin(out, &url);
	buffer_add(out, span_between(url.path.data, span_end(url.whole)));
}

void url_add_decoded(struct buffer *out, span text)
{
	char *start = buffer_reserve(out, text.size), *to = start;
	for (size_t i = 0; i < text.size; i++) {
		*to++ = text.data[i];
		if (text.data[i] != '%' || i + 2 >= text.size)
			continue;
		int high = ascii_hex_value(text.data[i + 1]);
		int low = ascii_hex_value(text.data[i + 2]);
		if (high >= 0 && low >= 0) {
			to[-1] = (char)(high << 4 | low);
			i += 2;
		}
	}
	out->size += to - start;
}

bool url_host_is_ip(span host)
{
	return span_starts(host, "[") || host_ends_in_number(host);
}
