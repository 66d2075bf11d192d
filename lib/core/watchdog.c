#include "core/watchdog.h"

#include "core/clock.h"
#include "core/memory.h"

enum { INTERVAL_MS = 1000 };

static void wait_for(struct watchdog *watchdog, int64_t ms)
{
	int64_t until = clock_unix_ms() + ms;
	pthread_cond_timedwait(
		&watchdog->changed, &watchdog->lock,
		&(struct timespec){until / 1000, until % 1000 * 1000000});
}

static void *watch(void *argument)
{
	struct watchdog *watchdog = argument;
	int64_t checked_ms = 0;
	pthread_mutex_lock(&watchdog->lock);
	while (watchdog->is_running) {
		int64_t left = MAXIMUM(watchdog->entered_ms, checked_ms) +
			       INTERVAL_MS - clock_steady_ms();
		watchdog->is_idle = !watchdog->entered_ms;
		if (watchdog->is_idle) {
			pthread_cond_wait(&watchdog->changed, &watchdog->lock);
		} else if (left > 0) {
			wait_for(watchdog, left);
		} else {
			pthread_mutex_unlock(&watchdog->lock);
			watchdog->check(watchdog->context);
			checked_ms = clock_steady_ms();
			pthread_mutex_lock(&watchdog->lock);
		}
	}
	pthread_mutex_unlock(&watchdog->lock);
	return NULL;
}

void watchdog_start(struct watchdog *watchdog)
{
	pthread_mutex_init(&watchdog->lock, NULL);
	pthread_cond_init(&watchdog->changed, NULL);
	watchdog->is_running = true;
	if (pthread_create(&watchdog->thread, NULL, watch, watchdog))
		watchdog->is_running = false;
}

void watchdog_stop(struct watchdog *watchdog)
{
	if (!watchdog->is_running)
		return;
	pthread_mutex_lock(&watchdog->lock);
	watchdog->is_running = false;
	pthread_cond_signal(&watchdog->changed);
	pthread_mutex_unlock(&watchdog->lock);
	pthread_join(watchdog->thread, NULL);
}

void watchdog_enter(struct watchdog *watchdog)
{
	pthread_mutex_lock(&watchdog->lock);
	watchdog->entered_ms = clock_steady_ms();
	if (watchdog->is_idle)
		pthread_cond_signal(&watchdog->changed);
	pthread_mutex_unlock(&watchdog->lock);
}

void watchdog_leave(struct watchdog *watchdog)
{
	pthread_mutex_lock(&watchdog->lock);
	watchdog->entered_ms = 0;
	pthread_mutex_unlock(&watchdog->lock);
}

int64_t watchdog_waited_ms(struct watchdog *watchdog)
{
	pthread_mutex_lock(&watchdog->lock);
	int64_t entered_ms = watchdog->entered_ms;
	pthread_mutex_unlock(&watchdog->lock);
	return entered_ms ? clock_steady_ms() - entered_ms : 0;
}
