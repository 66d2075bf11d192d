#include "fetch/source/coding.h"

#include <brotli/decode.h>

#include "core/libraries/libisal.h"
#include "core/libraries/libzstd.h"
#include "core/limits.h"
#include "core/memory.h"
#include "fetch/source/media.h"

enum { STEP = 256 << 10 };

static bool starts_as_zlib(span bytes)
{
	const uint8_t *at = (const uint8_t *)bytes.data;
	return bytes.size > 1 && (at[0] & 0x0F) == 8 &&
	       (at[0] << 8 | at[1]) % 31 == 0;
}

static enum coding_result inflate_all(struct buffer *out, span bytes,
				      uint32_t wrapper)
{
	struct inflate_state state;
	libisal()->isal_inflate_init(&state);
	state.crc_flag = wrapper;
	state.next_in = (uint8_t *)bytes.data;
	state.avail_in = (uint32_t)bytes.size;
	while (out->size <= PAGE_SIZE_LIMIT) {
		state.next_out = (uint8_t *)buffer_reserve(out, STEP);
		state.avail_out = STEP;
		if (libisal()->isal_inflate(&state) != ISAL_DECOMP_OK)
			return CODING_DAMAGED;
		out->size += STEP - state.avail_out;
		if (state.block_state != ISAL_BLOCK_FINISH) {
			if (state.avail_out)
				return CODING_CUT_OFF;
			continue;
		}
		span rest = {(const char *)state.next_in, state.avail_in};
		if (!span_starts(rest, GZIP_MAGIC))
			return CODING_DONE;
		libisal()->isal_inflate_reset(&state);
		state.crc_flag = ISAL_GZIP;
	}
	return CODING_TOO_LARGE;
}

static enum coding_result decode_brotli(struct buffer *out, span bytes)
{
	BrotliDecoderState *state =
		BrotliDecoderCreateInstance(NULL, NULL, NULL);
	const uint8_t *from = (const uint8_t *)bytes.data;
	BrotliDecoderResult result;
	do {
		size_t room = STEP;
		uint8_t *to = (uint8_t *)buffer_reserve(out, room);
		result = BrotliDecoderDecompressStream(state, &bytes.size,
						       &from, &room, &to, NULL);
		out->size += STEP - room;
	} while (result == BROTLI_DECODER_RESULT_NEEDS_MORE_OUTPUT &&
		 out->size <= PAGE_SIZE_LIMIT);
	BrotliDecoderDestroyInstance(state);
	return result == BROTLI_DECODER_RESULT_SUCCESS ? CODING_DONE
	       : result == BROTLI_DECODER_RESULT_ERROR ? CODING_DAMAGED
						       : CODING_CUT_OFF;
}

static enum coding_result decode_zstd(struct buffer *out, span bytes)
{
	ZSTD_DCtx *state = libzstd()->ZSTD_createDCtx();
	ZSTD_inBuffer from = {bytes.data, bytes.size, 0};
	ZSTD_outBuffer to;
	size_t awaited;
	do {
		to = (ZSTD_outBuffer){buffer_reserve(out, STEP), STEP, 0};
		awaited = libzstd()->ZSTD_decompressStream(state, &to, &from);
		out->size += to.pos;
	} while (!libzstd()->ZSTD_isError(awaited) &&
		 out->size <= PAGE_SIZE_LIMIT &&
		 (from.pos < from.size || (awaited && to.pos == to.size)));
	libzstd()->ZSTD_freeDCtx(state);
	return libzstd()->ZSTD_isError(awaited) ? CODING_DAMAGED
	       : awaited                        ? CODING_CUT_OFF
						: CODING_DONE;
}

enum coding_result coding_decode(span *body, span label, struct buffer *storage)
{
	enum coding_result result;
	storage->size = 0;
	/* Archivers often store the decoded body under the original label. */
	if (!body->size || media_starts_as_page(*body))
		return CODING_DONE;
	if (span_starts(*body, GZIP_MAGIC))
		result = inflate_all(storage, *body, ISAL_GZIP);
	else if (span_is_nocase(label, "deflate"))
		result = inflate_all(storage, *body,
				     starts_as_zlib(*body) ? ISAL_ZLIB
							   : ISAL_DEFLATE);
	else if (span_is_nocase(label, "br"))
		result = decode_brotli(storage, *body);
	else if (span_is_nocase(label, "zstd"))
		result = decode_zstd(storage, *body);
	else
		return CODING_DONE;
	*body = buffer_span(storage);
	return storage->size > PAGE_SIZE_LIMIT ? CODING_TOO_LARGE : result;
}

const char *coding_fault(enum coding_result result)
{
	return result == CODING_CUT_OFF     ? "the compressed body is cut off"
	       : result == CODING_DAMAGED   ? "the compressed body is damaged"
	       : result == CODING_TOO_LARGE ? MEDIA_TOO_LARGE
					    : NULL;
}
