#include "unit.h"

#include "core/memory.h"
#include "text/words/fold.h"
#include "text/words/stop.h"
#include "text/words/words.h"

static struct buffer out, text;
static struct word_reader reader;

static span words_of(span source)
{
	out.size = 0;
	reader.rest = source;
	for (span word; (word = words_read(&reader)).size;) {
		buffer_add_string(&out, out.size ? " " : "");
		buffer_add(&out, word);
	}
	return buffer_span(&out);
}

TEST(words_in_their_counted_form)
{
	static const char *const cases[][2] = {
		{"The Baker’s bakers' 'loaf'", "the baker bakers loaf"},
		{"L'État, jusqu’à d'autres", "état à autres"},
		{"we'll O'Brien c'mon aujourd'hui",
		 "we'll o'brien c'mon aujourd'hui"},
		{"3.14, 1,000. 2.x end.Next", "3.14 1,000 2 x end next"},
		{"U.S. J.K.Rowling", "u.s j.k rowling"},
		{"e-mail either/or a_b $5 👍️", "e mail either or a b 5"},
		{"cafe\u0301 ﬁsh ＡＢ１ 𝐁ig", "café fish ab1 big"},
		{"soft\u00ADhyphen zero\u200Bwidth", "softhyphen zero width"},
		{"ΟΔΟΣ Москва İz", "οδος москва iz"},
		{"note¹ CO₂ col·legi a·b", "note co₂ col·legi a b"},
		{"किसान। गेहूँ", "किसान गेहूँ"},
		{"می\u200Cشود مرحـــبا", "می\u200Cشود مرحبا"},
		{"צה\"ל \"של\"", "צה״ל של"},
		{"新iPhone发布，好", "新 iphone 发布 好"},
		{"bad\xFF"
		 "byte\xC3",
		 "bad byte"},
	};
	for (size_t i = 0; i < COUNT_OF(cases); i++)
		assert_span(words_of(span_of(cases[i][0])), cases[i][1]);
}

TEST(turkish_has_its_own_capitals_and_endings)
{
	reader.turkish = true;
	span words = words_of(span_of("IRMAK İzmir'de ILIK ve berrak akar"));
	reader.turkish = false;
	assert_span(words, "ırmak izmir ılık ve berrak akar");
}

/* A word alone is too short for the vector code, which the whole text takes. */
TEST(the_fast_path_agrees)
{
	static const char *const pieces[] = {
		"a",  "Word",   "l",  "7",  "fourteenLetter",
		" ",  " ",      " ",  ". ", ", ",
		".",  ",",      "'",  "\n", "é",
		"字", "\u0301", "#",  "[",  ")",
		"\"", ": ",     "- ", "，", "渡轮冬天开",
		"䷀",
	};
	struct buffer wanted = {0};
	uint64_t seed = 1;
	for (int round = 0; round < 20000; round++) {
		text.size = wanted.size = 0;
		for (int n = 0; n < 16; n++)
			buffer_add_string(
				&text,
				pieces[random_below(&seed, COUNT_OF(pieces))]);
		for (span rest = buffer_span(&text), word;
		     (word = words_next(&rest)).size;) {
			buffer_add_string(&wanted, wanted.size ? " " : "");
			buffer_add(&wanted, words_of(word));
		}
		assert_span(words_of(buffer_span(&text)),
			    buffer_string(&wanted));
	}
	buffer_free(&wanted);
}

TEST(letters_and_digits)
{
	assert_true(words_has_letter_or_digit(span_of("— ٣")));
	assert_true(words_has_letter_or_digit(span_of("「海」")));
	assert_false(words_has_letter_or_digit(span_of("*** → \u0301 👍")));
	assert_false(words_has_letter_or_digit(NO_SPAN));
}

TEST(folding)
{
	static const char *const cases[][2] = {
		{" L'Été, à New-York! ", "lete a new york"},
		{"Straße Łódź Ærø İı", "strasse lodz aero ii"},
		{"ΟΔΌΣ οδός Ёж", "οδοσ οδοσ еж"},
		{"U.S. ＵＳ", "us us"},
		{"مَرْحَبًا שָׁלוֹם", "مرحبا שלום"},
		{"你好，世界 2024 年", "你好世界2024年"},
		{"が ｶﾞ", "がガ"},
		{"한국 किसान", "한국 किसान"},
		{"?!", ""},
	};
	for (size_t i = 0; i < COUNT_OF(cases); i++) {
		out.size = 0;
		fold_add(&out, span_of(cases[i][0]));
		assert_span(buffer_span(&out), cases[i][1]);
	}
}

