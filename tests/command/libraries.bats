#!/usr/bin/env bats
# A library that is opened late, and is missing, is reported before any output.
# shellcheck disable=SC2154 # `run` sets $stderr
load common

RECORD='{"url":"https://example.com/a","title":"A","text":"Some words."}'

# without LIBRARY COMMAND ARGUMENT...: runs a copy of the command that asks for a
# file of another name, and checks that it says so and writes nothing.
without() {
	local absent=${1/lib/not} copy=$BATS_TEST_TMPDIR.copy
	LC_ALL=C sed "s/$1\.so/$absent.so/g" "$BUILD/bin/$2" >"$copy"
	chmod +x "$copy"
	run -2 --separate-stderr "$copy" "${@:3}" <<<"$RECORD"
	holds "$stderr" "$2: cannot load the library $absent.so"
	same "$output" ""
}

@test "what any input may need is sought at the start" {
	for library in libicuuc libuchardet libcld2 libcld2_full libisal libzstd; do
		without $library wash-keywords
	done
	for command in fetch isnews date density feed; do
		without libicuuc wash-$command -j1
	done
	without libicuuc wash-select p
}

@test "what an option needs is opened before anything is stored" {
	for format in atom rss xml; do
		without libxml2 wash-feed --archive all.ndjson -f $format
	done
	without libsqlite3 wash-feed --archive all.ndjson -o all.sqlite
	without libxml2 wash-feed --archive all.ndjson -f jsonfeed --output-dir feeds
	same "$(find . -name 'all.*' -o -name feeds)" ""
	without libxml2 wash-select --xpath //p
	echo 'https://example.com/a' >list.txt
	without libxml2 wash-fetch --sitemap list.txt
}

@test "a run that needs no XML or database goes on without their libraries" {
	LC_ALL=C sed -E 's/lib(xml2|sqlite3|mongoc)/not\1/g' "$BUILD/bin/wash-feed" >copy
	chmod +x copy
	same "$(./copy -p title <<<"$RECORD")" A
}

@test "a library that is only sought is not opened" {
	strace -o /dev/null true || skip "strace is not installed, or may not trace"
	ASAN_OPTIONS=detect_leaks=0 strace -fo calls wash-feed -p title <<<"$RECORD"
	holds "$(grep libicuuc calls)" access
	lacks "$(grep libicuuc calls)" open
}
