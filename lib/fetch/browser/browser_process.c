/* Finding Chromium, starting it, and leaving nothing of it behind. */
#include <errno.h>
#include <fcntl.h>
#include <signal.h>
#include <spawn.h>
#include <stdio.h>
#include <sys/socket.h>
#include <sys/wait.h>
#include <unistd.h>

#include "core/arena.h"
#include "core/environment.h"
#include "core/file.h"
#include "core/limits.h"
#include "core/memory.h"
#include "core/report.h"
#include "fetch/browser/browser.h"

enum {
	/* Chromium reads messages from the one and writes to the next. */
	MESSAGE_DESCRIPTOR = 3,
	/* It makes a socket in the profile, whose path must be short. */
	LONGEST_TEMPORARY_FOLDER = 40,
};

typedef VECTOR(const char *) word_list;

static const char *const names[] = {"chromium", "chromium-browser",
				    "google-chrome", "google-chrome-stable"};

static const char *const flags[] = {
	"--headless",
	"--remote-debugging-pipe",
	"--no-startup-window",

	/* No network: this rule covers IP addresses too. */
	"--host-resolver-rules=MAP * ~NOTFOUND",
	"--no-proxy-server",
	"--disable-quic",
	"--webrtc-ip-handling-policy=disable_non_proxied_udp",
	"--force-webrtc-ip-handling-policy=disable_non_proxied_udp",
	"--disable-background-networking",
	"--disable-component-update",
	"--disable-sync",

	/* Nothing but the pages. */
	"--no-first-run",
	"--disable-extensions",
	"--disable-default-apps",
	"--disable-component-extensions-with-background-pages",
	"--disable-breakpad",
	"--disable-gpu",
	"--password-store=basic",
	"--mute-audio",
	"--block-new-web-contents",
	"--blink-settings=imagesEnabled=false",
	"--disable-remote-fonts",
	"--disable-back-forward-cache",
	("--disable-features=WebRtcHideLocalIpsWithMdns,MediaRouter,"
	 "DialMediaRouteProvider,Translate,OptimizationHints,HttpsUpgrades,"
	 "Prerender2,RenderDocument,PaintHolding,"
	 /* Each of these would start a process for each window. */
	 "WebUIOmniboxPopup,WebUIOmniboxAimPopup,WebUIOmniboxFullPopup,"
	 "InitialWebUI,PreloadTopChromeWebUI,SpareRendererForSitePerProcess"),

	/* Every tab runs at full speed. */
	"--disable-background-timer-throttling",
	"--disable-backgrounding-occluded-windows",
	"--disable-renderer-backgrounding",
	"--disable-ipc-flooding-protection",
};

/*
 * Reads the browser's process group, and waits for the end of its input, which
 * comes even when wash is killed. A dying process may still write a file.
 */
static const char cleaner_script[] =
	"read -r group; read -r end\n"
	"[ -z \"$group\" ] || kill -s KILL -- \"-$group\"\n"
	"for try in 1 2 3; do rm -rf -- \"$1\" && break; sleep 1; done";

static char *find_program(const char *name)
{
	if (strchr(name, '/'))
		return access(name, X_OK) ? NULL : xstrdup(name);
	struct buffer path = {0};
	for (span rest = span_of(getenv("PATH")); rest.data;) {
		span folder = span_cut(&rest, ':');
		path.size = 0;
		buffer_printf(&path, "%.*s/%s", SPAN_FORMAT(folder), name);
		if (folder.size && !access(buffer_string(&path), X_OK))
			return path.data;
	}
	buffer_free(&path);
	return NULL;
}

char *browser_find(void)
{
	const char *named = environment_get("WASH_BROWSER");
	char *program = NULL;
	if (named && !(program = find_program(named)))
		die("WASH_BROWSER=%s: no such program", named);
	for (size_t i = 0; !program && i < COUNT_OF(names); i++)
		program = find_program(names[i]);
	if (!program)
		die("--render needs Chromium: install it (on Debian, apt "
		    "install chromium), or put its path in WASH_BROWSER");
	return program;
}

/*
 * Starts a program in a process group of its own, so that a signal to wash's
 * group leaves the cleaner to do its work. Frees the actions.
 */
static pid_t spawn(const char *const *arguments, const char *const *variables,
		   posix_spawn_file_actions_t *actions)
{
	posix_spawnattr_t attributes;
	pid_t process;
	posix_spawnattr_init(&attributes);
	posix_spawnattr_setflags(&attributes, POSIX_SPAWN_SETPGROUP);
	int error = posix_spawn(&process, *arguments, actions, &attributes,
				(char **)arguments, (char **)variables);
	if (error)
		die("%s: %s", *arguments, strerror(error));
	posix_spawnattr_destroy(&attributes);
	posix_spawn_file_actions_destroy(actions);
	return process;
}

/* Our end, and the child's, above the descriptors that the child is given. */
static void connect_pair(int *ours, int *theirs)
{
	int ends[2];
	if (socketpair(AF_UNIX, SOCK_STREAM | SOCK_CLOEXEC, 0, ends) ||
	    (*theirs = fcntl(ends[1], F_DUPFD_CLOEXEC,
			     MESSAGE_DESCRIPTOR + 2)) < 0)
		die("cannot start the browser: %s", strerror(errno));
	close(ends[1]);
	*ours = ends[0];
}

