#!/usr/bin/env bats
# wash-fetch --render, with the Chromium that is installed.
# shellcheck disable=SC2154 # bats sets $stderr
load common
load fetch

VUE=/usr/share/javascript/vue/vue.min.js

need_browser() {
	[[ -n ${WASH_BROWSER:-} ]] || need_program chromium
}

# app FILE SCRIPT: a shell whose script fills it by calling show().
app() {
	cat >"www/$1" <<-END
		<!doctype html><title>App</title><noscript>Turn on scripts</noscript><div id=app></div>
		<script>const show = html => app.insertAdjacentHTML('beforeend', html); $2</script>
	END
}

shown() {
	wash-select '#app p' -p text <<<"$output" | paste -sd ' '
}

# A folder for the profile, with a path that is short enough to be used.
private_tmp() {
	TMPDIR=$(mktemp -d /tmp/wash-XXXXXX)
	export TMPDIR
}

# within SECONDS COMMAND...: waits for it to succeed.
within() {
	local limit=$((SECONDS + $1))
	until "${@:2}"; do
		((SECONDS < limit)) || return
		sleep 0.1
	done
}

browser_of() {
	pgrep -P "$1" -f remote-debugging-pipe
}

left_nothing() {
	! pgrep -f "$TMPDIR" >/dev/null && rmdir "$TMPDIR" 2>/dev/null
}

was_asked() {
	grep -q "$1" requests
}

@test "without a browser, --render says what to install before it fetches" {
	run -2 env -u WASH_BROWSER PATH=/nowhere "$BUILD/bin/wash-fetch" --render "$A/page"
	holds "$output" "install chromium"
	WASH_BROWSER=/no/such run -2 wash-fetch --render "$A/page"
	holds "$output" "WASH_BROWSER=/no/such"
	same "$(<requests)" ""
}

@test "a browser that does not start is reported with its own words" {
	printf '#!/bin/sh\necho libnss3 is missing >&2\n' >broken
	chmod +x broken
	WASH_BROWSER=$PWD/broken run -2 wash-fetch --render "$A/page"
	holds "$output" "does not start: libnss3 is missing"
}

@test "bad uses of --render and --wait are refused" {
	run -2 wash-fetch --render=maybe "$A/page"
	run -2 wash-fetch --wait p "$A/page"
	holds "$output" "--wait needs --render"
	run -2 wash-fetch --render --wait 'p[' "$A/page"
	echo '<p>saved' >saved.html
	run -2 wash-fetch --render saved.html
	same "$(<requests)" ""
}

@test "a Vue app comes out whole, and its page and its code are fetched once" {
	need_browser
	[[ -f $VUE ]] || skip "libjs-vue is not installed"
	cp "$VUE" www
	echo '[{"name":"Kettle","price":20},{"name":"Théière 茶","price":15}]' >www/items.json
	for n in 1 2 3 4 5 6 7 8; do
		cat >www/shop$n.html <<-'END'
			<div id=app></div><script src=vue.min.js></script><script>
			new Vue({el: '#app', data: {items: []},
				template: '<div id=app><p v-for="i in items">{{i.name}} {{i.price}}</p></div>',
				async created() { this.items = await (await fetch('items.json')).json() }})
			</script>
		END
	done
	fetch --render "$A"/shop{1..8}.html
	same "$status$stderr" 0
	same "$(wash-select '#app p' -p text <<<"$output" | sort | uniq -c | xargs)" "8 Kettle 20 8 Théière 茶 15"
	same "$(asked 'map(select(.path | test("shop"))) | length')" 8
	same "$(asked 'map(select(.path | test("vue"))) | length < 8')" true
}

@test "late requests, dialogs and shadow trees are waited for and read; pictures are not loaded" {
	need_browser
	app index.html "alert(1); confirm(2)
		show('<img src=/a.png><video src=/b.mp4 autoplay></video><x-card><b>slotted</b></x-card>')
		document.querySelector('x-card').attachShadow({mode: 'open'}).innerHTML = '<p>shadow <slot></slot>'
		new FontFace('f', 'url(/c.woff2)').load()
		setTimeout(async () => show(await (await fetch('/page-late?delay=0.7')).text()), 100)"
	fetch --render "$A/"
	same "$(shown)" "shadow slotted page-late"
	lacks "$output" "Turn on scripts"
	same "$(asked_paths)" "/ /page-late?delay=0.7"
}

@test "--render=auto starts no browser for a page with text" {
	echo '<p>plain' >www/plain.html
	WASH_BROWSER=/bin/false fetch --render=auto "$A/plain.html" -p html
	same "$status$output" "0<p>plain"
	need_browser
	app shell.html "show('<p>built')"
	fetch --render=auto "$A/shell.html"
	same "$(shown)" built
}

@test "--wait waits for its element, and fails if that never comes" {
	need_browser
	app index.html "setTimeout(() => show('<p class=late>late'), 1200)"
	fetch --render --wait .late "$A/"
	same "$(shown)" late
	fetch --render --wait .never --timeout 3s "$A/"
	same "$status$output" 1
	holds "$stderr" "--wait .never"
}

