#include "extract/author/byline.h"

#include <utf8proc.h>

#include "core/memory.h"
#include "core/utf8.h"
#include "extract/author/chinese_byline.h"
#include "text/words/words.h"

#define NAME_SIZE_LIMIT 120

/* Lists of phrases, separated by `|`, in which the case of ASCII is ignored. */

/* These mark a name at the start of a clause, or after one of `deeds`. */
static const char prepositions[] = "by|von|par|por|door|av|af|da|przez|بقلم";

static const char deeds[] =
	"written|posted|published|words|story|text|reported|reporting|article|"
	"geschrieben|verfasst|veröffentlicht|gepostet|erstellt|eingestellt|beitrag|artikel|"
	"kommentar|gastbeitrag|interview|écrit|Écrit|publié|rédigé|escrito|"
	"bewertung|gespeichert|submitted|started|publicado|scritto|geschreven|skrevet|skrivet";

/* These mark a name before a colon. */
static const char nouns[] =
	"authors|author|writer|reporter|byline|words|interview|autorin|autoren|autore|autora|autor|auteur|text|tekst|"
	"texte|texto|yazar|penulis|автор|Автор|लेखक";

/* In scripts without spaces, these do so before any mark. */
static const char wide_nouns[] =
	"作者|记者|記者|撰文|撰稿|著者|執筆|执笔|笔人|稿人|筆者";

/* What follows these is about the name, or is something else. */
static const char endings[] =
	"on|am|vom|um|le|updated|published|posted|last|aktualisiert|"
	"veröffentlicht|follow|share|view|read|more|is|ist|reviewed|edited|"
	"date|datum|about|Über|sponsored|publiziert|illustration|foto|fotos|photo|"
	"says|wrote|sagt|schrieb|schreef|skrev|escribió|napisał|написал|пишет|"
	"photos|visit|email|e-mail|contact|twitter|facebook|linkedin|instagram|报道|報導|整合|整理";

/* The same, but these may follow one word in the name of an organisation. */
static const char late_endings[] = "in|im|at|for|für|with|from|el";

/* Before a number, these start a date. */
static const char date_words[] =
	"jan|feb|mar|apr|may|jun|jul|aug|sep|oct|nov|dec|mon|tue|wed|thu|fri|"
	"sat|sun";

/* After a comma, one of these makes the rest a role. */
static const char roles[] =
	"editor|writer|reporter|correspondent|director|manager|head|senior|"
	"founder|ceo|expert|specialist|contributor|columnist|staff|of|journalist|"
	"analyst|producer|professor|president|officer|coordinator|engineer|"
	"consultant|critic|chief|co-founder|freelance|redakteur|redakteurin|"
	"korrespondent|korrespondentin|journaliste|periodista";

/* These are written small inside a name. */
static const char particles[] =
	"van|der|den|de|del|della|la|le|di|da|dos|du|al|bin|ten|ter|zu";

static const char conjunctions[] = "and|und|et|&";

/* No person's name has one of these. */
static const char organisations[] =
	"the|news|media|team|staff|group|inc|inc.|ltd|ltd.|llc|gmbh|ag|e.v.|co.|"
	"company|corporation|corp.|broadcasting|publishing|publishers|press|"
	"publications|newspapers|network|association|society|institute|trust|"
	"university|college|foundation|agency|council|department|ministry|"
	"office|service|services|limited|holdings|magazine|journal|times|daily|"
	"online|digital|radio|tv|editors|editorial|desk|newsroom|redaktion|"
	"verlag|zeitung|stiftung|deutsche|rédaction|redacción|redazione|"
	"redactie|redação|blog|topic|all|alle|link|scholar|profile|posts";

static const char nobodies[] =
	"admin|administrator|author|authors|autor|by|user|guest|unknown|null|"
	"none|undefined|n/a|anonymous|webmaster|about|about the author|"
	"super user|name|and|und|wordpress|佚名|未知";

