/* mongo-command URI JSON: runs a command in the URI's database, for tests. */

#include "core/libraries/mongoc.h"
#include "core/report.h"

#ifdef MONGOC_FILE

int main(int argc, char **argv)
{
	if (argc != 3)
		die("usage: mongo-command URI JSON");
	load_mongoc();
	mongoc()->mongoc_init();
	bson_error_t error;
	bson_t reply, *command = mongoc()->bson_new_from_json(
			      (const uint8_t *)argv[2], -1, &error);
	mongoc_client_t *client = mongoc()->mongoc_client_new(argv[1]);
	if (!client)
		die("a bad URL");
	if (!command ||
	    !mongoc()->mongoc_database_command_simple(
		    mongoc()->mongoc_client_get_default_database(client),
		    command, NULL, &reply, &error))
		die("%s", error.message);
	puts(mongoc()->bson_as_relaxed_extended_json(&reply, NULL));
	fflush(stdout);
	_exit(EXIT_SUCCESS);
}

#else

int main(void)
{
	die("built without MongoDB");
}

#endif
