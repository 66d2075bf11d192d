# What a corpus needs to know: terms of use, flaws and fingerprints.
# shellcheck disable=SC2154 # bats sets $stderr
load common

PROSE='The harbour board voted on Monday to keep the island ferry running through the winter, after a long campaign by residents. They depend on it for school, for work and for visits to the doctor. The timetable will be published next week, and the fares are to stay as they are until the board meets again in spring.'
MORE='Councillors approved further spending towards bridges, tunnels, railway stations, village schools, public libraries, modern clinics, forest tracks, coastal defences, street lighting, sports grounds, market squares, parking spaces, bicycle routes, museum buildings, theatre repairs, garden centres, animal shelters, weather warnings.'
BY=https://creativecommons.org/licenses/by/4.0/

# field NAME HEAD [INSIDE [AFTER]]: a field of a story with this markup.
field() {
	echo "<head><title>Ferry</title>$2</head><article><p>$PROSE</p>${3-}</article>${4-}" |
		wash-density | jq -c ".$1"
}

flaws() {
	jq -Rsc '{text: .}' | wash-keywords --quality | jq -r '.flaws // [] | join(" ")'
}

@test "robots has what the page forbids to all robots or to wash, and what its header did" {
	same "$(field robots '<meta name=ROBOTS content="index, follow, max-image-preview:none">')" null
	same "$(field robots '<meta name=otherbot content=noindex><meta name=tdm-reservation content=0>')" null
	same "$(field robots '<meta name=robots content="NoAI,noimageai"><meta name=wash content=none><meta name=tdm-reservation content=1>')" \
		'["noindex","nofollow","tdm-reservation","noai","noimageai"]'
	jq -nc '{url: "https://example.com/", status: 200, type: "text/html", robots: ["noai"], html: "<meta name=robots content=noindex>"}' >page
	same "$(wash-density page -p robots,robots_)" $'["noindex","noai"]\t'
	same "$(echo '{"robots": 3, "html": "<meta name=robots content=noindex>"}' | wash-density -p robots,robots_)" $'["noindex"]\t3'
}

@test "license is the page's own" {
	same "$(field license "<link rel=license href=$BY>")" "\"$BY\""
	same "$(field license '' '' "<link rel=license href=$BY>")" "\"$BY\""
	same "$(field license '<meta name=license content=MIT>')" '"MIT"'
	same "$(field license '<meta name=DCTERMS.license content="CC BY 4.0">')" '"CC BY 4.0"'
	same "$(field license '<script type=application/ld+json>{"@type":"Article","license":{"@type":"CreativeWork","name":"BY","url":"'$BY'"}}</script>')" "\"$BY\""
	same "$(field license '' '' "<p><a rel='license noopener' href=$BY>Terms</a>")" "\"$BY\""
	same "$(field license '' '' "<footer>Texts are under <a href=$BY>CC BY</a></footer>")" "\"$BY\""
}

@test "license is not that of a picture, nor one that the story mentions" {
	same "$(field license '' "<figure><img src=a.jpg><figcaption><a rel=license href=$BY>CC BY</a></figcaption></figure>")" null
	same "$(field license '' "<p>The board may adopt <a href=$BY>CC BY</a>.")" null
	same "$(field license '<script type=application/ld+json>{"@type":"Article","image":{"@type":"ImageObject","license":"'$BY'"}}</script>')" null
	same "$(field license '<meta name=license content="All rights reserved">')" null
	same "$(field license '<meta name=dc.rights content="Copyright the Courier">')" null
}

@test "a user's license is never lost" {
	same "$(echo '{"license": "MIT", "html": "<p>x"}' | wash-density -p license)" MIT
	same "$(echo '{"license": "MIT", "html": "<link rel=license href='$BY'>"}' | wash-density -p license,license_)" "$BY	MIT"
}

