/*
 * MongoDB's driver, version 1 or 2, and the libbson that it brings with it. A
 * build without them leaves MONGOC_FILE undefined.
 */
#ifndef WASH_MONGOC_H
#define WASH_MONGOC_H

#include "core/libraries/library.h"

#ifdef MONGOC_FILE

#include <mongoc/mongoc.h>

/* Newer versions deprecate the old name. */
#ifdef BSON_APPEND_ARRAY_UNSAFE_BEGIN
#define bson_append_array_begin bson_append_array_unsafe_begin
#endif

/* A few are only for tests/tools/mongo-command.c. */
#define MONGOC_FUNCTIONS(X)                                                    \
	X(bcon_new)                                                            \
	X(bson_append_array_begin)                                             \
	X(bson_append_array_end)                                               \
	X(bson_append_bool)                                                    \
	X(bson_append_decimal128)                                              \
	X(bson_append_document_begin)                                          \
	X(bson_append_document_end)                                            \
	X(bson_append_double)                                                  \
	X(bson_append_int32)                                                   \
	X(bson_append_int64)                                                   \
	X(bson_append_null)                                                    \
	X(bson_append_utf8)                                                    \
	X(bson_as_relaxed_extended_json)                                       \
	X(bson_bcon_magic)                                                     \
	X(bson_decimal128_from_string)                                         \
	X(bson_decimal128_to_string)                                           \
	X(bson_destroy)                                                        \
	X(bson_get_data)                                                       \
	X(bson_init)                                                           \
	X(bson_init_static)                                                    \
	X(bson_iter_as_int64)                                                  \
	X(bson_iter_bool)                                                      \
	X(bson_iter_decimal128)                                                \
	X(bson_iter_double)                                                    \
	X(bson_iter_find)                                                      \
	X(bson_iter_init)                                                      \
	X(bson_iter_init_find)                                                 \
	X(bson_iter_key)                                                       \
	X(bson_iter_next)                                                      \
	X(bson_iter_recurse)                                                   \
	X(bson_iter_type)                                                      \
	X(bson_iter_utf8)                                                      \
	X(bson_new_from_json)                                                  \
	X(mongoc_bulk_operation_destroy)                                       \
	X(mongoc_bulk_operation_execute)                                       \
	X(mongoc_bulk_operation_replace_one_with_opts)                         \
	X(mongoc_bulk_operation_update_one_with_opts)                          \
	X(mongoc_cleanup)                                                      \
	X(mongoc_client_command_simple)                                        \
	X(mongoc_client_destroy)                                               \
	X(mongoc_client_get_collection)                                        \
	X(mongoc_client_get_default_database)                                  \
	X(mongoc_client_new)                                                   \
	X(mongoc_client_new_from_uri)                                          \
	X(mongoc_client_reset)                                                 \
	X(mongoc_client_set_error_api)                                         \
	X(mongoc_collection_create_bulk_operation_with_opts)                   \
	X(mongoc_collection_delete_one)                                        \
	X(mongoc_collection_destroy)                                           \
	X(mongoc_collection_find_with_opts)                                    \
	X(mongoc_cursor_destroy)                                               \
	X(mongoc_cursor_error)                                                 \
	X(mongoc_cursor_next)                                                  \
	X(mongoc_database_command_simple)                                      \
	X(mongoc_init)                                                         \
	X(mongoc_log_set_handler)                                              \
	X(mongoc_uri_copy)                                                     \
	X(mongoc_uri_destroy)                                                  \
	X(mongoc_uri_get_database)                                             \
	X(mongoc_uri_get_option_as_int32)                                      \
	X(mongoc_uri_get_password)                                             \
	X(mongoc_uri_has_option)                                               \
	X(mongoc_uri_new)                                                      \
	X(mongoc_uri_set_option_as_int32)

LIBRARY_DECLARE(mongoc, MONGOC_FUNCTIONS);

/* Call before any other use, and before any thread is started. */
void load_mongoc(void);

#endif

#endif
