#include "core/libraries/mongoc.h"

#ifdef MONGOC_FILE
LIBRARY_DEFINE(mongoc, MONGOC_FILE, MONGOC_FUNCTIONS)
#endif
