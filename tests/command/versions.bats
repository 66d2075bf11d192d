#!/usr/bin/env bats
# Versions in an archive, which records are one, and what -o never replaces.
# shellcheck disable=SC2154 # `run` sets $stderr
# shellcheck disable=SC2317 # stories.bash calls the functions that a test defines
# shellcheck disable=SC2030,SC2031 # each test has its own $E
load common
load site
load stories

# row LINK NAME PRICE
row() { jq -nc --arg h "$E/$1" --arg n "$2" --arg p "$3" '{name: $n, price: $p, href: $h, source: "https://example.org/"}'; }

store() { wash-feed --archive all "$@" >/dev/null; }
entries() { wash-feed -f jsonfeed "$@" | jq -r '.items[] | "\(.id) \(.title)"' | sed "s|$E/||" | sort | paste -sd,; }
ago() { date -ud "$1 ago" +%FT%TZ; }

@test "the newest version shows, however the archive is read" {
	for price in 20 15 15 20 9; do { row k Kettle $price && row m Mug 4; } | store; done
	same "$(wc -l <all) $(jq -r .first_seen all | sort -u | wc -l)" "5 1"
	same "$(wash-feed -p price all | xargs)" "9 4"
	same "$(wash-feed -n 1 -p price <all)" 9
	same "$(wash-feed --archive all -p price </dev/null | xargs)" "9 4"
	same "$(wash-feed --where 'price>10' -p price all)" ""
	same "$(wash-feed --archive copy -p price all | xargs) $(wc -l <copy)" "9 4 2"
	holds "$(wash-feed -f atom all)" "price: 9"
}

@test "rows that share a link in the input are no versions, even if one fails a test" {
	row k Red 1 | store
	{ row k Blue 2 && row k Red 1; } | store --where name=Blue
	same "$(wash-feed -p name all | xargs)" "Red Blue"
}

@test "a row goes on from the last of the rows that version 1 stored for it" {
	row k Kettle 20 | jq -c '.first_seen = "2024-01-01T00:00:00Z"' >all
	row k Kettle 15 | jq -c '.first_seen = "2024-01-02T00:00:00Z"' >>all
	holds "$(wash-feed -f atom all)" "price: 15"
	row k Kettle 20 | store
	same "$(wash-feed -p price all)" 20
}

@test "an age that has only grown is no change" {
	while IFS=, read -r before after passed lines; do
		row j Job "$before" | jq -c ".first_seen = \"$(ago "$passed")\"" >all
		row j Job "$after" | store
		same "$before $after $(wc -l <all)" "$before $after $lines"
	done <<-'END'
		18d,19d,1 day,1
		23h,2 days ago,30 hours,1
		vor 3 Tagen,vor 5 Tagen,2 days,1
		18d,25d,1 day,2
		18d,1d,1 day,2
		2 days,3 days,10 days,2
		18d left,19d left,1 day,2
	END
}

@test "a provisional story shows its link and headline, until the real one comes" {
	for fault in . '.page_type = "article" | .truncated = true' '.page_type = "other" | .text = ""' \
		".page_type = \"listing\" | .requested = .url | .url = \"$E/\"" ".requested = .url | .url = \"$E/consent\"" \
		'{link_text, href, source, url, visited, error: "HTTP 503"}'; do
		rm -f all
		wall a Ferry "$fault" | store
		same "$(entries all)" "a Ferry"
		lacks "$(wash-feed -f atom all)" Junk
		story a Ferry | store
		wall a Ferry "$fault" | store
		story a Ferry '.paywalled = true | .text = "Opening"' | store
		same "$(entries all) $(wc -l <all) $(wash-feed -p text all)" "a Ferry 2 Ferry $TEXT"
	done
}

@test "version 1's wall keeps its id when the real story takes its place" {
	wall a Ferry ".requested = .url | .url = \"$E/consent\" | del(.page_type) | .confidence = 0.2 | .first_seen = .visited" >all
	same "$(entries all)" "consent Ferry"
	story a Ferry | store
	same "$(entries all) $(wash-feed -p url all)" "consent Ferry $E/a"
}

@test "one story at many URLs is stored once, and an edit keeps its id" {
	story a Ferry ".canonical_url = \"$E/a\"" | store
	story 'a?sid=1' Ferry '.confidence = 0.8' | store
	story a/amp Ferry ".canonical_url = \"$E/a\" | .text = \"Less\"" | store
	same "$(wc -l <all)" 1
	story 'a?sid=2' Ferry ".canonical_url = \"$E/a\" | .text = \"Edited\"" | store
	same "$(entries all) $(wash-feed -p text all)" "a Ferry Edited"
}

