#include "core/libraries/icu.h"

LIBRARY_DEFINE(icu, "libicuuc.so." U_ICU_VERSION_SHORT, ICU_FUNCTIONS)
