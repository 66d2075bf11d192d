#include "feed/query/record_clues.h"

#include "core/hash.h"
#include "core/simd.h"
#include "core/utf8.h"
#include "text/words/words.h"

enum {
	/* A shorter text may be a notice that many pages share. */
	FEWEST_WORDS = 50,
	ENOUGH_BYTES = 4096, /* to find that many words in */
	BLOCK = 32,
};

enum proof { BY_TITLE, BY_SAME_PAGE, BY_CANONICAL, BY_TEXT };

static uint64_t hash_or_none(span text)
{
	return text.size ? hash_span(text) : 0;
}

static uint64_t join(uint64_t a, uint64_t b)
{
	uint64_t both[] = {a, b};
	return b ? hash_span((span){(const char *)both, sizeof both}) : a;
}

uint64_t clues_hash_text(struct record *record, struct field *field)
{
	return hash_or_none(span_trim(record_field_text(record, field)));
}

static uint64_t hash_page(struct identity *identity, const struct url *url)
{
	identity->scratch.size = 0;
	url_add_distinct(&identity->scratch, url);
	identity->spelling.size = 0;
	identity_add_address(&identity->spelling,
			     buffer_span(&identity->scratch));
	return hash_span(buffer_span(&identity->spelling));
}

static uint64_t hash_own_page(struct identity *identity)
{
	bool is_clean = !identity->link.query.size &&
			!span_find_byte(identity->clean_link, '#');
	return is_clean && identity->clean_link.size
		       ? hash_span(identity->clean_link)
		       : hash_page(identity, &identity->link);
}

/* Returns 0 for what is no URL. */
static uint64_t hash_other_page(struct identity *identity, span link,
				struct url *url)
{
	*url = identity->link;
	/* Most pages name themselves as canonical. */
	if (span_equal(link, url->whole))
		return hash_own_page(identity);
	return link.size && url_parse(url, &identity->other_storage, link,
				      &identity->link)
		       ? hash_page(identity, url)
		       : 0;
}

static uint64_t hash_site(const struct url *url)
{
	span rest = span_between(url->host.data, url->path.data), site = rest;
	return hash_span(
		span_is_among(span_cut(&rest, '.'), "www m amp mobile") &&
				rest.size
			? rest
			: site);
}

/* The fixed size lets the compiler use vectors. It reads one byte before. */
static size_t count_gaps(const char *block)
{
	uint8_t count = 0;
	for (int i = 0; i < BLOCK; i++)
		count += (block[i] == ' ') & (block[i - 1] != ' ');
	return count;
}

static flags16 is_alphanumeric(bytes16 c)
{
	return ((bytes16)((c | 0x20) - 'a') < 26) | ((bytes16)(c - '0') < 10);
}

static size_t count_flags(flags16 flags)
{
	uint8_t count = 0;
	for (size_t i = 0; i < sizeof flags; i++)
		count -= (uint8_t)flags[i];
	return count;
}

/*
 * No fewer than the words of a JSON string: each starts a run of letters and
 * digits, or holds an escape or a byte beyond ASCII.
 */
static size_t most_words(span json)
{
	size_t count = 0;
	for (size_t i = 1; i < json.size; i += sizeof(bytes16)) {
		bytes16 c =
			simd_load_partial(json.data + i, json.size - i, ' ');
		bytes16 before = simd_load_partial(json.data + i - 1,
						   json.size - i, ' ');
		count += count_flags(
			(is_alphanumeric(c) & ~is_alphanumeric(before)) |
			(c >= 0x80) | (c == '\\'));
	}
	return count;
}

static bool is_long(struct record *record, span json)
{
	if (json.size < FEWEST_WORDS * 2 || json_type(json) != JSON_STRING)
		return false;
	/* Most texts are so long that their spaces settle it. */
	size_t count = 0, size = MINIMUM(json.size, ENOUGH_BYTES);
	for (size_t i = 1; size > 4 * FEWEST_WORDS && i + BLOCK <= size;
	     i += BLOCK)
		if ((count += count_gaps(json.data + i)) >= 2 * FEWEST_WORDS)
			return true;
	if (json.size == size && most_words(json) < FEWEST_WORDS)
		return false;
	struct word_reader reader = {
		utf8_head(json_text(json, &record->arena), ENOUGH_BYTES)};
	count = 0;
	/* In a script without spaces, a word is about two characters. */
	for (span word;
	     count < FEWEST_WORDS && (word = words_read(&reader)).size;)
		count += reader.unspaced ? (utf8_count(word) + 1) / 2 : 1;
	buffer_free(&reader.word);
	return count >= FEWEST_WORDS;
}

