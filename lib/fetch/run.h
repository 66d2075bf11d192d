/*
 * What the parts of a run share. Input becomes requests (intake.c), which carry
 * its fields (inherited.c) and wait until the rules let them start
 * (admission.c). An answer (answer.c) may be a redirect (redirect.c), a listing
 * (entries.c), a page that leads to one (discovery.c), or a page (visit.c),
 * which gives a record (emit.c) and more requests (crawl.c, chain.c). Files
 * take a short cut (local.c, local_file.c).
 */
#ifndef WASH_RUN_H
#define WASH_RUN_H

#include <pthread.h>
#include <stdatomic.h>

#include "core/record/reader.h"
#include "core/report.h"
#include "fetch/chain.h"
#include "fetch/fetch.h"
#include "fetch/gates.h"
#include "fetch/net/queue.h"
#include "fetch/net/recorder.h"
#include "fetch/net/seen.h"
#include "fetch/rendering.h"
#include "fetch/resume.h"
#include "fetch/sharing.h"
#include "fetch/source/capture.h"
#include "page/page.h"

/* A Retry-After past this is obeyed by giving up. */
enum { RUN_LONGEST_WAIT_MS = 120 * 1000 };

/* What one thread needs to write records. */
struct emitter {
	struct record record;
	size_t inherited_count; /* of its fields, which came from the input */
	struct buffer text, out;
};

struct run {
	const struct fetch_settings *settings;
	struct queue queue;
	struct client client;
	struct hashset skipped, requested, listed;
	struct table redirects; /* from key to key, to find loops */
	struct table scopes;    /* the folders of --no-parent */
	struct sharing sharing;
	struct chains chains;
	struct resume resume;
	struct gates gates;
	struct recorder recorder;
	struct rendering rendering;
	struct emitter emitter;
	struct page page;
	struct buffer address, decoded, unpacked;
	int unmatched_descriptor;
	int64_t start, now, deadline;
	size_t rules_size, rules_size_in_use;
	size_t page_limit, pages_running;
	size_t unrendered; /* when the run was stopped */
	bool has_input;    /* standard input has not ended */
	bool is_posting;   /* the URLs being taken in get the form */
	bool has_overflowed, has_met_logout, keeps_failed;

	/* Threads that read archives share these. */
	pthread_mutex_t output_lock;
	atomic_size_t page_count, file_count, failure_count;
	atomic_bool hit_page_limit, hit_deadline;
	atomic_bool has_barren_input; /* a folder or archive with no page */
};

static inline bool run_wants_listings(const struct run *run)
{
	return run->settings->mode == FETCH_FEEDS ||
	       run->settings->mode == FETCH_SITEMAPS;
}

static inline bool run_is_idle(const struct run *run)
{
	return !run->queue.waiting && !run->queue.running &&
	       !rendering_count(&run->rendering);
}

/* As report_failure, and counts it for the line of progress. */
#define run_fail(run, ...)                                                     \
	((void)(run)->failure_count++, report_failure(__VA_ARGS__))

/* Only a page's scripts tell its routes apart. */
static inline uint64_t run_page_key(const struct run *run,
				    const struct url *url)
{
	return run->settings->browser ? seen_route_key(url) : seen_key(url);
}

/* The request's URL with its route, for run_page_key. */
static inline struct url run_page_url(const struct request *request)
{
	struct url url = request_url(request);
	if (request->route)
		url.fragment = span_of(request->route + 1);
	return url;
}

/* Posting to a URL is no repeat of getting it. */
static inline uint64_t run_request_key(const struct run *run,
				       const struct request *request)
{
	struct url url = run_page_url(request);
	return run_page_key(run, &url) ^ !request_is_repeatable(request);
}

/* Frees a request that has had its turn and does not go on. */
static inline void run_end_request(struct run *run, struct request *request)
{
	chain_end(run, request);
	request_free(request);
}

/* intake.c */
void intake_address(struct run *run, span line, const char *place);
void intake_batch(struct run *run, struct batch *batch);
bool intake_is_in_shard(const struct run *run, span name);

/* Queues a request, unless it is a repeat or the options leave it out. */
void intake_request(struct run *run, struct request *request);

/* The same test, for a caller that queues the request itself. */
bool intake_is_wanted(struct run *run, struct request *request);

/* Whether a request goes on, if --skip has its URL; it is then `is_known`. */
bool intake_passes_skip(struct run *run, struct request *request);

bool intake_excludes(const struct run *run, span url);

/* Whether the path of a URL has one of the endings of --save. */
bool intake_is_to_save(const struct run *run, span path);

/*
 * inherited.c. Changes the record, and returns it as JSON for the caller to
 * free; NULL if no field is left.
 */
