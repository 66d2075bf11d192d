#!/usr/bin/env bats
# wash-density on pages that carry their article only in their scripts' data.
# shellcheck disable=SC2154 # `run` sets $stderr
load common

ONE='The harbour board voted on Monday to keep the island ferry running through the winter, after a long campaign by the people who depend on it.'
TWO='The timetable will be published next week, and the fares will stay as they are until the spring, when the board will look at the figures again.'
THREE='The board will meet again in March, and it has promised to publish the passenger numbers for every month of the winter.'
OTHER='A new roof for the school was agreed on Friday, after years of buckets in the corridors, and the work will start in the summer holidays.'
STORY="$ONE"$'\n\n'"$TWO"$'\n\n'"$THREE"

# shell SCRIPTS: an empty page with these scripts.
shell() {
	printf '<title>Ferry stays</title><div id=app></div>%s<script src=/app.js></script>' "$1"
}

next_data() {
	shell "<script id=__NEXT_DATA__ type=application/json>{\"props\":{\"pageProps\":$1}}</script>"
}

@test "HTML in Next.js's data is the article, and not a longer story beside it" {
	next_data '{"more":[{"title":"New roof","slug":"new-roof","body":"'"$OTHER $OTHER $OTHER $OTHER"'"}],
		"post":{"title":"Ferry stays","body":"\u003cp>'"$ONE</p><p>$TWO</p><p>$THREE"'</p>"}}' >page.html
	run --separate-stderr wash-density page.html
	same "$(jq -r .text <<<"$output")" "$STORY"
	same "$(jq -r '.page_type, .confidence > 0.5' <<<"$output")" $'article\ntrue'
	same "$stderr" ""
}

@test "typed blocks keep their headings, lists and links, and lose their captions" {
	next_data '{"doc":{"content":[
		{"nodeType":"paragraph","content":[{"nodeType":"text","value":"'"$ONE"' See "},
			{"nodeType":"hyperlink","uri":"https://example.org/plan","content":[{"nodeType":"text","value":"the plan"}]},
			{"nodeType":"text","value":"."}]},
		{"nodeType":"image","caption":"'"$OTHER"'"},
		{"nodeType":"heading-2","content":[{"nodeType":"text","value":"Fares"}]},
		{"nodeType":"unordered-list","content":[
			{"nodeType":"list-item","content":[{"nodeType":"text","value":"'"$TWO"'"}]},
			{"nodeType":"list-item","content":[{"nodeType":"text","value":"'"$THREE"'"}]}]}]}}' >page.html
	same "$(wash-density -p markdown page.html)" \
		"$ONE See [the plan](https://example.org/plan)."$'\n\n## Fares\n\n'"- $TWO"$'\n'"- $THREE"
}

@test "React's stream is read across its pieces and references" {
	shell '<script>self.__next_f.push([1,"2:T'"$(printf %x ${#TWO}),$TWO"'1:[\"$\",\"article\",null,{\"children\":[[\"$\",\"p\",null,{\"children\":\"'"${ONE:0:40}"'"])</script>
		<script>self.__next_f.push([1,"'"${ONE:40}"'\"}],[\"$\",\"p\",null,{\"children\":\"'\$2'\"}],\"'\$L3'\"]}]\n3:[\"$\",\"p\",null,{\"children\":\"'"$THREE"'\"}]\n"])</script>' >page.html
	same "$(wash-density -p text page.html)" "$STORY"
}

@test "Nuxt's flat array, JavaScript's literals and JSON in a string are read" {
	shell '<script type=application/json>[["ShallowReactive",1],{"title":2,"body":3},"Ferry stays",[4,5,6],"'"$ONE\",\"$TWO\",\"$THREE"'"]</script>' >flat.html
	shell "<script>window.__NUXT__=(function(a){return {data:[{story:{draft:a,text:'$ONE\\n$TWO\\x0a$THREE'}}]}}(false))</script>" >literal.html
	shell '<script>window.state=JSON.parse("{\"story\":{\"text\":\"'"$ONE\\\\n$TWO\\\\n$THREE"'\"}}")</script>' >string.html
	for page in flat literal string; do
		same "$(wash-density -p text $page.html)" "$STORY"
	done
}

@test "references that lead in a circle end" {
	shell '<script>s={"Post:1":{"title":"Ferry stays","body":[{"__ref":"Part:1"},{"__ref":"Part:2"},{"__ref":"Post:1"}]},
		"Part:1":{"text":"'"$ONE $TWO"'","post":{"__ref":"Post:1"}},"Part:2":{"text":"'"$THREE"'"}}</script>' >page.html
	same "$(wash-density -p text page.html)" "$ONE $TWO"$'\n\n'"$THREE"
}

@test "a shell whose data is no article stays a wall, with one hint for all" {
	next_data '{"i18n":{"cookies":"'"$ONE $TWO $THREE"'"}}' >page.html
	run --separate-stderr wash-density -p page_type page.html page.html
	same "$output" $'wall\nwall'
	same "$(grep -c -e --render <<<"$stderr")" 1
}

@test "a page that shows its story is not read from its data" {
	{
		echo "<h1>New roof</h1><p>$OTHER</p>"
		next_data '{"post":{"body":"'"$ONE $TWO $THREE $ONE"'"}}' | sed 's/Ferry stays/New roof/'
	} >page.html
	same "$(wash-density -p text page.html)" "$OTHER"
}
