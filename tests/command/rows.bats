#!/usr/bin/env bats
# wash-select --rows, the options of --suggest, and the link of any row.
# shellcheck disable=SC2016 # dollars are prices here
# shellcheck disable=SC2154 # `run` sets $stderr
load common
load site

# page MAIN [HEAD]: a page with a menu, a sidebar and a footer around MAIN.
page() {
	local links
	links=$(for name in Home News Sale Help About Contact; do
		printf '<li><a href=/%s>%s</a>' $name $name
	done)
	jq -cn --arg html "<html lang=en-GB><head>${2:-}</head><nav><ul>$links</ul></nav>
		<main>$1</main><footer><ul>$links</ul></footer>" \
		'{url: "https://a.test/list/", visited: "2026-03-10T12:00:00Z", $html}'
}

# each FORMAT VALUE...: the format for each value, in which @N is its number.
each() {
	local format=$1 n=0 value item
	for value in "${@:2}"; do
		item=${format//@N/$((++n))}
		printf '%s' "${item//@V/$value}"
	done
}

rows() { wash-select --rows -p "$@" | tr '\t\n' '|;'; }

GOODS=('Blue kettle' 'Iron frying pan' 'Six tea cups' 'Oak board')
STORIES=('Tide mill turns again after sixty years' 'Chapel roof is saved by a late gift'
	'Frost takes a third of the pear crop')

shop() {
	page "<h1>Kitchen</h1><ul>$(each '<li class=tile><span class=badge>New</span>
		<a href=/p/@N><img src=/i/star.png width=16 height=16><img src=/blank.gif data-src=/i/@N.jpg></a>
		<a class=brand href=/brand/acme>Acme</a><div class=name><a href=/p/@N>@V</a></div>
		<div class=price><del>£@N0.00</del> <ins>£@N<sup>99</sup></ins></div>
		<p>Free delivery over £0.50</p><span>(@N2 reviews)</span>
		<button>Add to basket</button>' "${GOODS[@]}")</ul>"
}

@test "a shop's rows have the price to pay and the real picture" {
	same "$(shop | wash-select --rows | sed -n 2p)" \
		'{"title":"Iron frying pan","href":"https://a.test/p/2","image":"https://a.test/i/2.jpg","price":2.99,"currency":"GBP","text":"New","source":"https://a.test/list/"}'
	same "$(shop | rows price)" '1.99;2.99;3.99;4.99;'
}

@test "a selector chooses the items, and --field adds or overrules columns" {
	same "$(shop | rows title,price,brand 'li.tile:nth-child(n+3)' -f price:number=del -f brand=.brand)" \
		'Six tea cups|30|Acme;Oak board|40|Acme;'
}

@test "--suggest prints options that give the same columns" {
	options=$(shop | wash-select --suggest -n1 -p options)
	same "$(shop | eval "wash-select $options -p title,href,image,price")" \
		"$(shop | wash-select --rows -p title,href,image,price)"
}

@test "a page's class names stay text in suggested options" {
	list=$(each "<div class=\"it's\$(date)\"><a href=/@N>@V</a></div>" "${STORIES[@]}")
	options=$(page "$list<div><a href=/>Back</a></div><section><div>x</div></section>" | wash-select --suggest -p options)
	while read -r line; do
		eval "set -- $line"
		holds "$(page "$list<div><a href=/>Back</a></div><section><div>x</div></section>" | wash-select --suggest -p selector)" "$1"
	done <<<"$options"
}

@test "a news front has its lead story, and each story's date and author" {
	lead='<div class=hero><h2><a href=/2026/ferry-will-run-all-winter>Island ferry will run all winter</a></h2>
		<p>The council has found the money.</p></div>'
	page "$lead<div>$(each '<article><a rel=tag href=/tag/local>Local</a>
		<h3><a href=/2026/story-of-the-day-@N>@V</a></h3><p>What happened on day @N.</p>
		<span class=byline>By <a rel=author href=/by/ann>Ann Reed</a></span>
		<time datetime=2026-03-0@N>@N March</time><a href=/2026/story-of-the-day-@N#c>@N comments</a>
		<a href=/2026/story-of-the-day-@N>Read more</a></article>' "${STORIES[@]}")</div>" >in.json
	same "$(rows href in.json)" \
		"https://a.test/2026/ferry-will-run-all-winter;$(each 'https://a.test/2026/story-of-the-day-@N;' 1 2 3)"
	same "$(rows title,published,author,text -s pear in.json)" \
		"${STORIES[2]}|2026-03-03|Ann Reed|What happened on day 3.;"
}

@test "a job's title need not be its link, and its age is a date" {
	page "<table><tr><th>Role<th>Firm<th>Posted<th>$(each '<tr><td><b class=job-title>@V</b><td>Firm @N, Leeds
		<td>@N days ago<td><a href=/apply?id=@N>Apply</a>' Welder 'Night baker' 'Harbour pilot')</table>" >in.json
	same "$(rows title,href,published,text in.json | cut -d';' -f2)" \
		'Night baker|https://a.test/apply?id=2|2026-03-08|Firm 2, Leeds'
}

@test "a day later, nothing in a row has changed" {
	jobs() {
		page "<ul>$(each "<li><h3><a href=/job/@N>@V</a></h3><p>Firm @N</p><span>$1</span> <i>$2 views</i>" \
			Welder 'Night baker' 'Harbour pilot')</ul>" | jq -c ".visited = \"2026-03-$3T08:00:00Z\""
	}
	same "$(jobs 8d 120 10 | rows published,text -n1)" '2026-03-02|Firm 1;'
	same "$(jobs 9d 187 11 | wash-select --rows)" "$(jobs 8d 120 10 | wash-select --rows)"
}

@test "an item may be a run of siblings" {
	page "<h1>Blog</h1>$(each '<h2><a href=/post/@N>@V</a></h2><p class=date>@N March 2026</p>
		<p>The start of post @N, which goes on for a good while longer.</p>' "${STORIES[@]}")" >in.json
	same "$(rows title,published,text in.json | cut -d';' -f3)" \
		"${STORIES[2]}|2026-03-03|The start of post 3, which goes on for a good while longer."
	page "<dl>$(each '<dt><a href=/paper/@N>No. 2603.0@N</a><dd><div class=title><b>Title:</b> @V</div>
		<div>Pages @N to 9 of the proceedings of the society</div>' "${STORIES[@]}")</dl>" >in.json
	same "$(rows title,href -n1 in.json)" "${STORIES[0]}|https://a.test/paper/1;"
}

@test "search results keep their own links and snippets" {
	page "<p>3 results</p><ol>$(each '<li><a href=https://site@N.test/x><cite>site@N.test</cite><h3>@V</h3></a>
		<p>A snippet with <b>the</b> word in it, which cost $5 million to write, or so they say.</p>' "${STORIES[@]}")</ol>" >in.json
	same "$(rows title,href,price,text -n1 in.json)" \
		"${STORIES[0]}|https://site1.test/x||site1.test A snippet with the word in it, which cost \$5 million to write, or so they say.;"
}

@test "a list is found inside sections, once, and not in the questions below it" {
	cards() { each "<div class=\"card $1\"><a href=/$2@N><img src=/$2@N.jpg><h3>@V $2</h3></a><b>€@N,50</b></div>" "${GOODS[@]}"; }
	questions=$(each '<details><summary><h3>How long does order @N take to come?</h3></summary>
		<p>It takes a few days, and <a href=/help>our help pages</a> say much more about that.</details>' 1 2 3 4 5)
	page "<section><h2>Red</h2>$(cards wide red)</section><section><h2>Green</h2>$(cards wide green)
		<div hidden>$(cards narrow green)</div></section>$questions" >in.json
	same "$(rows price in.json)" '1.5;2.5;3.5;4.5;1.5;2.5;3.5;4.5;'
}

@test "structured data fills gaps, and is the list where the page shows none" {
	data="<script type=application/ld+json>{\"@type\":\"ItemList\",\"itemListElement\":[$(each \
		'{"@type":"ListItem","item":{"@type":"Product","name":"@V","url":"/p/@N","image":"/i/@N.jpg",
		"offers":{"price":"@N.50","priceCurrency":"EUR"}}},' "${GOODS[@]}")null]}</script>"
	wanted='Blue kettle|https://a.test/p/1|https://a.test/i/1.jpg|1.5|EUR;'
	same "$(page '<div id=app></div>' "$data" | rows title,href,image,price,currency -n1)" "$wanted"
	same "$(page "$(each '<h2><a href=/p/@N>@V</a></h2>' "${GOODS[@]}")" "$data" |
		rows title,href,image,price,currency -n1)" "$wanted"
}

