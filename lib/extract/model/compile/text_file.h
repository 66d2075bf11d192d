/* Reads a trained file line by line, and word by word. Any fault is fatal. */
#ifndef WASH_TEXT_FILE_H
#define WASH_TEXT_FILE_H

#include "core/buffer.h"
#include "core/report.h"

struct text_file {
	const char *path;
	size_t line_number;
	size_t indent; /* of the line, in tabs */
	span line;     /* what is left of it */
	span rest;
	struct buffer text; /* terminated */
};

void text_file_open(struct text_file *file, const char *path);
void text_file_close(struct text_file *file);

/* Goes to the next line that is neither blank nor a # comment, if any. */
bool text_file_next_line(struct text_file *file);

/* These take the line's next word. */
span text_file_word(struct text_file *file);
int text_file_integer(struct text_file *file, int least, int most);
void text_file_expect(struct text_file *file, const char *word);

/* Takes the next word only if it is this one. */
bool text_file_accept(struct text_file *file, const char *word);

/* Dies with a message that names the file and the line. */
PRINTF_LIKE(2)
_Noreturn void text_file_die(const struct text_file *file, const char *format,
			     ...);

#endif
