/*
 * A file that has no name until it is whole, so that nothing partial is left
 * however the run ends.
 */
#ifndef WASH_NET_DRAFT_H
#define WASH_NET_DRAFT_H

#include <sys/types.h>

#include "url/url.h"

/* Makes the folder and its parents if need be, or exits with a message. */
void draft_prepare_folder(const char *folder);

/* Returns a descriptor, or -1 with errno set. */
int draft_open(const char *folder, mode_t mode);

/* Gives the draft a name. Fails with errno set: EEXIST if that is taken. */
bool draft_publish(int draft, const char *path);

/* Publishes a download under a new, safe name, which `path` receives. */
bool draft_publish_download(int draft, const char *folder,
			    const struct url *url, struct buffer *path);

/* Adds the name that a download gets unless it is taken. */
void draft_add_safe_name(struct buffer *out, span url_path);

#endif
