#!/usr/bin/env bats
load common

NOW=2026-03-15T12:00:00Z
STORY='<p>The harbour board agreed on Monday to keep the island ferry running through the winter, ending months of doubt for the two hundred people who cross the sound every day.</p>'
COMMENTS='<section id="comments"><div class="comment">Reader <time datetime="2025-03-04T10:00Z">March 4, 2025</time><p>Good.</p></div><div class="comment">Reader <time datetime="2025-03-07T10:00Z">March 7, 2025</time><p>Fine.</p></div></section>'
SIDEBAR='<aside><ul><li><a href="/a">One</a> <span>March 1, 2026</span></li><li><a href="/b">Two</a> <span>March 2, 2026</span></li></ul></aside>'

# Writes a story from $lang, $head, $before, $byline and $after.
story() {
	echo "<html lang=\"${lang-en}\"><head><title>Ferry will run all winter | Courier</title>${head-}</head>"
	echo "<body>${before-}<article><h1>Ferry will run all winter</h1>${byline-}$STORY$STORY</article>${after-}"
}

# dates [OPTION...]: "PUBLISHED MODIFIED" of each record, with - for none.
dates() {
	wash-date --now "$NOW" "$@" | jq -r '"\(.published // "-") \(.modified // "-")"'
}

linked() {
	echo "<script type=\"application/ld+json\">{\"@type\":\"NewsArticle\",$1}</script>"
}

@test "each text of the table gives its date" {
	grep -v '^#' "$BATS_TEST_DIRNAME/date/texts.tsv" |
		jq -Rc 'split("\t") | {language: .[0], text: .[1], wanted: .[2]}' |
		wash-date --now "$NOW" >found
	[[ $(wc -l <found) -gt 400 ]]
	same "$(jq -c 'select(.wanted != (.published // (.modified | values | "~" + .) // "-"))' found)" ""
}

@test "a line gives both dates, and is passed on" {
	same "$(echo 'Posted 4 May 2025, updated 6 May 2025' | wash-date)" \
		'{"text":"Posted 4 May 2025, updated 6 May 2025","published":"2025-05-04","modified":"2025-05-06"}'
}

@test "a date is found far into a text" {
	same "$({ yes 'word 12, ' | head -20000 | tr -d '\n'; echo 'on 4 March 2025 it rained'; } | dates)" "2025-03-04 -"
}

@test "fields that are there are rewritten, whatever the text says" {
	dates >found <<-'END'
		{"published":"Tue, 04 Mar 2025 10:30:00 +0100","text":"5 May 2020"}
		{"published":1741084200,"modified":"1741084260000"}
		{"published":"/Date(1741084200000)/","modified":"@1741084200.5"}
		{"published":"2025"}
		{"published":null,"text":"5 May 2020"}
		{"published":" ","modified":"Friday"}
	END
	same "$(cat found)" "2025-03-04T10:30:00+01:00 -
2025-03-04T10:30:00Z 2025-03-04T10:31:00Z
2025-03-04T10:30:00Z 2025-03-04T10:30:00Z
2025 -
2020-05-05 -
  2026-03-13"
}

@test "a field may be as terse as a list of stories has it" {
	field() { jq -nc --arg language "$1" --arg published "$2" '$ARGS.named' | dates 2>/dev/null; }
	same "$(field zh 03-04)" "2026-03-04 -"
	same "$(field en-GB 4/3)" "2026-03-04 -"
	same "$(field de '09:30 Uhr')" "2026-03-15T09:30 -"
	same "$(field en 3h)" "2026-03-15T09:00Z -"
	for value in 4.5 '5 min' 0001-01-01T00:00:00Z 2025-W10-2; do
		same "$(field en-US "$value")" "$value -"
	done
	same "$(byline='<span data-time="00:03:20">Listen</span>' story | dates)" "- -"
}

@test "a field that is no date stays, with a note" {
	run --separate-stderr -0 wash-date <<<'{"published":"soon"}'
	same "$output" '{"published":"soon"}'
	# shellcheck disable=SC2154
	holds "$stderr" "cannot read published"
	holds "$(wash-date -p date_reason <<<'{"published":"30.02.2025"}')" "not a day of the calendar"
}

