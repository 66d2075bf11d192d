#!/usr/bin/env bats
# wash-feed's files: -o and --archive.
# shellcheck disable=SC2154 # `run` sets $stderr
load common

# stories FIRST LAST
stories() {
	seq "$1" "$2" | jq -c '{title: "Story \(.)", published: (1700000000 + . * 3600 | todate), url: "https://example.com/\(.)"}'
}

titles() {
	wash-feed -p title "$@" | cut -d' ' -f2 | xargs
}

@test "-o takes the format from the file's name" {
	while read -r name part; do
		stories 1 1 | wash-feed -o "$name"
		holds "$(cat "$name")" "$part"
	done <<-'END'
		a.ATOM <feed
		a.rss <rss
		atom.xml <feed
		news.rss.xml <rss
		a.xml <goldwasher>
		a.csv title,published
		a.jsonfeed jsonfeed.org
		plain [
	END
	stories 1 1 | wash-feed -o a.jsonl
	stories 1 1 | cmp - a.jsonl
}

@test "-o replaces a file whole, and keeps its permissions and links to it" {
	mkdir real
	ln -s real/out.atom link.atom
	(umask 027 && stories 1 1 | wash-feed -o link.atom)
	same "$(stat -c %a real/out.atom)" 640
	chmod 604 real/out.atom
	exec {old}<real/out.atom
	stories 2 2 | wash-feed -o link.atom
	holds "$(cat <&"$old")" "Story 1"
	holds "$(cat real/out.atom)" "Story 2"
	same "$(stat -c %a real/out.atom) $(readlink link.atom) $(ls -A real)" "604 real/out.atom out.atom"
}

@test "-o does not touch a file that would not change" {
	stories 1 3 | wash-feed -o out.atom
	touch -d 2020-01-01 out.atom
	before=$(stat -c '%i %Y' out.atom)
	stories 1 3 | wash-feed -o out.atom
	same "$(stat -c '%i %Y' out.atom)" "$before"
	stories 1 3 | sed s/Story/Stony/ | wash-feed -o out.atom
	holds "$(cat out.atom)" Stony
}

@test "-o may name the input, a pipe or standard output" {
	stories 1 3 >all.ndjson
	wash-feed --sort -title -o all.ndjson all.ndjson
	same "$(titles all.ndjson)" "3 2 1"
	same "$(titles -o - all.ndjson) $(titles -o /dev/stdout all.ndjson)" "3 2 1 3 2 1"
	echo first >log
	wash-feed -n 1 -p title -o /dev/stdout all.ndjson >>log
	same "$(cat log)" $'first\nStory 3'
}

@test "with no records, -o leaves the file alone and exits 1" {
	echo good >out.atom
	run -1 wash-feed -o out.atom /dev/null
	same "$output" "wash-feed: out.atom: not written, as there are no records"
	run -1 wash-feed -o out.atom --archive all /dev/null
	run -1 wash-feed -o new.json /dev/null
	same "$(cat out.atom; ls -A)" $'good\nall\nout.atom'
}

@test "-o keeps the old file when it cannot write the new" {
	echo good >out.json
	stories 1 99 >in
	run -2 bash -c 'ulimit -f 1; wash-feed -o out.json in'
	same "$output" "wash-feed: out.json: File too large"
	same "$(cat out.json; ls -A)" $'good\nin\nout.json'
	run -2 wash-feed -o none/out.json in
	same "$output" "wash-feed: none/out.json: No such file or directory"
	run -2 wash-feed -o . in
}

@test "--archive stores each record once, and writes from all of them" {
	same "$(stories 1 2 | titles --archive all)" "1 2"
	same "$({ stories 2 3; stories 3 3; } | titles --archive all)" "1 2 3"
	same "$(titles --archive all --sort -published -n 2 </dev/null)" "3 2"
	same "$(jq -c 'del(.first_seen)' all | jq -cS .)" "$(stories 1 3 | jq -cS .)"
}

@test "--where guards the archive, while --unique and --limit shape only the output" {
	stories 1 4 | jq -c '.text = "One text"' >in
	same "$(titles --where 'title!=Story 1' --archive all --unique=text in)" 2
	same "$(titles --where '!title' --archive all -n 2 in)" "2 3"
	same "$(titles all)" "2 3 4"
}

@test "the archive's format: url, first_seen and published lead each line" {
	wash-feed --archive all <<-'END'
		{"n":1,"published":"2024-03-12","visited":"2024-03-13T10:00:00Z","url":"https://example.com/"}
		{"text":"Hi","href":null,"timestamp":1710000000123}
	END
	same "$(cat all)" '{"url":"https://example.com/","first_seen":"2024-03-13T10:00:00Z","published":"2024-03-12","n":1,"visited":"2024-03-13T10:00:00Z"}
{"first_seen":"2024-03-09T16:00:00Z","text":"Hi","href":null,"timestamp":1710000000123}'
}

@test "an undated entry keeps the date when it was first seen" {
	echo '{"name":"Mug"}' | wash-feed --archive all -o out.atom
	holds "$(cat out.atom)" "<updated>$(jq -r .first_seen all)<"
	(($(jq '.first_seen | fromdate' all) > 1700000000))
	sed -i 's/"first_seen":"[^"]*"/"first_seen":"2020-01-01T00:00:00Z"/' all
	echo '{"name":"Mug"}' | wash-feed --archive all -o out.atom
	same "$(grep -c '<updated>2020-01-01T00:00:00Z' out.atom) $(wc -l <all)" "2 1"
}

@test "of stories from one day, the last to arrive leads the feed" {
	for n in 1 2 3; do
		echo "{\"url\":\"https://example.com/$n\",\"published\":\"2024-03-12\",\"visited\":\"2024-03-12T0$n:00Z\"}" |
			wash-feed --archive all -n 1 -o out.jsonfeed
	done
	same "$(jq -r '.items[].id' out.jsonfeed)" https://example.com/3
}

@test "an archive gives the same feed however it was saved or edited" {
	{ stories 1 3000; echo '{"url":"https://example.com/x","visited":"2020-01-01"}'; } |
		wash-feed --archive all -n 20 -o wanted.atom
	same "$(grep -o 'Story [0-9]*' wanted.atom | cut -d' ' -f2 | uniq | xargs)" "$(seq 3000 -1 2981 | xargs)"
	{ printf '\xef\xbb\xbf'; jq -cS . all | sed 's/$/\r\n/' | head -c -3; } >edited
	stories 1 9 | wash-feed --archive edited -n 20 -o got.atom
	cmp wanted.atom got.atom
	same "$(grep -c url edited)" 3001
	jq -c '.published //= "2026-01-01"' all >dated
	same "$(wash-feed --archive dated -n 1 -f jsonfeed </dev/null | jq -r '.items[].id')" https://example.com/x
}

@test "a last line torn at any byte is cut off, and costs nothing else" {
	stories 1 2 | jq -c '.visited = "2024-01-01" | .o = {}' >in
	wash-feed --archive whole in
	for ((size = 0; size < $(wc -c <whole); size += 7)); do
		head -c $size whole >torn
		wash-feed --archive torn in >/dev/null
		cmp whole torn
	done
	{ head -1 whole; head -c 200000 /dev/zero; } >torn
	wash-feed --archive torn in
	cmp whole torn
}

@test "a damaged line is reported and kept, and its story can be stored again" {
	stories 1 3 | wash-feed --archive all
	sed -i '2s/"title"/title/' all
	run -1 --separate-stderr wash-feed --archive all -p title /dev/null
	same "$output" $'Story 1\nStory 3'
	holds "$stderr" "wash-feed: all: line 2: invalid JSON"
	run -1 wash-feed --archive all -o out.atom <(stories 2 2)
	same "$(grep -c '<entry>' out.atom) $(wc -l <all) ${#lines[@]}" "3 4 1"
}

@test "a file that is no archive is refused and unharmed" {
	for text in 'my notes' '[{"a":1}]' $'{\n "a": 1\n}' '{\rtf1 notes'; do
		printf %s "$text" >file
		run -2 wash-feed --archive file <(stories 1 1)
		holds "$output" "file: not an archive"
		same "$(cat file)" "$text"
	done
	mkfifo pipe
	run -2 wash-feed --archive pipe /dev/null
	run -2 wash-feed --archive . /dev/null
}

@test "an archive that cannot grow is left as it was" {
	stories 1 2 | wash-feed --archive all -o out.atom
	cp all all.before && cp out.atom out.before
	stories 1 99 >in
	run -2 bash -c 'ulimit -f 4; wash-feed --archive all -n 1 -o out.atom in'
	same "$output" "wash-feed: all: File too large"
	cmp all all.before
	cmp out.atom out.before
}

@test "a reader that leaves early costs the archive nothing" {
	stories 1 5000 | wash-feed --archive all | head -1
	same "$(wc -l <all)" 5000
}

@test "overlapping runs lose and double nothing" {
	local runs=()
	for first in 1 101 201 301 401 501; do
		stories $first $((first + 299)) | wash-feed --archive all -o out.rss 3>&- &
		runs+=($!)
	done
	for run in "${runs[@]}"; do wait "$run"; done
	same "$(wc -l <all) $(wash-feed --unique -p url all | wc -l) $(grep -c '<item>' out.rss)" "800 800 800"
}

@test "a run waits for the lock, and follows an archive that was replaced meanwhile" {
	stories 1 1 >all
	stories 2 2 >in
	exec {lock}<all
	flock "$lock"
	wash-feed --archive all -o out.json in 3>&- {lock}<&- &
	until grep -q -- "-> FLOCK.* $! " /proc/locks; do
		kill -0 $!
		sleep 0.02
	done
	mv all old
	exec {lock}<&-
	wait $!
	same "$(titles old) $(titles all)" "1 2"
}
