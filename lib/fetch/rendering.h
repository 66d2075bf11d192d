/*
 * --render: a page that has come goes to the browser (rendering.c), whose
 * requests go through the run's queue like any other (resources.c).
 */
#ifndef WASH_RENDERING_H
#define WASH_RENDERING_H

#include "fetch/browser/renderer.h"
#include "fetch/net/client.h"
#include "fetch/source/capture.h"
#include "web/select/css.h"

struct run;
struct visit;

/* Zero renders nothing. */
struct rendering {
	struct renderer renderer;
	struct css_matcher matcher;
	/* Scripts and style sheets, which most pages of a site share. */
	struct table code; /* to an index in `answers` */
	VECTOR(struct stored_answer) answers;
	struct arena code_arena;
	size_t code_size;
};

/* A page in the browser. Its transfer and request are kept until it ends. */
struct rendered_page {
	struct rendition rendition; /* first, so that each leads to the other */
	struct transfer *transfer;
	struct capture capture;
	const char *charset; /* of its links' queries */
	span destination;    /* to which a script has sent it */
	span loss;           /* the first request that failed, and why */
	bool loss_matters;   /* whatever the page comes to show */
	struct arena arena;
};

void rendering_prepare(struct run *run);

/* Returns whether it has kept the transfer, to write the page later. */
bool rendering_takes(struct run *run, struct transfer *transfer,
		     struct visit *visit, const struct capture *capture);

/* Pages that are in the browser, or wait for it. */
static inline size_t rendering_count(const struct rendering *rendering)
{
	return rendering->renderer.page_count;
}

static inline bool rendering_is_full(const struct rendering *rendering)
{
	return rendering_count(rendering) >= 2 * RENDERER_TABS;
}

/* Talks to the browser, and tells the client what to watch for it. */
void rendering_advance(struct run *run);

/* When that is next due, on the run's clock. */
int64_t rendering_next_time(const struct run *run);
void rendering_free(struct run *run);

/* resources.c */
void resource_ask(void *run, struct rendition *rendition,
		  const struct page_request *asked);
void resource_take(struct run *run, struct transfer *transfer);
void resource_fail(struct run *run, const struct request *request, span cause,
		   bool was_refused);
void resources_forget(struct rendering *rendering);

/* browser_cookies.c: adds what the page may send, for `rendition.cookies`. */
void browser_cookies_add(struct buffer *out, struct cookies *cookies,
			 const struct request *page);

/* Keeps the cookies of the page's host that are new in the browser's list. */
void browser_cookies_keep(struct cookies *cookies, struct rendered_page *page,
			  span list);

#endif
