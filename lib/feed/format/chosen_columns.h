/* What --columns leaves of a record. */
#ifndef WASH_CHOSEN_COLUMNS_H
#define WASH_CHOSEN_COLUMNS_H

#include "feed/format/format.h"

/*
 * The record itself if no columns were chosen. Otherwise one of the encoder's,
 * with a field for each: null if it is missing, and a list if a path leads to
 * several values. It borrows from the record.
 */
struct record *chosen_columns_of(const struct format_settings *settings,
				 struct encoder *encoder,
				 struct record *record);

#endif
