/*
 * Any input may turn out to need ICU, uchardet, CLD2, ISA-L or zstd, long after
 * the output has begun. So each run first makes sure that they are installed.
 */
#ifndef WASH_PRESENCE_H
#define WASH_PRESENCE_H

/* Exits with a message if one is missing. */
void libraries_check_presence(void);

#endif
