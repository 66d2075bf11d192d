#!/usr/bin/env bats
# A user's fields stay the user's, whatever their names, in every command.
load common
load fetch

STORY='<title>Ferry stays | Post</title><meta name=description content=Winter>
<article><h1>Ferry stays</h1><p>The harbour board voted on Monday to keep the
island ferry running through the winter, ending months of doubt.</article>'

# names [MARK]: wash's own fields, but for those with this mark in wash(5).
names() {
	field-table | awk -v mark="${1:-none}" '$5 !~ mark && $3 !~ /^wash_/ { print $3 }'
}

# row NAME...: a row that links to the story, with "my NAME" in each column.
row() {
	local name cells='' fields=()
	echo "$STORY" >www/story.html
	for name; do
		cells+="<i id=$name>my $name</i>"
		fields+=(-f "$name=#$name")
	done
	wash-select -u "$A/" div "${fields[@]}" <<<"<div><a href=story.html>Go</a>$cells"
}

# players NAME...: three rows with no link, which differ only in the first column.
players() {
	local name fields=(-f "$1=b")
	for name in "${@:2}"; do fields+=(-f "$name=i"); done
	printf '<p><b>%s</b><i>fit</i>' back wing centre | wash-select p "${fields[@]}"
}

ids() { wash-feed -f jsonfeed "$@" | jq -r '.items[].id' | sort; }
bodies() { wash-feed -f jsonfeed "$@" | jq -r '.items[].content_html'; }

@test "wash(5) holds the table of fields" {
	sed -n '/^\.\\" The rows of build.tools.field-table/,/^\.El/p' "$ROOT/man/wash.5" |
		grep '^\.It' | diff - <(field-table)
}

@test "the commands write no field that the table lacks" {
	echo "$STORY<a href=/page1>More</a>" >www/index.html
	wash-fetch -i 0 "$A/a?to=/" >pages
	{
		cat pages
		wash-select --page pages
		wash-select --html a pages | tee nuggets
		wash-fetch -i 0 <nuggets
		wash-density --markdown --content pages
	} | wash-keywords | wash-date --explain | wash-isnews --explain >all
	wash-feed --archive archive all >/dev/null
	same "$(jq -r 'keys[]' all archive | grep -v ^wash_ | sort -u | comm -23 - <(names | sort))" ''
}

@test "no command loses a column, whatever its name" {
	mapfile -t columns < <(names s)
	row text "${columns[@]}" >in
	wash-isnews --explain in | wash-keywords | wash-date --explain >direct
	wash-fetch -i 0 <in | wash-density --markdown --content | wash-keywords |
		wash-date --explain | wash-isnews --explain |
		wash-feed --archive archive -f ndjson >followed
	for name in "${columns[@]}"; do
		for file in direct followed; do
			same "$(jq -r --arg name "$name" '.[$name + "_"] // .[$name]' $file)" "my $name"
		done
	done
	same "$(jq -c '[.status, .type, .language, .link_text, .position, .tag]' followed)" \
		'[200,"text/html","en","my text","my position","my tag"]'
}

@test "a second pass replaces wash's values, and moves nothing again" {
	pass() { wash-fetch -i 0 | wash-density --content | wash-keywords | wash-isnews -a; }
	row text status language keywords news content | pass >once
	pass <once >twice
	same "$(jq -Sc 'del(.visited)' twice)" "$(jq -Sc 'del(.visited)' once)"
}

@test "a user's own record keeps its values too" {
	fetch -p url,url_,status,status_,status__ \
		<<<"{\"href\":\"$A/page\",\"url\":\"shop\",\"status\":3,\"status_\":4}"
	same "$output" "$A/page"$'\tshop\t200\t4\t3'
	same "$(wash-date -p published,published_ <<<'{"text":"4 May 2024","published":true}')" \
		$'2024-05-04\ttrue'
	echo data >www/a.pdf
	fetch --save pdf --output-dir out -p path,size,path_,size_ \
		<<<"{\"url\":\"$A/a.pdf\",\"path\":\"north\",\"size\":\"XL\"}"
	same "$output" $'out/a.pdf\t5\tnorth\tXL'
}

