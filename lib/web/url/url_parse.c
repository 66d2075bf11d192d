/* The URL standard's parser, for http and https. */
#include "core/simd.h"
#include "web/url/host.h"
#include "web/url/url.h"

/* The parts of a URL in which a character is percent-encoded. */
enum part {
	FRAGMENT = 1 << 0,
	QUERY = 1 << 1,
	PATH = 1 << 2,
	USERINFO = 1 << 3,
	EVERYWHERE = FRAGMENT | QUERY | PATH | USERINFO,
};

static const unsigned char encoded_in[128] = {
	[0 ... ' '] = EVERYWHERE, ['"'] = EVERYWHERE,
	['<'] = EVERYWHERE,       ['>'] = EVERYWHERE,
	[0x7F] = EVERYWHERE,      ['`'] = FRAGMENT | PATH | USERINFO,
	['\''] = QUERY,           ['^'] = PATH | USERINFO,
	['{'] = PATH | USERINFO,  ['}'] = PATH | USERINFO,
	[':'] = USERINFO,         [';'] = USERINFO,
	['='] = USERINFO,         ['@'] = USERINFO,
	['['] = USERINFO,         [']'] = USERINFO,
	['|'] = USERINFO,
};

static void add_encoded(struct buffer *out, span text, enum part part)
{
	char *start = buffer_reserve(out, 3 * text.size), *to = start;
	for (size_t i = 0; i < text.size; i++) {
		unsigned char c = text.data[i];
		if (c < 0x80 && !(encoded_in[c] & part)) {
			*to++ = (char)c;
			continue;
		}
		*to++ = '%';
		*to++ = "0123456789ABCDEF"[c >> 4];
		*to++ = "0123456789ABCDEF"[c & 15];
	}
	out->size += to - start;
}

static bool is_slash(char c)
{
	return c == '/' || c == '\\';
}

static size_t count_slashes(span text)
{
	size_t count = 0;
	while (count < text.size && is_slash(text.data[count]))
		count++;
	return count;
}

/*
 * Whether nothing in a link has to be dropped or encoded, and no segment starts
 * with a dot. All that follows the host of such a link is copied as it is.
 */
static bool is_ordinary(span link)
{
	unsigned carry = 1;
	for (size_t i = 0; i < link.size; i += 16) {
		/* The last load overlaps, which is cheaper than filling up. */
		if (i && i + 16 > link.size) {
			i = link.size - 16;
			carry = link.data[i - 1] == '/' ||
				link.data[i - 1] == ':';
		}
		bytes16 c =
			simd_load_partial(link.data + i, link.size - i, 'a');
		/* In "https:../a", a segment starts after the colon. */
		unsigned starts =
			simd_mask((c == '/') | (c == ':')) << 1 | carry;
		flags16 odd = (c <= '"') | (c > 'z') | (c == '\'') |
			      ((c | 2) == '>') | ((c | 2) == '^') | (c == '`');
		if (simd_mask(odd) | (simd_mask(c == '.') & starts))
			return false;
		for (unsigned escapes = simd_mask(c == '%') & starts; escapes;
		     escapes &= escapes - 1)
			if (span_starts_nocase(
				    span_skip(link, i + __builtin_ctz(escapes)),
				    "%2e"))
				return false;
		carry = starts >> 16;
	}
	return true;
}

/* Returns 1 for ".", 2 for "..", however they are spelled, and else 0. */
static int count_dots(span segment)
{
	int dots = 0;
	for (; segment.size && dots < 2; dots++) {
		if (segment.data[0] == '.')
			segment = span_skip(segment, 1);
		else if (span_starts_nocase(segment, "%2e"))
			segment = span_skip(segment, 3);
		else
			return 0;
	}
	return segment.size ? 0 : dots;
}

/* `out` ends in a slash, and its path starts with the one at `root`. */
static void add_segments(struct buffer *out, size_t root, span path)
{
	for (bool more = true; more;) {
		size_t size = 0;
		while (size < path.size && !is_slash(path.data[size]))
			size++;
		more = size < path.size;
		int dots = count_dots(span_head(path, size));
		if (!dots) {
			add_encoded(out, span_head(path, size), PATH);
			if (more)
				buffer_add_byte(out, '/');
		} else if (dots == 2 && out->size > root + 1) {
			do
				out->size--;
			while (out->data[out->size - 1] != '/');
		}
		path = span_skip(path, size + 1);
	}
}

static void add_query_and_fragment(struct buffer *out, span rest)
{
	add_encoded(out, span_cut(&rest, '#'), QUERY);
	if (rest.data) {
		buffer_add_byte(out, '#');
		add_encoded(out, rest, FRAGMENT);
	}
}

/* Adds the rest of a link, from a segment of its path on. */
static void add_tail(struct buffer *out, size_t root, span tail, bool ordinary)
{
	if (ordinary) {
		buffer_add(out, tail);
		return;
	}
	size_t size = 0;
	while (size < tail.size && tail.data[size] != '?' &&
	       tail.data[size] != '#')
		size++;
	add_segments(out, root, span_head(tail, size));
	add_query_and_fragment(out, span_skip(tail, size));
}

