/* uchardet: guesses the character set of a page that declares none. */
#ifndef WASH_LIBUCHARDET_H
#define WASH_LIBUCHARDET_H

#include <uchardet.h>

#include "core/libraries/library.h"

#define LIBUCHARDET_FUNCTIONS(X)                                               \
	X(uchardet_data_end)                                                   \
	X(uchardet_delete)                                                     \
	X(uchardet_get_charset)                                                \
	X(uchardet_handle_data)                                                \
	X(uchardet_new)

LIBRARY_DECLARE(libuchardet, LIBUCHARDET_FUNCTIONS);

#endif
