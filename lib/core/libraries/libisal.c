#include "core/libraries/libisal.h"

LIBRARY_DEFINE(libisal, "libisal.so.2", LIBISAL_FUNCTIONS)
