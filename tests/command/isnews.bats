load common

SITE=https://example.com
STORY=2024/03/12/storm-closes-coast-road

# judged ANSWER REASON LINK...: a link that starts with a slash is on SITE.
judged() {
	local link
	for link in "${@:3}"; do
		run -0 wash-isnews --explain -p news,news_reason "${link/#\//$SITE/}"
		same "$link ${output%%$'\t'*}" "$link $1"
		holds "$link $output" "$2"
	done
}

@test "stories are kept, as they came" {
	run -0 wash-isnews <<-END
		$SITE/sport/
		$SITE/$STORY?utm_source=x#top
	END
	same "$output" "{\"url\":\"$SITE/$STORY?utm_source=x#top\"}"
	local record="{\"href\":\"/$STORY\",\"url\":\"$SITE/\",\"source\":\"$SITE/\",\"n\":1.50}"
	same "$(wash-isnews <<<"$record")" "$record"
}

@test "a link needs http and a real host" {
	judged false 'not an http' "ftp://example.com/$STORY"
	judged false 'no real host' "http://"{flickz,a.nosuchsuffix,'a b'}"/$STORY"
	judged true 'date in the path' "http://"{localhost:8000,192.0.2.1,'[::1]',bücher.de}"/$STORY"
	same "$(wash-isnews --explain -p news_reason <<<'{"href":null}')" 'no link'
}

@test "the query counts only where it identifies a story" {
	judged true 'story id in the query' '/?p=123' '/index.php?id=77' '/news/view.asp?Article_ID=5'
	judged false '' '/news?p=2' '/sport/?page=20240' "/login?next=/$STORY" '/view?doc=3' '/?id='
	run -0 wash-isnews --keep-query doc --explain -p news,news_reason "$SITE/view?doc=x"
	holds "$output" true
	holds "$output" --keep-query
}

@test "an id in the query is known by its name, or by the script that takes it" {
	judged true 'story id in the query' '/spip.php?article8532' '/lesen/?tx_news_pi1%5Bnews%5D=5793' \
		'/news/news_view.htm?lang=e&Seq_Code=181595' '/news/view.php?ud=20240312000123'
	judged false '' "/?sid=$(printf '8f7a%.0s' {1..8})" '/news/list.php?start=10000' '/news/view.php?page=2' '/?p2'
	run -0 wash-isnews --keep-query 'a[b]' "$SITE/?a%5Bb%5D=1"
	run -0 wash-isnews --keep-query a%5Bb%5D "$SITE/?a[b]=1"
}

@test "home pages, short paths and files are no stories" {
	judged false 'home page' / /index.html '/?hpt=1' /page/2
	judged false 'short one-part path' /career.html /trends /world-news/
	judged false 'static file' "/$STORY."{JPG,mp3,js,zip,'pdf?x=1'}
	judged false feed "/$STORY/"{feed/,trackback}
}

@test "nothing on a bad domain is a story" {
	judged false 'bad domain' "https://"{m.facebook.com,x.com,www.amazon.co.uk,ad.doubleclick.net}"/$STORY"
	judged true '' "https://"{amazon.example.com,vox.com}"/$STORY"
	for domain in Example.COM example.com. '*.example.com' https://www.example.com/; do
		run -1 wash-isnews --bad-domain "$domain" "https://news.example.com/$STORY"
	done
	run -0 wash-isnews --bad-domain ample.com "$SITE/$STORY"
	run -2 wash-isnews --bad-domain a.com,b.com "$SITE/$STORY"
	holds "$output" 'is not a domain'
}

@test "a date is strong evidence, in any of its forms" {
	judged true 'date in the path' /{2024/03/12,1999/3/7,24/03/12,12-03-2024,03.25.2024,2024_03,2024/mar/12,20240312,202403/12,2024/0312}/storm
	run -0 wash-isnews <<<"{\"href\":\"$SITE/2024/03/12/storm\",\"text\":\"Storm\"}"
	run -0 wash-isnews <<<"{\"href\":\"$SITE/2024/03/storm\",\"text\":\"Storm\"}"
	judged false '' /{1899/03/12,2100/03/12,2024/13/45}/storm
}

@test "an archive for a date is no story" {
	judged false 'archive for a date' /2024/03/12/ /news/2024/03 /2024/03/page/2 /2024/03/12/index.html /news/20240312
	judged true '' /2024/03/12/1.html /article/20240312
}

@test "a slug of many words is strong evidence, in any script" {
	judged true 'slug of many words' /harbour-board-votes-to-keep-ferry /harbour_board_votes_to_keep_ferry \
		/новости/мост-через-реку-откроют-весной /新闻/海岛渡轮冬季继续运营 /ข่าว/เรือข้ามฟากจะให้บริการตลอดฤดูหนาว \
		/shop-changes-its-privacy-policy-after-lawsuit /jobs/unemployment-falls-to-record-low-in-march
}

