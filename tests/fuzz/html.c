#include "fuzz.h"

#include "../unit/html_checks.h"
#include "core/charset/charset.h"
#include "core/utf8.h"
#include "page/page.h"
#include "web/html/serialize.h"
#include "web/html/text.h"

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size)
{
	struct buffer decoded = {0}, out = {0};
	struct page page = {0};
	span bytes = {(const char *)data, size};
	/* Half the inputs are kept from the slow guessing of a character set.
	 */
	span html = charset_decode_page(
		bytes, span_of(size % 2 ? "charset=utf-8" : NULL), &decoded);
	require(utf8_is_valid(html));
	page_parse(&page, html, NO_SPAN);
	require(tree_is_sound(&page.document));
	html_add_text(&out, &page.document, 0);
	require(!span_find(buffer_span(&out), span_of("  ")));
	html_add_outer(&out, &page.document, 0);
	require(utf8_is_valid(buffer_span(&out)));
	page_free(&page);
	buffer_free(&decoded);
	buffer_free(&out);
	return 0;
}
