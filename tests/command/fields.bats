#!/usr/bin/env bats
# An article's next page, tags, language, author, title and date, and templates for them.
load common

URL=https://example.com/news/island-ferry-stays
STORY='<p>The harbour board agreed on Monday to keep the island ferry running through the
winter, ending months of doubt for the two hundred people who cross the sound every day.</p>
<p>Under the plan, the older of the two boats will be laid up for repairs, while the newer one
makes four return trips on weekdays and two at weekends, as it did in the summer.</p>
<p>Fares will stay as they are until the spring, although the board warned that fuel
costs, which have risen sharply, may force a review after that.</p>'

# page HEAD TOP BOTTOM
page() {
	printf '<!DOCTYPE html><html lang="en"><head>%s</head><body>
<article><h1>Island ferry will run all winter</h1>%s%s</article>%s' "$1" "${2-}" "$STORY" "${3-}"
}

# field NAME HEAD TOP BOTTOM
field() {
	page "${@:2}" | wash-density -u $URL | jq -rc ".$1 // empty"
}

# next PATH MARKUP [HEAD]
next() {
	page "${3-}" '' "$2" | wash-density -u "https://example.com$1" |
		jq -r '.next_url // "" | ltrimstr("https://example.com")'
}

# language ATTRIBUTES TEXT
language() {
	printf '<html %s><body><p>%s' "$1" "$2" | wash-density --body p | jq -r '.language // ""'
}

@test "the next page, by a label, a number or rel, with its URL" {
	same "$(next /a '<a href="/a?page=2#top">Next ›</a>')" '/a?page=2'
	same "$(next /a '' '<link rel=next href="/a/2/">')" /a/2/
	same "$(next /a '<a href="/a/rest">Nächste Seite</a>')" /a/rest
	same "$(next /n/81.html '<a href="81_2.html">下一页</a>')" /n/81_2.html
	same "$(next '/t?id=5&start=20' '<a href="?id=5&amp;start=0">1</a> <b>2</b>
		<a href="?id=5&amp;start=40">3</a> <a href="?id=5&amp;start=60">4</a>')" '/t?id=5&start=40'
	same "$(next /page/3/ '<a href="/page/2/">Newer posts</a> <a href="/page/4/">Older posts</a>')" /page/4/
	same "$(next /shop '<a href="/shop?after=x1f" aria-label="Next"><svg></svg></a>')" '/shop?after=x1f'
	same "$(page '' '' '<a href="?page=2">Next</a>' | wash-density -p next_url)" '?page=2'
}

@test "the next story, chapter, day or page of comments is no next page" {
	same "$(next /a '<a rel=next href="/b">Next</a>' '<link rel=next href="/b">')" ''
	same "$(next /posts/7 '<a rel=next href="/posts/8">Next</a>')" ''
	same "$(next '/?p=123' '<a rel=next href="/?p=124">Next post</a>')" ''
	same "$(next /docs/a.html '<a href="b.html" title="next page">Next: Tables</a>')" ''
	same "$(next /a '<a href="/a/comment-page-2/">Next page</a>')" ''
	same "$(next /a '<b>1</b> <a href="/2024/03/2/">2</a>')" ''
	same "$(next /a '<a href="https://example.org/a?page=2">Next page</a>')" ''
	same "$(next '/a?page=3' '<a href="?page=1">1</a> <a href="?page=2">2</a> <b>3</b>
		<a href="?page=3">Next</a>')" ''
	same "$(next /news/a '<b>1</b> <a href="/news/page/2">2</a>' \
		'<meta property="og:type" content="article">')" ''
}

@test "the pager of a list under a story is not the story's" {
	local story='<meta property="og:type" content="article">'
	for key in x_page 90c7c550_page page_b query-3-page; do
		same "$(next /a "<a href='?$key=2'>Next</a>" "$story")" ''
	done
	same "$(next /a '<div class=related-posts><a href="?page=2">Next</a></div>' "$story")" ''
	same "$(next /a '<a href="?story_page=2">Next</a>' "$story")" '/a?story_page=2'
	same "$(next /blog '<a href="?90c7c550_page=2">Next</a>')" '/blog?90c7c550_page=2'
	same "$(next '/?p=2895' '<a href="/?p=2905">Next page</a>')" ''
}

