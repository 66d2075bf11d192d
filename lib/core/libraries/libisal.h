/* ISA-L: gzip, several times as fast as zlib. */
#ifndef WASH_LIBISAL_H
#define WASH_LIBISAL_H

#include <isa-l/igzip_lib.h>

#include "core/libraries/library.h"

#define LIBISAL_FUNCTIONS(X)                                                   \
	X(isal_deflate)                                                        \
	X(isal_deflate_init)                                                   \
	X(isal_inflate)                                                        \
	X(isal_inflate_init)                                                   \
	X(isal_inflate_reset)

LIBRARY_DECLARE(libisal, LIBISAL_FUNCTIONS);

#endif
