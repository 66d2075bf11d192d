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

run_examples() {
	local example count=0 stories=("$ROOT"/tests/demo/site/2026/*/*/*.html)
	cp -r "$ROOT/tests/demo/site" .
	cp "${stories[0]}" site/story.html
	warc_of "${stories[0]}" | gzip >crawl.warc.gz
	serve_folder site
	echo "<opml><body><outline xmlUrl='$SITE/teasers.xml'/></body></opml>" >subscriptions.opml
	mkdir work
	while IFS= read -rd '' example; do
		[[ $example == *parallel* || $example == *pyspark* ]] && continue
		example=$(sed -E "s,(example.com/(story|shop)),\1.html,; s,https://example.com,$SITE,g" <<<"$example")
		echo "$example"
		rm -rf work && mkdir work && cp crawl.warc.gz subscriptions.opml work
		run -0 --separate-stderr env -C work bash -eo pipefail -c "$example" </dev/null
		same "$stderr" ""
		[[ $output || $(find work -type f -size +0 ! -name crawl.warc.gz ! -name subscriptions.opml) ]]
		count=$((count + 1))
	done < <(examples "$1" "| wash-")
	((count >= 2))
}

@test "the README's examples run" {
	run_examples README.md
}

@test "wash(7)'s examples run" {
	run_examples man/wash.7
}

@test "the GNU parallel recipe resumes where it stopped" {
	need_program parallel
	local page count=0 recipe
	export PARALLEL_HOME=$PWD PARALLEL_SHELL=/bin/bash
	recipe=$(examples man/wash.7 parallel | tr -d '\0')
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
