#!/usr/bin/env bats
# What a released wash stored, in tests/released, against today's commands.
# mongodb.bats does the same for its documents.
load common
load fetch
load ../released/recipes

use_stored() {
	STORED=$RELEASED/version-1
	cp -r "$RELEASED/site/." www
	cp -r "$STORED/archive.ndjson" "$STORED/cache" .
}

@test "a released archive opens whole, and is left as it was" {
	use_stored
	wash-feed --archive archive.ndjson --unique -f ndjson </dev/null >out
	cmp out "$STORED/archive.ndjson"
	cmp archive.ndjson "$STORED/archive.ndjson"
}

@test "a released archive's entries keep their ids, however it is read" {
	use_stored
	feed_ids archive.ndjson | diff - "$STORED/feed-ids.txt"
	feed_ids --archive archive.ndjson </dev/null | diff - "$STORED/feed-ids.txt"
}

@test "the same pages give the released ids, and add nothing to its archive" {
	use_stored
	for recipe in "${RECIPES[@]}"; do
		echo "recipe: $recipe"
		"$recipe" >records
		[[ -s records ]]
		same "$(feed_ids records | LC_ALL=C comm -23 - "$STORED/feed-ids.txt")" ''
		wash-feed --archive archive.ndjson records >/dev/null
		diff archive.ndjson "$STORED/archive.ndjson"
	done
}

@test "no story of a released archive is fetched again" {
	use_stored
	same "$(stories | wc -l)" 2
	: >requests
	same "$(articles --skip archive.ndjson)" ''
	same "$(asked 'map(.path | select(contains("/2024/")))')" '[]'
}

@test "a released cache answers for pages that have not changed" {
	use_stored
	story=2024/03/ferry-will-run-all-winter.html
	for name in index.html $story; do
		echo status=304 >"www/$name.script"
		: >"www/$name"
	done
	get --cache cache "$SITE/" | jq -j .html | cmp - "$RELEASED/site/index.html"
	get --cache cache "$SITE/$story" | jq -j .html | cmp - "$RELEASED/site/$story"
	rm "$(grep -lF "\"key\":\"$SITE/\"" cache/*)"
	get --cache cache -H 'Accept-Language: en' "$SITE/" | jq -j .html |
		cmp - "$RELEASED/site/index.html"
	same "$(asked 'map(.headers | .["if-none-match"] // .["if-modified-since"] | values)')" \
		'["\"front-1\"","Tue, 12 Mar 2024 09:30:00 GMT","\"front-1\""]'
}
