#include "extract/model/compile/text_file.h"

#include "core/file.h"
#include "core/limits.h"

void text_file_open(struct text_file *file, const char *path)
{
	*file = (struct text_file){path};
	if (!file_read(path, 64 * MEGABYTE, &file->text))
		die("%s: cannot be read", path);
	file->rest = span_of(buffer_string(&file->text));
}

void text_file_close(struct text_file *file)
{
	buffer_free(&file->text);
}

bool text_file_next_line(struct text_file *file)
{
	if (file->line.size)
		text_file_die(file, "\"%.*s\" is left over",
			      SPAN_FORMAT(span_trim(file->line)));
	while (file->rest.size) {
		span line = span_cut(&file->rest, '\n');

		file->line_number++;
		for (file->indent = 0; span_starts(line, "\t"); file->indent++)
			line = span_skip(line, 1);
		line = span_trim(line);
		if (line.size && !span_starts(line, "#")) {
			file->line = line;
			return true;
		}
	}
	return false;
}

span text_file_word(struct text_file *file)
{
	span word = span_next_word(&file->line);

	if (!word.size)
		text_file_die(file, "the line ends too soon");
	return word;
}

int text_file_integer(struct text_file *file, int least, int most)
{
	span word = text_file_word(file);
	bool is_negative = span_starts(word, "-");
	uint64_t size = 0;
	bool is_read =
		span_read_number(span_skip(word, is_negative), 10, &size);
	int64_t number = is_negative ? -(int64_t)size : (int64_t)size;

	if (!is_read || number < least || number > most)
		text_file_die(file, "\"%.*s\" is not a number from %d to %d",
			      SPAN_FORMAT(word), least, most);
	return (int)number;
}

bool text_file_accept(struct text_file *file, const char *word)
{
	span rest = file->line;

	if (!span_is(span_next_word(&rest), word))
		return false;
	file->line = rest;
	return true;
}

void text_file_expect(struct text_file *file, const char *word)
{
	if (!text_file_accept(file, word))
		text_file_die(file, "expected \"%s\"", word);
}

void text_file_die(const struct text_file *file, const char *format, ...)
{
	static struct buffer message;
	va_list arguments;

	va_start(arguments, format);
	buffer_vprintf(&message, format, arguments);
	va_end(arguments);
	die("%s: line %zu: %s", file->path, file->line_number,
	    buffer_string(&message));
}
