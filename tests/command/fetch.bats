# wash-fetch: records, input, faults and options.
# shellcheck disable=SC2154 # bats sets $stderr
load common
load fetch

@test "a URL becomes a page record" {
	printf '<p>caf\xe9' >www/a.html
	echo 'header=Content-Type:Text/HTML;+charset=latin1&header=Last-Modified:Tue,+12+Mar+2024+09:30:00+GMT' >www/a.html.script
	fetch "$A/a.html#top"
	same "$status$stderr" 0
	same "$(jq -c 'del(.visited)' <<<"$output")" \
		'{"url":"'"$A"'/a.html","status":200,"type":"text/html","lastmod":"2024-03-12T09:30:00Z","html":"<p>café"}'
	jq -e '.visited | fromdate - now | fabs < 60' <<<"$output"
	holds "$(asked '.[0].headers["user-agent"]')" wash/
}

@test "a nugget keeps its link, its source, its text and what the user added" {
	fetch <<<'{"timestamp":1,"text":"Go","href":"'"$A"'/page?utm_source=x#y","tag":"a","position":0,"total":1,"uuid":"u","batch":"b","source":"'"$A"'/","language":"en","mine":[1.0]}'
	same "$(jq -r 'keys_unsorted | join(" ")' <<<"$output")" \
		'link_text href source mine url status type visited html'
	holds "$output" '"href":"'"$A"'/page?utm_source=x#y"'
	holds "$output" '"mine":[1.0]'
	same "$(asked_paths)" /page
}

@test "a row's own fields are not taken for a nugget's" {
	fetch -p position,total <<<'{"position":"3","total":"9","href":"'"$A"'/page"}'
	same "$output" $'3\t9'
}

@test "records with no web link are skipped quietly, but a bad line is not" {
	echo secret >file.html
	fetch <<<'{"href":null}
{"href":"mailto:a@example.com"}
{"url":"file://'"$PWD"'/file.html"}'
	same "$status$output$stderr" 0
	fetch -p url < <(printf '\xef\xbb\xbf# list\r\n\r\nfile.html\r\n %s/page \r\nftp://me:pw@127.0.0.1/\r\n' "$A")
	same "$status $output" "1 $A/page"
	holds "$stderr" 'line 3: file.html: not an http or https URL'
	lacks "$stderr" pw
}

@test "a line may end in a comment, but other text does not join the URL" {
	printf '%s\n' "$A/page1 1 # first" "$A/page2"$'\tTitle' "$A/page3 $A/page4" \
		"$A/page 5" "localhost:$PORT/page6" >list
	fetch -p url <list
	same "$status $(sorted <<<"$output")" '1 /page%205 /page1'
	same "$(grep -c 'line [23]: .*: more than a URL' <<<"$stderr")" 2
	holds "$stderr" 'page6: a URL needs https://'
}

@test "each URL is fetched once, by its clean form, before and after redirects" {
	echo to=/page >www/old.script
	echo to=/page >www/older.script
	fetch -p url "$A/page" "$A/page#x" "$A/page?utm_medium=y" "$A/old" "$A/older"
	same "$status $output" "0 $A/page"
	same "$(asked '.[].path' | sorted)" '/old /older /page'
}

@test "a redirect is followed, and the record tells both URLs" {
	fetch -p requested,url "$A/go?to=$B/page"
	same "$output" "$A/go?to=$B/page"$'\t'"$B/page"
}

@test "redirects that loop, never end or leave the web are reported" {
	echo to=/two >www/one.script
	echo to=/one >www/two.script
	fetch "$A/one" "$A/two"
	same "$status" 1
	holds "$stderr" 'it redirects in a loop'
	for i in {1..12}; do echo "to=/$((i + 1))" >"www/$i.script"; done
	fetch "$A/1" "$A/x?to=file://$PWD/requests"
	holds "$stderr" "$A/1: redirected to $A/11: too many redirects"
	holds "$stderr" 'not an http or https URL'
	same "$output" ''
}

@test "a redirect to the same URL is followed if it sets a cookie" {
	echo 'to=/page&header=Set-Cookie:seen=1&unless=Cookie' >www/page.script
	fetch -p url,requested "$A/page"
	same "$status $output" "0 $A/page"$'\t'
	same "$(asked '.[1].headers.cookie')" seen=1
}

