#!/usr/bin/env bats
# shellcheck disable=SC2154 # bats sets $stderr
load common

# on HTML ARGUMENT...: runs wash-select on a page at http://a.test/dir/.
on() {
	printf '%s' "$1" | wash-select -u http://a.test/dir/ "${@:2}"
}

# joined HTML ARGUMENT...: the same, with bars between the lines.
joined() {
	on "$@" | paste -sd'|'
}

shop() {
	cat <<'END'
<html lang=en-GB><title>Shop</title>
<nav><a href=/1>Home</a><a href=/2>About the shop</a><a href=/3>Help</a><a href=/4>Jobs</a></nav>
<div class="item css-1x2k9f" data-id=1><h3><a href=kettle>Blue kettle</a></h3>
<img src=k.png srcset="k.png 1x,/k,2.png 2x, big.png, x.png"><b class=price>12</b><i>new</i><i>steel</i></div>
<div class="item css-1x2k9f" data-id=2><h3><a href=pan>Frying pan</a></h3><img><img src=p.png></div>
<div class="item css-1x2k9f" data-id=3><h3><a href=pot>Tea pot</a></h3><b class=price>7</b></div>
END
}

@test "the valid selectors of the conformance set" {
	need_conformance css-selectors
	local set=$CONFORMANCE/css-selectors count=0 selector wanted
	while IFS= read -rd '' selector && IFS= read -rd '' wanted; do
		same "$selector: $(wash-select -p @id "$selector" "$set/content.xhtml" | paste -sd' ')" \
			"$selector: $wanted"
		count=$((count + 1))
	done < <(jq -j '.[] | select(.xfail | not) | "\(.selector)\u0000\(.expect | join(" "))\u0000"' \
		"$set/valid_selectors.json")
	same $count 185
}

@test "the invalid selectors of the conformance set" {
	need_conformance css-selectors
	local selectors selector
	mapfile -t selectors < <(jq -r '.[].selector' "$CONFORMANCE/css-selectors/invalid_selectors.json")
	same ${#selectors[@]} 35
	for selector in "${selectors[@]}"; do
		run -2 wash-select "$selector" /dev/null
	done
}

@test "a nugget has its fields in order" {
	same "$(on "$(shop)" h3 | jq -c 'select(.position == 1) | .timestamp |= (. / 1000 - now | fabs < 60) |
		.uuid |= length | .batch |= length')" \
		'{"timestamp":true,"text":"Frying pan","href":"http://a.test/dir/pan","tag":"h3","position":1,"total":3,"uuid":36,"batch":36,"source":"http://a.test/dir/","language":"en","wash_channel":{"title":"Shop"}}'
}

@test "source is never what the page says of itself" {
	same "$(wash-select <<<'<link rel=canonical href=http://b.test/><p><a href=x>y</a>' |
		jq -c '[.source, .href, has("source")]')" '[null,"http://b.test/x",true]'
}

@test "the closest link" {
	same "$(joined '<div><h2><a name=x>a</a><a href=" "></a><a href="#"></a><b><a href=/1>b</a></b></h2></div>
		<a href=/2><a href=/3>x</a><h2>c</h2><a href=/4>y</a>
		<div><a href=/5>x</a><h2>d</h2><a href="javascript:go()">y</a></div>
		<div><h2>e<template><a href=/6></a></template></h2></div>' h2 -p href)" \
		'http://a.test/1|http://a.test/4|http://a.test/5|'
}

@test "a link with no text takes its label" {
	same "$(joined '<a href=1 aria-label=One title=no></a><a href=2 title=Two><img alt=no></a>
		<a href=3><img><img alt=" Three "></a><a href=4></a><a href=5>»</a><a>»</a>' a -p text)" \
		'One|Two|Three||»'
}

@test "wordless elements count when more than text is asked for" {
	run -1 on '<img src=a.png>' img
	holds "$output" 'no match has any text'
	same "$(on '<img src=a.png>' img -p @src)" http://a.test/dir/a.png
	same "$(on '<img src=a.png>' img@src -p text,tag)" $'http://a.test/dir/a.png\timg'
	same "$(on '<img src=a.png>' img --html | jq -r .html)" '<img src="a.png">'
	same "$(on '<p>*<br></p>' -p html)" '<p>*<br></p>'
}

