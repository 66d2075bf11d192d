#include "extract/title/title_parts.h"

#include "core/utf8.h"

/* Chinese and Japanese have no spaces to put around a dash. */
static bool is_wide(uint32_t character)
{
	return character >= 0x2E80;
}

static bool is_digit(uint32_t character)
{
	return character - '0' < 10;
}

/* What a run of one mark does, between these two characters. */
static enum connector connector_of(uint32_t mark, size_t length,
				   uint32_t before, uint32_t after)
{
	bool spaced = before == ' ' && after == ' ';
	bool wide = is_wide(before) || is_wide(after);
	switch (mark) {
	case '|':
	case U'｜':
	case U'丨':
	case U'│':
	case U'＿':
		return CONNECTOR_BAR;
	case '_':
		return spaced || wide ? CONNECTOR_BAR : CONNECTOR_TIGHT;
	case ':':
	case U'：':
		if (length > 1 && (before == ' ' || after == ' ' || wide))
			return CONNECTOR_BAR;
		return spaced ? CONNECTOR_COLON : CONNECTOR_NONE;
	case '-':
	case U'－':
	case U'–':
	case U'—':
		if (spaced || (is_wide(before) && !is_digit(after)) ||
		    (is_wide(after) && !is_digit(before)))
			return CONNECTOR_DASH;
		return mark != '-' && !is_digit(before) ? CONNECTOR_TIGHT
							: CONNECTOR_NONE;
	case U'»':
	case U'«':
	case U'›':
	case U'‹':
	case U'·':
	case U'•':
	case U'⋆':
	case '>':
	case '/':
	case '~':
		return spaced ? CONNECTOR_DASH : CONNECTOR_NONE;
	default:
		return CONNECTOR_NONE;
	}
}

size_t title_split(span title, struct title_part *parts)
{
	const char *at = title.data, *end = span_end(title), *start = at;
	size_t count = 0;
	enum connector last = CONNECTOR_NONE;
	/* French puts spaces inside its quotation marks. */
	bool quotes = span_find(title, span_of("«")) &&
		      span_find(title, span_of("»"));
	for (uint32_t before = ' '; at < end && count < TITLE_PART_LIMIT - 1;) {
		const char *mark_start = at;
		uint32_t mark = utf8_next(&at, end), after = ' ';
		size_t length = 1;
		for (const char *next = at; next < end; length++, at = next)
			if ((after = utf8_next(&next, end)) != mark)
				break;
		enum connector connector =
			quotes && (mark == U'«' || mark == U'»')
				? CONNECTOR_NONE
				: connector_of(mark, length, before,
					       at < end ? after : ' ');
		before = mark;
		if (!connector)
			continue;
		span text = span_trim(span_between(start, mark_start));
		if (text.size)
			parts[count++] = (struct title_part){text, last};
		start = at;
		last = connector;
	}
	span rest = span_trim(span_between(start, end));
	if (rest.size)
		parts[count++] = (struct title_part){rest, last};
	return count;
}
