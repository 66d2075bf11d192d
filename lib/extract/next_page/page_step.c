#include "extract/next_page/page_step.h"

#include "page/roles/roles.h"

#define PARAMETER_LIMIT 32
#define PAGE_DIGIT_LIMIT 5

static span drop_end(span text, size_t size)
{
	return span_head(text, text.size - size);
}

static span last_run(span text, bool (*belongs)(char))
{
	size_t start = text.size;
	while (start && belongs(text.data[start - 1]))
		start--;
	return span_skip(text, start);
}

static bool is_joint(char c)
{
	return c && strchr("/-_=:,.;~", c);
}

static span drop_joints(span text)
{
	return drop_end(text, last_run(text, is_joint).size);
}

static span drop_index(span path)
{
	path = drop_joints(path);
	if (span_ends(path, "/index") || span_ends(path, "/default"))
		path = drop_end(path, last_run(path, ascii_is_letter).size);
	return drop_joints(path);
}

static span drop_extension(span path)
{
	span letters = last_run(path, ascii_is_letter);
	span name = drop_end(path, letters.size);
	return drop_joints(letters.size <= 5 && span_ends(name, ".") ? name
								     : path);
}

static enum page_counter counter_of_key(span key, span value)
{
	role_set roles = roles_of_name(PART_PAGER_ROLE, key);
	uint64_t number;
	if (!value.size || roles & PAGER_ROLE(SIZE))
		return COUNTER_NONE;
	if (roles & PAGER_ROLE(CURSOR))
		return COUNTER_CURSOR;
	if (!span_read_number(value, 10, &number))
		return COUNTER_NONE;
	if (span_is(key, "cpage") ||
	    (roles & PAGER_ROLE(PAGE) && roles & PAGER_ROLE(COMMENTS)))
		return COUNTER_COMMENTS;
	if (roles & PAGER_ROLE(PAGE))
		return COUNTER_PAGE;
	if (roles & PAGER_ROLE(OFFSET))
		return COUNTER_OFFSET;
	return span_is(key, "p") ? COUNTER_BARE : COUNTER_NONE;
}

/* Of several counters, a page's number says the most. */
static void read_query(struct page_position *position)
{
	span rest = position->query;
	for (int i = 0; i < PARAMETER_LIMIT && rest.data; i++) {
		span value = span_cut(&rest, '&'), key = span_cut(&value, '=');
		enum page_counter counter = counter_of_key(key, value);
		if (!counter || position->counter == COUNTER_PAGE ||
		    (counter == COUNTER_BARE && position->counter))
			continue;
		position->counter = counter;
		position->key = key;
		span_read_number(value, 10, &position->number);
	}
}

/* `before` is the path up to the digits, and loses what belongs with them. */
static enum page_counter counter_in_path(span *before, bool ends_path)
{
	span joined = drop_joints(*before);
	span word = last_run(joined, ascii_is_letter);
	span stem = drop_end(joined, word.size);
	if (roles_of_word(PART_PAGER_ROLE, word) & PAGER_ROLE(PAGE)) {
		*before = stem;
		return span_ends(stem, "comment-") ? COUNTER_COMMENTS
						   : COUNTER_PAGE;
	}
	if (!ends_path)
		return COUNTER_NONE;
	if (span_is_nocase(word, "p") || span_is(word, "index")) {
		*before = stem;
		return COUNTER_BARE;
	}
	if (joined.size == before->size)
		return word.size ? COUNTER_SUFFIX : COUNTER_NONE;
	return span_ends(*before, "-") ? COUNTER_SUFFIX : COUNTER_BARE;
}

static bool is_not_digit(char c)
{
	return !ascii_is_digit(c);
}

/* Tries the path's numbers from the last. */
static void read_path(struct page_position *position, span path)
{
	for (span rest = path; rest.size;) {
		rest = drop_end(rest, last_run(rest, is_not_digit).size);
		span digits = last_run(rest, ascii_is_digit);
		bool ends_path = rest.size == path.size;
		span before = rest = drop_end(rest, digits.size);
		if (!digits.size || digits.size > PAGE_DIGIT_LIMIT)
			continue;
		enum page_counter counter = counter_in_path(&before, ends_path);
		if (counter > position->counter) {
			position->counter = counter;
			position->stem = drop_index(before);
			position->key = NO_SPAN;
			span_read_number(digits, 10, &position->number);
		}
	}
}