@test "rows that differ in any column are different records, with their own ids" {
	for columns in 'position text tag' 'batch text uuid' 'name text position tag' \
		'timestamp a' 'uuid a' 'visited a' 'keywords text' 'template a'; do
		echo "columns: $columns"
		rm -f archive
		# shellcheck disable=SC2086 # a word for each
		players $columns >rows
		same "$(wash-feed --unique -f ndjson rows rows | wc -l)" 3
		same "$(ids rows rows | uniq | wc -l)" 3
		first=$(sed -n 2p rows | ids --archive archive)
		all=$(ids --archive archive rows)
		same "$(uniq <<<"$all" | wc -l) $(wc -l <archive)" '3 3'
		same "$(wash-feed -f jsonfeed archive | jq -r --arg id "$first" \
			'[.items[] | select(.id == $id)] | length')" 1
		same "$(ids --archive archive rows)" "$all"
	done
}

@test "a record that is known by its id alone keeps it from those that share it" {
	players timestamp a >rows
	head -n 1 rows | jq -c 'del(.timestamp)' >plain
	same "$(ids rows plain | uniq | wc -l)" 4
	holds "$(ids rows plain)" "$(ids plain)"
}

@test "a time that a script adds to a row still makes no new record" {
	players a >rows
	same "$(jq -c '.timestamp = "noon", .uuid = "b"' rows | wash-feed --unique -f ndjson | wc -l)" 3
}

@test "a row's content never becomes markup" {
	echo "$STORY" >www/story.html
	for text in '&lt;b>flour&lt;/b>' '&lt;p>&lt;b>flour&lt;/b>&lt;/p>'; do
		rm -f archive
		wash-select -u "$A/" div -f content=i -f confidence=u -f visited=u >row \
			<<<"<div><a href=story.html>Go</a><i>$text</i><u>0.9</u>"
		wash-fetch -i 0 <row >page
		holds "$(bodies row)" '&lt;b&gt;flour'
		holds "$(bodies page)" '&lt;b&gt;flour'
		holds "$(bodies --archive archive page)" '&lt;b&gt;flour'
		holds "$(jq -Sc . page | bodies)" '&lt;b&gt;flour'
		lacks "$(wash-density page | bodies)" '<b>'
	done
	holds "$(wash-density --content page | bodies)" '<p>The harbour'
	holds "$(jq -c 'del(.content) | .content = "<b>mine</b>"' page | bodies)" '<b>mine'
	bodies "$ROOT/tests/released/version-1/archive.ndjson" >stored
	holds "$(cat stored)" '<em>nine</em>'
	lacks "$(cat stored)" '<b>flour'
}

@test "an entry lists the user's fields, and not wash's" {
	row status name type language | wash-fetch -i 0 | wash-isnews --explain >in
	same "$(bodies in)" '<p>status_: my status<br>type_: my type<br>language: my language</p>'
	same "$(row status product | wash-feed -f jsonfeed | jq -r '.items[0].title')" 'my product'
}

@test "a date column dates a row, and a page that has no date of its own" {
	dated() { wash-select -u "$A/" p -f date=b -f text=i <<<"<p><a href=page1></a><b>$1</b><i>Since 2 June 2021</i>"; }
	same "$(dated 'Posted on 4 May 2024' | wash-date -p published)" 2024-05-04
	same "$(dated soon | wash-date -p published)" 2021-06-02
	run --separate-stderr wash-date -p published < <(dated 03/04/2024)
	same "$output" ''
	# shellcheck disable=SC2154 # `run` sets it
	holds "$stderr" 'cannot read date'
	same "$(dated '4 May 2024' | wash-fetch -i 0 | wash-density -p published)" 2024-05-04
	same "$(wash-date -p published <<<'{"date":"2024-05-04","html":"<p>Hi"}')" ''
	lacks "$(dated '4 May 2024' | wash-date | wash-feed -f csv)" wash_identity
}
