/* The dates in a page's body: in its text, and in its elements' attributes. */
#include "extract/published/date_search.h"

#include "core/simd.h"
#include "core/utf8.h"
#include "page/roles/roles.h"
#include "web/html/text.h"

/* All texts near the headline are read, and so many others that look dated. */
#define WANTED_BEFORE 8
#define WANTED_AFTER 20
#define WANTED_LAST 3
#define ATTRIBUTE_LIMIT 20 /* on each side */
/* A page that declares its date is read only around the headline. */
#define DECLARED_NODES_BEFORE 96
#define DECLARED_TEXTS_AFTER 96
/* Of a longer text only the ends are read, where datelines are. */
#define WHOLE_TEXT_SIZE 200
#define END_SIZE 90
#define LABEL_SIZE 48
#define PASSAGE_LEAVES 24
/* Of a part, so many texts are listed, and those near its ends are read. */
#define PART_TEXT_LIMIT 400
#define PART_EDGE_TEXTS 32

#define DATE_KEYS                                                              \
	(KEY_ROLE(DATE) | KEY_ROLE(PUBLISHED) | KEY_ROLE(MODIFIED) |           \
	 KEY_ROLE(TITLE))

static void read_attributes(struct date_search *search, node_id id,
			    size_t *room)
{
	struct document *document = &search->page->document;
	size_t count = MINIMUM(html_node(document, id)->attribute_count, 32);
	bool takes_words = html_tag(document, id) == TAG_TIME ||
			   html_tag(document, id) == TAG_META;
	for (size_t i = 0; i < count; i++) {
		const struct attribute *attribute =
			html_attribute_at(document, id, i);
		span value = html_attribute_value(document, attribute);
		/* Nearly all fail here, so there is one branch. */
		if (!((value.size - 8 <= 40) &
		      (ascii_is_digit(*value.data) | takes_words)))
			continue;
		span name = html_attribute_name(document, attribute);
		if (name.size < 5 ||
		    (name.size == 5 && (*name.data | 0x20) != 't'))
			continue;
		bool is_content = span_is_nocase(name, "content");
		if (!is_content && (!(roles_of_key(name) & DATE_KEYS) ||
				    span_starts(name, "data-updated")))
			continue;
		span property = html_raw_attribute(document, id, "itemprop");
		if (is_content && !property.size &&
		    html_tag(document, id) == TAG_META)
			continue;
		struct mention *mention = date_search_add_value(
			search, MENTION_ATTRIBUTE,
			property.size ? property : name,
			html_decode_value(document, value));
		if (!mention)
			continue;
		mention->node = id;
		mention->leaf = search->leaves.count;
		--*room;
		return;
	}
}

static const bool never_dated[TAG_COUNT] = {
	[TAG_IMG] = true,  [TAG_INPUT] = true, [TAG_SOURCE] = true,
	[TAG_LINK] = true, [TAG_INS] = true,   [TAG_DEL] = true,
};

static int budget(const struct date_search *search, int full)
{
	return search->brief ? full / 4 : full;
}

static node_id first_node(const struct date_search *search)
{
	const struct document *document = &search->page->document;
	if (!search->brief ||
	    search->headline <= document->body + DECLARED_NODES_BEFORE)
		return document->body;
	node_id id = search->headline - DECLARED_NODES_BEFORE;
	/* A text may be a script's. */
	return html_tag(document, id) == TAG_TEXT ? id + 1 : id;
}

struct walk {
	struct date_search *search;
	struct date_leaf leaf;
	node_id block_end;
	size_t room;  /* for mentions in attributes */
	size_t reach; /* in leaves */
};

/* Takes a blank text too. Returns the next node to visit. */
static node_id visit_element(struct walk *walk, node_id id)
{
	struct date_search *search = walk->search;
	const struct node *node = html_node(&search->page->document, id);
	if (id == search->headline) {
		search->headline_leaf = search->leaves.count;
		walk->room = budget(search, ATTRIBUTE_LIMIT);
		if (search->brief)
			walk->reach =
				search->leaves.count + DECLARED_TEXTS_AFTER;
	}
	if (html_is_unseen(node) | (node->flags & NODE_SVG) |
	    (node->tag == TAG_SELECT))
		return node->end;
	bool is_block = tag_has(node->tag, TRAIT_BLOCK);
	search->tag_counts[node->tag]++;
	walk->leaf.after_break |= is_block;
	walk->block_end = is_block ? node->end : walk->block_end;
	if ((node->attribute_count > 0) & (walk->room > 0) &
	    !never_dated[node->tag])
		read_attributes(search, id, &walk->room);
	return id + 1;
}

