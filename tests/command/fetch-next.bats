# wash-fetch --next, and wash-density --join.
# shellcheck disable=SC2154 # bats sets $stderr
load common
load fetch

# story NAME COUNT: the pages NAME1 and so on.
story() {
	local n
	for ((n = 1; n <= $2; n++)); do
		{
			echo "<title>The $1 returns</title><article><h1>The $1 returns</h1>
				<p>After a winter in the yard, the old $1 is back in the harbour for good.</p>"
			printf "<p>Part $n of the $1 story, paragraph %s, tells how the crew worked through the long night.</p>" 1 2 3
			echo '</article>'
			((n == $2)) || echo "<nav class=pagination><a rel=next href=$1$((n + 1))>Next page</a></nav>"
		} >"www/$1$n"
	done
}

in_order() {
	sed "s|$A||g" | tr '\t' : | paste -sd ' '
}

@test "each chain comes out together and in order" {
	story ferry 3
	story tug 3
	echo delay=0.3 >www/ferry3.script
	fetch --next -p part,url "$A"/{ferry1,tug1,page}
	same "$status$stderr ${#lines[@]}" '0 7'
	holds "$(in_order <<<"$output")" '1:/ferry1 2:/ferry2 3:/ferry3'
	holds "$(in_order <<<"$output")" '1:/tug1 2:/tug2 3:/tug3'
}

@test "a lone chain is written as it comes" {
	story ferry 2
	echo delay=90 >www/ferry2.script
	same "$(first_lines 1 -i 0 --next -p part "$A/ferry1")" 1
}

@test "chains that are too large for memory stay whole" {
	seq 1500000 >filler
	for name in ferry tug; do
		story $name 4
		for n in {1..4}; do cat filler >>"www/$name$n"; done
	done
	wash-fetch -i 0 --next=.pagination "$A"/{ferry,tug}1 >out
	same "$(grep -o '"part":.' out | tr -dc 0-9)" 12341234
	same "$(jq -j .html out | wc -c)" "$(cat www/* | wc -c)"
}

@test "a selector or a Link header names the next page, also of JSON" {
	echo '<a rel=next href=page9>no</a><p class=more><a href=b>yes</a>' >www/a
	echo '<p class=more><a href=a>round again</a>' >www/b
	fetch --next=.more -p url "$A/a"
	same "$(in_order <<<"$output")" '/a /b'
	echo '[1]' >www/1.json
	echo '[2]' >www/2.json
	echo 'header=ETag:1&header=Link:<0,1>%3B+rel=prev,+<2.json>%3B+title="a,b"%3B+rel="last+next"' >www/1.json.script
	for _ in 1 2; do
		fetch --next --any --cache cache -p part,json.0 "$A/1.json"
		same "$(in_order <<<"$output")" '1:1 2:2'
		echo status=304 >www/1.json.script
		: >www/1.json
	done
}

@test "--depth bounds a chain, at 100 by default, and says so" {
	for n in {1..103}; do echo "<a href=$((n + 1))>on</a>" >"www/$n"; done
	fetch --next=a --depth 2 -p part "$A/1"
	same "$status ${lines[*]}" '0 1 2 3'
	fetch --next=a -p part "$A/1"
	same "${#lines[@]} $stderr" "101 wash-fetch: $A/101: its next page is past --depth 100"
}

@test "a chain keeps its own cookies, through a redirect too" {
	story ferry 3
	mv www/ferry2 www/moved
	echo header=Set-Cookie:s=1 >www/ferry1.script
	echo to=/moved >www/ferry2.script
	echo 'to=/page&delay=0.5' >www/late.script
	fetch --next -p part,url "$A/ferry1" "$A/late"
	holds "$(in_order <<<"$output")" '1:/ferry1 2:/moved 3:/ferry3'
	same "$(asked '.[] | select(.headers.cookie).path' | sorted)" '/ferry2 /ferry3 /moved'
}

@test "a chain that fails or meets the deadline keeps what it had, and resumes" {
	story ferry 4
	story tug 2
	echo 'status=404&times=1' >www/ferry3.script
	echo 'delay=90&times=1' >www/tug2.script
	run -1 bash -c "wash-fetch -i 0 --next --deadline 8s $A/ferry1 $A/tug1 >pages"
	same "$(jq -r .url pages | in_order)" '/ferry1 /ferry2 /tug1'
	: >requests
	fetch --next --skip pages -p url,part "$A"/{ferry,tug}1
	same "$(sorted <<<"$output" | in_order) $(asked length)" '/ferry3:3 /ferry4:4 /tug2:2 3'
}

@test "a row's fields reach each part, and its own part moves aside" {
	story ferry 2
	fetch --next <<<'{"part":"hull","href":"'"$A"'/ferry1","source":"'"$A"'/"}'
	same "$(jq -r '[.part, .part_, .href, .source] | @tsv' <<<"$output" | in_order)" \
		'1:hull:/ferry1:/ 2:hull::/ferry1'
}

@test "--join makes one record of each article's parts" {
	story ferry 3
	story tug 2
	wash-fetch -i 0 --next "$A"/{ferry,tug}1 >pages
	wash-fetch "$A/page" >>pages
	wash-density --join --markdown --content <pages >out
	same "$(jq -r '[.url, .part, .truncated, .next_url] | join("")' out | sorted)" '/ferry1 /page /tug1'
	for form in text markdown content; do
		jq -r "select(.url | test(\"ferry\")).$form" out >body
		same "$(grep -o 'Part .' body | tr -dc 0-9) $(grep -c 'After a winter' body)" '111222333 1'
	done
	same "$(wash-density --join -p url <pages | sorted)" '/ferry1 /page /tug1'
}

@test "--join keeps a failure in its place, with --keep-failed" {
	story ferry 2
	{ wash-fetch -i 0 --next "$A/ferry1" && echo '{"url":"http://a.test/"}'; } >pages
	run -1 --separate-stderr wash-density --join --keep-failed pages
	same "$(jq -r '"\(.url) \(has("error"))"' <<<"$output")" "$A/ferry1 false"$'\nhttp://a.test/ true'
	run -2 wash-keywords --total --keep-failed pages
}

@test "--join marks an article that lacks a part" {
	story ferry 4
	wash-fetch -i 0 --next "$A/ferry1" | sed 3d | wash-density --join -p url,part,truncated,next_url >out
	same "$(in_order <out)" '/ferry1::true:/ferry3 /ferry4:4:true:'
}

@test "--join numbers notes on, and leaves code alone" {
	story ferry 2
	wash-fetch -i 0 --next "$A/ferry1" >pages
	# shellcheck disable=SC2016
	jq -c '.markdown = "Tide \(.part)[^1] `[^1]`\n\n[^1]: Source"' pages | wash-density --join >out
	# shellcheck disable=SC2016
	same "$(jq -r .markdown out | xargs)" 'Tide 1[^1] `[^1]` [^1]: Source Tide 2[^2] `[^1]` [^2]: Source'
}
