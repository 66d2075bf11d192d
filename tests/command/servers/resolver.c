/*
 * Stands in for the system's lookups, through LD_PRELOAD, so that no test asks
 * DNS. inside.* is 127.0.0.1, flaky.* is too after one failure, and no other
 * name exists.
 */
#include <dlfcn.h>
#include <netdb.h>
#include <string.h>

int getaddrinfo(const char *name, const char *service,
		const struct addrinfo *hints, struct addrinfo **result)
{
	static int tries;
	__typeof__(getaddrinfo) *real = dlsym(RTLD_NEXT, "getaddrinfo");
	if (strstr(name, "flaky.") == name && !tries++)
		return EAI_AGAIN;
	if (strstr(name, "flaky.") != name && strstr(name, "inside.") != name)
		return EAI_NONAME;
	return real("127.0.0.1", service, hints, result);
}