@test "neighbours merge, and then the filters see the whole" {
	local page='<h1>Read</h1> <br>&nbsp;<h1><a href=/x>more</a></h1>and<h1>Also</h1><h1 class=no>this</h1>'
	same "$(joined "$page" 'h1:not(.no), a' --contract-adjacent -p text,tag)" $'Read more\th1|more\ta|Also\th1'
	same "$(joined "$page" --contract-adjacent --filter-text 'read more' -p text)" 'Also this'
	same "$(on "$page" h1 --contract-adjacent -n1 -f all= -f a=a -f 'l[]=a' --html | jq -c 'del(.source)')" \
		'{"all":"Read more","a":"more","l":["more"],"href":"http://a.test/x","html":"<h1>Read</h1> <br>'$'\xc2\xa0''<h1><a href=\"/x\">more</a></h1>"}'
}

@test "search ignores case, accents and punctuation, but finds a lone symbol" {
	local page='<p>Crème BRÛLÉE!<p>ΑΘΉΝΑ<p>5 €<p>海岛，渡轮'
	same "$(joined "$page" -s 'creme-brulee' -s αθηνα -p text)" 'Crème BRÛLÉE!|ΑΘΉΝΑ'
	same "$(joined "$page" -s € -s 渡轮 -p text)" '5 €|海岛，渡轮'
	run -1 on "$page" -s absent
	holds "$output" 'no match is left'
}

@test "stop texts come from a file, however it was saved" {
	printf '\xef\xbb\xbfRead more\r\n\r\nCafé\r\n' >bom.txt
	iconv -f utf-8 -t utf-16le bom.txt >wide.txt
	tr -d '\n' <bom.txt >mac.txt
	for file in bom.txt wide.txt mac.txt; do
		same "$(joined '<p>read more…<p>CAFE<p>News' --stop-texts $file -p text)" News
	done
	run -2 on '<p>x' --stop-texts missing.txt
	holds "$output" 'missing.txt: No such file'
}

@test "UUIDs are version 1, with a random node, and never repeat" {
	jq -nc 'range(300) | {html: ("<p>x" * 100)}' >pages.ndjson
	wash-select -j4 pages.ndjson >1.out &
	wash-select -j4 pages.ndjson >2.out
	wait $!
	"$PYTHON" - <<'END'
import json, time, uuid
nuggets = [json.loads(line) for name in ("1.out", "2.out") for line in open(name)]
ids = {uuid.UUID(nugget[key]) for nugget in nuggets for key in ("uuid", "batch")}
assert len(ids) == 60600, len(ids)
assert all(one.version == 1 and one.node >> 40 & 1 for one in ids)
assert len({one.node for one in ids}) > 1
assert abs(ids.pop().time / 1e7 - 12219292800 - time.time()) < 600
END
}

@test "a missing field is null and shifts nothing" {
	same "$(on "$(shop)" .item -f name=h3 -f price=.price -f id=@data-id -f 'photo=img @src' -f 'tags[]=> i' |
		jq -c 'del(.source, .href, .wash_channel)')" \
		'{"name":"Blue kettle","price":"12","id":"1","photo":"http://a.test/dir/k.png","tags":["new","steel"]}
{"name":"Frying pan","price":null,"id":"2","photo":"http://a.test/dir/p.png","tags":[]}
{"name":"Tea pot","price":"7","id":"3","photo":null,"tags":[]}'
}

@test "a row ends with href and source, and a page cannot fill source" {
	same "$(on "$(shop)" .item -s tea -f name=h3)" \
		'{"name":"Tea pot","href":"http://a.test/dir/pot","source":"http://a.test/dir/","wash_channel":{"title":"Shop"}}'
	same "$(on "$(shop)" .item -n1 -f href=i)" '{"href":"new","source":"http://a.test/dir/","wash_channel":{"title":"Shop"}}'
	run -2 on "$(shop)" .item -f source=h3
	holds "$output" "that name is kept for the page's URL"
}

@test "every URL of a srcset is made absolute" {
	same "$(on "$(shop)" 'img[srcset]' -p @srcset)" \
		'http://a.test/dir/k.png 1x, http://a.test/k,2.png 2x, http://a.test/dir/big.png, http://a.test/dir/x.png'
}

