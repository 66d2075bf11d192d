/* A connection to MongoDB, which ends the run if the server freezes. */
#ifndef WASH_MONGODB_SERVER_H
#define WASH_MONGODB_SERVER_H

#include "core/buffer.h"
#include "core/libraries/mongoc.h"
#include "core/watchdog.h"

#ifdef MONGOC_FILE

/* BCON's macros call these by name. */
#define bson_bcon_magic mongoc()->bson_bcon_magic
#define bcon_new mongoc()->bcon_new

/* Zero is ready to open. */
struct mongodb_server {
	mongoc_uri_t *uri;
	mongoc_client_t *client;
	mongoc_collection_t *collection;
	struct watchdog watchdog; /* enter it around each call that waits */
	struct buffer message;
};

/* Exits if the URI is bad, or the server does not answer. */
void mongodb_server_open(struct mongodb_server *server, const char *uri,
			 const char *collection);
void mongodb_server_close(struct mongodb_server *server);

/* The library's or the server's words, less the password. */
const char *mongodb_server_censor(struct mongodb_server *server,
				  const char *message);

#endif

#endif
