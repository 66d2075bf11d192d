#include "fetch/net/robots.h"

#include "core/memory.h"
#include "core/utf8.h"

#define LONGEST_DELAY_MS ((int64_t)365 * 24 * 3600 * 1000)

/* All groups for one kind of name, merged. */
struct group {
	struct buffer rules;
	int64_t delay_ms;
	bool exists, is_open, takes_delay;
};

enum { NAMED, GENERAL, GROUP_COUNT };

struct parser {
	span names;
	struct group groups[GROUP_COUNT];
	struct buffer sitemaps;
	bool after_rule, after_delay;
};

static bool is_unreserved(int c)
{
	return ascii_is_alnum((char)c) || (c && strchr("-._~", c));
}

/*
 * Gives each octet one spelling. A literal `*` or `$` is escaped, so that the
 * bare ones in a pattern can only be its wildcards.
 */
static void add_normal(struct buffer *out, span text, bool is_pattern)
{
	for (size_t i = 0; i < text.size; i++) {
		int c = (unsigned char)text.data[i];
		bool bare;
		if (c == '%' && i + 2 < text.size &&
		    ascii_hex_value(text.data[i + 1]) >= 0 &&
		    ascii_hex_value(text.data[i + 2]) >= 0) {
			c = ascii_hex_value(text.data[i + 1]) * 16 +
			    ascii_hex_value(text.data[i + 2]);
			bare = is_unreserved(c);
			i += 2;
		} else if (c == '*' || c == '$') {
			bare = is_pattern && (c == '*' || i + 1 == text.size);
		} else {
			bare = c > ' ' && c < 0x7F && !strchr("\"'<>^`{|}", c);
		}
		if (bare)
			buffer_add_byte(out, (char)c);
		else
			buffer_printf(out, "%%%02X", c);
	}
}

span robots_token(span agent)
{
	size_t size = 0;
	while (size < agent.size &&
	       (ascii_is_alnum(agent.data[size]) || agent.data[size] == '-' ||
		agent.data[size] == '_'))
		size++;
	return span_head(agent, size);
}

static void take_agent(struct parser *parser, span value)
{
	struct group *groups = parser->groups;
	if (parser->after_rule)
		groups[NAMED].is_open = groups[GENERAL].is_open = false;
	/* Crawl-delay ends no group, but is meant for the names just above it.
	 */
	if (parser->after_rule || parser->after_delay)
		groups[NAMED].takes_delay = groups[GENERAL].takes_delay = false;
	parser->after_rule = parser->after_delay = false;
	span token = robots_token(value);
	bool is_named = span_has_word(parser->names, token);
	struct group *group = &groups[is_named ? NAMED : GENERAL];
	if (is_named || span_is(span_next_word(&value), "*"))
		group->exists = group->is_open = group->takes_delay = true;
}

static void take_rule(struct group *group, bool allows, span pattern)
{
	if (!group->is_open || !pattern.size)
		return;
	buffer_add_byte(&group->rules, allows ? '+' : '-');
	add_normal(&group->rules, pattern, true);
	buffer_add_byte(&group->rules, '\n');
}

static void take_delay(struct group *group, span seconds)
{
	int64_t delay = 0, unit = 0;
	for (size_t i = 0; i < seconds.size && delay < LONGEST_DELAY_MS; i++) {
		char c = seconds.data[i];
		if ((c == '.' || c == ',') && !unit)
			unit = 1000;
		else if (!ascii_is_digit(c) || unit == 1)
			break;
		else if (unit)
			delay += (c - '0') * (unit /= 10);
		else
			delay = delay * 10 + (c - '0') * 1000;
	}
	if (group->takes_delay)
		group->delay_ms = MAXIMUM(group->delay_ms, delay);
}

