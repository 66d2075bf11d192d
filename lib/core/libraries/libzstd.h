/* Zstandard. */
#ifndef WASH_LIBZSTD_H
#define WASH_LIBZSTD_H

#include <zstd.h>

#include "core/libraries/library.h"

#define LIBZSTD_FUNCTIONS(X)                                                   \
	X(ZSTD_CCtx_setParameter)                                              \
	X(ZSTD_DCtx_loadDictionary)                                            \
	X(ZSTD_DCtx_reset)                                                     \
	X(ZSTD_DCtx_setParameter)                                              \
	X(ZSTD_compressStream2)                                                \
	X(ZSTD_createCCtx)                                                     \
	X(ZSTD_createDCtx)                                                     \
	X(ZSTD_decompress)                                                     \
	X(ZSTD_decompressStream)                                               \
	X(ZSTD_freeCCtx)                                                       \
	X(ZSTD_freeDCtx)                                                       \
	X(ZSTD_getErrorName)                                                   \
	X(ZSTD_isError)

LIBRARY_DECLARE(libzstd, LIBZSTD_FUNCTIONS);

#endif
