#include "fetch/net/queue.h"

#include "core/limits.h"
#include "web/url/host.h"

enum { QUEUE_MEMORY_MB = 200, HOST_SIZE = 380 };

struct line {
	struct line *next;         /* of its origin */
	struct line *next_in_turn; /* at its pace, or among the new */
	struct origin *origin;
	struct pace *pace;
	struct request *first, *last;
	bool has_priority;
	bool is_scheduled; /* in the heap, or waiting its turn */
	bool is_known;     /* has been scheduled before */
	bool has_returned; /* its first request has had a turn already */
};

/* A line to look at, or a request that comes back to its line. */
struct alarm {
	int64_t time;
	uint64_t order;
	struct line *line;
	struct request *request;
};

static bool earlier(const struct alarm *a, const struct alarm *b)
{
	return a->time != b->time ? a->time < b->time : a->order < b->order;
}

static bool is_unpaced(const struct request *request)
{
	return request && (request->purpose == FOR_ROBOTS ||
			   request->purpose == FOR_RESOURCE);
}

static int64_t first_time(const alarm_heap *alarms)
{
	return alarms->count ? alarms->items[0].time : INT64_MAX;
}

static void push_alarm(struct queue *queue, struct alarm alarm)
{
	bool is_regular = alarm.line && !alarm.line->has_priority;
	alarm.order = (uint64_t)is_regular << 63 | queue->sequence++;
	alarm_heap *alarms =
		is_unpaced(alarm.request) ? &queue->unpaced : &queue->alarms;
	vector_push(alarms, alarm);
	struct alarm *heap = alarms->items;
	size_t at = alarms->count - 1;
	for (; at && earlier(&alarm, &heap[(at - 1) / 2]); at = (at - 1) / 2)
		heap[at] = heap[(at - 1) / 2];
	heap[at] = alarm;
}

static struct alarm pop_alarm(alarm_heap *alarms)
{
	struct alarm *heap = alarms->items;
	size_t count = --alarms->count, at = 0;
	struct alarm top = heap[0], moved = heap[count];
	for (size_t child; (child = 2 * at + 1) < count; at = child) {
		child += child + 1 < count &&
			 earlier(&heap[child + 1], &heap[child]);
		if (!earlier(&heap[child], &moved))
			break;
		heap[at] = heap[child];
	}
	heap[at] = moved;
	return top;
}

static void schedule(struct queue *queue, struct line *line, int64_t time)
{
	line->is_known = line->is_scheduled = true;
	push_alarm(queue, (struct alarm){.time = time, .line = line});
}

static void wake_line(struct queue *queue, struct line *line, int64_t now)
{
	if (!line->first || line->is_scheduled)
		return;
	bool is_crowded =
		queue->first_new || queue->alarms.count >= queue->most_running;
	if (line->is_known || line->has_priority || !is_crowded) {
		schedule(queue, line, now);
		return;
	}
	line->is_known = line->is_scheduled = true;
	if (!queue->first_new)
		queue->new_since = now;
	*(queue->first_new ? &queue->last_new->next_in_turn
			   : &queue->first_new) = line;
	queue->last_new = line;
}

static struct host *host_of(const struct table_entry *entry)
{
	return (struct host *)entry->value; // NOLINT(performance-no-int-to-ptr)
}

static struct origin *find_origin(struct queue *queue, const struct url *url)
{
	span name = host_without_final_dot(url->host);
	struct table_entry *entry = table_add(&queue->hosts, name);
	if (!entry->value)
		entry->value = (size_t)arena_allocate_zeroed(
			&queue->arena, sizeof(struct host));
	struct host *host = host_of(entry);

	uint32_t key = 0;
	for (size_t i = 0; i < url->port.size; i++)
		key = key * 10 + (uint32_t)(url->port.data[i] - '0');
	key = key * 2 + span_is(url->scheme, "https");
	struct origin *origin = host->origins;
	while (origin && origin->key != key)
		origin = origin->next;
	if (origin)
		return origin;
	origin = arena_allocate_zeroed(&queue->arena, sizeof *origin);
	*origin = (struct origin){host->origins, host, .key = key,
				  .turn = turn_at(name, url->port)};
	return host->origins = origin;
}

