#!/usr/bin/env bats
# wash-density, but for the choice of the body.
load common

URL=https://example.com/news/ferry
STORY='<p>The harbour board agreed on Monday to keep the island ferry running through the
winter, ending months of doubt for the two hundred people who cross the sound every day.</p>
<p>Under the plan, the older of the two boats will be laid up for repairs, while the newer one
makes four return trips on weekdays and two at weekends.</p>'
ENDING='<p>Fares will stay as they are until the spring, although the board warned that fuel
costs, which have risen sharply, may force a review after that.</p>'

# page HEAD TOP MIDDLE
page() {
	printf '<!DOCTYPE html><html lang="en"><head>%s</head><body>
<nav><a href="/">Home</a> <a href="/sport/">Sport</a></nav>
<article><h1>Island ferry will run all winter</h1>%s%s%s%s</article>
<footer><p>All rights reserved.</p></footer>' "$1" "${2-}" "$STORY" "${3-}" "$ENDING"
}

# field NAME HEAD TOP MIDDLE
field() {
	page "${@:2}" | wash-density -u $URL -p "$1"
}

linked() {
	printf '<script type="application/ld+json">%s</script>' "$1"
}

title_of() {
	printf '<html><head>%s</head><body>%s%s' "$1" "${2-}" "$STORY" | wash-density -u $URL -p title
}

# as FORM HTML: the HTML as the whole body.
as() {
	printf '<html><body><h1>Headline</h1><main>%s</main>' "$2" |
		wash-density -u $URL --body main -p "$1"
}

# pictures TOP MIDDLE HEAD
pictures() {
	page "${3-}" "$1" "${2-}" | wash-density -u $URL |
		jq -r '[.images[]? | [(.url | ltrimstr("https://example.com")), .caption // empty]
			| join(" ")] | join(", ")'
}

@test "the article replaces html, and other fields pass through" {
	page '' | jq -Rsc '{id: 7, html: ., labels: ["a"]}' >in
	same "$(wash-density in | jq -c '[keys_unsorted, .id, .labels]')" \
		'[["id","labels","title","language","confidence","page_type","text"],7,["a"]]'
	same "$(wash-density --keep-html in | jq .html)" "$(jq .html in)"
	same "$(wash-density --markdown --content in | jq -c 'keys_unsorted[-2:]')" '["markdown","content"]'
}

@test "a record without a page is reported, and the rest go on" {
	printf '{"url":"https://example.com/"}\n{"html":"<title>Ferry</title>"}\n' >in
	run -1 --separate-stderr wash-density -p title in
	same "$output" Ferry
	# shellcheck disable=SC2154
	holds "$stderr" 'line 1'
}

@test "an empty page has no answers" {
	same "$(echo '{"html":""}' | wash-density --markdown --content | jq -c keys)" '["confidence","page_type"]'
}

@test "with nothing else to go by, the title is the longest part of <title>" {
	for connector in '_' ' - ' '|' ' – ' '—' ' :: ' ' » ' '｜' '＿' ' · '; do
		same "$(title_of "<title>Courier${connector}Ferry runs all winter</title>")" 'Ferry runs all winter'
		same "$(title_of "<title>Ferry runs all winter${connector}Courier</title>")" 'Ferry runs all winter'
	done
}

@test "a headline's own hyphen, colon and quotation marks are no connectors" {
	for title in 'Sino-US talks: who pays?' 'Bac : « un service vital » pour tous' 'Fares for 2019–2020 rise' \
		'Calling ferry_stop twice'; do
		same "$(title_of "<title>$title | Courier</title>")" "$title"
	done
	same "$(title_of '<title>Ferry saved - for now - Courier</title>' '<h1>Ferry saved - for now</h1>')" \
		'Ferry saved - for now'
}

@test "the headline or the metadata beats a longer part" {
	tag='<title>Ferry saved | The Daily Courier of the Outer Islands</title>'
	same "$(title_of "$tag" '<h1><a href="/">The Daily Courier of the Outer Islands</a></h1>
		<h2 class="entry-title">Ferry saved</h2>')" 'Ferry saved'
	same "$(title_of "$tag"'<meta property="og:title" content="Ferry saved">')" 'Ferry saved'
	same "$(title_of '' '<h1>Ferry saved<a href="#top">¶</a><button>Copy</button></h1>')" 'Ferry saved'
}

