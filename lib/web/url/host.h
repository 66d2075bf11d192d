/* The host of a URL. */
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

/* Also takes a text that only starts with a host. */
static inline span host_without_www(span host)
{
	return span_starts(host, "www.") ? span_skip(host, strlen("www."))
					 : host;
}

/* An IPv6 address as the system and libcurl write it. */
static inline span host_without_brackets(span host)
{
	return span_starts(host, "[")
		       ? span_skip(span_head(host, host.size - 1), 1)
		       : host;
}

/* Whether it is that host or one of its subdomains, in any case. */
static inline bool host_is_within(span host, span domain)
{
	size_t lead = host.size - domain.size;
	return domain.size && domain.size <= host.size &&
	       (!lead || host.data[lead - 1] == '.') &&
	       span_equal_nocase(span_skip(host, lead), domain);
}

static inline bool host_is_localhost(span host)
{
	return host_is_within(host_without_final_dot(host),
			      span_of("localhost"));
}

/* Whether the last label is a number, which makes the host an IPv4 address. */
bool host_ends_in_number(span host);

#endif
