#!/usr/bin/env bats
# A feed passes through whole: from wash-fetch --feed to wash-feed.
# shellcheck disable=SC2154 # bats sets $stderr
load common
load fetch

STORY='<title>Ferry stays | Post</title><article><h1>Ferry stays</h1><p>The harbour
board voted on Monday to keep the island ferry running through the winter, ending
months of doubt for the four hundred people who live there.</p><p>The service had
been due to stop in November, when its grant runs out.</p></article>'

# channel ITEM...: an RSS feed.
channel() {
	echo '<rss><channel><title>Tide talk</title><link>https://example.org/</link>
		<description>Of tides</description><category>Not mine</category>
		<image><title>No</title><url>/logo.png</url><link>/no</link></image>'
	printf '<item>%s</item>' "$@"
	echo '</channel></rss>'
}

EPISODE='<title>Spring tides</title><atom:link href="https://example.org/no"/><link>/1</link>
	<guid isPermaLink="false">ep-1</guid><author>desk@example.org (Tide Desk)</author>
	<dc:creator>Ann Lee</dc:creator><category>Moon</category><category>Sea &amp; sky</category>
	<description>Why the &lt;b&gt;moon&lt;/b&gt; matters</description>
	<content:encoded><![CDATA[<p>It <a href="/pull">pulls</a>.<script>x()</script>]]></content:encoded>
	<itunes:image href="/1.png"/><enclosure url="/1.mp3?a&amp;b" length="1234" type="audio/mpeg"/>'

@test "an entry keeps all its parts through every format" {
	channel "$EPISODE" >in.xml
	parts='[.text, .href, .author, .tags, .image, .enclosures, .summary, .channel.title,
		.channel.description, .channel.icon]'
	wanted='["Spring tides","https://example.org/1","Tide Desk, Ann Lee",["Moon","Sea & sky"],"https://example.org/1.png",[{"url":"https://example.org/1.mp3?a&b","type":"audio/mpeg","length":1234}],"Why the moon matters","Tide talk","Of tides","https://example.org/logo.png"]'
	wash-fetch --feed in.xml >links
	same "$(jq -c "$parts" links)" "$wanted"
	for format in rss atom jsonfeed; do
		wash-feed -f $format links >out
		holds "$(cat out)" ep-1
		same "$(wash-fetch --feed out | jq -c "$parts")" "$wanted"
		same "$(wash-fetch --feed -p content out | tr -d '\n')" \
			'<p><img src="https://example.org/1.png" alt=""></p><p>It <a href="https://example.org/pull">pulls</a>.</p>'
	done
}

@test "an entry's new fields are no part of its identity" {
	channel "$EPISODE" >in.xml
	wash-fetch --feed in.xml >links
	jq -c '{text, href, source}' links | cat - links | wash-feed --unique -f ndjson >out
	same "$(wc -l <out)" 1
}

@test "Atom's text stays text, and its XHTML stays markup" {
	echo '<feed><author><name>Desk</name><uri>http://example.org/no</uri></author>
		<entry><link href="http://example.org/1"/><content>&lt;b&gt;x&lt;/b&gt;</content></entry>
		<entry><link href="http://example.org/2"/><category term="m" label="Moon"/>
		<content type="xhtml"><div><i>a</i> &lt;b&gt;</div></content></entry></feed>' >in.xml
	fetch --feed -p author,tags.0,content in.xml
	same "$output" $'Desk\t\t<div>&lt;b&gt;x&lt;/b&gt;</div>\nDesk\tMoon\t<div><i>a</i> &lt;b&gt;</div>'
}

@test "an entry whose page fails keeps its teaser, and one that came has its story" {
	echo "$STORY" >www/story.html
	channel "<title>Gone</title><link>$A/gone</link><description>A &lt;i&gt;teaser&lt;/i&gt;</description>" \
		"<title>Ferry</title><link>$A/story.html</link><description>&lt;p&gt;Short&lt;/p&gt;</description>" >www/feed.xml
	wash-fetch -i 0 --feed "$A/feed.xml" >links
	fetch <links
	same "$status" 1
	run --separate-stderr bash -o pipefail -c 'wash-density | wash-feed -f jsonfeed --sort title' <<<"$output"
	same "$status$stderr" 0
	holds "$(jq -r '.items[] | select(.title == "Gone") | .content_html' <<<"$output")" 'A <i>teaser</i>'
	holds "$(jq -r '.items[] | select(.title == "Ferry stays") | .content_html' <<<"$output")" 'grant runs out'
}

@test "enclosures are not fetched, and entries with no page pass on" {
	channel "<title>One</title><enclosure url='$A/1.mp3' type='audio/mpeg'/>" \
		'<guid isPermaLink="false">a</guid><description>A note</description>' \
		'<description>Another note</description>' >www/feed.xml
	run --separate-stderr bash -o pipefail -c \
		"wash-fetch -i 0 --feed $A/feed.xml | wash-fetch -i 0 | wash-density | wash-feed -f jsonfeed"
	same "$status$stderr" 0
	same "$(jq -r '.items[].title' <<<"$output" | sorted)" 'A note Another note One'
	same "$(asked_paths)" /feed.xml
}

@test "HTTP's charset outranks the XML declaration" {
	printf '<?xml version="1.0" encoding="iso-8859-1"?><rss><item><title>\xcc\xe8\xf0</title><link>/1</link></item></rss>' >www/feed.xml
	fetch --feed -p text "$A/feed.xml?header=Content-Type:text/xml%3Bcharset=windows-1251"
	same "$output" Мир
}

