#!/usr/bin/env bats
# Subscriptions, watches and the cron recipe, from one run to the next.
# shellcheck disable=SC2154 # `run` sets $stderr
load common
load fetch

# story FILE TITLE
story() {
	local p="<p>The board said on Monday that $2 is now settled, and that the work will start before the winter comes."
	echo "<html lang=en><title>$2</title><article><h1>$2</h1>$p$p$p</article>" >"www/$1"
}

# item PATH TITLE [XML]
item() { echo "<item><title>$2</title><link>$A/$1</link><description>About $2</description>${3:-}</item>"; }

# channel NAME, with its items on standard input.
channel() { echo "<rss version='2.0'><channel><title>$1</title>$(cat)</channel></rss>" >"www/$1.xml"; }

subscribe() {
	wash-fetch -i 0 --feed "$A"/{north,south}.xml | wash-fetch -i 0 --skip all "$@" |
		wash-density | wash-feed --archive all -f jsonfeed --output-dir feeds
}

titles() { jq -r '[.title] + ([.items[].title] | sort) | join(",")' "$@" | xargs; }

@test "a story that two subscriptions list is in both their feeds, and stored once" {
	local name both="north,Ferry,Mill,Pier south,Ferry,Mill,Pier"
	for name in Ferry Mill Pier; do story $name.html $name; done
	{ item Ferry.html Ferry && item Mill.html Mill '<guid>n1</guid>' && item Pier.html Pier; } | channel north
	{ item Ferry.html 'Ferry news' && item Mill.html Mill '<guid>s1</guid>'; } | channel south
	subscribe
	{ item Ferry.html 'Ferry news' && item Mill.html Mill '<guid>s1</guid>' && item Pier.html Pier; } | channel south
	subscribe
	same "$(titles feeds/*.jsonfeed)" "$both"
	same "$(wash-feed -p title all | sort | xargs)" "Ferry Mill Pier"
	same "$(jq -r '.items[]._wash.guid // empty' feeds/*.jsonfeed | xargs)" "n1 s1"
	wash-feed -f jsonfeed --output-dir again all
	same "$(titles again/*.jsonfeed)" "$both"

	cp all before
	: >requests
	subscribe
	same "$(asked 'map(.path | select(test("html"))) | length')" 0
	subscribe --recheck 1d
	cmp all before
}

@test "entries that share a page keep their own titles and summaries" {
	story show.html 'The harbour show'
	story Mill.html 'Mill turns again at last'
	{ item show.html 'The harbour show 1' "<guid>1</guid><enclosure url='$A/1.mp3'/>" &&
		item show.html Tides '<guid>2</guid>'; } | channel north
	item Mill.html 'Mill turns again' '<guid>3</guid>' | channel south
	subscribe
	same "$(titles feeds/*.jsonfeed)" "north,The harbour show 1,Tides south,Mill turns again at last"
	holds "$(cat feeds/*north*.jsonfeed)" "About Tides"
}

@test "an entry that misses the deadline keeps its teaser" {
	story a.html Ferry
	{ item 'a.html?delay=20' Running && item 'a.html?delay=20' Sharing '<guid>2</guid>' &&
		item b.html Waiting; } | channel north
	wash-fetch --feed "$A/north.xml" >entries
	run -1 --separate-stderr wash-fetch --no-robots -i 1m --deadline 1s -p link_text,error <entries
	same "$(sort <<<"$output")" "$(printf '%s\tthe --deadline has passed\n' Running Sharing Waiting)"
}

@test "a link's parameter that may name a page is sent" {
	story a.html Ferry
	printf '<a href="a.html?%s">x</a>' icid=1 icid=2 'ito=3&utm_source=x' | wash-select a --url "$A/" >links
	same "$(wash-fetch -i 0 -p url <links | sort | xargs)" "$A/a.html?icid=1 $A/a.html?icid=2 $A/a.html?ito=3"
}

@test "a story that was sent to any kind of front page is provisional" {
	# entry PATH PAGE_TYPE: the title of the entry, after a redirect to PATH.
	entry() {
		jq -nc --arg u "https://example.org$1" --arg t "$2" '"https://example.org/news/ferry-sails" as $r |
			{link_text: "Ferry", href: $r, source: "https://example.org/news/", url: $u, requested: $r,
			status: 200, type: "text/html", title: "Page", confidence: 0.9, page_type: $t, text: "Text"}' |
			wash-feed -f jsonfeed | jq -r '.items[].title'
	}
	for path in /en/ /pt-br/index.html /home /news/; do same "$(entry $path article)" Ferry; done
	same "$(entry '/?from=404' listing)" Ferry
	for path in '/?p=7' /en/ferry /ai; do same "$(entry "$path" article)" Page; done
}

@test "a row's age in words is not part of its text, but a weekday is" {
	for when in 'just now' yesterday '2 days ago' Monday; do
		echo "<li><h3><a href='/${when// /-}'>Crew wanted for boat $((++n))</a></h3><b>Quay $n</b> <i>$when</i></li>"
	done >jobs.html
	same "$(wash-select --rows -p text jobs.html | paste -sd,)" "Quay 1,Quay 2,Quay 3,Quay 4 Monday"
}
