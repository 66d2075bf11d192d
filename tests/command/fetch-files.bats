# wash-fetch: saved pages, folders and WARC archives.
# shellcheck disable=SC2154 # bats sets $stderr
load common

# record NAME [HTTP_HEADER]: a WARC response whose body is standard input.
record() {
	{
		printf 'HTTP/1.1 %s\r\nContent-Type: %s\r\n' "${STATUS:-200 OK}" "${TYPE:-text/html}"
		[[ -z ${2-} ]] || printf '%s\r\n' "$2"
		printf '\r\n'
		cat
	} >block
	printf 'WARC/1.1\r\nWARC-Type: response\r\nWARC-Target-URI: http://example.com/%s\r\n' "$1"
	printf 'WARC-Date: 2024-03-12T09:30:00.123Z\r\nContent-Length: %d\r\n\r\n' "$(wc -c <block)"
	cat block
	printf '\r\n\r\n'
}

# Makes 1.gz, 2.gz and 3.gz, of a record each.
make_members() {
	for i in 1 2 3; do
		{ echo '<p>' && seq "$i" 3 9000; } | record "$i" | gzip >"$i.gz"
	done
}

# Reads an archive, and gives the status and the pages' names.
names() {
	wash-fetch -p url "$@" 2>errors >urls && echo -n 0 || echo -n $?
	sed 's|.*/| |' urls | tr -d '\n'
}

@test "a saved page, plain or gzip, has a path" {
	printf '<meta charset=gbk><p>\xd6\xd0' >a.html
	gzip -k a.html
	run -0 wash-fetch a.html a.html.gz
	same "${lines[0]}" '{"type":"text/html","path":"a.html","html":"<meta charset=gbk><p>中"}'
	same "${lines[1]}" "${lines[0]/a.html/a.html.gz}"
	same "$(wash-fetch -p html <(echo -n '<b>x'))" '<b>x'
}

@test "a folder gives its pages in order, and nothing else" {
	mkdir -p site/{b,.git}
	echo '<!DOCTYPE html><p>x' | tee site/{a.html,b/bare,.git/x.html} >outside.html
	echo 'just words' | gzip >site/c.HTM.gz
	echo 'if (a<b) {}' >site/x.js
	echo '<svg/>' >site/x.svg
	head -c 999 /dev/urandom >site/x.png
	record one <<<'<p>' >site/x.warc
	ln -s ../outside.html site/link.html
	mkfifo site/pipe.html
	run -0 wash-fetch site
	same "$(jq -r '.path // .url' <<<"$output" | xargs)" \
		'site/a.html site/b/bare site/c.HTM.gz http://example.com/one'
}

@test "a file that is no page gets a message that says what to do" {
	printf '\xef\xbb\xbfhttp://127.0.0.1/\n' >list.txt
	echo '{"url":"x"}' >records
	echo '<?xml version="1.0"?><rss/>' >feed.xml
	head -c 999 /dev/zero >binary
	seq 9999 | gzip | head -c 99 >cut.html.gz
	{ echo '<p>' && head -c 65M /dev/zero; } | gzip -1 >big.html.gz
	while IFS='|' read -r file message; do
		run -1 wash-fetch "$file"
		holds "$output" "wash-fetch: $file: $message"
	done <<-'END'
		list.txt|not a page; a list of URLs or records goes to standard input
		records|not a page; a list
		feed.xml|not a page; --feed
		binary|neither a page nor a WARC archive
		cut.html.gz|the gzip data is cut off
		big.html.gz|larger than the limit of 64 MB
		absent.html|No such file
		example.com/a|no such file; for a URL, write https://example.com/a
		file:///a.html|not an http or https URL
	END
}

@test "an archive's page has the fields of a fetched one" {
	record a 'Last-Modified: Mon, 11 Mar 2024 00:00:00 GMT' <<<'<p>' >a.warc
	same "$(wash-fetch a.warc)" \
		'{"url":"http://example.com/a","status":200,"type":"text/html","visited":"2024-03-12T09:30:00Z","lastmod":"2024-03-11T00:00:00Z","warc":{"file":"a.warc","offset":0},"html":"<p>\n"}'
}

@test "archived bodies are decoded, whatever their headers claim" {
	{
		printf '2;x\r\n<p\r\n2\r\n>a\r\n0\r\n\r\n' | record 1 'Transfer-Encoding: chunked'
		printf '<p>a' | record 2 'Transfer-Encoding: chunked'
		printf '<p>a' | record 3 'Content-Encoding: br'
		{ printf '<p' | gzip && printf '>a' | gzip; } | record 4 'content-encoding: gzip'
		printf '<p>a' | zstd | record 5 'Content-Encoding: zstd'
		printf '\x8b\x01\x80<p>a\x03' | record 6 'Content-Encoding: br'
		printf '\x78\x9c\xb3\x29\xb0\x4b\x04\x00\x03\x21\x01\x4c' | record 7 'Content-Encoding: deflate'
		printf '\xb3\x29\xb0\x4b\x04\x00' | record 8 'Content-Encoding: deflate'
	} >a.warc
	run -0 wash-fetch -p html a.warc
	same "$(uniq -c <<<"$output" | xargs)" '8 <p>a'
}

