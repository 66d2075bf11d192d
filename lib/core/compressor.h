/* Writes gzip or zstd. The same bytes, in the same pieces, give the same file.
 */
#ifndef WASH_COMPRESSOR_H
#define WASH_COMPRESSOR_H

#include "core/buffer.h"

enum compression { COMPRESSION_NONE, COMPRESSION_GZIP, COMPRESSION_ZSTD };

/* Zero but for `method` at first. */
struct compressor {
	enum compression method;
	void *state;
	bool in_member;
};

/* By a file's ending, which is then taken off the name. */
enum compression compression_of_name(span *name);

/* One for a file of that name. Its library is opened now. */
struct compressor compressor_for_file(const char *path);

/* Adds what is ready to `out`. After the last bytes, a new member may follow.
 */
void compressor_add(struct compressor *compressor, struct buffer *out,
		    span bytes, bool is_last);
void compressor_free(struct compressor *compressor);

#endif
