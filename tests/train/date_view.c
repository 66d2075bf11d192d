#include "bridge.h"
#include "extract/published/date_search.h"

static void add_date(struct bridge *bridge, const char *name, struct date date)
{
	bridge->scratch.size = 0;
	if (date.precision)
		date_add_iso(&bridge->scratch, date);
	bridge_add_text(bridge, name, buffer_span(&bridge->scratch));
}

static void add_mentions(struct bridge *bridge, struct article_reading *reading)
{
	struct page_dates *dates = &bridge->article.dates;
	struct date_context context = {0};

	date_parse(bridge->now, NULL, &context.now);
	page_dates_find(dates, &reading->page, reading->title.headline,
			&context);
	struct date_search *search = dates->search;
	size_t size = date_search_describe(search);

	for (size_t i = 0; i < search->count; i++) {
		const struct mention *mention = &search->mentions[i];

		bridge_add_row(bridge, &date_chooser_model, search->features, i,
			       size);
		add_date(bridge, "dates", mention->match.date);
		bridge_add_text(bridge, "names",
				mention->name.size ? mention->name
						   : mention->match.text);
		bridge_add_number(bridge, "from_now", mention->match.from_now);
		bridge_add_number(bridge, "eligible", mention->eligible);
	}
	bridge_add_number(bridge, "declares", search->declares);
	add_date(bridge, "answer", dates->published);
}

/* The page's mentions of dates, and its date of publication. */
VIEW(date)
{
	add_mentions(bridge, bridge_page(bridge));
}

/* The same, as if it had no metadata and no URL. */
VIEW(bare_date)
{
	struct article_reading *reading = bridge_page(bridge);

	reading->page.declarations.count = 0;
	reading->page.url = reading->page.canonical = NO_SPAN;
	reading->page.facts.known = 0;
	add_mentions(bridge, reading);
}
