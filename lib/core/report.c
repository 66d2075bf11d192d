#include "core/report.h"

#include <pthread.h>
#include <stdatomic.h>
#include <stdlib.h>
#include <sys/ioctl.h>
#include <unistd.h>

#include "core/clock.h"
#include "core/file.h"
#include "core/utf8.h"

#define ERASE_LINE "\r\033[K"

enum {
	PROGRESS_DELAY_MS = 1000,
	PROGRESS_INTERVAL_MS = 200,
	LONGEST_MESSAGE = 4000, /* a pipe keeps shorter writes whole */
};

const char *program_name = "wash";

static pthread_mutex_t lock = PTHREAD_MUTEX_INITIALIZER;
static atomic_bool some_failed, progress_shown;
static _Atomic int64_t next_progress_ms;

static void write_line(span line, bool is_progress)
{
	pthread_mutex_lock(&lock);
	if (progress_shown)
		file_write_all(STDERR_FILENO, span_of(ERASE_LINE));
	file_write_all(STDERR_FILENO, line);
	progress_shown = is_progress;
	pthread_mutex_unlock(&lock);
}

__attribute__((format(printf, 1, 0))) static void
say(const char *format, va_list arguments, bool is_progress)
{
	struct buffer raw = {0}, line = {0};
	buffer_printf(&raw, "%s: ", program_name);
	buffer_vprintf(&raw, format, arguments);
	span text = buffer_span(&raw);

	struct winsize window;
	if (is_progress) {
		if (!ioctl(STDERR_FILENO, TIOCGWINSZ, &window) && window.ws_col)
			text = utf8_head(text, window.ws_col - 1U);
	} else if (text.size > LONGEST_MESSAGE) {
		/* The cause comes last, so the cut is made in the middle. */
		utf8_add_printable(&line, utf8_head(text, LONGEST_MESSAGE / 4));
		buffer_add_string(&line, "…");
		text = span_skip(
			text,
			utf8_head(text, text.size - LONGEST_MESSAGE / 4).size);
	}
	utf8_add_printable(&line, text);
	if (!is_progress)
		buffer_add_byte(&line, '\n');
	write_line(buffer_span(&line), is_progress);
	buffer_free(&raw);
	buffer_free(&line);
}

#define SAY(format, is_progress)                                               \
	do {                                                                   \
		va_list arguments;                                             \
		va_start(arguments, format);                                   \
		say(format, arguments, is_progress);                           \
		va_end(arguments);                                             \
	} while (0)

void report_note(const char *format, ...)
{
	SAY(format, false);
}

void report_failure(const char *format, ...)
{
	some_failed = true;
	SAY(format, false);
}

void die(const char *format, ...)
{
	/* Putting the message together may itself run out of memory. */
	static _Thread_local bool dying;
	if (!dying) {
		dying = true;
		SAY(format, false);
	} else {
		pthread_mutex_lock(&lock);
		file_write_all(STDERR_FILENO, span_of(program_name));
		file_write_all(STDERR_FILENO, span_of(": out of memory\n"));
	}
	/* Other threads still run, so libraries must not tear down. */
	_exit(EXIT_CANNOT_RUN);
}

int report_status(void)
{
	return some_failed ? EXIT_SOME_FAILED : EXIT_SUCCESS;
}

bool report_progress_is_due(void)
{
	int64_t now = clock_steady_ms(), due = next_progress_ms;
	if (now < due)
		return false;
	if (due) {
		next_progress_ms = now + PROGRESS_INTERVAL_MS;
		return true;
	}
	next_progress_ms =
		isatty(STDERR_FILENO) ? now + PROGRESS_DELAY_MS : INT64_MAX;
	return false;
}

void report_progress(const char *format, ...)
{
	static atomic_flag registered = ATOMIC_FLAG_INIT;
	if (!atomic_flag_test_and_set(&registered))
		atexit(report_progress_erase);
	SAY(format, true);
}

void report_progress_erase(void)
{
	if (progress_shown)
		write_line(NO_SPAN, false);
}
