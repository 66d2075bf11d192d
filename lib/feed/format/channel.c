#include "feed/format/channel.h"

#include "feed/format/categories.h"
#include "feed/format/entry_id.h"
#include "feed/format/xml.h"
#include "feed/store/frame.h"
#include "web/url/host.h"

enum { MOST_SITES_NAMED = 3, LONGEST_LANGUAGE_TAG = 35 };

static void tally(struct table *table, span key, size_t count)
{
	if (key.size)
		table_add(table, key)->value += count;
}

/* A new date on each run would make readers show the entry as new again. */
static struct date date_for_undated(struct writer *writer,
				    const struct entry *entry)
{
	struct channel *channel = writer->state;
	struct date old =
		old_dates_find(&channel->old_dates, target_file(writer->target),
			       entry->part[ENTRY_ID]);
	if (!channel->now.precision)
		channel->now = date_now();
	return old.precision ? old : channel->now;
}

struct entry *channel_read_entry(struct writer *writer, span item)
{
	struct channel *channel = writer->state;
	struct entry *entry = &channel->entry;
	entry_read(entry, item);
	if (writer->takes_spare_id)
		entry->part[ENTRY_ID] = entry_id_finish_spare(
			entry->part[ENTRY_SPARE_ID], &channel->arena);
	if (!dating_date(entry->dating).precision)
		entry->dating.seen = date_for_undated(writer, entry);
	return entry;
}

static void note(struct channel *channel, span *known, span text)
{
	if (!known->size && text.size)
		*known = arena_copy(&channel->arena, text);
}

static void note_source(struct channel *channel, const span *part)
{
	note(channel, &channel->source_title, part[ENTRY_CHANNEL_TITLE]);
	note(channel, &channel->source_description,
	     part[ENTRY_CHANNEL_DESCRIPTION]);
	note(channel, &channel->source_link, part[ENTRY_CHANNEL_LINK]);
	note(channel, &channel->source_icon, part[ENTRY_CHANNEL_ICON]);
	tally(&channel->source_titles, part[ENTRY_CHANNEL_TITLE], 1);
}

void channel_survey(struct writer *writer, span item)
{
	struct channel *channel = writer->state;
	struct entry *entry = channel_read_entry(writer, item);
	channel->entry_count++;
	struct date date = dating_updated(entry->dating);
	if (dating_seconds(date) > dating_seconds(channel->date))
		channel->date = date;

	tally(&channel->sites, entry->part[ENTRY_SITE], 1);
	tally(&channel->sources, entry->part[ENTRY_SOURCE], 1);
	tally(&channel->languages, entry->part[ENTRY_LANGUAGE], 1);
	if (channel->authors.entries.count < 2)
		tally(&channel->authors, entry->part[ENTRY_AUTHOR], 1);
	span page = entry->part[ENTRY_SOURCE].size ? entry->part[ENTRY_SOURCE]
						   : entry->part[ENTRY_LINK];
	if (page.size) {
		struct url url = url_split(page);
		channel->scratch.size = 0;
		url_add_origin(&channel->scratch, &url);
		buffer_add_byte(&channel->scratch, '/');
		tally(&channel->origins, buffer_span(&channel->scratch), 1);
	}
	for (span rest = entry->part[ENTRY_CATEGORIES]; rest.size;)
		tally(&channel->keywords, frame_take(&rest), 1);
	note_source(channel, entry->part);
}

static size_t find_commonest(const struct table *table, struct keyword *top,
			     size_t most)
{
	size_t count = 0;
	vector_each(entry, &table->entries)
		count = categories_rank(
			top, count, most,
			(struct keyword){entry->key, entry->value});
	return count;
}

static struct keyword commonest(const struct table *table)
{
	struct keyword top = {0};
	find_commonest(table, &top, 1);
	return top;
}

static span host_name(span address)
{
	return host_without_www(url_split(address).host);
}