/* The size of the first phrase that the text starts with, or 0. */
static size_t phrase_at(span text, const char *phrases, bool whole_words)
{
	if (!text.size || !*text.data)
		return 0;
	for (const char *phrase = phrases;
	     (phrase = strchr(phrase, ascii_lower(*text.data))); phrase++) {
		if (phrase > phrases && phrase[-1] != '|')
			continue;
		size_t size = strchrnul(phrase, '|') - phrase;
		if (span_equal_nocase(span_head(text, size),
				      (span){phrase, size}) &&
		    (!whole_words || size == text.size ||
		     text.data[size] == ' ' || text.data[size] == ':'))
			return size;
	}
	return 0;
}

static span skip_marks(span text)
{
	while (text.data && text.size) {
		const char *next = text.data;
		uint32_t c = utf8_next(&next, span_end(text));
		if (c != ' ' && c != ':' && c != '/' && c != '|' && c != '-' &&
		    c != '@' && c != ',' && c != U'：' && c != U'／' &&
		    c != U'｜' && c != U'丨' && c != U'–' && c != U'—' &&
		    c != U'·' && c != U'•' && c != U'】')
			break;
		text = span_between(next, span_end(text));
	}
	return text;
}

static bool is_one_of(span word, const char *phrases)
{
	return word.size && phrase_at(word, phrases, true) == word.size;
}

/* What follows the first of `wide_nouns` that is a label, or absent. */
static span after_wide_label(span text)
{
	for (size_t at = 3; at < text.size; at++) {
		span rest = span_skip(text, at);
		if ((unsigned char)text.data[at - 3] < 0xE4 ||
		    skip_marks(rest).data == rest.data)
			continue;
		/* 文, for "text", ends many words too. */
		bool starts_word = at < 6 ||
				   (unsigned char)text.data[at - 6] < 0xE4 ||
				   (unsigned char)text.data[at - 6] > 0xE9;
		if ((at >= 6 &&
		     phrase_at(span_skip(text, at - 6), wide_nouns, false)) ||
		    (starts_word && span_starts(span_skip(text, at - 3), "文")))
			return skip_marks(rest);
	}
	return NO_SPAN;
}

/* The point of an initial or a title, as in "Dr. von Berg", ends nothing. */
static bool ends_clause(span word)
{
	if (!word.size || !words_has_letter_or_digit(word))
		return true;
	unsigned char last = span_end(word)[-1];
	return last < 'A' && (last != '.' || word.size > 5);
}

span byline_after_label(span text)
{
	span rest = text, previous = NO_SPAN;
	if (span_is_nocase(text, "author") || span_is_nocase(text, "autor"))
		return span_skip(text, text.size);
	for (span word; (word = span_next_word(&rest)).size; previous = word) {
		span tail = word, head = span_cut(&tail, ':');
		if ((tail.data &&
		     is_one_of(head.size ? head : previous, nouns)) ||
		    (is_one_of(head, prepositions) &&
		     (is_one_of(previous, deeds) ||
		      (ends_clause(previous) && !span_is_nocase(head, "da")))))
			return skip_marks(
				span_between(span_end(head), span_end(text)));
	}
	return after_wide_label(text);
}

/* Drops a label from the start of a text that is known to hold a name. */
static span skip_label(span text)
{
	span rest = text, first = span_next_word(&rest);
	if (is_one_of(first, nouns))
		return skip_marks(rest);
	bool is_labelled = phrase_at(text, prepositions, true) ||
			   phrase_at(text, deeds, true) ||
			   phrase_at(text, nouns, true);
	span after =
		is_labelled ? byline_after_label(text) : after_wide_label(text);
	return after.data ? after : text;
}

static bool ends_name(uint32_t c)
{
	return c == '|' || c == '(' || c == ')' || c == ':' || c == '[' ||
	       c == '<' || c == U'·' || c == U'•' || c == U'（' || c == U'）' ||
	       c == U'｜' || c == U'：' || c == U'，' || c == U'。' ||
	       c == U'】' || c == U'—' || c == U'–' || c == U'»' || c == U'©';
}