static void visit_text(struct walk *walk, const struct page_text *text)
{
	struct date_search *search = walk->search;
	bool has_left_block = text->node >= walk->block_end;
	walk->leaf.text = text;
	walk->leaf.after_break |= has_left_block;
	walk->block_end = has_left_block ? UINT32_MAX : walk->block_end;
	search->leaves.items[search->leaves.count++] = walk->leaf;
	search->prose_size += text->size > WHOLE_TEXT_SIZE ? text->size : 0;
	walk->leaf.offset += text->size;
	walk->leaf.after_break = false;
}

/* Lists the texts, and reads attributes on the way. */
static void walk_body(struct date_search *search)
{
	const struct document *document = &search->page->document;
	struct walk walk = {search, .block_end = UINT32_MAX,
			    .room = budget(search, ATTRIBUTE_LIMIT),
			    .reach = search->end ? PART_TEXT_LIMIT : SIZE_MAX};
	node_id end = search->end ? search->end : html_end(document, 0);
	node_id id = !document->body ? end
		     : search->end   ? search->first
				     : first_node(search);
	const struct page_text *text = page_text_from(search->page, id);
	vector_reserve(&search->leaves, page_texts(search->page)->count + 1);
	while (id < end && search->leaves.count < walk.reach) {
		while (id < MINIMUM(text->node, end))
			id = visit_element(&walk, id);
		if (id == text->node && id < end) {
			visit_text(&walk, text++);
			id++;
		}
		while (text->node < id && id < end)
			text++;
	}
	search->leaves.items[search->leaves.count] = walk.leaf;
}

static span leaf_text(const struct date_search *search, size_t index)
{
	return page_text_source(search->page, search->leaves.items[index].text);
}

/* Bit N is set if byte N is a digit. Looks at 64 bytes at most. */
static uint64_t digits_of(span text)
{
	uint64_t digits = 0;
	for (size_t at = 0; at < MINIMUM(text.size, 64); at += 16)
		digits |= (uint64_t)simd_mask(simd_load(text.data + at) - '0' <
					      10)
			  << at;
	return text.size < 64 ? digits & ((1ULL << text.size) - 1) : digits;
}

/* A year with another number close by, or three numbers joined by signs. */
static bool holds_date_digits(span text)
{
	for (; text.size; text = span_skip(text, text.size > 64 ? 40 : 64)) {
		uint64_t d = digits_of(text), starts = d & ~(d << 1);
		uint64_t years = starts & d >> 1 & d >> 2 & d >> 3 & ~(d >> 4);
		uint64_t joined = starts & d << 2;
		if (joined & (joined << 2 | joined << 3))
			return true;
		for (; years; years &= years - 1) {
			int at = __builtin_ctzll(years);
			uint64_t others = starts & ~(1ULL << at);
			if (strchr("12", text.data[at]) &&
			    (text.size <= 12 ||
			     (others >> MAXIMUM(at - 30, 0) & 0xFFFFFFFFFFFF)))
				return true;
		}
	}
	return false;
}

static bool looks_dated(span text)
{
	if (text.size <= WHOLE_TEXT_SIZE)
		return holds_date_digits(text);
	return holds_date_digits(span_head(text, END_SIZE)) ||
	       holds_date_digits(span_skip(text, text.size - END_SIZE));
}

/* Marks the first `count` texts that look dated, going from `at` by `step`. */
static void want_dated(struct date_search *search, size_t at, int step,
		       int count, size_t last)
{
	for (; count && at < search->leaves.count && at != last; at += step) {
		struct date_leaf *leaf = &search->leaves.items[at];
		if (leaf[1].offset - leaf->offset >= 4 &&
		    looks_dated(leaf_text(search, at))) {
			leaf->wanted = true;
			count--;
		}
	}
}

static void choose_leaves(struct date_search *search)
{
	size_t headline = search->headline_leaf, count = search->leaves.count;
	struct date_leaf *leaves = search->leaves.items;
	want_dated(search, headline - 1, -1, budget(search, WANTED_BEFORE),
		   SIZE_MAX);
	want_dated(search, headline, 1, budget(search, WANTED_AFTER), SIZE_MAX);
	if (!search->declares)
		want_dated(search, count - 1, -1, WANTED_LAST, headline);
	for (size_t i = headline - MINIMUM(headline, NEAR_BEFORE);
	     !search->declares && i < MINIMUM(headline + NEAR_AFTER, count);
	     i++)
		leaves[i].wanted |=
			leaves[i + 1].offset - leaves[i].offset <= END_SIZE;
	/* An attribute's label, such as "Updated", is in the text. */
	for (size_t i = 0; i < search->count; i++) {
		const struct mention *mention = &search->mentions[i];
		if (mention->node && mention->leaf - headline < 2 * NEAR_AFTER)
			leaves[mention->leaf].wanted = true;
	}
}

