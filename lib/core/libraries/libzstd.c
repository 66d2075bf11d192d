#include "core/libraries/libzstd.h"

LIBRARY_DEFINE(libzstd, LIBZSTD_FILE, LIBZSTD_FUNCTIONS)