@test "a page that is cut short, or whose data fails, is marked" {
	need_browser
	app busy.html "show('<p>so far'); fetch('/page?fault=drip')"
	app failed.html "fetch('/page?status=501')"
	fetch --render --timeout 4s -p truncated "$A/busy.html"
	same "$output" true
	holds "$stderr" "busy.html: still loading"
	fetch --render -p truncated "$A/failed.html"
	same "$output" true
	holds "$stderr" "HTTP 501"
}

@test "a script's redirect is followed, and a crawl follows the links that scripts make" {
	need_browser
	app index.html "location.replace('/home.html')"
	app home.html "show('<p><a href=/' + 'leaf.html>more</a>')"
	app leaf.html "show('<p>leaf')"
	fetch --render --crawl "$A/"
	same "$(jq -r '.url, .requested' <<<"$output" | sed "s|$A||" | xargs)" "/home.html / /leaf.html null"
}

@test "routes in the fragment are different pages" {
	need_browser
	app index.html "show('<p>story ' + location.hash.slice(8))"
	fetch --render "$A/#/story/1" "$A/#/story/2"
	same "$(wash-select '#app p' -p source,text <<<"$output" | sort | xargs)" "$A/#/story/1 story 1 $A/#/story/2 story 2"
}

@test "routes are crawled, resumed and paged, and each row gets its own" {
	need_browser
	app index.html "const n = +location.hash.slice(2)
		show('<p>' + n + '</p><a href=#/logout></a>' + (n < 3 ? '<a class=on href=#/' + (n + 1) + '>on</a>' : ''))"
	fetch --render --wait p --crawl --max-pages 2 "$A/"
	echo "$output" >pages
	fetch --render --wait p --crawl --skip pages "$A/"
	same "$(shown)" '2 3'
	fetch --render --wait p --next=.on "$A/#/1"
	same "$(shown)" '1 2 3'
	fetch --render --wait p < <(printf '{"n":%s,"href":"%s"}\n' 1 "$A/#/1" 2 "$A/#/2" 3 "$A/a?to=/#/3")
	same "$(jq -r '"\(.n)\(.html | scan("<p>([0-9])")[0])"' <<<"$output" | sorted)" '11 22 33'
}

@test "cookies that a page or its requests set go on to the next page, and to the jar" {
	need_browser
	app gate.html "document.cookie = 'passed=1'; location = '/first.html'"
	app first.html "fetch('/page-token?header=Set-Cookie:token=2').then(() => show('<a href=/page-last>on</a>'))"
	echo 'to=/gate.html&unless=Cookie' >www/first.html.script
	fetch --render --next=a "$A/first.html"
	same "$status $(asked '.[-1] | .path, (.headers.cookie | split("; ") | sort[])' | xargs)" '0 /page-last passed=1 token=2'
	fetch --render -b given=3 -c jar "$A/gate.html"
	same "$(cut -s -f 6,7 jar | sort | xargs)" 'passed 1 token 2'
}

@test "links follow the URL that a script has set, and the page's character set" {
	need_browser
	app index.html "history.replaceState(0, '', '/en/'); show('<a href=page?q=\u00e9>on</a>')"
	echo 'header=Content-Type:text/html%3Bcharset=latin1' >www/index.html.script
	fetch --render --crawl "$A/"
	same "$(asked_paths)" '/ /en/page?q=%E9'
}

@test "a form that a script submits is not posted, and the page is marked" {
	need_browser
	app index.html "show('<form method=post action=/page></form>'); document.forms[0].submit()"
	fetch --render -p truncated "$A/"
	same "$output $(asked_paths)" 'true /'
	holds "$stderr" 'form was not posted'
}

@test "a page's requests obey robots.txt, and take secrets only to its own host" {
	need_browser
	printf 'User-agent: *\nDisallow: /page-no\n' >www/robots.txt
	app index.html "document.cookie = 'own=1'; show('<p>' + document.cookie)
		fetch('/page-no'); fetch('/page-own'); fetch('$B/page-other', {credentials: 'include'})
		fetch('/page-away?to=$C/page-moved', {credentials: 'include'})"
	fetch --render -b id=secret -H 'X-Key: secret' "$A/"
	same "$(shown)" own=1
	same "$(asked 'map(select(.headers | tostring | test("secret")) | .path | sub("[?].*"; ""))[]' | sorted)" "/ /page-away /page-own"
	same "$(asked 'map(select(.path == "/page-own"))[0].headers | .cookie, .["x-key"]' | xargs)" "id=secret; own=1 secret"
	same "$(asked 'map(select(.host != "127.0.0.1") | .path)[]' | sorted)" "/page-moved /page-other"
	lacks "$(asked_paths)" page-no
	holds "$stderr" "robots.txt"
}

