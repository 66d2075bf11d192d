#!/usr/bin/env bats
# Memory is bounded over all threads, and a page past the limits fails alone.
# shellcheck disable=SC2154 # `run` sets $stderr
load common

TOO_MANY='the page has more than 4 million elements'

# within MEGABYTES COMMAND...
within() (
	ulimit -v $(($1 << 10))
	exec "${@:2}"
)

need_memory_cap() {
	! grep -qaE '__(asan|tsan)_init' "$BUILD/bin/wash-density" ||
		skip "the sanitizers reserve terabytes of addresses"
}

# record FIELD TEXT COUNT [OPENING [ENDING]]
record() {
	"$PYTHON" -c 'import json, sys
field, text, count, opening, ending, *_ = *sys.argv[1:], "", ""
print(json.dumps({"url": "http://a.test/" + count, field: opening + text * int(count) + ending}))' "$@"
}

@test "a page with too many elements is refused alone, by every reader of pages" {
	local command
	{ record html '<p>a' 1 && record html '<p>a' 4000001 && record html '<p>a' 2; } >in
	for command in wash-density wash-date 'wash-select --page' 'wash-density --join'; do
		# shellcheck disable=SC2086 # a command and its options
		run -1 --separate-stderr $command -p url in
		same "$output" $'http://a.test/1\nhttp://a.test/2'
		holds "$stderr" "in: line 2: $TOO_MANY"
	done
	run -1 --separate-stderr wash-density --keep-failed -p url,error in
	same "${lines[1]}" "http://a.test/4000001"$'\t'"$TOO_MANY"
}

@test "a page just within the limit is read whole" {
	record html '<br>' 3999996 '' '<p>last' >in
	same "$(wash-select p -p text in)" last
}

@test "the limit holds for a declared body, and for a feed's content" {
	record html '<p>The ferry.' 4000001 \
		'<script type=application/ld+json>{"@type":"Article","articleBody":"' '"}</script>' >in
	run -1 wash-density in
	holds "$output" "in: line 1: $TOO_MANY"
	{ record content '<p>a' 4000001 && record content '<p>b</p>' 1; } >in
	run -1 --separate-stderr wash-feed -f jsonfeed in
	same "$(jq -r '.items[].content_html' <<<"$output")" '<p>b</p>'
	holds "$stderr" "$TOO_MANY"
}

@test "the limit holds for Markdown, and for what another feed said of a story" {
	{ record content '<p>a' 4000001 && record text $'a\n' 4000002 && record content '<p>b</p>' 1; } >in
	run -1 --separate-stderr wash-feed -f markdown in
	same "${lines[-1]} ${#lines[@]}" 'b 3'
	holds "$stderr" "in: line 1: $TOO_MANY"
	holds "$stderr" "in: line 2: $TOO_MANY"
	run -1 wash-feed -f markdown --output-dir docs in
	same "$(find docs -type f)" docs/a.test/1.md
	same "$(head -1 in | jq -c '.markdown = "Whole"' | wash-feed -f markdown | tail -1)" Whole

	record link_content '<p>a' 4000001 | jq -c '{url, source: "http://a.test/", channel: {format: "rss"}} as $own |
		$own + {wash_version: {also: [$own + {source: "http://b.test/", link_content}]}}' >in
	run -1 wash-feed --output-dir feeds in
	holds "$output" "in: line 1: $TOO_MANY"
}

@test "eight large pages on eight threads fit where two at once would not" {
	need_memory_cap
	record html '<p>a' 700000 >page
	for n in {1..8}; do cat page && record html '<p>a' "$n"; done >in
	within 1000 wash-density -j8 -p url in >out
	same "$(<out)" "$(jq -r .url in)"
}

@test "far more threads than the memory can hold give the same result" {
	need_memory_cap
	record html '<p>The ferry sails at noon.' 5000 >page
	for _ in {1..200}; do cat page; done >in
	within 500 wash-density -j1024 in >out
	same "$(uniq -c out | sed 's/^ *//')" "200 $(wash-density page)"
}

@test "running out of memory is always said" {
	need_memory_cap
	record html '<p>a' 1000000 >in
	for megabytes in 40 60 80 100 150; do
		run ! within "$megabytes" wash-density -j64 in in
		holds "$output" "out of memory"
	done
}

@test "a page that does not fit in memory fails alone" {
	need_memory_cap
	local command
	{ record html '<p>a' 1 && record html '<p>a' 3000000 && record html '<p>a' 2; } >in
	for command in wash-density 'wash-density --join' 'wash-select --xpath //p --limit 1'; do
		# shellcheck disable=SC2086 # a command and its options
		run -1 --separate-stderr within 400 $command -p text in
		same "${lines[0]} ${lines[-1]}" 'a a'
		holds "$stderr" "in: line 2: out of memory"
	done
	run -1 --separate-stderr within 400 wash-density --keep-failed -p url,error in
	holds "${lines[1]}" $'http://a.test/3000000\tout of memory'
}

@test "patterns leave room for many threads" {
	need_memory_cap
	record html '<a>b</a>' 20000 >page
	run -0 within 1000 wash-select -j64 --xpath //a --limit 1 -p text page{,,,,,,,,}{,,,,,,,,}
	same "${#lines[@]}" 81
}

@test "structured data that repeats its text past a record's limit fails alone" {
	item='<div itemscope itemtype=https://schema.org/Thing>'
	{
		record html 'ferry ' 200000 "$item$(printf '<div itemprop=name>%.0s' {1..400})"
		record html a 1 "$item<b itemprop=name>"
	} >in
	run -1 --separate-stderr wash-select --data -p name in
	same "$output" a
	holds "$stderr" "line 1: an item of its structured data is larger than 256 MB"
}
