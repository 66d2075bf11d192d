/* ICU: character sets, words in scripts without spaces, and host names. */
#ifndef WASH_ICU_H
#define WASH_ICU_H

#include <unicode/ubrk.h>
#include <unicode/ucnv.h>
#include <unicode/uidna.h>

#include "core/libraries/library.h"

#define ICU_FUNCTIONS(X)                                                       \
	X(UCNV_FROM_U_CALLBACK_ESCAPE)                                         \
	X(u_errorName)                                                         \
	X(ubrk_close)                                                          \
	X(ubrk_next)                                                           \
	X(ubrk_open)                                                           \
	X(ubrk_setText)                                                        \
	X(ucnv_close)                                                          \
	X(ucnv_convert)                                                        \
	X(ucnv_fromAlgorithmic)                                                \
	X(ucnv_open)                                                           \
	X(ucnv_setFromUCallBack)                                               \
	X(uidna_close)                                                         \
	X(uidna_nameToASCII_UTF8)                                              \
	X(uidna_openUTS46)

LIBRARY_DECLARE(icu, ICU_FUNCTIONS);

#endif