@test "teasers, pictures and comments after a story have pagers of their own" {
	# shellcheck disable=SC2030 # a longer story, for this test alone
	local story='<meta property="og:type" content="article">' STORY=$STORY$STORY
	local pager='<nav><a rel=next href="?page=2">Next page</a></nav>' teasers pictures
	teasers=$(printf '<li><a href=/news/%s>Another story about the harbour and its boats, which has a long title</a>' 1 2 3 4)
	pictures=$(printf '<a href=/video/%s><img src=a.jpg></a>' 1 2 3)
	same "$(next /a "<div><ul>$teasers</ul>$pager</div>" "$story")" ''
	same "$(next /a "<section>$pictures$pager</section>" "$story")" ''
	same "$(next /a "<div id=comments><ol>$(printf '<li>I have taken this ferry every day for %s years now.' {1..6})</ol>$pager</div>" "$story")" ''
	same "$(next /a '<a href="?page=2#comments">Next page</a>' "$story")" ''
	same "$(next /a '<a href="/comments/7/page/2/">Next page</a>')" ''
	same "$(next /a "<div>$pager<ul>$teasers</ul></div>" "$story")" '/a?page=2'
	same "$(next /a "<ul>$teasers</ul>$pager" "$story")" '/a?page=2'
	same "$(next /blog "<div><ul>$teasers</ul>$pager</div>")" '/blog?page=2'
}

@test "the story after the last page, or another version, is no next page" {
	local numbers='<a href="?page=1">1</a> <a href="?page=2">2</a> <b>3</b>'
	same "$(next '/a?page=3' "$numbers <a rel=next href=/b>Next</a>")" ''
	same "$(next /a-end '<a href=/a>1</a> <b>2</b> <a rel=next href=/b>Next</a>')" ''
	same "$(next /5.1/a '<b>5.1</b> <a href=/5.2/a>5.2</a>')" ''
}

@test "a number at the end of a name counts the pages of a listing, but not of stories" {
	local items link='<a rel=next href=shop2.html>Next</a>'
	items=$(printf '<li><a href=/rope/%s>A good rope</a> <b>in stock</b>' 1 2 3 4)
	for page in "<ul>$items</ul>$link" "<link rel=next href=shop2.html><ul>$items</ul>"; do
		same "$(wash-density -u https://example.com/shop1.html -p next_url <<<"$page")" https://example.com/shop2.html
	done
	same "$(next /shop1.html "$link")" ''
}

@test "tags and section come from the best source that has any" {
	local head='<meta name=keywords content="news, sport">'
	same "$(field tags "$head")" '["news","sport"]'
	same "$(field tags "$head" '<a rel=tag href=/t/f>Ferries</a>' \
		'<aside><a rel=tag href=/t/c>Cricket</a></aside>')" '["Ferries"]'
	same "$(field tags "$head" '<a rel="tag nofollow" href=/t/f>Ferries</a>')" '["Ferries"]'
	same "$(field section "$head" '<a rel="tag category" href=/c/t>Travel</a>')" Travel
	head+='<script type="application/ld+json">{"@type":"NewsArticle","articleSection":["Travel"],
		"keywords":["Oban, Argyll","Fares","fares","lite:true"]}</script>'
	same "$(field tags "$head")" '["Oban, Argyll","Fares"]'
	same "$(field section "$head")" Travel
	same "$(field tags '<meta property="article:tag" content="渡轮，港口">')" '["渡轮","港口"]'
	same "$(field section '<meta property="article:section" content="Uncategorized">')" ''
}

@test "the tags that a record came with stay" {
	same "$(page '<meta name=keywords content=news>' | jq -Rsc '{html: ., tags: ["mine"]}' |
		wash-density | jq -c .tags)" '["mine"]'
}