@test "site, description and canonical_url" {
	same "$(field site '<meta property="og:site_name" content="Bread &amp;amp; Boats">')" 'Bread & Boats'
	same "$(field site "$(linked '{"@type":"WebSite","name":"Courier"}')")" Courier
	same "$(field site '<title>Island ferry will run all winter | Courier</title>')" Courier
	same "$(field description '<meta name="Description" content=" It  runs. ">')" 'It runs.'
	same "$(field description "$(linked '{"@type":"Article","description":"It runs."}')")" 'It runs.'
	same "$(field canonical_url '<link rel="canonical" href="../ferry">')" https://example.com/ferry
	same "$(field canonical_url '<meta property="og:url" content="/f">')" https://example.com/f
	same "$(field canonical_url '<link rel="canonical" href="javascript:x()">')" ''
}

@test "a wrong lang attribute loses to the text" {
	same "$(page '' | sed 's/lang="en"/lang="de"/' | wash-density -p language)" en
	same "$(echo '<html><meta property="og:locale" content="pt_BR"><p>OK' | wash-density -p language)" pt
}

@test "authors in JSON-LD" {
	same "$(field author "$(linked '{"@graph":[{"@type":["Thing","NewsArticle"],
		"author":[{"@id":"#a"},"#b",{"name":"By Island Desk"},"Island Desk"]},
		{"@id":"#a","name":"Harbour Desk"},{"@id":"#b","name":["Sport Desk"]}]}')")" \
		'Harbour Desk, Sport Desk, Island Desk'
	same "$(field author "$(linked '//<![CDATA[
		[{"@type":"WebPage","mainEntity":{"@type":"Article","author":"Harbour Desk"}}] //]]>')")" 'Harbour Desk'
	same "$(field author "$(linked '{"@type":"Article","author":"Harbour Desk","broken":}')")" 'Harbour Desk'
}

@test "authors in meta tags" {
	same "$(field author '<meta name="author" content="Harbour Desk">')" 'Harbour Desk'
	same "$(field author '<meta name="citation_author" content="Desk, Harbour">
		<meta name="citation_author" content="Desk, Island">')" 'Harbour Desk, Island Desk'
	same "$(field author '<meta property="article:author" content="https://example.com/desk">
		<meta name="author" content="admin">')" ''
}

@test "authors in the byline" {
	for byline in '<p class="byline">By Harbour Desk | March 4, 2024</p>' \
		'<p>By Harbour Desk, Senior Editor</p>' \
		'<p>Posted on 4 March 2024 by Harbour Desk</p>' \
		'<p>Von Harbour Desk am 4. März</p>' \
		'<p>Written by</p><p>Harbour Desk Mar 4, 2024</p>' \
		'<div class="author"><span class="name">Harbour Desk</span> <a href="/f">Follow us</a></div>' \
		'<a rel="author" href="/desk">Harbour Desk</a>'; do
		same "$(field author '' "$byline")" 'Harbour Desk'
	done
	same "$(field author '' '<p>来源：示例网 作者：港口组 编辑：夜班</p>')" 港口组
	same "$(field author '' '<p>示例网讯（记者港口组）港务局周一决定，今年冬季海岛渡轮将照常运行，每天往返两岸的二百多名居民终于可以放心了。</p>')" 港口组
	same "$(field author '' '<p>By the way, it rains.</p><p>Stories by the sea</p>')" ''
}

@test "names with particles, addresses and conjunctions" {
	same "$(field author '' '<p class="byline">Desk van der Quay</p>')" 'Desk van der Quay'
	same "$(field author '' '<p class="author">Harbour Desk desk@example.com</p>')" 'Harbour Desk'
	same "$(field author '' '<p>记者 港口组 报道</p>')" 港口组
	same "$(field author '' '<p>By Harbour Desk, Sport Desk, and Island Desk</p>')" \
		'Harbour Desk, Sport Desk, Island Desk'
	same "$(field author '' '<p>By Port and Ferry Desk</p>')" 'Port and Ferry Desk'
}

@test "authors in parts, or only in microdata" {
	same "$(field author "$(linked '{"@type":"Article",
		"author":{"givenName":"Harbour","familyName":"Desk"}}')")" 'Harbour Desk'
	author='<span itemprop="author"><meta itemprop="name" content="Harbour Desk"></span>'
	same "$(field author '' "$author")" 'Harbour Desk'
	same "$(field author '' '' "<div class='comment'>$author</div>")" ''
}

@test "a site that signs every page gives way to the byline" {
	head='<meta property="og:site_name" content="Courier"><meta name="author" content="Courier">'
	same "$(field author "$head" '<p>By Harbour Desk</p>')" 'Harbour Desk'
	same "$(field author "$head")" Courier
}

