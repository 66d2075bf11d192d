#include "unit.h"

#include <sys/mman.h>
#include <unistd.h>

#include "core/file.h"
#include "fetch/source/warc.h"

enum { RECORDS = 4 };

struct archive {
	struct buffer bytes, bodies[RECORDS];
	size_t ends[RECORDS];
};

static void add_gzip(struct buffer *out, span bytes)
{
	struct compressor compressor = {COMPRESSION_GZIP};
	compressor_add(&compressor, out, bytes, true);
	compressor_free(&compressor);
}

static struct archive make_archive(uint64_t *seed, bool packed, uint32_t size)
{
	struct archive archive = {0};
	for (size_t i = 0; i < RECORDS; i++) {
		struct buffer *body = &archive.bodies[i], record = {0};
		for (size_t n = 1 + random_below(seed, size); n; n--)
			buffer_printf(body, "<p>%u", random_below(seed, 99999));
		buffer_printf(
			&record,
			"WARC/1.0\r\nWARC-Type: resource\r\n"
			"WARC-Target-URI: %zu\r\nContent-Type: text/html\r\n"
			"Content-Length: %zu\r\n\r\n%s\r\n\r\n",
			i, body->size, buffer_string(body));
		(packed ? add_gzip : buffer_add)(&archive.bytes,
						 buffer_span(&record));
		archive.ends[i] = archive.bytes.size;
		buffer_free(&record);
	}
	return archive;
}

static void free_archive(struct archive *archive)
{
	buffer_free(&archive->bytes);
	for (size_t i = 0; i < RECORDS; i++)
		buffer_free(&archive->bodies[i]);
}

/* Returns a bit for each record that was read, every one of them unchanged. */
static unsigned read_archive(const struct archive *archive, size_t size,
			     size_t *faults)
{
	struct stream stream = {.descriptor = memfd_create("archive", 0)};
	assert_true(file_write_all(stream.descriptor,
				   (span){archive->bytes.data, size}));
	lseek(stream.descriptor, 0, SEEK_SET);
	struct warc warc = {.stream = &stream};
	unsigned found = 0;
	*faults = 0;
	for (enum warc_step step; (step = warc_next(&warc));) {
		*faults += step == WARC_FAULT;
		if (step == WARC_FAULT)
			continue;
		unsigned index = (unsigned)(*warc.page.url.data - '0');
		assert_uint_in_range(index, 0, RECORDS - 1);
		assert_true(span_equal(warc.page.body,
				       buffer_span(&archive->bodies[index])));
		assert_false(found >> index);
		found |= 1U << index;
	}
	warc_free(&warc);
	stream_free(&stream);
	close(stream.descriptor);
	return found;
}

TEST(a_cut_anywhere_loses_only_the_rest)
{
	uint64_t seed = 1;
	for (int packed = 0; packed < 2; packed++) {
		struct archive archive = make_archive(&seed, packed, 10);
		for (size_t size = 1, whole = 0, faults;
		     size <= archive.bytes.size; size++) {
			bool is_clean = size == archive.ends[whole];
			whole += is_clean;
			unsigned wanted = (1U << whole) - 1;
			unsigned found = read_archive(&archive, size, &faults);
			assert_int_equal(found & wanted, wanted);
			/* A plain record is whole without its line breaks. */
			bool is_whole = !packed && found != wanted;
			assert_int_equal(faults, !is_clean && !is_whole);
		}
		free_archive(&archive);
	}
}

TEST(a_changed_bit_loses_only_its_own_member)
{
	uint64_t seed = 2;
	for (int round = 0; round < 1500; round++) {
		struct archive archive =
			make_archive(&seed, true, round % 100 ? 200 : 60000);
		size_t size = archive.bytes.size, hit = 0, faults;
		size_t at = 3 + random_below(&seed, (uint32_t)size - 3);
		archive.bytes.data[at] ^= (char)(1 << random_below(&seed, 8));
		while (at >= archive.ends[hit])
			hit++;
		unsigned found = read_archive(&archive, size, &faults);
		assert_int_equal(found | 1U << hit, (1U << RECORDS) - 1);
		assert_true(found >> hit & 1 || faults);
		free_archive(&archive);
	}
}

int main(void)
{
	const struct CMUnitTest tests[] = {
		cmocka_unit_test(a_cut_anywhere_loses_only_the_rest),
		cmocka_unit_test(a_changed_bit_loses_only_its_own_member),
	};
	return cmocka_run_group_tests(tests, NULL, NULL);
}
