/* The page in an MHTML file (RFC 2557), as browsers save it. */
#ifndef WASH_MHTML_H
#define WASH_MHTML_H

#include "core/arena.h"
#include "fetch/source/capture.h"

/*
 * Sets the capture's URL, type and body, which lie in the arena or the file.
 * Returns NULL, or why there is no page.
 */
const char *mhtml_read(struct capture *capture, span file, struct arena *arena);

#endif
