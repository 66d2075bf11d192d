#!/usr/bin/env bats
# wash-select --keep joins a listing with its detail pages.
load common
load fetch

# joined ROW ARGUMENT...: follows a row's link to a page, and reads that.
joined() {
	echo '<h1>Blue kettle</h1><b></b><i>steel</i>' >www/kettle.html
	jq -c --arg a "$A" '. + {href: "\($a)/kettle.html", source: "\($a)/"}' <<<"$1" |
		wash-fetch -i 0 | wash-select --keep "${@:2}" | jq -c 'del(.href, .source)'
}

@test "the page's value wins, unless it is empty" {
	same "$(joined '{"title":"Kettle","price":12,"note":"new"}' -f made=i -f title=h1 -f note=b \
		-f price=u 2>/dev/null)" '{"title":"Blue kettle","price":12,"note":"new","made":"steel"}'
}

@test "what wash-fetch renamed gets its name back, and nothing else does" {
	local row
	for row in '{"type":"a","status":"b","text":"c","url":"d","html":"e","error":"f"}' \
		'{"type_":"a","link_text":"b"}' '{"type":"a","type_":"b"}' '{"type":"a","type__":"b"}' \
		'{"text":"a","link_text":"b"}' '{"path":"a","size":3,"language":"c","visited":"d"}'; do
		same "$(joined "$row" -f made=i | jq -c 'del(.made)')" "$row"
	done
}

@test "a number called confidence makes no article of a row or of its page" {
	echo '<h1>Kettle</h1><p>It boils a litre of water in three minutes.' >www/k.html
	wash-select -u "$A/" p -f title=a -f confidence:number=b <<<'<p><a href=k.html>Kettle</a><b>0.25</b>' |
		wash-fetch -i 0 >page.json
	same "$(wash-select --keep -f name=h1 -p confidence page.json)" 0.25
	same "$(wash-density -p confidence_ page.json)" 0.25
}

@test "nuggets keep their own fields" {
	same "$(joined '{"position":"wing","team":"Oban"}' h1 | jq -c '[.position, .position_, .team, .text]')" \
		'[0,"wing","Oban","Blue kettle"]'
}