@test "what is no page is passed over quietly, and a page too large is not" {
	{
		STATUS='404 Not Found' record 1 <<<'<p>'
		head -c 3M /dev/zero | TYPE=video/mp4 record 2
		head -c 3M /dev/zero | TYPE=application/octet-stream record 3
		{ echo '<p>' && seq 300000; } | record 4
	} >a.warc
	same "$(names a.warc)$(<errors)" '0 4'
	{ echo '<p>' && head -c 66M /dev/zero; } | record 5 | cat - a.warc | gzip -1 >b.warc.gz
	same "$(names b.warc.gz)" '1 4'
	holds "$(<errors)" 'record 1 (http://example.com/5): larger than the limit'
}

@test "a cut-off archive gives every whole record, and one error" {
	make_members
	cat 1.gz 2.gz 3.gz | head -c -500 >a.warc.gz
	zcat 1.gz 2.gz 3.gz | head -c -500 >a.warc
	zcat 1.gz 2.gz 3.gz | gzip | head -c -500 >b.warc.gz
	for file in a.warc.gz a.warc b.warc.gz; do
		same "$(names $file) $(wc -l <errors)" '1 1 2 1'
		[[ $(<errors) == *"$file: record 3: the "*" is cut off" ]]
	done
}

@test "reading goes on after damage, and the damaged record is left out" {
	make_members
	for place in 0 40 3000 $(($(wc -c <2.gz) - 8)); do
		cp 2.gz bad.gz
		printf junk | dd of=bad.gz bs=1 seek="$place" conv=notrunc status=none
		cat 1.gz bad.gz 3.gz >a.warc.gz
		same "$(names a.warc.gz) $(wc -l <errors)" '1 1 3 1'
	done
	{ cat 1.gz && head -c 3000 2.gz && cat 3.gz; } >a.warc.gz
	same "$(names a.warc.gz)" '1 1 3'
	same "$(names <(cat a.warc.gz))" '1 1 3'
	cat bad.gz 3.gz >a.warc.gz
	same "$(names a.warc.gz)" '1 3'
	{ zcat 1.gz && zcat 2.gz | head -c 3000 && zcat 3.gz; } >a.warc
	same "$(names a.warc)" '1 1 3'
	{ zcat 1.gz && zcat 2.gz | head -c 80 && zcat 3.gz; } >a.warc
	same "$(names a.warc)" '1 1 3'
	{ zcat 1.gz && echo junk && zcat 2.gz | sed /^Content-Length/d && zcat 3.gz; } >a.warc
	same "$(names a.warc)" '1 1 3'
}

@test "zeros after the last member are no damage" {
	make_members
	{ cat 1.gz && head -c 20000 /dev/zero; } >a.warc.gz
	same "$(names a.warc.gz)" '0 1'
}

@test "--skip, --max-pages, --shard, --templates and -j apply to archives" {
	make_members
	for i in 1 2 3; do mv $i.gz $i.warc.gz; done
	echo http://example.com/2 >skip
	same "$(names -j1 --skip skip ./?.warc.gz)" '0 1 3'
	same "$(names -j1 --max-pages 2 ./?.warc.gz)" '0 1 2'
	same "$(wash-fetch -j3 . | sort)" "$(wash-fetch -j1 .)"
	same "$(for i in 1 2; do wash-fetch --shard $i/2 .; done | sort)" "$(wash-fetch -j1 .)"
	printf 'name,match\nTwo,/2\n' >t.csv
	same "$(wash-fetch -j1 -t t.csv . | jq -sc 'map(.template)')" '[null,"Two",null]'
}

