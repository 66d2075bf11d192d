#!/usr/bin/env bats
# Pages built to hurt. The caps are far above what linear code needs, and far
# below what quadratic code would: they catch a hang, and measure nothing.
load common

setup_file() {
	"$PYTHON" "$BATS_TEST_DIRNAME/hostile_pages.py" "$BATS_FILE_TMPDIR"
}

capped() (
	ulimit -t 120
	# The sanitizers reserve terabytes of addresses.
	grep -qa __asan_init "$BUILD/bin/$1" || ulimit -v $((2 << 20))
	exec "$@" -j1
)

on_each_page() {
	local page
	for page in "$BATS_FILE_TMPDIR"/*.html; do
		echo "${page##*/}"
		capped "$@" "$page" >out
	done
}

# For a mode that may well find nothing, and then exits with 1.
on_each_page_if_any() {
	local page
	for page in "$BATS_FILE_TMPDIR"/*.html; do
		echo "${page##*/}"
		capped "$@" "$page" >out || (($? == 1))
	done
}

@test "no text is lost from a hostile page" {
	local page
	for page in "$BATS_FILE_TMPDIR"/*.html; do
		echo "${page##*/}"
		capped wash-select body -p text "$page" >out
		same "$(tail -c 5 out)" last
	done
}

@test "wash-select copes with hostile pages" {
	on_each_page wash-select 'h2, a, p:last-child, :is(b, i):has(> u) ~ *'
	on_each_page wash-select --page
	on_each_page wash-select --product
	on_each_page_if_any wash-select --table
	on_each_page_if_any wash-select --data
	capped wash-select --rows "$BATS_FILE_TMPDIR/cards.html" >out
	capped wash-select --rows div,b "$BATS_FILE_TMPDIR/prices.html" >out
}

@test "wash-date copes with hostile pages" {
	on_each_page wash-date -p published
}

@test "wash-density copes with hostile pages" {
	on_each_page wash-density --markdown --content
	on_each_page_if_any wash-density --posts -u http://a.test/forum/
}

@test "--explain finds a selector that works in a deep nest of like elements" {
	"$PYTHON" -c 'print("<div>The ferry sails at noon, and is back by six. " * 20_000)' >in.html
	capped wash-density --explain in.html >why.html
	selector=$(wash-select '#body' -p text why.html | cut -d"'" -f2)
	same "$(wash-select "$selector" -p total in.html | uniq)" 1
}

@test "--suggest gives selectors that work for a deep nest of tables" {
	"$PYTHON" -c 'print("<table><tr><th>a<th>b<tr><td>1<td>2<tr><td>3<td>" * 20_000)' >in.html
	capped wash-select --suggest -p count,selector in.html >out
	read -r count selector <out
	same "$(wash-select "$selector" -p total in.html | uniq)" "$count"
}

@test "what each record would repeat is written once if it is absurdly long" {
	"$PYTHON" - <<-'END'
		long = "word " * 20_000
		open("span.html", "w").write(f"<table><tr><th>a<th>b<tr><td rowspan=0>{long}<td>1" + "<tr><td>2" * 999)
		open("parts.html", "w").write(f"<meta name=description content='{long}'><h2 id={'a' * 9000}>A</h2>" + "<p>The ferry sails at noon." * 999)
	END
	capped wash-select --table span.html >out
	same "$(grep -c word out) $(wc -l <out)" "1 1000"
	capped wash-density --sections --body body -u http://a.test/ parts.html >out
	same "$(grep -n word out | cut -d: -f1)" 1
	same "$(jq -r .url out | uniq -c | sed 's/^ *//')" "7 http://a.test/"
}
