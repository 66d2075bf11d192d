/* Standard output: records as JSON lines, as --print asks, or for a terminal.
 */
#ifndef WASH_OUTPUT_H
#define WASH_OUTPUT_H

#include "core/record/record.h"

/* options_parse calls these. `print` is "FIELD,FIELD…". */
void output_print_fields(const char *print);
void output_configure(bool force_json);

/* The fields that --print named, in order; NULL past the last. */
const char *output_printed_field(size_t index);
bool output_prints(const char *field);

/* Whether a person reads the output, and whether they want colour. */
bool output_is_view(void);
bool output_has_colour(void);

/* Adds the record in the form that the user asked for. */
void output_add_record(struct buffer *out, struct record *record);

/*
 * Writes at once, unbuffered. A closed pipe ends the command quietly, and any
 * other fault ends it with a message and status 2.
 */
void output_write(span bytes);

#endif