@test "the WARC conformance set" {
	need_conformance warc
	while read -r file wanted; do
		run --separate-stderr wash-fetch "$CONFORMANCE/warc/$file"
		same "$status" $((${#wanted} == 0))
		same "$(jq -r '.url + " " + (.html | test("(?s)^<!doctype html>.*</html>\\s*$"; "i") | tostring)' <<<"$output")" "$wanted"
	done <<-'END'
		example.warc http://example.com/ true
		example.warc.gz http://example.com/ true
		example-resource.warc.gz http://example.com/ true
		example-wget-bad-target-uri.warc.gz http://example.com/ true
		example-iana.org-chunked.warc http://www.iana.org/ true
		example-space-in-target-uri.warc.gz
		post-test.warc.gz
	END
}

@test "an archive's page says where its record is, in every compression" {
	for i in 1 2; do echo "<p>$i" | record $i | sed "2i WARC-Record-ID: <urn:uuid:$i>\r" >r$i; done
	cat r1 r2 >a.warc
	same "$(wash-fetch a.warc | jq -c .warc | tail -1)" \
		'{"id":"<urn:uuid:2>","file":"a.warc","offset":'"$(wc -c <r1)}"
	gzip -k r1 r2
	zstd -q r1 r2
	for ending in gz zst; do
		cat r1.$ending r2.$ending >a.warc.$ending
		same "$(wash-fetch a.warc.$ending -p warc.offset | xargs)" "0 $(wc -c <r1.$ending)"
		same "$(wash-fetch -p url,warc.offset <a.warc.$ending | tail -1)" \
			"http://example.com/2	$(wc -c <r1.$ending)"
	done
	same "$(gzip <a.warc | wash-fetch | jq -c .warc | tail -1)" '{"id":"<urn:uuid:2>"}'
}

@test "folded headers are read, and a segment is truncated" {
	printf '<p>\xe0' | TYPE=$'text/html;\r\n\tcharset=koi8-r' record a $'X-Robots-Tag: noai,\r\n none\r\nTDM-Reservation: 1' |
		sed 's/^WARC-Target-URI: /WARC-Segment-Number: 1\r\nWARC-Target-URI:\r\n /' >a.warc
	same "$(wash-fetch a.warc | jq -c '[.url, .html, .truncated, .robots]')" \
		'["http://example.com/a","<p>Ю",true,["noindex","nofollow","tdm-reservation","noai"]]'
}

@test "a WET file's text passes through wash-density" {
	printf 'WARC/1.0\r\nWARC-Type: %s\r\nWARC-Target-URI: http://example.com/\r\nWARC-Date: 2024-01-01T00:00:00Z\r\nContent-Type: %s\r\nContent-Length: 9\r\n\r\nThe ferry\r\n\r\n' \
		warcinfo application/warc-fields conversion text/plain | gzip >a.warc.wet.gz
	run -0 bash -o pipefail -c 'wash-fetch . | wash-density | wash-keywords --quality -p url,text,words'
	same "$output" $'http://example.com/\tThe ferry\t2'
}

@test "--any reads an archive's JSON too" {
	echo '{"a": 1}' | TYPE=application/json record api >a.warc
	same "$(wash-fetch --any a.warc -p json)" '{"a":1}'
}

@test "a folder or archive with no page says why" {
	{
		echo gone | STATUS='404 Not Found' record a
		echo 'p {}' | TYPE=text/css record b
	} >a.warc
	: >empty.warc
	mkdir bare
	touch bare/{notes.txt,.page.html}
	run -1 wash-fetch -j1 a.warc empty.warc bare
	holds "$output" 'a.warc: it has no page (errors and redirects: 1; other kinds of file: 1; records that are no response: 0)'
	holds "$output" 'empty.warc: it is empty'
	holds "$output" "bare: no page or archive among this folder's 1 file; hidden files"
	run -0 wash-fetch a.warc <(echo '<p>x')
}

@test "ARC, WACZ and HAR are refused by name, in a folder too" {
	mkdir crawls
	echo 'filedesc://a.arc 0.0.0.0 20050101000000 text/plain 76 <html>' | gzip >crawls/a.arc.gz
	printf 'PK\3\4\0\0' >crawls/b.wacz
	echo '{"log": {"version": "1.2", "entries": [{"text": "<html>"}]}}' >crawls/c.har
	for name in crawls 'crawls/*'; do
		# shellcheck disable=SC2086
		run -1 --separate-stderr wash-fetch $name
		same "$output" ''
		holds "$stderr" 'a.arc.gz: it is an ARC archive; convert it with warcio'
		holds "$stderr" 'b.wacz: it is a ZIP or WACZ file; unzip it'
		holds "$stderr" 'c.har: it is a HAR file; convert it'
	done
}

@test "MHTML gives its first page, decoded, with its URL" {
	{
		printf '%s\r\n' 'From: <Saved by a browser>' 'MIME-Version: 1.0' \
			'Content-Type: multipart/related;' '	boundary="--B"' '' \
			'----B' 'Content-Type: image/png' '' 'x' \
			'----B' 'Content-Type: text/html; charset=windows-1251' 'Content-Transfer-Encoding: base64' \
			'Content-Location: https://example.com/a' ''
		printf '<p>\xe4\xe0' | base64
		printf '%s\r\n' '----B' 'Content-Type: text/html' '' '<p>frame' '----B--'
	} >a.mht
	same "$(wash-fetch . -p url,html)" $'https://example.com/a\t<p>да'
	same "$(wash-fetch -p url,html <a.mht)" $'https://example.com/a\t<p>да'
	same "$(head -n 14 a.mht | wash-fetch -p truncated)" true
	run -1 wash-fetch <(head -n 9 a.mht)
	holds "$output" 'with no HTML page in it'
}

@test "a saved page has the URL that its browser noted" {
	printf '<!DOCTYPE html>\n<!-- saved from url=(0024)https://example.com/a/b -->\n<html><a href=c>x</a>' >a.html
	printf '<!DOCTYPE html> <html lang=en><!--\n Page saved with SingleFile \n url: https://example.com/d/ \n saved date: Mon\n--><a href=e>x</a>' >b.html
	printf '<html><body><!-- saved from url=(0020)https://example.com/ --><a href=f>x</a>' >c.html
	same "$(wash-fetch a.html b.html c.html | wash-select a -p href | xargs)" 'https://example.com/a/c https://example.com/d/e f'
	same "$(wash-select a -p href a.html)" https://example.com/a/c
	same "$(wash-select a -p href --url https://example.org/ a.html)" https://example.org/c
}

@test "a saved page's note may follow a long tag or open the head, and ends with its comment" {
	printf '<html style="%s"><!--\n Page saved with SingleFile\n url: https://example.com/a\n-->' "$(printf -- '--a:b;%.0s' {1..2000})" >a.html
	printf '<html><head><meta charset=utf-8><!-- saved from url=(0021)https://example.com/b--><p>x' >b.html
	printf '<html><!-- Page saved with SingleFile --><!-- url: https://example.com/c --><p>x' >c.html
	same "$(wash-fetch a.html b.html c.html | jq -r .url | xargs)" 'https://example.com/a https://example.com/b null'
}

@test "MHTML may open with any header, and name its top page and its date" {
	printf '%s\n' 'X-Saver: mine' 'Date: Mon, 04 Mar 2024 10:00:00 GMT' 'Mime-Version: 1.0' \
		'Content-Type: multipart/related; boundary=B; start="<top>"' '' \
		'--B' 'Content-Type: text/html' 'Content-ID: <frame>' '' '<p>frame' \
		'--B' 'Content-Type: text/html' 'Content-ID: <top>' '' '<p>top' '--B--' >a.mht
	same "$(wash-fetch a.mht | wash-select p -p text)" top
	same "$(wash-fetch -p visited <a.mht)" 2024-03-04T10:00:00Z
	run -1 wash-density a.mht
	holds "$output" 'it is MHTML'
}

@test "an archive's page is truncated if its own headers show it" {
	{
		echo '<p>a' | record short 'Content-Length: 900'
		echo '<p>a</html>' | record rewritten 'Content-Length: 900'
		printf '4\r\n<p>a\r\nff\r\nb' | record chunk 'Transfer-Encoding: chunked'
		echo '<p>a' | STATUS='206 Partial' record start 'Content-Range: bytes 0-4/900'
		echo '<p>a' | STATUS='206 Partial' record all 'Content-Range: bytes 0-4/5'
		echo '<p>a' | STATUS='206 Partial' record middle 'Content-Range: bytes 9-13/900'
	} >a.warc
	same "$(wash-fetch a.warc | jq -r '.url[19:], .truncated' | xargs)" 'short true rewritten null chunk true start true all null'
}

@test "records in UTF-16 are no page, and a field called log makes no HAR" {
	echo '{"html": "<p>x"}' | iconv -t UTF-16 >a.jsonl
	run -1 wash-fetch a.jsonl
	holds "$output" 'a.jsonl: it is in UTF-16'
	same "$(echo '{"log": {"entries": 3, "creator": "me"}}' | wash-feed -p log.entries)" 3
}

@test "an archive may open with a byte order mark or a blank line" {
	{ printf '\xef\xbb\xbf\r\n' && echo '<p>a' | record a; } >a.warc
	same "$(names a.warc)" '0 a'
	same "$(names <a.warc)" '0 a'
}

@test "a soft break in MHTML may be padded" {
	printf '%s\r\n' 'MIME-Version: 1.0' 'Content-Type: text/html' 'Content-Transfer-Encoding: quoted-printable' '' \
		'<p>Fer=  ' 'ry = boat' >a.mht
	same "$(wash-fetch a.mht | wash-select p -p text)" 'Ferry = boat'
}

@test "MHTML whose lines end in CR alone is read" {
	printf '%s\r' 'From: <Saved>' 'MIME-Version: 1.0' 'Content-Type: multipart/related; boundary=b' '' '--b' \
		'Content-Type: text/html' 'Content-Transfer-Encoding: quoted-printable' 'Content-Location: http://example.com/a' '' \
		'<p>Fer=' 'ry =3D boat' '--b--' >a.mht
	same "$(wash-fetch a.mht | wash-select p -p source,text)" $'http://example.com/a\tFerry = boat'
	run -1 wash-density a.mht
	[[ $output == *"it is MHTML"* ]]
}
