#include "unit.h"

#include <errno.h>
#include <stdlib.h>
#include <sys/mman.h>
#include <sys/stat.h>
#include <unistd.h>

#include "core/draft.h"
#include "core/file.h"

/* A file in memory cannot be linked into a folder, like a draft on NFS. */
static int draft_of(const char *text, const char *path, bool can_link)
{
	int draft = can_link ? draft_open_beside(path, 0666)
			     : memfd_create("draft", 0);
	assert_true(file_write_all(draft, span_of(text)));
	return draft;
}

static void assert_holds(const char *path, const char *text)
{
	struct buffer bytes = {0};
	assert_true(file_read(path, 100, &bytes));
	assert_span(buffer_span(&bytes), text);
	buffer_free(&bytes);
}

static void check_naming(bool can_link)
{
	char folder[] = "/tmp/wash-draft-XXXXXX";
	struct buffer name = {0};
	buffer_printf(&name, "%s/a", mkdtemp(folder));
	const char *path = buffer_string(&name);
	int first = draft_of("first", path, can_link);
	int second = draft_of("second", path, can_link);
	int third = draft_of("third", path, can_link);

	assert_true(draft_publish(first, path));
	assert_false(draft_publish(second, path));
	assert_int_equal(errno, EEXIST);
	assert_holds(path, "first");

	assert_true(draft_replace(second, path));
	assert_holds(path, "second");

	struct stat status;
	assert_int_equal(chmod(path, 0604), 0);
	assert_true(draft_commit(third, path));
	assert_holds(path, "third");
	assert_int_equal(stat(path, &status), 0);
	assert_int_equal(status.st_mode & 07777, 0604);

	/* This fails if any temporary name is left. */
	unlink(path);
	assert_int_equal(rmdir(folder), 0);
	close(first);
	close(second);
	close(third);
	buffer_free(&name);
}

TEST(a_draft_gets_its_name_and_leaves_no_other)
{
	check_naming(true);
}

TEST(a_draft_that_cannot_be_linked_is_copied)
{
	check_naming(false);
}

int main(void)
{
	const struct CMUnitTest tests[] = {
		cmocka_unit_test(a_draft_gets_its_name_and_leaves_no_other),
		cmocka_unit_test(a_draft_that_cannot_be_linked_is_copied),
	};
	return cmocka_run_group_tests(tests, NULL, NULL);
}
