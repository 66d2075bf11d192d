/*
 * The script settles many languages. Among those that share one, each word
 * votes for the languages that it is a stop word of, and for those that have
 * its letters. Where that vote is not sure, CLD2 is asked.
 */
#include "text/words/language.h"

#include "core/memory.h"
#include "text/words/character.h"
#include "text/words/language_model.h"
#include "text/words/stop.h"
#include "text/words/words.h"

#define WINDOW_SIZE 200
#define WINDOW_COUNT 8
#define CLEAR_LEAD (6 * WORD_VOTES)
/* In bytes. A shorter text tells CLD2 no more than it tells the vote. */
#define LEAST_MODEL_SIZE 100
#define LIST_LIMIT (8 * sizeof(list_set))

enum { LETTER_VOTES = 1, WORD_VOTES = 2 };
enum { LATIN, HAN, KANA };

/* Those with no language are shared by several. */
static const struct {
	uint32_t first, last;
	struct language language;
} scripts[] = {
	[LATIN] = {0x0041, 0x024F},
	[HAN] = {0x3400, 0x9FFF, {"zh"}},
	[KANA] = {0x3040, 0x30FF, {"ja"}},
	{0x0400, 0x052F}, /* Cyrillic */
	{0x0600, 0x06FF}, /* Arabic */
	{0x0900, 0x097F}, /* Devanagari */
	{0xAC00, 0xD7A3, {"ko"}},
	{0x0370, 0x03FF, {"el"}},
	{0x0530, 0x058F, {"hy"}},
	{0x0590, 0x05FF, {"he"}},
	{0x0980, 0x09FF, {"bn"}},
	{0x0A00, 0x0A7F, {"pa"}},
	{0x0A80, 0x0AFF, {"gu"}},
	{0x0B00, 0x0B7F, {"or"}},
	{0x0B80, 0x0BFF, {"ta"}},
	{0x0C00, 0x0C7F, {"te"}},
	{0x0C80, 0x0CFF, {"kn"}},
	{0x0D00, 0x0D7F, {"ml"}},
	{0x0D80, 0x0DFF, {"si"}},
	{0x0E00, 0x0E7F, {"th"}},
	{0x0E80, 0x0EFF, {"lo"}},
	{0x0F00, 0x0FFF, {"bo"}},
	{0x1000, 0x109F, {"my"}},
	{0x10A0, 0x10FF, {"ka"}},
	{0x1200, 0x137F, {"am"}},
	{0x1780, 0x17FF, {"km"}},
};

/* A language, and a close one that its texts are taken for. */
static const char relatives[] =
	"an:es as:bn ast:es ast:gl bho:hi ceb:tl ckb:fa crh:tr dz:bo fo:is fy:nl "
	"gsw:de jv:id lb:de mai:hi nds:de oc:ca oc:fr ps:fa sco:en su:id ti:am "
	"wuu:zh yi:he bs:sr hr:sr id:ms ms:id sr:bs sr:hr ckb:ku";

/* Scripts that name one language above, but that others use too. */
static const char shared_scripts[] = "am bn bo he my";

/* Languages with a list that are never, or always, in the Latin script. */
static const char never_latin[] =
	"ar be bg bn el fa he hi ja ko mk mr ne ru ta th uk ur zh";
static const char either_script[] = "az bs cnr kk prs sh sr yue";

/* Of languages with equal votes, the first here wins. */
static const struct language by_use[] = {
	{"en"}, {"es"}, {"de"}, {"fr"}, {"pt"}, {"it"}, {"ru"},
	{"nl"}, {"pl"}, {"id"}, {"hi"}, {"sv"}, {"cs"}, {"hr"},
};

struct evidence {
	unsigned script_bytes[COUNT_OF(scripts)];
	/* For Latin words, and for all others: many texts quote English. */
	struct poll {
		unsigned short votes[LIST_LIMIT];
		/* Different ones, or "mi" down a table would be Italian. */
		unsigned short words, stop_words[LIST_LIMIT];
	} polls[2];
	bool seen[1024]; /* by hash */
	/* A window's words wait here, so that their look-ups overlap. */
	struct ballot {
		uint64_t hash;
		struct poll *poll;
		bool is_letter;
	} ballots[WINDOW_SIZE];
	size_t ballot_count;
};

