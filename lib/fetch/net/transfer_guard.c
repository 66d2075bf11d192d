/* Keeps a transfer that a public page asked for from private addresses. */
#include "core/clock.h"
#include "fetch/net/private.h"
#include "fetch/net/proxy.h"
#include "fetch/net/transfer.h"

/* Where only a proxy leads out, a lookup may never be answered. */
enum { LOOKUP_TIMEOUT_MS = 5000 };

void transfer_refuse(struct transfer *transfer)
{
	transfer_fail(transfer, FAULT_PRIVATE,
		      "refused: a page led to this private address "
		      "(--allow-private permits it)");
}

static bool is_guarded(const struct transfer *transfer)
{
	return !transfer->request->may_be_private &&
	       !transfer->client->settings->allow_private;
}

/* Keeps even a first packet from a private address. */
static curl_socket_t open_socket(void *context, curlsocktype kind,
				 struct curl_sockaddr *address)
{
	struct transfer *transfer = context;
	(void)kind;
	if (is_guarded(transfer) && !transfer->is_proxied &&
	    private_socket(&address->addr)) {
		transfer->was_refused = true;
		return CURL_SOCKET_BAD;
	}
	return socket(address->family, address->socktype | SOCK_CLOEXEC,
		      address->protocol);
}

/* Sees reused connections too, which open_socket does not. */
static int check_peer(void *context, char *peer, char *local, int peer_port,
		      int local_port)
{
	struct transfer *transfer = context;
	(void)local, (void)peer_port, (void)local_port;
	transfer->was_sent = true;
	queue_note_sending(transfer->client->queue, transfer->request,
			   clock_steady_ms());
	if (transfer->request->purpose != FOR_ROBOTS)
		turns_note_sending(&transfer->client->turns,
				   &transfer->request->origin->turn,
				   clock_unix_ms());
	if (transfer->is_proxied)
		return CURL_PREREQFUNC_OK;
	bool is_private = private_ip(span_of(peer));
	transfer->was_refused = is_private && is_guarded(transfer);
	transfer->from_private = is_private && *peer;
	return transfer->was_refused ? CURL_PREREQFUNC_ABORT
				     : CURL_PREREQFUNC_OK;
}

/* Opens nothing, so libcurl goes on to each of the name's other addresses. */
static curl_socket_t note_address(void *context, curlsocktype kind,
				  struct curl_sockaddr *address)
{
	struct transfer *transfer = context;
	(void)kind;
	transfer->from_private |= private_socket(&address->addr);
	return CURL_SOCKET_BAD;
}

/* Through libcurl, whose lookups do not hold up the other transfers. */
static void start_lookup(struct transfer *transfer)
{
	transfer->is_looking_up = true;
	TRANSFER_SET(PROXY, "");
	TRANSFER_SET(FRESH_CONNECT, 1L);
	TRANSFER_SET(CONNECTTIMEOUT_MS, (long)LOOKUP_TIMEOUT_MS);
	TRANSFER_SET(OPENSOCKETFUNCTION, note_address);
}

void transfer_end_lookup(struct transfer *transfer)
{
	table_add(&transfer->client->lookups,
		  request_url(transfer->request).host)
		->value = transfer->from_private;
	curl_easy_cleanup(transfer->handle);
	transfer->is_looking_up = false;
	transfer->fault = NO_FAULT;
	transfer->cause.size = 0;
}

/* Only the proxy learns the address, so the name and our own lookup must do. */
static bool judge_name(struct transfer *transfer, span host)
{
	struct client *client = transfer->client;
	const struct table_entry *known = table_find(&client->lookups, host);
	transfer->from_private = known ? known->value : private_host(host);
	if (!known && !transfer->from_private && !url_host_is_ip(host) &&
	    !span_ends(host, ".onion") && !client->settings->allow_private)
		start_lookup(transfer);
	else if (transfer->from_private && is_guarded(transfer))
		transfer_refuse(transfer);
	return !transfer->is_looking_up && !transfer->fault;
}

bool transfer_guard(struct transfer *transfer)
{
	struct url url = request_url(transfer->request);
	const char *proxy = proxy_for(&url, transfer->client->settings->proxy);
	transfer->is_proxied = *proxy;
	TRANSFER_SET(PROXY, proxy);
	TRANSFER_SET(NOPROXY, "");
	TRANSFER_SET(SUPPRESS_CONNECT_HEADERS, 1L);
	TRANSFER_SET(OPENSOCKETFUNCTION, open_socket);
	TRANSFER_SET(OPENSOCKETDATA, transfer);
	TRANSFER_SET(PREREQFUNCTION, check_peer);
	TRANSFER_SET(PREREQDATA, transfer);
	return !transfer->is_proxied || judge_name(transfer, url.host);
}
