#include "fetch/net/private.h"

#include <arpa/inet.h>

#include "core/memory.h"
#include "web/url/domain.h"
#include "web/url/host.h"
#include "web/url/url.h"

struct range {
	uint8_t prefix[12];
	uint8_t bits;
};

static bool in_range(const uint8_t *address, const struct range *range)
{
	size_t whole = range->bits / 8, rest = range->bits % 8;
	return !memcmp(address, range->prefix, whole) &&
	       (!rest ||
		!((address[whole] ^ range->prefix[whole]) >> (8 - rest)));
}

static bool in_ranges(const uint8_t *address, const struct range *ranges,
		      size_t count)
{
	for (size_t i = 0; i < count; i++)
		if (in_range(address, &ranges[i]))
			return true;
	return false;
}

/* From IANA's registry of special-purpose addresses, and multicast. */
static bool private_v4(const uint8_t *address)
{
	static const struct range ranges[] = {
		{{0}, 8},
		{{10}, 8},
		{{100, 64}, 10},
		{{127}, 8},
		{{169, 254}, 16},
		{{172, 16}, 12},
		{{192, 0, 0}, 24},
		{{192, 0, 2}, 24},
		{{192, 88, 99}, 24},
		{{192, 168}, 16},
		{{198, 18}, 15},
		{{198, 51, 100}, 24},
		{{203, 0, 113}, 24},
		{{224}, 3},
	};
	return in_ranges(address, ranges, COUNT_OF(ranges));
}

static bool private_v6(const uint8_t *address)
{
	/* Each is followed by an IPv4 address: mapped, NAT64 and 6to4. */
	static const struct range carriers[] = {
		{{[10] = 0xFF, 0xFF}, 96},
		{{0x00, 0x64, 0xFF, 0x9B}, 96},
		{{0x20, 0x02}, 16},
	};
	static const struct range global = {{0x20}, 3};
	/* Within that: the IETF's own, Teredo among them, and documentation. */
	static const struct range special[] = {
		{{0x20, 0x01}, 23},
		{{0x20, 0x01, 0x0D, 0xB8}, 32},
		{{0x3F, 0xFF}, 20},
	};
	for (size_t i = 0; i < COUNT_OF(carriers); i++)
		if (in_range(address, &carriers[i]))
			return private_v4(address + carriers[i].bits / 8);
	return !in_range(address, &global) ||
	       in_ranges(address, special, COUNT_OF(special));
}

bool private_socket(const struct sockaddr *address)
{
	const struct sockaddr_in *v4 = (const void *)address;
	const struct sockaddr_in6 *v6 = (const void *)address;
	if (address->sa_family == AF_INET)
		return private_v4((const uint8_t *)&v4->sin_addr);
	return address->sa_family != AF_INET6 ||
	       private_v6(v6->sin6_addr.s6_addr);
}

bool private_ip(span text)
{
	char string[INET6_ADDRSTRLEN] = "";
	uint8_t address[16];
	text = host_without_brackets(text);
	if (!text.size || text.size >= sizeof string)
		return true;
	memcpy(string, text.data, text.size);
	if (inet_pton(AF_INET, string, address) == 1)
		return private_v4(address);
	return inet_pton(AF_INET6, string, address) != 1 || private_v6(address);
}

bool private_host(span host)
{
	if (!host.data || url_host_is_ip(host))
		return private_ip(host);
	return host_is_localhost(host) || !domain_is_real(host);
}
