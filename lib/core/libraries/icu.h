/* ICU: words in scripts without spaces, and international host names. */
#ifndef WASH_ICU_H
#define WASH_ICU_H

#include <unicode/ubrk.h>
#include <unicode/uidna.h>

#include "core/libraries/library.h"

#define ICU_FUNCTIONS(X)                                                       \
	X(u_errorName)                                                         \
	X(ubrk_close)                                                          \
	X(ubrk_next)                                                           \
	X(ubrk_open)                                                           \
	X(ubrk_setText)                                                        \
	X(uidna_close)                                                         \
	X(uidna_nameToASCII_UTF8)                                              \
	X(uidna_openUTS46)

LIBRARY_DECLARE(icu, ICU_FUNCTIONS);

#endif
