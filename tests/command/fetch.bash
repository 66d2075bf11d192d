# Starts servers/scripted.py for a file of tests, each of which has its own www
# folder and log. $A to $D are four hosts.
# shellcheck shell=bash
unset no_proxy NO_PROXY CURL_CA_BUNDLE SSL_CERT_FILE SSL_CERT_DIR

setup_file() {
	mkfifo "$BATS_FILE_TMPDIR/port"
	"$PYTHON" "$BATS_TEST_DIRNAME/servers/scripted.py" "$BATS_FILE_TMPDIR/root" \
		>"$BATS_FILE_TMPDIR/port" 3>&- &
	export SERVER=$! PORT
	read -r PORT <"$BATS_FILE_TMPDIR/port"
	export A=http://127.0.0.1:$PORT B=http://127.0.0.2:$PORT
	export C=http://127.0.0.3:$PORT D=http://127.0.0.4:$PORT
}

teardown_file() {
	kill "$SERVER"
}

setup() {
	cd "$BATS_TEST_TMPDIR" || return
	mkdir www
	: >requests
	STARTED=$(date +%s.%N)
	ln -sfn "$BATS_TEST_TMPDIR" "$BATS_FILE_TMPDIR/root"
}

# fetch ARGUMENT...: runs wash-fetch with no interval; sets $output and $stderr.
fetch() {
	run --separate-stderr wash-fetch -i 0 "$@"
}

# with_names COMMAND...: runs it with servers/resolver.c in place of the system's lookups.
with_names() {
	cc -shared -fPIC -D_GNU_SOURCE -o resolver.so "$BATS_TEST_DIRNAME/servers/resolver.c" -ldl
	ASAN_OPTIONS=${ASAN_OPTIONS:-}:verify_asan_link_order=0 LD_PRELOAD=$PWD/resolver.so "$@"
}

# first_lines N ARGUMENT...: the first lines of a run that would go on and on.
first_lines() {
	mkfifo lines
	wash-fetch "${@:2}" <&0 >lines 3>&- &
	timeout 60 head -n "$1" lines
	# The closed pipe may have ended it already.
	kill $! 2>/dev/null || true
	rm lines
}

# Whether the last request came at least that many seconds into the test. Load
# can only make it later, whereas it can bring two requests closer together.
lasted() {
	same "$(asked ".[-1].time - $STARTED >= $1")" true
}

# asked JQ_FILTER: applies it to the list of requests, but for robots.txt.
asked() {
	jq -rsc "map(select(.path != \"/robots.txt\")) | $1" requests
}

asked_paths() {
	asked 'map(.path) | join(" ")'
}

# The words of standard input, sorted, on one line, without the host $A.
sorted() {
	sed "s|$A||g" | LC_ALL=C sort | paste -sd ' '
}
