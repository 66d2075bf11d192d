#include "fetch/source/url_list.h"

#include "web/url/domain.h"

static span without_comment(span line)
{
	for (size_t i = 0; i < line.size; i++)
		if (line.data[i] == '#' &&
		    (!i || ascii_is_space(line.data[i - 1])))
			return span_head(line, i);
	return line;
}

static bool cut_priority(span *line)
{
	*line = span_trim(*line);
	bool is_one = span_ends(*line, "1");
	if (line->size < 3 || !ascii_is_space(line->data[line->size - 2]) ||
	    !(is_one || span_ends(*line, "0")))
		return false;
	*line = span_trim(span_head(*line, line->size - 1));
	return is_one;
}

bool url_list_lacks_scheme(span text)
{
	span authority = span_cut(&text, '/');
	span host = span_cut(&authority, ':');
	return !span_find_byte(host, ' ') && !span_find_byte(host, '@') &&
	       (span_find_byte(host, '.') || span_is(host, "localhost")) &&
	       domain_is_real(host);
}

const char *url_list_read_line(span line, struct url *url,
			       struct buffer *storage, bool *has_priority)
{
	*url = (struct url){0};
	line = without_comment(line);
	*has_priority = cut_priority(&line);
	if (!line.size)
		return NULL;
	/* A browser would join the parts into one URL, and a wrong one. */
	if (span_find_byte(line, '\t') || span_find_nocase(line, " http://") ||
	    span_find_nocase(line, " https://"))
		return "more than a URL on the line";
	if (url_parse(url, storage, line, NULL))
		return NULL;
	return url_list_lacks_scheme(line)
		       ? "a URL needs https:// or http:// in front"
		       : "not an http or https URL";
}
