/* RSS 2.0, with the usual extensions for full content and authors' names. */
#include "feed/format/channel.h"
#include "feed/format/xml.h"
#include "feed/store/frame.h"
#include "web/html/serialize.h"

static void write_categories(struct xml *xml, span frames)
{
	while (frames.size)
		xml_element(xml, "category", frame_take(&frames));
}

static void write_self(struct xml *xml, span url)
{
	if (!url.size)
		return;
	xml_open(xml, "atom:link");
	xml_attribute(xml, "xmlns:atom",
		      span_of("http://www.w3.org/2005/Atom"));
	xml_attribute(xml, "rel", span_of("self"));
	xml_attribute(xml, "type", span_of("application/rss+xml"));
	xml_attribute(xml, "href", url);
	xml_close(xml);
}

static void write_icon(const struct channel *channel, span link)
{
	if (!channel->icon.size)
		return;
	xml_open(channel->xml, "image");
	xml_element(channel->xml, "url", channel->icon);
	xml_element(channel->xml, "title", channel->title);
	xml_element(channel->xml, "link", link);
	xml_close(channel->xml);
}

static void begin(struct writer *writer)
{
	struct channel *channel = channel_settle(writer);
	struct xml *xml = channel->xml = xml_new();
	xml_open(xml, "rss");
	xml_attribute(xml, "version", span_of("2.0"));
	xml_attribute(xml, "xmlns:content",
		      span_of("http://purl.org/rss/1.0/modules/content/"));
	channel_declare_extensions(channel);
	xml_open(xml, "channel");
	xml_element(xml, "title", channel->title);
	span link = channel->link.size ? channel->link : span_of("about:blank");
	xml_element(xml, "link", link);
	write_self(xml, writer->self);
	xml_element(xml, "description",
		    channel->description.size ? channel->description
					      : channel->title);
	write_icon(channel, link);
	xml_element(xml, "language", channel->language);
	xml_element(xml, "lastBuildDate",
		    channel_date(channel, channel->date, date_add_rfc822));
	xml_element(xml, "dc:creator", channel->author);
	write_categories(xml, channel->categories);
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

static void write_enclosures(struct xml *xml, span frames)
{
	struct enclosure enclosure;
	while (entry_next_enclosure(&frames, &enclosure)) {
		xml_open(xml, "enclosure");
		xml_attribute(xml, "url", enclosure.url);
		/* It is required, even if it is unknown. */
		xml_attribute(xml, "length",
			      enclosure.length.size ? enclosure.length
						    : span_of("0"));
		xml_attribute(xml, "type", enclosure.type);
		xml_close(xml);
	}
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
	write_categories(xml, entry->part[ENTRY_CATEGORIES]);
	write_enclosures(xml, entry_enclosures(entry));
	channel_write_extensions(channel, entry);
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
	.load = xml_load,
	.encode = entry_encode,
	.survey = channel_survey,
	.begin = begin,
	.add = add,
	.end = end,
	.free = channel_free,
};
