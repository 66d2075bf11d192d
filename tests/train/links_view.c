#include "bridge.h"
#include "extract/links/evidence.h"

/* A link's signs, which are none if a plain rule refuses it, and the answer. */
VIEW(link)
{
	static const struct news_settings defaults;
	static struct news_judge judge;
	static feature_column columns[FEATURE_LIMIT];
	struct news_link link = news_link_of(&bridge->record);
	struct news_verdict verdict = news_judge(&judge, &defaults, &link);
	struct feature_row row = feature_row_of(columns, 0);

	evidence_describe(&row, verdict.rule ? 0 : verdict.signs);
	bridge_add_row(bridge, &link_model, columns, 0,
		       feature_row_size(row, columns));
	bridge_add_number(bridge, "answer", verdict.is_news);
}
