/*
 * The pages that --skip's files hold with their `html`. A crawl or a chain that
 * resumes takes their links from there, and need not fetch them again.
 */
#ifndef WASH_RESUME_H
#define WASH_RESUME_H

#include <stdio.h>

#include "core/record/record.h"
#include "core/table.h"

/* Zero has no pages. */
struct resume {
	struct table by_url; /* from a key to an index in `pages` */
	VECTOR(struct stored_page) pages;
	VECTOR(FILE *) files;
	struct record record;
	struct buffer text;
};

/* Notes where the file's pages lie, if it is one that can be read again. */
void resume_add_file(struct resume *resume, const char *path);

/* The key is that of seen_route_key. */
bool resume_has(const struct resume *resume, uint64_t key);

/* The record that the URL gave, until the next call; or NULL. */
struct record *resume_read(struct resume *resume, uint64_t key);

void resume_free(struct resume *resume);

#endif
