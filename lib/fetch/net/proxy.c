#include "fetch/net/proxy.h"

#include <stdlib.h>

static const char *variable(const char *name, const char *other_name)
{
	const char *value = getenv(name);
	if (!(value && *value) && other_name)
		value = getenv(other_name);
	return value && *value ? value : NULL;
}

static bool is_exempt(span host)
{
	if (span_starts(host, "["))
		host = span_skip(span_head(host, host.size - 1), 1);
	for (span list = span_of(variable("no_proxy", "NO_PROXY"));
	     list.data;) {
		span name = span_trim(span_cut(&list, ','));
		name = span_skip(name, span_starts(name, "."));
		size_t lead = host.size - name.size;
		if (span_is(name, "*") ||
		    (name.size && name.size <= host.size &&
		     span_equal_nocase(span_skip(host, lead), name) &&
		     (!lead || host.data[lead - 1] == '.')))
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
				    : variable("http_proxy", NULL);
	if (!proxy)
		proxy = variable("all_proxy", "ALL_PROXY");
	return proxy && !is_exempt(url->host) ? proxy : "";
}
