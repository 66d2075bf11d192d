#include "page/title.h"

#include "page/title_search.h"

void title_find(struct title *title, struct metadata *metadata)
{
	if (!title->search)
		title->search = xcalloc(1, sizeof *title->search);
	struct title_search *search = title->search;
	title_search_gather(search, metadata);
	*title = (struct title){.site = search->site, .search = search};
	size_t best = 0;
	for (size_t i = 0; i < search->count; i++) {
		const struct title_candidate *c = &search->candidates[i];
		size_t score =
			c->links_home
				? 1
				: c->rank * 100 + (c->part_count ? 300 : 0) +
					  (c->part_count == 1 ? c->key.size
							      : 0);
		if (score > best) {
			best = score;
			title->text = c->text;
			title->headline = c->node;
		}
	}
}

void title_free(struct title *title)
{
	if (!title->search)
		return;
	buffer_free(&title->search->text);
	buffer_free(&title->search->key);
	free(title->search);
}