@test "a language with no stop list is known, whatever the template says" {
	local hausa='Jirgin ruwa zai ci gaba da aiki a lokacin sanyi, kuma mutanen da suke zaune a
		tsibirin sun yi farin ciki sosai saboda suna bukatar sa domin zuwa makaranta da asibiti.'
	same "$(language '' "$hausa")" ha
	same "$(language 'lang="en-US"' "$hausa")" ha
	[ "$(language 'lang="en-US"' 'Паром идёт')" != en ]
}

@test "a sure vote does not open the language library" {
	page '' >in.html
	LD_DEBUG=files wash-density in.html 2>loaded >/dev/null
	grep -q libc.so loaded
	same "$(grep -c libcld2 loaded)" 0
}

@test "an author is names only" {
	same "$(field author '' '<div class=byline><b>Ann Lee</b> <span>Ports Reporter</span>
		<a href="https://twitter.com/al">al_ports</a></div>')" 'Ann Lee'
	same "$(field author '' '<p>By Ann Lee and Al Orr, harbour correspondents</p>')" 'Ann Lee, Al Orr'
	same "$(field author '' '<p class=author>Ann (Annie) Lee</p>')" 'Ann (Annie) Lee'
	same "$(field author '<title>渡轮</title>' '' '<p>本报记者 王明 李红 报道</p>')" '王明, 李红'
}

@test "a byline beats a tag that names someone else, but a teaser's or a quotation's does not" {
	local tag='<meta name=author content="Sound Light">' others
	same "$(field author "$tag" '<p>By Ann Lee</p>')" 'Ann Lee'
	others=$(printf '<div><a href="/%s">Bus fares rise again on the coast</a>
		<span class=author>Bo Ek</span> <time>2 hours ago</time></div>' a b)
	same "$(field author "$tag" '' "$others")" 'Sound Light'
	same "$(field published '' '' "$others")" ''
	same "$(field author '' '' '<div><q>The best crossing.</q><b class=author>Bo Ek</b></div>')" ''
}

# shellcheck disable=SC2031
@test "a title that serves every page gives way to the story's heading" {
	same "$(printf '<title>Coast Post: all you need, each morning</title><a href="/">Coast Post</a>
		<div><h5>Island ferry to keep running</h5>%s</div>' "$STORY" |
		wash-density -u https://example.com/81 -p title)" 'Island ferry to keep running'
}

@test "a weekday settles the order of day and month" {
	same "$(field published '<meta name=date content="Mon 02/03/2026">')" 2026-03-02
	same "$(field published '<meta name=date content="Tue 02/03/2026">')" 2026-02-03
}

@test "a template selects the title, the author and the date" {
	printf '%s\n' name,match,Title,author,published 'Paper,example,.t,.w,.d' >sites.csv
	page '<meta name=author content="Cy Orr"><meta name=date content="2020-01-01">' \
		'<p class=t>Winter boats</p><i class=w>By Ann Lee</i> <i class=w>Bo Ek</i>
		<i class=d>4 March 2024</i>' >in.html
	same "$(wash-density -t sites.csv -u $URL -p title,author,published in.html)" \
		$'Winter boats\tAnn Lee, Bo Ek\t2024-03-04'
	page '' '<p>By Cy Orr</p>' | wash-density -t sites.csv -u $URL -p title,author >out 2>hints
	same "$(cat out)" $'Island ferry will run all winter\tCy Orr'
	grep -q "the template's selector for" hints
	printf '%s\n' name,match,author 'Paper,example,a[' >bad.csv
	run wash-density -t bad.csv in.html
	[[ $status = 2 && $output = *'bad.csv: row 2: author'* ]]
}

@test "the cases of titles, authors, dates, tags and next pages" {
	"$PYTHON" "$ROOT/tests/cases/run.py" "$ROOT/tests/cases/article-fields.jsonl"
}
