#!/usr/bin/env bats
# What wash-density takes to be a page's body, and how sure it is.
load common

A='The library on Mill Street will stay open until nine on weekdays, the council said on Tuesday, after a year in which visits rose by a third.'
B='Most of the new visitors are pupils, who come for the quiet and the free printing, and who have had to leave at five, just as they settled down.'
C='The longer hours will cost about forty thousand a year, which the council hopes to recover by letting the upstairs hall to choirs and clubs.'
D='A trial begins in October, and the head librarian says she will count heads every evening before asking for the change to be made permanent.'
HEADLINE='Library to stay open late'

# page STORY [AFTER [BEFORE]]
page() {
	cat <<-END
		<!DOCTYPE html><title>$HEADLINE | Example Courier</title><body>${3-}
		<nav><a href=/>Home</a> <a href=/local>Local</a> <a href=/sport>Sport</a></nav>
		<main><article class=story><h1>$HEADLINE</h1>$1</article>${2-}</main>
		<footer><p>Example Courier. All rights reserved.</footer>
	END
}

text_of() {
	page "$@" | wash-density -p text
}

paragraphs() {
	printf '%s\n\n' "$@"
}

# repeat COUNT FORMAT
repeat() {
	# shellcheck disable=SC2046,SC2059
	printf "$2" $(seq "$1")
}

