/*
 * A file that has no name until it is whole, so that nothing partial is left
 * however the run ends.
 */
#ifndef WASH_UNNAMED_FILE_H
#define WASH_UNNAMED_FILE_H

#include <sys/types.h>

#include "web/url/url.h"

/* Makes the folder and its parents if need be, or exits with a message. */
void unnamed_file_prepare_folder(const char *folder);

/* Returns a descriptor, or -1 with errno set. */
int unnamed_file_open(const char *folder, mode_t mode);

/* Gives the draft a name. Fails with errno set: EEXIST if that is taken. */
bool unnamed_file_publish(int draft, const char *path);

/* Publishes a download under a new, safe name, which `path` receives. */
bool unnamed_file_publish_download(int draft, const char *folder,
				   const struct url *url, struct buffer *path);

/* Adds the name that a download gets unless it is taken. */
void unnamed_file_add_safe_name(struct buffer *out, span url_path);

#endif
