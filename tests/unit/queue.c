/* The scheduler, on a clock of the test's own. */
#include "unit.h"

#include "fetch/net/queue.h"

static void add(struct queue *queue, unsigned host, unsigned number,
		bool has_priority, const struct template_row *row)
{
	struct buffer text = {0};
	buffer_printf(&text, "http://%u.localhost/%u", host, number);
	struct url url = url_split(buffer_span(&text));
	struct request *request = request_typed(&url);
	request->has_priority = has_priority;
	request->template_row = row;
	queue_add(queue, request, 0);
	buffer_free(&text);
}

/* Runs requests that take no time, and compares "NUMBER@TIME …". */
static void assert_starts(struct queue *queue, const char *wanted)
{
	struct buffer log = {0};
	for (int64_t now; (now = queue_next_time(queue)) != INT64_MAX;) {
		struct request *request = queue_take(queue, now);
		if (!request)
			continue;
		buffer_printf(&log, "%s@%d ", strrchr(request->url, '/') + 1,
			      (int)now);
		queue_note_start(queue, request, now);
		queue_note_end(queue, request, now);
		request_free(request);
	}
	assert_span(span_trim(buffer_span(&log)), wanted);
	assert_int_equal(queue->waiting + queue->size, 0);
	buffer_free(&log);
	queue_free(queue);
}

TEST(priority_runs_beside_the_regular_queue)
{
	struct queue queue = {.interval = 2000, .most_running = 64};
	for (unsigned i = 1; i <= 5; i++)
		add(&queue, 0, i, i == 3 || i == 4, NULL);
	assert_starts(&queue, "3@0 1@0 4@2000 2@2000 5@4000");
}

TEST(hosts_run_side_by_side)
{
	struct queue queue = {.interval = 250, .most_running = 64};
	for (unsigned i = 0; i < 4; i++)
		add(&queue, i / 2, i, false, NULL);
	assert_starts(&queue, "0@0 2@0 1@250 3@250");
}

TEST(the_hosts_of_a_template_take_turns)
{
	struct template_row rows[] = {{.index = 0}, {.index = 1}};
	struct queue queue = {.row_intervals = (int64_t[]){100, 30},
			      .row_count = 2,
			      .most_running = 64};
	for (unsigned i = 0; i < 6; i++)
		add(&queue, i % 3, i, false, &rows[0]);
	add(&queue, 0, 6, false, &rows[1]);
	add(&queue, 0, 7, false, &rows[1]);
	assert_starts(&queue, "0@0 6@0 7@30 1@100 2@200 3@300 4@400 5@500");
}

TEST(only_idle_origins_lose_their_rules)
{
	struct queue queue = {.most_running = 64};
	struct origin *origins[2];
	for (unsigned i = 0; i < 3; i++)
		add(&queue, i % 2, i, false, NULL);
	for (size_t i = 0; i < 2; i++) {
		struct request *request = queue_take(&queue, 0);
		origins[i] = request->origin;
		origins[i]->robots.rules = xstrdup("-/\n");
		origins[i]->rules_state = RULES_KNOWN;
		request_free(request);
	}
	assert_int_equal(queue_forget_idle_rules(&queue), 3);
	assert_int_equal(origins[0]->rules_state, RULES_KNOWN);
	assert_int_equal(origins[1]->rules_state, RULES_UNKNOWN);
	queue_free(&queue);
}

enum { HOSTS = 5, REQUESTS = 200, MOST_RUNNING = 16 };

static void simulate(uint64_t seed)
{
	int64_t interval = random_below(&seed, 3) * 5L, next[HOSTS][2] = {0};
	struct template_row row = {0};
	bool shared = random_below(&seed, 2);
	struct queue queue = {interval, &interval, 1, MOST_RUNNING};
	for (unsigned i = 0; i < REQUESTS; i++)
		add(&queue, random_below(&seed, HOSTS), i,
		    random_below(&seed, 2), shared ? &row : NULL);

	struct request *running[MOST_RUNNING], *request;
	size_t count = 0, done = 0;
	for (int64_t now = 0; done < REQUESTS; now++) {
		assert_true(now < 100000);
		while ((request = queue_take(&queue, now))) {
			int host = shared ? 0 : request->url[7] - '0';
			assert_true(now >= next[host][request->has_priority]);
			next[host][request->has_priority] = now + interval;
			assert_true(count < MOST_RUNNING);
			queue_note_start(&queue, running[count++] = request,
					 now);
			assert_true(request->origin->host->running <=
				    CONNECTIONS_PER_HOST);
		}
		if (!count || random_below(&seed, 4))
			continue;
		size_t ended = random_below(&seed, (uint32_t)count);
		request = running[ended];
		running[ended] = running[--count];
		queue_note_end(&queue, request, now);
		if (random_below(&seed, 5)) {
			request_free(request);
			done++;
		} else {
			queue_add_first(&queue, request, now + 7);
		}
	}
	assert_int_equal(queue.waiting, 0);
	queue_free(&queue);
}

TEST(every_request_starts_and_none_too_soon)
{
	for (uint64_t seed = 0; seed < 100; seed++)
		simulate(seed);
}

int main(void)
{
	const struct CMUnitTest tests[] = {
		cmocka_unit_test(priority_runs_beside_the_regular_queue),
		cmocka_unit_test(hosts_run_side_by_side),
		cmocka_unit_test(the_hosts_of_a_template_take_turns),
		cmocka_unit_test(only_idle_origins_lose_their_rules),
		cmocka_unit_test(every_request_starts_and_none_too_soon),
	};
	return cmocka_run_group_tests(tests, NULL, NULL);
}
