#include "unit.h"

#include "core/charset/charset.h"
#include "core/memory.h"

static struct buffer storage;

static void assert_ending(const char *bytes, const char *content_type,
			  const char *wanted)
{
	span text = charset_decode_page(span_of(bytes), span_of(content_type),
					&storage);
	if (!span_ends(text, wanted))
		fail_msg("wanted …%s, got %.*s", wanted, SPAN_FORMAT(text));
}

TEST(a_bom_comes_first)
{
	assert_span(charset_decode_page((span){"\xFF\xFE"
					       "a\0\xE9\0",
					       6},
					span_of("charset=koi8-r"), &storage),
		    "aé");
	assert_span(charset_decode_page((span){"\xFE\xFF\0a\xD8\0\0b", 8},
					NO_SPAN, &storage),
		    "a\uFFFDb");
	assert_span(charset_decode_page(span_of("\xEF\xBB\xBFé\xE9"),
					span_of("charset=latin1"), &storage),
		    "é\uFFFD");
}

TEST(valid_utf8_beats_a_label)
{
	assert_ending("<meta charset=gbk>é", "text/html; charset=latin1", ">é");
}

TEST(the_header_beats_the_meta)
{
	assert_ending("<meta charset=latin1>\xC4\xC1",
		      "text/html;Charset=\"KOI8-R\"", ">да");
	assert_ending("<meta charset=koi8-r>\xC4\xC1",
		      "text/html; charset=utf-7", ">да");
	assert_ending(
		"<!-- <meta charset=gbk> --><a title='<meta charset=gbk>'><META HTTP-EQUIV=Content-Type CONTENT='text/html; charset=koi8-r'>\xC4\xC1",
		NULL, ">да");
}

TEST(a_meta_beats_a_script_and_an_xml_declaration)
{
	assert_ending(
		"<script>w('<meta charset=gbk>')</SCRIPT><meta charset=koi8-r>\xC4\xC1",
		NULL, ">да");
	assert_ending(
		"<?xml version='1.0' encoding='iso-8859-2'?><p>\xB3\xF3\x64\xBC",
		NULL, ">łódź");
	assert_ending("<?xml encoding='latin1'?><meta charset=koi8-r>\xC4\xC1",
		      NULL, ">да");
}

TEST(labels_mean_what_they_do_in_browsers)
{
	assert_ending("<meta charset=gb2312>\xD6\xEC\xE9\x46\xBB\xF9\xA2\xE3",
		      NULL, ">朱镕基€");
	assert_ending("<meta charset=iso-8859-1>\x93\x80\x9C\x81", NULL,
		      ">“€œ\xC2\x81");
	assert_ending("<meta charset=ks_c_5601-1987>\x8C\x63", NULL, ">똠");
	assert_ending("<meta charset=windows-1255>\xF9\xEC\xE5\xED", NULL,
		      ">שלום");
	assert_ending("<meta charset=iso-2022-jp>\033$BF|K\\\033(B", NULL,
		      ">日本");
	assert_ending("<meta charset=sjis>\x93\xFA\x96", NULL, ">日\x1A");
	assert_ending("<meta charset=utf-16>\xE9", NULL, ">\uFFFD");
}

TEST(a_page_without_a_label_is_guessed)
{
	assert_ending(
		"<p>\xCF\xE0\xF0\xEE\xEC \xE1\xF3\xE4\xE5\xF2 \xF5\xEE\xE4\xE8\xF2\xFC \xED\xE0 \xEE\xF1\xF2\xF0\xEE\xE2 \xE2\xF1\xFE \xE7\xE8\xEC\xF3",
		NULL, "Паром будет ходить на остров всю зиму");
}

TEST(binary_is_told_from_text)
{
	assert_true(
		charset_is_binary((span){"\x89PNG\r\n\x1A\n\0\0\0\rIHDR", 16}));
	assert_false(charset_is_binary((span){"<p>one\0stray", 12}));
}

int main(void)
{
	const struct CMUnitTest tests[] = {
		cmocka_unit_test(a_bom_comes_first),
		cmocka_unit_test(valid_utf8_beats_a_label),
		cmocka_unit_test(the_header_beats_the_meta),
		cmocka_unit_test(a_meta_beats_a_script_and_an_xml_declaration),
		cmocka_unit_test(labels_mean_what_they_do_in_browsers),
		cmocka_unit_test(a_page_without_a_label_is_guessed),
		cmocka_unit_test(binary_is_told_from_text),
	};
	int failed = cmocka_run_group_tests(tests, NULL, NULL);
	buffer_free(&storage);
	return failed;
}
