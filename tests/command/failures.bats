#!/usr/bin/env bats
# --keep-failed, the error field, and pages that several records link to.
# shellcheck disable=SC2154 # bats sets $stderr
# shellcheck disable=SC2030,SC2031 # converse runs in the test that starts the coprocess
load common
load fetch

# rows PATH...: a row for each, numbered from 1.
rows() {
	local path n=0
	for path; do
		echo "{\"n\":$((++n)),\"href\":\"$A$path\",\"source\":\"$A/\"}"
	done
}

@test "each row gets its record, from a page that is fetched once" {
	fetch -p n,url,requested,html < <(rows /page1 /page1#b '/a?to=/page1' /page2 '/a?to=/page1')
	same "$(sort <<<"${output//$A/}" | tr '\t\n' ' ;')" \
		'1 /page1  <p>page1;2 /page1  <p>page1;3 /page1 /a?to=/page1 <p>page1;4 /page2  <p>page2;5 /page1 /a?to=/page1 <p>page1;'
	same "$(asked_paths | tr ' ' '\n' | sorted)" '/a?to=/page1 /page1 /page2'
}

@test "a row that comes after its page has been written gets it too" {
	rows /page1 /page1 >in
	coproc wash-fetch -i 0 -p n,html
	for n in 1 2; do
		sed -n "${n}p" in >&"${COPROC[1]}"
		read -r -t 60 line <&"${COPROC[0]}"
		same "$line" "$n"$'\t<p>page1'
	done
	same "$(asked_paths)" /page1
}

@test "a page from a private address is not shared with a public site's row" {
	fetch -p n < <(rows /page1 && rows /page1 /page1 | sed '1d; s|"source":"[^"]*|"source":"https://example.com/|')
	same "$output" 1
}

@test "nuggets that link to one page still give one record" {
	fetch -p url < <(wash-select -u "$A/" a <<<'<a href=page1>One</a><a href=page1>More</a>')
	same "$output" "$A/page1"
}

@test "wash-fetch --keep-failed writes each failure, and later commands are quiet" {
	rows /gone /gone /page1 >in
	echo 'no record' >>in
	fetch --keep-failed <in
	same "$status" 1
	same "$(asked '.[].path' | sorted)" '/gone /page1'
	echo "$output" >out
	run --separate-stderr bash -o pipefail -c 'wash-density out | wash-date | wash-keywords'
	same "$status$stderr" 0
	same "$(jq -r 'select(.n) | "\(.n):\(.error)"' <<<"$output" | sorted)" \
		'1:HTTP 404 Not Found 2:HTTP 404 Not Found 3:null'
	same "$(jq -c 'select(.n | not) | keys' <<<"$output")" '["error"]'
}

@test "a failure that is fetched again loses its error, but a user's stays" {
	fetch --keep-failed "$A/late.html"
	echo '<p>Here' >www/late.html
	fetch -p error,error_,status <<<"$output"
	same "$output" $'\t\t200'
	fetch -p error,error_ <<<"{\"url\":\"$A/late.html\",\"error\":\"mine\"}"
	same "$output" $'\tmine'
}

@test "a coprocess gets one line at once for each that it sends" {
	coproc wash-density --keep-failed 2>/dev/null
	for sent in 'junk' '{"id":1,"html":"<p>Ferry"}' '{"id":2,' '' '[{' '{"id":3}' '<html>' '{"id":4,"html":"<p>Mill"}'; do
		echo "$sent" >&"${COPROC[1]}"
		read -r -t 60 line <&"${COPROC[0]}"
		jq -r '"\(.id)/\(has("error"))"' <<<"$line"
	done >answers
	same "$(paste -sd ' ' answers)" \
		'null/true 1/false null/true null/true null/true 3/true null/true 4/false'
}

# converse FIELD LINE...: sends the coprocess each line, and prints that field of its answer.
converse() {
	local field=$1 sent line
	for sent in "${@:2}"; do
		echo "$sent" >&"${COPROC[1]}"
		read -r -t 60 line <&"${COPROC[0]}"
		jq -c ".$field" <<<"$line"
	done
}

@test "blank first lines are answered at once, and plain lines may follow" {
	coproc wash-date --keep-failed
	converse text '' ' ' '4 March 2024' '' >answers
	same "$(paste -sd ' ' answers)" '"" "" "4 March 2024" ""'
}

@test "records may follow a blank first line too" {
	coproc wash-keywords --keep-failed
	converse text '' '{"text":"Ferry"}' '' >answers
	same "$(paste -sd ' ' answers)" '"" "Ferry" ""'
}

@test "a first line that could open an array is answered at once" {
	coproc wash-isnews --all --keep-failed 2>/dev/null
	converse url '[' 'https://example.com/' >answers
	same "$(paste -sd ' ' answers)" '"[" "https://example.com/"'
}

@test "a pipe of nothing but blank lines gets an answer to each" {
	for command in wash-date wash-keywords 'wash-isnews --all' wash-select wash-density; do
		same "$(printf '\n\n' | $command --keep-failed 2>/dev/null | wc -l)" 2
	done
}

@test "--keep-failed reads compressed records from a pipe" {
	same "$(printf '{"html":"<p>Ferry"}\njunk\n' | gzip | wash-select --keep-failed -p text,error 2>/dev/null)" \
		$'Ferry\t\n\tnot a JSON object'
}

@test "a filter's failure keeps the record's identity and its own error" {
	echo '{"name":"Ann","error":"mine"}' >in
	wash-density --keep-failed in >out || true
	same "$(jq -r .error_ out)" mine
	same "$(wash-feed -f jsonfeed out | jq .items[0].id)" "$(wash-feed -f jsonfeed in | jq .items[0].id)"
}
