/*
 * Chooses the proxy in libcurl's place, because the guard on private addresses
 * must know whether a connection leads to the site or to a proxy.
 */
#ifndef WASH_PROXY_H
#define WASH_PROXY_H

#include "web/url/url.h"

/* By `option` (-x, or NULL), else the environment. Empty for none. */
const char *proxy_for(const struct url *url, const char *option);

#endif
