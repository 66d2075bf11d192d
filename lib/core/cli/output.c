#include "core/cli/output.h"

#include <errno.h>
#include <fcntl.h>
#include <signal.h>
#include <stdatomic.h>
#include <sys/stat.h>
#include <unistd.h>

#include "core/cli/view.h"
#include "core/environment.h"
#include "core/file.h"
#include "core/limits.h"
#include "core/report.h"
#include "core/system.h"
#include "core/utf8.h"

static VECTOR(span) printed; /* terminated, in `printed_names` */
static struct arena printed_names;
static bool is_terminal, is_view, has_colour;

void output_print_fields(const char *print)
{
	for (span rest = span_of(print); rest.data;) {
		span name = span_trim(span_cut(&rest, ','));
		if (!name.size)
			die("--print: a field's name is missing in '%s'",
			    print);
		vector_push(&printed, arena_copy(&printed_names, name));
	}
}

void output_configure(bool force_json)
{
	is_terminal = isatty(STDOUT_FILENO);
	is_view = is_terminal && !force_json && !printed.count;
	has_colour = is_view && !environment_get("NO_COLOR") &&
		     !span_is(span_of(getenv("TERM")), "dumb");
	/* A limit on file size is then a failed write, like a full disk. */
	signal(SIGXFSZ, SIG_IGN);
}

const char *output_printed_field(size_t index)
{
	return index < printed.count ? printed.items[index].data : NULL;
}

bool output_prints(const char *field)
{
	vector_each(name, &printed)
		if (span_is(*name, field))
			return true;
	return false;
}

bool output_is_view(void)
{
	return is_view;
}

bool output_has_colour(void)
{
	return has_colour;
}

static void add_printed_value(struct buffer *out, struct record *record,
			      span name)
{
	span text = record_text(record, name.data);
	if (!text.data) {
		span value = record_get_path(record, name);
		enum json_type type = json_type(value);
		text = type == JSON_STRING ? json_text(value, &record->arena)
		       : type == JSON_NULL ? NO_SPAN
					   : value;
	}
	utf8_add_printable(out, text);
}

/* Turns each run of tabs and line breaks from `start` on into one space. */
static void keep_in_column(struct buffer *out, size_t start)
{
	size_t kept = start;
	bool after_break = false;
	for (size_t i = start; i < out->size; i++) {
		char byte = out->data[i];
		bool is_break = byte != ' ' && ascii_is_space(byte);
		if (!is_break || !after_break)
			out->data[kept++] = is_break ? ' ' : byte;
		after_break = is_break;
	}
	out->size = kept;
}

static void add_printed(struct buffer *out, struct record *record)
{
	size_t line = out->size;
	vector_each(name, &printed) {
		if (name != printed.items)
			buffer_add_byte(out, '\t');
		size_t start = out->size;
		add_printed_value(out, record, *name);
		if (printed.count > 1)
			keep_in_column(out, start);
	}
	if (out->size == line || out->data[out->size - 1] != '\n')
		buffer_add_byte(out, '\n');
}

void output_add_record(struct buffer *out, struct record *record)
{
	if (printed.count) {
		add_printed(out, record);
		return;
	}
	if (is_view)
		view_add_record(out, record, has_colour);
	else
		record_write(record, out);
	buffer_add_byte(out, '\n');
}

/*
 * JSON from other programs may hold the controls U+0080 to U+009F unescaped,
 * and some terminals obey them.
 */
static void add_with_high_controls_escaped(struct buffer *out, span bytes)
{
	for (size_t i = 0; i < bytes.size; i++) {
		unsigned char next = i + 1 < bytes.size
					     ? (unsigned char)bytes.data[i + 1]
					     : 0;
		if (bytes.data[i] == '\xC2' && next >= 0x80 && next < 0xA0) {
			buffer_printf(out, "\\u%04x", next);
			i++;
		} else {
			buffer_add_byte(out, bytes.data[i]);
		}
	}
}

/* With >>, keeps the first record off a line that a stopped run left torn. */
static void end_torn_line(void)
{
	struct stat status;
	if (fstat(STDOUT_FILENO, &status) || !S_ISREG(status.st_mode) ||
	    !status.st_size || !(fcntl(STDOUT_FILENO, F_GETFL) & O_APPEND))
		return;
	/* The shell opened it for writing only. */
	int file = system_reopen_for_reading(STDOUT_FILENO);
	if (file < 0)
		return;
	char last;
	if (pread(file, &last, 1, status.st_size - 1) == 1 && last != '\n')
		file_write_all(STDOUT_FILENO, span_of("\n"));
	close(file);
}

void output_write(span bytes)
{
	static atomic_flag started = ATOMIC_FLAG_INIT;
	if (bytes.size && !atomic_flag_test_and_set(&started) &&
	    *bytes.data == '{' && !printed.count)
		end_torn_line();

	enum { USUAL_PIPE_SIZE = 64 << 10 };
	static atomic_flag pipe_widened = ATOMIC_FLAG_INIT;
	/* Room for whole pages saves switching between the two commands. */
	if (bytes.size > USUAL_PIPE_SIZE &&
	    !atomic_flag_test_and_set(&pipe_widened))
		system_widen_pipe(STDOUT_FILENO, MEGABYTE);

	struct buffer safe = {0};
	if (is_terminal && bytes.size) {
		report_progress_erase();
		add_with_high_controls_escaped(&safe, bytes);
		bytes = buffer_span(&safe);
	}
	if (!file_write_all(STDOUT_FILENO, bytes)) {
		if (errno == EPIPE)
			_exit(report_status());
		die("standard output: %s", strerror(errno));
	}
	buffer_free(&safe);
}
