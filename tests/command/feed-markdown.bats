# wash-feed -f markdown, --similarity, and the counts of what is dropped.
# shellcheck disable=SC2154,SC2016 # bats sets $stderr; backticks are Markdown's
load common

# pages URL...: a record for each.
pages() {
	printf '%s\n' "$@" | jq -Rc '{url: ., title: "Page", markdown: "Of \(input_line_number)"}'
}

files() {
	(cd out && find . -type f | cut -c3- | LC_ALL=C sort)
}

@test "one document has each title, byline and body, with its notes numbered on" {
	jq -nc '{url: "https://example.com/a", title: "A *star*", author: "Desk", published: "2024-03-12T09:00Z", markdown: "One[^1]\n\n[^1]: First"},
		{title: "B", markdown: "Two[^1] `[^1]`\n\n[^1]: Second"}' | wash-feed -o all.md
	diff all.md - <<-'END'
		# A \*star\*

		Desk, 2024-03-12, [https://example.com/a](https://example.com/a)

		One[^1]

		[^1]: First

		# B

		Two[^2] `[^1]`

		[^2]: Second
	END
}

@test "text, rows and a row's column called markdown stay text" {
	jq -nc '{title: "<b>\u001b", text: "# no heading\n\n[no](link) <script>"},
		{name: "Mug", markdown: "![x](https://example.com/t.gif)", href: "https://example.com/mug", source: "https://example.com/"}' |
		wash-feed -f markdown | cmark-gfm --unsafe >out
	holds "$(<out)" '<h1>&lt;b&gt;'
	holds "$(<out)" '<p># no heading</p>'
	holds "$(<out)" '[no](link) &lt;script&gt;'
	holds "$(<out)" 'markdown: ![x]('
	lacks "$(<out)" $'\e'
}

@test "a file has front matter that any value is safe in" {
	jq -nc '{url: "https://example.com/docs/", title: "A: \"b\"\n---\u2028", tags: ["x", "y"], no: {"a b": 1}, text: "Plain", markdown: "Body"}' >in
	wash-feed -f markdown --output-dir out in
	diff <(head -8 out/example.com/docs/index.md) - <<-'END'
		---
		url: "https://example.com/docs/"
		title: "A: \"b\"\n---\u2028"
		tags: ["x", "y"]
		"no": {"a b": 1}
		---

		# A: "b" ---
	END
	same "$(tail -1 out/example.com/docs/index.md)" Body
	wash-feed -f markdown --output-dir out --columns tags in
	same "$(head -3 out/example.com/docs/index.md | paste -s)" $'---\ttags: ["x", "y"]\t---'
}

@test "paths are safe, and no two records share one" {
	pages https://example.com/{a,a.html,A,a/,a.md/b,'a?v=2&utm_source=x',%2e%2e%2f%2e%2e%2fup,.git/-rf,caf%C3%A9%20%00%FF,'#/inbox'} \
		https://me:secret@example.com:8080/ '' | wash-feed -f markdown --output-dir out
	diff <(files) - <<-'END'
		Page.md
		example.com/A~3.md
		example.com/_._.._up.md
		example.com/_git/_rf.md
		example.com/a.md
		example.com/a.md_/b.md
		example.com/a/index.md
		example.com/a_v_2.md
		example.com/a~2.md
		example.com/café___.md
		example.com/index-_inbox.md
		example.com_8080/index.md
	END
	same "$(find out -type f -exec tail -qn1 {} + | sort -u | wc -l)" 12
	pages "https://example.com/$(printf "$(printf 'x%.0s' {1..300})/%.0s" {1..30})" | wash-feed -f markdown --output-dir out
	same "$(files | wc -l)" 13
}

@test "links between the pages point at their files" {
	jq -nc '{url: "https://example.com/docs/a/one.html", markdown: ("[1](https://example.com/docs/two#x) [2](https://example.com/docs/index.html) "
		+ "[3](https://example.com/old?utm_source=y) [4](https://example.com/docs/a/one.html#top) [5](https://example.com/else) "
		+ "[6](https://example.com/f_\\(x\\)) `[7](https://example.com/docs/)`")},
		{url: "https://example.com/docs/two", requested: "https://example.com/old"},
		{url: "https://example.com/docs/"}, {url: "https://example.com/f_(x)"}' | wash-feed -f markdown --output-dir out
	same "$(tail -1 out/example.com/docs/a/one.md)" \
		'[1](../two.md#x) [2](../index.md) [3](../two.md) [4](#top) [5](https://example.com/else) [6](../../f__x_.md) `[7](https://example.com/docs/)`'
}