@test "a doctype's own entities are expanded, within a budget, and no file is read" {
	echo secret >private
	{
		echo "<!DOCTYPE rss [<!ENTITY site 'Tide &amp; &more;'><!ENTITY more \"sky>\">"
		echo "<!ENTITY file SYSTEM 'file://$PWD/private'><!ENTITY e0 'ha'><!ENTITY loop '&loop;&loop;'>"
		for n in 1 2 3 4 5 6 7; do echo "<!ENTITY e$n '$(printf "&e$((n - 1));%.0s" {1..30})'>"; done
		echo ']>'
		channel '<title>&site; &file;</title><link>/1</link>' '<title>&loop;&e7;</title><link>/2</link>'
	} >in.xml
	fetch --feed -p text in.xml
	same "${lines[0]}" 'Tide & sky> &file;'
	((${#lines[1]} < 2000000))
}

@test "--feed reads OPML, from a file or a server" {
	channel '<title>One</title><link>/1</link>' | tee www/a.xml >www/b.xml
	echo "<?xml version='1.0'?><opml><body><outline text='a < b'><outline xmlUrl='$A/a.xml'/></outline>
		<outline title='x' XMLURL='feed://${B#http://}/b.xml'/><outline text='none'/></body></opml>" >www/all.opml
	for list in www/all.opml "$A/all.opml"; do
		fetch --feed -p source "$list"
		same "$status $(sorted <<<"$output")" "0 /a.xml $B/b.xml"
	done
}

@test "--self names the feed's own URL" {
	echo '{"title":"One"}' >in
	for format in atom rss; do
		holds "$(wash-feed -f $format --self https://example.org/f in | grep 'rel="self"')" 'href="https://example.org/f"'
	done
	same "$(wash-feed -f jsonfeed --self https://example.org/f in | jq -r .feed_url)" https://example.org/f
}

@test "categories are the publisher's tags, else telling keywords" {
	text='Police in Hong Kong said the ferry had sunk. Hong Kong officials said so too, and said that the ferry was old.'
	jq -cn --arg text "$text" '{title: "A", $text, language: "en"}' | wash-keywords >in
	same "$(wash-feed -f jsonfeed in | jq -c '.items[0].tags | [.[:2], index("said")]')" '[["hong kong","ferry"],null]'
	same "$(jq -c '.tags = ["Harbour"]' in | wash-feed -f jsonfeed | jq -c '.items[0].tags')" '["Harbour"]'
}

@test "the real feeds lose no entry, enclosure or category on the way through" {
	[ -d "${CONFORMANCE:-}/feeds-real" ] || skip 'no conformance data'
	parts='[length, ([.[].enclosures[]?.url] | sort), ([.[].tags[]?] | sort), (map(.author) | sort)]'
	for feed in "$CONFORMANCE"/feeds-real/{atp.rss,rubenerd.rss,theomnishow.rss,allthis.atom,3960.json}; do
		wash-fetch --feed "$feed" >links
		wash-feed -f jsonfeed links >out
		same "$(wash-fetch --feed out | jq -sc "$parts")" "$(jq -sc "$parts" links)"
	done
}

@test "a front page that is a wall is named, among others that are not" {
	echo '<title>Just a moment...</title><h1>Checking your browser</h1><p>Please verify that
		you are a human. Enable JavaScript and cookies to continue.<a href=/help>Help</a>' >www/wall.html
	echo "$STORY<a href=/page1>More</a>" >www/story.html
	wash-fetch -i 0 "$A/wall.html" "$A/story.html" >pages
	run --separate-stderr wash-select a pages
	same "$stderr" "wash-select: $A/wall.html: this looks like a bot check, a login or another wall, and not the page"
}

@test "the recipe for all subscriptions writes a full feed for each, run after run" {
	for n in 1 2 3; do echo "${STORY//Ferry/Ferry $n}" >"www/$n.html"; done
	item() { echo "<title>Teaser</title><link>$1</link><pubDate>0$2 Mar 2026 09:00 GMT</pubDate>"; }
	channel "$(item "$A/1.html" 1)" "$(item "$A/2.html" 2)" >www/a.xml
	channel "$(item "$B/3.html" 3)" | sed 's/Tide talk/Mill news/' >www/b.xml
	echo "<opml><body><outline xmlUrl='$A/a.xml'/><outline xmlUrl='$B/b.xml'/></body></opml>" >subscriptions.opml
	for _ in 1 2; do
		wash-fetch -i 0 --feed subscriptions.opml | wash-fetch -i 0 --skip all.ndjson |
			wash-density --content |
			wash-feed --archive all.ndjson -f atom --output-dir out/feeds -n 1 --self https://example.net/f
		same "$(wash-fetch --feed -p channel.title,text out/feeds/*.atom | sort)" \
			$'Mill news\tFerry 3 stays\nTide talk\tFerry 2 stays'
	done
	same "$(asked 'map(select(.path | endswith(".html"))) | length')" 3
	for feed in out/feeds/*.atom; do
		holds "$(cat "$feed")" 'grant runs out'
		holds "$(grep 'rel="self"' "$feed")" "https://example.net/f/${feed##*/}"
		holds "$(cat out/feeds/feeds.opml)" "xmlUrl=\"https://example.net/f/${feed##*/}\""
	done
}

@test "--output-dir gives each source a safe name of its own" {
	for source in https://www.a.org/blog/feed/ https://a.org/blog_feed 'https://a.org/blog/feed?x' ../up -rf; do
		echo "{\"title\":\"One\",\"source\":\"$source\"}"
	done >in
	wash-feed --output-dir out in
	same "$(find out -type f -printf '%P\n' | sed -E 's/--[0-9a-f]{12}/+/' | sorted)" \
		'_._up+.atom _rf+.atom a.org_blog_feed+.atom a.org_blog_feed+.atom a.org_blog_feed.atom feeds.opml'
}
