#include "feed/format/mongodb_server.h"

#include "core/clock.h"
#include "core/report.h"

#ifdef MONGOC_FILE

enum { CONNECT_MS = 4000, REPLY_MS = 60000 };

const char *mongodb_server_censor(struct mongodb_server *server,
				  const char *message)
{
	span secret = span_of(mongoc()->mongoc_uri_get_password(server->uri));
	span rest = span_of(message);
	server->message.size = 0;
	for (const char *at; secret.size && (at = span_find(rest, secret));) {
		buffer_add(&server->message, span_between(rest.data, at));
		buffer_add_string(&server->message, "***");
		rest = span_between(at + secret.size, span_end(rest));
	}
	buffer_add(&server->message, rest);
	return buffer_string(&server->message);
}

/* Unescaped, "/" or "@" would turn part of a password into a host's name. */
static bool has_clear_credentials(const char *uri)
{
	const char *start = strstr(uri, "://"), *last = strrchr(uri, '@');
	return !start || !last || strpbrk(start + 3, "@/?") == last;
}

static void default_option(struct mongodb_server *server, const char *name,
			   int value)
{
	if (!mongoc()->mongoc_uri_has_option(server->uri, name))
		mongoc()->mongoc_uri_set_option_as_int32(server->uri, name,
							 value);
}

static void open_client(struct mongodb_server *server, const char *uri)
{
	/* Its log quotes URLs whole. */
	mongoc()->mongoc_log_set_handler(NULL, NULL);
	mongoc()->mongoc_init();
	if (has_clear_credentials(uri))
		server->uri = mongoc()->mongoc_uri_new(uri);
	if (!server->uri)
		die("MongoDB: the URL is not of the form "
		    "mongodb://[USER:PASSWORD@]HOST[:PORT]/[DATABASE][?OPTIONS]"
		    ", with any of :/?@%% within a part written as %%XX");
	default_option(server, MONGOC_URI_CONNECTTIMEOUTMS, CONNECT_MS);
	default_option(server, MONGOC_URI_SERVERSELECTIONTIMEOUTMS, CONNECT_MS);
	default_option(server, MONGOC_URI_SOCKETTIMEOUTMS, REPLY_MS);
	server->client = mongoc()->mongoc_client_new_from_uri(server->uri);
	if (!server->client)
		die("MongoDB: the URL's options cannot be used");
	mongoc()->mongoc_client_set_error_api(server->client,
					      MONGOC_ERROR_API_VERSION_2);
}

static bool ping(mongoc_client_t *client, bson_error_t *error)
{
	bson_t *command = BCON_NEW("ping", BCON_INT32(1));
	bool answered = mongoc()->mongoc_client_command_simple(
		client, "admin", command, NULL, NULL, error);
	mongoc()->bson_destroy(command);
	return answered;
}

/* The driver would first say goodbye, and wait for an answer. */
static void close_client(mongoc_client_t *client)
{
	if (client)
		mongoc()->mongoc_client_reset(client);
	mongoc()->mongoc_client_destroy(client);
}

static int option(const struct mongodb_server *server, const char *name)
{
	return mongoc()->mongoc_uri_get_option_as_int32(server->uri, name, 0);
}

/*
 * A busy server answers on a second connection, and a frozen one does not. The
 * driver's own timeout cannot tell them apart, and starts anew with each retry.
 */
static void check_slow_server(void *context)
{
	struct mongodb_server *server = context;
	int reply_ms = option(server, MONGOC_URI_SOCKETTIMEOUTMS);
	if (reply_ms > 0 && watchdog_waited_ms(&server->watchdog) >= reply_ms)
		die("MongoDB: no reply in %g seconds; socketTimeoutMS changes that",
		    reply_ms / 1000.0);

	int connect_ms = option(server, MONGOC_URI_CONNECTTIMEOUTMS);
	mongoc_uri_t *uri = mongoc()->mongoc_uri_copy(server->uri);
	mongoc()->mongoc_uri_set_option_as_int32(
		uri, MONGOC_URI_SOCKETTIMEOUTMS, connect_ms);
	int64_t start = clock_steady_ms();
	mongoc_client_t *client = mongoc()->mongoc_client_new_from_uri(uri);
	bool answered = ping(client, &(bson_error_t){0});
	int64_t taken = clock_steady_ms() - start;
	close_client(client);
	mongoc()->mongoc_uri_destroy(uri);
	/* One that refuses at once may only have no connection to spare. */
	if (!answered && taken > connect_ms / 2 &&
	    watchdog_waited_ms(&server->watchdog) > taken)
		die("MongoDB: the server has stopped answering");
}

void mongodb_server_open(struct mongodb_server *server, const char *uri,
			 const char *collection)
{
	open_client(server, uri);
	server->watchdog = (struct watchdog){check_slow_server, server};
	watchdog_start(&server->watchdog);
	/* Clients connect lazily, and a fault is best known at once. */
	bson_error_t error;
	watchdog_enter(&server->watchdog);
	if (!ping(server->client, &error))
		die("MongoDB: cannot connect: %s",
		    mongodb_server_censor(server, error.message));
	watchdog_leave(&server->watchdog);

	const char *database = mongoc()->mongoc_uri_get_database(server->uri);
	server->collection = mongoc()->mongoc_client_get_collection(
		server->client, database && *database ? database : "wash",
		collection);
}

void mongodb_server_close(struct mongodb_server *server)
{
	watchdog_stop(&server->watchdog);
	mongoc()->mongoc_collection_destroy(server->collection);
	close_client(server->client);
	mongoc()->mongoc_uri_destroy(server->uri);
	mongoc()->mongoc_cleanup();
	buffer_free(&server->message);
}

#endif
