#include "feed/output_folder.h"

#include "core/hash.h"
#include "feed/format/channel.h"
#include "feed/format/xml.h"
#include "web/url/host.h"

#define LIST_NAME "feeds.opml"

enum { LONGEST_NAME = 100 };

/* What tells sources apart: not the scheme, a login, "www." or a last slash. */
static span source_of(struct encoder *encoder, struct record *record,
		      span *query)
{
	span source = span_trim(record_text(record, "source"));
	struct url url;
	bool is_web = url_parse(&url, &encoder->text, source, NULL);
	if (!is_web && source.size)
		return source;
	if (!is_web &&
	    !url_parse(&url, &encoder->text, record_link(record), NULL))
		return span_of("other");
	span site = span_between(url.host.data,
				 is_web ? span_end(url.path) : url.path.data);
	*query = is_web ? url.query : NO_SPAN;
	site.size -= span_ends(site, "/");
	return host_without_www(site);
}

/*
 * "example.com/blog/feed" gives "example.com_blog_feed". If anything else is
 * lost on the way, a hash follows, so that a name never depends on what other
 * sources there are.
 */
void output_folder_add_name(struct buffer *out, struct encoder *encoder,
			    struct record *record)
{
	span query = NO_SPAN, source = source_of(encoder, record, &query);
	bool is_lossy = query.size || source.size > LONGEST_NAME;
	for (size_t i = 0;
	     source.data && i < MINIMUM(source.size, LONGEST_NAME); i++) {
		char c = source.data[i], lower = ascii_lower(c);
		bool is_safe =
			ascii_is_alnum(c) || (i && (c == '.' || c == '-'));
		is_lossy |= c != lower || (!is_safe && c != '/');
		buffer_add_byte(out, is_safe ? lower : '_');
	}
	if (is_lossy)
		buffer_printf(out, "--%012llx",
			      (unsigned long long)((hash_span(source) +
						    3 * hash_span(query)) >>
						   16));
}

struct ranking *output_folder_ranking(struct output_folder *folder,
				      const struct feed_plan *plan, span name)
{
	struct table_entry *entry = table_add(&folder->names, name);
	size_t index = (size_t)(entry - folder->names.entries.items);
	if (index == folder->rankings.count)
		vector_push(&folder->rankings,
			    (struct ranking){plan->limit,
					     format_is_feed(plan->format)});
	return &folder->rankings.items[index];
}

static const char *path_of(struct buffer *out, span folder, span name)
{
	out->size = 0;
	buffer_add(out, folder);
	if (folder.size && !span_ends(folder, "/"))
		buffer_add_byte(out, '/');
	buffer_add(out, name);
	return buffer_string(out);
}

static struct xml *begin_list(const struct feed_plan *plan)
{
	struct xml *list = xml_new();
	xml_open(list, "opml");
	xml_attribute(list, "version", span_of("2.0"));
	xml_open(list, "head");
	xml_element(list, "title",
		    plan->settings.title.size ? plan->settings.title
					      : span_of("Feeds"));
	xml_close(list);
	xml_open(list, "body");
	return list;
}

static void add_to_list(struct xml *list, const struct channel *channel,
			span url)
{
	xml_open(list, "outline");
	xml_attribute(list, "type", span_of("rss"));
	xml_attribute(list, "text", channel->title);
	xml_attribute(list, "xmlUrl", url);
	if (channel->link.size)
		xml_attribute(list, "htmlUrl", channel->link);
	xml_close(list);
}

static void end_list(struct xml *list, const char *path)
{
	struct buffer text = {0};
	xml_close(list);
	xml_close(list);
	xml_flush(list, &text);
	struct target *target = target_open(path);
	target_write(target, buffer_span(&text));
	target_commit(target);
	target_close(target);
	buffer_free(&text);
	xml_free(list);
}

void output_folder_write(struct output_folder *folder,
			 const struct feed_plan *plan, write_ranked *write,
			 void *context)
{
	struct buffer name = {0}, path = {0}, url = {0};
	span folder_path = span_of(plan->output_folder);
	struct xml *list = begin_list(plan);
	struct format_settings settings = plan->settings;
	settings.title = NO_SPAN; /* it is the list's */
	for (size_t i = 0; i < folder->rankings.count; i++) {
		span endings = span_of(plan->format->endings);
		name.size = 0;
		buffer_printf(&name, "%s.",
			      folder->names.entries.items[i].key.data);
		buffer_add(&name, span_next_word(&endings));
		path_of(&url, plan->settings.self, buffer_span(&name));
		if (settings.self.size)
			settings.self = buffer_span(&url);
		struct target *target = target_open(
			path_of(&path, folder_path, buffer_span(&name)));
		struct writer writer;
		writer_open(&writer, plan->format, &settings, target);
		write(context, &writer, &folder->rankings.items[i]);
		target_commit(target);
		add_to_list(list, writer.state, buffer_span(&url));
		writer_close(&writer);
		target_close(target);
	}
	end_list(list, path_of(&path, folder_path, span_of(LIST_NAME)));
	buffer_free(&name);
	buffer_free(&path);
	buffer_free(&url);
}

void output_folder_free(struct output_folder *folder)
{
	vector_each(ranking, &folder->rankings)
		ranking_free(ranking);
	vector_free(&folder->rankings);
	table_free(&folder->names);
}
