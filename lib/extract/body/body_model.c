#include "extract/body/body_model.h"

#include "extract/body/body_model.inc"

const struct body_model body_model = {
	lexicon,    &first, &is_article, &is_forum, {&article, &forum, &other},
	&confidence};
