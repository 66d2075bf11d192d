# wash-fetch: --crawl and --save.
# shellcheck disable=SC2154 # bats sets $stderr
load common
load fetch

# page NAME LINK...
page() {
	local name=$1
	shift
	printf '<a href="%s">link</a>' "$@" >"www/$name"
}

make_site() {
	page index.html a b '/#top' "$B/page" mailto:x photo.jpg data.json "go?to=$B/page2"
	page a a1 b 'a?utm_source=x'
	page b b1
	page a1 page-deep
	page b1 /
	echo '{}' >www/data.json
}

@test "a crawl stays on the site, goes breadth first and is quiet about other types" {
	make_site
	echo delay=0.3 >www/b.script
	fetch --crawl -p url,source "$A/"
	same "$status$stderr" 0
	same "$(cut -f1 <<<"$output" | sed "s|$A||; s/[ab]1/two/; s/^.[ab]$/one/" | paste -sd ' ')" '/ one one /two /two /page-deep'
	same "${lines[5]}" "$A/page-deep"$'\t'"$A/a1"
	same "$(asked 'map(.host) | unique')" '["127.0.0.1"]'
	lacks "$(asked_paths)" photo
}

@test "--depth and --follow bound it" {
	make_site
	fetch --crawl --depth 0 -p url "$A/"
	same "$output" "$A/"
	fetch --crawl --depth 1 -p url "$A/"
	same "$(sorted <<<"$output")" '/ /a /b'
	fetch --crawl --follow '/a\d?$' -p url "$A/"
	same "$(sorted <<<"$output")" '/ /a /a1'
}

@test "--max-pages bounds it, by default too, and says so" {
	page index.html page{1..1100}
	fetch --crawl --max-pages 4 -p url "$A/"
	same "$status ${#lines[@]} $(asked length)" '0 4 4'
	wash-fetch -i 0 --crawl -p url "$A/" >pages 2>notes
	same "$(wc -l <pages)" 1000
	holds "$(<notes)" 'stopped at 1000 pages; --max-pages'
}

@test "<base>, frames, nofollow and robots.txt are heeded" {
	echo '<base href=/in/><a href=page1>a</a><iframe src=page2></iframe>
		<a rel="ugc nofollow" href=page3>b</a><a href=/shy>c</a><a href=/page-no>d</a>' >www/index.html
	echo '<meta name=ROBOTS content="index,nofollow"><a href=page4>a</a>' >www/shy
	printf 'User-agent: *\nDisallow: /page-no\n' >www/robots.txt
	fetch --crawl -p url "$A/"
	same "$status $(sorted <<<"$output")" '0 / /in/page1 /in/page2 /shy'
	holds "$stderr" 'refused by robots.txt'
}

@test "a page cannot fill the memory with links" {
	{
		printf '<base href=/%08000d/>' 0
		seq -f '<a href=%g>a</a>' 40000
	} >www/index.html
	fetch --crawl --max-pages 1 -p url "$A/"
	same "$status $output" "1 $A/"
	holds "$stderr" "$A/: the queue is full"
}

@test "a crawl with --skip writes only what is new" {
	page index.html page1
	wash-fetch -i 0 --crawl "$A/" >old
	page index.html page1 page2
	fetch --crawl --skip old -p url "$A/"
	same "$output" "$A/page2"
}

@test "--save writes the file and a record, and leaves pages alone" {
	head -c 300000 /dev/urandom >www/a.PDF
	fetch --save .pdf,jpg --output-dir out/new "$A/a.PDF" "$A/page"
	cmp www/a.PDF out/new/a.PDF
	same "$(jq -sc 'sort_by(.url) | map([.path, .size, .html])' <<<"$output")" \
		'[["out/new/a.PDF",300000,null],[null,null,"<p>page"]]'
}

@test "nothing is overwritten, or written through a symbolic link" {
	mkdir out
	echo new >www/a.pdf
	echo mine >out/a.pdf
	echo new >www/b.pdf
	ln -s ../outside out/b.pdf
	for _ in 1 2; do wash-fetch -i 0 --save pdf --output-dir out "$A"/{a,b}.pdf -p path; done >paths
	same "$(sort -u paths | xargs cat | sorted) $(<out/a.pdf)" 'new new new new mine'
	[[ ! -e outside ]]
}

@test "a name from a URL is made safe" {
	fetch --save pdf --output-dir out -p path "$A/..%2F..%2F-x%0A%24(y).pdf?status=200&header=Content-Type:application/pdf"
	same "$output" 'out/__.__._-x___y_.pdf'
	same "$(ls -A out)" '__.__._-x___y_.pdf'
}

@test "a download service's file takes the name that was asked for" {
	echo data >www/blob
	fetch --save pdf -p path "$A/paper.pdf?to=/blob"
	same "$output $(<paper.pdf)" './paper.pdf data'
}

@test "a broken, endless or interrupted download leaves nothing" {
	head -c 5000 /dev/urandom >www/a.pdf
	fetch --save pdf --output-dir out --max-file-size 2 \
		"$A/a.pdf?fault=endless" "$A/missing.pdf" "$A/page.pdf?header=Content-Type:text/html"
	same "$status$output" 1
	holds "$stderr" 'larger than 2 MB (--max-file-size)'
	holds "$stderr" 'not the file, but a page'
	fetch --save pdf --output-dir out --deadline 0.7s "$A"/a.pdf?fault={cut,drip}
	same "$status$output" 1
	run -137 timeout -s KILL 0.5 wash-fetch --save pdf --output-dir out "$A/a.pdf?fault=drip"
	same "$(ls -A out)" ''
}

