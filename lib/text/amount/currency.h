/* Currencies by their signs and codes, from currencies.txt. */
#ifndef WASH_CURRENCY_H
#define WASH_CURRENCY_H

#include "core/span.h"

enum currency_trait {
	CURRENCY_KNOWN = 1 << 0,
	CURRENCY_IS_CODE = 1 << 1,
	CURRENCY_IS_AMBIGUOUS = 1 << 2, /* is also a word, as "PHP" is */
	CURRENCY_HAS_THOUSANDTHS = 1 << 3,
	/* The dollar and the pound, which are seldom written with a comma. */
	CURRENCY_HAS_DECIMAL_POINT = 1 << 4,
};

/* The enum currency_trait of "€", "kr" or "CHF"; 0 for any other text. */
unsigned currency_traits(span sign);

/* What tells the dollars, or the crowns, apart. Any may be absent. */
struct currency_hints {
	span declared; /* a code */
	span url;
	span language; /* a tag, such as "en-AU" */
};

/* The ISO 4217 code of a sign, or absent. It may lie in `sign`. */
span currency_code(span sign, const struct currency_hints *hints);

#endif
