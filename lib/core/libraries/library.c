#include "core/libraries/library.h"

#include <dlfcn.h>

#include "core/report.h"

static void *open_with(const char *file, int flags)
{
	void *library = dlopen(file, RTLD_LAZY | flags);
	if (!library)
		die("cannot load the library %s: %s", file, dlerror());
	return library;
}

void *library_open(const char *file)
{
	return open_with(file, RTLD_LOCAL);
}

void library_open_global(const char *file)
{
	open_with(file, RTLD_GLOBAL);
}

void *library_symbol(void *library, const char *name)
{
	void *symbol = dlsym(library, name);
	if (!symbol)
		die("%s", dlerror());
	return symbol;
}
