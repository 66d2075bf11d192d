#include "core/libraries/libxml2.h"

LIBRARY_DEFINE(libxml2, "libxml2.so.2", LIBXML2_FUNCTIONS)
