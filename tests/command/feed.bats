#!/usr/bin/env bats
# wash-feed: its formats, and the choice of records.
# shellcheck disable=SC2016,SC2154 # "$" is data here; `run` sets $stderr
load common

setup() {
	cd "$BATS_TEST_TMPDIR" || return
	unset WASH_MONGODB_URI
	cat >articles <<-'END'
		{"url":"https://example.com/pier","title":"New pier opens","published":"2024-02-01","site":"The Sound","language":"en","source":"https://example.com/news/","text":"It is long.\n\nAnd wide.","keywords":[{"word":"pier","count":3},{"word":"harbour","count":2}]}
		{"url":"https://example.com/ferry?id=1&utm_source=x","title":"Ferry & bus","published":"2024-03-12T09:30+01:00","site":"The Sound","language":"en","source":"https://example.com/news/","author":"News desk","description":"All winter.","text":"It runs.","content":"<p>It <b>runs</b>.</p>","images":[{"url":"https://example.com/f.png?w=1"}],"keywords":[{"word":"ferry","count":1},{"word":"harbour","count":2}]}
	END
}

# parsed FILE EXPRESSION: what feedparser makes of it, as `f`.
parsed() {
	"$PYTHON" -c 'import feedparser, sys
f = feedparser.parse(sys.argv[1])
print(*eval(f"[{sys.argv[2]}]"), sep="|")' "$@"
}

valid() {
	"$PYTHON" "$BATS_TEST_DIRNAME/feed_rules.py" "$1"
}

# items FILTER [OPTION...]: the entries of standard input, through jq.
items() {
	wash-feed -f jsonfeed "${@:2}" | jq -c ".items | map($1)"
}

csv() {
	wash-feed -f csv "$@" | tail -c +4 | tr -d '\r'
}

@test "json is an array, and ndjson is the records as they came" {
	same "$(wash-feed articles | jq -c '.[]')" "$(cat articles)"
	wash-feed articles | wash-feed -f NDJSON | cmp - articles
	same "$(wash-feed -p title,site -n 1 articles)" $'New pier opens\tThe Sound'
}

@test "empty input gives a valid document with nothing in it" {
	same "$(wash-feed </dev/null)" "[]"
	same "$(wash-feed -f ndjson </dev/null)$(wash-feed -f csv </dev/null)" ""
	wash-feed -f xml </dev/null | xmllint --noout -
	for format in atom rss jsonfeed; do
		wash-feed -f $format </dev/null >out
		run -0 valid out
		same "$output" ""
	done
}

@test "xml has goldwasher's form, whatever the names" {
	same "$(wash-feed -f xml <<<'{"text":"a<b\u0001\uffff","href":null,"keywords":[{"word":"a","count":2}],"1 x":[true],"größe":1}')" \
		'<?xml version="1.0" encoding="UTF-8"?>
<goldwasher>
  <nugget>
    <text>a&lt;b��</text>
    <href/>
    <keywords>
      <keyword>
        <word>a</word>
        <count>2</count>
      </keyword>
    </keywords>
    <field name="1 x">
      <item>true</item>
    </field>
    <größe>1</größe>
  </nugget>
</goldwasher>'
}

@test "deep and long values survive xml and csv" {
	"$PYTHON" -c 'print("{\"a\":" + "[" * 500 + "7" + "]" * 500 + ",\"b\":\"" + "€" * 99999 + "\"}")' >in
	wash-feed -f xml in >out
	same "$(xmllint --xpath 'string(//a)' out | tr -d ' \n[]')" 7
	same "$(xmllint --xpath 'string-length(translate(//b, "€", ""))+string-length(//b)' out)" 99999
	lacks "$(jq -nc '{a: ("x" + "\r\n" * 40000)}' | wash-feed -f xml | sort -u)" "�"
	same "$(csv --columns a in | tr -d '[]')" $'a\n7'
}

@test "atom and rss carry every part of an article, newest first" {
	for format in atom rss; do
		wash-feed -f $format articles >out
		same "$(valid out)" $'https://example.com/ferry?id=1\nhttps://example.com/pier'
		same "$(parsed out 'f.feed.title, f.feed.link, f.feed.language, f.feed.updated_parsed[:5], *(t.term for t in f.feed.tags)')" \
			"The Sound|https://example.com/news/|en|(2024, 3, 12, 8, 30)|harbour|ferry|pier"
		same "$(parsed out '(e := f.entries[0]).title, e.link, e.author, e.summary, e.content[0].value, e.enclosures[0].href, e.enclosures[0].type, *(t.term for t in e.tags)')" \
			$'Ferry & bus|https://example.com/ferry?id=1&utm_source=x|News desk|All winter.|<p><img alt="" src="https://example.com/f.png?w=1" /></p>\n<p>It <b>runs</b>.</p>|https://example.com/f.png?w=1|image/png|harbour|ferry'
		same "$(parsed out '(e := f.entries[1]).summary, e.content[0].value')" \
			$'It is long. And wide.|<p>It is long.</p>\n<p>And wide.</p>'
	done
}