@test "an @ inside a selector names no attribute" {
	same "$(on '<p><a href="mailto:x@y.test" class="a@b">x@y</a>' p -f 'a=[href$="@y.test"]' \
		-f 'b=:contains(x@y)' -f 'c=.a\@b' -p a,b,c)" $'x@y\tx@y\tx@y'
}

@test "bad selectors and fields are refused before any input" {
	run -2 wash-select 'div >> p' /dev/null
	same "$output" $'wash-select: bad selector: expected a selector, at character 6\n  div >> p\n       ^'
	run -2 wash-select //p /dev/null
	holds "$output" 'add --xpath'
	run -2 wash-select p -f 'a=b[' /dev/null
	holds "$output" 'field "a": expected an attribute'
	run -2 wash-select p -f h3 /dev/null
	holds "$output" 'NAME=[SELECTOR][@ATTR]'
	run -2 wash-select p -f a=b -f 'a[]=c' /dev/null
	holds "$output" 'used twice'
	run -2 wash-select p --remove 'a[' /dev/null
	run -2 wash-select p --remove a@href /dev/null
	run -2 wash-select --page -s x /dev/null
	run -2 wash-select --suggest -f a=b /dev/null
	run -2 wash-select --xpath </dev/null
}

@test "--remove drops elements first" {
	same "$(joined '<nav><p>Menu</nav><p>Text<sup>1</sup><p>More' p:first --remove nav --remove 'sup' -p text)" Text
	same "$(joined '<p>Text<sup>1</sup>' --xpath //p --remove //sup -p text)" Text
}

@test "XPath gives elements, attributes, texts and strings" {
	local page
	page=$(shop)
	same "$(joined "$page" --xpath '//div[b > 10]/h3 | //title' -p text)" 'Shop|Blue kettle'
	same "$(joined "$page" --xpath '(//h3//@href)[2]' -p text,tag)" $'http://a.test/dir/pan\ta'
	same "$(joined "$page" --xpath '//i/text()' -p text)" 'new|steel'
	same "$(on "$page" --xpath 'sum(//b)' | jq -c '[.text, .tag, .href]')" '["19",null,null]'
	same "$(joined '<P ID=a Id=b>x<!-- -->y &amp; z' --xpath 'concat(id("a")/text(), count(//p/@id))' -p text)" 'xy & z1'
	same "$(joined '<p>x' --xpath / -p tag)" html
	run -1 on "$page" --xpath 'string(//video)'
}

@test "XPath fields, and CSS ones beside them" {
	same "$(on "$(shop)" --xpath '//div' -n1 -f 'a=./h3/a/@href' -f b=.price -f 'c=count(i)' -f 'd[]=i/text()' \
		-f 'e=.//img@src' -f f=. -f 'g=i[3]' | jq -c 'del(.source, .href, .wash_channel)')" \
		'{"a":"http://a.test/dir/kettle","b":"12","c":"2","d":["new","steel"],"e":"http://a.test/dir/k.png","f":"Blue kettle 12newsteel","g":null}'
}

