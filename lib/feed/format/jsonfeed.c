/* JSON Feed 1.1, an item a line. */
#include "feed/format/channel.h"
#include "feed/store/frame.h"

static void add_author(struct buffer *out, span name)
{
	if (!name.size)
		return;
	buffer_add_string(out, ",\"authors\":[{\"name\":");
	json_add_string(out, name);
	buffer_add_string(out, "}]");
}

static void add_tags(struct buffer *out, span frames)
{
	buffer_add_string(out, "\"tags\":[");
	while (frames.size) {
		json_add_string(out, frame_take(&frames));
		buffer_add_string(out, frames.size ? "," : "");
	}
	buffer_add_byte(out, ']');
}

static void add_attachments(struct buffer *out, span frames)
{
	const char *opener = ",\"attachments\":[{\"url\":";
	struct enclosure enclosure;
	while (entry_next_enclosure(&frames, &enclosure)) {
		buffer_add_string(out, opener);
		opener = ",{\"url\":";
		json_add_string(out, enclosure.url);
		json_add_member(out, "mime_type", enclosure.type);
		if (enclosure.length.size)
			buffer_printf(out, ",\"size_in_bytes\":%.*s",
				      SPAN_FORMAT(enclosure.length));
		buffer_add_string(out, frames.size ? "}" : "}]");
	}
}

static void begin(struct writer *writer)
{
	struct channel *channel = channel_settle(writer);
	struct buffer *out = &writer->out;
	buffer_add_string(out,
			  "{\"version\":\"https://jsonfeed.org/version/1.1\"");
	json_add_member(out, "title", channel->title);
	json_add_member(out, "home_page_url", channel->link);
	json_add_member(out, "feed_url", writer->self);
	json_add_member(out, "description", channel->description);
	json_add_member(out, "icon", channel->icon);
	json_add_member(out, "language", channel->language);
	add_author(out, channel->author);
	/* Only items have tags in this format, so these are an extension. */
	if (channel->categories.size) {
		buffer_add_string(out, ",\"_wash\":{");
		add_tags(out, channel->categories);
		buffer_add_byte(out, '}');
	}
	buffer_add_string(out, ",\"items\":[");
}

static void add(struct writer *writer, span item)
{
	struct channel *channel = writer->state;
	struct entry *entry = channel_read_entry(writer, item);
	struct buffer *out = &writer->out;
	buffer_add_string(out, writer->count ? ",\n{\"id\":" : "\n{\"id\":");
	json_add_string(out, entry->part[ENTRY_ID]);
	json_add_member(out, "url", entry->part[ENTRY_LINK]);
	json_add_member(out, "title", entry->part[ENTRY_TITLE]);
	json_add_member(out, "date_published",
			channel_date(channel, dating_date(entry->dating),
				     date_add_rfc3339));
	if (entry->dating.modified.precision)
		json_add_member(out, "date_modified",
				channel_date(channel,
					     dating_updated(entry->dating),
					     date_add_rfc3339));
	add_author(out, entry->part[ENTRY_AUTHOR]);
	json_add_member(out, "image", entry->part[ENTRY_IMAGE]);
	add_attachments(out, entry->part[ENTRY_ENCLOSURES]);
	if (entry_guid(entry).size) {
		buffer_add_string(out, ",\"_wash\":{\"guid\":");
		json_add_string(out, entry_guid(entry));
		buffer_add_byte(out, '}');
	}
	if (entry->part[ENTRY_CATEGORIES].size) {
		buffer_add_byte(out, ',');
		add_tags(out, entry->part[ENTRY_CATEGORIES]);
	}
	json_add_member(out, "summary", entry_summary(entry));
	json_add_member(out, "content_html", entry_html(entry));
	buffer_add_byte(out, '}');
}

static void end(struct writer *writer)
{
	buffer_add_string(&writer->out, "\n]}\n");
}

const struct format jsonfeed_format = {
	.name = "jsonfeed",
	.endings = "jsonfeed",
	.state_size = sizeof(struct channel),
	.encode = entry_encode,
	.survey = channel_survey,
	.begin = begin,
	.add = add,
	.end = end,
	.free = channel_free,
};
