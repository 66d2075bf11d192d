/* Where a page names its character set, and what the name means. */
#ifndef WASH_LABELS_H
#define WASH_LABELS_H

#include "core/span.h"

/* Each returns the name of an ICU converter, or NULL for no usable label. */
const char *charset_decoder_for(span label);
const char *charset_of_content_type(span content_type);
const char *charset_of_meta(span page);

#endif
