/* Measures each block's text: its characters, its words and its copies. */
#include "core/hash.h"
#include "core/simd.h"
#include "core/utf8.h"
#include "extract/body/body_work.h"
#include "page/meta_tags.h"

/* Characters are counted in this much of a block, so that bytes can tally. */
#define SAMPLE_SIZE 1024

/* By a few bits of a stem's hash: which of the page's own texts have it. */
typedef uint8_t stem_uses[1 << TOPIC_BITS];

enum use { USE_TITLE = 1, USE_DESCRIPTION = 2, USE_SITE = 4 };

static enum mark mark_of(uint32_t character)
{
	static const struct {
		uint16_t character;
		uint8_t mark;
	} marks[] = {
		{'.', MARK_STOP},       {'?', MARK_QUESTION},
		{'!', MARK_QUESTION},   {':', MARK_COLON},
		{')', MARK_BRACKET},    {'(', MARK_BRACKET},
		{']', MARK_BRACKET},    {'[', MARK_BRACKET},
		{'"', MARK_QUOTE},      {'\'', MARK_QUOTE},
		{',', MARK_COMMA},      {';', MARK_COMMA},
		{'>', MARK_ARROW},      {u'»', MARK_QUOTE},
		{u'«', MARK_QUOTE},     {u'”', MARK_QUOTE},
		{u'“', MARK_QUOTE},     {u'„', MARK_QUOTE},
		{u'’', MARK_QUOTE},     {u'‘', MARK_QUOTE},
		{u'」', MARK_QUOTE},    {u'「', MARK_QUOTE},
		{u'。', MARK_STOP},     {u'।', MARK_STOP},
		{0x6D4, MARK_STOP},     {u'？', MARK_QUESTION},
		{u'！', MARK_QUESTION}, {0x61F, MARK_QUESTION},
		{u'：', MARK_COLON},    {u'，', MARK_COMMA},
		{u'；', MARK_COMMA},    {u'）', MARK_BRACKET},
		{u'（', MARK_BRACKET},  {u'】', MARK_BRACKET},
		{u'【', MARK_BRACKET},  {u'…', MARK_ELLIPSIS},
		{u'›', MARK_ARROW},     {u'→', MARK_ARROW},
	};

	if (character < 128 && ascii_is_alnum((char)character))
		return character <= '9'   ? MARK_DIGIT
		       : character <= 'Z' ? MARK_CAPITAL
					  : MARK_LETTER;
	for (size_t i = 0; i < COUNT_OF(marks); i++)
		if (marks[i].character == character)
			return marks[i].mark;
	return (character >= 0xC0 && character < 0x2000) ||
			       (character >= 0x3040 && character < 0xD800)
		       ? MARK_LETTER
		       : MARK_SYMBOL;
}

static void read_ends(struct body_detail *detail, span text)
{
	const char *first = text.data, *end = first + text.size,
		   *last = end - 1;

	while (last > first && utf8_is_continuation(*last))
		last--;
	detail->opening = mark_of(utf8_next(&first, end));
	detail->ending = span_ends(text, "...") || span_ends(text, "…]")
				 ? MARK_ELLIPSIS
				 : mark_of(utf8_next(&last, end));
}

static uint16_t sum_of(bytes16 tally)
{
	const uint64_t even = 0x00FF00FF00FF00FF;
	uint64_t halves[2], pairs;

	memcpy(halves, &tally, sizeof halves);
	pairs = halves[0] + halves[1];
	pairs = (pairs & even) + (pairs >> 8 & even);
	return (uint16_t)(pairs * 0x0001000100010001 >> 48);
}

static void count_characters(struct body_detail *detail, span text)
{
	const bytes16 places = {0, 1, 2,  3,  4,  5,  6,  7,
				8, 9, 10, 11, 12, 13, 14, 15};
	bytes16 spaces = {0}, stops = {0}, commas = {0}, digits = {0},
		capitals = {0}, wide = {0}, prices = {0};

	for (size_t i = 0; i < text.size; i += 16) {
		unsigned char left = (unsigned char)MINIMUM(text.size - i, 16);
		bytes16 bytes =
			simd_load(text.data + i) & (bytes16)(places < left);
		bytes16 third = simd_load(text.data + i + 2);

		spaces -= (bytes16)(bytes == ' ');
		/* The second tests are for the full-width forms. */
		stops -= (bytes16)((bytes == '.') | (bytes == '?') |
				   (bytes == '!') |
				   ((bytes == 0xE3) & (third == 0x82)));
		commas -= (bytes16)((bytes == ',') |
				    ((bytes == 0xEF) & (third == 0x8C)));
		digits -= (bytes16)(bytes - '0' < 10);
		capitals -= (bytes16)(bytes - 'A' < 26);
		prices -= (bytes16)((bytes == '$') |
				    ((bytes == 0xE2) & (third == 0xAC)) |
				    ((bytes == 0xC2) &
				     (simd_load(text.data + i + 1) == 0xA3)));
		wide -= (bytes16)(bytes - 0xE3 < 7);
	}
	detail->spaces = sum_of(spaces);
	detail->stops = sum_of(stops);
	detail->commas = sum_of(commas);
	detail->digits = sum_of(digits);
	detail->capitals = sum_of(capitals);
	detail->wide = sum_of(wide);
	detail->prices = sum_of(prices);
}

