#include "extract/join.h"

#include "core/cli/output.h"
#include "core/hash.h"
#include "core/record/claim.h"
#include "extract/outline/markdown_scan.h"

/* Starts the line of a part, among lines that are ready to be written. */
#define PART_MARK '\0'

enum form { TEXT, MARKDOWN, CONTENT };

static const struct {
	const char *name, *separator, *block_end;
} forms[JOIN_FORM_COUNT] = {
	{"text", "\n\n", "\n"},
	{"markdown", "\n\n", "\n\n"},
	{"content", "\n", "\n"},
};

static int64_t number_of(struct record *record)
{
	struct record_kind kind;
	double number;
	record_kind(&kind, record);
	return kind_owns(&kind, FIELD_part) &&
			       json_number(record_get(record, "part"),
					   &number) &&
			       number >= 1 && number < INT32_MAX
		       ? (int64_t)number
		       : 0;
}

bool join_add_part(struct buffer *out, struct record *record)
{
	if (!number_of(record))
		return false;
	buffer_add_byte(out, PART_MARK);
	record_write(record, out);
	buffer_add_byte(out, '\n');
	return true;
}

static bool is_prose(span block, enum form form)
{
	if (form == CONTENT)
		return (span_starts(block, "<p>") ||
			span_starts(block, "<h")) &&
		       span_find(block, span_of("</"));
	return !span_find_byte(block, '\t') && !span_starts(block, "|") &&
	       !span_find(block, span_of("```"));
}

/* Sites repeat the headline and the standfirst above each part. */
static span without_repeats(span text, span first, enum form form)
{
	span separator = span_of(forms[form].block_end);
	for (const char *end; (end = span_find(text, separator));) {
		span block = span_between(text.data, end + separator.size);
		if (!is_prose(block, form) ||
		    !span_equal(block, span_head(first, block.size)))
			break;
		text = span_skip(text, block.size);
		first = span_skip(first, block.size);
	}
	return text;
}

static void add_form(struct join *join, struct record *part, enum form form)
{
	struct buffer *out = &join->forms[form];
	span text = record_text(part, forms[form].name);
	if (out->size)
		text = span_trim_start(
			without_repeats(text, buffer_span(out), form));
	if (out->size && text.size) {
		out->size -= span_ends(buffer_span(out), "\n");
		buffer_add_string(out, forms[form].separator);
	}
	if (form == MARKDOWN)
		markdown_add_renumbered(out, text, &join->note_count);
	else
		buffer_add(out, text);
}

static void add_images(struct join *join, span images)
{
	if (json_type(images) != JSON_ARRAY)
		return;
	for (struct json_walk walk = json_walk(images); json_next(&walk);) {
		if (!hashset_add(&join->image_urls,
				 hash_span(json_member(walk.value, "url"))))
			continue;
		buffer_add_byte(&join->images, join->images.size ? ',' : '[');
		buffer_add(&join->images, walk.value);
	}
}

static void set(struct buffer *buffer, span text)
{
	buffer->size = 0;
	buffer_add(buffer, text);
}

static void add(struct join *join, struct record *part)
{
	span url = record_text(part, "url");
	hashset_add(&join->urls, hash_span(url));
	hashset_add(&join->urls, hash_span(record_text(part, "requested")));
	set(&join->last_url, url);
	set(&join->next_url, record_text(part, "next_url"));
	join->last_number = number_of(part);
	join->is_truncated |= span_is(record_get(part, "truncated"), "true");
	join->is_paywalled |= span_is(record_get(part, "paywalled"), "true");
	/* A wall in a later part's place is a hole, and none of the article. */
	if (part != &join->first &&
	    span_is(record_text(part, "page_type"), "wall")) {
		join->is_truncated = true;
		return;
	}
	for (enum form form = TEXT; form <= CONTENT; form++)
		add_form(join, part, form);
	add_images(join, record_get(part, "images"));
}

static void set_joined_fields(struct join *join, struct record *record)
{
	for (enum form form = TEXT; form <= CONTENT; form++)
		if (join->forms[form].size)
			record_lend_text(record, forms[form].name,
					 buffer_span(&join->forms[form]));
	if (join->images.size) {
		buffer_add_byte(&join->images, ']');
		record_set(record, "images", buffer_span(&join->images));
	}
	if (join->is_paywalled)
		record_set_boolean(record, "paywalled", true);
	/* An article that lacks its first or last parts says where it is. */
	span next_url = buffer_span(&join->next_url);
	bool lacks_start = number_of(record) > 1;
	bool lacks_end =
		next_url.size && !hashset_has(&join->urls, hash_span(next_url));
	if (!lacks_start)
		record_remove(record, "part");
	if (lacks_end)
		record_lend_text(record, "next_url", next_url);
	else
		record_remove(record, "next_url");
	if (join->is_truncated || lacks_start || lacks_end) {
		struct claim claim = claim_begin(record, BY_TRUNCATED);
		record_set_boolean(record, "truncated", true);
		claim_end(record, claim);
	}
}

static void close_article(struct join *join)
{
	if (!join->last_number)
		return;
	set_joined_fields(join, &join->first);
	output_add_record(&join->out, &join->first);
	for (enum form form = TEXT; form <= CONTENT; form++)
		join->forms[form].size = 0;
	hashset_free(&join->urls);
	hashset_free(&join->image_urls);
	join->images.size = join->note_count = 0;
	join->last_number = 0;
	join->is_truncated = join->is_paywalled = false;
}

/* A filter may have taken records out from between the two. */
static bool continues(struct join *join, struct record *part)
{
	span source = record_text(part, "source");
	return join->last_number && number_of(part) == join->last_number + 1 &&
	       (!source.data ||
		span_equal(source, buffer_span(&join->last_url)));
}

static void take_part(struct join *join, span json)
{
	if (continues(join, &join->part)) {
		add(join, &join->part);
	} else {
		close_article(join);
		set(&join->first_text, json);
		record_parse(&join->first, buffer_span(&join->first_text));
		add(join, &join->first);
	}
}

static void flush(struct join *join)
{
	if (join->out.size)
		output_write(buffer_span(&join->out));
	join->out.size = 0;
}

void join_deliver(struct join *join, span bytes)
{
	while (bytes.size) {
		span line = span_cut(&bytes, '\n'), json = span_skip(line, 1);
		if (line.size && *line.data == PART_MARK &&
		    !record_parse(&join->part, json)) {
			take_part(join, json);
			continue;
		}
		close_article(join);
		buffer_add(&join->out, line);
		buffer_add_byte(&join->out, '\n');
	}
	flush(join);
}

void join_finish(struct join *join)
{
	close_article(join);
	flush(join);
	for (enum form form = TEXT; form <= CONTENT; form++)
		buffer_free(&join->forms[form]);
	record_free(&join->first);
	record_free(&join->part);
	buffer_free(&join->first_text);
	buffer_free(&join->images);
	buffer_free(&join->last_url);
	buffer_free(&join->next_url);
	buffer_free(&join->out);
}
