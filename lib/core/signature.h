/* What a file is, by its first bytes, where it is neither page nor records. */
#ifndef WASH_SIGNATURE_H
#define WASH_SIGNATURE_H

#include "core/compressor.h"

#define GZIP_MAGIC "\x1F\x8B\x08"
#define ZSTD_MAGIC "\x28\xB5\x2F\xFD"
#define UTF16_REFUSAL                                                          \
	"it is in UTF-16; convert it with iconv -f UTF-16 -t UTF-8"

enum compression signature_compression(span start);
bool signature_is_warc(span start);
/* The same, past a byte order mark and blank lines. */
bool signature_opens_warc(span start);
bool signature_is_mhtml(span start);

/* Names a format that wash does not read, with the way to convert it; or NULL.
 */
const char *signature_refusal(span start);

/* CR if the first line ends in that alone, as on an old Mac; else LF. */
char signature_line_end(span start);

#endif
