/*
 * Politeness between one user's processes. They map one small file, which holds
 * times for each host and port. Each time is one word that changes atomically,
 * so there is no lock for a killed or stopped process to keep. Without a folder
 * that is the user's alone, nothing is shared and nobody waits.
 *
 * Times are Unix milliseconds, since the file may outlast a reboot.
 */
#ifndef WASH_TURNS_H
#define WASH_TURNS_H

#include <stdatomic.h>

#include "core/span.h"

/* Zero is ready for use: the file is opened when it is first needed. */
struct turns {
	_Atomic uint64_t *cells;
	bool was_opened;
};

/* One process's place at a host and port. */
struct turn {
	uint64_t key;
	int64_t start, ticket; /* the last that it wrote */
	bool has_ticket;
};

struct turn turn_at(span host, span port);

/*
 * Returns 0 and notes a start, if other processes have left the host alone for
 * `gap`. Otherwise returns how long to wait before asking again.
 */
int64_t turns_claim(struct turns *turns, struct turn *turn, int64_t gap,
		    int64_t now);

/* Counts the gap anew, when the request that was claimed is really sent. */
void turns_note_sending(struct turns *turns, struct turn *turn, int64_t now);

/* Keeps all processes from the host for so long, or at most a day. */
void turns_hold(struct turns *turns, const struct turn *turn, int64_t wait,
		int64_t now);

/* How much is left of that; or 0. */
int64_t turns_held_for(struct turns *turns, const struct turn *turn,
		       int64_t now);

void turns_free(struct turns *turns);

#endif
