/* Base64, RFC 4648. None of the libraries that wash links exports it. */
#ifndef WASH_BASE64_H
#define WASH_BASE64_H

#include "core/buffer.h"

void base64_encode(struct buffer *out, span bytes);

/* Passes over line breaks, and all else that is not of the alphabet. */
void base64_decode(struct buffer *out, span text);

#endif
