# wash-fetch against nginx: TLS, HTTP/2, gzip and --cache.
# shellcheck disable=SC2154 # bats sets $stderr
load common

setup_file() {
	PATH=$PATH:/usr/sbin need_program nginx
	cd "$BATS_FILE_TMPDIR" || return
	mkfifo ports
	"$PYTHON" "$BATS_TEST_DIRNAME/servers/nginx.py" "$PWD" >ports 3>&- &
	export SERVER=$!
	read -r plain secure <ports
	export PLAIN=http://127.0.0.1:$plain SECURE=https://127.0.0.1:$secure
	export CERTIFICATE=$PWD/cert.pem LOG=$PWD/access.log
	unset CURL_CA_BUNDLE SSL_CERT_FILE SSL_CERT_DIR
}

teardown_file() {
	[[ -z ${SERVER-} ]] || kill "$SERVER"
}

setup() {
	cd "$BATS_TEST_TMPDIR" || return
	ln -sfn "$PWD" "$BATS_FILE_TMPDIR/www"
	echo -n '<p>one' >a.html
	: >"$LOG"
}

# nginx logs after it answers, so one more answer shows that the log is whole.
logged() {
	wash-fetch --no-robots "$PLAIN/end" 2>/dev/null
	grep a.html "$LOG" | cut -d' ' -f"$1" | paste -sd ' '
}

@test "TLS is verified" {
	run -1 wash-fetch "$SECURE/a.html"
	holds "$output" certificate
	run -1 wash-fetch --cacert "$CERTIFICATE" "${SECURE/127.0.0.1/localhost}/a.html"
	holds "$output" localhost
	same "$(logged 2)" ''
}

@test "an empty CURL_CA_BUNDLE is unset, and SSL_CERT_DIR works" {
	mkdir trusted
	cp "$CERTIFICATE" trusted
	openssl rehash trusted
	CURL_CA_BUNDLE='' SSL_CERT_FILE=$CERTIFICATE run -0 wash-fetch "$SECURE/a.html"
	CURL_CA_BUNDLE='' SSL_CERT_DIR=trusted run -0 wash-fetch "$SECURE/a.html"
}

@test "HTTP/2 and gzip are used" {
	run -0 wash-fetch -i 0 --cacert "$CERTIFICATE" -p html "$SECURE"/gzip/a.html?{1..20}
	same "${#lines[@]} $(sort -u <<<"$output")" '20 <p>one'
	holds "$(logged 1,4)" 'HTTP/2.0 gzip'
	same "$(SSL_CERT_FILE=$CERTIFICATE wash-fetch -p html "$SECURE/a.html")" '<p>one'
}

@test "large pages all arrive on HTTP/2 too" {
	seq 1000000 >big.html
	wash-fetch -i 0 --cacert "$CERTIFICATE" "$SECURE"/big.html?{1..5} |
		jq -j .html | cmp - <(cat big.html{,,,,})
}

@test "the guard covers an HTTP/2 connection that is shared" {
	run -1 --separate-stderr wash-fetch -i 0 --cacert "$CERTIFICATE" -p url <<-END
		{"url":"$SECURE/a.html?1"}
		{"href":"$SECURE/a.html?2","source":"https://example.com/"}
		{"url":"$SECURE/a.html?3"}
	END
	same "${#lines[@]} $(logged 3)" '2 200 200'
	holds "$stderr" 'a.html?2: refused'
}

@test "--cache revalidates by ETag or date, and sees a change" {
	for folder in gzip undated; do
		echo -n '<p>one' >a.html
		touch -d 2024-01-01 a.html
		for _ in 1 2; do
			wash-fetch --cache cache -p status,type,lastmod,html "$PLAIN/$folder/a.html"
		done >pages
		same "$(uniq pages)" $'200\ttext/html\t'"$(date -ur a.html +%FT%TZ)"$'\t<p>one'
		echo -n '<p>two' >a.html
		same "$(wash-fetch --cache cache -p html "$PLAIN/$folder/a.html")" '<p>two'
	done
	same "$(logged 3)" '200 304 200 200 304 200'
}

@test "--cache keeps no secret page, mixes no logins, and ignores a damaged entry" {
	wash-fetch --cache cache "$PLAIN/secret/a.html" >/dev/null
	same "$(ls cache)" ''
	wash-fetch --cache cache "$PLAIN/a.html" >/dev/null
	truncate -s -1 cache/*
	same "$(wash-fetch --cache cache -p html "$PLAIN/a.html")" '<p>one'
	wash-fetch --cache cache -b id=secret "$PLAIN/a.html" >/dev/null
	same "$(logged 3)" '200 200 200 200'
	lacks "$(cat cache/*)" secret
}

@test "an entry in the cache's first format is still read" {
	wash-fetch --cache cache "$PLAIN/a.html" >/dev/null
	entry=$(echo cache/*)
	etag=$(head -1 "$entry" | jq .etag)
	printf '{"wash_cache":1,"key":"%s","content_type":"text/html","content_encoding":null,"etag":%s,"last_modified":null,"size":7}\n<p>kept' \
		"$PLAIN/a.html" "$etag" >"$entry"
	same "$(wash-fetch --cache cache -p html "$PLAIN/a.html")" '<p>kept'
}

@test "two runs can share a cache" {
	seq -f "$PLAIN/a.html?%g" 200 >list
	wash-fetch -i 0 --cache cache -p html <list >one &
	wash-fetch -i 0 --cache cache -p html <list >two
	wait $!
	wash-fetch -i 0 --cache cache -p html <list >three
	same "$(cat one two three | uniq -c | xargs)" '600 <p>one'
	same "$(find cache -type f | wc -l)" 200
}
