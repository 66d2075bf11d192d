/* Which addresses are not on the public internet. */
#ifndef WASH_PRIVATE_H
#define WASH_PRIVATE_H

#include <sys/socket.h>

#include "core/span.h"

/* Private, loopback, link-local, multicast or reserved; or not IP at all. */
bool private_socket(const struct sockaddr *address);

/* The same for an IP address in text. What cannot be read counts as private. */
bool private_ip(span text);

/* A private IP address, localhost, or a name under no public suffix. */
bool private_host(span host);

#endif
