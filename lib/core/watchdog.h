/* A thread that looks in on blocking calls which cannot be given a deadline. */
#ifndef WASH_WATCHDOG_H
#define WASH_WATCHDOG_H

#include <pthread.h>
#include <stdbool.h>
#include <stdint.h>

struct watchdog {
	/* Called on the watchdog's thread after each second of one call. */
	void (*check)(void *context);
	void *context;

	pthread_t thread;
	pthread_mutex_t lock; /* guards the rest */
	pthread_cond_t changed;
	int64_t entered_ms; /* 0 between calls */
	bool is_running, is_idle;
};

/* `check` and `context` must be set. Without a thread, nothing is checked. */
void watchdog_start(struct watchdog *watchdog);
void watchdog_stop(struct watchdog *watchdog);

/* These go around each call. */
void watchdog_enter(struct watchdog *watchdog);
void watchdog_leave(struct watchdog *watchdog);

/* How long the present call has taken; 0 if there is none. */
int64_t watchdog_waited_ms(struct watchdog *watchdog);

#endif
