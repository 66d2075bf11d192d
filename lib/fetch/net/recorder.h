/* Writes what was fetched to a WARC 1.1 file, without secrets. */
#ifndef WASH_RECORDER_H
#define WASH_RECORDER_H

#include "core/compressor.h"
#include "fetch/net/client.h"

/* Zero records nothing. These functions exit if the file fails. */
struct recorder {
	const char *path;
	int descriptor;
	struct compressor compressor; /* each record is a member */
	struct buffer head, out;
};

/* Adds to the file, so that a crawl which resumes keeps its first part. */
void recorder_open(struct recorder *recorder, const char *path);

/* Writes a request and its response. `is_cut` marks a part of a page. */
void recorder_add(struct recorder *recorder, const struct transfer *transfer,
		  bool is_cut);

void recorder_close(struct recorder *recorder);

#endif
