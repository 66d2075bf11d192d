#include "core/compressor.h"

#include "core/libraries/libisal.h"
#include "core/libraries/libzstd.h"
#include "core/memory.h"
#include "core/report.h"

enum { STEP = 128 << 10 };

struct deflater {
	struct isal_zstream stream;
	uint8_t workspace[ISAL_DEF_LVL2_DEFAULT];
};

enum compression compression_of_name(span *name)
{
	bool is_gzip = span_ends_nocase(*name, ".gz");
	if (!is_gzip && !span_ends_nocase(*name, ".zst") &&
	    !span_ends_nocase(*name, ".zstd"))
		return COMPRESSION_NONE;
	while (name->data[--name->size] != '.')
		;
	return is_gzip ? COMPRESSION_GZIP : COMPRESSION_ZSTD;
}

struct compressor compressor_for_file(const char *path)
{
	span name = span_of(path);
	enum compression method = compression_of_name(&name);
	if (method == COMPRESSION_GZIP)
		libisal();
	else if (method == COMPRESSION_ZSTD)
		libzstd();
	return (struct compressor){method};
}

static void add_gzip(struct compressor *compressor, struct buffer *out,
		     span bytes, bool is_last)
{
	if (!compressor->state)
		compressor->state = xcalloc(1, sizeof(struct deflater));
	struct deflater *deflater = compressor->state;
	struct isal_zstream *stream = &deflater->stream;
	if (!compressor->in_member) {
		libisal()->isal_deflate_init(stream);
		stream->gzip_flag = IGZIP_GZIP;
		stream->level = 2;
		stream->level_buf = deflater->workspace;
		stream->level_buf_size = sizeof deflater->workspace;
	}
	stream->next_in = (uint8_t *)(bytes.data ? bytes.data : "");
	stream->avail_in = (uint32_t)bytes.size;
	stream->end_of_stream = is_last;
	while (stream->avail_in ||
	       (is_last && stream->internal_state.state != ZSTATE_END)) {
		stream->next_out = (uint8_t *)buffer_reserve(out, STEP);
		stream->avail_out = STEP;
		if (libisal()->isal_deflate(stream) != COMP_OK)
			die("cannot compress with gzip");
		out->size += STEP - stream->avail_out;
	}
}

static void add_zstd(struct compressor *compressor, struct buffer *out,
		     span bytes, bool is_last)
{
	const struct libzstd_functions *zstd = libzstd();
	if (!compressor->state) {
		if (!(compressor->state = zstd->ZSTD_createCCtx()))
			die("out of memory");
		zstd->ZSTD_CCtx_setParameter(compressor->state,
					     ZSTD_c_checksumFlag, 1);
	}
	ZSTD_inBuffer from = {bytes.data, bytes.size, 0};
	size_t left;
	do {
		ZSTD_outBuffer to = {buffer_reserve(out, STEP), STEP, 0};
		left = zstd->ZSTD_compressStream2(compressor->state, &to, &from,
						  is_last ? ZSTD_e_end
							  : ZSTD_e_continue);
		if (zstd->ZSTD_isError(left))
			die("zstd: %s", zstd->ZSTD_getErrorName(left));
		out->size += to.pos;
	} while (from.pos < from.size || (is_last && left));
}

void compressor_add(struct compressor *compressor, struct buffer *out,
		    span bytes, bool is_last)
{
	if (compressor->method == COMPRESSION_GZIP)
		add_gzip(compressor, out, bytes, is_last);
	else if (compressor->method == COMPRESSION_ZSTD)
		add_zstd(compressor, out, bytes, is_last);
	else
		buffer_add(out, bytes);
	compressor->in_member = !is_last;
}

void compressor_free(struct compressor *compressor)
{
	if (compressor->method == COMPRESSION_ZSTD && compressor->state)
		libzstd()->ZSTD_freeCCtx(compressor->state);
	else
		free(compressor->state);
	compressor->state = NULL;
}