TEST(tags)
{
	static const char *const cases[][2] = {
		{" pt-BR", "pt"}, {"DE_de.UTF-8", "de"}, {"iw", "he"},
		{"eng", "en"},    {"English", "en"},     {"jp", "ja"},
		{"kr", "ko"},     {"fil", "fil"},        {"und", ""},
		{"zz", ""},       {"x-default", ""},     {"{{lang}}", ""},
		{"", ""},
	};
	for (size_t i = 0; i < COUNT_OF(cases); i++) {
		struct language language =
			language_of_tag(span_of(cases[i][0]));
		assert_string_equal(language.code, cases[i][1]);
	}
	assert_true(stop_list_of((struct language){"nb"}) ==
		    stop_list_of((struct language){"no"}));
	assert_false(stop_list_of((struct language){"cy"}));
}

static void assert_language(const char *source, const char *declared,
			    const char *wanted)
{
	struct language found =
		language_detect(span_of(source), span_of(declared));
	if (strcmp(found.code, wanted) != 0)
		fail_msg("\"%s\" in place of \"%s\" for %s", found.code, wanted,
			 source);
}

TEST(the_text_beats_a_wrong_label)
{
	static const char *const cases[][2] = {
		{"en",
		 "The ferry will run all winter, and those who use it are glad."},
		{"de",
		 "Die Fähre wird auch im Winter fahren, und das ist für alle gut."},
		{"fr",
		 "Le bac sera en service tout l'hiver, et c'est une joie pour les îles."},
		{"es",
		 "El barco sigue en invierno, y eso es muy bueno para los que viven allí."},
		{"pt",
		 "O barco não vai parar no inverno, e isso é muito bom para os que lá vivem."},
		{"pl",
		 "Prom będzie pływał także zimą, bo jest to ważne dla tych, którzy tam są."},
		{"ru",
		 "Паром будет ходить и зимой, потому что это важно для всех, кто там живёт."},
		{"uk",
		 "Пором буде ходити й узимку, бо це дуже важливо для всіх, хто там живе."},
		{"ar",
		 "سوف تعمل العبارة في الشتاء لأن هذا مهم لكل من يعيش على الجزيرة."},
		{"hi", "नाव सर्दियों में भी चलेगी, और यह सब के लिए अच्छा है।"},
		{"el", "Το πλοίο θα ταξιδεύει όλο τον χειμώνα."},
		{"zh", "海岛渡轮将在冬季继续运营 (Ferry)。"},
		{"ja", "島のフェリーは冬も運航する。"},
		{"ko", "섬으로 가는 배는 겨울에도 다닌다."},
		{"th", "เรือข้ามฟากจะให้บริการตลอดฤดูหนาว"},
	};
	for (size_t i = 0; i < COUNT_OF(cases); i++) {
		assert_language(cases[i][1], NULL, cases[i][0]);
		assert_language(cases[i][1], i ? "en-US" : "de", cases[i][0]);
	}
}

TEST(a_label_stands_where_the_text_does_not_refute_it)
{
	assert_language("", "de-AT", "de");
	assert_language("The Beatles", "de", "de");
	assert_language("東京都知事選挙", "ja", "ja");
	assert_language(
		"Ferja skal gå hele vinteren, og det er bra for alle som bor der.",
		"nb", "nb");
	assert_language(
		"Bydd y fferi yn rhedeg drwy'r gaeaf i bawb ar yr ynys.", "cy",
		"cy");
	assert_language("די פֿערי וועט פֿאָרן", "yi", "yi");
	assert_language(
		"It was said that they would be here with us, but none of them came.",
		"cy", "en");
}

static const char *repeated(const char *phrase)
{
	text.size = 0;
	for (int i = 0; i < 200; i++)
		buffer_add_string(&text, phrase);
	return buffer_string(&text);
}

TEST(thin_evidence_names_no_language)
{
	assert_language("", NULL, "");
	assert_language("Harbour Board 2024", NULL, "");
	assert_language(repeated("Trail 3 mi in Park "), "en", "en");
	assert_language(repeated("Das Boot ist auch im Hafen. "), "en", "de");
	text.size = 0;
	for (int i = 0; i < 200; i++)
		buffer_printf(&text, "fferi%d ", i);
	assert_language(buffer_string(&text), "en", "");
	struct language guess = language_guess(span_of("Man dies in war"));
	assert_string_equal(guess.code, "en");
}

int main(void)
{
	const struct CMUnitTest tests[] = {
		cmocka_unit_test(words_in_their_counted_form),
		cmocka_unit_test(turkish_has_its_own_capitals_and_endings),
		cmocka_unit_test(the_fast_path_agrees),
		cmocka_unit_test(letters_and_digits),
		cmocka_unit_test(folding),
		cmocka_unit_test(tags),
		cmocka_unit_test(the_text_beats_a_wrong_label),
		cmocka_unit_test(
			a_label_stands_where_the_text_does_not_refute_it),
		cmocka_unit_test(thin_evidence_names_no_language),
	};
	return cmocka_run_group_tests(tests, NULL, NULL);
}