char *inherited_fields(const struct run *run, struct record *record,
		       struct buffer *scratch);

/* admission.c: starts a request whose time has come, or ends it some other way.
 */
void admission_dispatch(struct run *run, struct request *request);
void admission_learn(struct run *run, struct transfer *transfer,
		     const char *cause);

/* answer.c */
void answer_take(struct run *run, struct transfer *transfer);

/* Reports why a request has ended. For a guess, tries the next instead. */
PRINTF_LIKE(3)
void answer_fail(struct run *run, const struct request *request,
		 const char *format, ...);

/* Why a transfer failed, or its status in words. Call it once. */
const char *answer_cause(struct transfer *transfer);

/* Ends a request for good, also one for robots.txt. */
void answer_give_up(struct run *run, struct transfer *transfer,
		    const char *cause);

/* redirect.c */
void redirect_follow(struct run *run, struct transfer *transfer);

/* Follows an immediate refresh, and returns whether the page had one. */
bool redirect_by_refresh(struct run *run, struct transfer *transfer,
			 struct visit *visit);

/* links.c. The parent is the request that a page or listing answered. */
struct parent {
	const struct request *request; /* NULL for a file */
	const char *source;            /* its URL or path */
	bool is_private;
};

/* By --follow and --exclude; and by the memory that the queue has left. */
bool links_may_follow(const struct run *run, span url);
bool links_have_room(struct run *run, struct parent parent);

struct request *links_request_listing(const struct url *url,
				      struct parent parent);

/* discovery.c */
void discovery_find_feed(struct run *run, struct parent parent, span html);
void discovery_find_sitemaps(struct run *run, const struct request *request);
void discovery_try_next_guess(struct run *run, const struct request *failed);

/* entries.c. Writes a listing's entries. Returns false if the bytes are none.
 */
bool entries_take(struct run *run, struct parent parent, span bytes,
		  span content_type);

/* visit.c. A page, or with --any a text, that is being looked at. */
struct visit {
	struct request *request;
	struct parent parent;
	span head, body, content_type; /* the body has no content coding */
	span html;                     /* absent for a text */
	const char *charset;           /* of its links' queries */
	const char *fault;             /* why it could not be parsed */
	bool is_parsed, knows_charset;
	unsigned restrictions; /* by its header */
};

struct visit visit_begin(struct run *run, const struct transfer *transfer,
			 const struct capture *capture);

/* Writes its record, and follows its links or its next page. */
void visit_take(struct run *run, struct visit *visit,
		const struct capture *capture);

/* Goes on from a page that --skip holds. False if it has to be fetched. */
bool visit_stored(struct run *run, struct request *request);

/* The run's page, which is parsed when first asked for. */
struct page *visit_page(struct run *run, struct visit *visit);

/* As url_parse, for one of its links. The URL lies in `run->address`. */
bool visit_resolve(struct run *run, struct visit *visit, span link,
		   struct url *url);

/* crawl.c */
void crawl_follow_links(struct run *run, struct visit *visit);
bool crawl_may_redirect(struct run *run, const struct request *old,
			const struct url *to);

/* local.c */
void local_read(struct run *run, const string_list *paths, size_t jobs);

/* local_file.c. A file that `is_named` is reported if it is of no known kind.
 */
void local_read_file(struct run *run, struct emitter *emitter, const char *path,
		     bool is_named);
bool local_names_archive(const char *path);

/* Whether --deadline or --max-pages has been reached. */
bool local_must_stop(struct run *run);

/* Reads an archive, or MHTML, that has come on standard input. */
void local_read_input(struct run *run, struct stream *stream);

/* emit.c. Starts the emitter's record with a request's fields, or none. */
struct record *emit_begin(struct emitter *emitter, const char *fields);

/* The same, for a page that came: an entry's `content` makes room for its own.
 */
struct record *emit_begin_page(struct emitter *emitter, const char *fields);

/* Writes the record with `error`, for each request that keeps its failure. */
void emit_failure(struct run *run, const struct request *request, span cause);

/* A failure with no message of its own, as the run counts them all in one. */
void emit_missed_deadline(void *run, const struct request *request);
bool emit_keeps_failure(const struct run *run, const struct request *request);

/* With --keep-failed, writes input that never became a request. */
void emit_bad_input(struct run *run, span cause);

/* Counts one more page, unless --max-pages has been reached. */
bool emit_claim_page(struct run *run);

/* Adds the record to the output, which leaves at the latest on emit_flush. */
void emit_record(struct run *run, struct emitter *emitter);
void emit_flush(struct run *run, struct emitter *emitter);
void emit_progress(struct run *run);
void emit_free(struct emitter *emitter);

#endif