static void start_cleaner(struct browser *browser)
{
	const char *arguments[] = {"/bin/sh",
				   "-c",
				   cleaner_script,
				   "wash-fetch",
				   browser->profile.data,
				   NULL};
	const char *variables[] = {"PATH=/usr/bin:/bin", NULL};
	int input;
	connect_pair(&browser->lifeline, &input);
	posix_spawn_file_actions_t actions;
	posix_spawn_file_actions_init(&actions);
	posix_spawn_file_actions_adddup2(&actions, input, STDIN_FILENO);
	posix_spawn_file_actions_addopen(&actions, STDOUT_FILENO, "/dev/null",
					 O_WRONLY, 0);
	posix_spawn_file_actions_adddup2(&actions, STDOUT_FILENO,
					 STDERR_FILENO);
	browser->cleaner = spawn(arguments, variables, &actions);
	close(input);
}

static void make_profile(struct browser *browser)
{
	const char *folder = getenv("TMPDIR");
	if (!folder || *folder != '/' ||
	    strlen(folder) > LONGEST_TEMPORARY_FOLDER)
		folder = "/tmp";
	buffer_printf(&browser->profile, "%s/wash-browser-XXXXXX", folder);
	buffer_string(&browser->profile);
	if (!mkdtemp(browser->profile.data))
		die("%s: %s", folder, strerror(errno));
}

static const char *around_profile(const struct browser *browser,
				  struct arena *arena, const char *before,
				  const char *after)
{
	struct buffer text = {0};
	buffer_printf(&text, "%s%s%s", before, browser->profile.data, after);
	span kept = arena_take(arena, &text);
	buffer_free(&text);
	return kept.data;
}

/* All that the browser writes goes into its profile, and it has no desktop. */
static word_list list_variables(const struct browser *browser,
				struct arena *arena)
{
	static const char *const passed[] = {
		"PATH=", "TZ=", "LANG=", "LD_LIBRARY_PATH=", "CHROME_"};
	word_list variables = {0};
	vector_push(&variables, around_profile(browser, arena, "HOME=", ""));
	vector_push(&variables, around_profile(browser, arena, "TMPDIR=", ""));
	vector_push(&variables, "DBUS_SESSION_BUS_ADDRESS=disabled:");
	for (char **variable = environ; *variable; variable++)
		for (size_t i = 0; i < COUNT_OF(passed); i++)
			if (span_starts(span_of(*variable), passed[i]))
				vector_push(&variables, *variable);
	vector_push(&variables, NULL);
	return variables;
}

static word_list list_arguments(const struct browser *browser,
				struct arena *arena, const char *program)
{
	word_list arguments = {0};
	vector_push(&arguments, program);
	for (size_t i = 0; i < COUNT_OF(flags); i++)
		vector_push(&arguments, flags[i]);
	vector_push(&arguments,
		    around_profile(browser, arena, "--user-data-dir=", ""));
	/* Chromium refuses to run as root in its sandbox. */
	if (!geteuid())
		vector_push(&arguments, "--no-sandbox");
	vector_push(&arguments, NULL);
	return arguments;
}

static void start_chromium(struct browser *browser, const char *program)
{
	struct arena arena = {0};
	word_list arguments = list_arguments(browser, &arena, program);
	word_list variables = list_variables(browser, &arena);
	int messages;
	connect_pair(&browser->socket, &messages);
	posix_spawn_file_actions_t actions;
	posix_spawn_file_actions_init(&actions);
	posix_spawn_file_actions_addopen(&actions, STDIN_FILENO, "/dev/null",
					 O_RDWR, 0);
	posix_spawn_file_actions_adddup2(&actions, STDIN_FILENO, STDOUT_FILENO);
	posix_spawn_file_actions_addopen(
		&actions, STDERR_FILENO,
		around_profile(browser, &arena, "", "/errors"),
		O_WRONLY | O_CREAT, 0600);
	for (int i = 0; i < 2; i++)
		posix_spawn_file_actions_adddup2(&actions, messages,
						 MESSAGE_DESCRIPTOR + i);
	browser->process = spawn(arguments.items, variables.items, &actions);
	close(messages);
	vector_free(&arguments);
	vector_free(&variables);
	arena_free(&arena);
}

void browser_start(struct browser *browser, const char *program)
{
	make_profile(browser);
	start_cleaner(browser);
	start_chromium(browser, program);
	dprintf(browser->lifeline, "%ld\n", (long)browser->process);
}

void browser_stop(struct browser *browser)
{
	if (!browser->process)
		return;
	kill(-browser->process, SIGKILL);
	close(browser->lifeline);
	close(browser->socket);
	/* In this order, so that the group's number is not reused meanwhile. */
	waitpid(browser->cleaner, NULL, 0);
	waitpid(browser->process, NULL, 0);
	buffer_free(&browser->profile);
	buffer_free(&browser->in);
	buffer_free(&browser->out);
	*browser = (struct browser){0};
}

void browser_add_last_words(struct browser *browser, struct buffer *out)
{
	struct arena arena = {0};
	struct buffer errors = {0};
	span last = NO_SPAN;
	file_read(around_profile(browser, &arena, "", "/errors"), MEGABYTE,
		  &errors);
	for (span rest = span_trim(buffer_span(&errors)); rest.data;) {
		last = span_cut(&rest, '\n');
		/* A stack trace follows it. */
		if (span_find(last, span_of("FATAL")))
			break;
	}
	buffer_add(out, last);
	buffer_free(&errors);
	arena_free(&arena);
}