struct verdict {
	struct language language;
	const struct poll *poll; /* NULL if the script settled it */
	unsigned votes;          /* or the bytes in that script */
	unsigned lead;
	list_set leaders;
	unsigned latin_bytes, all_bytes;
};

static void count_script(struct evidence *evidence, uint32_t c, size_t bytes)
{
	for (size_t i = 0; i < COUNT_OF(scripts); i++) {
		if (character_in(c, scripts[i].first, scripts[i].last)) {
			evidence->script_bytes[i] += bytes;
			return;
		}
	}
}

static void add_to(unsigned short *counts, list_set lists, unsigned amount)
{
	for (; lists; lists &= lists - 1)
		counts[__builtin_ctzll(lists)] += amount;
}

static list_set lists_with_letters(span word)
{
	list_set all = ~(list_set)0;
	for (const char *at = word.data, *end = span_end(word); at != end;) {
		const char *start = at;
		if (utf8_next(&at, end) < 0x80)
			continue;
		list_set lists =
			stop_lists_with_letter(span_between(start, at));
		if (lists)
			all &= lists;
	}
	return ~all ? all : 0;
}

static void weigh_word(struct evidence *evidence, span word)
{
	uint32_t first = character_first(word);
	if (first < 'A')
		return;
	count_script(evidence, first, word.size);
	if (first > scripts[LATIN].last && !character_in(first, U'Ѐ', U'ॿ'))
		return;
	struct poll *poll = &evidence->polls[first > scripts[LATIN].last];
	uint64_t hash = hash_span(word);
	stop_lists_prefetch(hash);
	evidence->ballots[evidence->ballot_count++] =
		(struct ballot){hash, poll, word.size == 1};
	add_to(poll->votes, lists_with_letters(word), LETTER_VOTES);
}

static void cast_ballots(struct evidence *evidence)
{
	for (size_t i = 0; i < evidence->ballot_count; i++) {
		struct ballot ballot = evidence->ballots[i];
		list_set lists = stop_lists_suggested(ballot.hash);
		/* A lone letter is as likely an initial or a label as a word.
		 */
		add_to(ballot.poll->votes, lists,
		       ballot.is_letter ? LETTER_VOTES : WORD_VOTES);
		bool *seen =
			&evidence->seen[ballot.hash % COUNT_OF(evidence->seen)];
		if (!ballot.is_letter && !*seen) {
			*seen = true;
			ballot.poll->words++;
			add_to(ballot.poll->stop_words, lists, 1);
		}
	}
	evidence->ballot_count = 0;
}

static void weigh_run(struct evidence *evidence, span run)
{
	for (const char *at = run.data, *end = span_end(run); at != end;)
		count_script(evidence, utf8_next(&at, end), 3);
}

/* A window starts and ends between words, where there are spaces. */
static span window_of(span text, size_t start)
{
	span window = span_head(span_skip(text, start), WINDOW_SIZE);
	const char *first = span_find_byte(window, ' ');
	const char *last = memrchr(window.data, ' ', window.size);
	if (!first || last - first < WINDOW_SIZE / 2)
		return window;
	bool ends_text = span_end(window) == span_end(text);
	return span_between(start ? first : window.data,
			    ends_text ? span_end(text) : last);
}