@test "short texts, other sites and walls do not fold" {
	{
		story a Notice '.text = "Short"' && story b Notice '.text = "Short"'
		story c Wire && story c Wire '.url = "https://example.net/c"'
		wall d One ".canonical_url = \"$E/x\"" && wall e Two ".canonical_url = \"$E/x\""
	} >in
	same "$(wash-feed --unique -p url in | wc -l) $(wash-feed --archive all -p url in | wc -l)" "6 6"
}

@test "of two pages that differ, the later keeps its parameter or fragment" {
	{ story 'p?icid=1' One && story 'p?icid=2' Two && story 'p?icid=3' One && story '#/s/1' A && story '#/s/2' B; } >in
	same "$(entries in)" "#/s/1 A,#/s/2 B,p One,p?icid=2 Two"
	store in
	tac in | store
	same "$(entries all) $(wc -l <all)" " A,#/s/2 B,p One,p?icid=2 Two 4"
}

@test "--unique never keeps a wall in place of a later good capture" {
	for option in --unique --unique=text; do
		same "$({ wall a Ferry && story a Ferry; } | wash-feed $option -p title)" Ferry
	done
}

@test "--new writes what was added or changed, and exits 1 for nothing" {
	same "$(row k Kettle 20 | wash-feed --archive all --new -p name)" Kettle
	run -1 wash-feed --archive all --new <(row k Kettle 20)
	same "$output" ""
	same "$({ row k Kettle 15 && row m Mug 4; } | wash-feed --archive all --new | jq -c 'map(.previous)')" '[{"price":"20"},null]'
	run -2 wash-feed --new all
}

@test "--key says what a record is, and its entry keeps its id" {
	echo '{"sku":1,"n":1}' | store --key sku
	id=$(entries all)
	echo '{"sku":1,"n":2} {"n":3} {"n":4}' | jq -c . | store --key sku
	same "$(wash-feed -p n all | xargs)" "2 3 4"
	holds "$(entries all)" "$id"
	same "$(jq -nc '{a:1,b:1},{a:1,b:2},{a:2,b:3}' | wash-feed --unique --key a -p b | xargs)" "1 3"
}

@test "a test may name several fields" {
	jq -nc '{n:1,title:"ferry"},{n:2,text:"a ferry"},{n:3,text:"mill"},{n:4,"title,text":"ferry"}' >in
	same "$(wash-feed --where 'title,text~ferry' -p n in | xargs)" "1 2 4"
	same "$(wash-feed --where 'title,text!~ferry' -p n in)" 3
}

@test "-o keeps the old file after a typo or torn input, but not after no match" {
	row k Kettle 20 >in
	echo good >out.json
	run -1 wash-feed --where 'price>1' --where 'nmae~K' -o out.json in
	holds "$output" "out.json: left as it was, as no record has the field 'nmae'"
	run -1 wash-feed -o out.json <(cat in && head -c 20 in)
	holds "$output" "the input was cut short"
	same "$(cat out.json)" good
	run -0 wash-feed --where 'price>99' --where 'name~K' --where author -o out.json in
	same "$(cat out.json)" "[]"
}

@test "an undated entry keeps its date in the old file, and the future dates nothing" {
	for file in a.atom a.rss a.jsonfeed; do
		row 'k?a&b' Kettle 1 | wash-feed -o $file
		sed -i "s/$(date -u +%Y)/2021/g" $file
		row 'k?a&b' Kettle 2 | wash-feed -o $file
		holds "$(cat $file)" 2021
	done
	{ story a Later '.published = "2999-01-01" | .visited = "2020-01-01"' && story b Now; } >in
	lacks "$(wash-feed -f atom in)" 2999
	same "$(entries -n 1 in)" "b Now"
}

@test "a new story that has only a day is not crowded out" {
	story a Timed '.published = "2024-03-12T09:00:00Z" | .visited = .published' | store
	story b Day '.published = "2024-03-12" | .visited = "2024-03-12T10:00:00Z"' | store
	same "$(entries -n 1 all)" "b Day"
}

@test "articles reach the archive before the input ends, and leave it unlocked" {
	mkfifo pipe
	wash-feed --archive all pipe >/dev/null 3>&- &
	exec {input}>pipe
	story a Ferry >&"$input"
	timeout 20 bash -c 'until [[ -s all ]]; do sleep 0.02; done'
	story b Mill | store
	story b Mill >&"$input"
	exec {input}>&-
	wait $!
	same "$(jq -r .title all | xargs)" "Ferry Mill"
}

