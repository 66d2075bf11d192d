/* A page as a browser saves it: MHTML, or HTML with a note of its URL. */
#include "core/saved_page.h"
#include "core/signature.h"
#include "fetch/source/mhtml.h"
#include "fuzz.h"

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size)
{
	span file = {(const char *)data, size};
	span url = saved_page_url(file);
	require(!url.data || span_starts_http(url));
	if (signature_refusal(file) || !signature_is_mhtml(file))
		return 0;
	struct arena arena = {0};
	struct capture capture = {0};
	if (!mhtml_read(&capture, file, &arena))
		require(capture.body.size <= size);
	arena_free(&arena);
	return 0;
}