@test "XPath's far axes give each row its own neighbours" {
	local page='<h1>Top</h1><div><h2>A</h2><dl><dt>1<dd>a<dt>2<dd class=x><a href=b>b</a></dl></div><div><h2>B</h2><dl><dt>3</dl></div>'
	field() { on "$page" --xpath //dt -f "v$1" 2>/dev/null | jq -c .v | paste -sd' ' | tr -d '"'; }
	same "$(field '=following-sibling::dd')" 'a b null'
	same "$(field '=following-sibling::dd[2]')" 'b null null'
	same "$(field '=following-sibling::dd/a/text()')" 'b b null'
	same "$(field '=following-sibling::dd[1]/a')" 'null b null'
	same "$(field '=normalize-space(following-sibling::*[@class="x"][1])')" 'b b null'
	same "$(field '[]=following-sibling::dd')" '[a,b] [b] []'
	same "$(field '=preceding::h2[1]')" 'A A B'
	same "$(field '=preceding::div[1]/h2')" 'null null A'
	same "$(field '=following::dt')" '2 3 null'
	same "$(field '=following-sibling::*[1][self::dd][a]')" 'null b null'
	same "$(field '=following-sibling::*[self::dd][position()=1]')" 'a b null'
	same "$(field '=translate(substring-after(concat(., ":", following-sibling::dd), ":"), "a", "c")')" 'c b null'
	same "$(field '=-following-sibling::dd')" 'NaN NaN NaN'
	same "$(field '=../../h2')" 'A A B'
	same "$(field '=concat(//h1, count(//dt))')" 'Top3 Top3 Top3'
	same "$(field '=concat(//h1, .)')" 'Top1 Top2 Top3'
	same "$(joined "$page" --xpath '//dt/following-sibling::dd | //h2 | //dd/@class' -p text)" 'A|a|b|x|B'
	same "$(joined '<p><b>1<i>2</i></b>3<b>4</b>' --xpath '//p//text()' -p text)" '1|2|3|4'
	same "$(printf '{"html":"<h1>%s</h1><p>x"}\n' a b | wash-select -j1 --xpath //p -f t=//h1 -p t | paste -sd' ')" 'a b'
}

@test "bad XPath is explained" {
	run -2 on '<p>x' --xpath '//p[1'
	holds "$output" $'expected ], at character 6\n  //p[1\n       ^'
	run -1 on '<p>x' --xpath '//p[ends-with(., "x")]'
	same "${#lines[@]}" 1
	holds "$output" 'not in XPath 1.0'
	run -1 on '<p>x' --xpath //p -f 'a=count()'
	same "${#lines[@]}" 1
	holds "$output" 'number of arguments'
}

@test "templates give each site its selector and fields" {
	cat >sites.csv <<'END'
name,match,selector,field:title,field:tags[]
Shop,shop\.test,.item,h3,i
Blog,blog\.test,h3,,
Unused,unused\.test,.gone,,
END
	for site in shop blog other; do
		shop | jq -Rsc "{url: \"http://$site.test/\", html: .}"
	done >pages.ndjson
	same "$(wash-select -t sites.csv -n1 title pages.ndjson | jq -c '[.title, .tags, .text, .template]')" \
		'["Blue kettle",["new","steel"],null,"Shop"]
[null,null,"Blue kettle","Blog"]
[null,null,"Shop",null]'
	sed -i s/,h3,,/,h4,,/ sites.csv
	run -1 --separate-stderr wash-select -t sites.csv pages.ndjson
	same "$stderr" "wash-select: sites.csv: row 3 (Blog): no page has a match for 'h4'"
	sed -i 's/.gone/..gone/' sites.csv
	run -2 wash-select -t sites.csv pages.ndjson
	holds "$output" 'sites.csv: row 4: bad selector'
}

@test "a selector that matches in no page is a failure, and no input is none" {
	run -1 on '<p>x' .gone
	same "$output" "wash-select: no page has a match for '.gone'"
	run -0 wash-select p <<<$'{"html":"<b>x"}\n{"html":"<p>x"}'
	run -0 wash-select .gone </dev/null
	same "$output" ''
}

@test "a record without a page is reported, and the rest go on" {
	run -1 --separate-stderr wash-select -p text,template <<<$'{"url":"x"}\n{"html":"<p>y","template":"T"}'
	same "$output" $'y\tT'
	holds "$stderr" 'line 1'
}

@test "records that run together are explained" {
	run -1 wash-select <<<'{"html":"<p>a"}{"html":"<p>b"}'
	holds "$output" 'line 1: several objects are on one line'
}

@test "a file is told from a selector" {
	echo '<p>one<div class=html>two</div>' | tee a.html >p.html
	same "$(wash-select -p text a.html p.html | paste -sd'|')" 'one|one'
	same "$(wash-select -p text p.html)" one
	same "$(wash-select -p text div.html - <a.html)" two
	cp a.html saved
	same "$(wash-select -p text ./saved)" one
	run -1 wash-select missing.html </dev/null
	holds "$output" 'missing.html: No such file'
}

@test "--page has twelve keys" {
	same "$(wash-select --page <<<'<b>x')" \
		'{"url":null,"domain":null,"name":null,"titles":null,"text":null,"figcapt":null,"links":[],"canonical_url":null,"meta":{"description":null,"keywords":null,"author":null,"language":null},"visited":null,"lastmod":null,"timestamp_UTC":null}'
	jq -Rsc '{url: "https://www.A.test:8/x/", visited: "2024-03-12T10:00:00Z", lastmod: "2024-03-12T09:00:00Z", html: .}' \
		>page.ndjson <<'END'
<html lang=de><title>A &amp; B</title><link rel=canonical href=/c><meta name=Description content=D>
<meta property=og:image content=i.png><meta property=og:image content=j.png><meta name=robots content="">
<h1>One</h1><p>First <a href=a>link</a><p><p>Second <a href=a></a><a href="javascript:x()"></a><h2>Two</h2>
<figure><figcaption>Caption</figcaption></figure><template><p>No</template><nav><h2>Menu</h2></nav>
END
	same "$(wash-select --page --remove nav page.ndjson | jq -c 'del(.url, .visited, .lastmod)')" \
		'{"domain":"www.a.test","name":"A & B","titles":"One\nTwo","text":"First link\n\nSecond","figcapt":"Caption","links":["https://www.a.test:8/x/a"],"canonical_url":"https://www.a.test:8/c","meta":{"description":"D","keywords":null,"author":null,"language":"de","og:image":"https://www.a.test:8/x/i.png"},"timestamp_UTC":1710234000}'
}

@test "--suggest puts the list before the menu" {
	same "$(on "$(shop)" --suggest -n1 | jq -c 'del(.options)')" \
		'{"selector":".item","count":3,"samples":["Blue kettle 12newsteel","Frying pan","Tea pot 7"],"source":"http://a.test/dir/"}'
	same "$(on "$(shop)" --suggest -s jobs -p selector)" 'nav a'
	run -1 on '<p>alone' --suggest
	holds "$output" 'nothing repeated'
}

@test "--suggest shortens its samples" {
	same "$(jq -nc '{html: (("<li>" + "é" * 99) * 3)}' | wash-select --suggest | jq '.samples[0] | length')" 51
}

@test "nested matches may hold more text than the page" {
	same "$(jq -nc '{html: ("<div>" * 50 + "word " * 100)}' | wash-select div -p text | uniq -c | wc -lw | xargs)" '1 101'
}

@test "long lists are searched to the end" {
	jq -nc '{html: ("<ul>" + "<li>x" * 100000 + "<li class=z>end</ul>")}' >list.ndjson
	for selector in '.no ~ li, .z' 'li:nth-last-child(1 of li)' 'li:has(~ .z) + :last-of-type' \
		'ul:has(> .z):contains(end) > li:last'; do
		same "$(wash-select "$selector" -p text list.ndjson)" end
	done
	same "$(wash-select li -f 'a=~ .z' -f 'b=~ .no' -p a list.ndjson | grep -c end)" 100000
}

@test "long lists are searched to the end by lists and places too" {
	jq -nc '{html: ("<ul>" + "<li>x" * 100000 + "<li class=z>end" + "<li>x" * 100000)}' >list.ndjson
	same "$(wash-select li -f 'a=~ .z:first' -f 'b[]=~ .z' -p a,b list.ndjson | uniq -c | xargs)" \
		'100000 end [end] 100001 []'
}

@test "a search looks into nested matches only where they can hold the term" {
	local page='<div id=a>one <div id=b>two <i id=c>th</i>ree<script id=d>four</script></div>
		<a id=e href=x title=four></a></div><div id=f><div id=g>two</div></div>'
	same "$(joined "$page" '[id]' -p text)" 'one two three|two three|th|four|four|two|two'
	same "$(joined "$page" '[id]' -s four -p @id)" 'd|e'
	same "$(joined "$page" '[id]' -s two -p @id)" 'a|b|f|g'
	same "$(joined "$page" '[id]' -s three --filter-text 'one two three' -p @id)" b
	jq -nc '{html: ("<div>" * 500 + "<b>word</b> " * 200000)}' >deep.ndjson
	run -1 wash-select div -s absent --filter-text word deep.ndjson
}

@test "nested rows each find their own fields and link" {
	local page='<div><div><div></div><template><p><a href=/t>T</a></template></div>
		<div><div><p><a href=/1>A</a></div></div><div><p><a href=/2>B</a></div></div>
		<a href=/3><div><div></div></div><div></div></a><hr><div></div>'
	same "$(joined "$page" div -f p=p -p p,href | sed 's,\thttp://a.test,,g; s/\t//g')" \
		'A/1|||A/1|A/1|B/2|/3|/3|/3|'
	same "$(on "$page" 'div, template' -n4 -f p=p -p p,href | tail -1)" $'T\thttp://a.test/t'
}

@test "punctuation in a word is a space or nothing, and symbols count" {
	local page='<p>Send e-mail<p>Send email<p>Send e mail<p>C++ book<p>C book<p>€5<p>£5<p>Why?<p>New-style'
	same "$(joined "$page" -s email -p text)" 'Send e-mail|Send email'
	same "$(joined "$page" -s e-mail -p text)" 'Send e-mail|Send email|Send e mail'
	same "$(joined "$page" -s send --filter-text 'send email' -p text)" 'Send e mail'
	same "$(joined "$page" -s c++ -s £5 -s '?' -s news -p text)" 'C++ book|£5|Why?'
	same "$(joined "<p>More$(printf '.%.0s' {1..400})<p>Less" --filter-text more -p text)" Less
}

@test "a block that is removed still separates the words around it" {
	local page='<div>One.<aside>Ad</aside>Two<br>th<sup>1</sup>ree</div>'
	same "$(on "$page" div --remove 'aside, br, sup' -p text,html)" $'One. Two three\t<div>One.Twothree</div>'
	same "$(on '<div><b>a</b><hr><b>b</b></div>' --xpath 'count(//div/node())' --remove hr -p text)" 2
	run -1 on "$page" --xpath / --remove html
	holds "$output" 'no page has a match'
}

@test "a field that finds nothing in any page is mentioned" {
	run -0 --separate-stderr on "$(shop)" .item -f price=.prise -f photo=img@src -f 'tags[]=u'
	same "$stderr" "wash-select: field 'price=.prise' found nothing in any match
wash-select: field 'tags[]=u' found nothing in any match"
	run -0 --separate-stderr wash-select p -f b=b <<<$'{"html":"<p>x"}\n{"html":"<p><b>x"}'
	same "$stderr" ''
	printf 'name,match,selector,field:a,field:b\nShop,a\\.test,.item,h3,h4\nOther,b\\.test,p,h3,h4\n' >sites.csv
	run -0 --separate-stderr on "$(shop)" -t sites.csv
	same "$stderr" "wash-select: sites.csv: row 2 (Shop): field 'b=h4' found nothing in any match"
}

@test "--print mentions a name that no record can have, and no other" {
	run -0 --separate-stderr on "$(shop)" .item -f name=h3 -p name,text,@id
	same "$stderr" "wash-select: --print: there is no field 'text', only name, href, source, template, html and @ATTR"
	local mode
	for mode in --html --page --suggest; do
		run -0 --separate-stderr on "$(shop)" $mode -p "$(on "$(shop)" $mode | jq -rs '.[0] | keys | join(",")')"
		same "$stderr" ''
	done
	same "$(on "$(shop)" --page -p meta.language 2>&1)" en-GB
}

@test "URLs and habits from other tools get a hint" {
	run -1 wash-select http://a.test/ </dev/null
	holds "$output" 'wash-fetch'
	run -1 wash-select a <<<http://a.test/
	holds "$output" 'wash-fetch'
	run -2 wash-select 'a attr{href}' </dev/null
	holds "$output" '-p @NAME'
	run -2 wash-select .md:flex </dev/null
	holds "$output" '\:'
	echo '<p>one' >index.php
	same "$(wash-select -p text index.php </dev/null)" one
}

@test "concat() and a place among later siblings are worked out for each row" {
	local page='<h1>Shop</h1><dl><dt>a<dd><b>1</b></dd><b>2</b><b>3</b><dt>c<dd><b>4</b></dl>'
	same "$(wash-select --xpath //dt -f 'x=concat(//h1, ", (", ., @id, following::b)' -p x <<<"$page")" \
		$'Shop, (a1\nShop, (c4'
	same "$(wash-select dt -f 'x[]=~ b:first' -f 'y[]=~ b:last' <<<"$page" | jq -c '[.x, .y]')" \
		$'[["2"],["3"]]\n[[],[]]'
}
