/* A record as a MongoDB document. wash(5) describes the form. */
#ifndef WASH_BSON_H
#define WASH_BSON_H

#include "core/record/record.h"

/* Adds the BSON. Returns NULL, or why MongoDB could not hold the record. */
const char *bson_add_record(struct buffer *out, struct record *record, span id);

/*
 * Fills the record from a document, which must outlast it. A value of a type
 * that wash does not write is null. This is several times as fast as libbson's
 * JSON, since long texts are not copied.
 */
void bson_read_record(struct record *record, span document);

/* Overwrites the _id of such a document with another of the same size. */
void bson_replace_id(char *document, span id);

#endif
