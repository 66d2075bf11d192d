# wash-fetch: intervals, templates, robots.txt and Retry-After. The unit test of
# the queue has the exact times; here only least waits and orders are checked.
# shellcheck disable=SC2154 # bats sets $stderr
load common
load fetch

@test "requests to a host are an interval apart by default" {
	wash-fetch "$A"/page{1..4} >/dev/null
	same "$(asked_paths)" '/page1 /page2 /page3 /page4'
	lasted 0.74
}

@test "a slow host holds up no other" {
	first_lines 1 -i 0 -p url >first < <(
		printf '%s\n' "$A"/page{1..7}?delay=90
		for _ in {1..600}; do [[ $(asked length) == 6 ]] && break || sleep 0.05; done
		echo "$B/page"
	)
	same "$(<first)" "$B/page"
}

@test "priority has a queue of its own" {
	printf "$A/page%s\n" 1 2 '3 1' $'4\t1' '5 0' >list
	printf '{"url":"%s","priority":%s}\n' "$A/page1" 0 "$A/page2" 0 "$A/page3" 1 >records
	for input in list records; do
		same "$(WASH_PACE_DIR=$input.pace first_lines 2 -i 1h -p url <$input | sorted)" '/page1 /page3'
	done
	same "$(asked length)" 4
}

@test "a host's six connections include those for robots.txt" {
	echo delay=0.5 >www/robots.txt.script
	fetch -x "$A" -p url http://127.0.0.9:{1..7}/page
	same "$status ${#lines[@]}" '0 7'
	same "$(jq -s 'map(select(.path | endswith("robots.txt")).time) | .[6] - .[0] >= 0.5' requests)" true
}

@test "a template's interval spans its hosts, and its pages carry its name" {
	printf 'name,match,interval\nSlow,PAGE[12],600ms\nRest,page3,\n' >t.csv
	run --separate-stderr wash-fetch -t t.csv -p template "$A/page1" "$B/page2" "$C/page3" "$D/page4"
	same "$status $(sorted <<<"$output")" '1 Rest Slow Slow'
	same "$stderr" "wash-fetch: $D/page4: no template in t.csv matches it"
	lasted 0.59
}

@test "--max-interval caps a template's interval, and --interval overrides both" {
	printf 'name,match,interval\nAll,page,1h\n' >t.csv
	wash-fetch -t t.csv --deadline 20s --max-interval 50 "$A"/page{1,2} >/dev/null
	wash-fetch -t t.csv --deadline 20s --max-interval 1h -i 50 "$A"/page{1,2} >/dev/null
}

@test "--unmatched collects the other URLs" {
	printf 'name,match\nOne,page1\n' >t.csv
	fetch -t t.csv --unmatched rest -p url "$A"/page{1,2}
	same "$status $output$stderr $(<rest)" "0 $A/page1 $A/page2"
	same "$(asked_paths)" /page1
}

@test "templates are read as spreadsheets save them" {
	while read -r text; do
		printf '%b' "$text" >t.csv
		same "$(wash-fetch -t t.csv -p template "$A/page")" 'Café, Inc'
	done <<-'END'
		\xef\xbb\xbf"name",match\r\n"Café, Inc",page\r\n
		My sites;;\n\n;;\n MATCH ; Name ;Notes\n;;\npage;Café, Inc;x
		name\tmatch\tinterval\nCafé, Inc\tp[a]{1,2}ge\t0,5 s\n
		sep=;\rname;match\rCafé, Inc;page\r
	END
}