@test "a crawl saves what its pages link to and show" {
	echo '<a href=a.pdf>a</a><img src=b.jpg><img src=c.png><a href=page>c</a>' >www/index.html
	echo data | tee www/{a.pdf,b.jpg} >www/c.png
	fetch --crawl --max-pages 1 --save pdf,jpg --output-dir out -p url "$A/"
	same "$(sorted <<<"$output") $(echo out/*)" '/ /a.pdf /b.jpg out/a.pdf out/b.jpg'
}

make_tree() {
	page index.html a b moved
	page a a1 a2 shy
	page b b1
	page a1 page-deep
	page a2 /
	page b1 page-far
	page c page-past-redirect
	page shy page-never
	echo to=/c >www/moved.script
	echo header=X-Robots-Tag:nofollow >www/shy.script
	TREE='/ /a /a1 /a2 /b /b1 /c /page-deep /page-far /page-past-redirect /shy'
}

@test "a crawl resumes wherever it stopped, and fetches no stored page but the first" {
	make_tree
	for count in {1..10}; do
		wash-fetch -i 0 --crawl --max-pages "$count" "$A/" >pages 2>notes
		printf '{"url":"%s/page-deep","ht' "$A" >>pages
		: >requests
		# shellcheck disable=SC2094
		wash-fetch -i 0 --crawl --skip pages "$A/" >>pages
		same "$(jq -rR 'fromjson? | .url' pages | sorted)" "$TREE"
		same "$(asked 'map(select(.path != "/moved")) | length')" $((12 - count))
	done
}

@test "pages that were stored without their html are fetched again for their links" {
	make_tree
	wash-fetch -i 0 --crawl --max-pages 5 "$A/" 2>notes | jq -c 'del(.html)' >pages
	fetch --crawl --skip pages "$A/"
	same "$(cat pages - <<<"$output" | jq -r .url | sorted)" "$TREE"
}

@test "X-Robots-Tag, none, and tags that name wash are obeyed" {
	page index.html p{1..8}
	for n in {1..8}; do page "p$n" "page$n"; done
	echo header=X-Robots-Tag:noindex,+nofollow >www/p1.script
	echo 'also=X-Robots-Tag:otherbot:+all&also=X-Robots-Tag:Wash:+none' >www/p2.script
	echo '<meta name=robots content="noarchive, NONE">' >>www/p3
	echo '<meta name=wash content=nofollow>' >>www/p4
	echo header=X-Robots-Tag:otherbot:+noindex,+nofollow >www/p5.script
	echo header=X-Robots-Tag:max-image-preview:+none >www/p6.script
	echo '<meta name=otherbot content=nofollow>' >>www/p7
	fetch --crawl -p url "$A/"
	same "$(grep page <<<"$output" | sorted)" '/page5 /page6 /page7 /page8'
	fetch --crawl --no-robots -p url "$A/"
	same "${#lines[@]}" 17
}

@test "a crawl never logs out" {
	page index.html logout users/sign_out 'index.php?action=doLogout' 'Log-Off.aspx' 'x?to=/logout' \
		leave page-how-to-log-out-of-it pageblogoutline
	echo '<a href=bye><b>Sign out</b></a> <a href=tschuess title=Abmelden><i></i></a>
		<a href=page>What a log out does</a>' >>www/index.html
	echo to=/account/signout >www/leave.script
	fetch --crawl -p url "$A/"
	same "$(asked '.[].path' | sorted)" '/ /leave /page /page-how-to-log-out-of-it /pageblogoutline'
	holds "$stderr" "$A/logout: not followed"
}

@test "--exclude and --no-parent bound a crawl, and its redirects" {
	mkdir www/docs
	page docs/index.html page1 page-print old/page2 ../page3 /docs-more/page4 out sub/page5 in
	echo to=/page6 >www/docs/out.script
	echo to=page7-print >www/docs/in.script
	echo to=/docs/ >www/start.script
	fetch --crawl --no-parent --exclude print --exclude /old/ -p url "$A/start"
	same "$status $(sorted <<<"$output")" '0 /docs/ /docs/page1 /docs/sub/page5'
	fetch --exclude '2$' -p url "$A"/page{1,2}
	same "$output" "$A/page1"
}

@test "a link's query is sent in its page's character set" {
	printf '<meta charset=windows-1251><a href="page\xff?q=\xe4\xe0+&#9731;">a</a>' >www/index.html
	fetch --crawl "$A/"
	same "$(asked '.[1].path')" '/page%D1%8F?q=%E4%E0+%26%239731%3B'
}

@test "--save survives a false Content-Encoding, and undoes a true one" {
	seq 9999 | tee www/a.pdf | gzip >www/b.pdf
	head -c 10 www/b.pdf | cat - www/a.pdf >www/c.pdf
	fetch --save pdf --output-dir out "$A"/a.pdf?header=Content-Encoding:{gzip,utf-8} \
		"$A"/{b,c}.pdf?header=Content-Encoding:gzip
	same "$status ${#lines[@]}" '1 3'
	cat out/* | cmp - <(cat www/a.pdf{,,})
}

@test "a page with too many elements to look for links in fails alone" {
	local cause='the page has more than 4 million elements'
	echo '<a href=huge.html>a</a><a href=last.html>b</a>' >www/index.html
	"$PYTHON" -c 'print("<p>a" * 4_000_001)' >www/huge.html
	echo '<p>last' >www/last.html
	fetch --crawl --keep-failed -p url,error "$A/index.html"
	same "$status" 1
	holds "$output" "$A/huge.html"$'\t'"$cause"
	holds "$output" "$A/last.html"
	for mode in --next --feed; do
		fetch "$mode" "$A/huge.html"
		same "$status$output" 1
		holds "$stderr" "$A/huge.html: $cause"
	done
}