static struct pace *find_pace(struct queue *queue,
			      const struct request *request)
{
	if (!request->template_row)
		return &request->origin->host->paces[request->has_priority];
	if (!queue->row_paces)
		queue->row_paces = arena_allocate_zeroed(
			&queue->arena,
			2 * queue->row_count * sizeof(struct pace));
	return &queue->row_paces[2 * request->template_row->index +
				 request->has_priority];
}

static struct line *find_line(struct queue *queue, struct request *request)
{
	struct url url = request_url(request);
	struct origin *origin = request->origin = find_origin(queue, &url);
	struct pace *pace = find_pace(queue, request);
	struct line *line = origin->lines;
	while (line && line->pace != pace)
		line = line->next;
	if (line)
		return line;
	line = arena_allocate_zeroed(&queue->arena, sizeof *line);
	*line = (struct line){origin->lines, .origin = origin, .pace = pace,
			      .has_priority = request->has_priority};
	return origin->lines = line;
}

static void count_in(struct queue *queue, const struct request *request)
{
	queue->waiting++;
	queue->size += request_size(request);
}

static struct request *count_out(struct queue *queue, struct request *request)
{
	queue->waiting--;
	queue->size -= request_size(request);
	request->next = NULL;
	return request;
}

void queue_add(struct queue *queue, struct request *request, int64_t now)
{
	struct line *line = find_line(queue, request);
	*(line->first ? &line->last->next : &line->first) = request;
	line->last = request;
	count_in(queue, request);
	wake_line(queue, line, now);
}

void queue_add_first(struct queue *queue, struct request *request, int64_t when)
{
	if (!request->origin) {
		struct url url = request_url(request);
		request->origin = find_origin(queue, &url);
	}
	count_in(queue, request);
	push_alarm(queue, (struct alarm){.time = when, .request = request});
}

bool queue_is_full(const struct queue *queue)
{
	size_t hosts = MINIMUM(queue->hosts.entries.count, queue->waiting);
	return queue->size + hosts * HOST_SIZE >= QUEUE_MEMORY_MB * MEGABYTE;
}

static void return_to_line(struct queue *queue, struct request *request,
			   int64_t now)
{
	struct line *line = find_line(queue, request);
	if (!line->first)
		line->last = request;
	request->next = line->first;
	line->first = request;
	line->is_known = line->has_returned = true;
	wake_line(queue, line, now);
}

static void wait_for_turn(struct pace *pace, struct line *line)
{
	line->is_scheduled = true;
	if (pace->first && line->has_returned) {
		line->next_in_turn = pace->first;
		pace->first = line;
		return;
	}
	*(pace->first ? &pace->last->next_in_turn : &pace->first) = line;
	pace->last = line;
	line->next_in_turn = NULL;
}

/* Only one line of a pace waits in the heap, however many hosts share it. */
static bool takes_turn(struct queue *queue, struct line *line, int64_t now)
{
	struct pace *pace = line->pace;
	if (pace->leader && pace->leader != line) {
		wait_for_turn(pace, line);
		return false;
	}
	if (pace->next_start > now) {
		schedule(queue, pace->leader = line, pace->next_start);
		return false;
	}
	if ((pace->leader = pace->first)) {
		pace->first = pace->first->next_in_turn;
		schedule(queue, pace->leader, now);
	}
	return true;
}

/* The end of one of the host's transfers wakes a line that this holds up. */
static bool is_busy(const struct queue *queue, const struct host *host,
		    const struct request *request)
{
	/* Half of the connections are kept for hosts that have none. */
	return host->running && (host->running >= CONNECTIONS_PER_HOST ||
				 queue->running >= queue->most_running / 2 ||
				 /* A crawl ends one level before the next. */
				 request->depth > host->running_depth);
}

static struct request *take_from_line(struct queue *queue, struct line *line,
				      int64_t now)
{
	struct host *host = line->origin->host;
	line->is_scheduled = false;
	if (!takes_turn(queue, line, now) ||
	    line->origin->rules_state == RULES_AWAITED ||
	    is_busy(queue, host, line->first))
		return NULL;
	if (host->next_start > now) {
		schedule(queue, line, host->next_start);
		return NULL;
	}
	struct request *request = line->first;
	line->first = request->next;
	line->has_returned = false;
	wake_line(queue, line, now);
	return count_out(queue, request);
}