@test "each flaw is found by name" {
	same "$(flaws <<<"$PROSE")" ''
	same "$(flaws <<<'The ferry stays.')" too_short
	same "$(printf '%s\n' "$PROSE" "$PROSE" | flaws)" 'repeated_lines repeated_phrases'
	same "$(printf 'The ferry %s is the %s ferry. ' {1..60} | flaws)" repeated_word
	same "$(tr -d '.,' <<<"$PROSE $MORE" | xargs -n1 | grep -E '^.{6}' | xargs | sed 's/$/ harbour pier crane./' | flaws)" few_function_words
	holds "$(printf '%s #### **** @@@@ ' "$PROSE" {1..40} | flaws)" mostly_symbols
	same "$(tr -d . <<<"$PROSE" | fold -s -w 30 | flaws)" unended_lines
	same "$(flaws <<<"${PROSE//h/�}")" broken_characters
	same "$(flaws <<<"$PROSE Lorem ipsum dolor sit amet.")" placeholder
}

@test "keyword spam has flaws, in any script" {
	for spam in 'buy cheap pills online best pharmacy discount' 'купить дешевые окна москва недорого цена' '澳门赌场 在线娱乐 真人百家乐 博彩网站'; do
		holds "$(for i in {1..20}; do echo -n "$spam $i "; done | flaws)" repeated_phrases
	done
}

# stuffed SEPARATOR WORD...: 300 of these words, in no order.
stuffed() {
	"$PYTHON" -c 'import random, sys; random.seed(1); print(sys.argv[1].join(random.choices(sys.argv[2:], k=300)) + ".")' "$@"
}

@test "spam in no order has too few words, whatever separates them" {
	for separator in ' ' ' for ' ', ' $'\t' ' | ' _; do
		holds "$(stuffed "$separator" {cheap,free,best}{loan,slot,poker,pill,hotel,watch,movie,bag} | flaws)" few_distinct_words
	done
	holds "$(stuffed '' 澳门 赌场 娱乐 真人 百家乐 博彩 网站 彩票 开奖 平台 注册 官网 投注 棋牌 | flaws)" few_distinct_words
	holds "$(stuffed ' ' {카지노,바카라,슬롯,토토}{추천,순위,게임,검증} | flaws)" few_distinct_words
	holds "$(printf 'buy\tcheap pills now\n%.0s' {1..50} | flaws)" repeated_lines
	holds "$(echo "$PROSE" "$(printf 'Custom cedar humidors %s. ' {1..10})" | flaws)" repeated_word
}

@test "a language that has no name here is not faulted for its function words" {
	same "$(printf '%s ' {kawsay,munay,runa,llaqta,yachay,rimay,tukuy,hatun}{qpaq,nchik,kunaq,mantaq,wanpas,llapuni,sqayki} | sed 's/$/./' | flaws)" ''
}

@test "code, tables and other scripts are no flaw" {
	same "$({ echo "$PROSE" && printf '\tif (a[%s] != b) {\n\t}\n' {1..90}; } | flaws)" ''
	same "$({ echo "$PROSE" && printf 'Pier\t%s\t0\t0\t0\t0\t0\n' {1..90}; } | flaws)" ''
	same "$(flaws <<<'港务局周一投票决定，岛上的渡轮整个冬天继续运行。居民们为此奔走了很久，因为他们上学、上班和看病都离不开它。新的时刻表将于下周公布，票价在明年春天开会之前保持不变。船长说，只要天气允许，每天早晚各有一班，节假日还会增加班次，欢迎游客前来参观。')" ''
}

@test "nine in ten of the corpus's articles have no flaw" {
	for set in world asia china; do
		need_corpus $set
		zstd -dcq "$CORPUS/$set.ndjson.zst" | jq -c '.gold | select((.type // "article") == "article") | {text}' |
			wash-keywords --quality >judged
		same "$(jq -s '(map(select(.flaws | not)) | length) / length >= 0.9' judged)" true
	done
}

@test "--quality and --fingerprint can be run again, and change no identity" {
	jq -nc --arg text "$PROSE" '{words: "mine", $text}, {text: "Short"}' >texts
	wash-keywords --quality --fingerprint texts >once
	same "$(jq -c '[.words, .words_, .keywords]' once | xargs)" '[58,mine,null] [1,null,null]'
	wash-keywords --quality --fingerprint once | diff <(jq -Sc . once) <(jq -Sc . /dev/stdin)
	diff <(wash-feed -f jsonfeed texts | jq '.items[].id') <(wash-feed -f jsonfeed once | jq '.items[].id')
}

@test "texts share a key as often as the manual says" {
	"$PYTHON" - >pairs <<-'END'
		import json, random
		random.seed(1)
		def words(n): return ["w%d" % random.randrange(10**9) for _ in range(n)]
		for share in (0.9, 0.3):
		    for pair in range(1000):
		        common = words(round(600 * share) + 2)
		        for _ in "ab":
		            text = " ".join(common + words(round(300 * (1 - share))))
		            print(json.dumps({"share": share, "pair": pair, "text": text}))
	END
	wash-keywords --fingerprint pairs | jq -sc 'group_by(.share) | map(group_by(.pair) |
		map(select(.[0].fingerprint - .[1].fingerprint | length < 16)) | length)' >met
	same "$(jq '.[0] < 10 and .[1] > 990' met)" true
}

@test "an archive of records is never plain under a compressed name, nor added to compressed" {
	run -2 wash-feed --archive new.jsonl.zst <<<'{"a": 1}'
	holds "$output" 'cannot be compressed'
	echo '{"a": 1}' | gzip | tee old >copy
	run -2 wash-feed --archive old <<<'{"a": 2}'
	holds "$output" 'cannot be compressed'
	cmp old copy
}

@test "records under a comment or a code fence are still records" {
	for remark in '# exported on Monday' '```json'; do
		printf '%s\n' "$remark" '{"url": "https://example.com/", "text": "x", "html": "<p>x"}' >records
		for command in wash-density wash-date wash-keywords; do
			run -1 --separate-stderr "$command" -p url records
			same "$output" https://example.com/
			holds "$stderr" 'line 1'
		done
	done
}
