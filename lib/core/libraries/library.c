#include "core/libraries/library.h"

#include <dlfcn.h>

#include "core/report.h"

void *library_open(const char *file)
{
	void *library = dlopen(file, RTLD_LAZY);
	if (!library)
		die("%s", dlerror());
	return library;
}

void *library_symbol(void *library, const char *name)
{
	void *symbol = dlsym(library, name);
	if (!symbol)
		die("%s", dlerror());
	return symbol;
}
