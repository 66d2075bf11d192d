#!/usr/bin/env bats
# The examples of the README and wash(7), run as written against the demo site.
# shellcheck disable=SC2154 # `run` sets $stderr
load common
load site

examples() {
	"$PYTHON" "$BATS_TEST_DIRNAME/examples.py" "$ROOT/$1" "$2"
}

# warc_of PAGE
warc_of() {
	printf 'WARC/1.1\r\nWARC-Type: resource\r\nWARC-Target-URI: http://example.com/%s\r\n' "${1##*/}"
	printf 'Content-Type: text/html\r\nContent-Length: %d\r\n\r\n' "$(wc -c <"$1")"
	cat "$1"
	printf '\r\n\r\n'
}

serve_site() {
	cp -r "$ROOT/tests/demo/site" .
	"$PYTHON" "$BATS_TEST_DIRNAME/recipe_site.py" site
	mkdir given bin
	{ warc_of site/story.html && warc_of site/about.html; } | gzip >given/crawl.warc.gz
	serve_folder site
	echo "<opml><body><outline xmlUrl='$SITE/teasers.xml'/></body></opml>" >given/subscriptions.opml
	printf '#!/bin/sh\ncat\n' >bin/mail
	chmod +x bin/mail
	PATH=$PWD/bin:$PATH
}

# run_example TEXT: runs it in a new folder, `work`, where it must say nothing on stderr.
run_example() {
	local example
	example=$(sed -E "s,(example.com/(story|shop|jobs|results|thread)),\1.html,; s,https://example.com,$SITE,g" <<<"$1")
	echo "$example"
	rm -rf work && cp -r given work
	run -0 --separate-stderr env -C work bash -eo pipefail -c "$example" </dev/null
	same "$stderr" ""
}

run_examples() {
	local example count=0
	serve_site
	while IFS= read -rd '' example; do
		[[ $example == *parallel* || $example == *pyspark* ]] && continue
		run_example "$example"
		[[ $output || $(find work -type f -size +0 ! -name crawl.warc.gz ! -name subscriptions.opml) ]]
		count=$((count + 1))
	done < <(examples "$1" " wash-")
	((count >= 2))
}

# recipe WORDS: runs the example of wash(7) that holds them.
recipe() {
	run_example "$(examples man/wash.7 "$1" | tr -d '\0')"
}

@test "the README's examples run" {
	run_examples README.md
}

@test "the README shows what its examples really write" {
	local example shown line count=0
	serve_site
	while IFS= read -rd '' example && IFS= read -rd '' shown; do
		run_example "$example"
		while IFS= read -r line; do
			# shellcheck disable=SC2053 # each … stands for any text
			[[ ${output//$SITE/https://example.com} == *${line//…/*}* ]] || same "$line" "$output"
		done <<<"$shown"
		count=$((count + 1))
	done < <(examples README.md --with-output)
	same "$count" 3
}

@test "wash(7)'s examples run" {
	run_examples man/wash.7
}

@test "the GNU parallel recipe resumes where it stopped" {
	need_program parallel
	local page count=0 recipe
	export PARALLEL_HOME=$PWD PARALLEL_SHELL=/bin/bash
	recipe=$(examples man/wash.7 joblog | tr -d '\0')
	mkdir warcs
	for page in "$ROOT"/tests/demo/site/2026/*/*/*.html; do
		count=$((count + 1))
		warc_of "$page" | gzip >warcs/$count.warc.gz
	done
	cp warcs/2.warc.gz whole
	truncate -s 500 warcs/2.warc.gz
	run -1 bash -c "$recipe"

	mv whole warcs/2.warc.gz
	touch -d 2001-01-01 text/*
	run -0 bash -c "$recipe"
	same "$(find text -type f -newermt 2002-01-01)" text/2.warc.gz.ndjson
	same "$(sort text/*)" "$(wash-fetch warcs/* | wash-density --markdown | sort)"
}

@test "the recipes for feeds and alerts give what they say" {
	serve_site
	recipe 'ifne mail'
	same "${#lines[@]} ${lines[0]}" "4 Deckhand on the ferry	$SITE/job0"
	recipe --recheck
	same "$(cat work/feeds/*.atom | grep -c '<entry>')" "$(grep -c '<item>' site/teasers.xml)"
	holds "$(cat work/feeds/*.atom)" 'price of fuel'
}

@test "the recipes for scraping give what they say" {
	serve_site
	recipe shop.sqlite
	same "$("$PYTHON" -c 'import sqlite3; print(*sqlite3.connect("work/shop.sqlite").execute(
		"SELECT count(*), sum(price), max(sku), min(availability) FROM records"))')" "(6, 42.0, 'HC-105', 'InStock')"
	recipe --table
	holds "${lines[1]}" Tern,41
	recipe --posts
	same "$(jq -r .author <<<"$output" | xargs)" 'user0 user1 user2 user3'
	recipe --join
	holds "$output" 'two white flashes'
	holds "$output" orchard
}

@test "the recipes for a corpus give what they say" {
	serve_site
	recipe '-o corpus.jsonl.zst'
	same "$(wash-feed -p url work/corpus.jsonl.zst)" http://example.com/story.html
	recipe '--output-dir docs'
	holds "$(cat work/docs/*/docs/index.md)" '[the first steps](install.md#power)'
	holds "$(cat work/docs/*/docs/install.md)" '[the opening](index.md)'
	recipe --sections
	same "$(jq -r '.headings[]' <<<"$output")" Power
}

@test "the coprocess answers each page, bad ones too" {
	{
		examples man/wash.7 Popen | tr -d '\0'
		echo 'print(extract("<h1>Café</h1>")["title"], extract(7)["error"], extract("<p>" + "word " * 99999)["page_type"] > "")'
	} >program.py
	same "$(timeout 60 "$PYTHON" program.py 2>/dev/null)" 'Café its html is not a string True'
}
