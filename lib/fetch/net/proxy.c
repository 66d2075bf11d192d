#include "fetch/net/proxy.h"

#include <stdlib.h>

#include "core/environment.h"
#include "web/url/host.h"

static const char *variable(const char *name, const char *other_name)
{
	const char *value = environment_get(name);
	return value ? value : environment_get(other_name);
}

static bool is_exempt(span host)
{
	host = host_without_brackets(host);
	for (span list = span_of(variable("no_proxy", "NO_PROXY"));
	     list.data;) {
		span name = span_trim(span_cut(&list, ','));
		name = span_skip(name, span_starts(name, "."));
		if (span_is(name, "*") || host_is_within(host, name))
			return true;
	}
	return false;
}

const char *proxy_for(const struct url *url, const char *option)
{
	if (option)
		return is_exempt(url->host) ? "" : option;
	/* Under CGI, a client's "Proxy:" header arrives as HTTP_PROXY. */
	const char *proxy = span_is(url->scheme, "https")
				    ? variable("https_proxy", "HTTPS_PROXY")
				    : environment_get("http_proxy");
	if (!proxy)
		proxy = variable("all_proxy", "ALL_PROXY");
	return proxy && !is_exempt(url->host) ? proxy : "";
}
