/* The pictures of an article. */
#ifndef WASH_IMAGES_H
#define WASH_IMAGES_H

#include "core/table.h"
#include "extract/body/body.h"
#include "web/select/css.h"

struct image {
	span url;
	span alt, caption;    /* or absent */
	node_id node;         /* 0 if only the page's metadata names it */
	bool caption_is_kept; /* as text of the body */
};

/* Zero is empty; reuse one. Its spans last until the page's next load. */
struct images {
	VECTOR(struct image) list; /* in the page's order */
	struct table seen;
	struct buffer scratch;
};

/* With `roots`, which the user named as the body, it looks only in those. */
void images_find(struct images *images, struct page *page,
		 const struct body *body, node_id headline,
		 const node_list *roots);
void images_free(struct images *images);

#endif
