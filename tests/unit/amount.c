#include <stdio.h>

#include "page/prices.h"
#include "text/amount/currency.h"
#include "unit.h"

static void check(const char *language, const char *text,
		  enum amount_kind wanted, double number)
{
	struct amount amount;
	struct amount_locale locale =
		amount_locale_of(span_of(language), NO_SPAN);
	enum amount_kind kind = amount_read(span_of(text), &locale, &amount);
	if (kind != wanted || (kind && amount.number != number))
		fail_msg("%s: kind %d, %.17g", text, kind, amount.number);
}

TEST(amounts_are_read_as_pages_write_them)
{
	static const struct {
		const char *text;
		enum amount_kind kind;
		double number;
	} cases[] = {
		{"12", AMOUNT_ALONE, 12},
		{" -0.5 ", AMOUNT_ALONE, -0.5},
		{"$.99", AMOUNT_ALONE, 0.99},
		{"-$5", AMOUNT_ALONE, -5},
		{"−5 %", AMOUNT_ALONE, -5},
		{"1.5e3", AMOUNT_ALONE, 1500},
		{"$1,299.00", AMOUNT_ALONE, 1299},
		{"1.299,50 €", AMOUNT_ALONE, 1299.5},
		{"12,50 €", AMOUNT_ALONE, 12.5},
		{"1\u202F299,5", AMOUNT_ALONE, 1299.5},
		{"1,234", AMOUNT_ALONE, 1234},
		{"0,125", AMOUNT_ALONE, 0.125},
		{"1.234", AMOUNT_ALONE, 1.234},
		{"1.234.567", AMOUNT_ALONE, 1234567},
		{"₹12,34,567", AMOUNT_ALONE, 1234567},
		{"87 points", AMOUNT_WITH_UNIT, 87},
		{"CHF 1'200.-", AMOUNT_ALONE, 1200},
		{"Rs. 20", AMOUNT_ALONE, 20},
		{"F-16", AMOUNT_IN_WORDS, 16},
		{"5kg", AMOUNT_WITH_UNIT, 5},
		{"12,50\u00A0zł", AMOUNT_ALONE, 12.5},
		{"RFC 822", AMOUNT_IN_WORDS, 822},
		{"1.2k", AMOUNT_ALONE, 1200},
		{"£5m", AMOUNT_ALONE, 5e6},
		{"3M followers", AMOUNT_WITH_UNIT, 3e6},
		{"$1.5 million", AMOUNT_ALONE, 1.5e6},
		{"1,5 Mio. €", AMOUNT_ALONE, 1.5e6},
		{"₹2.5 crore", AMOUNT_ALONE, 2.5e7},
		{"1億2000万円", AMOUNT_ALONE, 1.2e8},
		{"1만 2천원", AMOUNT_ALONE, 12000},
		{"3만 500원", AMOUNT_ALONE, 30500},
		{"3万 12", AMOUNT_AMONG_OTHERS, 30000},
		{"1.299,– €", AMOUNT_ALONE, 1299},
		{"1.299,-- €", AMOUNT_ALONE, 1299},
		{"1.299,-", AMOUNT_ALONE, 1299},
		{"45 k€", AMOUNT_ALONE, 45000},
		{"2,5 M €", AMOUNT_ALONE, 2.5e6},
		{"2,5 Md€", AMOUNT_ALONE, 2.5e9},
		{"45 Kč", AMOUNT_ALONE, 45},
		{"–3.5", AMOUNT_ALONE, -3.5},
		{"10x de R$ 15,00 ou R$ 140,00", AMOUNT_WITH_UNIT, 140},
		{"１，２００円", AMOUNT_ALONE, 1200},
		{"۱۲۳", AMOUNT_ALONE, 123},
		{"80m²", AMOUNT_WITH_UNIT, 80},
		{"Rp 12.500", AMOUNT_ALONE, 12500},
		{"1.299 €", AMOUNT_ALONE, 1299},
		{"KWD 12.500", AMOUNT_ALONE, 12.5},
		{"$3.459", AMOUNT_ALONE, 3.459},
		{"$9⁹⁹", AMOUNT_ALONE, 9.99},
		{"35€99", AMOUNT_ALONE, 35.99},
		{"From $24.95", AMOUNT_WITH_UNIT, 24.95},
		{"$30.00 $15.00", AMOUNT_WITH_UNIT, 15},
		{"30,00 €15,00 €", AMOUNT_WITH_UNIT, 15},
		{"Was $30 Now $15, save $15.01", AMOUNT_WITH_UNIT, 15},
		{"$40 Save $5", AMOUNT_WITH_UNIT, 40},
		{"$40 + $4.99 shipping", AMOUNT_WITH_UNIT, 40},
		{"$4.00 $0.50/oz", AMOUNT_WITH_UNIT, 4},
		{"$12.00 $0.00", AMOUNT_WITH_UNIT, 12},
		{"$10-$20", AMOUNT_WITH_UNIT, 10},
		{"10-20 €", AMOUNT_WITH_UNIT, 10},
		{"$50k–70k", AMOUNT_WITH_UNIT, 50000},
		{"$50-70k", AMOUNT_WITH_UNIT, 50000},
		{"AED 800 (USD 217)", AMOUNT_WITH_UNIT, 800},
		{"Pack of 10 $15.00", AMOUNT_IN_WORDS, 15},
		{"Free!", AMOUNT_IN_WORDS, 0},
		{"3 of 5", AMOUNT_AMONG_OTHERS, 3},
		{"2024-03-12", AMOUNT_AMONG_OTHERS, 2024},
		{"1.5m", AMOUNT_NONE},
		{"1.2.3", AMOUNT_NONE},
		{"free shipping", AMOUNT_NONE},
		{"", AMOUNT_NONE},
	};
	for (size_t i = 0; i < COUNT_OF(cases); i++)
		check(NULL, cases[i].text, cases[i].kind, cases[i].number);
}