@test "the order follows --locale, the language, then the domain" {
	cat >records <<-'END'
		{"text":"03/04/2025","language":"en","source":"https://example.co.uk/"}
		{"text":"03/04/2025","language":"en-US","source":"https://example.co.uk/"}
		{"text":"03/04/2025","url":"https://example.gov:8443/a"}
		{"text":"03/04/2025","url":"https://example.fr/a"}
		{"text":"03/04/2025","url":"https://example.io/a"}
	END
	same "$(wash-date -p published records | paste -sd,)" "2025-04-03,2025-03-04,2025-03-04,2025-04-03,"
	same "$(wash-date -l de_DE -p published records | sort -u)" "2025-04-03"
	holds "$(wash-date -p date_reason records | tail -1)" '"03/04/2025" may have the day or the month first'
}

@test "relative dates count from --now, else from visited" {
	record='{"text":"2 days ago","visited":"2020-01-01T10:00:00Z"}'
	same "$(wash-date -p published <<<"$record")" 2019-12-30
	same "$(wash-date --now '5 May 2021' -p published <<<"$record")" 2021-05-03
	(($(echo yesterday | wash-date -p published | cut -c1-4) > 2024))
}

@test "links give dates" {
	while read -r path wanted; do
		same "$path $(wash-date --now "$NOW" -p published <<<"{\"href\":\"https://example.com/$path\"}")" "$path $wanted"
	done <<-'END'
		2025/03/04/ferry 2025-03-04
		2025/3/4/ferry 2025-03-04
		uk/2025/mar/04/ferry 2025-03-04
		ferry-2025-03-04/ 2025-03-04
		2025-03/04/c_1.htm 2025-03-04
		2025/0304/c1.html 2025-03-04
		202503/04/a.html 2025-03-04
		202503/t20250304_1.html 2025-03-04
		24-03-2025/ferry 2025-03-24
		2025/03/10-best-walks 2025-03
		2025/03/14358 2025-03
		web/20260101000000/https://example.org/2025/03/04/ferry 2025-03-04
		04-03-2025/ferry
		item/20250304123456
		2031/03/04/ferry
		ferry?next=/2025/03/04/
	END
}

@test "a link beats a date in a sentence, and a byline beats the link" {
	dates >found <<-'END'
		{"href":"/2025/03/04/vote","text":"The vote on 5 November 2025 is off"}
		{"href":"/2025/03/04/vote","text":"Vote is off | 5 March 2025"}
		{"href":"/2025/03/04/vote","text":"On 4 March 2025 at 10:00 it was off"}
	END
	same "$(paste -sd, found)" "2025-03-04 -,2025-03-05 -,2025-03-04T10:00 -"
}

@test "an article's body is never searched, and either order gives the same" {
	after='<p>It opened on 4 March 2019 with a parade.</p>' story >undated.html
	byline='<p>4 March 2025, updated 6 March 2025</p>' story >dated.html
	same "$(dates <<<'{"text":"4 March 2019","confidence":0.9}')" "- -"
	for file in undated.html dated.html; do
		same "$(wash-density "$file" | dates)" "$(dates "$file")"
		same "$(wash-date "$file" | wash-density | dates)" "$(dates "$file")"
	done
}

@test "--since and --until include their ends" {
	printf '%s\n' 2025-02-28 2025-03-01T00:30+02:00 2025-03 2025-03-31T23:00 2025-04-01 never >lines
	same "$(wash-date --since 2025-03-01 --until 'March 2025' -p text lines | paste -sd' ')" \
		"2025-03-01T00:30+02:00 2025-03 2025-03-31T23:00"
	same "$(wash-date --now 2025-04-02 --since '1 day ago' --keep-undated -p text lines | paste -sd' ')" \
		"2025-04-01 never"
	same "$(wash-date --until 2025-02-28T23:00Z -p text lines | paste -sd' ')" \
		"2025-02-28 2025-03-01T00:30+02:00"
}

