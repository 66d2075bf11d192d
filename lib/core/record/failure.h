/* Records that go down a pipeline without a page. */
#ifndef WASH_FAILURE_H
#define WASH_FAILURE_H

#include "core/record/record.h"

/* Adds `error`. A field of the user's with that name moves aside. */
void record_set_error(struct record *record, span cause);

/* Whether it is a feed's entry that links to nothing but its enclosure. */
bool record_is_pageless_entry(struct record *record);

/*
 * Whether it has no page for a known reason: it has failed, or is such an
 * entry. Commands that need a page pass it on quietly.
 */
bool record_has_no_page_to_read(struct record *record);

#endif