static struct alarm next_alarm(struct queue *queue, int64_t now)
{
	if (first_time(&queue->unpaced) <= now)
		return pop_alarm(&queue->unpaced);
	if (first_time(&queue->alarms) <= now)
		return pop_alarm(&queue->alarms);
	struct line *line = queue->first_new;
	queue->first_new = line->next_in_turn;
	return (struct alarm){.line = line};
}

struct request *queue_take(struct queue *queue, int64_t now)
{
	struct request *request = NULL;
	while (!request && queue_next_time(queue) <= now) {
		struct alarm alarm = next_alarm(queue, now);
		if (alarm.line)
			request = take_from_line(queue, alarm.line, now);
		else if (is_unpaced(alarm.request))
			request = count_out(queue, alarm.request);
		else
			return_to_line(queue, alarm.request, now);
	}
	return request;
}

int64_t queue_next_time(const struct queue *queue)
{
	if (queue->running >= queue->most_running)
		return INT64_MAX;
	int64_t time = first_time(&queue->unpaced);
	if (queue->holds_pages)
		return time;
	time = MINIMUM(time, first_time(&queue->alarms));
	return queue->first_new ? MINIMUM(time, queue->new_since) : time;
}

int64_t queue_interval(const struct queue *queue, const struct request *request)
{
	const struct template_row *row = request->template_row;
	return row ? queue->row_intervals[row->index] : queue->interval;
}

void queue_note_sending(struct queue *queue, const struct request *request,
			int64_t now)
{
	if (is_unpaced(request))
		return;
	struct host *host = request->origin->host;
	find_pace(queue, request)->next_start =
		now + queue_interval(queue, request);
	host->next_start = MAXIMUM(host->next_start, now + host->crawl_delay);
}

void queue_note_start(struct queue *queue, const struct request *request,
		      int64_t now)
{
	queue->running++;
	queue_note_sending(queue, request, now);
	struct host *host = request->origin->host;
	if (!host->running++ || request->depth < host->running_depth)
		host->running_depth = request->depth;
}

void queue_note_end(struct queue *queue, const struct request *request,
		    int64_t now)
{
	queue->running--;
	request->origin->host->running--;
	queue_wake(queue, request->origin->host, now);
}

void queue_wake(struct queue *queue, struct host *host, int64_t now)
{
	for (struct origin *origin = host->origins; origin;
	     origin = origin->next)
		for (struct line *line = origin->lines; line; line = line->next)
			wake_line(queue, line, now);
}

static bool is_idle(const struct origin *origin)
{
	for (const struct line *line = origin->lines; line; line = line->next)
		if (line->first)
			return false;
	return origin->rules_state == RULES_KNOWN && !origin->host->running;
}

size_t queue_forget_idle_rules(struct queue *queue)
{
	size_t size = 0;
	vector_each(entry, &queue->hosts.entries) {
		for (struct origin *origin = host_of(entry)->origins; origin;
		     origin = origin->next) {
			if (origin->robots.rules && is_idle(origin)) {
				robots_free(&origin->robots);
				origin->rules_state = RULES_UNKNOWN;
			}
			size += robots_size(&origin->robots);
		}
	}
	return size;
}

void queue_visit(const struct queue *queue,
		 void (*visit)(void *context, const struct request *),
		 void *context)
{
	vector_each(entry, &queue->hosts.entries)
		for (struct origin *origin = host_of(entry)->origins; origin;
		     origin = origin->next)
			for (struct line *line = origin->lines; line;
			     line = line->next)
				for (struct request *request = line->first;
				     request; request = request->next)
					visit(context, request);
	vector_each(alarm, &queue->alarms)
		if (alarm->request)
			visit(context, alarm->request);
}

static void free_origin(struct origin *origin)
{
	robots_free(&origin->robots);
	free(origin->fault);
	for (struct line *line = origin->lines; line; line = line->next) {
		while (line->first) {
			struct request *request = line->first;
			line->first = request->next;
			request_free(request);
		}
	}
}

void queue_free(struct queue *queue)
{
	vector_each(entry, &queue->hosts.entries)
		for (struct origin *origin = host_of(entry)->origins; origin;
		     origin = origin->next)
			free_origin(origin);
	vector_each(alarm, &queue->alarms)
		if (alarm->request)
			request_free(alarm->request);
	vector_each(alarm, &queue->unpaced)
		request_free(alarm->request);
	vector_free(&queue->unpaced);
	vector_free(&queue->alarms);
	table_free(&queue->hosts);
	arena_free(&queue->arena);
}
