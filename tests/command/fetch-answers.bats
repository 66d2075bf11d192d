# wash-fetch: parts of pages, refreshes, --any and --warc.
# shellcheck disable=SC2154 # bats sets $stderr
load common
load fetch

whole_page() {
	echo "<html><body><article><p>$(seq -s ' ' 3000)</p></article></body></html>" >"www/$1"
}

@test "a 206 or a page that stops half way is tried again, then marked" {
	whole_page a.html
	gzip <www/a.html >www/packed.html
	echo '<title>Bare</title><p>No end tags are needed' >www/bare.html
	size=$(wc -c <www/a.html)
	fetch --cache cache "$A"/a.html?{fault=close,status=206}'&header=ETag:1' \
		"$B/packed.html?fault=close&header=Content-Encoding:gzip"
	same "$status $(jq -sc 'map(.truncated)' <<<"$output") $(asked length)" '0 [true,true,true] 9'
	same "$(ls cache)" ''
	: >requests
	fetch "$A"/a.html?{fault=close,status=206}'&times=1' "$A"/{a,bare}.html?fault=unmeasured \
		"$A/a.html?status=206&header=Content-Range:bytes+0-$((size - 1))/$size"
	same "$(jq -sc 'map(.truncated)' <<<"$output") $(asked length)" '[null,null,null,null,null] 7'
}

@test "a part of a file is not saved" {
	echo data >www/a.pdf
	fetch --save pdf --output-dir out "$A/a.pdf?status=206"
	same "$status$output$(ls out)" 1
}

@test "large bodies that stall time out together, and whole ones wait on disk" {
	seq 900000 >www/big.html
	fetch --no-robots --timeout 3s --deadline 14s {"$A","$B","$C","$D"}/big.html?fault=stall\&n={1..4}
	same "$(grep -c 'timed out after 3 s' <<<"$stderr")" 16
	wash-fetch -i 0 -p html {"$A","$B","$C","$D"}/big.html?n={1..6} | wc -c >size
	same "$(<size)" $((24 * $(wash-fetch -p html "$A/big.html" | wc -c)))
}

@test "the last Content-Type counts" {
	printf '<p>\xe4' >www/a
	fetch -p type,html "$A/a?header=Content-Type:image/png&also=Content-Type:text/html%3Bcharset=koi8-r&also=Content-Type:text/html"
	same "$output" $'text/html\t<p>Д'
	fetch "$A/a?also=Content-Type:image/png"
	holds "$stderr" 'not a page (image/png)'
}

@test "an immediate refresh is a redirect, and no other is" {
	meta() { echo "<title>Wait</title>$3<meta http-equiv=\"Refresh\" content=\"$2\">" >"www/$1"; }
	meta now "0; URL='page1?a&amp;b'"
	meta later '5; url=page3'
	meta plea '0;url=page4' '<noscript>'
	meta self '0;url=self'
	meta app '0;url=app://open'
	fetch -p requested,url "$A"/{now,later,plea,self,app} "$A/page?header=Refresh:0%3Burl=/page2"
	same "$status $(cut -f2 <<<"$output" | sorted)" '0 /app /later /page1?a&b /page2 /plea /self'
	holds "$output" "$A/now"$'\t'"$A/page1"
}

@test "--any takes JSON and text, and still no other type" {
	printf '{\n "a": [1, "é"]\n}\n' >www/a.json
	printf '# Title\n' >www/b.md
	echo '{"broken' >www/c.json
	echo '%PDF-1.4' >www/d.pdf
	fetch --any "$A"/{a.json,b.md?header=Content-Type:text/markdown,c.json,d.pdf,page}
	same "$status $(jq -sc 'sort_by(.url) | map(.json // .text // .html)' <<<"$output")" \
		'1 [{"a":[1,"é"]},"# Title\n","{\"broken\n","<p>page"]'
	fetch --any -p json_,json.a.0 <<<'{"url":"'"$A"'/a.json","json":"mine"}'
	same "$output" $'mine\t1'
	fetch "$A/a.json"
	holds "$stderr" '--any takes it'
}

@test "--warc gives the same pages offline, and holds no secret" {
	whole_page a.html
	gzip <www/a.html >www/packed.html
	echo '<a href=a.html>a</a><a href=packed.html>b</a><a href=gone>c</a><a href=f.pdf>d</a>
		<a href="a.html?fault=close">e</a>' >www/index.html
	echo header=Content-Encoding:gzip >www/packed.html.script
	echo 'to=/&header=Set-Cookie:sid=secret&header=X-Key:secret' >www/login.script
	echo 'file body' >www/f.pdf
	for file in c.warc c.warc.gz; do
		fetch --crawl --save pdf --warc "$file" -d pass=secret -H 'X-Key: secret' -b id=secret \
			"http://me:secret@127.0.0.1:$PORT/login"
		same "$(wash-fetch "$file" | jq -c '[.url, .truncated, .html]' | sort)" \
			"$(jq -c 'select(.html) | [.url, .truncated, .html]' <<<"$output" | sort)"
		zcat -f "$file" >plain
		same "$(grep -ac 'secret\|Basic' plain) $(grep -ac '^WARC-Type: response' plain)" '0 8'
		grep -aq '^file body' plain
	done
}

@test "an archived page that is fetched anew no longer names the archive" {
	fetch --warc c.warc "$A/page"
	wash-fetch c.warc >stored
	same "$(jq -r .warc.file stored)" c.warc
	fetch <stored
	same "$(jq -c '[.status, has("warc")]' <<<"$output")" '[200,false]'
	fetch -p warc <<<"{\"url\":\"$A/page\",\"warc\":\"mine\"}"
	same "$output" mine
}

@test "--warc adds to an archive, has what the cache supplied, and spoils no other file" {
	echo header=ETag:1 >www/page.script
	fetch --cache cache --warc c.warc.gz "$A/page"
	echo status=304 >www/page.script
	: >www/page
	fetch --cache cache --warc c.warc.gz "$A/page"
	same "$(wash-fetch -p html c.warc.gz)" $'<p>page\n<p>page'
	echo mine >notes
	run -2 wash-fetch --warc notes "$A/page"
	same "$(<notes)" mine
}