static struct verdict count_votes(const struct poll *poll)
{
	struct verdict verdict = {.poll = poll};
	unsigned second = 0;
	for (size_t i = 0; i < LIST_LIMIT; i++) {
		unsigned votes = poll->votes[i];
		second = MAXIMUM(second, MINIMUM(votes, verdict.votes));
		if (votes > verdict.votes) {
			verdict.votes = votes;
			verdict.leaders = 0;
		}
		if (votes && votes == verdict.votes)
			verdict.leaders |= (list_set)1 << i;
	}
	verdict.lead = verdict.votes - second;
	if (!verdict.leaders)
		return verdict;
	verdict.language = stop_list_language(__builtin_ctzll(verdict.leaders));
	for (size_t i = 0; !verdict.lead && i < COUNT_OF(by_use); i++) {
		if (stop_list_of(by_use[i]) & verdict.leaders) {
			verdict.language = by_use[i];
			break;
		}
	}
	return verdict;
}

static struct verdict judge(const struct evidence *evidence)
{
	const unsigned *bytes = evidence->script_bytes;
	/* Chinese may quote a few kana; Japanese is a third kana or more. */
	size_t best = bytes[KANA] * 8 > bytes[HAN] ? KANA : HAN;
	unsigned most = bytes[HAN] + bytes[KANA];
	for (size_t i = KANA + 1; i < COUNT_OF(scripts); i++) {
		if (bytes[i] > most) {
			most = bytes[i];
			best = i;
		}
	}
	if (bytes[LATIN] >= most)
		return count_votes(&evidence->polls[0]);
	if (!scripts[best].language.code[0])
		return count_votes(&evidence->polls[1]);
	return (struct verdict){scripts[best].language, NULL, most, most};
}

/* Reads windows from all over the text, until one language is well ahead. */
static struct verdict examine(span text, struct evidence *evidence)
{
	static const unsigned char order[WINDOW_COUNT] = {4, 1, 6, 2,
							  0, 5, 3, 7};
	size_t step = MAXIMUM(text.size / WINDOW_COUNT, WINDOW_SIZE), read = 0;
	struct word_reader reader = {0};
	struct verdict verdict = {.poll = evidence->polls};
	for (size_t i = 0; i < WINDOW_COUNT; i++) {
		if (order[i] * step >= text.size)
			continue;
		reader.rest = window_of(text, order[i] * step);
		for (span word; (word = words_read(&reader)).size;)
			(reader.unspaced ? weigh_run : weigh_word)(evidence,
								   word);
		cast_ballots(evidence);
		verdict = judge(evidence);
		if (++read >= 3 && verdict.lead >= CLEAR_LEAD)
			break;
	}
	buffer_free(&reader.word);
	verdict.latin_bytes = evidence->script_bytes[LATIN];
	for (size_t i = 0; i < COUNT_OF(scripts); i++)
		verdict.all_bytes += evidence->script_bytes[i];
	return verdict;
}

static bool is_relative(struct language declared, struct language found)
{
	char pair[2 * sizeof declared.code];
	stpcpy(stpcpy(stpcpy(pair, declared.code), ":"), found.code);
	return span_is_among(span_of(pair), relatives);
}

static unsigned percent_stopped(const struct poll *poll, list_set list)
{
	return 100 * poll->stop_words[__builtin_ctzll(list)] /
	       MAXIMUM(poll->words, 1);
}

static bool overrules(const struct verdict *verdict, struct language declared)
{
	const unsigned long_heading = 120; /* bytes */
	list_set list = stop_list_of(declared);
	if (list ? list == stop_list_of(verdict->language)
		 : is_relative(declared, verdict->language))
		return false;
	if (!verdict->poll) {
		/* A Japanese or Korean heading may be all Han. */
		bool uses_han = strstr("ja ko", declared.code) &&
				!strcmp(verdict->language.code, "zh");
		return !uses_han || verdict->votes >= long_heading;
	}
	if (!list)
		return verdict->votes >= 8 * WORD_VOTES &&
		       percent_stopped(verdict->poll, verdict->leaders) >= 25;
	unsigned votes = verdict->poll->votes[__builtin_ctzll(list)];
	unsigned proof =
		verdict->poll->stop_words[__builtin_ctzll(verdict->leaders)];
	return proof >= 3 && verdict->votes >= votes + 3 * WORD_VOTES &&
	       votes * 4 <= verdict->votes * 3;
}

