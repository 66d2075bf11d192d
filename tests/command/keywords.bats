load common

# keywords TEXT [OPTION...]: the words, with their counts where above one.
keywords() {
	wash-keywords "${@:2}" <<<"$1" |
		jq -r '[.keywords[] | .word + if .count > 1 then "*\(.count)" else "" end] | join(" ")'
}

@test "words are counted in order of first appearance, and other fields stay" {
	same "$(wash-keywords <<<'{"n":1.50,"text":"The ferry, the FERRY! A storm."}')" \
		'{"n":1.50,"text":"The ferry, the FERRY! A storm.","keywords":[{"word":"ferry","count":2},{"word":"storm","count":1}]}'
}

@test "content words are no stop words" {
	same "$(keywords "We'll say the well gives the world water")" 'say well gives world water'
	same "$(keywords 'Man dies in war')" 'man dies war'
}

@test "Greek in capitals, which drops its accents, loses its stop words too" {
	same "$(keywords 'ΤΟ ΠΛΟΙΟ ΕΙΝΑΙ ΑΠΟ ΤΗΝ ΑΘΗΝΑ')" 'πλοιο αθηνα'
}

@test "-p word gives a row for each word of each record" {
	same "$(wash-keywords -p id,word,count <<<$'{"id":1,"text":"ferry storm ferry"}\n{"id":2,"text":"pier"}')" \
		$'1\tferry\t2\n1\tstorm\t1\n2\tpier\t1'
}

@test "the language is the option's, else the record's, else the text's" {
	local text='der Hafen und die Stadt the'
	same "$(keywords "$text")" 'hafen stadt the'
	same "$(keywords "{\"language\":\"en-GB\",\"text\":\"$text\"}")" 'der hafen und die stadt'
	same "$(keywords "{\"language\":\"en\",\"text\":\"$text\"}" -l de_DE.UTF-8)" 'hafen stadt the'
	same "$(keywords "$text" -l de,en)" 'hafen stadt'
	same "$(keywords "$text" -l none)" 'der hafen und die stadt the'
}

@test "an unknown locale is refused with the known ones" {
	run -2 wash-keywords -l klingon </dev/null
	holds "$output" 'unknown locale "klingon"'
	holds "$output" ' de el en '
}

@test "every word of every list is stopped as it is written there" {
	local file count=0
	for file in "$ROOT"/stop_words/*.txt; do
		# ICU cuts some listed Chinese, Japanese and Thai words when they stand alone.
		[[ $file == */@(zh|ja|th).txt ]] && continue
		same "$file $(wash-keywords --total -l "$(basename "$file" .txt)" -p word "$file")" "$file "
		count=$((count + 1))
	done
	((count >= 30))
}

@test "Chinese, Japanese and Thai are cut into words" {
	same "$(keywords '我们的政府和学生，学生')" '政府 学生*2'
	same "$(keywords '島のフェリーは東京にある')" '島 フェリー 東京'
	same "$(keywords 'ประเทศและภาษา')" 'ประเทศ ภาษา'
	same "$(keywords '学生𠮷、𠮷学生。ﾌｪﾘｰ、カ'$'\xE3\x82\x99''ス、Tokyo東京' -l none)" '学生*2 𠮷*2 フェリー ガス tokyo 東京'
	same "$(keywords "$(printf '学生%.0s' {1..3000})")" '学生*3000'
}

@test "-x takes words as people type them" {
	same "$(keywords "Quick brown fox, the baker's 政府 New York" -x BROWN -x 'Baker!' -x 政府 -x 'new york')" 'quick fox'
	same "$(keywords '{"language":"tr","text":"Irak sınırı"}' -x Irak)" sınırı
}

@test "--stop-words reads lines and JSON, however they were saved" {
	printf 'ferry\nStorm\n' >lines
	printf '\xEF\xBB\xBF# not pier\r\n\r\n Ferry \r\nstorm' >windows
	printf '# not pier\rferry\rstorm\r' >mac
	printf '\xEF\xBB\xBF{\n "stopWords": ["f\\u0065rry", "storm"]\n}\n' >object
	printf '["ferry", "storm"]' >array
	for file in lines windows mac object array; do
		same "$(keywords 'The ferry left the pier in a storm' --stop-words $file)" 'left pier'
	done
}

