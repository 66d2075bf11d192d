/* Who owns a host, by the Public Suffix List. Hosts are those of web/url/url.h.
 */
#ifndef WASH_DOMAIN_H
#define WASH_DOMAIN_H

#include "core/span.h"

/*
 * The part of a host that its owner registered: "example.co.uk" of
 * "news.example.co.uk". A host with none, such as an IP address, is its own.
 */
span domain_registrable(span host);

/* Whether the host is a name under a public suffix, an IP or localhost. */
bool domain_is_real(span host);

#endif
