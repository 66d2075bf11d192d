#include "core/libraries/libisal.h"

LIBRARY_DEFINE(libisal, LIBISAL_FILE, LIBISAL_FUNCTIONS)