@test "a server's cookie outlasts a detour through another site" {
	echo "to=$B/door&header=Set-Cookie:seen=1&unless=Cookie" >www/page.script
	echo "to=$A/page" >www/door.script
	fetch -p url "$A/page"
	same "$status $output $(asked 'map(.headers.cookie)')" "0 $A/page "'[null,null,"seen=1"]'
}

@test "an empty answer is no page" {
	: >www/empty.html
	fetch "$A/empty.html?status="{200,202,204}
	same "$status$output $(grep -c 'the answer is empty (HTTP 20.)' <<<"$stderr")" '1 3'
}

@test "an answer that overruns its length does not cost the next page" {
	fetch --max-pages 2 -p url "$A/page1?status=204" "$A/page"{2,3}
	same "$(sorted <<<"$output")" '/page2 /page3'
}

@test "errors and other types are reported, and the rest go on" {
	echo '%PDF-1.4' | tee www/a.pdf >www/false.html
	echo '<rss><channel/></rss>' >www/feed.xml
	fetch -p url "$A/missing" "$A/a.pdf" "$A/false.html" "$A/feed.xml" "$A/page"
	same "$status $output" "1 $A/page"
	holds "$stderr" "wash-fetch: $A/missing: HTTP 404 Not Found"
	holds "$stderr" "$A/a.pdf: not a page (application/pdf)"
	holds "$stderr" "$A/false.html: not a page"
	holds "$stderr" '--feed or --sitemap'
}

@test "a page with no type, or a false encoding, is still a page" {
	fetch -p html "$A/page1?header=Content-Type:" "$A/page2?header=Content-Encoding:utf-8"
	same "$status $(sorted <<<"$output")" '0 <p>page1 <p>page2'
}

@test "passing faults are retried, and lasting ones are not" {
	fetch -p html "$A/page1?status=500&times=2" "$B/page2?fault=reset&times=2" \
		"$C/page3?fault=cut&times=1" "$D/page4?status=403"
	same "$status $(sorted <<<"$output")" '1 <p>page1 <p>page2 <p>page3'
	same "$(asked 'map(select(.host == "127.0.0.4")) | length')" 1
}

@test "retries back off and come to an end" {
	fetch --no-robots "$A/page?status=502" http://127.0.0.5:"$PORT"/
	same "$status" 1
	holds "$stderr" 'HTTP 502'
	holds "$stderr" 'cannot connect: Connection refused'
	same "$(asked '[length, .[3].time - .[2].time > 1.9]')" '[4,true]'
}

@test "an endless, dripping or inflating answer is cut off" {
	head -c 70M /dev/zero | gzip -1 >www/bomb.html
	head -c 20 www/bomb.html >www/cut.html
	fetch "$A/page?fault=endless" "$A/bomb.html?header=Content-Encoding:gzip" \
		"$A/cut.html?header=Content-Encoding:gzip"
	same "$status $(grep -c 'larger than the limit of 64 MB' <<<"$stderr")" '1 2'
	holds "$stderr" 'the compressed body is cut off'
	fetch --timeout 0.5s "$A/page?fault=drip"
	same "$status$output" 1
	holds "$stderr" 'timed out after 0.5 s'
}

@test "large pages take turns, and all arrive" {
	seq 1000000 >www/big.html
	wash-fetch -i 0 "$A"/big.html?{1..6} | jq -j .html | cmp - <(cat www/big.html{,,,,,})
}

@test "--deadline ends the run, and keeps what was done" {
	fetch --deadline 6s --no-robots -p url "$A/page" "$B/page?delay=90"
	same "$status $output" "1 $A/page"
	holds "$stderr" 'the --deadline has passed, with 1 request left'
}

@test "a record leaves while the input is still open" {
	mkfifo in out
	wash-fetch -p url <in >out 3>&- &
	exec 5>in 6<out
	echo "$A/page" >&5
	read -r -t 20 line <&6
	exec 5>&-
	wait $!
	same "$line" "$A/page"
}

