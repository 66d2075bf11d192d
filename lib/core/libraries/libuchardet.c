#include "core/libraries/libuchardet.h"

LIBRARY_DEFINE(libuchardet, LIBUCHARDET_FILE, LIBUCHARDET_FUNCTIONS)
