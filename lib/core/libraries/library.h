/*
 * Shared libraries that are opened on first use. Linking one of them costs each
 * start up to 6 ms, and most runs never call it. Each has one table of
 * functions in this folder, which is used as `icu()->ubrk_open(…)`. Code that
 * an option sets up calls `icu()` or its like at once, before any output.
 */
#ifndef WASH_LIBRARY_H
#define WASH_LIBRARY_H

#include <pthread.h>

#include "library_files.h"

/* These exit with a message if the library or the symbol is missing. */
void *library_open(const char *file);
/* Libraries that are opened later use its symbols in place of their own. */
void library_open_global(const char *file);
void *library_symbol(void *library, const char *name);

/* Quotes after expansion, because ICU's names are macros. */
#define LIBRARY_QUOTE(text) #text
#define LIBRARY_STRING(name) LIBRARY_QUOTE(name)
#define LIBRARY_MEMBER(name) __typeof__(name) *(name);
#define LIBRARY_LOAD(name)                                                     \
	functions.name = library_symbol(library, LIBRARY_STRING(name));

#define LIBRARY_DECLARE(accessor, FUNCTIONS)                                   \
	struct accessor##_functions {                                          \
		FUNCTIONS(LIBRARY_MEMBER)                                      \
	};                                                                     \
	const struct accessor##_functions *accessor(void)

#define LIBRARY_DEFINE(accessor, file, FUNCTIONS)                              \
	static struct accessor##_functions functions;                          \
	static void load(void)                                                 \
	{                                                                      \
		void *library = library_open(file);                            \
		FUNCTIONS(LIBRARY_LOAD)                                        \
	}                                                                      \
	const struct accessor##_functions *accessor(void)                      \
	{                                                                      \
		static pthread_once_t once = PTHREAD_ONCE_INIT;                \
		pthread_once(&once, load);                                     \
		return &functions;                                             \
	}

#endif