@test "dates are the same with wash-date before or after" {
	page '<meta property="article:modified_time" content="2024-03-14T10:00:00Z">' \
		'<p class="date">12 March 2024</p>' >page.html
	wanted=$'2024-03-12\t2024-03-14T10:00:00Z'
	same "$(wash-density -p published,modified page.html)" "$wanted"
	same "$(wash-date page.html | wash-density -p published,modified)" "$wanted"
	same "$(wash-density page.html | wash-date -p published,modified)" "$wanted"
}

@test "images come lead first, with captions that stay out of the text" {
	top='<figure><img src="/lead.jpg" alt="A boat"><figcaption>At dawn</figcaption></figure>'
	middle='<div class="wp-caption"><img src="/b.jpg"><p class="wp-caption-text">The quay</p></div>'
	same "$(pictures "$top" "$middle")" '/lead.jpg At dawn, /b.jpg The quay'
	lacks "$(field text '' "$top")" 'At dawn'
	holds "$(field markdown '' "$top")" $'![A boat](https://example.com/lead.jpg)\n\n*At dawn*\n\nThe harbour'
	holds "$(field content '' "$top")" $'alt="A boat">\n<figcaption>At dawn</figcaption></figure>'
}

@test "a hidden picture is left out, but not a folded one or one in a hidden story" {
	local picture='<img src="/a.jpg" width="800" height="600">' around
	for around in 'div hidden' 'div style="display: none"' 'div class="sr-only"' template; do
		same "$(field images '' '' "<$around>$picture</${around%% *}>")" ''
	done
	holds "$(field images '' '' "<div role=tabpanel hidden>$picture</div>")" a.jpg
	holds "$(page '' '' "$picture" | sed 's/<article/& hidden/' | wash-density -u $URL -p images)" a.jpg
}

@test "a byline in sight beats a hidden one" {
	local hidden='<p class="author" hidden>Night Desk</p>'
	same "$(field author '' "$hidden<p class='byline'>Harbour Desk</p>")" 'Harbour Desk'
	same "$(field author '' "$hidden")" 'Night Desk'
}

@test "an author in microdata" {
	same "$(page '' '' '<link itemprop=author itemscope itemref=n><meta id=n itemprop=name content="Harbour Desk">' |
		sed 's|<article|& itemscope itemtype="https://schema.org/Report"|' | wash-density -p author)" 'Harbour Desk'
}

@test "lazy sources, srcset and <picture> give the largest real file" {
	for image in '<img src="/img/blank.gif" data-original="/a.jpg">' \
		'<img src="/s.jpg" srcset="/w,1/m.jpg 600w,/a.jpg 1200w, /s.jpg 300w">' \
		'<img srcset="/s.jpg, /a.jpg 1.5x">' \
		'<img src="/x.gif" data-src="/a.jpg" width="16" height="9">' \
		'<amp-img src="/a.jpg" width="800" height="600"></amp-img>' \
		'<picture><source type="image/avif" srcset="/a.avif 900w">
			<source data-srcset="/a.jpg 900w"><img src="/s.jpg"></picture>' \
		'<img src="data:,"><noscript><img src="/a.jpg"></noscript>' \
		'<img data-src="/a.jpg"><noscript><img src="/s.jpg"></noscript>' \
		'<a href="/big.jpg"><img src="/a.jpg"></a><p><img src="/a.jpg?w=300"></p>'; do
		same "$(pictures '' "$image")" /a.jpg
	done
}

@test "icons, trackers, portraits and teasers are no images" {
	same "$(pictures '<div class="author"><img src="/me.jpg"></div>' \
		'<img src="/t.gif" width="1" height="1"><img src="/icons/print.png">
		<a href="/other-story"><img src="/other.jpg"></a><img src="javascript:x/y">')" ''
}

@test "a photograph's name may hold the words of icons and stand-ins" {
	for name in unloading-the-ferry silicon-valley catalogo badger skincare/cream stadium-empty; do
		same "$(pictures '' "<img src='/$name.jpg'>")" "/$name.jpg"
	done
	same "$(pictures '' '<img src="/site_logo2.jpg"><img src="/loading.jpg"><img src="/sitelogo.png">')" ''
}

@test "the Open Graph image stands in for a picture that is not shown" {
	same "$(pictures '' '' '<meta property="og:image" content="/default/lead.jpg">')" /default/lead.jpg
	same "$(pictures '' '' '<meta property="og:image" content="/og-default.jpg">')" ''
	same "$(pictures '' '' '<meta property="og:image" content="/site-logo.png">')" ''
}

