#include "fetch/net/turns.h"

#include <errno.h>
#include <fcntl.h>
#include <stdio.h>
#include <sys/mman.h>
#include <sys/stat.h>
#include <unistd.h>

#include "core/hash.h"
#include "core/memory.h"
#include "core/report.h"
#include "core/system.h"

/* Another layout needs another name. */
#define FILE_NAME "turns-1"

enum {
	/* A cell holds a time, under some bits of its key. */
	TIME_BITS = 42,
	BUCKET_SIZE = 8,
	BUCKET_COUNT = 1 << 14,
	FILE_SIZE = BUCKET_COUNT * BUCKET_SIZE * 8,
	/* A ticket holds others up, so none is given for a distant turn. */
	LONGEST_TICKET_MS = 5000,
	LONGEST_HOLD_MS = 24 * 3600 * 1000,
	CLOCK_SLACK_MS = 1000,
};

#define TIME_MASK (((uint64_t)1 << TIME_BITS) - 1)

/* What is kept of a host. Each has a cell of its own. */
enum fact { LAST_START, LAST_TICKET, HOLD_END };

struct cell {
	_Atomic uint64_t *place;
	uint64_t seen, tag;
	int64_t time; /* 0 if nothing is known */
};

static bool is_own(int descriptor, mode_t type)
{
	struct stat status;
	return !fstat(descriptor, &status) && status.st_uid == geteuid() &&
	       (status.st_mode & S_IFMT) == type &&
	       !(status.st_mode & (S_IWGRP | S_IWOTH));
}

/* Not by XDG_RUNTIME_DIR or TMPDIR, which differ between cron and a login. */
static int open_folder(void)
{
	char usual[32];
	snprintf(usual, sizeof usual, "/tmp/wash-%u", (unsigned)geteuid());
	const char *path = getenv("WASH_PACE_DIR");
	if (!path)
		path = usual;
	if (mkdir(path, 0700) && errno != EEXIST)
		return -1;
	int folder = open(path, system_search_flag() | O_NOFOLLOW | O_CLOEXEC);
	if (folder < 0 || is_own(folder, S_IFDIR))
		return folder;
	report_note("%s: not a folder of yours alone, so other runs do not "
		    "share this one's pace (WASH_PACE_DIR names another)",
		    path);
	close(folder);
	return -1;
}

static bool is_open(struct turns *turns)
{
	if (turns->was_opened)
		return turns->cells;
	turns->was_opened = true;
	int folder = open_folder();
	if (folder < 0)
		return false;
	int file = openat(folder, FILE_NAME,
			  O_RDWR | O_CREAT | O_NOFOLLOW | O_CLOEXEC, 0600);
	close(folder);
	if (file < 0)
		return false;
	/* On a full disk, writing to a hole in the file would raise SIGBUS. */
	void *cells = MAP_FAILED;
	if (is_own(file, S_IFREG) && (lseek(file, 0, SEEK_END) >= FILE_SIZE ||
				      !posix_fallocate(file, 0, FILE_SIZE)))
		cells = mmap(NULL, FILE_SIZE, PROT_READ | PROT_WRITE,
			     MAP_SHARED, file, 0);
	close(file);
	turns->cells = cells == MAP_FAILED ? NULL : cells;
	return turns->cells;
}

/*
 * The fact's cell, or else the oldest of its bucket. A time past `latest` is
 * from before the clock was set back.
 */
static struct cell find(const struct turns *turns, const struct turn *turn,
			enum fact fact, int64_t latest)
{
	_Atomic uint64_t *bucket =
		turns->cells + (turn->key + fact) % BUCKET_COUNT * BUCKET_SIZE;
	struct cell cell = {bucket, *bucket, turn->key & ~TIME_MASK};
	for (size_t i = 0; i < BUCKET_SIZE; i++) {
		uint64_t word = bucket[i];
		int64_t time = (int64_t)(word & TIME_MASK);
		if ((word & ~TIME_MASK) == cell.tag)
			return (struct cell){&bucket[i], word, cell.tag,
					     time > latest ? 0 : time};
		if ((word & TIME_MASK) < (cell.seen & TIME_MASK))
			cell = (struct cell){&bucket[i], word, cell.tag};
	}
	return cell;
}

/* Fails if another process has changed the cell since it was found. */
static bool replace(struct cell cell, int64_t time)
{
	return atomic_compare_exchange_strong(
		cell.place, &cell.seen,
		cell.tag | ((uint64_t)time & TIME_MASK));
}

struct turn turn_at(span host, span port)
{
	return (struct turn){hash_span(host) + 2 * hash_span(port)};
}

/* A process's own queue keeps its own requests apart. */
static int64_t due_after(struct cell cell, int64_t own, int64_t gap)
{
	return cell.time && cell.time != own ? cell.time + gap + 1 : 0;
}

/* A ticket books a later turn, so that a faster process cannot take them all.
 */
int64_t turns_claim(struct turns *turns, struct turn *turn, int64_t gap,
		    int64_t now)
{
	if (!gap || !is_open(turns))
		return 0;
	int64_t latest = now + CLOCK_SLACK_MS;
	struct cell start = find(turns, turn, LAST_START, latest);
	int64_t due = due_after(start, turn->start, gap);
	if (!turn->has_ticket) {
		struct cell ticket = find(turns, turn, LAST_TICKET,
					  latest + LONGEST_TICKET_MS);
		due = MAXIMUM(due, due_after(ticket, turn->ticket, gap));
		if (due - now > LONGEST_TICKET_MS)
			return due - now - LONGEST_TICKET_MS;
		if (due > now && !replace(ticket, due))
			return 1;
		turn->has_ticket = due > now;
		if (turn->has_ticket)
			turn->ticket = due;
	}
	if (due > now)
		return due - now;
	if (!replace(start, now))
		return 1;
	turn->start = now;
	turn->has_ticket = false;
	return 0;
}

void turns_note_sending(struct turns *turns, struct turn *turn, int64_t now)
{
	if (turn->start && replace(find(turns, turn, LAST_START, now), now))
		turn->start = now;
}

static struct cell find_hold(const struct turns *turns, const struct turn *turn,
			     int64_t now)
{
	return find(turns, turn, HOLD_END,
		    now + LONGEST_HOLD_MS + CLOCK_SLACK_MS);
}

void turns_hold(struct turns *turns, const struct turn *turn, int64_t wait,
		int64_t now)
{
	int64_t end = now + MINIMUM(wait, LONGEST_HOLD_MS);
	while (is_open(turns)) {
		struct cell cell = find_hold(turns, turn, now);
		if (cell.time >= end || replace(cell, end))
			return;
	}
}

int64_t turns_held_for(struct turns *turns, const struct turn *turn,
		       int64_t now)
{
	int64_t end = is_open(turns) ? find_hold(turns, turn, now).time : 0;
	return MAXIMUM(end - now, 0);
}

void turns_free(struct turns *turns)
{
	if (turns->cells)
		munmap((void *)turns->cells, FILE_SIZE);
	*turns = (struct turns){0};
}
