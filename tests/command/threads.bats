#!/usr/bin/env bats
# What holds of any records, on any number of threads. ThreadSanitizer runs these.
load common

setup_file() {
	export RECORDS=$BATS_FILE_TMPDIR/records
	"$PYTHON" "$BATS_TEST_DIRNAME/random_records.py" 1 1000 >"$RECORDS"
}

@test "one thread and eight give the same output" {
	local command jobs
	while read -ra command; do
		for jobs in 1 8; do
			"${command[@]}" -j$jobs "$RECORDS" >out$jobs
		done
		[[ -s out1 ]]
		cmp out1 out8
	done <<-'END'
		wash-select p,a -p text,href,position,total
		wash-select --xpath //p -p text
		wash-select --page
		wash-select --suggest
		wash-keywords
		wash-keywords --total
		wash-isnews --explain
		wash-date --explain
		wash-density --markdown --content
		wash-feed -f xml
		wash-feed -f csv --columns url,text
		wash-feed --unique=text --where text~ferry --sort text
	END
}

@test "large pages take turns, and change neither the order nor the totals" {
	local page command
	page=$("$PYTHON" -c 'print("<p>ferry <a href=/2024/a-b-c>a</a>" * 50_000)' |
		copy-records -u http://a.example/)
	for _ in 1 2 3; do head -n 100 "$RECORDS" && echo "$page"; done >in
	for command in wash-density 'wash-select a -p text,position'; do
		$command -j1 in >out1
		$command -j32 in | cmp - out1
	done
}

@test "untouched fields survive every command" {
	local command extras='with_entries(select(.key | startswith("x")))'
	jq -c "$extras" "$RECORDS" >wanted
	while read -ra command; do
		"${command[@]}" "$RECORDS" >out
		jq -c "$extras" out | cmp - wanted
	done <<-'END'
		wash-keywords
		wash-isnews --all
		wash-date
		wash-density
		wash-feed -f ndjson
	END
}

@test "uuids are unique across threads" {
	wash-select -j8 p -p uuid "$RECORDS" >uuids
	same "$(sort -u uuids | wc -l)" "$(wc -l <uuids)"
}