struct page_position page_position_of(const struct url *url)
{
	span path = drop_extension(url->path);
	struct page_position position = {.path = drop_index(path),
					 .stem = drop_index(path),
					 .query = url->query};
	read_query(&position);
	if (!position.counter)
		read_path(&position, path);
	return position;
}

/* Whether a number other than the counter differs, as a thread's id would. */
static bool ids_differ(span query, const struct page_position *there)
{
	for (int i = 0; i < PARAMETER_LIMIT && query.data; i++) {
		span value = span_cut(&query, '&'), key = span_cut(&value, '=');
		span rest = there->query;
		uint64_t number;
		if (!span_read_number(value, 10, &number) ||
		    span_equal(key, there->key) ||
		    counter_of_key(key, value) > COUNTER_BARE)
			continue;
		for (int j = 0; j < PARAMETER_LIMIT && rest.data; j++) {
			span other = span_cut(&rest, '&');
			if (span_equal(span_cut(&other, '='), key) &&
			    !span_equal(other, value))
				return true;
		}
	}
	return false;
}

/* In /posts/7 and /?p=7 the number is all that tells the story. */
static bool is_named_apart(const struct page_position *position)
{
	span stem = position->stem;
	if (position->key.data)
		return span_find_byte(position->query, '&') ||
		       (stem.size && position->number < 100);
	size_t joints = 0, digits = 0;
	for (size_t i = stem.size; i-- && stem.data[i] != '/';) {
		joints += is_joint(stem.data[i]);
		digits += ascii_is_digit(stem.data[i]);
	}
	return position->number < 100 && (joints >= 2 || digits > 4);
}

/* `from` is the number of this page, and 0 if its URL has none. */
static enum page_step step_in_run(uint64_t from,
				  const struct page_position *there)
{
	bool is_next = there->number == (from ? from + 1 : 2);
	/* Some sites count from 0, so that 1 is their second page. */
	bool may_be_next = is_next || (!from && there->number == 1);
	switch (there->counter) {
	case COUNTER_CURSOR:
		return STEP_ONWARD;
	case COUNTER_OFFSET:
		return there->number > from ? STEP_ONWARD : STEP_BACK;
	case COUNTER_PAGE:
		return is_next                ? STEP_NEXT
		       : may_be_next          ? STEP_ONWARD
		       : there->number > from ? STEP_FAR
					      : STEP_BACK;
	case COUNTER_BARE:
		if (may_be_next && (!from || is_named_apart(there)))
			return STEP_ONWARD;
		/* From ?p=2895 to ?p=2905 is from one story to another. */
		if (!is_next && from >= 100 && there->key.data)
			return STEP_BACK;
		return is_next ? STEP_SUFFIX : STEP_UNKNOWN;
	default:
		return is_next ? STEP_SUFFIX : STEP_UNKNOWN;
	}
}

enum page_step page_step_between(const struct page_position *here,
				 const struct page_position *there)
{
	bool is_alike = here->counter == there->counter;
	if (!there->counter)
		return here->counter == COUNTER_PAGE ? STEP_BACK : STEP_UNKNOWN;
	if (there->counter == COUNTER_COMMENTS)
		return is_alike && there->number == here->number + 1
			       ? STEP_NEXT
			       : STEP_BACK;
	if (!ids_differ(here->query, there)) {
		if (is_alike && span_equal(here->stem, there->stem))
			return step_in_run(here->number, there);
		if (span_equal(here->path, there->stem) &&
		    (here->counter != COUNTER_PAGE || here->key.data))
			return step_in_run(0, there);
	}
	if (there->counter < COUNTER_PAGE)
		return STEP_UNKNOWN;
	return is_alike && there->counter != COUNTER_CURSOR &&
			       there->number <= here->number
		       ? STEP_BACK
		       : STEP_ELSEWHERE;
}
