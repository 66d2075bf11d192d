/*
 * A run's cookies. libcurl parses and matches them; they are kept here, by site
 * and as the lines of a cookie file, so that a transfer loads only its own.
 *
 * With -b, -c or -d they last for the run, in two jars: one for requests that
 * get the user's secrets, and one for the rest. Otherwise they last as long as
 * a chain of requests, in `request->cookies`.
 */
#ifndef WASH_COOKIES_H
#define WASH_COOKIES_H

#include <curl/curl.h>

#include "core/cli/options.h"
#include "fetch/net/request.h"

struct cookie_jar {
	struct table sites; /* to an index in `lines`, plus one */
	VECTOR(struct buffer) lines;
};

/* Zero has no cookies, and keeps none. */
struct cookies {
	/* Set by the caller. */
	bool last_for_run;
	bool has_secrets; /* the user gave some, which a cookie may repeat */

	struct cookie_jar trusted, untrusted;
	struct buffer given;     /* "NAME=VALUE; …" */
	struct table superseded; /* "HOST NAME", for those that a server set */
	bool has_file, has_changed;
};

/* Takes the values of -b, and that of -c or NULL. Exits on a bad file. */
void cookies_load(struct cookies *cookies, const string_list *options,
		  const char *jar_path);

/* The lines that the request may send, until the next call to cookies_keep. */
span cookies_for(struct cookies *cookies, const struct request *request);

/* Gives a transfer those lines, and the pairs that the user gave. */
void cookies_offer(struct cookies *cookies, const struct request *request,
		   span lines, CURL *handle);

/* Keeps what the answer with this head did to the lines that were offered. */
void cookies_keep(struct cookies *cookies, struct request *request,
		  span offered, CURL *handle, span head);

/* Keeps these lines as if the answer to the request had set them. */
void cookies_add(struct cookies *cookies, struct request *request, span lines);

/* A hash of the lines that does not depend on their order or expiry. */
uint64_t cookies_hash(span lines);

/* Writes a cookie file that only its owner can read. Exits on failure. */
void cookies_save(struct cookies *cookies, const char *path);
void cookies_free(struct cookies *cookies);

#endif
