/*
 * The bridge shows the trainers what the library sees and answers, with any
 * models in place of the shipped ones. A view turns each record into named
 * arrays, which bridge.py reads. A new one needs only a file in this folder:
 *
 *	VIEW(title)
 *	{
 *		bridge_add_text(bridge, "answer",
 *bridge_page(bridge)->title.text);
 *	}
 */
#ifndef WASH_BRIDGE_H
#define WASH_BRIDGE_H

#include "core/table.h"
#include "extract/article.h"
#include "extract/model/model.h"

struct bridge {
	span now; /* when every page counts as fetched */
	struct record record;
	struct article article;
	struct buffer scratch;
	/* The record's arrays; a name's value is its index plus one. */
	struct table names;
	VECTOR(struct buffer) arrays;
};

/* Parses the record's page, and finds its title. */
struct article_reading *bridge_page(struct bridge *bridge);

/* These add an item to the array of that name. */
void bridge_add_number(struct bridge *bridge, const char *name, int64_t number);
void bridge_add_text(struct bridge *bridge, const char *name, span text);

/* Adds a sample's `size` features to the array that is named for the model. */
void bridge_add_row(struct bridge *bridge, const struct model *model,
		    feature_column *columns, size_t sample, size_t size);

void bridge_add_view(const char *name, void (*show)(struct bridge *));

#define VIEW(name)                                                             \
	static void view_##name(struct bridge *bridge);                        \
	__attribute__((constructor)) static void add_##name##_view(void)       \
	{                                                                      \
		bridge_add_view(#name, view_##name);                           \
	}                                                                      \
	static void view_##name(struct bridge *bridge)

#endif