/* Any language without a list shares a few short words with some list. */
static bool is_plausible(const struct verdict *verdict)
{
	return verdict->votes &&
	       (!verdict->poll ||
		percent_stopped(verdict->poll, verdict->leaders) >= 5);
}

/* A long text without the stop words of a language is in some other one. */
static bool rules_out(const struct verdict *verdict, struct language declared)
{
	list_set list = stop_list_of(declared);
	return list && verdict->poll && verdict->poll->words >= 100 &&
	       percent_stopped(verdict->poll, list) < 1;
}

static bool is_among(struct language language, const char *codes)
{
	return language.code[0] && span_is_among(span_of(language.code), codes);
}

/* A template's "en-US" says nothing of a text in Cyrillic. */
static bool has_other_script(const struct verdict *verdict,
			     struct language declared)
{
	if (!stop_list_of(declared) || is_among(declared, either_script))
		return false;
	return is_among(declared, never_latin)
		       ? verdict->all_bytes >= LEAST_MODEL_SIZE &&
				 verdict->latin_bytes == verdict->all_bytes
		       : verdict->all_bytes >= 12 &&
				 verdict->latin_bytes * 3 < verdict->all_bytes;
}

static struct language decide_by_vote(const struct verdict *verdict,
				      struct language claim)
{
	if (!is_plausible(verdict))
		return rules_out(verdict, claim) ? (struct language){""}
						 : claim;
	if (claim.code[0])
		return overrules(verdict, claim) ? verdict->language : claim;
	bool enough = verdict->votes >= (verdict->lead ? 2 : 4) * WORD_VOTES;
	return enough ? verdict->language : claim;
}

/* The page's own word makes up for a thinner vote. */
static bool is_sure(const struct verdict *verdict, struct language claim)
{
	if (!verdict->poll)
		return !is_among(verdict->language, shared_scripts) ||
		       !strcmp(claim.code, verdict->language.code);
	if (!verdict->leaders)
		return false;
	unsigned percent = percent_stopped(verdict->poll, verdict->leaders);
	return stop_list_of(claim) & verdict->leaders
		       ? percent >= 15
		       : percent >= 30 && verdict->lead >= CLEAR_LEAD;
}

static bool are_akin(struct language a, struct language b)
{
	return !strcmp(a.code, b.code) || stop_list_of(a) & stop_list_of(b);
}

static bool lacks_words(const struct verdict *verdict, struct language declared)
{
	list_set list = stop_list_of(declared);
	return list && verdict->poll->words >= 30 &&
	       percent_stopped(verdict->poll, list) < 10;
}

static struct language decide_by_model(const struct verdict *verdict,
				       struct language claim, span text)
{
	struct language_opinion opinion = language_ask_model(text);
	struct language found = opinion.language;
	struct language voted = decide_by_vote(verdict, claim);
	if (claim.code[0] && found.code[0] &&
	    (are_akin(claim, found) || is_relative(claim, found)))
		return claim;
	if (!verdict->poll)
		return opinion.is_sure || !are_akin(voted, claim) ? found
								  : claim;
	if (opinion.is_sure)
		return found;
	/* Each of the two takes an unknown language for some relative. */
	if (verdict->leaders && are_akin(found, verdict->language) &&
	    percent_stopped(verdict->poll, verdict->leaders) >= 20)
		return found;
	return are_akin(voted, claim) && !lacks_words(verdict, claim)
		       ? claim
		       : (struct language){""};
}

struct language language_detect(span text, span declared)
{
	struct evidence evidence = {0};
	struct verdict verdict = examine(text, &evidence);
	struct language claim = language_of_tag(declared);
	if (has_other_script(&verdict, claim))
		claim = (struct language){""};
	return text.size < LEAST_MODEL_SIZE || is_sure(&verdict, claim)
		       ? decide_by_vote(&verdict, claim)
		       : decide_by_model(&verdict, claim, text);
}

struct language language_guess(span text)
{
	struct evidence evidence = {0};
	return examine(text, &evidence).language;
}