static bool starts_date(span text)
{
	for (int i = 0; i < 2 && phrase_at(text, date_words, false); i++) {
		span_next_word(&text);
		text = span_trim(text);
		if (text.size && ascii_is_digit(*text.data))
			return true;
	}
	return false;
}

static bool starts_role(span text)
{
	text = span_cut(&text, ',');
	for (span word; (word = span_next_word(&text)).size;)
		if (phrase_at(word, roles, true))
			return true;
	return false;
}

/* Whether the first word is an e-mail address or a user's handle. */
static bool starts_with_handle(span text)
{
	return span_find_byte(span_next_word(&text), '@');
}

static bool is_capitalised(span word)
{
	int32_t first = (int32_t)utf8_next(&word.data, word.data + word.size);
	utf8proc_category_t category = utf8proc_category(first);
	return category == UTF8PROC_CATEGORY_LU ||
	       category == UTF8PROC_CATEGORY_LO;
}

static bool starts_common_word(span text)
{
	span word = span_next_word(&text);
	return ascii_is_letter(*word.data) && !is_capitalised(word) &&
	       !is_one_of(word, particles) && !is_one_of(word, conjunctions);
}

/* Whether the name ends before the word that starts `rest`. */
static bool ends_before(span rest, size_t words_before)
{
	if (phrase_at(rest, endings, true))
		/* Le and Am are names too. */
		return rest.size < 3 || rest.data[2] != ' ' ||
		       !ascii_is_upper(*rest.data) || rest.data[1] == 'n';
	if (starts_date(rest))
		return true;
	return words_before &&
	       (ascii_is_digit(*rest.data) || starts_with_handle(rest) ||
		*rest.data == '/' || span_starts(rest, "- ") ||
		(rest.data[-2] == ',' &&
		 (starts_role(rest) ||
		  (words_before > 1 && starts_common_word(rest)))) ||
		(words_before > 1 && phrase_at(rest, late_endings, true)));
}

/* Whether a bracket holds initials or a nickname: "Ann (A.J.) Lee". */
static bool is_inside_name(span rest)
{
	span inside = span_cut(&rest, ')');
	if (!span_starts(rest, " ") || !inside.size || inside.size > 16 ||
	    (unsigned char)*inside.data < 'A')
		return false;
	rest = span_trim(rest);
	span after = rest, word = span_next_word(&after);
	return word.size > 1 && is_capitalised(word) && !ends_before(rest, 0) &&
	       !starts_role(rest) && !span_find_byte(word, ':');
}

/* A word before a colon is the next label, and is left out too. */
static span cut_name(span text)
{
	const char *at = text.data, *end = span_end(text), *word = at;
	size_t words = 0;
	for (uint32_t before = ' '; at < end;) {
		const char *here = at;
		uint32_t c = utf8_next(&at, end);
		if (before == ' ' && c != ' ') {
			if (ends_before(span_between(here, end), words++))
				return span_between(text.data, here);
			word = here;
		}
		if (c == '(' && is_inside_name(span_between(at, end))) {
			at = span_find_byte(span_between(at, end), ')') + 1;
			before = ')';
			continue;
		}
		/* The dot inside a foreign name in Chinese is no separator. */
		if (ends_name(c) && !(c == U'·' && before >= 0x2E80))
			return span_between(text.data, c == ':' || c == U'：'
							       ? word
							       : here);
		before = c;
	}
	return text;
}

static span drop_last_marks(span text)
{
	for (;;) {
		while (text.size && span_find_byte(span_of(" ,;-/"),
						   text.data[text.size - 1]))
			text.size--;
		const char *space =
			text.size ? memrchr(text.data, ' ', text.size) : NULL;
		if (!space || words_has_letter_or_digit(
				      span_between(space, span_end(text))))
			return text;
		text = span_between(text.data, space);
	}
}