@test "a stop-word file that cannot be used is named with the cause" {
	printf 'caf\xE9\n' >latin1
	echo '{"words":[]}' >other
	echo '[1]' >numbers
	echo '{"stopWords":[' >broken
	for fault in 'missing: No such file' 'latin1: not UTF-8' 'other: there is no "stopWords"' \
		'numbers: a stop word is not' 'broken: '; do
		run -2 wash-keywords --stop-words "${fault%%:*}" </dev/null
		holds "$output" "wash-keywords: $fault"
	done
}

@test "--top ranks by count, then by first appearance" {
	local text='ant bee cat bee dog cat dog dog eel'
	same "$(keywords "$text" -l en --top 4)" 'dog*3 bee*2 cat*2 ant'
	same "$(keywords "$text" -l en --top 2)" 'dog*3 bee*2'
	same "$(keywords "$text" -l en --top 0)" ''
}

@test "--total is one tally, or a row for each word" {
	local texts=$'the ferry\nthe storm\nDer Sturm und die storm'
	same "$(keywords "$texts" --total)" 'ferry storm*2 sturm'
	same "$(wash-keywords --total --top 2 -p word,count <<<"$texts")" $'storm\t2\nferry\t1'
	same "$(wash-keywords --total </dev/null)" ''
}

@test "--total is the same on any number of threads" {
	seq 100000 | awk '{ print "w" $1 % 977, "x" $1 % 13 }' >lines
	wash-keywords --total -j1 lines >one
	wash-keywords --total -j8 lines | cmp - one
	same "$(jq '[.keywords[].count] | add' one)" 200000
}

@test "--total draws bars on a terminal" {
	echo 'storm ferry ferry ferry 東京' >text
	NO_COLOR=1 run -0 on_terminal 'wash-keywords --total text'
	same "${lines[0]}" "ferry  3 $(printf '█%.0s' {1..40})"
	same "${lines[2]}" "東京   1 $(printf '█%.0s' {1..13})▎"
}

@test "a record with no text passes, and pages get one hint" {
	printf '%s\n' '{"a":1}' '{"text":null}' '{"html":"<p>a"}' '{"html":"<p>b"}' >records
	wash-keywords records 2>messages | cmp - records
	same "$(wc -l <messages)" 1
	holds "$(<messages)" wash-density
}

@test "a code name is one word, and a URL is none" {
	run wash-keywords -l none -p word <<<'COVID-19, SARS-CoV-2 and H5N1-B hit well-known https://a.example/x?y, www.b.org or ann.lee@c.org in c.org/d 3.5/5'
	same "${lines[*]}" 'covid-19 sars-cov-2 and h5n1-b hit well known or in 3.5 5'
}

@test "--phrases gives names and terms, the most telling first" {
	text='The Bank of England raised interest rates on Monday, Ada Quennell said. Quennell said that interest rates in Hong Kong would follow, and said no more.'
	run wash-keywords --phrases --top 4 -p word,count <<<"$text"
	same "$(sort <<<"$output" | tr '\t\n' ':;')" 'ada quennell:2;bank of england:1;hong kong:1;interest rates:2;'
	same "$(wash-keywords --phrases <<<"$text" | jq -c '[.keywords[].score] | . == (sort | reverse)')" true
}

@test "an acronym that looks like a stop word is kept, in capitals" {
	text="The WHO told us that the US's ferry is NOT safe. CONTACT US NOW, who asks?"
	same "$(wash-keywords -l en -p word <<<"$text" | grep -ix 'who\|us\|not' | xargs)" 'WHO US'
	same "$(wash-keywords -l en -p word,count <<<"$text" | grep US)" $'US\t1'
	lacks "$(wash-keywords -l en -x who -p word <<<"$text")" WHO
	holds "$(wash-keywords -l en --phrases -p word <<<"$text")" WHO
}
