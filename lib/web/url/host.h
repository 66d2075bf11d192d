/* The host of an address. */
#ifndef WASH_HOST_H
#define WASH_HOST_H

#include "core/buffer.h"

/* Adds the standard form. On false, part of it may have been added. */
bool host_add(struct buffer *out, span host);

static inline span host_without_final_dot(span host)
{
	if (host.size && host.data[host.size - 1] == '.')
		host.size--;
	return host;
}

/* Whether the last label is a number, which makes the host an IPv4 address. */
bool host_ends_in_number(span host);

#endif