@test "a slow reader slows the fetching, and times nothing out" {
	head -c 500000 /dev/zero | tr '\0' x >www/big.html
	seq -f "$A/big.html?%g" 40 | wash-fetch -i 0 --timeout 2s 2>errors |
		{ sleep 2.5 && asked length && wc -l; } >counts
	(($(head -1 counts) < 20))
	same "$(tail -1 counts)$(<errors)" 40
}

@test "a closed pipe is quiet, and a full disk is not" {
	seq -f "$A/page%g" 50 | wash-fetch -i 20ms 2>errors | head -1 >/dev/null
	same "$(<errors)" ''
	run -2 bash -c "wash-fetch $A/page >/dev/full"
	holds "$output" 'No space left'
}

@test "--skip reads URLs or records, whole or not there" {
	printf '%s\r\n' "$A/page1?utm_source=x" "$A/page2 1" >list
	printf '{"href":"%s"}\n{"requested":"%s"}\n{"url":"%s","html":"<p' \
		"$A/page3" "$A/page4" "$A/page5" >records
	fetch --skip list --skip records --skip absent -p url "$A"/page{1..5} "$A/go?to=/page1"
	same "$status $output$stderr" "0 $A/page5"
	fetch --skip www "$A/page"
	same "$status" 2
}

@test "a resumed run does not add its first record to a torn one" {
	printf '{"url":"%s"}\n{"url":"%s","html":"<p' "$A"/page{1,2} >pages
	# shellcheck disable=SC2094
	for _ in 1 2; do wash-fetch --skip pages "$A"/page{1,2} >>pages; done
	same "$(wc -l <pages) $(tail -1 pages | jq -r .html)" '3 <p>page2'
}

@test "--skip tells of a file that it cannot use" {
	printf 'url,title\n%s,One\nmore\n' "$A/page" >table.csv
	printf '%s\nhtt' "$A/other" >torn
	fetch --skip table.csv --skip torn "$A/page"
	same "$stderr" 'wash-fetch: table.csv: line 1: not an http or https URL; --skip reads records, or a URL a line'
	echo "$A/page" | gzip >seen.gz
	fetch --skip seen.gz "$A/page"
	same "$status$output$stderr" 0
	printf '\375%s\0\0' 7zXZ >seen.xz
	fetch --skip seen.xz "$A/page"
	same "$status$output" 2
	holds "$stderr" 'seen.xz: '
	holds "$stderr" xzcat
}

@test "a closed standard input is not waited for" {
	run -2 timeout 30 bash -c 'wash-fetch <&-'
	holds "$output" 'standard input: it is closed'
}

@test "--shard gives each host to one share" {
	for i in 1 2 3; do
		wash-fetch -i 0 --shard $i/3 -p url {"$A","$B","$C","$D"}/page{1,2} >share$i
	done
	same "$(cat share? | wc -l) $(sort -u share? | wc -l)" '8 8'
	same "$(for f in share?; do cut -d/ -f3 "$f" | sort -u; done | wc -l)" 4
	(($(find share? -size +0 | wc -l) > 1))
}

@test "a terminal shows progress" {
	run on_terminal "wash-fetch -i 400ms $A/page{1..5} >/dev/null"
	[[ $output =~ [0-9]\ done,\ 0\ failed,\ [0-9]\ waiting,\ [0-9.]+/s,\ 0:00:[0-9]+\ left ]]
}

@test "options that cannot work are refused" {
	while IFS='|' read -r options message; do
		# shellcheck disable=SC2086
		run -2 wash-fetch $options "$A/page"
		holds "$output" "$message"
	done <<-'END'
		-i 5|ambiguous
		--deadline soon|not a time
		--timeout 0|more than 0
		--shard 3/2|not I/N
		--feed --crawl|choose one
		--depth 1|needs --crawl
		--crawl --follow (|missing closing parenthesis
		--output-dir x|needs --save
		--save ,|needs endings
		--save pdf --output-dir /dev/null/x|Not a directory
		--unmatched x|needs --templates
		-H secret|Name: value
		-b secret|neither NAME=VALUE
		--cacert absent|No such file
	END
	same "$(<requests)" ''
}
