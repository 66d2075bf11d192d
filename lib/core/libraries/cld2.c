#include "core/libraries/cld2.h"

#include "core/libraries/library.h"

static struct cld2_functions functions;

static void load(void)
{
	/* The full tables take the place of the library's own small ones. */
	library_open_global(CLD2_TABLES_FILE);
	void *library = library_open(CLD2_FILE);
	functions.detect = library_symbol(
		library,
		"_ZN4CLD233ExtDetectLanguageSummaryCheckUTF8EPKcibPKNS_8CLDHints"
		"EiPNS_8LanguageEPiPdPSt6vectorINS_11ResultChunkESaISA_EES7_PbS7_");
	functions.code =
		library_symbol(library, "_ZN4CLD212LanguageCodeENS_8LanguageE");
}

const struct cld2_functions *cld2(void)
{
	static pthread_once_t once = PTHREAD_ONCE_INIT;
	pthread_once(&once, load);
	return &functions;
}
