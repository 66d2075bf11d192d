#include "bridge.h"
#include "extract/title/title_search.h"

/* The candidates that may be chosen, and the one that is. */
VIEW(title)
{
	const struct title *title = &bridge_page(bridge)->title;
	struct title_search *search = title->search;
	size_t size = title_search_describe(search);

	for (size_t i = 0; i < search->count; i++) {
		if (search->candidates[i].is_ruled_out)
			continue;
		bridge_add_row(bridge, &title_model, search->features, i, size);
		bridge_add_text(bridge, "texts", search->candidates[i].text);
	}
	bridge_add_text(bridge, "answer", title->text);
}
