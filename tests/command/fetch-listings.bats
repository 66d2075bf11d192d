# wash-fetch: --feed and --sitemap.
# shellcheck disable=SC2154 # bats sets $stderr
load common
load fetch

rss() {
	printf '<rss><channel>'
	printf '<item><link>%s</link></item>' "$@"
	printf '</channel></rss>'
}

urlset() {
	printf '<urlset>'
	printf '<url><loc>%s</loc></url>' "$@"
	printf '</urlset>'
}

index() {
	printf '<sitemapindex>'
	printf '<sitemap><loc>%s</loc></sitemap>' "$@"
	printf '</sitemapindex>'
}

@test "a feed of teasers becomes pages" {
	echo '<rss><channel><title>Site</title><item><title>One</title><link>/page1</link>
		<pubDate>Tue, 12 Mar 2024 09:30:00 +0100</pubDate></item></channel></rss>' >www/feed.xml
	fetch --feed "$A/feed.xml"
	same "$output" '{"text":"One","href":"'"$A"'/page1","published":"2024-03-12T09:30:00+01:00","source":"'"$A"'/feed.xml","channel":{"format":"rss","title":"Site"}}'
	fetch -p link_text,published,html <<<"$output"
	same "$output" $'One\t2024-03-12T09:30:00+01:00\t<p>page1'
}

@test "Atom's links, bases, titles and dates" {
	cat >www/a.xml <<-'END'
		<feed xmlns="http://www.w3.org/2005/Atom" xml:base="/in/">
		<entry xml:base="deep/"><source><title>No</title><link href="no"/></source>
		<title>Use &lt;b&gt;x&lt;/b&gt;</title><link rel="edit" href="no"/>
		<link type="audio/ogg" href="no"/><link href="1?a&amp;b"/><updated>2024-03-12T00:00:00Z</updated></entry>
		<entry><title type="html">&lt;b&gt;A&lt;/b&gt; &amp;amp; B</title><link href="2"/></entry>
		<entry><title type="xhtml"><div>C <i>D</i></div></title><id>http://example.com/3</id></entry>
		<entry><title>No link</title><id>urn:x</id></entry>
		<entry><link href="javascript:x()"/></entry></feed>
	END
	fetch --feed -p href,text,published,modified "$A/a.xml"
	same "$output" "$A/in/deep/1?a&b"$'\tUse <b>x</b>\t\t2024-03-12T00:00:00Z\n'"$A/in/2"$'\tA & B\t\t\nhttp://example.com/3\tC D\t\t\n\tNo link\t\t'
}

@test "slightly broken feeds lose nothing" {
	printf '%b' '\n<br><b>Warning</b>: x\n<?xml version="1.0" encoding="windows-1251"?>
		<rss><channel><item><title>A&nbsp;&amp; B & C < D\x01 &#1;&bogus;</title>
		<description>x<br>y <p class=a></description><author>a<br></b></author>
		<link>http://example.com/1?a=1&copy=2&amp;b</link></item>
		<item><media:title>No</media:title><title><![CDATA[E &amp; <i>F</i>]]></title>
		<guid isPermaLink=true>http://example.com/2</guid>
		<item><title>G\xef\xbf\xbf</title><link>http://example.com/3</link></item></channel></rss><script>x' >feed.xml
	fetch --feed -p href,text feed.xml
	same "$status$stderr" 0
	same "${lines[0]}" $'http://example.com/1?a=1&copy=2&b\tA & B & C < D &bogus;'
	same "${lines[1]}" $'http://example.com/2\tE & F'
	holds "${lines[2]}" $'http://example.com/3\tG'
}

@test "an element that is not closed does not swallow the next entry" {
	echo '<rss><channel><description>Site
		<item><title>1</title><link>/1</link><description>x</item>
		<item><title>2 <link>/2</link><description>y</description></item>
		<item><title><![CDATA[3]]><description>x</Description><link>/3</link></item>
		<item><title>4</title><description>a <item</description><link>/4</link></item>
		<item><title>5</title><link>/5</link><description>y</description></item>
		</channel></rss>' >www/feed.xml
	fetch --feed -p href,text "$A/feed.xml"
	same "$status $(sorted <<<"$output")" $'0 /1\t1 /2\t2 /3\t3 /4\t4 /5\t5'
}

@test "a feed's own character set is used" {
	feed='<rss><item><title>Да</title><link>http://example.com/</link></item></rss>'
	iconv -t koi8-r <<<"<?xml version='1.0' encoding='KOI8-R'?>$feed" >koi.xml
	iconv -t utf-16 <<<"$feed" >wide.xml
	for file in koi.xml wide.xml; do same "$(wash-fetch --feed -p text $file)" Да; done
}

@test "entities are never expanded" {
	echo secret >file
	echo '<!DOCTYPE rss [<!ENTITY a SYSTEM "file"><!ENTITY b SYSTEM "'"$A"'/page">]>
		<rss><item><title>&a;&b;</title><link>http://example.com/</link></item></rss>' >feed.xml
	same "$(wash-fetch --feed -p text feed.xml)$(<requests)" '&a;&b;'
}

