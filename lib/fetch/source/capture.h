/* A response, live or archived, and the page record that it becomes. */
#ifndef WASH_CAPTURE_H
#define WASH_CAPTURE_H

#include "core/record/record.h"
#include "text/date/date.h"

/* What is not known is absent or zero, and gives no field. */
struct capture {
	span url, requested, path;
	int status;
	span content_type, last_modified; /* HTTP's headers */
	struct date visited;
	span template_name;
	span body; /* with no content coding */
	bool is_truncated;
	bool is_text; /* JSON or other text, and no page */
};

/* Sets every field but `html`, and drops those of an earlier fetch. */
void capture_describe(const struct capture *capture, struct record *record);

/* Whether a body that is no page can be given as `json` or `text`. */
bool capture_may_be_text(const struct capture *capture);

/* Gives it to the record as one of those. */
void capture_lend_text(const struct capture *capture, struct record *record,
		       struct buffer *storage);

/* The writers to claim for, beside BY_PAGE; see core/record/claim.h. */
unsigned capture_writers(const struct capture *capture);

/* Sets the field to the date in ISO 8601, or removes it for no date. */
void capture_set_date(struct record *record, const char *name,
		      struct date date);

#endif
