/*
 * The one writer of features. A feature is a byte with a name:
 *
 *	FEATURE(row, "link_share", feature_of_share(link_size, size));
 *
 * The names are not in the program. `make` lists them from the source, by
 * reading a model's function from top to bottom and following its calls to
 * functions that take a `struct feature_row`. So each FEATURE must run once for
 * each sample: none may stand in a loop, or be skipped by an `if`.
 */
#ifndef WASH_FEATURE_H
#define WASH_FEATURE_H

#include <string.h>

#include "extract/model/trees.h"

#define FEATURE_LIMIT 256

/* One feature of each sample in a batch. */
typedef uint8_t feature_column[TREES_BATCH];

/* Where a sample's next feature goes. */
struct feature_row {
	uint8_t *cell;
};

#ifndef LISTING_FEATURES

/* Writes the next feature. A value over 255 counts as 255. */
#define FEATURE(row, name, value) feature_write(row, value)

/* Puts "NAME." before the names of the features that a statement writes. */
#define FEATURE_GROUP(name, ...) __VA_ARGS__

/*
 * Writes a feature for each member of an enum, from `first` up to but not
 * including `end`. Each is named for its member, which `value` sees as `index`.
 */
#define FEATURE_EACH(row, index, first, end, value)                            \
	for (int(index) = (first); (index) < (end); (index)++)                 \
	feature_write(row, value)

/* Lends a function's names to the calls of feature_write that follow. */
#define FEATURE_NAMES_OF(function) (void)0

#else /* what compile/list_features.c reads */

#define FEATURE(row, name, value) LISTED_FEATURE name
#define FEATURE_GROUP(name, ...) LISTED_GROUP name __VA_ARGS__ LISTED_END
#define FEATURE_EACH(row, index, first, end, value) LISTED_EACH first end
#define FEATURE_NAMES_OF(function) function()

#endif

/* The start of a sample's row, in FEATURE_LIMIT columns. */
static inline struct feature_row feature_row_of(feature_column *columns,
						size_t sample)
{
	return (struct feature_row){(uint8_t *)columns + sample};
}

static inline void feature_write(struct feature_row *row, unsigned value)
{
	*row->cell = (uint8_t)(value < UINT8_MAX ? value : UINT8_MAX);
	row->cell += TREES_BATCH;
}

/* How many features the row has so far. */
static inline size_t feature_row_size(struct feature_row row,
				      feature_column *columns)
{
	return (size_t)(row.cell - (uint8_t *)columns) / TREES_BATCH;
}

/* Gives all samples the features between two places in the first one's row. */
static inline void feature_copy_to_all(struct feature_row from,
				       struct feature_row end)
{
	for (uint8_t *cell = from.cell; cell < end.cell; cell += TREES_BATCH)
		memset(cell, *cell, TREES_BATCH);
}

/* A count as a feature: 8 steps for each doubling. */
static inline uint8_t feature_of_count(float count)
{
	float above_zero = count + 1;
	uint32_t bits;
	memcpy(&bits, &above_zero, sizeof bits);
	return (uint8_t)((bits >> 20) - (127 << 3));
}

/* A distance or a difference as a feature, with 0 at 128. */
static inline uint8_t feature_of_offset(float offset)
{
	return offset < 0 ? 128 - feature_of_count(-offset) / 2
			  : 128 + feature_of_count(offset) / 2;
}

/* A part of a whole as a feature. */
static inline uint8_t feature_of_share(float part, float whole)
{
	float share = part * 255.5F / (whole + 1e-6F);
	/* Compared as a float, it would take a branch. */
	int64_t whole_part = (int64_t)share;
	return (uint8_t)(whole_part < 255 ? whole_part : 255);
}

#endif
