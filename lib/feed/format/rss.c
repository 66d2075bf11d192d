/* RSS 2.0, with the usual extensions for full content and authors' names. */
#include "feed/format/channel.h"
#include "feed/format/xml.h"
#include "web/html/serialize.h"

static void write_categories(struct xml *xml, const struct keyword *keywords,
			     size_t count)
{
	for (size_t i = 0; i < count; i++)
		xml_element(xml, "category", keywords[i].word);
}

static void begin(struct writer *writer)
{
	struct channel *channel = channel_settle(writer);
	struct xml *xml = channel->xml = xml_new();
	xml_open(xml, "rss");
	xml_attribute(xml, "version", span_of("2.0"));
	xml_attribute(xml, "xmlns:content",
		      span_of("http://purl.org/rss/1.0/modules/content/"));
	xml_attribute(xml, "xmlns:dc",
		      span_of("http://purl.org/dc/elements/1.1/"));
	xml_open(xml, "channel");
	xml_element(xml, "title", channel->title);
	xml_element(xml, "link",
		    channel->link.size ? channel->link
				       : span_of("about:blank"));
	xml_element(xml, "description", channel->description);
	xml_element(xml, "language", channel->language);
	xml_element(xml, "lastBuildDate",
		    channel_date(channel, channel->date, date_add_rfc822));
	xml_element(xml, "dc:creator", channel->author);
	write_categories(xml, channel->categories, channel->category_count);
	xml_element(xml, "generator", span_of("wash"));
}

/* Readers take a description for HTML. */
static void write_description(struct channel *channel, span text)
{
	channel->scratch.size = 0;
	html_add_escaped(&channel->scratch, text);
	xml_element(channel->xml, "description",
		    buffer_span(&channel->scratch));
}

static void write_image(struct xml *xml, const struct entry *entry)
{
	if (!entry->part[ENTRY_IMAGE].size)
		return;
	xml_open(xml, "enclosure");
	xml_attribute(xml, "url", entry->part[ENTRY_IMAGE]);
	xml_attribute(xml, "length", span_of("0")); /* unknown, yet required */
	xml_attribute(xml, "type", entry_image_type(entry));
	xml_close(xml);
}

static void add(struct writer *writer, span item)
{
	struct channel *channel = writer->state;
	struct entry *entry = channel_read_entry(writer, item);
	struct xml *xml = channel->xml;
	xml_open(xml, "item");
	xml_element(xml, "title", entry->part[ENTRY_TITLE]);
	xml_element(xml, "link", entry->part[ENTRY_LINK]);
	xml_open(xml, "guid");
	if (!span_starts(entry->part[ENTRY_ID], "http"))
		xml_attribute(xml, "isPermaLink", span_of("false"));
	xml_text(xml, entry->part[ENTRY_ID]);
	xml_close(xml);
	xml_element(xml, "pubDate",
		    channel_date(channel, dating_date(entry->dating),
				 date_add_rfc822));
	xml_element(xml, "dc:creator", entry->part[ENTRY_AUTHOR]);
	struct keyword top[ENTRY_CATEGORIES];
	write_categories(xml, top, entry_categories(entry, top));
	write_image(xml, entry);
	write_description(channel, entry_summary(entry));
	xml_element(xml, "content:encoded", entry_html(entry));
	xml_close(xml);
	xml_flush(xml, &writer->out);
}

static void end(struct writer *writer)
{
	struct channel *channel = writer->state;
	xml_close(channel->xml);
	xml_close(channel->xml);
	xml_flush(channel->xml, &writer->out);
}

const struct format rss_format = {
	.name = "rss",
	.endings = "rss",
	.state_size = sizeof(struct channel),
	.encode = entry_encode,
	.survey = channel_survey,
	.begin = begin,
	.add = add,
	.end = end,
	.free = channel_free,
};
