#include "core/libraries/mongoc.h"

LIBRARY_DEFINE(mongoc, "libmongoc-1.0.so.0", MONGOC_FUNCTIONS)
