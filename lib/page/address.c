#include "page/address.h"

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

span address_resolve(struct page *page, span written, enum address_use use)
{
	if (written.size > ADDRESS_SIZE_LIMIT || !span_trim(written).size)
		return NO_SPAN;
	span address = html_decode_value(&page->document, written);
	if (page->base.size <= ADDRESS_SIZE_LIMIT)
		address = page_resolve(page, address);
	bool is_safe = !has_scheme(address) ||
		       span_starts_nocase(address, "https:") ||
		       span_starts_nocase(address, "http:") ||
		       (use == ADDRESS_OF_LINK &&
			(span_starts_nocase(address, "mailto:") ||
			 span_starts_nocase(address, "tel:")));
	return is_safe ? address : NO_SPAN;
}
