/* SQLite, for wash-feed -f sqlite. */
#ifndef WASH_LIBSQLITE_H
#define WASH_LIBSQLITE_H

#include <sqlite3.h>

#include "core/libraries/library.h"

#define LIBSQLITE_FUNCTIONS(X)                                                 \
	X(sqlite3_bind_double)                                                 \
	X(sqlite3_bind_int64)                                                  \
	X(sqlite3_bind_text64)                                                 \
	X(sqlite3_busy_timeout)                                                \
	X(sqlite3_clear_bindings)                                              \
	X(sqlite3_close_v2)                                                    \
	X(sqlite3_column_bytes)                                                \
	X(sqlite3_column_double)                                               \
	X(sqlite3_column_text)                                                 \
	X(sqlite3_column_type)                                                 \
	X(sqlite3_errmsg)                                                      \
	X(sqlite3_exec)                                                        \
	X(sqlite3_finalize)                                                    \
	X(sqlite3_open_v2)                                                     \
	X(sqlite3_prepare_v2)                                                  \
	X(sqlite3_reset)                                                       \
	X(sqlite3_step)

LIBRARY_DECLARE(libsqlite, LIBSQLITE_FUNCTIONS);

#endif
