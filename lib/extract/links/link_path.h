/* The path of a URL, cut into parts, words and numbers. */
#ifndef WASH_LINK_PATH_H
#define WASH_LINK_PATH_H

#include "text/date/date.h"

/* What lies past these in a path says nothing new. */
#define PATH_PART_LIMIT 16
#define PATH_TOKEN_LIMIT 96

/* A run of letters, or one of digits. */
struct path_token {
	span text;
	unsigned lists; /* of extract/links/vocabulary.h */
	unsigned char part;
	bool is_number;
	bool is_joined; /* it touches the token before */
	bool in_code;   /* in a mix of letters and digits, as "a3f9c1" */
	bool in_date;
};

/* What lies between two slashes. */
struct path_part {
	unsigned lists;           /* of the whole */
	unsigned char first, end; /* its tokens */
	unsigned words;
};

/* Zero is ready for use. */
struct path {
	struct buffer decoded;
	struct buffer text; /* the same, simplified */
	unsigned ending;    /* the lists of its ending, which has no token */
	bool has_capitals;
	size_t part_count, token_count;
	struct path_part parts[PATH_PART_LIMIT];
	struct path_token tokens[PATH_TOKEN_LIMIT];
};

/* A last part such as "index.html" is left out. */
void path_read(struct path *path, span encoded);

void path_free(struct path *path);

/* Marks the tokens of what looks like a day or a month, and says which. */
enum date_precision path_mark_date(struct path *path);

/* How many words a run of letters is: one, but for Chinese and the like. */
unsigned path_count_words(span letters);

#endif