@test "--skip tries a provisional story again, ever more rarely; --recheck the recent" {
	mkdir www && echo '<p>Hi' >www/a.html
	serve_folder www
	local E=$SITE
	# tried AGE...: a line for each try, and whether the story is then fetched.
	tried() {
		for age; do wall a.html Ferry ".visited = \"$(ago "$age")\" | .first_seen = \"$(ago "$1")\""; done >all
		wash-fetch -i 0 --skip all "$E/a.html" | wc -l
	}
	same "$(tried '1 second') $(tried '2 hours' '1 hour') $(tried '2 days' '1 hour') $(tried '9 days' '8 days')" "1 1 0 0"
	story a.html Ferry ".first_seen = \"$(ago '5 hours')\"" >all
	same "$(for time in 1h 1d; do wash-fetch -i 0 --skip all --recheck $time "$E/a.html" | wc -l; done | xargs)" "0 1"
	same "$(wash-fetch -i 0 "$E/a.html?"{icid=1,icid=2,icid=2\&utm_source=x} | wc -l)" 2
}

@test "a story's former URL still leads to it, whether or not its line is skimmed" {
	for order in published title; do
		rm -f all
		story a Ferry | store --sort $order
		story b Ferry '.author = "Ann"' | store --sort $order
		same "$(story a Ferry '.text = "New"' | wash-feed --archive all --sort $order -p text)" New
	done
}

@test "an archive in which one line replaces several can be added to another" {
	for record in 'wall a?s=1 Ferry' 'wall a?s=2 Ferry' 'story a Ferry'; do $record | store; done
	same "$(wash-feed --archive other -p url all)" "$E/a"
}

@test "SQLite follows an archive's rules" {
	need_program sqlite3
	for record in 'story a Ferry' 'wall a Ferry' 'story p?icid=1 One' 'story p?icid=2 Two' 'story p?icid=2 Two'; do
		$record | wash-feed -o a.db
	done
	same "$(sqlite3 a.db 'select title from records order by 1' | xargs)" "Ferry One Two"
	for n in 1 2; do echo "{\"sku\":1,\"n\":$n}" | wash-feed --key sku -o b.db; done
	same "$(sqlite3 b.db 'select n from records')" 2
}

@test "SQLite stores a story once, whatever its URL" {
	need_program sqlite3
	put() { wash-feed -o "$1.db"; }
	stories() { sqlite3 -json "$1.db" 'select _id, url, title from records' | jq -c '.[]'; }
	stores_each_story_once
}

@test "a short and doubtful text does not replace a sure one" {
	story a Ferry | store
	story a Post '.text = "Back soon" | .confidence = 0.2' | store
	same "$(entries all)" 'a Ferry'
	story a 'Ferry, retracted' '.text = "We were wrong"' | store
	same "$(entries all)" 'a Ferry, retracted'
}

@test "an archive tells rows with one link apart" {
	put() { wash-feed --archive "$1" >/dev/null; }
	rows_in() { wash-feed -f ndjson "$1"; }
	tells_rows_with_one_link_apart
}

@test "SQLite tells rows with one link apart" {
	need_program sqlite3
	put() { wash-feed -o "$1.db"; }
	rows_in() { sqlite3 -json "$1.db" 'select title, price from records' | jq -c '.[]'; }
	tells_rows_with_one_link_apart
}

@test "a row with columns that a page has too is still a row" {
	local columns n
	for columns in 'status: "open"' 'status: 1' 'status: 1, title: "A", published: "2024-03-12", text: "B"'; do
		rm -f all
		for n in 1 2 2; do
			jq -nc "{url: \"https://example.org/a\", $columns, n: $n, source: \"https://example.org/\"}" | store
		done
		same "$(wash-feed --archive all -p n </dev/null | xargs) $(wc -l <all)" '2 2'
	done
}

@test "--new reports what a killed run stored, once" {
	story a Ferry '.visited = "2026-01-01T00:00:00Z"' | store
	mkfifo slow
	wash-feed --archive all --new slow >out 3>&- &
	exec {input}>slow
	{ story a Ferry '.text = "Corrected"' && story b Mill; } >&"$input"
	until (($(wc -l <all) == 3)); do sleep 0.05; done
	# While it lives, they are its own to report.
	same "$(story c Pier | wash-feed --archive all --new -p title)" Pier
	kill -KILL $!
	wait $! || exec {input}>&-
	wash-feed --archive all --new -f ndjson </dev/null >late
	same "$(jq -c 'select(.title != "Pier") | [.title, .previous.text[:5]]' late | xargs)" '[Ferry,Ferry] [Mill,null]'
	run -1 wash-feed --archive all --new </dev/null
	same "$(echo all*)" all
}

@test "--new reports again what it could not write" {
	run -2 bash -c 'wash-feed --archive all --new >/dev/full' < <(row k Kettle 20)
	same "$(row k Kettle 20 | wash-feed --archive all --new -p name)" Kettle
}
