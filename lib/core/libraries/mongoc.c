#include "core/libraries/mongoc.h"

#include <stdlib.h>

#ifdef MONGOC_FILE
LIBRARY_DEFINE(mongoc, MONGOC_FILE, MONGOC_FUNCTIONS)

void load_mongoc(void)
{
	/*
	 * Or it keeps counters in /dev/shm, where a killed run leaves them, and
	 * warns the next process that has the same id.
	 */
	setenv("MONGOC_DISABLE_SHM", "1", 0);
	mongoc();
}
#endif