@test "sfeed reads atom and rss" {
	need_program sfeed
	for format in atom rss; do
		same "$(wash-feed -f $format articles | sfeed | head -1 | cut -f 1,2,4,7,9)" \
			$'1710232200\tFerry & bus\t<p><img src="https://example.com/f.png?w=1" alt=""></p>\\n<p>It <b>runs</b>.</p>\tNews desk\tharbour|ferry'
	done
}

@test "jsonfeed carries them too" {
	wash-feed -f jsonfeed articles >out
	valid out
	same "$(jq -c '.items[0]' out)" '{"id":"https://example.com/ferry?id=1","url":"https://example.com/ferry?id=1&utm_source=x","title":"Ferry & bus","date_published":"2024-03-12T09:30:00+01:00","authors":[{"name":"News desk"}],"image":"https://example.com/f.png?w=1","tags":["harbour","ferry"],"summary":"All winter.","content_html":"<p><img src=\"https://example.com/f.png?w=1\" alt=\"\"></p>\n<p>It <b>runs</b>.</p>"}'
}

@test "the feed's own parts come from options, else from the records" {
	wash-feed -f atom --title T --link https://example.org --description D --author A articles >out
	same "$(parsed out 'f.feed.title, f.feed.link, f.feed.id, f.feed.subtitle, f.feed.author')" \
		"T|https://example.org/|https://example.org/|D|A"
	own() { wash-feed -f jsonfeed | jq -r '[.title, .home_page_url, .authors[0].name] | join("|")'; }
	same "$(own <articles)" "The Sound|https://example.com/news/|The Sound"
	same "$(own <<<'{"url":"https://www.example.com/a","author":["Desk",{"name":"Wire"}]}')" \
		"example.com|https://www.example.com/|Desk, Wire"
	same "$(printf '{"url":"https://%s.example/x"}\n' a b c d d#2 | own)" \
		"a.example, b.example, c.example and others|https://a.example/|a.example, b.example, c.example and others"
}

@test "a page's text stays text in a feed" {
	cat >in <<-'END'
		{"url":"https://example.com/1","title":"<i>a</i> ]]> \u001b[2J","text":"<script>x()</script> & so"}
		{"content":"<img src=x onerror=y()>","href":"javascript:z()","source":"https://u:secret@example.com/","image":"javascript:z()"}
	END
	wash-feed -f atom in >out
	same "$(parsed out 'f.entries[0].title, *(e.content[0].value for e in f.entries)')" \
		'<i>a</i> ]]> �[2J|<p>&lt;script&gt;x()&lt;/script&gt; &amp; so</p>|<p>&lt;img src=x onerror=y()&gt;</p>'
	lacks "$(cat out)" secret
	lacks "$(cat out)" 'href="javascript'
	holds "$(wash-feed -f rss in)" "<description>&amp;lt;script&amp;gt;"
}

@test "nuggets that share a link fold into one entry" {
	jq -c '. + {timestamp: 1710000000000, position: 0, source: "https://example.com/"}' >in <<-'END'
		{"tag":"a","text":"Read more","href":"https://example.com/a#more"}
		{"tag":"h2","text":"Ferry stays","href":"https://example.com/a"}
		{"tag":"p","text":"The board agreed to keep the ferry.","href":"https://example.com/a?utm_medium=x"}
		{"tag":"a","text":"12 comments","href":"/b"}
		{"tag":"a","text":"The new pier opens on Monday","href":"https://example.com/b"}
		{"tag":"p","text":"No link here","href":null}
		{"tag":"p","text":"Nor here","href":null}
	END
	same "$(items '[.title, .url, .summary]' <in)" \
		'[["Ferry stays","https://example.com/a","The board agreed to keep the ferry."],["The new pier opens on Monday","https://example.com/b",null],["No link here",null,null],["Nor here",null,null]]'
	same "$(items .title -n 2 <in)" '["Ferry stays","The new pier opens on Monday"]'
	same "$(jq -c '.timestamp += 9999 | .uuid = "u" | .position = 4' in | items .id)" "$(items .id <in)"
	same "$(cat in - <<<'{"url":"https://example.com/b","title":"Pier","published":"2025"}' | items '[.title, .date_published]' -n 1)" \
		'[["Pier","2025-01-01T00:00:00Z"]]'
}