static size_t leaf_size(const struct date_search *search, size_t index)
{
	const struct date_leaf *leaf = &search->leaves.items[index];
	return leaf[1].offset - leaf->offset;
}

static void choose_part_leaves(struct date_search *search)
{
	size_t count = search->leaves.count;
	for (size_t i = 0; i < count; i++)
		search->leaves.items[i].wanted =
			(i < PART_EDGE_TEXTS || count - i <= PART_EDGE_TEXTS) &&
			(leaf_size(search, i) <= END_SIZE ||
			 looks_dated(leaf_text(search, i)));
}

/* A cut end gets a word, so that a date there does not seem to be set off. */
static void add_leaf(struct date_search *search, struct text_writer *writer,
		     size_t index)
{
	span text = leaf_text(search, index);
	if (text.size > WHOLE_TEXT_SIZE) {
		span head = utf8_head(text, END_SIZE);
		while (head.size && ascii_is_alnum(span_end(head)[-1]))
			head.size--;
		text_add_encoded(writer, head);
		text_add_plain(writer, span_of(" etc "));
		text = span_skip(text,
				 utf8_head(text, text.size - END_SIZE).size);
		while (text.size && ascii_is_alnum(*text.data))
			text = span_skip(text, 1);
	}
	text_add_encoded(writer, text);
}

/* Day, month and year are often each in a box of their own. */
static bool is_apart_from_previous(const struct date_search *search,
				   size_t index)
{
	return search->leaves.items[index].after_break &&
	       leaf_size(search, index) + leaf_size(search, index - 1) > 16;
}

/* `offset` is the match's in its own text, which has `size` bytes. */
static bool is_set_off(const struct date_match *match, size_t offset,
		       size_t size)
{
	if (size <= match->text.size + 2)
		return true;
	/* What follows a comma at the end of a sentence is still in it. */
	return match->set_off && (offset < LABEL_SIZE ||
				  match->text.data[-2] != ',' || match->byline);
}

/* Reads the texts from `first` up to `end` as one, for labels and times. */
static void read_passage(struct date_search *search, size_t first, size_t end)
{
	size_t starts[PASSAGE_LEAVES + 1] = {0};
	search->passage.size = 0;
	struct text_writer writer = text_begin(&search->passage);
	for (size_t i = first; i < end; i++) {
		if (i > first && is_apart_from_previous(search, i))
			text_add_plain(&writer, span_of(" ; "));
		writer.space_due = true;
		starts[i - first] = search->passage.size;
		add_leaf(search, &writer, i);
	}
	starts[end - first] = SIZE_MAX;
	struct date_scanner scanner;
	struct date_match match;
	span passage = buffer_span(&search->passage);
	date_scan_start(&scanner, passage, &search->locale, search->now);
	for (size_t i = 0; date_scan_next(&scanner, &match);) {
		while (starts[i + 1] <=
		       (size_t)(match.text.data - passage.data))
			i++;
		match.set_off = is_set_off(
			&match, match.text.data - passage.data - starts[i],
			leaf_size(search, first + i));
		match.text =
			arena_copy(&search->page->document.arena, match.text);
		struct mention *mention =
			date_search_add(search, MENTION_TEXT, &match);
		if (!mention)
			continue;
		mention->leaf = first + i;
		mention->node =
			html_parent(&search->page->document,
				    search->leaves.items[first + i].text->node);
	}
}

static void read_wanted(struct date_search *search)
{
	const struct date_leaf *leaves = search->leaves.items;
	size_t count = search->leaves.count;
	for (size_t at = 0, done = 0; at < count; at++) {
		if (!leaves[at].wanted)
			continue;
		size_t first = at, end = at + 1;
		while (first > done && at - first < 4 &&
		       leaves[at].offset - leaves[first - 1].offset <=
			       LABEL_SIZE)
			first--;
		for (; end < count && end - first < PASSAGE_LEAVES; end++) {
			if (leaves[end].wanted)
				at = end;
			else if (end - at > 3 ||
				 leaves[end + 1].offset -
						 leaves[at + 1].offset >
					 LABEL_SIZE / 2)
				break;
		}
		read_passage(search, first, end);
		done = end;
		at = end - 1;
	}
}

void date_search_shown(struct date_search *search)
{
	walk_body(search);
	if (search->end)
		choose_part_leaves(search);
	else
		choose_leaves(search);
	read_wanted(search);
}

int64_t date_search_offset(const struct date_search *search,
			   const struct mention *mention)
{
	const struct date_leaf *leaves = search->leaves.items;
	return (int64_t)leaves[mention->leaf].offset -
	       leaves[search->headline_leaf].offset;
}