@test "a lead picture far from the text is found by the Open Graph image's name" {
	page '<meta property="og:image" content="/og/ferry-at-dawn.jpg">' |
		sed 's|<nav>|<img src="/big/ferry-at-dawn.jpg"><p>a<p>b<p>c<p>d&|' >page.html
	same "$(wash-density -p images.0.url page.html)" /big/ferry-at-dawn.jpg
}

@test "text: paragraphs, lines, items, rows and code" {
	same "$(as text '<p><i>&#xE621;</i> One <b>two</b>,<br>three<br><br>four</p><ul><li>a<li>b</ul>
		<table><tr><th>x<th>y<th>z<tr><td>1<br>2<td><td>3</table><pre>  if a:
    b</pre>end')" $'One two,\nthree\n\nfour\n\na\nb\n\nx\ty\tz\n1 2\t\t3\n\n  if a:\n    b\n\nend'
}

@test "markdown: headings, nested lists, quotes and rules" {
	same "$(as markdown '<h2><a href="#f">Fares</a><a href="#f">¶</a></h2><ol start=9><li>a<ul><li>b</ul><li><p>c<p>d</ol>
		<hr><blockquote><p>e<p>f</blockquote><ul><li>g</li><ul><li>h</ul></ul><ul><li>i</ul>')" \
		$'## Fares\n\n9. a\n   - b\n10. c\n\n    d\n\n---\n\n> e\n>\n> f\n\n- g\n  - h\n\n+ i'
}

