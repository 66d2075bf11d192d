/* One transfer's life, for fetch/net/client.c. */
#ifndef WASH_TRANSFER_H
#define WASH_TRANSFER_H

#include "core/report.h"
#include "fetch/net/client.h"

#define TRANSFER_SET(option, value)                                            \
	curl_easy_setopt(transfer->handle, CURLOPT_##option, value)

/* transfer.c. Sets up `handle`, unless it sets a fault. */
void transfer_prepare(struct transfer *transfer);

/* Fills in the outcome, once libcurl has finished. */
void transfer_conclude(struct transfer *transfer, CURLcode result);

/* Completes the outcome when it is handed over, with its body in memory. */
void transfer_settle(struct transfer *transfer);

/* Adds a request header, unless the value is empty. `name` has its colon. */
void transfer_add_header(struct transfer *transfer, const char *name,
			 span value);

PRINTF_LIKE(3)
void transfer_fail(struct transfer *transfer, enum client_fault fault,
		   const char *format, ...);

/*
 * transfer_guard.c. Chooses the proxy, and keeps the transfer from private
 * addresses. Returns false if it is refused, or must first look up its host.
 */
bool transfer_guard(struct transfer *transfer);
void transfer_end_lookup(struct transfer *transfer);
void transfer_refuse(struct transfer *transfer);

/* transfer_body.c */
void transfer_set_receivers(struct transfer *transfer);
void transfer_read_head(struct transfer *transfer);

/* Brings the body back from disk, and decides on one that was short. */
void transfer_finish_body(struct transfer *transfer);

/* transfer_cache.c */
void transfer_ask_cache(struct transfer *transfer);
void transfer_use_cache(struct transfer *transfer);

#endif
