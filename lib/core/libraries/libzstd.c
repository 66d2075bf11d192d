#include "core/libraries/libzstd.h"

LIBRARY_DEFINE(libzstd, "libzstd.so.1", LIBZSTD_FUNCTIONS)
