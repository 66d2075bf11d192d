# wash-fetch: private addresses and credentials. Names under example.com appear
# only as a `source`, which is never fetched; libcurl keeps *.localhost local.
# shellcheck disable=SC2154 # bats sets $stderr
load common
load fetch

link() {
	printf '{"href":"%s","source":%s}\n' "$1" "$2"
}

# Which requests carried a secret, as "HOST/PATH".
told() {
	jq -r 'select(.headers | tostring | test("secret|Basic")) | .host + (.path | sub("[?].*"; ""))' requests | sorted
}

@test "a public page cannot lead to a private address, however it is written" {
	for host in 127.0.0.1 localhost 2130706433 0x7f.1 a.localhost '[::1]' '[::ffff:127.0.0.1]'; do
		for option in --no-robots --json; do
			fetch "$option" < <(link "http://$host:$PORT/page" '"https://example.com/"')
			same "$status$output" 1
			holds "$stderr" --allow-private
		done
	done
	fetch < <(link "$A/page" null)
	same "$status$output$(<requests)" 1
}

@test "a private page can, and --allow-private lets any" {
	for source in "$B/" http://localhost/ http://intranet/ http://wiki.corp/; do
		fetch -p url < <(link "$A/page" "\"$source\"")
		same "$output" "$A/page"
	done
	fetch --allow-private -p url < <(link "$A/page" '"https://example.com/"')
	same "$output" "$A/page"
}

@test "the guard covers a connection that is reused" {
	run --separate-stderr wash-fetch -i 300ms -p url < <(
		echo '{"url":"'"$A"'/page1"}'
		link "$A/page2" '"https://example.com/"'
	)
	same "$status $output $(asked_paths)" "1 $A/page1 /page1"
	holds "$stderr" --allow-private
}

@test "a refused link does not spoil the host for a URL that the user gave" {
	fetch -p url < <(
		link "$A/page1" '"https://example.com/"'
		echo '{"url":"'"$A"'/page2"}'
	)
	same "$status $output" "1 $A/page2"
}

@test "a file's links are not trusted either" {
	echo "<sitemapindex><sitemap><loc>$A/map.xml</loc></sitemap></sitemapindex>" >index.xml
	fetch --sitemap index.xml
	same "$status$(<requests)" 1
	holds "$stderr" --allow-private
}

@test "a proxy is used, and does not lift the guard" {
	fetch -x "$B" --no-robots -p html http://127.0.0.9/page1
	same "$output" '<p>page1'
	http_proxy=$B fetch --no-robots < <(link http://127.0.0.9/page2 '"https://example.com/"')
	holds "$stderr" --allow-private
	http_proxy=$B no_proxy='a.localhost, 127.0.0.1' fetch --no-robots "$A/page3"
	same "$(asked_paths)" 'http://127.0.0.9/page1 /page3'
	fetch -x 'http://me:secret@[' "$A/page"
	same "$status" 1
	lacks "$stderr" secret
}

@test "headers and cookies follow a redirect only within the site" {
	fetch -H 'X-Key: secret' -b id=secret "$A/a?to=/page1" "$A/b?to=$B/page2" \
		"$A/c?to=$B/d?to=$A/page3"
	same "$status $(told)" '0 127.0.0.1/a 127.0.0.1/b 127.0.0.1/c 127.0.0.1/page1'
	same "$(asked 'map(select(.path == "/page1").headers | .cookie, .["x-key"])')" '["id=secret","secret"]'
	lacks "$output" secret
}

@test "headers go to a link only on the host of its source" {
	echo 'X-Key: secret' >headers
	fetch -H @headers < <(
		link "$A/page1" "\"$A/\""
		link "$B/page2" "\"$A/\""
		link "$A/page3" '"http://127.0.0.1:1/"'
		link "http://b.site.localhost:$PORT/page4" '"http://a.site.localhost/"'
		link "http://a.site.localhost:$PORT/page5" '"https://a.site.localhost/"'
		link "http://c.a.site.localhost:$PORT/page6" '"http://a.site.localhost/"'
		link "http://site.localhost:$PORT/page7" '"http://www.site.localhost/"'
	)
	same "${#lines[@]} $(told)" '7 127.0.0.1/page1 c.a.site.localhost/page6 site.localhost/page7'
}

@test "a URL that a redirect supplied is still guarded in the next command" {
	wash-fetch -i 0 "$A/a?to=$B/page1" "$A/b?to=/page2" >pages
	fetch -H 'X-Key: secret' <pages
	same "${#lines[@]} $(told)" '2 127.0.0.1/page2'
	fetch <<<'{"url":"'"$A"'/page","requested":"https://example.com/"}'
	holds "$stderr" --allow-private
}

@test "a cookie that a server repeats does not come back after a detour" {
	echo "to=$B/b?to=$A/page&header=Set-Cookie:id=secret" >www/a.script
	fetch -b id=secret "$A/a"
	same "$status $(told)" '0 127.0.0.1/a'
}

@test "a cookie file is sent only where its cookies belong" {
	printf '127.0.0.1\tFALSE\t/\tFALSE\t0\tid\tsecret\n' >jar
	fetch -b jar "$A/a?to=/page1" "$B/page2" "$A/b?to=$B/c?to=$A/page3"
	same "$(told)" '127.0.0.1/a 127.0.0.1/b 127.0.0.1/page1'
}

@test "a login in a URL is sent, and never written" {
	login=http://me:sec%72et@127.0.0.1:$PORT
	printf 'name,match\nAll,/[a-z]\n' >t.csv
	fetch -t t.csv --unmatched rest --cache cache < <(
		printf '{"href":"%s"}\n' "$login/a?to=/page1%3Fheader=ETag:1" \
			"$login/b?to=$B/page2" "$login/missing" "$login/1"
	)
	same "$(told)" '127.0.0.1/a 127.0.0.1/b 127.0.0.1/missing 127.0.0.1/page1'
	same "$(asked '.[0].headers.authorization')" "Basic $(printf me:secret | base64)"
	same "${#lines[@]}" 2
	lacks "$output$stderr$(cat rest cache/*)" me:
}

@test "behind a proxy, a name that is private here is refused" {
	{
		link http://inside.example.com/page1 '"https://example.com/"'
		link http://unknown.example.com/page2 '"https://example.com/"'
	} >links
	run -1 with_names wash-fetch -i 0 -x "$A" --no-robots <links
	holds "$output" 'http://inside.example.com/page1: refused: a page led to this private address'
	same "$(asked_paths)" http://unknown.example.com/page2
	echo '<a href=page3>on</a>' >www/index.html
	run -0 with_names wash-fetch -i 0 -x "$A" --crawl -p url http://inside.example.com/
	same "${lines[1]}" http://inside.example.com/page3
}

@test "a failed lookup is tried again" {
	run -0 with_names wash-fetch --no-robots -p url "http://flaky.example.com:$PORT/page"
	same "$output" "http://flaky.example.com:$PORT/page"
}

@test "no_proxy applies with -x" {
	no_proxy=127.0.0.1 fetch -x "$B" --no-robots "$A/page1" "$C/page2"
	same "$(asked '.[].path' | sorted)" "/page1 $C/page2"
}
