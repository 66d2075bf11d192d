#include "core/libraries/libuchardet.h"

LIBRARY_DEFINE(libuchardet, "libuchardet.so.0", LIBUCHARDET_FUNCTIONS)
