# wash-density --sections, --no-links and --no-images.
# shellcheck disable=SC2154 # bats sets $stderr
load common

URL=https://example.com/manual

# sections BODY [OPTION...]
sections() {
	echo "<title>Manual</title><main>$1</main>" | wash-density --url $URL --body main "${@:2}"
}

@test "each section has its path, its anchor and its number" {
	sections '<p>Opening.<h2 id="a b">Install</h2><h3><a name=deb></a>Debian</h3><p>Use apt.
		<section id=mac><h3>Mac</h3><p>Use brew.</section>
		<a id=old></a><h2>Empty</h2><h2>Use<br><code>it</code></h2><p>Run it.' --sections >out
	diff <(jq -c '[.part, .headings, .url[26:], .text]' out) - <<-'END'
		[1,[],"","Opening."]
		[2,["Install","Debian"],"#deb","Install\n\nDebian\n\nUse apt."]
		[3,["Install","Mac"],"#mac","Mac\n\nUse brew."]
		[4,["Empty"],"#old","Empty"]
		[5,["Use it"],"","Use\nit\n\nRun it."]
	END
	same "$(jq -r .title out | uniq)" Manual
	same "$(sections '<h2 id="a b">One</h2><p>Two.' --sections -p url)" "$URL#a%20b"
}

@test "a long section is cut between blocks and items, never in code or a table" {
	sections "<h2 id=a>Long</h2><p>First paragraph.<p>Second paragraph.
		<pre>$(seq 30)</pre><table>$(printf '<tr><td>row<td>%s' {1..12})</table>
		<ol>$(printf '<li>Item number %s' {1..4})</ol>" --sections=36 --markdown >out
	same "$(jq -c '[.headings, .url]' out | uniq)" '[["Long"],"'$URL'#a"]'
	same "$(jq -r '.markdown | split("\n") | "\(.[0]):\(length)"' out | paste -sd /)" \
		'## Long:3/Second paragraph.:1/```:32/| row | 1 |:13/1. Item number 1:2/3. Item number 3:2'
	for step in '--unique -f ndjson' '--archive all -f ndjson' '--archive all -f ndjson'; do
		# shellcheck disable=SC2086
		same "$(wash-feed $step out | wc -l)" 6
	done
	same "$(wash-feed -f jsonfeed out | jq -c '[.items[].id] | unique | length')" 6
	same "$(wash-feed -f jsonfeed out | jq -r '.items[].url' | uniq)" "$URL#a"
}

@test "notes and pictures go with their section" {
	sections '<h2>One</h2><p>A claim.<sup><a href=#fn1>1</a></sup><h2>Two</h2><p>A view.<img src=/view.jpg width=600>
		<ol class=footnotes><li id=fn1>The source.</ol>' --sections --markdown >out
	same "$(jq -c '[.markdown, .images[0].url]' out | head -1)" '["## One\n\nA claim.[^1]\n\n[^1]: The source.",null]'
	same "$(jq -c '[.text, .images[0].url]' out | tail -1)" '["Two\n\nA view.","https://example.com/view.jpg"]'
}

@test "a page with no text keeps its record, and a user's columns their values" {
	same "$(echo '{"html": "", "headings": "mine", "part": "B7"}' | wash-density --sections -p part,headings,part_,headings_)" $'1\t[]\tB7\tmine'
}

@test "no word of the corpus is lost or repeated, nor do two sections share an identity" {
	need_corpus mixed
	zstd -dcq "$CORPUS/mixed.ndjson.zst" | head -300 | jq -c '{url, html}' >pages
	wash-density --sections=500 --markdown pages >parts
	cmp <(wash-density pages | wash-keywords -l none --total -p word,count | sort) \
		<(wash-keywords -l none --total -p word,count parts | sort)
	same "$(wash-feed --unique -f ndjson parts | wc -l)" "$(wc -l <parts)"
}

@test "--no-links and --no-images keep the words" {
	body='<p>See <a href=/a><b>the</b> map</a> <a href=/b><img src=/b.jpg width=600></a> now.
		<figure><img src=/c.jpg width=600><figcaption>The pier</figcaption></figure><video src=/v.mp4></video>'
	same "$(sections "$body" --no-links --no-images -p markdown)" $'See **the** map now.\n\n*The pier*'
	lacks "$(sections "$body" --no-links -p content)" '<a'
	holds "$(sections "$body" --no-links -p content)" '<img'
	lacks "$(sections "$body" --no-images -p content)" 'example.com/b'
	holds "$(sections "$body" --no-images -p markdown)" '](https://example.com/a)'
	same "$(sections "$body" --no-links --no-images --markdown -p text,images)" "$(sections "$body" -p text,images)"
}

@test "wrong uses of --sections are refused" {
	run -2 wash-density --sections=many /dev/null
	holds "$output" 'give a number of characters'
	run -2 wash-density --sections --join /dev/null
	holds "$output" '--sections and --join cannot be used together'
}
