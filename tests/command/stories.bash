# Made-up stories, and what every database must do with them.
# shellcheck shell=bash

E=https://example.org
TEXT=$(seq -f 'word%g' 60 | xargs)

# story PATH TITLE [JQ]: an article, as the cron recipe makes it.
story() {
	jq -nc --arg u "$E/$1" --arg t "$2" --arg x "$2 $TEXT" --arg s "$E/" \
		'{link_text: $t, href: $u, source: $s, url: $u, status: 200, type: "text/html",
		visited: (now | floor | todate), title: $t, confidence: 0.9, page_type: "article", text: $x} | '"${3:-.}"
}

wall() { story "$1" "$2" ".title = \"Junk\" | .text = \"Junk\" | .page_type = \"wall\" | ${3:-.}"; }

# ends_as STORIES <RECORDS: whether each record has a run of its own or all
# share one, the database then holds these, and the first story has kept its id.
ends_as() {
	local record first name
	cat >records
	CASE=$((${CASE:-0} + 1))
	while read -r record; do
		put "apart$CASE" <<<"$record"
		first=${first:-$(stories "apart$CASE" | jq ._id)}
	done <records
	put "together$CASE" <records
	for name in "apart$CASE" "together$CASE"; do
		same "$(stories "$name" | jq -r '"\(.url) \(.title)"' | sed "s|$E/||" | sort | paste -sd,)" "$1"
		holds "$(stories "$name")" "$first"
	done
}

# The caller defines `put NAME`, which stores its input, and `stories NAME`.
stores_each_story_once() {
	local names_a=".canonical_url = \"$E/a\"" from_link=".requested = \"$E/link\"" day
	ends_as 'a Ferry' < <(story link Ferry '.text = "Old"' && story a Ferry "$from_link")
	ends_as 'link Ferry' < <(story a Ferry "$from_link" && story link Ferry '.text = "New"')
	ends_as 'a Ferry' < <(story amp Ferry "$names_a | .text = \"Short\"" && story a Ferry)
	ends_as 'a Ferry' < <(story a Ferry && story amp Ferry "$names_a | .text = \"Short\"")
	ends_as 'b Ferry' < <(story a Ferry '.text += "é"' && story b Ferry '.text += "é"' | jq -ac .)
	ends_as 'a Ferry' < <(story a Ferry && story b Ferry && story a Ferry '.text = "New"')
	ends_as 'a Ferry,b Ferry' < <(story a Ferry '.text = "One"' && story b Ferry '.text = "Two"')

	ends_as 'a Ferry' < <(wall link Ferry && story a Ferry "$from_link" && wall link Ferry)
	ends_as 'a Ferry' < <(story a Ferry && wall link Other && story a Ferry "$from_link")
	ends_as 'a Ferry' < <(story a Ferry && wall amp Ferry && story amp Ferry "$names_a")

	ends_as '1 Day 1,2 Day 2,3 Day 3' < <(for day in 1 2 3; do
		story today "Day $day" ".canonical_url = \"$E/$day\"" && story $day "Day $day"
	done)
}

# fruit_ends_as ROWS RUN...: each run is rows with one link, as in "Apple:1 Pear:2".
fruit_ends_as() {
	local run name=fruit$((++FRUIT))
	for run in "${@:2}"; do
		jq -nc --arg run "$run" --arg e "$E" '$run | splits(" ") | split(":") |
			{title: .[0], price: .[1], href: "\($e)/x", source: "\($e)/"}' | put "$name"
	done
	same "$(rows_in "$name" | jq -r '"\(.title):\(.price)"' | sort | xargs)" "$1"
}

# The caller defines `put NAME`, and `rows_in NAME`.
tells_rows_with_one_link_apart() {
	fruit_ends_as 'Pear:2' Apple:1 Pear:2
	fruit_ends_as 'Apple:1 Pear:3' Apple:1 'Apple:1 Pear:2' Pear:3
	fruit_ends_as 'Apple:1 Pear:2 Plum:3' Apple:1 'Apple:1 Pear:2' Plum:3
	fruit_ends_as 'Apple:2 Pear:3' Apple:1 Apple:2 'Apple:2 Pear:3'
	fruit_ends_as 'Apple:1 Pear:2 Pear:3' 'Apple:1 Pear:2' Pear:3 'Pear:3 Pear:2'
}
