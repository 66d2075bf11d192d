/* One transfer's life, for fetch/net/client.c. */
#ifndef WASH_TRANSFER_H
#define WASH_TRANSFER_H

#include "core/report.h"
#include "fetch/net/client.h"

/* Sets up `handle`, unless it sets a fault. */
void transfer_prepare(struct transfer *transfer);

/* For one that waits for its turn to grow large. Its time starts anew. */
void transfer_try_resuming(struct transfer *transfer);

/* Fills in the outcome. */
void transfer_conclude(struct transfer *transfer, CURLcode result);

PRINTF_LIKE(3)
void transfer_fail(struct transfer *transfer, enum client_fault fault,
		   const char *format, ...);

#endif