@test "a bad template is refused with its row" {
	while IFS='|' read -r text message; do
		printf '%b' "$text" >t.csv
		run -2 wash-fetch -t t.csv "$A/page"
		holds "$output" "t.csv: $message"
	done <<-'END'
		name,match\r\n\r\nA,(\r\n|row 3: bad pattern
		name,match\nA,a\nA,b\n|row 3: the name "A" is already used in row 2
		name,match\nA,\n|row 2: "match" is empty
		name,match,selector\nA,a,h1, h2\n|row 2: more cells
		name,match\nA,"a\nB,b\n|row 2: a quote is never closed
		name,match,body,Body\nA,a,b,c\n|row 2: two columns
		name,match,field:\nA,a,b\n|row 2: the column "field:" lacks a name
		name,match,interval\nA,a,2\n|row 2: the interval "2" is ambiguous
		site,pattern\nA,a\n|no header
	END
}

@test "a refusal by robots.txt fails only a URL that the user typed" {
	printf 'User-agent: *\nDisallow: /page-no\n' >www/robots.txt
	fetch -p url "$A/page-no" "$A/page" "$A/go?to=/page-no2"
	same "$status $output" "1 $A/page"
	holds "$stderr" "$A/page-no: refused by robots.txt"
	same "$(grep -c robots.txt requests) $(asked 'map(select(.path[:8] == "/page-no"))')" '1 []'
	fetch <<<'{"href":"'"$A"'/page-no","source":"'"$A"'/"}'
	same "$status$output" 0
	holds "$stderr" 'refused by robots.txt'
	fetch --no-robots -p url "$A/page-no"
	same "$output" "$A/page-no"
}

@test "robots.txt is read for wash, or for the name in -A, after redirects" {
	printf 'User-agent: Wash\nDisallow: /page1\nUser-agent: mybot\nDisallow: /page2\n' >www/rules
	echo "to=$B/rules" >www/robots.txt.script
	fetch -p url "$A"/page{1,2}
	same "$output" "$A/page2"
	fetch -A MyBot/1.0 -p url "$A"/page{1,2}
	same "$output" "$A/page1"
}

@test "a robots.txt that is forbidden allows all, and one that fails allows nothing" {
	mkdir www-127.0.0.{2,3}
	echo status=403 >www/robots.txt.script
	echo status=501 >www-127.0.0.2/robots.txt.script
	echo delay=20 >www-127.0.0.3/robots.txt.script
	fetch -p url {"$A","$B"}/page
	same "$status $output" "1 $A/page"
	holds "$stderr" "$B/page: refused by robots.txt, which forbids everything by giving HTTP 501"
	fetch --timeout 0.3s "$C/page"
	same "$status$output" 1
	holds "$stderr" "$C/page: timed out"
}

@test "Crawl-delay holds even with -i 0 and priority" {
	printf 'User-agent: *\nCrawl-delay: 0.4\n' >www/robots.txt
	fetch <<<"$A/page1
$A/page2 1
$A/page3"
	lasted 0.79
}

# With --max-pages 1, one request goes at a time.
@test "Retry-After holds the whole host" {
	fetch --max-pages 1 "$A/page1?status=429&header=Retry-After:1&times=1" "$A/page2"
	same "${#lines[@]} $(asked '.[1].time - .[0].time > 0.95')" '1 true'
}

@test "a long Retry-After is obeyed by giving up" {
	run -1 wash-fetch --max-pages 1 "$A/page1?status=503&header=Retry-After:86400" "$A/page2"
	holds "$output" 'with a Retry-After of 86400 s'
	holds "$output" "$A/page2: not fetched"
	same "$(asked length)" 1
}

@test "Retry-After may be a date" {
	local date
	date=$(date -u -d '+100000 seconds' '+%a,%%20%d%%20%b%%20%Y%%20%T%%20GMT')
	run -1 wash-fetch "$A/page1?status=503&header=Retry-After:$date"
	[[ $output =~ 'with a Retry-After of '(100000|999..)' s' ]]
}

@test "the robots.txt conformance sets" {
	for set in spec rfc9309 real; do need_conformance robots-$set; done
	"$PYTHON" "$ROOT/tests/conformance/robots.py" "$CONFORMANCE"
}

@test "wash-select finds a fetched page's template, and its fields in any case" {
	printf 'NAME,MATCH,SELECTOR,FIELD:TITLE,field:inEUR\nShop,page,body,p,p\n' >t.csv
	same "$(wash-fetch -t t.csv "$A/page" | wash-select --templates t.csv -p title,inEUR,template)" \
		$'page\tpage\tShop'
}

@test "the interval and Crawl-delay hold along a pipeline" {
	echo '<a href=page2>on</a>' >www/index.html
	wash-fetch -i 700ms "$A/" | wash-select a | wash-fetch -i 700ms >out
	same "$(asked_paths)" '/ /page2'
	lasted 0.7
	printf 'User-agent: *\nCrawl-delay: 0.5\n' >www/robots.txt
	# shellcheck disable=SC2034 # for lasted
	STARTED=$(date +%s.%N)
	printf '%s\n' "$B"/page{1..4} | xargs -P 4 -n 1 wash-fetch -i 0 >out
	same "$(wc -l <out)" 4
	lasted 1.5
}

@test "Retry-After holds for other runs, by host and port, even after a kill" {
	run -1 wash-fetch -d once "$A/page1?status=429&header=Retry-After:2"
	wash-fetch -i 0 "$A/page2" >out
	lasted 1.99
	mkfifo messages
	wash-fetch "$B/page?status=503&header=Retry-After:9000" "$D/page?delay=90" 2>messages 3>&- &
	read -r _ <messages
	kill -KILL $!
	run -1 wash-fetch "$B/page4"
	holds "$output" "$B/page4: not fetched: the server asks to be left alone"
	wash-fetch -x "$C" http://127.0.0.2:1/page5 >out
	WASH_PACE_DIR='' wash-fetch "$B/page6" >out
}

@test "a folder that others could write to, or a link to one, is not used" {
	mkdir -m 777 open
	mkdir -m 700 closed
	ln -s closed link
	for folder in open link; do
		WASH_PACE_DIR=$folder run --separate-stderr wash-fetch -p url "$A/page"
		same "$status $output" "0 $A/page"
		holds "$stderr" "$folder: not a folder of yours alone"
	done
	same "$(find open closed -type f)" ''
	wash-fetch "$A/page" >out
	same "$(stat -c %a "$WASH_PACE_DIR"{,/*} | sorted)" '600 700'
}

@test "with 30,000 hosts, pages do not wait for every robots.txt" {
	printf 'http://127.1.%s/page\n' {0..119}.{1..250} >list
	printf 'name,match,interval\nAll,page,20ms\n' >t.csv
	for option in --json --templates=t.csv; do
		: >requests
		first_lines 3 -x "$A" "$option" -p url <list >out
		same "$(wc -l <out)" 3
		(($(wc -l <requests) < 10000))
	done
}