@test "saved pages and their sections keep their links too" {
	mkdir -p site/sub
	echo '<h1>A</h1><main><p>See <a href="sub/b%20c.html#two">that</a>.' >site/a.html
	echo '<h1>B</h1><main><p>Back <a href=../a.html>there</a>.<h2 id=two>Two</h2><p>More.' >'site/sub/b c.html'
	wash-fetch site | wash-density --body main --markdown | wash-feed -f markdown --output-dir out
	same "$(tail -1 out/site/a.md)" 'See [that](sub/b_c.md#two).'
	holds "$(<out/site/sub/b_c.md)" '[there](../a.md)'
	rm -r out
	wash-density --url https://example.com/b --body main --markdown --sections site/sub/*.html | wash-feed -f markdown --output-dir out
	same "$(files | xargs)" 'example.com/b-1.md example.com/b-2.md'
}

@test "a second run touches only what changed, and a file in the way loses only its own" {
	pages https://example.com/{a,b/c,d} >in
	mkdir -p out/example.com
	touch out/example.com/b
	run -1 wash-feed -f markdown --output-dir out in
	holds "$output" 'out/example.com/b/c.md: Not a directory'
	rm out/example.com/b
	touch -d 2020-01-01 out/example.com/*.md
	sed -i 's/Of 3/New/' in
	wash-feed -f markdown --output-dir out in
	same "$(find out -type f -newermt 2021-01-01 | sort | xargs)" 'out/example.com/b/c.md out/example.com/d.md'
}

# Each pair shares about this percentage of its runs of words.
pairs() {
	jq -nc --argjson share "$1" 'range(200) as $pair | ("a", "b") as $side |
		{text: ([range($share * 6) | "w\($pair)x\(.)"] + [range(300 - $share * 3) | "\($side)\($pair)x\(.)"] | join(" "))}'
}

@test "--similarity sets how alike near-identical texts are" {
	pairs 45 >far
	pairs 82 >near
	kept() { wash-feed -f ndjson "$@" | wc -l; }
	(($(kept --unique=text far) > 395 && $(kept --unique=text near) < 205))
	(($(kept --unique=text --similarity 0.25 far) < 220))
	(($(kept --similarity 96% near) > 395))
	run -2 wash-feed --similarity 80 near
	holds "$output" 'give a share from 0.2 to 1'
}

@test "on a terminal, it says how many records each step dropped" {
	jq -nc '{n: 1, text: "a"}, {n: 1, text: "a"}, {n: 2, text: "a"}, {n: 0}, {n: 3, bad: true}, {n: 4, text: "b"}, {n: 5, text: "c"}' >in
	options="--where 'n>0' --where '!bad' --unique=text --sort n --limit 2 -o out.json in"
	same "$(on_terminal "wash-feed $options")" \
		"wash-feed: 7 read, 1 dropped by --where 'n>0', 1 dropped by --where '!bad', 1 dropped as repeats, 1 dropped as near-identical, 1 dropped by --limit, 2 written"
	same "$(eval "wash-feed $options" 2>&1)" ''
	same "$(on_terminal 'wash-feed -o out.json in')" ''
}

@test "a byline has the entry's day, or else the date as it is written" {
	same "$(jq -nc '{title: "A", published: ("2024-03-12T09:30:00Z", 1726130000, "In the autumn term of 2024")},
		{title: "B", date: "03/04/2024", language: "de"}' |
		wash-feed -f markdown | grep 2024 | grep -v ^date: | paste -sd '|')" '2024-03-12|2024-09-12|In the autumn term of 2024|2024-04-03'
}

@test "a folder's page has one file, under either of its URLs" {
	jq -nc '{url: ("https://example.com/d/", "https://example.com/d/index.html"), title: "D", markdown: "Text"},
		{url: "https://example.com/d/a", title: "A", markdown: "[up](https://example.com/d/index.html)"}' |
		wash-feed -f markdown --output-dir out
	same "$(files | xargs)" 'example.com/d/a.md example.com/d/index.md'
	holds "$(cat out/example.com/d/a.md)" '[up](index.md)'
}
