#!/usr/bin/env bats
# wash-density keeps whole units, ends where the story does, and names the page's type.
load common

A='The swimming baths will close for a month in spring, the council said on Friday, so that the roof can be mended before another winter of leaks.'
B='Clubs that train there have been offered evening hours at the school pool, although it is shorter and has no room for anyone who comes to watch.'
C='The work will cost ninety thousand, most of it for scaffolding, and the builders expect to find more rot once the old slates have come off.'
OTHER='<p>Bees were late to leave their hives this year, keepers say, because the wind stayed in the east until the middle of April and kept the days cold.
<p>The first honey will not be ready before July, and there will be less of it than usual, so prices at the market are likely to go up by a fifth.'

# story INSIDE [AFTER [HEAD]]
story() {
	cat <<-END
		<!DOCTYPE html><title>Baths to close for repairs</title>${3-}
		<nav><a href=/>Home</a> <a href=/town>Town</a> <a href=/sport>Sport</a></nav>
		<main><article><h1>Baths to close for repairs</h1>
		<div class=text><p>$A<p>$B$1</div></article>${2-}</main>
	END
}

# gives HTML TEXT...
gives() {
	local text part
	text=$(wash-density -p text <<<"$1")
	for part in "${@:2}"; do holds "$text" "$part"; done
}

kind_of() {
	wash-density | jq -c '[.page_type, .confidence < 0.5, .paywalled]'
}

@test "a table of links and a list with one stay whole" {
	gives "$(story "<table><tr><th>Club<th>Night<tr><td><a href=/o>Otters</a><td>Mon
		<tr><td><a href=/s>Seals</a><td>Thu</table><p>$C")" $'Club\tNight' $'Seals\tThu'
	gives "$(story "<ul><li>$C<li><a href=/m>Map</a></ul>")" Map
}

@test "what a sentence introduces stays, and related links do not" {
	links='<ul><li><a href=/a>Hill Road pool</a><li><a href=/b>The lido</a></ul>'
	gives "$(story "<p>$C<p>Season tickets can be used at these places:</p>$links")" 'The lido'
	same "$(story "<p>$C<p>Read also:</p>$links" | wash-density -p text | grep -c lido)" 0
}

@test "every tab, an embedded post and a note stay" {
	gives "$(story "<div role=tabpanel><pre>open 9</pre></div><div role=tabpanel hidden><pre>shut 5</pre></div>
		<p>$C")" 'open 9' 'shut 5'
	gives "$(story "<div class=social-embed><blockquote class=instagram-media><p>Last lengths of the season, and the water is lovely.</p>
		<a href=https://example.org/p/1>Otters</a></blockquote></div><p>$C")" 'Last lengths'
	gives "$(story "<p>$C<sup><a href=#n1>1</a></sup>" '<footer><ol><li id=n1>Before tax.</ol></footer>')" 'Before tax.'
}

@test "an id that is made from a heading gives no role" {
	gives "$(story "<div id=cookie-sales><h2>2. Cookie sales</h2><p>$C</div>")" 'Cookie sales' "$C"
}

@test "another story and the terms of republishing stay out" {
	same "$(story "<p>$C" "<article><h1>A slow start for bees</h1><div class=text>$OTHER</div></article>" |
		wash-density -p text | tail -n 1)" "$C"
	same "$(story "<p>$C</p><div class=reprint>$OTHER</div>" | wash-density -p text | tail -n 1)" "$C"
}

@test "a manual keeps its lists of links, and loses its navigation" {
	text=$(wash-density -p text <<-END
		<meta name=generator content="Sphinx 7"><title>Pumps</title>
		<nav><a href=/>Start</a> <a href=/i>Index</a> <a href=/s>Search</a></nav>
		<main><h1>Pumps</h1><p>$A</p><div class=toc><a href=a>Priming</a><br><a href=b>Seals</a><br>
		<a href=c>Draining</a></div><nav><a href=n>Onward</a></nav></main>
	END
	)
	same "$(tr -s '\n' ' ' <<<"$text")" "$A Priming Seals Draining "
}

@test "a manual loses its links to the chapters beside it" {
	lacks "$(story "<p>$C</p><div class=prev-next-area><a href=a.html><p>previous<p>Slates</a></div>" '' \
		'<meta name=generator content=Sphinx>' | wash-density -p text)" Slates
}

@test "walls are named, and a story about one is not" {
	same "$(kind_of <<<'<title>One second</title><h1>One second</h1><p>We are checking that your browser is not a bot.
		Please enable cookies, and this page will reload.')" '["wall",true,null]'
	same "$(kind_of <<<'<title>Anmelden</title><h1>Anmelden</h1><form><label>Benutzername</label><input>
		<label>Passwort</label><input type=password><button>Anmelden</button></form>')" '["wall",true,null]'
	same "$(kind_of <<<'<title>Shop</title><div id=app></div><script src=app.js></script>')" '["wall",true,null]'
	same "$(story "<p>The council's website showed an error page on Friday, and its CAPTCHA failed." | kind_of)" \
		'["article",false,null]'
}

@test "a story is paywalled only if the rest is missing" {
	paid='<script type=application/ld+json>{"@type":"NewsArticle","isAccessibleForFree":false}</script>'
	same "$(story '' '' "$paid" | wash-density -p paywalled)" true
	same "$(story '</p><div class=c-paywall><a href=/buy>See our offers</a></div>' | wash-density -p paywalled)" true
	same "$(story "$(for n in {1..14}; do echo "<p>$n $C"; done)" '' "$paid" | wash-density | jq .paywalled)" null
}

@test "folded answers that close the story stay, with their questions" {
	gives "$(story "<p>$C</p><details><summary>Why now?</summary><p>It leaks.</details>
		<details><summary>Who pays</summary>The town does.</details>")" 'Who pays' 'The town does.'
}

@test "a story of one sentence is no wall where its URL has its title" {
	same "$(wash-density -u https://example.com/news/parser-is-mended -p page_type \
		<<<'<title>Parser is mended</title><h1>Parser is mended</h1><p>We fixed an error, and added a timeout.')" article
}

@test "a server's error is a wall, even at a story's URL" {
	local message
	for message in '<b>Fatal error</b>: Call to undefined function in <b>/www/page.php</b> on line <b>7</b>' \
		'<title>Town Post</title><h1>Sorry</h1><p>We are working on the site, and will be back soon.'; do
		same "$(wash-density -u https://example.com/news/baths-to-close-for-repairs -p page_type <<<"$message")" wall
	done
}
