#include "article/address.h"

/* Browsers and feed readers give up well before this. */
#define ADDRESS_SIZE_LIMIT 8192

/* Anything before a colon counts, since browsers skip tabs and the like. */
static bool has_scheme(span address)
{
	for (size_t i = 0; i < address.size; i++) {
		char c = address.data[i];
		if (c == ':' || c == '/' || c == '?' || c == '#')
			return c == ':';
	}
	return false;
}

static span resolve(struct page *page, span reference, bool is_link)
{
	if (!span_trim(reference).size || reference.size > ADDRESS_SIZE_LIMIT)
		return NO_SPAN;
	span address = page_resolve(page, reference);
	bool is_safe = !has_scheme(address) ||
		       span_starts_nocase(address, "https:") ||
		       span_starts_nocase(address, "http:") ||
		       (is_link && (span_starts_nocase(address, "mailto:") ||
				    span_starts_nocase(address, "tel:")));
	return is_safe && address.size <= ADDRESS_SIZE_LIMIT ? address
							     : NO_SPAN;
}

span address_of_link(struct page *page, span reference)
{
	return resolve(page, reference, true);
}

span address_of_file(struct page *page, span reference)
{
	return resolve(page, reference, false);
}