/* A copy that may be read past its end. */
static span padded(struct body_work *work, span text)
{
	work->scratch.size = 0;
	buffer_reserve(&work->scratch, 0);
	buffer_add(&work->scratch, span_head(text, SAMPLE_SIZE));
	return buffer_span(&work->scratch);
}

static uint16_t topic_of(stem word)
{
	return (uint16_t)(stem_hash(word) >> (64 - TOPIC_BITS));
}

/* Returns the roles of the text. */
static role_set add_uses(struct body_work *work, stem_uses uses, enum use use,
			 span text)
{
	struct stems stems = {0};
	role_set roles = stems_add_text(&stems, padded(work, text));

	for (size_t i = 0; i < stems.count; i++)
		uses[topic_of(stems.items[i])] |= use;
	return roles;
}

static void read_words(struct body_work *work, struct body_detail *detail,
		       span text, const stem_uses uses)
{
	unsigned in_title = 0, in_description = 0, in_site = 0, topics = 0;
	struct stems stems;

	stems.count = 0;
	detail->text_roles = (uint16_t)stems_add_text(&stems, text);
	detail->meaning = stems_weigh(work, &stems);
	for (size_t i = 0; i < stems.count; i++) {
		uint16_t topic = topic_of(stems.items[i]);
		bool is_long = stems.items[i] >> 40 & 0xFF;

		in_title += uses[topic] & USE_TITLE;
		in_description += uses[topic] & USE_DESCRIPTION;
		in_site += uses[topic] & USE_SITE;
		detail->topics[topics] = topic;
		topics += is_long & (topics < TOPIC_LIMIT - 1);
	}
	detail->stem_count = (uint8_t)stems.count;
	detail->topic_count = (uint8_t)topics;
	detail->in_title = (uint8_t)(in_title / USE_TITLE);
	detail->in_description = (uint8_t)(in_description / USE_DESCRIPTION);
	detail->in_site = (uint8_t)(in_site / USE_SITE);
}

/* The words of its URL, and what Open Graph calls it. */
void stems_add_page(struct stems *stems, struct body_work *work,
		    struct page *page)
{
	stems_add_name(stems, padded(work, page_meta(page, "og:type")),
		       STEM_FIRST);
	stems_add_name(stems, padded(work, page_own_url(page)), STEM_ADDRESS);
}

void texts_find_twins(struct body *body)
{
	struct body_work *work = body->work;
	struct body_detail *details = work->details.items;
	struct numbering *numbering = &work->numbering;

	numbering_reset(numbering, body->blocks.count);
	for (uint32_t i = 0; i < body->blocks.count; i++) {
		/* So that a text's number is the index of its first block. */
		numbering->count = i;
		details[i].twin =
			numbering_of(numbering, hash_span(block_text(body, i)));
		if (details[details[i].twin].copies < UINT16_MAX)
			details[details[i].twin].copies++;
	}
}

static bool is_quoted(const struct body_detail *detail)
{
	return detail->in_description >= 8 &&
	       detail->in_description * 3 >= detail->stem_count * 2;
}

void texts_measure(struct body *body, struct page *page,
		   const struct title *title)
{
	struct body_work *work = body->work;
	stem_uses uses = {0};
	struct stems stems = {0};

	work->lead = 0;
	work->title = title->text;
	work->title_roles = add_uses(work, uses, USE_TITLE, title->text);
	add_uses(work, uses, USE_SITE, title->site);
	add_uses(work, uses, USE_DESCRIPTION,
		 page_meta(page, "og:description description"));
	for (size_t i = 0; i < body->blocks.count; i++) {
		struct body_detail *detail = &work->details.items[i];
		span text = block_text(body, i);

		if (detail->is_boilerplate)
			continue;
		count_characters(detail, span_head(text, SAMPLE_SIZE));
		read_ends(detail, text);
		read_words(work, detail, text, uses);
		if (!work->lead && i >= work->headline && is_quoted(detail))
			work->lead = (uint32_t)i + 1;
	}
	stems_add_page(&stems, work, page);
	stems_weigh(work, &stems);
	stems_weigh_page(work);
}
