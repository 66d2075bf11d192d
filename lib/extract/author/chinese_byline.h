/*
 * The ways in which Chinese articles are signed, apart from labels before a
 * mark. Each of these returns the names in a text, or absent.
 */
#ifndef WASH_CHINESE_BYLINE_H
#define WASH_CHINESE_BYLINE_H

#include "core/span.h"

/* Whether the text has Chinese characters. */
bool chinese_is_in(span text);

/* Whether it has two or three characters, of which the first is a surname. */
bool chinese_is_name(span text);

/* Takes the first name off a list of them with spaces; else gives absent. */
span chinese_cut_name(span *names);

/*
 * A text that is marked as names, without what follows them. Absent if it is a
 * page's control. Text in other languages stays as it is.
 */
span chinese_trim(span text);

/* In an opening such as "本报讯（记者…）", or a line such as "本报记者…报道".
 */
span chinese_reporter(span text);

/* In brackets at the end of the last paragraph. */
span chinese_signature(span text);

/* A name that stands alone on a line, or beside a date. */
span chinese_bare_name(span line);

/* The editor in charge, who signs for a piece that names no writer; or a person
 * who is given as its source. */
span chinese_editor(span line);

#endif
