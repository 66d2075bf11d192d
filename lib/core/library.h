/*
 * Shared libraries that are opened on first use. Linking libxml2, ICU,
 *uchardet, PCRE2 or libmongoc costs each start up to 6 ms, and most runs never
 *call them.
 *
 *	#define UCHARDET_FUNCTIONS(X) X(uchardet_new) X(uchardet_delete)
 *	LAZY_LIBRARY(detector, "libuchardet.so.0", UCHARDET_FUNCTIONS)
 *	…
 *	detector()->uchardet_new();
 */
#ifndef WASH_LIBRARY_H
#define WASH_LIBRARY_H

#include <pthread.h>

/* These exit with a message if the library or the symbol is missing. */
void *library_open(const char *file);
void *library_symbol(void *library, const char *name);

/* Quotes after expansion, because ICU's names are macros. */
#define LIBRARY_QUOTE(text) #text
#define LIBRARY_STRING(name) LIBRARY_QUOTE(name)
#define LIBRARY_MEMBER(name) __typeof__(name) *(name);
#define LIBRARY_LOAD(name)                                                     \
	loaded->name = library_symbol(library, LIBRARY_STRING(name));

#define LAZY_LIBRARY(accessor, file, FUNCTIONS)                                \
	static struct accessor##_functions {                                   \
		FUNCTIONS(LIBRARY_MEMBER)                                      \
	} accessor##_loaded;                                                   \
	static void accessor##_load(void)                                      \
	{                                                                      \
		struct accessor##_functions *loaded = &accessor##_loaded;      \
		void *library = library_open(file);                            \
		FUNCTIONS(LIBRARY_LOAD)                                        \
	}                                                                      \
	static inline const struct accessor##_functions *accessor(void)        \
	{                                                                      \
		static pthread_once_t once = PTHREAD_ONCE_INIT;                \
		pthread_once(&once, accessor##_load);                          \
		return &accessor##_loaded;                                     \
	}

#endif
