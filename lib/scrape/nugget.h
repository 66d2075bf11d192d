/* Writing the excerpts of a page as nuggets. */
#ifndef WASH_NUGGET_H
#define WASH_NUGGET_H

#include "scrape/row_writer.h"
#include "scrape/uuid.h"

void nuggets_write(struct row_writer *writer, struct job *job,
		   struct gathering *gathering, struct uuid_source *uuids);

#endif