static void add_userinfo(struct buffer *out, span userinfo)
{
	size_t start = out->size;
	add_encoded(out, span_cut(&userinfo, ':'), USERINFO);
	if (userinfo.size) {
		buffer_add_byte(out, ':');
		add_encoded(out, userinfo, USERINFO);
	}
	if (out->size > start)
		buffer_add_byte(out, '@');
}

static bool add_port(struct buffer *out, span digits, bool secure)
{
	int port = 0;
	for (size_t i = 0; i < digits.size; i++) {
		port = port * 10 + digits.data[i] - '0';
		if (!ascii_is_digit(digits.data[i]) || port > UINT16_MAX)
			return false;
	}
	if (digits.size && port != (secure ? 443 : 80)) {
		buffer_add_byte(out, ':');
		buffer_add_integer(out, port);
	}
	return true;
}

/* `rest` is what follows the scheme. */
static bool add_absolute(struct buffer *out, bool secure, span rest,
			 bool ordinary)
{
	rest = span_skip(rest, count_slashes(rest));
	const char *host = rest.data, *colon = NULL, *end = rest.data;
	for (; end < span_end(rest); end++) {
		if (*end >= 'a' || *end == '.')
			continue;
		if (is_slash(*end) || *end == '?' || *end == '#')
			break;
		if (*end == '@')
			host = end + 1;
		if (*end == '@' || *end == ']')
			colon = NULL;
		else if (*end == ':' && !colon)
			colon = end;
	}
	buffer_add(out, secure ? span_of("https://") : span_of("http://"));
	if (host > rest.data)
		add_userinfo(out, span_between(rest.data, host - 1));
	if (!host_add(out, span_between(host, colon ? colon : end)) ||
	    (colon && !add_port(out, span_between(colon + 1, end), secure)))
		return false;

	rest = span_between(end, span_end(rest));
	buffer_add_byte(out, '/');
	add_tail(out, out->size - 1, span_skip(rest, count_slashes(rest) > 0),
		 ordinary);
	return true;
}

static bool add_relative(struct buffer *out, span link, const struct url *base,
			 bool ordinary)
{
	size_t slashes = count_slashes(link);
	if (slashes > 1)
		return add_absolute(out, span_is(base->scheme, "https"), link,
				    ordinary);

	const char *start = base->whole.data;
	if (!link.size || link.data[0] == '#' || link.data[0] == '?') {
		bool keeps_query = base->query.data && !span_starts(link, "?");
		span last = keeps_query ? base->query : base->path;
		buffer_add(out, span_between(start, span_end(last)));
		add_query_and_fragment(out, link);
		return true;
	}
	size_t root = out->size + (base->path.data - start);
	const char *slash =
		slashes ? base->path.data
			: memrchr(base->path.data, '/', base->path.size);
	buffer_add(out, span_between(start, slash + 1));
	add_tail(out, root, span_skip(link, slashes), ordinary);
	return true;
}

/* Empty if the link has no scheme. */
static span scheme_of(span link)
{
	if (!link.size || !ascii_is_letter(link.data[0]))
		return NO_SPAN;
	for (size_t i = 1; i < link.size; i++) {
		char c = link.data[i];
		if (c == ':')
			return span_head(link, i);
		if (!ascii_is_alnum(c) && c != '+' && c != '-' && c != '.')
			break;
	}
	return NO_SPAN;
}

static enum url_kind resolve(struct buffer *out, span link,
			     const struct url *base, bool ordinary)
{
	span scheme = scheme_of(link);
	span rest = span_skip(link, scheme.size ? scheme.size + 1 : 0);
	bool secure = span_is_nocase(scheme, "https");
	if (scheme.size && !secure && !span_is_nocase(scheme, "http")) {
		buffer_add_lower(out, scheme);
		buffer_add(out, span_skip(link, scheme.size));
		return URL_OTHER;
	}

	size_t start = out->size;
	bool good;
	if (base && base->whole.size &&
	    (!scheme.size || scheme.size == base->scheme.size))
		good = add_relative(out, rest, base, ordinary);
	else
		good = scheme.size && add_absolute(out, secure, rest, ordinary);
	if (!good)
		out->size = start;
	return good ? URL_WEB : URL_INVALID;
}

static bool is_tab_or_newline(char c)
{
	return c == '\t' || c == '\n' || c == '\r';
}

enum url_kind url_resolve(struct buffer *out, span link, const struct url *base)
{
	while (link.size && (unsigned char)link.data[0] <= ' ')
		link = span_skip(link, 1);
	while (link.size && (unsigned char)link.data[link.size - 1] <= ' ')
		link.size--;
	if (is_ordinary(link))
		return resolve(out, link, base, true);

	size_t first = 0;
	while (first < link.size && !is_tab_or_newline(link.data[first]))
		first++;
	if (first == link.size)
		return resolve(out, link, base, false);

	struct buffer joined = {0};
	for (size_t i = 0; i < link.size; i++)
		if (!is_tab_or_newline(link.data[i]))
			buffer_add_byte(&joined, link.data[i]);
	enum url_kind kind = resolve(out, buffer_span(&joined), base, false);
	buffer_free(&joined);
	return kind;
}