@test "--zone goes to times that have none" {
	printf '%s\n' '2025-01-04 10:00' '2025-07-04 10:00' '2025-07-04 10:00 UTC' 2025-07-04 >lines
	zoned() { TZ=Asia/Tokyo wash-date --zone "$1" -p published lines | cut -c17- | paste -sd,; }
	same "$(zoned +05:30)" "+05:30,+05:30,Z,"
	same "$(zoned -3)" "-03:00,-03:00,Z,"
	same "$(zoned ET)" "-05:00,-04:00,Z,"
	same "$(echo 'today 01:00' | dates --zone +13:00)" "2026-03-16T01:00+13:00 -"
	[[ -d /usr/share/zoneinfo/Europe ]] || skip "tzdata is not installed"
	same "$(zoned Europe/Oslo)" "+01:00,+02:00,Z,"
}

@test "a bad option is refused with its cause" {
	run -2 wash-date --since soon </dev/null
	holds "$output" '--since: "soon" is not a date'
	run -2 wash-date --until 03/04/2025 </dev/null
	holds "$output" "day or the month first"
	run -2 wash-date --zone Mars/Olympus </dev/null
	holds "$output" "not a known zone"
	run -2 wash-date --locale 12 </dev/null
	holds "$output" "not a language"
	run -2 wash-date --since 2025 --until 2024 </dev/null
	holds "$output" "later than"
}

@test "a hidden date yields to one in sight, and otherwise counts" {
	local hidden
	for hidden in '<p class="date" style="display:none">1 January 2020</p>' \
		'<p hidden>Published <time datetime="2020-01-01">1 January 2020</time></p>'; do
		same "$(byline="$hidden<p class=\"date\">12 March 2024</p>" story | dates)" '2024-03-12 -'
	done
	same "$(byline=$hidden story | dates)" '2020-01-01 -'
}

@test "a URL may name its month in any language, unless that leaves a doubt" {
	same "$(printf '{"href":"https://example.org/%s/a"}\n' 2024/okt/12 12/m%C3%A4rz/2024 \
		2024/listopad/12 | dates)" $'2024-10-12 -\n2024-03-12 -\n- -'
}

@test "a page's metadata gives its dates" {
	same "$(head=$(linked '"datePublished":"2025-03-04T10:00+01:00","dateCreated":"2025-01-01","dateModified":["2025-06-06"]') \
		byline='<p>Updated June 6, 2025</p>' story | dates)" "2025-03-04T10:00+01:00 2025-06-06"
	same "$(head='<meta property="article:published_time" content="1741084200">' story | dates)" "2025-03-04T10:30:00Z -"
	same "$(head='<meta name="DC.date" content="2025/03/04">' story | dates)" "2025-03-04 -"
	same "$(byline='<meta itemprop="datePublished" content="2025-03-04">' story | dates)" "2025-03-04 -"
	same "$(head='<script>var story = {"publishedAt":"2025-03-04T10:30Z"}</script>' \
		byline='<p>4 March 2025</p>' story | dates)" "2025-03-04T10:30Z -"
	same "$(head='<meta name="pubdate" content="1970-01-01T00:00:00Z">' story | dates)" "- -"
}

@test "a page's URL gives a day or a month" {
	same "$(story | dates -u https://example.com/2025/03/04/ferry)" "2025-03-04 -"
	same "$(story | dates -u https://example.com/2025/03/ferry)" "2025-03 -"
	same "$(head='<link rel=canonical href="https://example.com/2025/03/04/ferry">' story | dates -u 'https://example.com/?p=1')" "2025-03-04 -"
	same "$(byline='<p>March 9</p>' story | dates -u https://example.com/2019/03/ferry)" "2019-03-09 -"
}