@test "a slug about the site or its terms is none" {
	judged false 'about the site' /jobs/example-is-hiring-new_interns
	judged false 'legal, account or help' /terms-of-use-and-privacy-policy /how-to-reset-your-password \
		/do-not-sell-or-share-my-personal-information /help/what-to-do-when-videos-stop-playing \
		/cookie-policy-and-privacy-settings-for-readers
}

@test "a headline is no help page or list for one word" {
	judged true '' /world/they-will-not-give-up /health/help-is-on-the-way /business/mill-to-cut-jobs \
		/corporate/ferry-firm-posts-record-profit-in-third-quarter
	judged false '' /news/sign-up-for-our-newsletter /corporate/leadership /tag/alliance-of-liberals-and-democrats-for-the-coast
}

@test "a folder of articles makes a short slug a story, but for a help desk's" {
	judged true 'folder of articles' /articles/winter-ferry /artikel/neue-faehre /articles/s41591-021-01630-0
	judged false '' /news/north-coast https://help.example.com/hc/en-us/articles/115014792127-Ferry-tickets
}

@test "ids make stories, and lists stay lists" {
	judged true 'id' /doc/7715044 /story/12.html /8012345 /c/{7rjYqMdUTaK,7ppdjKIsQnf} /articles/c4g7pkpk7e7o
	judged false 'tag, topic or author' /tag/new-city-mayoral-election /autor/anna-1188257
	judged false '' /news/world/middle-east/ /life/food-and-drink/ "https://help.example.com/how-the-ferry-tickets-work"
}

@test "the text of a link settles a close case" {
	local link="\"href\":\"$SITE/world/storm-hits-coast\""
	run -0 wash-isnews <<<"{$link,\"text\":\"Storm hits the coast and closes roads for days\"}"
	run -0 wash-isnews <<<"{$link,\"link_text\":\"风暴袭击海岸导致道路连续多日封闭\",\"text\":\"\"}"
	run -1 wash-isnews <<<"{$link,\"text\":\"Storms\"}"
	holds "$(wash-isnews --explain <<<"{$link,\"text\":\"Read more >\"}")" 'read more'
	run -1 wash-isnews <<<"{$link,\"text\":\"Sign up to get the best of our stories each day\"}"
	# An article's own text is no headline.
	run -1 wash-isnews <<<"{${link/href/url},\"text\":\"$(printf 'word %.0s' {1..99})\"}"
}

@test "--same-site compares registrable domains" {
	for host in sport.example.co.uk other.co.uk; do
		echo "{\"href\":\"https://$host/$STORY\",\"source\":\"https://www.example.co.uk/\"}"
	done >links
	same "$(wash-isnews links | wc -l)" 2
	same "$(wash-isnews --same-site -p href links)" "https://sport.example.co.uk/$STORY"
	run -1 wash-isnews --same-site <<<"$SITE/$STORY"
	holds "$output" 'needs the source'
	run -2 wash-isnews --same-site "$SITE/$STORY"
	holds "$output" 'has no source'
}

@test "--all adds the answer and the score, and --explain the reason" {
	same "$(wash-isnews -a $SITE/)" "{\"url\":\"$SITE/\",\"news\":false,\"news_score\":0}"
	wash-isnews --explain "$SITE/$STORY" |
		jq -e '.news and .news_score > 0.9 and (.news_reason | test("^date in the path \\+[0-9]\\.[0-9], "))'
	same "$(wash-isnews -v -p url,news_reason $SITE/ "$SITE/$STORY")" "$SITE/"$'\thome page'
	run -2 wash-isnews -v -a $SITE/
}

@test "the exit status tells whether anything matched" {
	run -0 wash-isnews -q "$SITE/$STORY"
	same "$output" ''
	run -1 wash-isnews -q $SITE/
	run -1 wash-isnews $SITE/
	same "$output" ''
	run -0 wash-isnews </dev/null
}

@test "URLs and files may be mixed, and a missing file loses nothing" {
	printf '\xEF\xBB\xBF%s\r\n\r\n' " $SITE/$STORY-2" >list
	run -1 --separate-stderr wash-isnews -p url "$SITE/$STORY-1" missing list "$SITE/$STORY-3"
	same "$output" "$(printf '%s\n' "$SITE/$STORY-"{1,2,3})"
}

@test "a wrong order of commands gets a hint" {
	run -1 wash-isnews <<<"{\"url\":\"$SITE/\",\"html\":\"<a href=/x>\"}"
	holds "$output" 'wash-select a'
	run -1 wash-isnews <<<"{\"href\":\"/$STORY\",\"source\":null}"
	holds "$output" --url
	run -1 wash-isnews <<<"{\"href\":\"//\",\"source\":\"$SITE/\"}"
	same "$output" "wash-isnews: $SITE/: no link is a story; --explain says why"
}

