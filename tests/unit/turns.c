/* Politeness between processes, each played by a `struct turn`. */
#include "unit.h"

#include <sys/mman.h>

#include "fetch/net/turns.h"

#define NOW ((int64_t)1800000000000)

static struct turn at(const char *port)
{
	return turn_at(span_of("example.com"), span_of(port));
}

/* Memory of the test's own stands in for the file. */
static struct turns fresh(void)
{
	void *cells = mmap(NULL, 1 << 20, PROT_READ | PROT_WRITE,
			   MAP_PRIVATE | MAP_ANONYMOUS, -1, 0);
	assert_ptr_not_equal(cells, MAP_FAILED);
	return (struct turns){cells, .was_opened = true};
}

TEST(a_process_waits_for_others_at_the_same_port)
{
	struct turns turns = fresh();
	struct turn a = at("1"), b = at("1"), other = at("2");
	assert_int_equal(turns_claim(&turns, &a, 3000, NOW), 0);
	assert_int_equal(turns_claim(&turns, &other, 3000, NOW), 0);
	assert_int_equal(turns_claim(&turns, &b, 0, NOW + 11), 0);
	assert_int_equal(turns_claim(&turns, &b, 3000, NOW + 11), 2990);
	turns_note_sending(&turns, &a, NOW + 100);
	assert_int_equal(turns_claim(&turns, &b, 3000, NOW + 3001), 100);
	assert_int_equal(turns_claim(&turns, &b, 3000, NOW + 3101), 0);
	turns_free(&turns);
}

TEST(a_fast_process_does_not_starve_a_slow_one)
{
	struct turns turns = fresh();
	struct turn both[] = {at("1"), at("1")};
	int64_t gaps[] = {100, 250}, due[] = {NOW, NOW}, last = 0;
	size_t counts[2] = {0};
	for (int step = 0; step < 1000; step++) {
		int i = due[1] < due[0];
		int64_t wait = turns_claim(&turns, &both[i], gaps[i], due[i]);
		if (!wait) {
			assert_true(due[i] - last >= gaps[i]);
			last = due[i];
			counts[i]++;
		}
		due[i] += wait ? wait : gaps[i];
	}
	assert_true(counts[0] > 100 && counts[1] > 100);
	turns_free(&turns);
}

TEST(a_hold_ends_and_a_clock_set_back_frees_all)
{
	enum { DAY = 24 * 3600 * 1000 };
	struct turns turns = fresh();
	struct turn a = at("1"), b = at("1");
	turns_hold(&turns, &a, (int64_t)9 * DAY, NOW);
	turns_hold(&turns, &a, 5, NOW);
	assert_int_equal(turns_held_for(&turns, &b, NOW + 1), DAY - 1);
	assert_int_equal(turns_held_for(&turns, &b, NOW + DAY), 0);
	assert_int_equal(turns_claim(&turns, &a, 250, NOW), 0);
	assert_int_equal(turns_held_for(&turns, &b, NOW - DAY), 0);
	assert_int_equal(turns_claim(&turns, &b, 250, NOW - DAY), 0);
	turns_free(&turns);
}

int main(void)
{
	const struct CMUnitTest tests[] = {
		cmocka_unit_test(a_process_waits_for_others_at_the_same_port),
		cmocka_unit_test(a_fast_process_does_not_starve_a_slow_one),
		cmocka_unit_test(a_hold_ends_and_a_clock_set_back_frees_all),
	};
	return cmocka_run_group_tests(tests, NULL, NULL);
}
