#include "page/metadata.h"

#include "web/html/text.h"

/* Real graphs nest two or three deep. */
#define NESTING_LIMIT 4

static const char *const meta_keys[] = {"name", "property", "itemprop",
					"http-equiv"};

static void add_meta(struct metadata *metadata, node_id id)
{
	const struct document *document = &metadata->page->document;
	span content = span_trim(html_raw_attribute(document, id, "content"));
	if (!content.size)
		return;
	for (size_t i = 0; i < COUNT_OF(meta_keys); i++) {
		span name = html_raw_attribute(document, id, meta_keys[i]);
		if (name.size)
			vector_push(&metadata->tags,
				    (struct meta_tag){span_trim(name), content,
						      id});
	}
}

/* Goes by the ending, since a type may be given as a whole address. */
static enum linked_kind kind_of_name(span quoted)
{
	static const struct {
		char ending[16];
		enum linked_kind kind;
	} kinds[] = {
		{"Article\"", LINKED_ARTICLE}, {"Posting\"", LINKED_ARTICLE},
		{"Report\"", LINKED_ARTICLE},  {"Page\"", LINKED_PAGE},
		{"WebSite\"", LINKED_SITE},    {"Product\"", LINKED_WORK},
		{"Recipe\"", LINKED_WORK},     {"Question\"", LINKED_WORK},
		{"HowTo\"", LINKED_WORK},      {"Review\"", LINKED_WORK},
		{"Episode\"", LINKED_WORK},    {"VideoObject\"", LINKED_WORK},
		{"Work\"", LINKED_WORK},
	};
	for (size_t i = 0; i < COUNT_OF(kinds); i++)
		if (span_ends_nocase(quoted, kinds[i].ending))
			return kinds[i].kind;
	return LINKED_OTHER;
}

static enum linked_kind kind_of(span type)
{
	if (json_type(type) != JSON_ARRAY)
		return kind_of_name(type);
	enum linked_kind best = LINKED_OTHER;
	for (struct json_walk walk = json_walk(type); json_next(&walk);) {
		enum linked_kind kind = kind_of_name(walk.value);
		best = MAXIMUM(best, kind);
	}
	return best;
}

static void add_linked(struct metadata *metadata, span value, int depth);

static void add_object(struct metadata *metadata, span value, int depth)
{
	struct linked_object object = {.first_member = metadata->members.count};
	span graph = NO_SPAN, entity = NO_SPAN;
	for (struct json_walk walk = json_walk(value); json_next(&walk);) {
		if (span_is(walk.name, "@type"))
			object.kind = kind_of(walk.value);
		else if (span_is(walk.name, "@id"))
			object.id = walk.value;
		else if (span_is(walk.name, "@graph"))
			graph = walk.value;
		else if (span_is(walk.name, "mainEntity"))
			entity = walk.value;
		vector_push(&metadata->members,
			    (struct linked_member){walk.name, walk.value});
		object.member_count++;
	}
	vector_push(&metadata->objects, object);
	add_linked(metadata, graph, depth + 1);
	/* A list of entities is a page's questions or teasers, not its topic.
	 */
	if (json_type(entity) == JSON_OBJECT)
		add_linked(metadata, entity, depth + 1);
}

static void add_linked(struct metadata *metadata, span value, int depth)
{
	if (depth > NESTING_LIMIT)
		return;
	if (json_type(value) == JSON_OBJECT)
		add_object(metadata, value, depth);
	else if (json_type(value) == JSON_ARRAY)
		for (struct json_walk item = json_walk(value);
		     json_next(&item);)
			add_linked(metadata, item.value, depth + 1);
}

/* Drops the comment or CDATA marks that old templates put around scripts. */
static span unwrap_script(span text)
{
	const char *data = span_find(span_head(text, 64), span_of("CDATA["));
	if (data)
		text = span_between(data + strlen("CDATA["), span_end(text));
	while (text.size && *text.data != '{' && *text.data != '[')
		text = span_skip(text, 1);
	return span_trim(text);
}

static void add_script(struct metadata *metadata, node_id id)
{
	const struct document *document = &metadata->page->document;
	span type = span_trim(html_raw_attribute(document, id, "type"));
	if (span_starts_nocase(type, "application/ld") &&
	    html_end(document, id) > id + 1 &&
	    html_tag(document, id + 1) == TAG_TEXT)
		add_linked(metadata,
			   unwrap_script(html_raw_text(document, id + 1)), 0);
}

