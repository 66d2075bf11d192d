#!/usr/bin/env bats
# wash-density --posts: a thread's posts, and the comments under an article.
load common

STORY='<title>Ferry stays | Post</title><article class="post comments-open"><h1>Ferry stays</h1>
<p class=byline>By <a href=/author/ann>Ann Lee</a>, <time datetime=2024-05-01>1 May 2024</time>
<p>The harbour board voted on Monday to keep the island ferry running through the
winter, ending months of doubt for the four hundred people who depend on it.</article>'

# post N NAME BODY: one post, as forums commonly set it.
post() {
	cat <<END
<div id=p$1 class="post bg$(($1 % 2))"><dl class=profile><dt><a href="/member.php?u=$1">$2</a>
<dd>Posts: $(($1 * 37))<dd>Joined: 3 Jan 2011</dl><div class=inner>
<p class=author><a href="#p$1">Posted</a> on $1 March 2024 10:0$1</p><div class=content>$3
<div class=signature>Sent from the pier at Oban, where it is raining again</div><button>Like</button></div>
<ul class=actions><li><a href=/quote/$1>Quote</a><li><a href=/report/$1>Report</a></ul></div></div>
END
}

thread() {
	echo '<title>Engine stalls - Boat Forum</title><nav><a href=/>Index</a></nav><h1>Engine stalls</h1>'
	post 1 skipper42 '<p>It stalls when cold.<p>The log says:<pre>fuel low
  retry 3</pre>'
	post 2 Morag '<blockquote>It stalls when cold.</blockquote>Change the <b>filter</b>, <a href=/member.php?u=1>skipper42</a>.'
	post 3 skipper42 'Thanks'
}

# comment N NAME TEXT [REPLIES]: with no element of its own around the text.
comment() {
	echo "<li class=comment id=comment-$1><cite>$2</cite> <time datetime=2024-05-0$1>$1 May</time>"
	echo "<p>$3</p><div class=reply><a href=#respond>Reply</a></div>${4:+<ol class=children>$4</ol>}</li>"
}

@test "a record for each post, without signatures, counters or buttons" {
	thread | wash-density --posts --markdown -u http://a.test/forum/7 >out
	same "$(jq -r '[.part, .author, .published, .url, .title, .source] | join("|")' out)" \
		"1|skipper42|2024-03-01T10:01|http://a.test/forum/7#p1|Engine stalls|http://a.test/forum/7
2|Morag|2024-03-02T10:02|http://a.test/forum/7#p2|Engine stalls|http://a.test/forum/7
3|skipper42|2024-03-03T10:03|http://a.test/forum/7#p3|Engine stalls|http://a.test/forum/7"
	same "$(jq -sc 'map(.text)' out)" \
		'["It stalls when cold.\n\nThe log says:\n\nfuel low\n  retry 3","It stalls when cold.\n\nChange the filter, skipper42.","Thanks"]'
	holds "$(jq -r .markdown out)" $'> It stalls when cold.\n\nChange the **filter**'
}

@test "the last page of a thread may have one post, however short" {
	local url
	for url in '' http://a.test/topic/7 'http://a.test/forum/7?page=2'; do
		same "$({ thread | head -1 && post 4 Morag Thanks; } |
			wash-density --posts ${url:+-u "$url"} -p author,published,text)" $'Morag\t2024-03-04T10:04\tThanks'
	done
}

@test "a notice beside a lone post does not borrow its byline" {
	local notice='<div class=notice>Users who are reading this thread: no members, and two guests.</div>'
	same "$({ echo '<div>' && thread | head -1 && post 4 Morag 'It was the filter all along.' &&
		echo "$notice</div>"; } | wash-density --posts -u http://a.test/forum/7 -p text)" 'It was the filter all along.'
}

@test "comments are posts, a reply is its own, and the article is none" {
	wash-density --posts -u http://a.test/ferry >out <<END
$STORY<section id=comments><h2>3 comments</h2><ol>
$(comment 2 'Iain Ross' 'Good news for the school run.' "$(comment 3 'Eilidh Munro' 'And for the vet, too.')")
$(comment 4 'Tom Baird' 'Who is going to pay for it?')</ol><form><textarea></textarea></form></section>
END
	same "$(jq -r '[.author, .published, .url[19:], .text] | join("|")' out)" \
		"Iain Ross|2024-05-02|#comment-2|Good news for the school run.
Eilidh Munro|2024-05-03|#comment-3|And for the vet, too.
Tom Baird|2024-05-04|#comment-4|Who is going to pay for it?"
}

@test "a page with no posts gives none, and that is said" {
	run -1 wash-density --posts <<<"$STORY"
	same "$output" 'wash-density: no page has any posts'
	echo "$STORY" >story.html
	thread >thread.html
	run -0 wash-density --posts story.html thread.html -p part
	holds "$output" '1 of 2 pages had no posts'
}

