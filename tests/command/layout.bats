#!/usr/bin/env bats
# The shape of lib/, as lib/README.md describes it.
load common

# misplaced_includes LIB: the includes of a group that is not above the file's own.
misplaced_includes() {
	(cd "$1" && grep -rnE --include='*.[ch]' --include='*.inc' '^#include "[a-z]+/' -- *) |
		awk -F '[/"]' '
		BEGIN {
			split("core web text page extract", shared, " ")
			for (i in shared)
				rank[shared[i]] = i
			rank["fetch"] = rank["scrape"] = rank["feed"] = 6
		}
		{
			used = $0
			sub(/^[^"]*"/, "", used)
			sub(/\/.*/, "", used)
		}
		!($1 in rank) || !(used in rank) || (used != $1 && rank[used] >= rank[$1])'
}

@test "a group includes only the groups above it" {
	same "$(misplaced_includes "$ROOT/lib")" ""
}

@test "includes from below, from beside and of no group are found" {
	mkdir -p lib/web/html lib/feed lib/other
	echo '#include "page/page.h"' >lib/web/html/below.c
	printf '#include "%s"\n' core/span.h feed/feed.h fetch/fetch.h >lib/feed/beside.h
	echo '#include "core/span.h"' >lib/other/stray.c
	same "$(misplaced_includes lib | cut -d: -f1,2)" \
		$'feed/beside.h:3\nother/stray.c:1\nweb/html/below.c:1'
}

@test "only core/system.c makes the calls that only Linux has" {
	local calls='<(linux/|sys/(epoll|eventfd|prctl|sendfile|syscall|xattr))|\b(O_PATH|O_TMPFILE|F_SETPIPE_SZ)\b'
	calls+='|\b(memfd_create|mremap|renameat2|sched_getaffinity|splice)\(|open\("/(proc|sys)/'
	same "$(cd "$ROOT" && grep -rlE --include='*.[ch]' "$calls" lib cmd)" lib/core/system.c
}

@test "no two source files have the same name" {
	same "$(find "$ROOT/lib" -name '*.[ch]' -printf '%f\n' | sort | uniq -d)" ""
}
