#include "body/model.h"

#include "body/model.inc"

const struct body_model body_model = {lexicon,  &first, &kind,
				      &article, &other, &confidence};