# shellcheck disable=SC2016
@test "markdown: code" {
	same "$(as markdown '<p>Use <code>a`b</code> or <code>x <b>y</b></code></p>
		<pre><code class="language-c">if (a)&#13;
&nbsp; b; ```</code></pre>')" $'Use `` a`b `` or `x y`\n\n````c\nif (a)\n  b; ```\n````'
}

@test "a listing loses its line numbers, and keeps its own numbers" {
	same "$(as text $'<table><tr><td class="gutter"><pre>1\n2</pre><td><pre>a\nb</pre></table>')" $'a\nb'
	same "$(as text $'<pre><span class="ln">1</span>a\n<span class="linenos"> 2</span>b</pre>')" $'a\nb'
	same "$(as text '<pre class="line-numbers"><code><span>42</span></code></pre>')" 42
}

@test "markdown: the language of a listing" {
	for pre in 'data-lang="go"' 'class="sourceCode go"' 'class="brush: go;"'; do
		same "$(as markdown "<pre $pre>a</pre>")" $'```go\na\n```'
	done
	same "$(as markdown '<pre class="language-none">a</pre>')" $'```\na\n```'
}

@test "a manual's anchor marks go from terms as from headings" {
	same "$(as text '<dl><dt>run()<a href="#run">¶</a><dd>See <a href="/law">§</a> 4.</dl>')" \
		$'run()\n\nSee § 4.'
}

@test "markdown: emphasis and links" {
	same "$(as markdown '<b>a </b><b>b <i>c</i></b> <a href="x (1)">d</a> <a href="javascript:e()">e</a>')" \
		'**a b *c*** [d](https://example.com/news/x%20\(1\)) e'
	same "$(as markdown '<b>注意：</b>停航 x<sup>2</sup>')" '**注意**：停航 x<sup>2</sup>'
}

@test "markdown: a page's own marks stay text" {
	same "$(as markdown '<p># 2*3 &lt;b&gt; [a] snake_case R&amp;D &amp;amp;<p>1. one<p>- two')" \
		$'\\# 2\\*3 \\<b> \\[a\\] snake_case R&D \\&amp;\n\n1\\. one\n\n\\- two'
}

@test "markdown: cells keep their columns, and a layout is no table" {
	same "$(as markdown '<table><caption>Fares</caption><tr><th colspan=2>a<th>b|c
		<tr><td rowspan=2>d<td>e<td>f<tr><td>g<td>h</table>')" \
		$'Fares\n\n| a | | b\\|c |\n| --- | --- | --- |\n| d | e | f |\n| | g | h |'
	same "$(as markdown '<table><tr><td><p>a<p>b</table>')" $'a\n\nb'
}

@test "content holds nothing that runs or styles" {
	same "$(as content '<p style="color:red" onclick="x()">a &lt;b&gt; <script>x()</script>
		<a href=" JAVA&#9;SCRIPT:x()">b</a> <a href="/c" target="_top">c</a><iframe src="/d"></iframe>')" \
		'<p>a &lt;b&gt; b <a href="https://example.com/c">c</a></p>'
}

@test "on random pages, content is allow-listed and Markdown renders the same" {
	need_program cmark-gfm
	"$PYTHON" "$ROOT/tests/command/density_forms.py" pages 1000 |
		wash-density --body main --markdown --content >out
	run -0 "$PYTHON" "$ROOT/tests/command/density_forms.py" check <out
	((output > 900))
}

@test "on real pages too" {
	need_program cmark-gfm
	need_corpus chinese
	zstd -dc "$CORPUS/chinese.ndjson.zst" | wash-density --markdown --content >out
	run -0 "$PYTHON" "$ROOT/tests/command/density_forms.py" check <out
	((output > 35))
}

@test "a body that is only in JSON-LD is written in each form" {
	linked "$(jq -nc --arg body "$STORY<p>See <a href='/fares'>fares</a>.</p>" \
		'{"@type":"NewsArticle",articleBody:$body}')" >page.html
	holds "$(wash-density -p text page.html)" $'every day.\n\nUnder the plan'
	holds "$(wash-density -u $URL -p markdown page.html)" 'See [fares](https://example.com/fares).'
}

@test "--body and --remove overrule the model" {
	page '' '' '<p class="a">One.</p><p class="b">Two.</p>' >page.html
	same "$(wash-density --body 'nav, footer' -p text page.html)" $'Home Sport\n\nAll rights reserved.'
	same "$(wash-density --body 'p[class], footer' --remove .a --remove footer -p text page.html)" Two.
}

@test "with --body, pictures come from its elements alone" {
	page '' '<img src="/out.jpg">' '<div id="x"><div><p>One.</p></div><img src="/in.jpg"></div>' >page.html
	same "$(wash-density --body '#x, #x p' -p markdown page.html)" $'One.\n\n![](/in.jpg)'
}

@test "where --body matches nothing the model decides, and a note says so" {
	page '' >page.html
	run -0 wash-density --body '#none' -p text page.html
	holds "$output" 'matches nothing'
	holds "$output" 'The harbour board'
}

@test "--templates gives each site its own body and remove" {
	printf 'name,match,body,remove\nPaper,example\\.org,nav,a[href="/"]\n' >sites.csv
	page '' | jq -Rsc '{url: ("https://example.org/a", "https://example.com/a"), html: .}' >in
	same "$(wash-density -t sites.csv in | jq -r '.text[:11]')" $'Sport\nThe harbour'
	same "$(wash-density -t sites.csv --body footer in | jq -r '.text[:3]')" $'All\nAll'
}

@test "a bad selector names its place" {
	run -2 wash-density --remove 'p[' /dev/null
	holds "$output" 'wash-density: --remove: '
	printf 'name,match,body\nPaper,example,p[\n' >sites.csv
	run -2 wash-density --templates sites.csv /dev/null
	holds "$output" 'sites.csv: row 2: body: '
}

@test "--explain writes one page, about the first of the input" {
	page '' | jq -Rsc '{html: (., .)}' >in
	wash-density --explain in >why.html 2>note
	same "$(grep -ci '<!doctype' why.html)" 1
	holds "$(cat note)" 'only the first page'
}

# shellcheck disable=SC2016 # the backticks are a code fence
@test "--sections cuts a page of plain text between lines, but not inside code" {
	jq -nc --arg text $'one\ntwo\n\nthree is longer\n```\na\n\nb\n```\nfour\n' \
		'{url: "http://example.com/", status: 200, type: "text/plain", $text}' >page.ndjson
	same "$(wash-density --sections=8 page.ndjson | wash-feed --unique | jq -c 'map([.part, .text])')" \
		'[[1,"one\ntwo"],[2,"three is longer"],[3,"```\na\n\nb\n```"],[4,"four"]]'
}

@test "an answer that is repeated under another question stays" {
	local answer='Write to the harbour office at least two days before you sail, and give the number of your booking and the name on the ticket.' topic
	{
		echo '<title>Questions about the ferry</title><main><article><h1>Questions about the ferry</h1>'
		echo '<p>The ferry crosses the sound six times a day in summer, and three times in winter. These are the things that passengers ask us most often.</p>'
		for topic in 'change my ticket' 'bring a dog' 'get a refund'; do
			echo "<h2>How do I $topic?</h2><p>$answer</p>"
		done
		echo '</article></main>'
	} >faq.html
	same "$(wash-density -p text faq.html | grep -cF "$answer")" 3
}