@test "a byline gives the date in any form" {
	same "$(byline='<time datetime="2025-03-04T09:30+01:00">Tuesday</time>' story | dates)" "2025-03-04T09:30+01:00 -"
	same "$(byline='<div><div>04</div><div>Mar</div><div>2025</div></div>' story | dates)" "2025-03-04 -"
	same "$(byline='<span>3 hours ago</span>' story | dates)" "2026-03-15T09:00Z -"
	same "$(lang=fa byline='<span>۲۰ اسفند ۱۴۰۴ - ۱۴:۱۰</span>' story | dates)" "2026-03-11T14:10 -"
	same "$(byline="<p>LONDON, March 4, 2025 (Wire) - ${STORY#<p>}" story | dates)" "2025-03-04 -"
}

@test "published is told from modified" {
	same "$(byline='<p>Updated March 6, 2025</p><p>Published March 4, 2025</p>' story | dates)" "2025-03-04 2025-03-06"
	same "$(byline='Updated <time datetime="2025-03-06">6 March</time>, first published <time datetime="2025-03-04">4 March</time>' story | dates)" "2025-03-04 2025-03-06"
	same "$(byline='<p>Updated March 6, 2025</p>' story | dates)" "2025-03-06 2025-03-06"
	same "$(head=$(linked '"dateModified":"2025-03-06"') story | dates)" "- 2025-03-06"
	same "$(after='<footer>Last updated 6 March 2025</footer>' story | dates)" "- 2025-03-06"
}

@test "comments, sidebars, events, captions and clocks do not date a page" {
	same "$(after=$COMMENTS story | dates)" "- -"
	same "$(before=$SIDEBAR story | dates)" "- -"
	same "$(byline='<p>The festival will take place on July 12, 2025 in the old town.</p>' story | dates)" "- -"
	same "$(byline='<figure><figcaption>March 4, 2019</figcaption></figure>' story | dates)" "- -"
	same "$(before='<header>Sunday, March 15, 2026</header>' story | dates)" "- -"
	same "$(before=$SIDEBAR byline='<p>By Ann, 4 March 2025</p>' after=$COMMENTS story | dates)" "2025-03-04 -"
}

@test "the body adds a time, and the site's own day" {
	same "$(head=$(linked '"datePublished":"2025-03-04"') byline='<p>4 March 2025, 09:30</p>' after=$COMMENTS story | dates)" "2025-03-04T09:30 -"
	same "$(head=$(linked '"datePublished":"2025-03-05T02:30Z"') byline='<p>March 4, 2025 9:30 PM</p>' story | dates)" "2025-03-04T21:30-05:00 -"
}

@test "the site's zone also shows beside zoneless metadata, or with the URL" {
	same "$(head=$(linked '"datePublished":"2025-03-05T02:30"') byline='<p>March 4, 2025 9:30 PM</p>' story | dates)" "2025-03-04T21:30-05:00 -"
	same "$(head=$(linked '"datePublished":"2025-03-05T02:30Z"') after='<div class="comment"><time datetime="2025-03-06T10:00-05:00">Thursday</time></div>' story |
		dates -u https://example.com/2025/03/04/ferry)" "2025-03-04T21:30-05:00 -"
}

@test "an earlier byline or an old permalink overrules metadata" {
	head=$(linked '"datePublished":"2025-03-04T10:00Z"')
	same "$(byline='<p>8 May 2019</p>' story | dates)" "2019-05-08 -"
	same "$(story | dates -u https://example.com/2019/05/08/ferry)" "2019-05-08 -"
	same "$(byline='<p>8 May 2025</p>' story | dates)" "2025-03-04T10:00Z -"
	same "$(byline='<p>4 March 2025</p>' story | dates -u https://example.com/2025/03/01/ferry)" "2025-03-04T10:00Z -"
}

@test "a thread is dated by its first post, not by a reply or an edit" {
	posts=$(printf '<div class="post"><span class="date">%s</span><p>A post of a few words.</p></div>' \
		'2019-02-23 21:14 <i>(last modified: 2024-01-05 03:27)</i>' '2019-02-23 22:00' '2024-01-09 08:49' '2024-01-09 09:13')
	same "$(byline=$posts story | dates -u https://example.com/thread/ferry-in-winter)" "2019-02-23T21:14 2024-01-05T03:27"
}

@test "a declared change is not the publication, however it is shown" {
	same "$(head=$(linked '"datePublished":"2020-03-10T10:00Z","dateModified":"2025-02-12T10:00Z"') \
		byline='<time class="published" datetime="2025-02-12">12 February 2025</time>' story | dates)" "2020-03-10T10:00Z 2025-02-12T10:00Z"
}

@test "a teaser of the same day does not lend its time" {
	same "$(byline='<time class="published" datetime="2025-03-04T12:00Z">Tuesday</time>' \
		after='<div class="related"><time class="published" datetime="2025-03-04T07:00Z">Tuesday</time></div>' story | dates)" "2025-03-04T12:00Z -"
}

@test "JSON-LD is read in a meta tag too" {
	same "$(head='<meta name="script:ld+json" content="{&quot;datePublished&quot;:&quot;2025-03-04T10:30Z&quot;}">' \
		byline='<p>4 March 2025</p>' story | dates)" "2025-03-04T10:30Z -"
}

@test "a page's other dates settle the order" {
	same "$(byline='<p>03/04/2025</p>' story | dates)" "- -"
	same "$(lang=fr byline='<p>03/04/2025</p>' story | dates)" "2025-04-03 -"
	same "$(byline='<p>03/04/2025</p>' after='<aside>12/25/2024</aside>' story | dates)" "2025-03-04 -"
	same "$(lang=en-US byline='<p>03/04/2025</p>' story | dates -u https://example.com/2025/04/ferry)" "2025-04-03 -"
	same "$(byline='<p>02/11/2026</p>' story | dates)" "2026-02-11 -"
}

@test "--explain says where, or why not" {
	reason() { story | wash-date --now "$NOW" --explain "$@" | jq -r .date_reason; }
	same "$(head=$(linked '"datePublished":"2025-03-04"') byline='<p>Updated March 6, 2025</p>' reason)" \
		"published from JSON-LD datePublished (1 of the page's 2 dates agree); modified from the text \"March 6, 2025\" in <p> near the headline"
	same "$(reason -u https://example.com/2025/03/a)" "published from the URL"
	same "$(reason)" "no published: the page holds no date"
	holds "$(after=$COMMENTS reason)" "comments"
	holds "$(byline='<p>03/04/2025</p>' reason)" "day or the month first"
}

@test "a page keeps its html, and a published that it has" {
	byline='<p>4 March 2025</p>' story | jq -Rsc '{html: ., published: "1 May 2020"}' >record
	same "$(wash-date record)" "$(jq -c '.published = "2020-05-01"' record)"
}

@test "a page of a hundred thousand dates is read" {
	same "$({ byline='<p>4 March 2025</p>' story; yes '<li><time datetime="2024-01-02">2 Jan 2024</time>' | head -100000; } | dates)" "2025-03-04 -"
}

@test "a saved page's relative date counts from its file's time" {
	echo '<h1>Ferry stays</h1><p class=byline>Published 2 days ago</p><p>The board voted to keep it.' >saved.html
	touch -d '2024-03-12 12:00Z' saved.html
	same "$(TZ=UTC wash-date saved.html -p published)" 2024-03-10
	same "$(wash-fetch saved.html | TZ=UTC wash-density -p published)" 2024-03-10
	same "$(TZ=UTC wash-date --now 2025-01-05 saved.html -p published)" 2025-01-03
}

@test "a lunar Hijri year is not taken for a Persian one" {
	same "$(printf '%s\n' 1446/09/15 1403/09/15 | wash-date --now 2025-06-01 -p published)" $'\n2024-12-05'
}

@test "a byline below a toolbar gives the day its time" {
	same "$(wash-date -p published <<<"<meta name=date content=2024-03-12><h1>Ferry stays</h1>
		<ul>$(printf '<li><a href=/s>%s</a>' Share{1..20})</ul><p class=date>March 12, 2024, 5:52 p.m.</p>")" 2024-03-12T17:52
}

@test "--explain says when a page's only date is in the future" {
	same "$(wash-date --explain -p date_reason <<<'<h1>Ferry stays</h1><p>Posted 20 January 2090')" \
		"no published: the page's dates are in the future"
}
