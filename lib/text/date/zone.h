/* The zone that a user gives to times that have none. */
#ifndef WASH_ZONE_H
#define WASH_ZONE_H

#include "text/date/date.h"

struct date_zone {
	bool is_place; /* of the system's zone database; else a fixed offset */
	bool american_summer;
	int offset;
};

/*
 * Reads "+01:00", "UTC", "EST" or "Europe/Oslo". A place becomes the process's
 * TZ, so call this once, before any thread starts.
 */
bool date_zone_read(span name, struct date_zone *zone);

/* A time of day that has no zone gets this one. `zone` may be NULL. */
struct date date_zone_apply(const struct date_zone *zone, struct date date);

/*
 * The same, for the place that ends the date's text, if any does, as in
 * "20:21 America/Denver". It changes TZ too, so only one thread may call it,
 * and TZ must have been set before any other started.
 */
struct date date_zone_apply_named(span text, struct date date);

/* The same moment on this zone's clocks. `zone` may be NULL. */
struct date date_zone_convert(const struct date_zone *zone, struct date date);

/* Whether a time is in North America's summer time, by the rules since 1987. */
bool date_is_american_summer(struct date date);

#endif
