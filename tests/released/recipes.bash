# Pipelines that make every kind of record from site/. `write` runs them with a
# released wash, and command/released.bats runs them with today's.
# shellcheck shell=bash
RELEASED=$(realpath "${BASH_SOURCE[0]%/*}")
unset no_proxy NO_PROXY
SITE=http://127.0.0.9
# shellcheck disable=SC2034 # for the callers
RECIPES=(articles nuggets images rows rows_with_our_names rows_with_later_names
	rows_like_nuggets rows_dated rows_judged links links_of_records summary
	own own_with_keywords)

# The test server at $A acts as the proxy, so no stored URL holds its port.
get() { wash-fetch -i 0 --allow-private -x "$A" "$@"; }

# items NAME...: the shop's rows, with the price in each of these columns.
items() {
	local name fields=()
	for name; do fields+=(-f "$name=b"); done
	get $SITE/shop.html | wash-select .item -f 'name=a, span' "${fields[@]}"
}

stories() { get $SITE/ | wash-select 'h2 a' | wash-isnews; }
articles() { stories | get "$@" | wash-density --content | wash-keywords --top 3; }
nuggets() { get $SITE/ | wash-select 'h2, p, body > a' | wash-date | wash-keywords; }
images() { get $SITE/ | wash-select img --html; }
rows() { get $SITE/shop.html | wash-select .item -f price=b -f 'tags[]=i' -f name=a; }
links() { get --feed $SITE/feed.xml && get --sitemap $SITE/sitemap.xml; }
summary() { get $SITE/ | wash-select --page; }
suggestions() { get $SITE/shop.html | wash-select --suggest -n 1; }
own() { cat "$RELEASED/own.ndjson"; }
own_with_keywords() { own | sed -n "s/Buoy 8/Buoy 9/p" | wash-keywords; }

rows_with_our_names() {
	items type status total language confidence content html uuid timestamp \
		visited template keywords news site size path
}

rows_with_later_names() {
	items tags section part table words flaws error license page_type guid \
		summary truncated previous headings price currency
}

rows_like_nuggets() {
	get $SITE/shop.html | wash-select .item -f text=p -f position=b -f tag=i
}

rows_dated() {
	get $SITE/shop.html | wash-select .item -f date=time -f text=p | wash-date
}

rows_judged() {
	items text keywords news news_reason date_reason | wash-isnews --explain |
		wash-keywords | wash-date --explain
}

links_of_records() {
	echo "{\"url\":\"$SITE/feed.xml\",\"type\":\"rss\",\"source\":\"a friend\",\"shelf\":2}" |
		get --feed
}

# Stored, but not run again: these change with the models.
unrepeatable() {
	suggestions
	wash-density <"$RELEASED/site/2024/03/tide-mill-turns-again.html"
	get $SITE/shop.html | wash-select .book -f name=a -f content=p | get | wash-density
}

every_record() {
	local recipe
	for recipe in "${RECIPES[@]}"; do "$recipe"; done
}

feed_ids() { wash-feed -f jsonfeed "$@" | jq -r '.items[].id' | LC_ALL=C sort; }

# documents URI: a line each, in order of _id.
documents() {
	mongo-command "$1" '{"find":"records","sort":{"_id":1},"batchSize":9999}' |
		jq -c '.cursor.firstBatch[]'
}