TEST(the_language_settles_three_digits_after_a_separator)
{
	check("de", "1.234", AMOUNT_ALONE, 1234);
	check("de", "1,234", AMOUNT_ALONE, 1.234);
	check("de-CH", "1.234", AMOUNT_ALONE, 1.234);
	check("es-AR", "$ 2.449", AMOUNT_ALONE, 2449);
	check("en", "1,234", AMOUNT_ALONE, 1234);
	check("de", "12.5", AMOUNT_ALONE, 12.5);
}

TEST(any_price_survives_each_way_of_writing_it)
{
	static const char *const styles[][4] = {
		{"$", ",", ".", ""},        {"", ".", ",", " €"},
		{"", "\u00A0", ",", " zł"}, {"CHF ", "'", ".", ""},
		{"R$ ", ".", ",", ""},      {"£", "", ".", " GBP"}};
	struct buffer text = {0};
	for (uint64_t i = 1; i < 3000; i++) {
		const char *const *style = styles[i % COUNT_OF(styles)];
		uint64_t cents = i * 0x9E3779B97F4A7C15 >> (28 + i % 30);
		char whole[24];
		int size = snprintf(whole, sizeof whole, "%llu",
				    (unsigned long long)cents / 100);
		text.size = 0;
		buffer_add_string(&text, style[0]);
		for (int at = 0; at < size; at++)
			buffer_printf(&text, "%s%c",
				      at && (size - at) % 3 == 0 ? style[1]
								 : "",
				      whole[at]);
		buffer_printf(&text, "%s%02d%s", style[2], (int)(cents % 100),
			      style[3]);
		check(NULL, buffer_string(&text), AMOUNT_ALONE,
		      (double)cents / 100);
	}
	buffer_free(&text);
}

static void check_code(const char *sign, const char *declared, const char *url,
		       const char *language, const char *wanted)
{
	struct currency_hints hints = {span_of(declared), span_of(url),
				       span_of(language)};
	if (!span_is(currency_code(span_of(sign), &hints), wanted))
		fail_msg("%s is not %s", sign, wanted);
}

TEST(a_shared_sign_is_settled_by_the_page)
{
	check_code("$", NULL, NULL, NULL, "USD");
	check_code("$", NULL, "https://example.com.au/", "en-US", "AUD");
	check_code("$", NULL, "https://example.com/", "en-CA", "CAD");
	check_code("$", "NZD", "https://example.com.au/", NULL, "NZD");
	check_code("$", "EUR", "https://example.de/", "de", "USD");
	check_code("kr", NULL, NULL, "da", "DKK");
	check_code("¥", NULL, NULL, "zh-Hans", "CNY");
	check_code("kg", NULL, NULL, NULL, "");
}

TEST(markup_says_which_digits_are_the_price)
{
	static const struct {
		const char *html;
		double number;
	} cases[] = {
		{"$9<sup>99</sup>", 9.99},
		{"<b>1.299</b> <sup>95</sup> €", 1299.95},
		{"<sup>$</sup>1,299<sup>.50</sup>", 1299.5},
		{"<i>$</i><i>24</i><i>99</i>", 24.99},
		{"<i>24<i>.</i></i> <i>99</i> $", 24.99},
		{"24<sup>€99</sup>", 24.99},
		{"<div>£7</div><div class=price-cents>50</div>", 7.5},
		{"$1<!-- -->5<!-- -->.00", 15},
		{"$12<sup>1</sup>", 12},
		{"120<sup><a href=#n>12</a></sup>", 120},
		{"<del>30</del> <ins>15</ins>", 15},
		{"<s>$15</s> $30", 30},
		{"<i class=old-price>30</i><i>15 €</i>", 15},
		{"<i style='text-decoration:line-through'>30</i> 15", 15},
		{"<del>$30.00</del>", 30},
		{"<i class=sr-only>$24.99</i><i aria-hidden=true>$<i>24</i><i>99</i></i>",
		 24.99},
		{"<i hidden>$5</i>$7", 7},
		{"<i>$40</i><i class=savings>$5</i>", 40},
		{"<i>12</i> <i>345</i>", 12},
		{"<i>15</i><b><i>€</i> <i>899</i></b>", 899},
	};
	struct page page = {0};
	for (size_t i = 0; i < COUNT_OF(cases); i++) {
		struct amount amount;
		page_parse(&page, span_of(cases[i].html), NO_SPAN);
		if (!page_amount(&page, page.document.body, &amount) ||
		    amount.number != cases[i].number)
			fail_msg("%s: %g", cases[i].html, amount.number);
	}
	page_free(&page);
}

int main(void)
{
	const struct CMUnitTest tests[] = {
		cmocka_unit_test(amounts_are_read_as_pages_write_them),
		cmocka_unit_test(
			the_language_settles_three_digits_after_a_separator),
		cmocka_unit_test(any_price_survives_each_way_of_writing_it),
		cmocka_unit_test(a_shared_sign_is_settled_by_the_page),
		cmocka_unit_test(markup_says_which_digits_are_the_price),
	};
	return cmocka_run_group_tests(tests, NULL, NULL);
}
