# wash-fetch: forms, cookies, and what the cache makes of them.
# shellcheck disable=SC2154 # bats sets $stderr
load common
load fetch

# jar FILE VALUE
jar() {
	printf '127.0.0.1\tFALSE\t/\tFALSE\t0\tid\t%s\n' "$2" >"$1"
}

cookies() {
	asked 'map(.headers.cookie // "-" | split("; ") | sort | join("+")) | join(" ")'
}

@test "-d posts to the arguments only, and its session serves standard input" {
	echo 'to=/page-home&header=Set-Cookie:sid=1' >www/login.script
	printf 'pass=x%%26y\r\n' >secret
	fetch -d user=me -d @secret -p url "$A/login" "$A/login" - <<<"$A/page2"
	same "$status $(sorted <<<"$output")" '0 /page-home /page2'
	same "$(asked 'map([.method, .path, .body, .headers.cookie] | join(" ")) | join(",")')" \
		'POST /login user=me&pass=x%26y ,GET /page-home  sid=1,GET /page2  sid=1'
	same "$(asked '.[0].headers["content-type"]')" application/x-www-form-urlencoded
	run -2 wash-fetch -d a=b <<<"$A/page"
	holds "$output" 'only to URLs that are arguments'
}

@test "a form is never posted twice" {
	fetch -d a=b --timeout 5s "$A"/page1?{status=503,fault=reset,fault=cut,delay=90,'status=307&to=/page2'}
	same "$status$output $(asked length)" '1 5'
	holds "$stderr" "to be posted again, to $A/page2"
}

@test "a form may lead back to its own URL" {
	echo 'to=/page&times=1' >www/page.script
	fetch -d a=b -p url "$A/page"
	same "$status $output $(asked 'map(.method)')" "0 $A/page "'["POST","GET"]'
}

@test "-c saves a private jar that curl reads, and -b reads curl's" {
	fetch -b jar -c jar "$A/page1?header=Set-Cookie:a=1%3BHttpOnly" "$B/page2?header=Set-Cookie:b=2"
	same "$status $(stat -c %a jar)" '0 600'
	: >requests
	curl -s -b jar -c theirs "$A/page?header=Set-Cookie:c=3" "$B/page" >out
	fetch -b theirs -c jar "$A/page?header=Set-Cookie:a=%3BMax-Age=0"
	fetch -b jar "$A/page"
	same "$(cookies)" 'a=1 b=2 a=1+c=3 c=3'
	run -2 wash-fetch -c missing/jar "$A/page"
}

@test "-c adds to a log that is its output, and follows a link to a new file" {
	echo first >log
	wash-fetch -c /dev/fd/1 -p url "$A/page?header=Set-Cookie:a=1" >>log
	same "$(grep -o -e ^first -e ^http -e Netscape log | LC_ALL=C sort -u | xargs)" 'Netscape first http'
	ln -s new link
	fetch -c link "$A/page?header=Set-Cookie:a=1"
	[[ -L link && -s new ]]
}

@test "a cookie's domain may have capitals" {
	printf 'LocalHost\tFALSE\t/\tFALSE\t0\tsid\t9\n' >jar
	fetch -b jar "${A/127.0.0.1/localhost}/page"
	same "$(cookies)" sid=9
}

@test "cookies last for the run only with -b, -c or -d" {
	for option in --json -bx=1 -cjar; do
		fetch "$option" --max-pages 1 "$A/nothing?header=Set-Cookie:s=1" "$A/page"
	done
	same "$(cookies)" '- - x=1 s=1+x=1 - s=1'
}

@test "a cookie that the server renews replaces the one that was given" {
	fetch -b 'sid=old; x=1' "$A/a?to=/page&header=Set-Cookie:sid=new"
	same "$(cookies)" 'sid=old+x=1 sid=new+x=1'
}

@test "-b may be repeated, and a path is never sent as a cookie" {
	mkdir -p dir/a=b
	jar dir/a=b/jar one
	printf '\xef\xbb\xbf# Mine\r\n\r\n127.0.0.1\tFALSE\t/\tFALSE\t0\tw\t2\r\n' >windows
	fetch -b dir/a=b/jar -b x=a/b -b windows -b y=2 "$A/page"
	same "$(cookies)" id=one+w=2+x=a/b+y=2
	echo '[{"name":"id","value":"secret"}]' >export.json
	for file in dir/a=b/missing dir missing export.json; do
		run -2 wash-fetch -b "$file" "$A/page"
	done
	holds "$output" 'export.json: line 1: not a cookie'
	same "$(asked length)" 1
}

@test "the cache goes by a jar's contents and by Vary" {
	echo 'header=ETag:1&header=Vary:User-Agent&header=Set-Cookie:t=secret' >www/page1.script
	echo 'header=ETag:1&header=Vary:*' >www/page2.script
	for user in ann ann bob; do
		jar jar "$user"
		fetch --cache cache -b jar "$A/page1"
	done
	for agent in one one two; do fetch --cache cache -A "$agent" "$A/page1"; done
	for _ in 1 2; do fetch --cache cache "$A/page2"; done
	same "$(asked 'map(.headers["if-none-match"] // "-") | join("")')" '-1--1---'
	lacks "$(cat cache/*)" secret
}

@test "several URLs that end at one login or consent page are reported" {
	echo '<form><input type="password"></form>' >www/members
	fetch "$A"/{a,b,c}?to=/members "$A/d?to=/consent/page%3Fn="{1,2} "$A"/{f,g}?to=/page "$A/h?to=/login/page"
	holds "$stderr" "3 URLs led to $A/members, which looks like a login or consent page"
	holds "$stderr" "2 URLs led to $A/consent/page,"
	same "${#stderr_lines[@]}" 2
}

@test "a paged shop behind a login comes out whole" {
	echo 'to=/shop1&header=Set-Cookie:sid=1' >www/login.script
	for page in 1 2 3; do
		{
			echo '<a href=/logout>Log out</a><main><ul>'
			for item in "$page"{1..4}; do
				echo "<li class=item><h3><a href=/item$item>Rope no. $item</a></h3><p class=price>\$$item.50</p>"
				echo "<h1>Rope no. $item</h1>" >"www/item$item"
				echo 'to=/login&unless=Cookie' >"www/item$item.script"
			done
			echo '</ul></main>'
			((page == 3)) || echo "<nav class=pagination><a href=/shop$((page + 1))>Next page</a></nav>"
		} >"www/shop$page"
		echo 'to=/login&unless=Cookie' >"www/shop$page.script"
	done
	wash-fetch -i 0 -d 'user=me&pass=x' -c jar --next "$A/login" >listing
	same "$(wash-select --rows -p price <listing | sorted)" "$(printf '%s.5\n' {1..3}{1..4} | sorted)"
	wash-select --rows <listing | wash-fetch -i 0 -b jar | wash-select h1 -p text >names
	same "$(sorted <names)" "$(printf 'Rope no. %s\n' {1..3}{1..4} | sorted)"
}

@test "a cookie file of many sites is kept whole, and of two for one cookie the later" {
	{
		printf 'site%d.example\tFALSE\t/\tFALSE\t0\tid\told\n' {1..20000}
		printf '.example.org\tTRUE\t/\tFALSE\t0\tid\told\n'
		echo 'Set-Cookie: id=new; domain=example.org; path=/'
		printf 'site7.example\tFALSE\t/\tFALSE\t0\tid\tnew\n'
	} >jar
	wash-fetch -b jar -c jar </dev/null
	same "$(grep -c 'old$' jar) $(grep 'new$' jar | cut -f1 | sorted)" '19999 .example.org site7.example'
}
