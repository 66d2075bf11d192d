/* Atom, RFC 4287. */
#include "feed/format/channel.h"
#include "feed/format/xml.h"

/* Atom demands a date, and the clock's would change on every run. */
static void write_updated(struct channel *channel, struct date date)
{
	if (!date.precision)
		date = date_from_unix(0, 0);
	xml_element(channel->xml, "updated",
		    channel_date(channel, date, date_add_rfc3339));
}

static void write_link(struct xml *xml, const char *relation, span address,
		       span type)
{
	if (!address.size)
		return;
	xml_open(xml, "link");
	xml_attribute(xml, "rel", span_of(relation));
	if (type.size)
		xml_attribute(xml, "type", type);
	xml_attribute(xml, "href", address);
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

static void write_categories(struct xml *xml, const struct keyword *keywords,
			     size_t count)
{
	for (size_t i = 0; i < count; i++) {
		xml_open(xml, "category");
		xml_attribute(xml, "term", keywords[i].word);
		xml_close(xml);
	}
}

static void begin(struct writer *writer)
{
	struct channel *channel = channel_settle(writer);
	struct xml *xml = channel->xml = xml_new();
	xml_open(xml, "feed");
	xml_attribute(xml, "xmlns", span_of("http://www.w3.org/2005/Atom"));
	if (channel->language.size)
		xml_attribute(xml, "xml:lang", channel->language);
	xml_element(xml, "id", channel->id);
	xml_element(xml, "title", channel->title);
	xml_element(xml, "subtitle", writer->settings->description);
	write_link(xml, "alternate", channel->link, NO_SPAN);
	write_updated(channel, channel->date);
	write_author(xml, channel->author);
	write_categories(xml, channel->categories, channel->category_count);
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
	write_link(xml, "alternate", entry->part[ENTRY_LINK], NO_SPAN);
	write_link(xml, "enclosure", entry->part[ENTRY_IMAGE],
		   entry_image_type(entry));
	write_updated(channel, dating_date(entry->dating));
	xml_element(xml, "published",
		    channel_date(channel, entry->dating.published,
				 date_add_rfc3339));
	write_author(xml, entry->part[ENTRY_AUTHOR]);
	struct keyword top[ENTRY_CATEGORIES];
	write_categories(xml, top, entry_categories(entry, top));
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
	.encode = entry_encode,
	.survey = channel_survey,
	.begin = begin,
	.add = add,
	.end = end,
	.free = channel_free,
};