@test "a page's requests go through the proxy" {
	need_browser
	app index.html "fetch('/page-data')"
	fetch --render -x "$A" http://app.localhost/
	same "$(asked 'map(select(.path | test("robots") | not) | .path) | join(" ")')" \
		"http://app.localhost/ http://app.localhost/page-data"
}

@test "a public page's requests, redirects and moves reach no private address" {
	need_browser
	app index.html "const ask = url => fetch(url, {mode: 'no-cors'}).then(() => 'reached', () => 'refused')
		Promise.all([ask('$B/page-data'), ask('/away?to=$C/page-moved'), ask('http://inside.example.com/page-named')])
			.then(results => show('<p>' + results.join(' ')))
		document.head.append(Object.assign(document.createElement('script'), {src: '$B/page-code'}))"
	app leave.html "location = '$D/page-left'"
	# $A is the proxy, which makes its pages public; $B is reached without it.
	export no_proxy=127.0.0.2
	local pages=(--render -x "$A" http://app.example.com/{,leave.html})
	with_names fetch "${pages[@]}"
	same "$status $(shown)" '1 refused refused refused'
	holds "$stderr" "$D/page-left: refused: a page led to this private address"
	same "$(jq -r .host requests | sort -u)" app.example.com
	with_names fetch --allow-private "${pages[@]}"
	same "$status $(shown)" '0 reached reached reached'
	same "$(asked '.[].path | scan("/page-[a-z]*$")' | sort -u | xargs)" '/page-code /page-data /page-left /page-moved /page-named'
}

@test "workers, WebSockets, WebRTC, pop-ups and file: reach nothing" {
	need_browser
	"$PYTHON" "$BATS_TEST_DIRNAME/servers/silent.py" >heard 3>&- &
	local listener=$! port
	within 20 test -s heard
	read -r port <heard
	echo "const reach = () => { fetch('http://127.0.0.1:$port/'); new WebSocket('ws://127.0.0.1:$port/') }; reach()" >www/reach.js
	echo "new WebSocket('ws://127.0.0.1:$port/'); postMessage('<p>worker')" >www/worker.js
	echo "show('<p>read')" >secret.js
	app index.html "new Worker('/worker.js').onmessage = event => show(event.data)
		new SharedWorker('/reach.js'); navigator.serviceWorker.register('/reach.js')
		for (const host of ['127.0.0.1', 'localhost']) {
			new WebSocket('ws://' + host + ':$port/')
			new WebTransport('https://' + host + ':$port/')
			const peer = new RTCPeerConnection({iceServers: [{urls: 'stun:' + host + ':$port'},
				{urls: 'turn:' + host + ':$port?transport=tcp', username: 'a', credential: 'b'}]})
			peer.createDataChannel('a'); peer.setLocalDescription()
		}
		open('http://127.0.0.1:$port/')
		show('<link rel=preconnect href=http://127.0.0.1:$port><iframe src=file://$PWD/secret.js></iframe>')
		document.head.append(Object.assign(document.createElement('script'), {src: 'file://$PWD/secret.js'}))
		fetch('file://$PWD/secret.js').then(() => show('<p>read'))
		setTimeout(() => show('<p id=end>end'), 2000)"
	fetch --render --wait '#end' "$A/"
	kill "$listener"
	same "$(shown)" "worker end"
	same "$(<heard)" "$port"
}

@test "the cache and --warc hold a page's requests too" {
	need_browser
	app index.html "fetch('/page-data?header=ETag:1')"
	fetch --render --cache cache --warc all.warc "$A/"
	fetch --render --cache cache "$A/"
	same "$(asked '.[-1].headers["if-none-match"]')" 1
	grep -aq "WARC-Target-URI: $A/page-data" all.warc
}

@test "a page whose script never ends fails alone" {
	need_browser
	app loop.html "addEventListener('load', () => { for (;;); })"
	app fine.html "show('<p>fine')"
	fetch --render --timeout 10s "$A/loop.html" "$B/fine.html"
	same "$status$(shown)" 1fine
	holds "$stderr" "loop.html: its scripts do not end"
}

@test "a browser that dies or hangs is replaced, and nothing is left of either" {
	need_browser
	for signal in KILL STOP; do
		private_tmp
		app index.html "fetch('/page-$signal?delay=1&times=1').then(() => show('<p>done'))"
		wash-fetch --render --timeout 10s "$A/" >out 3>&- &
		within 60 was_asked "page-$signal"
		kill -s $signal "$(browser_of $!)"
		wait $!
		output=$(<out)
		same "$(shown)" "done"
		within 10 left_nothing
	done
}

@test "a kill leaves no browser and no profile" {
	need_browser
	private_tmp
	app index.html "fetch('/page-slow?delay=20')"
	wash-fetch --render "$A/" >out 3>&- &
	within 60 was_asked page-slow
	same "$(find "$TMPDIR" -maxdepth 1 -name 'wash-browser-*' | wc -l)" 1
	kill -s KILL $!
	within 20 left_nothing
}
