#!/usr/bin/env bats
# The commands together.
# shellcheck disable=SC2154 # `run` sets $stderr
load common
load site

@test "the demo shows a feed of its three stories" {
	run -0 --separate-stderr "$ROOT/tests/demo/run"
	same "$(grep -c '<entry>' <<<"$output")" 3
	holds "$output" "shows two white flashes every fifteen seconds"
	lacks "$output" "cookies"
}

@test "a site of real pages becomes a feed, with one request for each story" {
	need_corpus world
	zstd -dcq "$CORPUS/world.ndjson.zst" >world
	"$PYTHON" "$BATS_TEST_DIRNAME/corpus_site.py" write site <world
	serve_folder site
	run -0 bash -o pipefail -c "wash-fetch $SITE/ | wash-select a | wash-isnews | wash-fetch -i 0 |
		wash-density --content | wash-keywords | wash-feed -f atom >feed.atom"
	same "$output" ""
	"$PYTHON" "$BATS_TEST_DIRNAME/corpus_site.py" check feed.atom <world
	same "$(grep -c 'GET /2025/.*html HTTP' requests.log)" 175
	same "$(grep 'GET ' requests.log | grep -cvE 'GET /(robots.txt)? ')" 175
}

@test "every page of the corpus goes through select, date and density" {
	local set
	for set in world mixed blogs dates asia chinese; do
		need_corpus $set
		zstd -dcq "$CORPUS/$set.ndjson.zst" >pages
		wash-select 'a, p, h1' pages >/dev/null
		wash-date pages | wash-density --markdown --content | wash-keywords >articles
		same "$(wc -l <articles)" "$(wc -l <pages)"
	done
}

@test "wash-date before or after wash-density gives the same dates" {
	wash-fetch "$ROOT/tests/demo/site" >pages
	same "$(wash-date pages | wash-density -p published)" "$(wash-density pages | wash-date -p published)"
	holds "$(wash-density pages -p published)" 2026-11-09T08:30:00+01:00
}

@test "a wrong order of commands is explained" {
	local page=$ROOT/tests/demo/site/index.html
	run wash-density <(wash-select a "$page")
	holds "$output" "wash-fetch"
	run wash-isnews "$page"
	holds "$output" "wash-select"
	run wash-feed "$page"
	holds "$output" "wash-density"
	run wash-keywords <(wash-fetch "$page")
	holds "$output" "wash-density"
}