# cleaned CONTENT: as a feed has it.
cleaned() {
	jq -nc --arg c "$1" '{url: "https://u:secret@example.com/a/b", title: "T", content: $c}' |
		wash-feed -f jsonfeed | jq -r '.items[0].content_html'
}

@test "content keeps only harmless HTML, whoever wrote it" {
	while IFS='|' read -r content wanted; do
		same "$(cleaned "$content")" "$wanted"
	done <<-'END'
		<p onclick=x() style=a>A<script>x()</script><style>p{}</style><iframe src=/x>B</iframe>|<p>A</p>
		<a href=" jav&#9;ascript:x()">A</a><img src="data:,x" alt='"' onerror=x()>|<a>A</a><img alt="&quot;">
		<a href=c?d&amp;e>A</a><img src=/i.png>|<a href="https://example.com/a/c?d&amp;e">A</a><img src="https://example.com/i.png">
		<section>A</section><form action=/x><span>B</span><input></form>|<div>A</div><div>B</div>
		<svg><a href=/x>A</a></svg><xmp><script></xmp><b>B|<div>&lt;script&gt;</div><b>B</b>
		<code class=language-c>A</code><code class="language-c menu">B</code>|<code class="language-c">A</code><code>B</code>
		<script>x()</script>|<p>T</p>
		One<p>Two|One<p>Two</p>
		A <my-card>B</my-card>|A B
		Use </dev/null if a<b|<p>Use &lt;/dev/null if a&lt;b</p>
		<3 you all|<p>&lt;3 you all</p>
		Use <div> if a<b & c|<p>Use &lt;div&gt; if a&lt;b &amp; c</p>
	END
	same "$(cleaned $'One\n\nTwo')" $'<p>One</p>\n<p>Two</p>'
}

@test "wash-density's content reaches a feed as it is" {
	wash-density --content --body article -u https://example.com/ >in <<-'END'
		<article><p>It "runs" &amp; <a href="/a?b&amp;c">sails</a>,<br><em>daily</em>.
		<h2>Times</h2><ol start=3><li>One<li><del>Two</del></ol><hr>
		<table><tr><th colspan=2>Day<tr><td>Mon<td>9<tr><td>Tue<td>10</table>
		<figure><img src=/f.jpg alt="A boat"><figcaption>The boat</figcaption></figure>
		<blockquote><p>Good<sup>1</sup></blockquote><pre><code class=language-c>a &lt; b</code></pre></article>
	END
	holds "$(jq -r .content in)" '<th colspan="2">'
	same "$(wash-feed -f jsonfeed in | jq '.items[0].content_html')" "$(jq .content in)"
}

@test "no two entries have one id, and links are valid IRIs" {
	printf '{"url":"https://%s"}\n' 'u:a@example.com/a|b#c#d' 'u:b@example.com/a|b' example.com/a%7Cb >in
	same "$(items '[.id, .url]' <in)" '[["https://example.com/a%7Cb","https://example.com/a%7Cb#c%23d"]]'
}

