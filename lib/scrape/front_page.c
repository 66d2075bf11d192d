#include "scrape/front_page.h"

#include "core/utf8.h"
#include "page/meta_tags.h"

/* Every nugget and row repeats the channel, so it must be short. */
enum { LONGEST_TITLE = 200, LONGEST_ICON = 500 };

static span find_icon(struct page *page)
{
	struct document *document = &page->document;
	span touch_icon = NO_SPAN;
	vector_each(id, &page->declarations) {
		if (html_tag(document, *id) != TAG_LINK)
			continue;
		span relation = html_raw_attribute(document, *id, "rel");
		bool is_icon = span_has_word(relation, span_of("icon"));
		if (!is_icon && !span_is(relation, "apple-touch-icon"))
			continue;
		span url = page_resolve(page,
					html_attribute(document, *id, "href"));
		if (!span_starts_http(url) || url.size > LONGEST_ICON)
			continue;
		if (is_icon)
			return url;
		touch_icon = url;
	}
	return touch_icon;
}

void front_page_add_channel(struct buffer *out, struct page *page)
{
	span title = page_title_tag(page), icon = find_icon(page);
	if (!title.size)
		title = page_meta(page, "og:site_name og:title");
	if (title.size) {
		buffer_add_string(out, "{\"title\":");
		json_add_string(out, utf8_head(title, LONGEST_TITLE));
	}
	if (icon.size) {
		buffer_add_string(out,
				  title.size ? ",\"icon\":" : "{\"icon\":");
		json_add_string(out, icon);
	}
	if (title.size || icon.size)
		buffer_add_byte(out, '}');
}