@test "the labelled links are judged no worse than before" {
	need_corpus links
	run -0 --separate-stderr "$PYTHON" "$ROOT/tests/quality/news.py"
	same "$(awk 'NR > 1 && !/^front/ && $3 >= 0.96' <<<"$output" | wc -l)" 3
	same "$(awk '/^front/ { print ($4 >= 0.95) }' <<<"$output")" 1
}

@test "a numbered page of a list is no story, however long its name" {
	run wash-isnews https://example.org/news/roads-rail-and-harbour-works{'?page=2',/page-3,/p/5}
	same "$status$output" 1
}

# front_page ITEM: twelve items, with a number for each NUMBER, below a menu.
front_page() {
	echo '<title>Notes</title><link rel="shortcut icon" href=/i.png>
		<nav><a href=/guide/how-to-read-notes>How to read notes</a></nav><ul>'
	for n in {10..21}; do echo "<li>${1//NUMBER/$n}"; done
}

stories() { wash-select -u https://example.org/ a | wash-isnews -p href; }

@test "a list of headlines vouches for short URLs, and not for its buttons" {
	same "$(front_page '<a href="/vote?id=9NUMBER"><img alt=up></a> <a href=/blog/fixNUMBER>Making the tide tables faster, NUMBER</a>
		<a href=/talk/node/16171NUMBER>NUMBER comments</a>' | stories)" \
		"$(printf 'https://example.org/blog/fix%s\n' {10..21})"
}

@test "of the short links of an item, the one that names it is the story" {
	same "$(front_page '<a href=/abs/2603.054NUMBER>paper:2603.054NUMBER</a> [<a href=/pdf/2603.054NUMBER>pdf</a>]' | stories)" \
		"$(printf 'https://example.org/abs/2603.054%s\n' {10..21})"
}

@test "a feed takes its title and icon from the front page" {
	same "$(front_page '<a href=/NUMBER>Note NUMBER</a>' | wash-select -u https://example.org/ a |
		wash-feed -f jsonfeed | jq -r '.title + " " + .icon')" 'Notes https://example.org/i.png'
}

@test "so does a feed of rows, which gain no column and keep their identity" {
	cd "$BATS_TEST_TMPDIR" || return
	front_page '<h2><a href=/NUMBER>A note on the tides, NUMBER</a></h2><b>Radio</b>' >page
	for options in --rows 'li -f name=a -f channel=b'; do
		# shellcheck disable=SC2086 # options
		wash-select -u https://example.org/ $options <page >rows
		same "$(wash-feed -f jsonfeed rows | jq -r '.title + " " + .icon')" 'Notes https://example.org/i.png'
		jq -c 'del(.wash_channel)' rows >bare
		same "$(wash-feed -f csv rows)" "$(wash-feed -f csv bare)"
		same "$(wash-feed --unique -f ndjson bare rows)" "$(<bare)"
	done
	lacks "$(wash-select -u https://example.org/ -f name=h2 <page)" wash_channel
}

@test "each page on which no link is a story is named" {
	run --separate-stderr wash-isnews -p href <<-'END'
		{"href":"https://a.example.org/2024/03/12/ferry-stays","source":"https://a.example.org/"}
		{"href":"https://b.example.org/privacy","source":"https://b.example.org/"}
		{"href":"https://a.example.org/about","source":"https://a.example.org/"}
	END
	# shellcheck disable=SC2154 # bats sets it
	same "$status $stderr" '0 wash-isnews: https://b.example.org/: no link is a story; --explain says why'
}

@test "headlines from many sites are stories, and a count of comments is not" {
	same "$(front_page '<a href=https://siteNUMBER.example.net/lab/tide-tool>A small program that prints tide tables, take NUMBER</a>
		<a href=/item?id=4729NUMBER>NUMBER comments</a>' | sed '/id=47291[0-7]/s/1. comments/discuss/;/id=47291[0246]/s/discuss/1 comment/' | stories)" \
		"$(printf 'https://site%s.example.net/lab/tide-tool\n' {10..21})"
}

@test "a short URL is a story where a list of headlines leads to it" {
	local slug
	for slug in ferry-runs storm '#' school-opens-its-doors-to-pupils; do
		echo "<li><h2><a href='$slug'>The town has news of $slug this week, says the council</a></h2>"
	done >page
	same "$(wash-select a -u https://example.com/town <page | wash-isnews -p href | cut -d/ -f4 | xargs)" \
		'ferry-runs storm school-opens-its-doors-to-pupils'
}
