/* The names of the files that --save writes. */
#ifndef WASH_DOWNLOAD_H
#define WASH_DOWNLOAD_H

#include "web/url/url.h"

/* Publishes a draft under a new, safe name, which `path` receives. */
bool download_publish(int draft, const char *folder, const struct url *url,
		      struct buffer *path);

/* Adds the name that a download gets unless it is taken. */
void download_add_safe_name(struct buffer *out, span url_path);

#endif
