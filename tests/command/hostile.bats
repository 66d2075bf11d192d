#!/usr/bin/env bats
# Pages built to hurt. The caps are far above what linear code needs, and far
# below what quadratic code would: they catch a hang, and measure nothing.
load common

setup_file() {
	"$PYTHON" "$BATS_TEST_DIRNAME/hostile_pages.py" "$BATS_FILE_TMPDIR"
}

capped() (
	ulimit -t 120
	# The sanitizers reserve terabytes of addresses.
	grep -qa __asan_init "$BUILD/bin/$1" || ulimit -v $((2 << 20))
	exec "$@" -j1
)

on_each_page() {
	local page
	for page in "$BATS_FILE_TMPDIR"/*.html; do
		echo "${page##*/}"
		capped "$@" "$page" >out
	done
}

# For a mode that may well find nothing, and then exits with 1.
on_each_page_if_any() {
	local page
	for page in "$BATS_FILE_TMPDIR"/*.html; do
		echo "${page##*/}"
		capped "$@" "$page" >out || (($? == 1))
	done
}

@test "no text is lost from a hostile page" {
	local page
	for page in "$BATS_FILE_TMPDIR"/*.html; do
		echo "${page##*/}"
		capped wash-select body -p text "$page" >out
		same "$(tail -c 5 out)" last
	done
}

@test "wash-select copes with hostile pages" {
	on_each_page wash-select 'h2, a, p:last-child, :is(b, i):has(> u) ~ *'
	on_each_page wash-select --page
	on_each_page wash-select --product
	on_each_page_if_any wash-select --table
	on_each_page_if_any wash-select --data
	capped wash-select --rows "$BATS_FILE_TMPDIR/cards.html" >out
	capped wash-select --rows div,b "$BATS_FILE_TMPDIR/prices.html" >out
}

@test "wash-date copes with hostile pages" {
	on_each_page wash-date -p published
}

@test "wash-density copes with hostile pages" {
	on_each_page wash-density --markdown --content
	on_each_page_if_any wash-density --posts -u http://a.test/forum/
}