@test "a cut-off listing gives its whole entries, and an error" {
	rss http://example.com/{1,22} | head -c -31 >cut.xml
	echo '{"version":"https://jsonfeed.org/version/1","items":[{"id":"http://example.com/1"},{"url":"http://exa' >cut.json
	for file in cut.xml cut.json; do
		fetch --feed -p href $file
		same "$status $output" '1 http://example.com/1'
		holds "$stderr" 'cut off'
	done
}

@test "a site's feed is found by its declaration, a link or its usual place" {
	rss /1 >www/posts.xml
	echo '<link rel=alternate type=application/rss+xml href=/comments/feed>
		<link rel=alternate type=application/rss+xml href=posts.xml>' >www/index.html
	same "$(wash-fetch -i 0 --feed -p source "$A/")" "$A/posts.xml"
	mv www/posts.xml www/news.rss
	echo '<p><a href=news.rss>Follow</a>' >www/index.html
	same "$(wash-fetch -i 0 --feed -p source "$A/")" "$A/news.rss"
	mv www/news.rss www/atom.xml
	echo '<p>no feed' >www/rss
	echo to=/ >www/feed.script
	fetch --feed -p source "$A/"
	same "$status $output$stderr" "0 $A/atom.xml"
	rm www/atom.xml
	fetch --feed "$A/"
	same "$status $stderr" "1 wash-fetch: $A/: found no feed"
}

@test "a sitemap's lastmod is modified, and a news one has a title and published" {
	echo '<urlset><url><loc>/1</loc><lastmod>2024-03-12</lastmod>
		<image:image><image:loc>/no</image:loc><image:title>No</image:title></image:image></url>
		<url><loc>/2</loc><n:news><n:publication_date>2024-03-11</n:publication_date><n:title>T</n:title></n:news></url></urlset>' >www/map.xml
	fetch --sitemap "$A/map.xml"
	same "$(jq -c 'del(.href, .source)' <<<"$output")" '{"modified":"2024-03-12"}
{"text":"T","published":"2024-03-11"}'
}

@test "a site's sitemaps are found in robots.txt, through indexes and gzip" {
	printf 'Sitemap: %s\n' "$A/index.xml" "$A/list.txt" >www/robots.txt
	index "$A/index.xml" "$A/a.xml.gz" "$A/b.xml.gz?header=Content-Encoding:gzip" >www/index.xml
	urlset /1 /2 | gzip >www/a.xml.gz
	urlset /2 /3 | gzip | gzip >www/b.xml.gz
	printf '\xef\xbb\xbf%s\r\n\r\n' "$A/4" >www/list.txt
	for start in "$A" "$A/page"; do
		fetch --sitemap -p href "$start"
		same "$status $(sorted <<<"$output")" '0 /1 /2 /3 /4'
	done
	same "$(grep -c robots.txt requests)" 2
	fetch --sitemap --depth 1 -p href "$A"
	holds "$stderr" 'deeper than --depth'
}

@test "or in the usual place" {
	fetch --sitemap "$A/"
	same "$status $stderr" "1 wash-fetch: $A/: found no sitemap"
	urlset /1 >www/sitemap.xml
	same "$(wash-fetch --no-robots --sitemap -p href "$A/")" "$A/1"
}

@test "--skip, --follow and --max-pages choose among the entries" {
	rss /a{1..4} /b >www/feed.xml
	printf '%s\n' "$A/feed.xml" "$A/a1" >skip
	fetch --feed --skip skip --follow /a --max-pages 2 -p href,mine <<<'{"url":"'"$A"'/feed.xml","mine":7}'
	same "$(sorted <<<"$output")" $'/a2\t7 /a3\t7'
}

@test "what is no listing is reported" {
	echo '{"items":[]}' >www/a.json
	fetch --feed "$A/a.json" www/a.json www
	same "$status $(grep -c 'not a feed or a sitemap' <<<"$stderr")" '1 2'
	echo "$A/feed.xml" >list
	fetch --feed list
	holds "$stderr" 'goes to standard input'
}

@test "the feed conformance set" {
	need_conformance feeds
	"$PYTHON" "$ROOT/tests/conformance/feeds.py" "$CONFORMANCE/feeds"
}

# --depth 0 lists an index's sitemaps, which must not be fetched.
@test "the sitemap conformance set" {
	need_conformance sitemaps
	cd "$CONFORMANCE/sitemaps"
	for file in sitemap.{ns,badns}.xml xmlSitemap.gz extension/*; do
		wanted=$(zcat -f "$file" | xmllint --xpath 'count(/*/*/*[local-name()="loc"])' -)
		same "$file $(wash-fetch --sitemap --depth 0 "$file" | wc -l)" "$file $wanted"
	done
	for file in sitemap.txt* sitemap-with-bom.txt sitemap.index.xml; do
		same "$(wash-fetch --sitemap --depth 0 -p href "$file")" \
			"$(zcat -f "$file" | grep -v xmlns | grep -o 'http[!-~]*' | sed 's/&amp;/\&/')"
	done
	same "$(wash-fetch --sitemap --depth 0 -p href atom.xml)" http://example.org/2003/12/13/atom03
}
