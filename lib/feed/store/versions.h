/*
 * Which lines of an archive are versions of one record. Each record has a name,
 * and a later line lists in `wash_version` the names of those that it replaces,
 * so a reader needs neither the rules nor the options that wrote it.
 */
#ifndef WASH_VERSIONS_H
#define WASH_VERSIONS_H

#include "core/hashmap.h"
#include "core/record/subscriptions.h"
#include "feed/query/identity.h"

/* The record's own name comes first. */
typedef VECTOR(uint64_t) version_names;

/* Call identity_of first. Returns whether the names are from a mark. */
bool version_names_of(version_names *names, const struct identity *identity,
		      struct record *record);

/* The id that its entry must keep, or absent. */
span version_pinned_id(struct record *record);

/* When it last changed, as JSON text; or absent. */
span version_changed(struct record *record);

/* Sets the mark. `id`, `changed`, a time, and `also` may be absent. */
void version_mark(struct record *record, const version_names *names, span id,
		  span changed, span also);

#define VERSION_GONE UINT64_MAX

/* Records are numbered from 1, in order of first version. Zero is empty. */
struct versions {
	struct hashmap by_name;
	VECTOR(uint64_t) places; /* of each newest version, or VERSION_GONE */
};

/* Returns the record's number. Those with its other names are then gone. */
uint32_t versions_add(struct versions *versions, const version_names *names,
		      bool is_marked, uint64_t place);

static inline uint64_t versions_place(const struct versions *versions,
				      uint32_t number)
{
	return versions->places.items[number - 1];
}

void versions_free(struct versions *versions);

#endif