@test "rows and saved pages make useful entries" {
	same "$(items '[.title, .content_html]' <<<'{"product":"Mug","price":"$4","stock":3,"href":null,"source":null}')" \
		'[["Mug","<p>price: $4<br>stock: 3</p>"]]'
	same "$(items '[.title, .url]' <<<'{"text":"First\n\nSecond","canonical_url":"https://example.com/c"}')" \
		'[["First","https://example.com/c"]]'
	same "$(items '[.title, .url]' <<<'{"link":"https://example.com/l","title":1984}')" \
		'[["1984","https://example.com/l"]]'
	run -0 items .title < <(jq -nc '{url: "https://example.com/", text: ("word " * 99)}')
	[[ ${#output} -lt 170 && $output == *'word…"]' ]]
}

@test "an entry is dated by published, else by when it was seen, else by the run" {
	cat >in <<-'END'
		{"title":"none"}
		{"title":"timestamp","timestamp":1600000000000}
		{"title":"published","published":"Tue, 12 Mar 2019 09:30:00 GMT","visited":"2030-01-01"}
		{"title":"visited","published":"soon","visited":"2021-05-05T10:00:00Z"}
	END
	same "$(items 'select(.title != "none") | [.title, .date_published]' <in)" \
		'[["visited","2021-05-05T10:00:00Z"],["timestamp","2020-09-13T12:26:40Z"],["published","2019-03-12T09:30:00Z"]]'
	lacks "$(TZ=Asia/Tokyo wash-feed -f atom in)" 1970
	same "$(items .title --sort title <in)" '["none","published","timestamp","visited"]'
}

@test "csv has every record's columns, and readable cells" {
	cat >in <<-'END'
		{"name":"Café, \"Le\"","tags":["a","b"]}
		{"size":{"w":1,"of":[2,3]},"name":"two\nlines","keywords":[{"word":"pier","count":3}]}
		{"images":[{"url":"u","alt":"x"},{"url":"v"}],"tags":null}
	END
	same "$(csv in)" 'name,tags,size,keywords,images
"Café, ""Le""","a; b",,,
"two
lines",,"w: 1; of: [2, 3]",pier (3),
,,,,"url: u, alt: x; url: v"'
	same "$(csv --columns 'images.url, size.w' --columns none in)" $'images.url,size.w,none\n,,\n,1,\n"u; v",,'
	same "$(wash-feed --columns a <<<'{}' | od -An -tx1)" " ef bb bf 61 0d 0a 22 22 0d 0a"
}

@test "no cell of csv is a formula, and numbers stay numbers" {
	same "$(csv <<<'{"=h":"=1+1","b":"@A1","c":"-2+3","d":" +x","e":"\tx","f":-5,"g":"-1.5","h":["=2"],"i":"a-b"}')" \
		$'\'=h,b,c,d,e,f,g,h,i\n\'=1+1,\'@A1,\'-2+3,\' +x,"\'\tx",-5,-1.5,\'=2,a-b'
}

@test "csv refuses more columns than a spreadsheet has" {
	run -2 wash-feed -f csv <(seq 17000 | sed 's/.*/{"f&":1}/')
	holds "$output" "choose some with --columns"
}

@test "any record gives well-formed JSON, XML, CSV and feeds" {
	"$PYTHON" "$BATS_TEST_DIRNAME/feed_properties.py" 1
}

@test "--where keeps the records that pass every test" {
	same "$(wash-feed --where author -p title articles)" "Ferry & bus"
	same "$(wash-feed --where keywords.word=harbour --where 'published<2024-03' -p title articles)" "New pier opens"
	run -0 wash-feed --where '!title' articles
	same "$output" "[]"
	run -2 wash-feed --where 'title~(' articles
	holds "$output" "wash-feed: --where 'title~(': "
}

@test "--where reports a record on which its pattern gives up" {
	printf '{"t":"%s"}\n' "$(printf 'a%.0s' {1..60})b" aa >in
	run -1 --separate-stderr wash-feed --where 't~^(a|aa)+$' -p t in
	same "$output" aa
	holds "$stderr" "in: line 1: --where"
}

@test "likely slips get a hint" {
	run -2 wash-feed --unique text articles
	same "$output" "wash-feed: --unique text: say --unique=text"
	run -0 wash-feed --title News -o feed.xml articles
	holds "$output" "writing xml"
	holds "$output" "-f atom makes a feed"
	run -0 wash-feed --title News -o feed.atom articles
	same "$output" ""
}

@test "--unique keeps the first of each identity" {
	cat >in <<-'END'
		{"n":1,"url":"https://example.com/a"}
		{"n":2,"url":"https://EXAMPLE.com/a?utm_source=x#y"}
		{"n":3,"url":"https://example.com/a?page=2"}
	END
	same "$(wash-feed --unique -p n in)" $'1\n3'
}

@test "--unique=text drops near copies too" {
	story=$(seq -f 'word%g' 200 | xargs)
	jq -nc --arg s "$story" '[$s, "By our wire service. " + ($s | ascii_upcase) + " All rights kept.",
		$s[:600] + " then something quite different", "", "", "Ferry wins", "Ferry loses", "ferry WINS!"] |
		to_entries[] | {url: "https://example.com/\(.key)", n: .key, text: .value}' >in
	same "$(wash-feed --unique=text -p n in | xargs)" "0 2 3 4 5 6"
}

@test "--sort goes either way, by several fields, with missing values last" {
	printf '%s\n' '{"n":1,"p":"$10","k":"b"}' '{"n":2,"k":"a"}' '{"n":3,"p":"$9.50","k":"b"}' '{"n":4,"p":10,"k":"a"}' >in
	order() { wash-feed -p n "$@" in | xargs; }
	same "$(order --sort p)" "3 1 4 2"
	same "$(order --sort -p)" "1 4 3 2"
	same "$(order --sort p -r -n 2)" "1 4"
	same "$(order --sort k,-n)" "4 2 3 1"
	same "$(order --sort p -n 0)" ""
	same "$(order --sort size 2>&1)" $'wash-feed: --sort: no record has the field \'size\'\n1 2 3 4'
}

@test "sorting and csv spill to TMPDIR, and say so if they cannot" {
	seq 12000 | shuf --random-source=<(yes) | awk '{ printf "{\"n\":%d,\"pad\":\"%01000d\"}\n", $1, 0 }' >in
	wash-feed --sort n -f ndjson in | wash-feed -p n | cmp - <(seq 12000)
	same "$(wash-feed --sort -n -n 3 -p n in | xargs)" "12000 11999 11998"
	csv in | tail -n +2 | cut -d, -f1 | cmp - <(wash-feed -p n in)
	TMPDIR=$PWD/none run -2 wash-feed -f csv in
	holds "$output" "none: No such file or directory (TMPDIR"
}

@test "an undated entry keeps its date, also in a compressed feed" {
	for name in news.atom news.rss.gz news.jsonfeed.zst; do
		wash-feed -o $name <<<'{"url":"http://a.test/1","date":"2024-03-12"}'
		wash-feed -o $name <<<'{"url":"http://a.test/1","title":"Undated"}'
		holds "$(zstd -dcf $name)" Undated
		holds "$(zstd -dcf $name)" 2024
	done
}

@test "an entry with no text lists a row's fields of every type" {
	same "$(wash-feed -f jsonfeed <<<'{"name":"Pan","sizes":[20,24],"sale":false,"maker":{"town":"Ely"},"none":null,"previous":{"sale":true}}' |
		jq -r '.items[].content_html')" '<p>sizes: 20; 24<br>sale: false<br>maker: town: Ely</p>'
}

@test "records stream, and --limit ends an endless input" {
	coproc wash-feed -f ndjson -n 2 3>&-
	local pid=$COPROC_PID
	echo '{"n":1}' >&"${COPROC[1]}"
	read -rt 10 line <&"${COPROC[0]}"
	same "$line" '{"n":1}'
	echo '{"n":2}' >&"${COPROC[1]}"
	wait "$pid"
	same "$(yes '{}' | timeout 10 wash-feed -n 3 | jq length)" 3
}

@test "a bad record is reported, and the rest are written" {
	run -1 --separate-stderr wash-feed <<<$'{"a":1}\n{"a":}\n{"a":3}'
	same "$(jq -c . <<<"$output")" '[{"a":1},{"a":3}]'
	holds "$stderr" "wash-feed: line 2: "
}

@test "wrong options are explained" {
	while IFS='|' read -r options message; do
		read -ra words <<<"$options"
		run -2 wash-feed "${words[@]}" articles
		holds "$output" "$message"
	done <<-'END'
		-f yaml|'yaml' is none of json
		--unique=url|say --unique or --unique=text
		-r|--reverse needs --sort
		--sort a,,b|a field's name is missing
		--columns a -p a|--columns and --print cannot be used together
		-p a -f atom|--print writes plain text
		--link example.com|no http or https URL
		--collection c|--collection needs --mongodb
		--output=|the file's name is empty
		-o new --archive ./new|would replace the archive
		-o articles --archive ./articles|would replace the archive
	END
}

@test "a terminal gets indented records, but a file never does" {
	holds "$(on_terminal 'NO_COLOR=1 wash-feed articles')" '  "title": "New pier opens"'
	on_terminal 'wash-feed -o out.ndjson articles'
	cmp out.ndjson articles
}

@test "-o compresses by its ending, and refuses the endings of other formats" {
	seq 50000 | jq -c '{n: .}' >in
	wash-feed in -o out.jsonl.zst
	zstd -dc out.jsonl.zst | cmp - in
	wash-feed in -n 1 -o out.CSV.gz
	same "$(gzip -dc out.CSV.gz)" "$(wash-feed in -n 1 -f csv)"
	for name in out.xlsx out.parquet out.jsonl.xz out.sqlite.gz; do
		run -2 wash-feed in -o $name
		holds "$output" "$name: "
		[[ ! -e $name ]]
	done
}
