#include "web/url/domain.h"

#include <libpsl.h>

#include "web/url/host.h"
#include "web/url/url.h"

/* The longest name in DNS, and a terminator. */
#define NAME_SIZE 254

/* libpsl takes strings. Returns false for what is too long to be a name. */
static bool copy_name(char name[NAME_SIZE], span host)
{
	if (!host.size || host.size >= NAME_SIZE)
		return false;
	memcpy(name, host.data, host.size);
	name[host.size] = '\0';
	return true;
}

span domain_registrable(span host)
{
	char name[NAME_SIZE];
	host = host_without_final_dot(host);
	if (url_host_is_ip(host) || !copy_name(name, host))
		return host;
	const char *domain = psl_registrable_domain(psl_builtin(), name);
	return domain ? span_skip(host, domain - name) : host;
}

bool domain_is_real(span host)
{
	char name[NAME_SIZE];
	host = host_without_final_dot(host);
	if (url_host_is_ip(host) || span_is(host, "localhost") ||
	    span_ends(host, ".localhost"))
		return true;
	if (!copy_name(name, host) || name[0] == '.' || strstr(name, ".."))
		return false;
	/* Some countries list only the suffixes below their own, as "co.za". */
	for (const char *dot = strrchr(name, '.'); dot;
	     dot = memrchr(name, '.', dot - name))
		if (psl_is_public_suffix2(psl_builtin(), dot + 1,
					  PSL_TYPE_ANY | PSL_TYPE_NO_STAR_RULE))
			return true;
	return false;
}
