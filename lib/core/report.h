/*
 * Messages on standard error, as "wash-NAME: WHERE: cause", and the exit
 * status that follows from them. Any thread may call these, and the text is
 * made safe for a terminal.
 */
#ifndef WASH_REPORT_H
#define WASH_REPORT_H

#include <stdbool.h>

#define PRINTF_LIKE(n) __attribute__((format(printf, n, (n) + 1)))

enum { EXIT_SOME_FAILED = 1, EXIT_CANNOT_RUN = 2 };

extern const char *program_name;

/* Says something that is no failure. */
PRINTF_LIKE(1) void report_note(const char *format, ...);

/* Says that some input failed. The run goes on, and will exit with 1. */
PRINTF_LIKE(1) void report_failure(const char *format, ...);

/* Says why the command cannot run or write, and exits with 2. */
PRINTF_LIKE(1) _Noreturn void die(const char *format, ...);

/* 0, or 1 once a failure has been reported. */
int report_status(void);

/*
 * Whether report_progress is worth calling now: standard error is a terminal,
 * the run has lasted a while, and the line was not drawn a moment ago.
 */
bool report_progress_is_due(void);

/* Draws the progress line. Messages and the end of the run erase it. */
PRINTF_LIKE(1) void report_progress(const char *format, ...);
void report_progress_erase(void);

#endif