span byline_name(span text)
{
	text = skip_marks(utf8_head(text, 4 * NAME_SIZE_LIMIT));
	if (span_find(text, span_of("://")))
		return NO_SPAN;
	text = cut_name(skip_label(text));
	text = chinese_trim(drop_last_marks(text));
	size_t digits = 0;
	for (size_t i = 0; i < text.size; i++)
		digits += ascii_is_digit(text.data[i]);
	if (text.size < 2 || text.size > NAME_SIZE_LIMIT ||
	    digits * 2 >= text.size || span_find_byte(text, '@') ||
	    span_find_byte(text, '{') || span_ends(text, "摄") ||
	    span_ends(text, "?") || !words_has_letter_or_digit(text) ||
	    is_one_of(text, nobodies))
		return NO_SPAN;
	return text;
}

span byline_proper_name(span text)
{
	span name = byline_name(text), rest = name;
	if (!name.data)
		return NO_SPAN;
	size_t words = 0, lower = 0;
	for (span word; (word = span_next_word(&rest)).size && word.data;
	     words++) {
		bool is_particle = is_one_of(word, particles);
		int32_t first = (int32_t)utf8_next(&word.data, span_end(word));
		bool is_lower =
			utf8proc_islower(first) || ascii_is_digit(*name.data);
		if (is_lower && !words)
			return NO_SPAN;
		lower += is_lower && !is_particle;
	}
	span list = name;
	bool is_wide = (unsigned char)*name.data >= 0xE3 &&
		       !chinese_cut_name(&list).data;
	return words > 9 || lower * 3 > words || (is_wide && name.size > 45)
		       ? NO_SPAN
		       : name;
}

static size_t count_words(span text)
{
	size_t count = 0;
	while (span_next_word(&text).size)
		count++;
	return count;
}

span byline_cut_name(span *names)
{
	span after = *names, before = span_cut(&after, ',');
	span rest = before, first = chinese_cut_name(&rest);
	if (first.data) {
		*names = span_between(rest.data, span_end(*names));
		return first;
	}
	for (span word; (word = span_next_word(&rest)).size;) {
		/* "Food and Drug Agency" is one, as is "Ann and Bo Lee". */
		span name = span_trim(span_between(before.data, word.data));
		if (!is_one_of(word, conjunctions) ||
		    (name.size &&
		     (count_words(name) < 2 || count_words(rest) < 2)))
			continue;
		if (span_is(word, "&") && name.size && !byline_is_person(name))
			continue;
		*names = span_between(rest.data, span_end(*names));
		return name;
	}
	*names = after;
	return span_trim(before);
}

bool byline_is_host(span name)
{
	const char *dot = name.size ? memrchr(name.data, '.', name.size) : NULL;
	if (!dot || span_find_byte(name, ' '))
		return false;
	span ending = span_between(dot + 1, span_end(name));
	return span_is_among(ending, "com org net info") ||
	       (ending.size == 2 && dot - name.data > 2);
}

bool byline_is_person(span name)
{
	span rest = span_cut(&name, ',');
	size_t words = 0;
	if (chinese_is_in(rest)) {
		span first = span_next_word(&rest);
		return chinese_is_name(first) ||
		       (first.size <= 12 && !span_find(first, span_of("网")) &&
			!span_find(first, span_of("报")) &&
			!span_find(first, span_of("社")));
	}
	for (span word; (word = span_next_word(&rest)).size;) {
		if ((is_one_of(word, particles) && !is_capitalised(word)) ||
		    is_one_of(word, conjunctions) || span_starts(word, "("))
			continue;
		if (!is_capitalised(word) || is_one_of(word, organisations))
			return false;
		words++;
	}
	return words >= 2 && words <= 6;
}

bool byline_ends_with_name(span text)
{
	span name = byline_name(text), last = NO_SPAN;
	if (span_end(name) != span_end(text))
		return false;
	while (name.data)
		last = byline_cut_name(&name);
	span rest = last, word = NO_SPAN;
	while (span_trim(rest).size)
		word = span_next_word(&rest);
	return byline_is_person(last) && !is_one_of(word, conjunctions) &&
	       !is_one_of(word, particles) && !span_ends(word, ".");
}

bool byline_starts_with_joint(span text)
{
	return span_starts(text, ",") || span_starts(text, "&amp;") ||
	       is_one_of(span_next_word(&text), conjunctions);
}
