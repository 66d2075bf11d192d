#include "core/libraries/libsqlite.h"

LIBRARY_DEFINE(libsqlite, LIBSQLITE_FILE, LIBSQLITE_FUNCTIONS)