@test "a picture that every item has is no item's" {
	same "$(page "$(each '<div><img src=/wait.png><a href=/@N>@V</a></div>' "${GOODS[@]}")" | rows image)" ';;;;'
}

@test "menus are not taken for a list" {
	run --separate-stderr wash-select --rows <(page '<h1>Loading</h1>')
	same "$output" ''
	holds "$stderr" 'no page has a list'
}

cards() {
	page "$(each '<div class=card><a href=/category/local>Local</a><h2><a href=/story/@N>@V</a></h2></div>' "${STORIES[@]}")"
}

@test "a row's link is its title's, whatever the columns are called" {
	same "$(cards | wash-select .card -f name=h2 -n1 -p href)" https://a.test/story/1
	same "$(page '<p><a href=/a>A</a> <a href=/b><i>B</i></a>' | wash-select p -f title=i -p href)" https://a.test/b
	same "$(page '<p><a href=/a>A</a> <a href=/b>Something longer</a>' | wash-select p -f x=a -p href)" https://a.test/a
}

@test "rows that version 1 stored with their category's link are not added again" {
	for title in "${STORIES[@]::2}"; do
		jq -cn --arg title "$title" '{$title, href: "https://a.test/category/local",
			source: "https://a.test/list/", first_seen: "2026-01-01T00:00:00Z"}'
	done >archive
	cp archive before
	for _ in 1 2; do
		cards | wash-select .card -f title=h2 | wash-feed --archive archive -f jsonfeed >feed
		same "$(head -n 2 archive)" "$(<before)"
		same "$(wc -l <archive)" 3
		same "$(jq -r '.items[].id' feed | sort | paste -sd' ')" \
			'https://a.test/category/local https://a.test/story/3'
	done
}

