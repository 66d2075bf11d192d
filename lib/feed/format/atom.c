/* Atom, RFC 4287. */
#include "feed/format/channel.h"
#include "feed/format/xml.h"
#include "feed/store/frame.h"

/* Atom demands a date, even of a feed with no entries. */
static void write_updated(struct channel *channel, struct date date)
{
	if (!date.precision)
		date = date_now();
	xml_element(channel->xml, "updated",
		    channel_date(channel, date, date_add_rfc3339));
}

static void write_link(struct xml *xml, const char *relation,
		       struct enclosure link)
{
	if (!link.url.size)
		return;
	xml_open(xml, "link");
	xml_attribute(xml, "rel", span_of(relation));
	if (link.type.size)
		xml_attribute(xml, "type", link.type);
	xml_attribute(xml, "href", link.url);
	if (link.length.size)
		xml_attribute(xml, "length", link.length);
	xml_close(xml);
}

static void write_author(struct xml *xml, span name)
{
	if (!name.size)
		return;
	xml_open(xml, "author");
	xml_element(xml, "name", name);
	xml_close(xml);
}

static void write_categories(struct xml *xml, span frames)
{
	while (frames.size) {
		xml_open(xml, "category");
		xml_attribute(xml, "term", frame_take(&frames));
		xml_close(xml);
	}
}

static void begin(struct writer *writer)
{
	struct channel *channel = channel_settle(writer);
	struct xml *xml = channel->xml = xml_new();
	xml_open(xml, "feed");
	xml_attribute(xml, "xmlns", span_of("http://www.w3.org/2005/Atom"));
	channel_declare_extensions(channel);
	if (channel->language.size)
		xml_attribute(xml, "xml:lang", channel->language);
	xml_element(xml, "id", channel->id);
	xml_element(xml, "title", channel->title);
	xml_element(xml, "subtitle", channel->description);
	write_link(xml, "alternate", (struct enclosure){channel->link});
	write_link(xml, "self",
		   (struct enclosure){writer->self,
				      span_of("application/atom+xml")});
	xml_element(xml, "icon", channel->icon);
	write_updated(channel, channel->date);
	write_author(xml, channel->author);
	write_categories(xml, channel->categories);
	xml_element(xml, "generator", span_of("wash"));
}

static void add(struct writer *writer, span item)
{
	struct channel *channel = writer->state;
	struct entry *entry = channel_read_entry(writer, item);
	struct xml *xml = channel->xml;
	xml_open(xml, "entry");
	xml_element(xml, "id", entry->part[ENTRY_ID]);
	xml_element(xml, "title", entry->part[ENTRY_TITLE]);
	write_link(xml, "alternate",
		   (struct enclosure){entry->part[ENTRY_LINK]});
	struct enclosure enclosure;
	for (span rest = entry_enclosures(entry);
	     entry_next_enclosure(&rest, &enclosure);)
		write_link(xml, "enclosure", enclosure);
	channel_write_extensions(channel, entry);
	write_updated(channel, dating_updated(entry->dating));
	xml_element(xml, "published",
		    channel_date(channel, entry->dating.published,
				 date_add_rfc3339));
	write_author(xml, entry->part[ENTRY_AUTHOR]);
	write_categories(xml, entry->part[ENTRY_CATEGORIES]);
	xml_element(xml, "summary", entry_summary(entry));
	xml_open(xml, "content");
	xml_attribute(xml, "type", span_of("html"));
	xml_text(xml, entry_html(entry));
	xml_close(xml);
	xml_close(xml);
	xml_flush(xml, &writer->out);
}

static void end(struct writer *writer)
{
	struct channel *channel = writer->state;
	xml_close(channel->xml);
	xml_flush(channel->xml, &writer->out);
}

const struct format atom_format = {
	.name = "atom",
	.endings = "atom",
	.state_size = sizeof(struct channel),
	.load = xml_load,
	.encode = entry_encode,
	.survey = channel_survey,
	.begin = begin,
	.add = add,
	.end = end,
	.free = channel_free,
};
