/* The groups of elements that are alike enough to be the bodies of posts. */
#include "extract/posts/post_work.h"
#include "page/elements.h"

static uint32_t mix(uint32_t hash, uint32_t more)
{
	hash = (hash ^ more) * 0x9E3779B1;
	return hash ^ hash >> 15;
}

/* Of a name's first word, without its digits: "post_12" is like "post_345". */
static uint32_t stem_hash(uint32_t hash, span names)
{
	span name = span_head(span_trim_start(names), 48);
	for (size_t i = 0; i < name.size; i++) {
		uint8_t byte = name.data[i];
		if (byte <= '9' && ascii_is_space((char)byte))
			break;
		if (!ascii_is_digit((char)byte))
			hash = hash * 31 + byte;
	}
	return mix(hash, 0);
}

static uint32_t previous_likeness(const struct post_search *search, node_id id)
{
	node_id previous = html_previous_element(&search->page->document, id);
	return previous ? page_element(search->page, previous)->likeness : 0;
}

/* Elements with no class are told apart by their parent and what precedes. */
static uint32_t kind_of(const struct post_search *search, node_id id)
{
	const struct document *document = &search->page->document;
	enum tag tag = html_tag(document, id);
	span classes =
		span_trim_start(html_raw_attribute(document, id, "class"));
	if (classes.size)
		return stem_hash(tag, classes);
	/* The first item of a list is of one kind with the others. */
	bool is_item = tag == TAG_LI || tag == TAG_ARTICLE;
	return mix(mix(search->kinds.items[html_parent(document, id)], tag),
		   is_item ? 0 : previous_likeness(search, id));
}

/* A post may be no more than a picture or a link, but is then a block. */
static bool may_be_body(const struct post_search *search, node_id id)
{
	const struct document *document = &search->page->document;
	enum tag tag = html_tag(document, id);
	return tag == TAG_DIV || tag == TAG_TD || tag == TAG_BLOCKQUOTE ||
	       tag == TAG_ARTICLE || tag == TAG_P ||
	       post_signs_between(&search->measures, id, html_end(document, id))
		       .prose ||
	       page_element(search->page, id)->roles &
		       (ROLE(COMMENT) | ROLE(BODY));
}

static void join_groups(struct post_search *search, node_id id)
{
	const struct document *document = &search->page->document;
	const struct element *element = page_element(search->page, id);
	uint32_t kind = search->kinds.items[id] = kind_of(search, id);
	span name = html_raw_attribute(document, id, "id");
	if (search->measures.places.items[id] & POST_IN_CHROME ||
	    !may_be_body(search, id))
		return;
	vector_push(&search->keys, (struct keyed){kind, id});
	vector_push(&search->keys,
		    (struct keyed){mix(kind, element->tag_path), id});
	node_id parent = html_parent(document, id);
	if (element->likeness != html_tag(document, id))
		vector_push(&search->keys,
			    (struct keyed){mix(element->likeness, 1), id});
	else if (search->measures.places.items[id] & POST_IN_COMMENTS)
		/* Replies nest, so only what is nearest is alike. */
		vector_push(
			&search->keys,
			(struct keyed){mix(mix(previous_likeness(search, id),
					       element->likeness),
					   html_tag(document, parent)),
				       id});
	if (name.size && ascii_is_digit(name.data[name.size - 1]))
		vector_push(&search->keys,
			    (struct keyed){stem_hash(1, name), id});
}

void post_groups_find(struct post_search *search)
{
	const struct document *document = &search->page->document;
	const struct post_measures *measures = &search->measures;
	const unsigned barred = POST_UNSEEN | POST_IN_LINK | POST_IN_HEADING |
				POST_IN_QUOTE | POST_IN_TRIMMING;
	vector_reserve(&search->kinds, document->nodes.count);
	search->keys.count = search->kinds.items[document->body] = 0;
	html_each_descendant(id, document, document->body) {
		if (measures->places.items[id] & barred)
			id = html_end(document, id) - 1;
		else if (html_end(document, id) > id + 1 &&
			 html_tag(document, id) != TAG_CITE)
			join_groups(search, id);
	}
	radix_sort(&search->keys);
}