@test "short paragraphs, headings, lists and rows in mid-article stay" {
	text=$(text_of "<p>$A<p>Not all agreed.<p>$B<h2>The cost</h2><p>$C
		<ul><li>Heating<li>Two more staff<li>Cleaning</ul>
		<table><tr><th>Day<th>Closes<tr><td>Monday<td>21:00</table><p>$D")
	for part in 'Not all agreed.' 'The cost' Heating Cleaning $'Monday\t21:00' "$A" "$D"; do
		holds "$text" "$part"
	done
}

@test "adverts, share bars, captions and related links in mid-article go" {
	same "$(text_of "<p>$A<div class=ad-slot>Advertisement</div><p>$B
		<figure><img src=a.jpg><figcaption>The reading room, last winter.</figure><p>$C
		<aside class=related><h3>Read more</h3><a href=/pool>Swimming pool shuts for repairs again</a></aside>
		<p>$D<div class=share><a href=/f>Share on Facebook</a> <a href=/m>Email</a></div>")" \
		"$(paragraphs "$A" "$B" "$C" "$D")"
}

@test "comments and teasers do not outweigh a short article" {
	comments=$(repeat 9 "<li class=comment><b>Reader</b><p>I have gone there for %d years, and I never saw why it should shut so early, when the lights are on for the cleaners anyway.</p><a href=#r>Reply</a>")
	teasers=$(printf '<div class=card><h3><a href=/next>%s</a></h3><p>%s</div>' \
		'Bridge to close for repairs in the spring' 'Drivers face a detour of nine miles while engineers replace the bearings, which were found to be cracked.' \
		'Bakery wins a national prize for its rye' 'Judges praised a loaf that takes three days to make, and queues have formed outside ever since the news broke.' \
		'Rovers sign a keeper from their rivals' 'Supporters were divided on Monday over a transfer that nobody had expected, least of all the player himself.' \
		'Otters are back on the river after decades' 'Volunteers with night cameras have filmed two adults and a cub below the weir, a sign that the water is cleaner.')
	same "$(text_of "<p>$A<p>$B" "<ol id=comments>$comments</ol>")" "$(paragraphs "$A" "$B")"
	same "$(text_of "<p>$A<p>$B" "<section>$teasers</section>")" "$(paragraphs "$A" "$B")"
}

@test "a paragraph that is in the page twice is written once" {
	same "$(text_of "<p>$A<p>$B<p>$A<p>$C")" "$(paragraphs "$A" "$B" "$C")"
}

@test "a body that waits hidden for a script is found" {
	holds "$(text_of "<div style='display:none'><p>$A<p>$B<p>$C<p>$D</div>")" "$C"
}

@test "the posts of a forum thread are its body" {
	posts=$(for text in "$A" "$B" "$C" "$D"; do
		echo "<div class='post message'><div class=postprofile><a href=/u class=username>member</a><br>Posts: 12</div>
			<div class=postbody><div class=content>$text</div><a href=/q>Quote</a></div></div>"
	done)
	text=$(page "<div class='forum thread topic'>$posts</div>" |
		wash-density -u 'https://example.com/forum/viewtopic.php?t=7' -p text)
	holds "$text" "$A"
	holds "$text" "$D"
}

@test "JSON-LD gives the body only where the page does not show it" {
	declared="<script type=application/ld+json>{\"@type\":\"NewsArticle\",\"articleBody\":\"$A\\n$B 1 <2 &amp; so on.\\n$C\\n$D\"}</script>"
	same "$(text_of '<p>Loading…' "$declared")" "$(paragraphs "$A" "$B 1 <2 & so on." "$C" "$D")"
	same "$(text_of "<p>$A<p>$B<p>$C" "$declared")" "$(paragraphs "$A" "$B" "$C")"
}

@test "markup that JSON-LD escapes is still markup" {
	declared="<script type=application/ld+json>{\"@type\":\"NewsArticle\",\"articleBody\":\"$(printf '&lt;p&gt;%s&lt;/p&gt;' "$A" "$B")\"}</script>"
	same "$(text_of '<p>Loading…' "$declared")" "$(paragraphs "$A" "$B")"
}

@test "any end tag makes JSON-LD's body markup" {
	declared="<script type=application/ld+json>{\"@type\":\"NewsArticle\",\"articleBody\":\"<h2>Costs</h2>$A <em>Soon.</em>\"}</script>"
	same "$(text_of '<p>Loading…' "$declared")" "$(paragraphs Costs "$A Soon.")"
}

@test "a list of links under an anchored heading stays, between the story's sections" {
	list=$(for n in 1 2 3 4 5 6; do echo "<li><a href=/wiki/Branch_$n>The branch library of ward $n</a>"; done)
	text=$(text_of "<p>$A<p>$B<h2><span id=Branches>Branches</span></h2><ul>$list</ul><h2>Costs</h2><p>$C<p>$D")
	holds "$text" Branches
	holds "$text" 'ward 6'
}

@test "a section's <h1> is not taken for the headline" {
	text=$(wash-density -p title,text <<<"<title>Courier: $HEADLINE</title><div class=title>$HEADLINE<div><a href=/local>Local</a></div></div>
		<div class=contents><p>$A<p>$B<h1>What it costs</h1><p>$C<h1>The trial</h1><p>$D</div>")
	holds "$text" 'What it costs'
	holds "$text" 'The trial'
}

@test "an icon before the story is not its picture" {
	same "$(page "<p>$A<p>$B" '' '<div><img src=/search/magnifier.svg alt=""></div>' | wash-density | jq .images)" null
}

@test "confidence tells articles from walls, errors and shells" {
	page "<p>$A<p>$B<p>$C<p>$D" | wash-density | jq -e '.confidence > 0.8'
	while read -r html; do
		echo "$html" | wash-density | jq -e '(.confidence < 0.5), .' | head -1 | grep -qx true ||
			{ echo "too sure of: $html" && false; }
	done <<-'END'
		<title>Example</title><div id=root></div><noscript>You need to enable JavaScript to run this app.</noscript>
		<title>Page not found</title><nav><a href=/>Home</a></nav><main><h1>Page not found</h1><p>Sorry, the page that you asked for does not exist. It may have been moved or deleted.<p>Try the search box, or go back to the <a href=/>front page</a>.</main>
		<title>403 Forbidden</title><h1>Forbidden</h1><p>You don't have permission to access this resource.<hr><address>Apache Server at example.com Port 443</address>
		<title>Just a moment...</title><div class=main-content><h1>example.com</h1><p>Verifying you are human. This may take a few seconds.<p>example.com needs to review the security of your connection before proceeding.</div>
		<title>Before you continue</title><main><h1>Before you continue</h1><p>We use cookies and data to deliver and maintain our services, to measure how they are used, and to protect against spam, fraud and abuse.<p>If you choose to accept all, we will also use cookies and data to develop new services and to show you personalised adverts, depending on your settings.<p>You can withdraw your consent at any time in the privacy settings.<form><button>Reject all</button><button>Accept all</button></form></main>
		<title>Beispielblatt</title><div class=content><h1>Wie möchten Sie weiterlesen?</h1><p>Wir und unsere Partner verwenden Cookies und ähnliche Technologien, um Werbung zu personalisieren und unser Angebot zu finanzieren.<p>Ihre Einwilligung können Sie jederzeit mit Wirkung für die Zukunft widerrufen. Details finden Sie in der Datenschutzerklärung.</p><button>Zustimmen und weiter</button></div>
	END
}

@test "--body takes what it names, be that a menu, a caption or part of a line" {
	page "<p>$A <em>Soon.</em><p hidden>$B<figure><figcaption>Shelves</figure>" >page.html
	same "$(wash-density --body nav -p text page.html)" 'Home Local Sport'
	same "$(wash-density --body em -p text page.html)" 'Soon.'
	same "$(wash-density --body 'p[hidden]' -p text page.html)" "$B"
	same "$(wash-density --body 'main, article' -p text page.html)" "$A Soon."
}

@test "the selectors of --explain give the same text when pasted" {
	page "<p>$A<p>$B<div class=\"it's share\"><a href=/f>Share on Facebook</a></div><p>$C" >page.html
	options=$(wash-density --explain page.html | wash-select code -p text | tr '\n' ' ')
	holds "$options" "--body '"
	holds "$options" "--remove '"
	same "$(bash -c "wash-density $options -p text page.html")" "$(paragraphs "$A" "$B" "$C")"
}

@test "--explain shows every block, and of the page nothing but text" {
	page "<p class='\"><img/src=x>'>$A &lt;script>alert(1)&lt;/script><script>alert(2)</script>
		<img src=https://example.com/a.png onerror=alert(3)><p>$B" | wash-density --explain >why.html
	same "$(wash-select 'tr.kept td:last-child' -p text why.html)" "$A <script>alert(1)</script>"$'\n'"$B"
	holds "$(wash-select 'tr.dropped' -p text why.html)" 'menu nav in body Home Local Sport'
	run -1 wash-select 'script, img, link, iframe, [onerror], a:not([href^="#"])' why.html
}
