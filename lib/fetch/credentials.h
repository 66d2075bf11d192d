/* The options that say who is asking. These exit on one that cannot work. */
#ifndef WASH_CREDENTIALS_H
#define WASH_CREDENTIALS_H

#include "fetch/fetch.h"

/* Settles the headers (the values of -H), the agent and the certificates. */
void credentials_read(struct fetch_settings *settings,
		      const string_list *headers, struct arena *texts);

/* Joins the values of -d into a form, as curl does. */
void credentials_read_form(struct fetch_settings *settings,
			   const string_list *parts,
			   const struct arguments *arguments,
			   struct arena *texts);

#endif
