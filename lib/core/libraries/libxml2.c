#include "core/libraries/libxml2.h"

LIBRARY_DEFINE(libxml2, LIBXML2_FILE, LIBXML2_FUNCTIONS)