/*
 * Returns 0 if it names none to be trusted. Some sites name their front
 * page on every page, and a page with no headline has the site's name.
 */
static uint64_t find_canonical(const struct clues *clues,
			       struct identity *identity, struct record *record,
			       bool *drops_query)
{
	struct field **named = identity->kind.named;
	struct url url;
	uint64_t page = hash_other_page(
		identity, record_field_text(record, named[FIELD_canonical_url]),
		&url);
	if (!page || url_is_front_page(&url) ||
	    clues->title == clues_hash_text(record, named[FIELD_site]))
		return 0;
	*drops_query = !url.query.size;
	return page;
}

static uint64_t hash_headline(struct identity *identity, uint64_t link_text)
{
	const struct url *link = &identity->link;
	return link_text ? join(hash_span(span_between(link->host.data,
						       span_end(link->path))),
				link_text)
			 : 0;
}

static void find_story_clues(struct clues *clues, struct identity *identity,
			     struct record *record)
{
	struct field **named = identity->kind.named;
	uint64_t part = hash_or_none(identity->part);
	uint64_t page = hash_own_page(identity);
	uint64_t fragment = hash_or_none(identity->fragment);
	uint64_t link_text = clues_hash_text(record, named[FIELD_link_text]);
	clues->page = join(page, part);
	clues->exact_but_guid =
		join(page, identity->fragment.size ? fragment : part);
	clues->exact = join(clues->exact_but_guid, clues->guid);
	if (clues->completeness == STORY_PROVISIONAL) {
		clues->headline = join(hash_headline(identity, link_text),
				       link_text ? part : 0);
		return;
	}
	struct url url;
	uint64_t requested = hash_other_page(
		identity, record_field_text(record, named[FIELD_requested]),
		&url);
	clues->requested = requested ? join(requested, part) : 0;
	span text = record_value(record, named[FIELD_text]);
	clues->text = text.size > strlen("null") ? hash_span(text) : 0;
	clues->title = clues_hash_text(record, named[FIELD_title]);

	/* Entries that link to one page differ in their own titles. */
	uint64_t name =
		join(join(clues->title, part), clues->guid ? link_text : 0);
	if (clues->title || clues->text)
		clues->proofs[BY_SAME_PAGE] =
			join(join(hash_span(identity->clean_link), name),
			     clues->text + 1);
	if (!clues->title)
		return;
	bool drops_query = false;
	uint64_t canonical =
		find_canonical(clues, identity, record, &drops_query);
	canonical = canonical ? canonical : page;
	clues->proofs[BY_CANONICAL] = join(canonical, name);
	if (canonical != page)
		clues->proofs[BY_TITLE] = join(page, name);
	/* The pages of one story have one canonical URL and title. */
	uint64_t number = hash_or_none(record_value(record, named[FIELD_part]));
	if (!span_is(record_value(record, named[FIELD_part]), "1"))
		clues->proofs[BY_CANONICAL] =
			join(clues->proofs[BY_CANONICAL], number);
	if (is_long(record, text))
		clues->proofs[BY_TEXT] = join(
			join(hash_site(&identity->link), name), clues->text);
	if (link_text && (drops_query || link_text == clues->title))
		clues->headline =
			join(hash_headline(identity, link_text), part);
}

static void find_row_clues(struct clues *clues, struct identity *identity,
			   struct record *record)
{
	clues->link =
		join(hash_own_page(identity), hash_or_none(identity->fragment));
	vector_each(field, &record->fields) {
		enum field_id id = field_find(field->name);
		bool is_column = id == FIELD_USERS ||
				 field_has(id, FIELD_SHOWN) ||
				 kind_has_users_column(&identity->kind, id);
		if (!is_column)
			continue;
		clues->shape += hash_span(field->name);
		if (!clues->title || id == FIELD_title || id == FIELD_name)
			clues->title = clues_hash_text(record, field);
	}
}

uint64_t clues_exact(const struct identity *identity)
{
	return hash_span(identity->chosen.size ? identity->chosen
					       : identity->key);
}

void clues_of(struct clues *clues, struct identity *identity,
	      struct record *record)
{
	*clues = (struct clues){clues_exact(identity),
				.completeness = identity->completeness};
	if (identity->chosen.size)
		return;
	clues->guid = hash_or_none(identity->guid);
	if (identity->role == ROLE_OF_STORY)
		find_story_clues(clues, identity, record);
	else if (identity->role == ROLE_OF_ROW)
		find_row_clues(clues, identity, record);
}