@test "a shop's rows lead to its products, and both go into one database" {
	mkdir -p site/p
	shop | jq -r .html >site/index.html
	for n in 1 2 3 4; do
		mkdir site/p/$n
		echo "<h1>${GOODS[n - 1]}</h1><p class=price>£$n.49<p>SKU: K-10$n<button>Add to cart</button>" >site/p/$n/index.html
	done
	serve_folder site
	wash-fetch -i 0 "$SITE/" | wash-select --rows | wash-fetch -i 0 |
		wash-select --product --keep | wash-feed -o shop.sqlite
	same "$("$PYTHON" -c 'import sqlite3; print(*sqlite3.connect("shop.sqlite").execute(
		"select title, price, sku, text, image like ? from records where price > 4", ["%/i/4.jpg"]))')" \
		"('Oak board', 4.49, 'K-104', 'New', 1)"
}

@test "a line of date, author and counter is no part of a row's text" {
	same "$(page "$(each '<div class=k><h2><a href=/b/@N>@V and other news</a></h2>
		<div>@N March 2026 | Author: <a href=/author/ann>Ann Lee</a> · @N comments | 9@N views</div>
		<p>What we learnt | part @N</p></div>' "${GOODS[@]}")" | rows published,author,text -n1)" \
		'2026-03-01|Ann Lee|What we learnt | part 1;'
}

@test "a field looks in each of the unlike siblings that make up an item" {
	page "$(each '<h2><a href=/s/@N>@V</a></h2><p>What the town says of story @N.</p><div><i>x@N</i></div>' \
		"${STORIES[@]}")" >in
	same "$(rows mark,none -f mark=i -f none=u <in 2>/dev/null)" 'x1|;x2|;x3|;'
}

@test "a title is no spoken summary, has no badge, and may be misnamed" {
	same "$(page "$(each '<div class=c><a href=/p/@N>Acme - @V. Colour grey, and only a few left.<!-- --> <!-- -->On sale
		for $@N.50.</a><img src=/@N.jpg><a href=/p/@N><dl><dd>@V<dd>$@N.50</dl></a></div>' "${GOODS[@]}")" |
		rows title -n2)" 'Blue kettle;Iron frying pan;'
	same "$(page "$(each '<a class=c href=/p/@N><h2>@V<span class=badge> sale</span></h2></a>' "${GOODS[@]}")" |
		rows title -n1)" 'Blue kettle;'
	same "$(page "$(each '<div class=c><a href=/p/@N><img src=/@N.jpg></a><p>Dark sand number @N</p>
		<a class=product-label href=/p/@N>@V</a><b>$@N.50</b></div>' "${GOODS[@]}")" | rows title -n1)" 'Blue kettle;'
}

@test "a sentence is text, though its class names an icon" {
	same "$(page "$(each '<div><h2><a href=/s/@N>@V</a></h2><i class=icon>star</i>
		<span class=with-icon>What the town has to say about story number @N.</span></div>' "${STORIES[@]}")" |
		rows text -n1)" 'What the town has to say about story number 1.;'
}

@test "the brand's colour does not make a title a brand" {
	same "$(page "$(each '<div><span class="hover:text-brand-500"><a href=/p/@N>@V</a></span>
		<a href=/t/@N>Topic @N</a></div>' "${GOODS[@]}")" | rows title -n1 'main > div')" 'Blue kettle;'
}

# later_page <PAGE: as the third page of wash-fetch --next.
later_page() {
	jq -Rsc '{source: "https://a.test/2", url: "https://a.test/3", status: 200, type: "text/html", part: 3, html: .}'
}

@test "the last page of a listing may have one item" {
	local pager='<div class=pager><a href=/2>Previous</a> <a href=/1>1</a> <a href=/2>2</a> 3</div>'
	same "$(page "<h1>Kitchen</h1><ul><li><a href=/p/9><img src=/i/9.jpg></a><h3><a href=/p/9>Door mat</a></h3>
		<span class=price>£12.00</span><button>Add to basket</button></ul>$pager" | later_page | rows title,href,price)" \
		'Door mat|https://a.test/p/9|12;'
	same "$(page "<h1>News</h1><article><h2><a href=/tide-mill>${STORIES[0]}</a></h2><p>It turns again.</article>$pager" |
		later_page | rows href)" 'https://a.test/tide-mill;'
}

@test "a later page that gives nothing is named, and fails if it is a wall" {
	shop | later_page >pages
	page "<h1>Kitchen</h1><p>$(seq -f 'Our ovens of series %g are made by hand in the north.' 30)" | later_page >empty
	run -0 wash-select --rows -p title < <(cat pages empty)
	holds "$output" 'https://a.test/3: this later page of a chain gave nothing'
	later_page <<<'<title>Just a moment...</title><h1>Checking your browser</h1><p>Enable JavaScript and cookies to continue' >wall
	run -1 wash-select --rows -p title < <(cat pages wall)
	holds "$output" 'https://a.test/3: this looks like a bot check'
}