static void add_title(struct metadata *metadata, node_id id)
{
	struct document *document = &metadata->page->document;
	if (metadata->title.data || html_node(document, id)->flags & NODE_SVG)
		return;
	span text = html_text(document, id);
	if (text.size)
		metadata->title = text;
}

static void choose_topic(struct metadata *metadata)
{
	metadata->topic = metadata->web_page = metadata->web_site = NULL;
	vector_each(object, &metadata->objects) {
		if (object->kind == LINKED_PAGE && !metadata->web_page)
			metadata->web_page = object;
		if (object->kind == LINKED_SITE && !metadata->web_site)
			metadata->web_site = object;
		if (object->kind >
		    (metadata->topic ? metadata->topic->kind : LINKED_SITE))
			metadata->topic = object;
	}
}

void metadata_read(struct metadata *metadata, struct page *page)
{
	metadata->page = page;
	metadata->tags.count = 0;
	metadata->objects.count = metadata->members.count = 0;
	metadata->title = NO_SPAN;
	vector_each(id, &page->declarations) {
		enum tag tag = html_tag(&page->document, *id);
		if (tag == TAG_META)
			add_meta(metadata, *id);
		else if (tag == TAG_SCRIPT)
			add_script(metadata, *id);
		else if (tag == TAG_TITLE)
			add_title(metadata, *id);
	}
	choose_topic(metadata);
}

void metadata_free(struct metadata *metadata)
{
	vector_free(&metadata->tags);
	vector_free(&metadata->objects);
	vector_free(&metadata->members);
	buffer_free(&metadata->scratch);
}

static span decode(struct metadata *metadata, span written)
{
	metadata->scratch.size = 0;
	struct text_writer writer = text_begin(&metadata->scratch);
	text_add_encoded(&writer, written);
	if (!metadata->scratch.size)
		return NO_SPAN;
	return arena_copy(&metadata->page->document.arena,
			  buffer_span(&metadata->scratch));
}

span metadata_clean(struct metadata *metadata, span written)
{
	if (!written.size)
		return NO_SPAN;
	span text = decode(metadata, written);
	/* Templates often escape what was escaped already. */
	if (span_find_byte(text, '&') && span_find_byte(text, ';'))
		return decode(metadata, text);
	return text;
}

span metadata_raw_tag(const struct metadata *metadata, const char *names)
{
	span rest = span_of(names);
	while (rest.data) {
		span name = span_cut(&rest, ' ');
		vector_each(tag, &metadata->tags)
			if (span_equal_nocase(tag->name, name))
				return tag->content;
	}
	return NO_SPAN;
}

span metadata_tag(struct metadata *metadata, const char *names)
{
	return metadata_clean(metadata, metadata_raw_tag(metadata, names));
}

span metadata_member(const struct metadata *metadata,
		     const struct linked_object *object, const char *name)
{
	span wanted = span_of(name);
	for (uint32_t i = 0; object && i < object->member_count; i++) {
		const struct linked_member *member =
			&metadata->members.items[object->first_member + i];
		if (span_equal(member->name, wanted))
			return member->value;
	}
	return NO_SPAN;
}

span metadata_property(const struct metadata *metadata, const char *name)
{
	span value = metadata_member(metadata, metadata->topic, name);
	return value.data ? value
			  : metadata_member(metadata, metadata->web_page, name);
}

span metadata_follow(const struct metadata *metadata, span value,
		     const char *name)
{
	span id = value;
	if (json_type(value) == JSON_OBJECT) {
		span own = json_member(value, name);
		if (own.data)
			return own;
		id = json_member(value, "@id");
	}
	if (json_type(id) != JSON_STRING)
		return NO_SPAN;
	vector_each(object, &metadata->objects) {
		span member = span_equal(object->id, id)
				      ? metadata_member(metadata, object, name)
				      : NO_SPAN;
		if (member.data)
			return member;
	}
	return NO_SPAN;
}

static span first_item(span value)
{
	if (json_type(value) != JSON_ARRAY)
		return value;
	struct json_walk walk = json_walk(value);
	return json_next(&walk) ? walk.value : NO_SPAN;
}

span metadata_text(struct metadata *metadata, span value)
{
	value = first_item(value);
	if (json_type(value) == JSON_OBJECT) {
		span name = metadata_follow(metadata, value, "name");
		value = name.data ? first_item(name)
				  : json_member(value, "@value");
	}
	return metadata_clean(
		metadata, json_text(value, &metadata->page->document.arena));
}