/* The sites' names, else their hosts. */
static span make_title(struct channel *channel)
{
	bool named = channel->sites.entries.count;
	const struct table *sites = named ? &channel->sites : &channel->origins;
	struct keyword top[MOST_SITES_NAMED];
	size_t count = find_commonest(sites, top, COUNT_OF(top));
	if (!count)
		return channel->link.size ? host_name(channel->link)
					  : span_of("Untitled");
	for (size_t i = 0; i < count; i++) {
		buffer_add_string(&channel->scratch, i ? ", " : "");
		buffer_add(&channel->scratch,
			   named ? top[i].word : host_name(top[i].word));
	}
	if (sites->entries.count > count)
		buffer_add_string(&channel->scratch, " and others");
	return arena_take(&channel->arena, &channel->scratch);
}

static span make_id(struct channel *channel, span link)
{
	if (link.size)
		return link;
	identity_add_urn(&channel->scratch, channel->title);
	return arena_take(&channel->arena, &channel->scratch);
}

/* The language of most entries, as a tag that feed readers accept. */
static span find_language(struct channel *channel)
{
	struct keyword top = commonest(&channel->languages);
	span tag = top.word;
	if (top.count * 2 <= channel->entry_count || tag.size < 2 ||
	    tag.size > LONGEST_LANGUAGE_TAG)
		return NO_SPAN;
	for (size_t i = 0; i < tag.size; i++)
		if (!ascii_is_alnum(tag.data[i]) && tag.data[i] != '-')
			return NO_SPAN;
	return tag;
}

static span find_categories(struct channel *channel)
{
	struct keyword top[CHANNEL_CATEGORIES];
	size_t count = find_commonest(&channel->keywords, top, COUNT_OF(top));
	for (size_t i = 0; i < count; i++)
		frame_add(&channel->scratch, top[i].word);
	return arena_take(&channel->arena, &channel->scratch);
}

struct channel *channel_settle(struct writer *writer)
{
	struct channel *channel = writer->state;
	const struct format_settings *given = writer->settings;
	channel->scratch.size = 0;
	/* A mix of several sources is not named after one of them. */
	if (channel->source_titles.entries.count > 1)
		channel->source_title = channel->source_description =
			channel->source_link = channel->source_icon = NO_SPAN;
	span source = span_either(commonest(&channel->sources).word,
				  commonest(&channel->origins).word);
	channel->link = span_either(given->link,
				    span_either(channel->source_link, source));
	channel->title =
		span_either(given->title, span_either(channel->source_title,
						      make_title(channel)));
	channel->description =
		span_either(given->description, channel->source_description);
	channel->icon = channel->source_icon;
	/* Not the channel's own link, which version 1 did not know. */
	channel->id = make_id(channel, span_either(given->link, source));
	channel->language = find_language(channel);
	/* An entry with no author inherits this one, so no guess will do. */
	struct keyword author = commonest(&channel->authors);
	channel->author =
		span_either(given->author,
			    author.count == channel->entry_count
				    ? span_either(author.word, channel->title)
				    : channel->title);
	channel->categories = find_categories(channel);
	return channel;
}

void channel_declare_extensions(struct channel *channel)
{
	xml_attribute(channel->xml, "xmlns:dc",
		      span_of("http://purl.org/dc/elements/1.1/"));
	xml_attribute(channel->xml, "xmlns:media",
		      span_of("http://search.yahoo.com/mrss/"));
}

void channel_write_extensions(struct channel *channel,
			      const struct entry *entry)
{
	xml_element(channel->xml, "dc:identifier", entry_guid(entry));
	if (!entry->part[ENTRY_IMAGE].size)
		return;
	xml_open(channel->xml, "media:thumbnail");
	xml_attribute(channel->xml, "url", entry->part[ENTRY_IMAGE]);
	xml_close(channel->xml);
}

span channel_date(struct channel *channel, struct date date,
		  void (*add)(struct buffer *, struct date))
{
	channel->scratch.size = 0;
	if (date.precision)
		add(&channel->scratch, date);
	return buffer_span(&channel->scratch);
}

void channel_free(struct writer *writer)
{
	struct channel *channel = writer->state;
	table_free(&channel->sites);
	table_free(&channel->sources);
	table_free(&channel->origins);
	table_free(&channel->authors);
	table_free(&channel->languages);
	table_free(&channel->keywords);
	table_free(&channel->source_titles);
	arena_free(&channel->arena);
	old_dates_free(&channel->old_dates);
	entry_free(&channel->entry);
	buffer_free(&channel->scratch);
	if (channel->xml)
		xml_free(channel->xml);
}