@test "no two posts share an identity, even with no anchors" {
	local url
	for url in '' http://a.test/forum/7; do
		{ thread && post 4 skipper42 Thanks && post 4 skipper42 Thanks; } | sed 's/id=p[0-9]//' |
			wash-density --posts --content ${url:+-u "$url"} >posts
		rm -f archive a.db
		same "$(wash-feed --unique -p part posts | paste -sd' ')" '1 2 3 4 5'
		wash-feed --archive archive posts >/dev/null
		same "$(wash-feed --archive archive -f jsonfeed posts | jq '[.items[].id] | unique | length')" 5
	done
	holds "$(wash-feed -f jsonfeed posts | jq -r '.items[].content_html')" '<strong>filter</strong>'
}

@test "posts keep the page's other fields, but not a link's byline" {
	thread | sed 's/on [0-9] March.*10:0[0-9]//; s/Joined: 3 Jan 2011//' |
		jq -Rsc '{url: "http://a.test/forum/7", published: "2020-01-01", board: "Engines", part: "mine", html: .}' |
		wash-density --posts >out
	same "$(jq -c '[.board, .part_, .part, .published, .html]' out | tail -1)" '["Engines","mine",3,null,null]'
}

@test "--body names the posts" {
	same "$(wash-density --posts --body q -p text <<<'<p>Ann <q>One</q><p>Bob <q>Two</q>' | tr -d '“”"')" $'One\nTwo'
}

# plain FORMAT: three comments, from a printf format for name, day and text.
plain() {
	# shellcheck disable=SC2059
	printf "$1" Jürgen 3 'Das hat sehr gut geschmeckt, danke.' \
		anna_k 4 'Geht es auch mit Öl statt Butter?' \
		'Bernd M.' 5 'Ja, aber nimm etwas weniger davon.'
}

@test "comments are found whole where no class names their parts" {
	local pages=(
		"<section><h2>3 Kommentare</h2>$(plain '<div class=flex><div><span>%s</span> · <span>%s. Mai 2026, 14:02</span></div><p class=mt>%s</p></div>')"
		"<div id=comments>$(plain '<div class=k><div class=a>%s schrieb am %s. Mai 2026 um 14:02:</div><div class=b>%s</div></div>')"
		"<ol id=comments>$(plain '<li><b>%s</b> <span>%s. Mai 2026, 14:02</span><div><p>%s</p></div><ol>')"
		"<dl id=comments>$(plain '<dt><a href=/x>%s</a> meint</dt>@%s@<dd><p>%s</p></dd>' |
			sed -E 's|@(.)@(<dd><p>[^<]*</p></dd>)|\2<dd>\1. Mai 2026, 14:02</dd>|g')"
	)
	for page in "${pages[@]}"; do
		same "$(echo "<meta charset=utf-8>$STORY$page" | wash-density --posts -p author,published,text)" \
			"$(plain '%s\t2026-05-0%sT14:02\t%s\n')"
	done
}

@test "a row's column named confidence does not fold its posts into one" {
	thread | sed 's/id=p[0-9]//' >thread.html
	wash-select -u http://a.test/ p -f confidence:number= <<<'<p><a href=/forum/7>0.9</a>' |
		jq -c --rawfile html thread.html '. + {url: .href, html: $html}' | wash-density --posts >posts
	same "$(wash-feed --unique -p confidence,part posts | paste -sd' ')" $'0.9\t1 0.9\t2 0.9\t3'
}

@test "posts that say nearly the same are still posts" {
	{ post 1 Ann 'Bump 1' && post 2 Bob 'Bump 2'; } >in.html
	same "$(wash-density --posts -u http://a.test/forum/7 -p text in.html)" $'Bump 1\nBump 2'
}

@test "a comment with no element around it keeps all of its paragraphs" {
	local name n=0
	for name in Ann Bob Cyd; do
		echo "<cite>$name</cite> <time>$((++n)) May 2024</time><p>$name took the early ferry, as on every day."
		echo "<p>$name was <b>late</b>.</p><hr>"
	done | sed '1i<div id=comments>' | cat <(echo "$STORY") - | wash-density --posts --markdown --content >out
	same "$(jq -c 'select(.part == 2) | [.text, .markdown, .content]' out)" \
		'["Bob took the early ferry, as on every day.\n\nBob was late.","Bob took the early ferry, as on every day.\n\nBob was **late**.","<p>Bob took the early ferry, as on every day.</p>\n<p>Bob was <strong>late</strong>.</p>"]'
	same "$(wc -l <out)" 3
}

@test "a number that only looks like a date hides no dates" {
	for day in 11 12 13 14; do
		echo "<div class=post><div class=meta><a href=/user/s$day>skipper$day</a> <span>$day.03.2024</span></div>
			<div class=content>On day $day the engine stalled again, and we changed the filter once more.</div></div>"
	done >entries
	same "$({ echo '<p>01.23.4567</p>' && cat entries; } | wash-density --posts | wc -l)" 4
}