static void take_line(struct parser *parser, span line)
{
	span value = line = span_trim(span_cut(&line, '#'));
	span key = span_trim(span_cut(&value, ':'));
	if (!value.data) {
		/* A missing colon leaves no doubt about what was meant. */
		value = line;
		key = span_next_word(&value);
	}
	value = span_trim(value);

	bool allows = span_is_among(key, "allow");
	bool is_rule =
		allows || span_is_among(key, "disallow dissallow disalow");
	bool is_delay = span_is_among(key, "crawl-delay crawldelay");
	if (span_is_among(key, "user-agent useragent") ||
	    span_is_nocase(key, "user agent")) {
		take_agent(parser, value);
	} else if (span_is_among(key, "sitemap site-map") && value.size &&
		   !span_find_byte(value, '\0')) {
		buffer_add(&parser->sitemaps, value);
		buffer_add_byte(&parser->sitemaps, '\n');
	}
	parser->after_rule |= is_rule;
	parser->after_delay |= is_delay;
	for (size_t i = 0; i < GROUP_COUNT; i++) {
		if (is_rule)
			take_rule(&parser->groups[i], allows, value);
		else if (is_delay)
			take_delay(&parser->groups[i], value);
	}
}

static char *keep(struct buffer *text)
{
	return text->size ? xstrdup(buffer_string(text)) : NULL;
}

struct robots robots_parse(span text, span names)
{
	struct parser parser = {names};
	bool is_cut = text.size > ROBOTS_SIZE_LIMIT;
	text = span_head(text, ROBOTS_SIZE_LIMIT);
	/* Half a rule could allow more than the whole one. */
	while (is_cut && text.size && !strchr("\r\n", text.data[text.size - 1]))
		text.size--;
	for (const char *mark = UTF8_BOM;
	     *mark && text.size && *text.data == *mark; mark++)
		text = span_skip(text, 1);
	while (text.data) {
		span line = span_cut(&text, '\n');
		while (line.data)
			take_line(&parser, span_cut(&line, '\r'));
	}
	struct group *group =
		&parser.groups[parser.groups[NAMED].exists ? NAMED : GENERAL];
	struct robots robots = {keep(&group->rules), keep(&parser.sitemaps),
				group->delay_ms};
	for (size_t i = 0; i < GROUP_COUNT; i++)
		buffer_free(&parser.groups[i].rules);
	buffer_free(&parser.sitemaps);
	return robots;
}

/* Taking each piece at its first place never has to be undone. */
static bool matches(span pattern, span target)
{
	bool anchored = span_ends(pattern, "$");
	pattern.size -= anchored;
	span piece = span_cut(&pattern, '*');
	if (!span_equal(span_head(target, piece.size), piece))
		return false;
	target = span_skip(target, piece.size);
	while (pattern.data) {
		piece = span_cut(&pattern, '*');
		if (anchored && !pattern.data)
			return piece.size <= target.size &&
			       span_equal(span_skip(target,
						    target.size - piece.size),
					  piece);
		const char *at =
			piece.size ? span_find(target, piece) : target.data;
		if (!at)
			return false;
		target = span_between(at + piece.size, span_end(target));
	}
	return !anchored || !target.size;
}

bool robots_allow(const struct robots *robots, span target)
{
	if (!robots->rules || span_is(target, "/robots.txt"))
		return true;
	struct buffer normal = {0};
	add_normal(&normal, target, false);
	bool allowed = true;
	size_t longest = 0;
	for (span rest = span_of(robots->rules); rest.size;) {
		span rule = span_cut(&rest, '\n');
		bool allows = *rule.data == '+';
		if (rule.size + allows > longest &&
		    matches(span_skip(rule, 1), buffer_span(&normal))) {
			longest = rule.size;
			allowed = allows;
		}
	}
	buffer_free(&normal);
	return allowed;
}

size_t robots_size(const struct robots *robots)
{
	return span_of(robots->rules).size + span_of(robots->sitemaps).size;
}

void robots_free(struct robots *robots)
{
	free(robots->rules);
	free(robots->sitemaps);
	*robots = (struct robots){0};
}
