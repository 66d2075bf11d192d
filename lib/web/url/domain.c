#include "web/url/domain.h"

#include <libpsl.h>
#include <pthread.h>

#include "web/url/host.h"
#include "web/url/url.h"

/* The longest name in DNS, and a terminator. */
#define NAME_SIZE 254

static const psl_ctx_t *newest_list;

/* The system's file is kept up to date more often than libpsl's own copy. */
static void load_list(void)
{
	newest_list = psl_latest(NULL);
}

static const psl_ctx_t *suffix_list(void)
{
	static pthread_once_t once = PTHREAD_ONCE_INIT;
	pthread_once(&once, load_list);
	return newest_list;
}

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
	const char *domain = psl_registrable_domain(suffix_list(), name);
	return domain ? span_skip(host, domain - name) : host;
}

bool domain_is_real(span host)
{
	char name[NAME_SIZE];
	host = host_without_final_dot(host);
	if (url_host_is_ip(host) || host_is_localhost(host))
		return true;
	if (!copy_name(name, host) || name[0] == '.' || strstr(name, ".."))
		return false;
	/* Some countries list only the suffixes below their own, as "co.za". */
	for (const char *dot = strrchr(name, '.'); dot;
	     dot = memrchr(name, '.', dot - name))
		if (psl_is_public_suffix2(suffix_list(), dot + 1,
					  PSL_TYPE_ANY | PSL_TYPE_NO_STAR_RULE))
			return true;
	return false;
}
