#include "core/libraries/icu.h"

LIBRARY_DEFINE(icu, ICU_FILE, ICU_FUNCTIONS)
