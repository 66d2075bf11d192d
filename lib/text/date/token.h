/* Cuts text into the numbers, words and signs that dates are made of. */
#ifndef WASH_TOKEN_H
#define WASH_TOKEN_H

#include "core/span.h"
#include "text/date/date_words.h"

enum token_type { TOKEN_EDGE, TOKEN_NUMBER, TOKEN_WORD, TOKEN_SIGN };

struct date_token {
	span text;
	uint64_t kinds; /* of a known word: a set of KIND()s */
	/* A number's value, a sign folded to ASCII, or a word's first meaning.
	 */
	uint32_t value;
	uint8_t type;   /* enum token_type */
	uint8_t digits; /* 0 for all but numbers */
	bool spaced;    /* white space comes before it */
};

/* Ends with an entry that has no codes. */
extern const struct date_language date_languages[];

/* Takes the next token off `*rest`; TOKEN_EDGE at the end. */
void token_read(span *rest, struct date_token *token);

/* The languages in which the word is of one of the kinds. */
language_set token_languages(const struct date_token *token, uint64_t kinds);

/*
 * The word's meaning of that kind in one of the languages, or NULL. One that is
 * for `region` comes before others. `region` may be NULL.
 */
const struct date_meaning *token_meaning(const struct date_token *token,
					 enum word_kind kind,
					 language_set languages,
					 const char *region);

static inline bool token_is_sign(const struct date_token *token, char sign)
{
	return token->type == TOKEN_SIGN && token->value == (uint32_t)sign;
}

static inline bool token_is_among(const struct date_token *token,
				  const char *signs)
{
	if (token->type != TOKEN_SIGN)
		return false;
	/* For so few signs, a call to strchr would cost more than this. */
	for (; *signs; signs++)
		if (token->value == (uint32_t)*signs)
			return true;
	return false;
}

/* Whether it makes the number before it a price or a percentage. */
static inline bool token_is_unit(const struct date_token *token)
{
	return token_is_among(token, "$%") &&
	       (!token[1].digits || token[1].spaced);
}

/* Whether a sign and a number follow with no space, as ".5" does in "2.5". */
static inline bool token_runs_on(const struct date_token *token,
				 const char *signs)
{
	return token_is_among(token, signs) && !token->spaced &&
	       token[1].digits && !token[1].spaced;
}

#endif
