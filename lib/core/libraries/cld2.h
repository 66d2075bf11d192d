/*
 * CLD2: knows some 160 languages by their letter sequences. Its interface is
 * C++, so its two functions are declared here, and found by their mangled
 * names.
 */
#ifndef WASH_CLD2_H
#define WASH_CLD2_H

#include <stdbool.h>

/* CLD2::CLDHints. */
struct cld2_hints {
	const char *content_language, *top_level_domain;
	int encoding, language;
};

#define CLD2_NO_HINTS ((struct cld2_hints){NULL, NULL, 23, 26})

struct cld2_functions {
	/*
	 * CLD2::ExtDetectLanguageSummaryCheckUTF8. The arrays get the three
	 * likeliest languages; `chunks` is NULL.
	 */
	int (*detect)(const char *text, int size, bool is_plain,
		      const struct cld2_hints *hints, int flags,
		      int languages[3], int percents[3], double scores[3],
		      void *chunks, int *letter_bytes, bool *is_reliable,
		      int *valid_bytes);
	/* CLD2::LanguageCode: "ha", "zh-Hant", "un", "xx-Ogam". */
	const char *(*code)(int language);
};

const struct cld2_functions *cld2(void);

#endif
